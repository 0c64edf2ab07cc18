"""From the rules of a game to its sequence form."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate

from derivations.algebra.fields import Element, Field
from derivations.algebra.numbers import sign
from derivations.games.explicit_tree import Act, Draw, Move, Tree
from derivations.games.game import Game
from derivations.games.public_tree import Deal, Decision, End, Node
from derivations.games.rules import Rules, is_uniform
from derivations.games.runouts import Holding, Runout
from derivations.sequence_form.form import Choice, Ending, SequenceForm, Side, Sources
from derivations.sequence_form.showdown import Kernel, Matchup, Sum

Last = int | Sequence[Sources]
"""The sources of each of a player's holdings, or where its last sequences start."""

_ONE_PAIR = Kernel([Sum(False, [(0, 1)], [(0, 1)])])


def sequence_form(
    game: Rules, field: Field, weights: Sequence[Sequence[Element]] | None = None
) -> SequenceForm:
    """`weights` stand in for those of a Game's two ranges."""
    if isinstance(game, Tree):
        return _explicit_form(game, field)
    if is_uniform(game):
        raise ValueError("a play is given hand by hand, so it needs ranges such as range(50), not Uniform()")
    weights = weights or [[field.convert(w) for w in hands.values()] for hands in (game.oop, game.ip)]
    return _Builder(game, field).build(weights)


def _explicit_form(game: Tree, field: Field) -> SequenceForm:
    zero, one, pot = (field.convert(number) for number in (Fraction(0), Fraction(1), game.pot))
    firsts = [list(accumulate((len(s.actions) for s in sets), initial=2)) for sets in game.information_sets]

    def sequence(player: int, move: Move) -> int:
        return 1 if move is None else firsts[player][move[0]] + move[1]

    dealt = [[zero] * len(sets) for sets in game.information_sets]
    totals: dict[tuple[int, int], tuple[Element, Element]] = {}
    for node, _, chance, moves, number in game.visits:
        often = field.convert(chance)
        if isinstance(node, Act):
            dealt[node.player][number or 0] += often
        elif not isinstance(node, Draw):
            payoff, met = totals.get(pair := (sequence(0, moves[0]), sequence(1, moves[1])), (zero, zero))
            totals[pair] = payoff + often * (field.convert(node) - pot / 2), met + often
    sides = []
    for player, sets in enumerate(game.information_sets):
        # Sequence 1, with no name, is having done nothing yet: a hand can end before a player acts.
        choices = [Choice("", "", ("",), (1,), [(0, one)], zero, (0,))]
        for k, (line, hand, actions, after) in enumerate(sets):
            sequences, sources = range(*firsts[player][k : k + 2]), [(sequence(player, after), one)]
            choices.append(Choice(line, hand, actions, sequences, sources, zero, (k + 1,), dealt[player][k]))
        sides.append(Side(choices, firsts[player][-1], one))
    payoffs, chances = ([Ending(pair, sums[k], _ONE_PAIR) for pair, sums in totals.items()] for k in (0, 1))
    return SequenceForm(field, (sides[0], sides[1]), payoffs, chances, pot)


class _Builder:
    def __init__(self, game: Game, field: Field) -> None:
        self.game, self.field = game, field
        self.choices: tuple[list[Choice], list[Choice]] = ([], [])
        self.sizes = [1, 1]
        self.payoffs: list[Ending] = []
        self.chances: list[Ending] = []
        self.matchups: dict[tuple[int, ...], Matchup] = {}
        self.one, self.pot = field.convert(Fraction(1)), field.convert(game.pot)

    def build(self, weights: Sequence[Sequence[Element]]) -> SequenceForm:
        dealt = [[[(0, weight)] for weight in side] for side in weights]
        self._visit(self.game.shaped(self.field.compare), list(dealt), self.one)
        oop, ip = (Side(self.choices[p], self.sizes[p], sum(weights[p])) for p in (0, 1))
        return SequenceForm(self.field, (oop, ip), self.payoffs, self.chances, self.pot)

    def _visit(self, node: Node, last: Sequence[Last], chance: Element) -> None:
        if isinstance(node, End):
            # After an open fold IP has not acted yet, and gets an action with no name.
            oop, ip = last
            assert isinstance(oop, int)
            self._end(node, (oop, ip if isinstance(ip, int) else self._decide(node, 1, ("",), ip)), chance)
        elif isinstance(node, Decision):
            start = self._decide(node, node.player, tuple(node.children), last[node.player])
            count = len(node.runout.holdings[node.player])
            for k, child in enumerate(node.children.values()):
                self._visit(
                    child,
                    [last[0], start + k * count] if node.player else [start + k * count, last[1]],
                    chance,
                )
        else:
            self._deal(node, last, chance)

    def _deal(self, node: Deal, last: Sequence[Last], chance: Element) -> None:
        for step, child in node.children.items():
            # A card that never comes stops both ranges instead, so that its lines keep payoffs to play for.
            never = sign(node.chances[step]) == 0
            moved = [self._draw(node.runout, child.runout, p, last[p], never) for p in (0, 1)]
            self._visit(child, moved, chance if never else chance * self.field.convert(node.chances[step]))

    def _draw(self, before: Runout, after: Runout, player: int, last: Last, never: bool) -> Last:
        origins = after.sources[player]
        if origins is None and not never:
            return last
        sources = self._sources(last, before.holdings[player])
        if origins is not None:
            drawn = [[(sources[index], self.field.convert(p)) for index, p in ways] for ways in origins]
            sources = [[(s, share * p) for old, p in ways for s, share in old] for ways in drawn]
        return [[(s, share * 0) for s, share in ways] for ways in sources] if never else sources

    def _sources(self, last: Last, holdings: Sequence[Holding]) -> Sequence[Sources]:
        return [((last + k, self.one),) for k in range(len(holdings))] if isinstance(last, int) else last

    def _decide(self, node: Decision | End, player: int, actions: tuple[str, ...], last: Last) -> int:
        """Add a choice for each holding. Their sequences lie action by action from the start that is
        returned.
        """
        holdings = node.runout.holdings[player]
        start, count = self.sizes[player], len(holdings)
        end = self.sizes[player] = start + count * len(actions)
        sunk = self.field.convert(node.paid[player])
        self.choices[player].extend(
            Choice(
                node.line,
                h.name,
                actions,
                range(start + k, end, count),
                sources,
                sunk,
                (start, h.hand.strength),
            )
            for k, (h, sources) in enumerate(zip(holdings, self._sources(last, holdings), strict=True))
        )
        return start

    def _end(self, node: End, starts: tuple[int, int], chance: Element) -> None:
        key = tuple(map(id, node.runout.holdings))
        if key not in self.matchups:
            self.matchups[key] = Matchup(*node.runout.holdings)
        matchup = self.matchups[key]
        stake = chance * (self.pot / 2 + self.field.convert(node.paid[node.folder or 0]))
        if node.folder is None:
            self.payoffs.append(Ending(starts, stake / matchup.places, matchup.beats))
        else:
            self.payoffs.append(Ending(starts, stake if node.folder else -stake, matchup.meets))
        self.chances.append(Ending(starts, chance, matchup.meets))
