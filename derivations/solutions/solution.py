"""The answer to a game."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from copy import copy
from functools import cached_property, partial
from typing import Any

import sympy
from sympy.logic.boolalg import Boolean

from derivations.games.rules import Rules
from derivations.proof.best_response import Certificate, export
from derivations.sheets import Sheet, Shown, as_text
from derivations.solutions.indifferences import work_of
from derivations.solutions.piecewise_play import PiecewisePlay
from derivations.solutions.tables import Tables, ev_sheet, headline, reach_sheet, shown
from derivations.solutions.work import Work


class Solution(Shown):
    """Strategies for both players, what they are worth, and how far they are from an equilibrium.

    `value` is what OOP expects to take of the pot, net of its own bets. `gains` is what OOP and IP would each
    add by a best response, and `exploitability` their mean: 0 proves an equilibrium. Formulas are proved
    where the condition `region` holds.
    """

    def __init__(
        self, game: Rules, certificate: Certificate, play: Callable[[], Any], region: Boolean = sympy.true
    ) -> None:
        self.game, self.region = game, region
        self.value, self.gains = certificate
        self.exploitability = (self.gains[0] + self.gains[1]) / 2
        self._work_out = play

    @cached_property
    def _play(self) -> Any:
        return self._work_out()

    @cached_property
    def strategy(self) -> Mapping[str, Mapping[Any, dict[str, Any]]]:
        """`strategy[line][hand][action]` is how often the hand takes the action there."""
        lines = copy(self._play.strategy())
        for line, hands in lines.items():
            lines[line] = shown(hands, partial(self._tables.strategy, line))
        return shown(lines, self._tables.strategy)

    def ev(self, line: str, hand: object) -> dict[str, Any]:
        """Each action's EV for the hand at that line. Earlier bets are sunk, so a fold is worth 0."""
        evs = self._play.ev(line, hand)
        return shown(evs, partial(ev_sheet, evs, self.game))

    def bounds(self, line: str, hand: object, action: str) -> tuple[Any, Any]:
        """The least and the greatest frequency of the action, over all equilibria in which the hand comes
        there.
        """
        if self._play.equilibria is None:
            raise ValueError(
                'bounds needs solve(game) or method="lp", on separate hands and without symbols: put '
                "numbers in with game.subs({…}), and range(n) for Uniform()"
            )
        return self._play.bounds(line, hand, action)

    def chance(self, line: str) -> Any:
        """How often a hand goes down the line, given both players' ranges and the cards."""
        return self._play.chance(line)

    def reach(self, line: str) -> Mapping[Any, Any]:
        """The range that the player to act brings to the line: each hand's share of their starting range."""
        reach = self._play.reach(line)
        return shown(reach, partial(reach_sheet, reach))

    @cached_property
    def work(self) -> Work:
        """The indifference equations that pin the strategies down, each labelled in a player's words."""
        if isinstance(self._play, PiecewisePlay):
            if len(self.pieces) > 1:
                raise ValueError(
                    "each piece has equations of its own: read solution.pieces[k].work, or solve with near="
                )
            return self.pieces[0].work
        return work_of(self.game, self._play)

    @cached_property
    def pieces(self) -> list[Solution]:
        """For a game with one symbol, a solution in plain formulas for each `region` in which the strategies
        keep one.
        """
        if not isinstance(self._play, PiecewisePlay):
            return [self]
        return [
            Solution(
                answer.game,
                export(answer.certificate, answer.field),
                partial(getattr, answer, "play"),
                region,
            )
            for answer, region in self._play.pieces()
        ]

    @cached_property
    def _tables(self) -> Tables:
        return Tables(self)

    def _sheet(self) -> Sheet:
        return [*headline(self), *self._tables.strategy()]

    def __repr__(self) -> str:
        return as_text(self._sheet())
