"""`optimize`: the best sizes for one player."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import sympy

from derivations.algebra.normal_forms import factored
from derivations.algebra.numbers import read_values, sign, symbols_in, tidy
from derivations.errors import Unproved
from derivations.games.game import Game, check_game
from derivations.games.lines import PLAYERS
from derivations.games.public_tree import Decision, walk
from derivations.games.streets import Street
from derivations.proof.best_response import Certificate, export
from derivations.sheets import Sheet
from derivations.solutions.solution import Solution
from derivations.solutions.substituted_play import Substituted
from derivations.solutions.tables import amount
from derivations.solvers.exact import exact_answer
from derivations.solvers.parametric.handelman import inequality
from derivations.solvers.parametric.near_point import piece_beside, region_of
from derivations.solvers.parametric.pieces import Piece
from derivations.solvers.sizing.global_optimum import Choice, Landscape, exact_value
from derivations.solvers.sizing.stationary_points import pin

MAX_SIZES = 3


class Optimum(Solution):
    """The solution at the best sizes, `choice`. `is_global` is False if other sizes, away from `near`, do
    better.
    """

    choice: Choice
    is_global: bool
    _note: str

    def _sheet(self) -> Sheet:
        sizes = [[size, " = ", *amount(value)] for size, value in self.choice.items()]
        return [*sizes, [self._note], *super()._sheet()]


def optimize(game: Game, *sizes: sympy.Symbol, near: Mapping[sympy.Symbol, object] | None = None) -> Optimum:
    """The solution at the sizes that are best against the other player's menus: the smallest, on a tie.

    `near` gives values to the game's other symbols, and the result is in formulas around them. If it gives
    the sizes values too, they are best among those for which the value has the same formula as there.
    """
    player, values = _owner(check_game(game), sizes), read_values(near or {})
    others = {symbol: values.get(symbol) for symbol in sorted(game.symbols - set(sizes), key=str)}
    if missing := [str(s) for s in (*others, *sizes * bool(values.keys() & sizes)) if s not in values]:
        raise ValueError(f"near needs a value for {', '.join(missing)}, as in near={{{missing[0]}: 2}}")
    if unknown := values.keys() - game.symbols:
        raise ValueError(f"near names {', '.join(sorted(map(str, unknown)))}, which the game does not have")
    fixed = game.subs(others)
    landscape = Landscape(fixed, sizes, -1 if player else 1)
    formula = None
    if values.keys() & sizes:
        start = piece_beside(fixed, {}, {size: values[size] for size in sizes}, chosen=False)
        if start.answer is None:
            raise ValueError("near: those sizes are not admissible, since one is negative")
        formula = start.value
    choice, piece = landscape.best(lambda piece: formula is None or piece.value == formula)
    if others:
        optimum = _in_formulas(game, others, choice, piece)
    else:
        answer = exact_answer(best := game.subs(choice), {})
        optimum = Optimum(best, export(answer.certificate, answer.field), lambda: answer.play)
        optimum.choice = choice
    optimum.is_global = formula is None or not landscape.beaten(exact_value(fixed, choice), lambda _: True)
    reach = "the global optimum" if optimum.is_global else "best only within the region around near"
    at = (
        " at " + ", ".join(f"{s} = {v}" for s, v in others.items()) + ", followed from there"
        if others
        else ""
    )
    optimum._note = f"{reach}{at}, for {PLAYERS[player]} against {PLAYERS[1 - player]}'s given menu"
    return optimum


def _in_formulas(game: Game, others: Mapping[sympy.Symbol, Any], choice: Choice, reaching: Piece) -> Optimum:
    """The optimum as formulas in the other symbols: the same equations, solved with those left free."""
    point = {**others, **read_values(choice)}
    for side in range(8):
        piece = piece_beside(game, {}, point, side)
        if piece.answer and sympy.cancel(piece.value.subs(others) - reaching.value) == 0:
            best = pin(piece, {symbol: float(value) for symbol, value in point.items()}, list(choice))
            if all(sign(tidy(best[size].subs(others) - choice[size])) == 0 for size in choice):
                break
    else:
        raise Unproved(
            f"the best sizes at near are {choice}, but that point is on a border: move near a little"
        )

    def filled(entry: Any) -> Any:
        return factored(entry.xreplace(best)) if isinstance(entry, sympy.Expr) else entry

    sizes = [sympy.Gt(size, 0, evaluate=False) for size in best]  # which their assumptions may have hidden
    conditions = [*sympy.And.make_args(region_of(piece, point)), *sizes]
    real = [
        inequality(sympy.expand(root.base))
        for size in best.values()
        for root in size.atoms(sympy.Pow)
        if root.exp.q == 2
    ]
    region = sympy.And(*real, *(_substituted(condition, best, others) for condition in conditions))
    zero = sympy.S.Zero
    optimum = Optimum(
        game.subs(best),
        Certificate(filled(piece.value), (zero, zero)),
        lambda: Substituted(piece.answer.play, filled),
        region,
    )
    optimum.choice = best
    return optimum


def _substituted(condition: Any, best: Choice, point: Mapping[sympy.Symbol, Any]) -> Any:
    """An inequality at the best sizes, factor by factor."""
    if condition is sympy.true or (gap := factored((condition.gts - condition.lts).xreplace(best))) == 0:
        return sympy.true
    bases = [
        factor.base if factor.is_Pow and factor.exp.is_Integer else factor
        for factor in sympy.Mul.make_args(gap)
    ]
    signs = [sign(tidy(base.subs(point))) for base in bases]
    if not all(signs):
        return gap >= 0
    return sympy.And(
        *(inequality(sympy.expand(base * side)) for base, side in zip(bases, signs, strict=True))
    )


def _owner(game: Game, sizes: Sequence[sympy.Symbol]) -> int:
    if not sizes or not all(isinstance(size, sympy.Symbol) for size in sizes) or len(set(sizes)) < len(sizes):
        raise TypeError(f"name the sizes as different sympy symbols, as in optimize(game, b), not {sizes!r}")
    if len(sizes) > MAX_SIZES:
        raise ValueError(f"optimize takes at most {MAX_SIZES} sizes at once, not {len(sizes)}")
    rules = game.replace(streets=[Street(deal=street.deal) for street in game.streets], lines=None).symbols
    owners: dict[sympy.Symbol, set[int]] = {size: set() for size in sizes}
    for node in walk(game.tree):
        if isinstance(node, Decision):
            for size in node.sizes.values():
                for symbol in symbols_in(getattr(size, "chips", size)) & owners.keys():
                    owners[symbol].add(node.player)
    if odd := [size for size in sizes if size in rules or not owners[size]]:
        raise ValueError(
            f"{odd[0]} is not a size of this game: optimize chooses bets, not weights, chances, pot or stack"
        )
    if len(players := set().union(*owners.values())) > 1:
        raise ValueError(
            f"both players bet {' or '.join(map(str, sizes))}: the sizes must all be one player's. Give the "
            "other player's menu numbers, or symbols of its own"
        )
    return players.pop()
