"""What follows from a pair of strategies: the ranges at each line, and each action's EV."""

from __future__ import annotations

from collections.abc import Container, Sequence
from functools import cached_property
from typing import Any

from derivations.algebra.fields import Element
from derivations.games.lines import read_line
from derivations.proof.best_response import played_totals
from derivations.sequence_form.form import Choice, Ending, SequenceForm, Vector
from derivations.solutions.strategies import ByAction, ByHand, ByLine, by_line, check_actions
from derivations.solvers.finite.bounds import Equilibria


class Play:
    equilibria: Equilibria | None = None
    """The others, where this is an exact equilibrium of a game without symbols."""

    def __init__(
        self, form: SequenceForm, behaviours: Sequence[Vector], locked: Container[tuple[str, str]] = ()
    ) -> None:
        self.form, self.behaviours, self.locked = form, behaviours, locked

    @cached_property
    def plans(self) -> list[Vector]:
        return [self.form.plan(player, self.behaviours[player]) for player in (0, 1)]

    @cached_property
    def choices(self) -> ByLine[ByHand[tuple[int, Choice]]]:
        return by_line(self.form, lambda player, choice: (player, choice))

    def actors(self) -> dict[str, int]:
        """Who acts at each line."""
        return {line: next(iter(here.values()))[0] for line, here in self.choices.items()}

    def strategy(self) -> ByLine[ByHand[dict[str, Any]]]:
        return by_line(self.form, self.mix)

    def mix(self, player: int, choice: Choice) -> dict[str, Any]:
        frequencies = (self.form.field.export(self.behaviours[player][s]) for s in choice.sequences)
        return ByAction(zip(choice.actions, frequencies, strict=True))

    def reach(self, line: str) -> ByHand[Any]:
        form, here = self.form, self.choices[line]
        player = next(iter(here.values()))[0]
        dealt = form.sides[player].dealt
        return ByHand(
            {
                h: form.field.export(form.arriving(c, self.plans[player]) * c.chance / dealt)
                for h, (_, c) in here.items()
            }
        )

    def chance(self, line: str) -> Any:
        """How often a hand goes down the line, which may end with the action that ends the hand."""
        steps = read_line(line)
        last = None if line in self.choices or " ".join(steps[:-1]) not in self.choices else steps[-1]
        total = self.form.zero
        for player, choice in self.choices[" ".join(steps[:-1]) if last else line].values():
            check_actions(choice, [last] if last else [])
            for action, sequence in zip(choice.actions, choice.sequences, strict=True):
                if last in (None, action):
                    total += self.plans[player][sequence] * self.totals[player][1][sequence]
        return self.form.field.export(total / self.form.deals)

    def ev(self, line: str, hand: Any) -> dict[str, Any]:
        player, choice = self.choices[line][hand]
        earned, met = self.totals[player]
        meeting = self._check_met(met[choice.sequences[0]], "this hand", line)
        evs = (self.form.field.export(self._base(choice) + earned[s] / meeting) for s in choice.sequences)
        return ByAction(zip(choice.actions, evs, strict=True))

    def bounds(self, line: str, hand: Any, action: str) -> tuple[Any, Any]:
        assert self.equilibria
        player, choice = self.choices[line][hand]
        check_actions(choice, [action])
        least, most = self.equilibria.bounds(player, choice, choice.sequences[choice.actions.index(action)])
        return self.form.field.export(least), self.form.field.export(most)

    def range_ev(self, line: str) -> Any:
        """The mean EV of the range that the player to act brings to the line."""
        here = list(self.choices[line].values())
        player, first = here[0]
        sequences = [s for _, choice in here for s in choice.sequences]
        earned, met = (
            sum(self.plans[player][s] * total[s] for s in sequences) for total in self.totals[player]
        )
        return self.form.field.export(self._base(first) + earned / self._check_met(met, "the range", line))

    def outcomes(self, line: str, hand: Any, action: str) -> list[tuple[Any, Any]]:
        """For each of the form's endings, its chance after the action and what the hand then takes on
        average.
        """
        player, choice = self.choices[line][hand]
        check_actions(choice, [action])
        sequence, export = choice.sequences[choice.actions.index(action)], self.form.field.export
        meeting = self._check_met(self.totals[player][1][sequence], choice.hand, line)
        result = []
        for payoff, chance in zip(self.form.payoffs, self.form.chances, strict=True):
            earned, met = (self._total(player, [ending])[sequence] for ending in (payoff, chance))
            earned = -earned if player else earned
            often = export(met / meeting)
            result.append((often, export(self._base(choice) + earned / met) if often else often))
        return result

    def _base(self, choice: Choice) -> Element:
        return self.form.pot / 2 + choice.sunk

    def _check_met(self, weight: Element, who: str, line: str) -> Element:
        if not self.form.field.export(weight):
            raise ValueError(f'{who} has no EV at "{line}": with these strategies it meets no hand there')
        return weight

    def _total(self, player: int, endings: Sequence[Ending] | None) -> Vector:
        earned = self.form.against(player, self.plans[1 - player], endings)
        return played_totals(self.form.sides[player], earned, self.behaviours[player])

    @cached_property
    def totals(self) -> list[list[Vector]]:
        """For each player, what each sequence earns, and the weight of the other's range that it meets."""
        return [[self._total(player, None), self._total(player, self.form.chances)] for player in (0, 1)]
