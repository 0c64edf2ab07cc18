"""The rules of betting: from a spot, the moves that are allowed and where each leads."""

from __future__ import annotations

import bisect
import functools
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from derivations.algebra.numbers import Number, sign, tidy
from derivations.games.lines import name_sizes, read_line
from derivations.games.streets import ALL_IN, Fixed, Size, Street

Sign = Callable[[Number], int]


def hopeful_sign(number: Number) -> int:
    """The sign, taken as positive where symbols leave it open: such a size is above 0 and under the stack."""
    known = sign(number)
    return 1 if known is None else known


class Spot(NamedTuple):
    """Where the betting stands. It holds only what matters for the rest of the hand."""

    street: int
    paid: tuple[Number, Number] = (Fraction(0), Fraction(0))
    player: int | None = None
    """Who is to act; None before the street's card, and when the hand is over."""
    bets: int = 0
    checked: bool = False
    folder: int | None = None
    size: Size = None
    """The size of the last bet, as it was written."""
    pending: tuple[tuple[tuple[str, ...], str], ...] = ()
    """For each entry of `lines` that may still apply, the steps that lead to it from here."""


class Betting:
    def __init__(
        self,
        streets: Sequence[Street],
        pot: Number,
        stack: Number | None,
        lines: Mapping[str, Sequence[Size]],
        sign: Sign = hopeful_sign,
    ) -> None:
        self.streets, self.pot, self.stack, self.lines, self.sign = streets, pot, stack, lines, sign
        self.moves = functools.cache(self._moves)

    def start(self) -> Spot:
        steps = {line: read_line(line) for line in self.lines}
        opened = {line: s if s and s[0][0] == "/" else ("/", *s) for line, s in steps.items()}
        return Spot(0, pending=tuple((s, line) for line, s in opened.items()))

    def is_over(self, spot: Spot) -> bool:
        return spot.folder is not None or spot.street == len(self.streets)

    def lines_reached(self) -> set[str]:
        """The entries of `lines` at which somebody acts."""
        spots, reached = [self.start()], set()
        while spots:
            if (spot := spots.pop()).pending and not self.is_over(spot):
                reached |= {line for steps, line in spot.pending if not steps and spot.player is not None}
                spots.extend(self.moves(spot).values())
        return reached

    def _moves(self, spot: Spot) -> dict[str, Spot]:
        """The cards that may come, or the actions from the most passive to the largest."""
        if spot.player is None:
            moves = {
                f"/{name}": spot._replace(player=0) for name in self.streets[spot.street].card_names or [""]
            }
        else:
            bets = self._aggressive(spot, spot.player)
            moves = self._passive(spot, spot.player, bool(bets)) | bets
        if spot.pending:
            moves = {step: after._replace(pending=_follow(spot, step)) for step, after in moves.items()}
        return moves

    def _passive(self, spot: Spot, player: int, may_bet: bool) -> dict[str, Spot]:
        street = self.streets[spot.street]
        onward = Spot(spot.street + 1, (spot.paid[1 - player],) * 2)
        if not spot.bets and (street.check or not may_bet):
            return {"x": onward if player else spot._replace(player=1, checked=True)}
        moves = {"f": Spot(spot.street, spot.paid, folder=player)} if street.fold else {}
        return moves | {"c": onward} if spot.bets else moves

    def _aggressive(self, spot: Spot, player: int) -> dict[str, Spot]:
        called = spot.paid[1 - player]
        offers = self._offers(self._menu(spot, player), called)
        names = name_sizes("r" if spot.bets else "b", [size for _, size in offers])
        moves = {}
        for name, (chips, size) in zip(names, offers, strict=True):
            total = tidy(called + chips)
            paid = (called, total) if player else (total, called)
            moves[name] = spot._replace(paid=paid, player=1 - player, bets=spot.bets + 1, size=size)
        return moves

    def _menu(self, spot: Spot, player: int) -> Sequence[Size]:
        if here := [line for steps, line in spot.pending if not steps]:
            return self.lines[min(here, key=lambda line: read_line(line).count("/"))]  # a named card wins
        street = self.streets[spot.street]
        if not spot.bets:
            return street.ip if player else street.oop
        if spot.bets > len(street.raises) or (player == 0 and spot.checked and not street.check_raise):
            return ()
        return street.raises[spot.bets - 1]

    def _offers(self, menu: Sequence[Size], called: Number) -> list[tuple[Number, Size]]:
        """The different amounts that the sizes come to, in rising order, each with the size that names it."""
        behind = None if self.stack is None else tidy(self.stack - called)
        offers: list[tuple[Number, Size]] = []
        for size in menu:
            chips = behind
            if size is not ALL_IN:
                chips = size.chips if isinstance(size, Fixed) else tidy(size * (self.pot + 2 * called))
                if behind is not None and self.sign(tidy(behind - chips)) < 0:
                    chips, size = behind, ALL_IN
            if self.sign(chips) <= 0:
                continue
            place = bisect.bisect(offers, 0, key=lambda offer: -self.sign(tidy(chips - offer[0])))
            if not place or self.sign(tidy(chips - offers[place - 1][0])):
                offers.insert(place, (chips, size))
            elif offers[place - 1][1] is ALL_IN:
                offers[place - 1] = (chips, size)
        return offers


def _follow(spot: Spot, step: str) -> tuple[tuple[tuple[str, ...], str], ...]:
    """The entries of `lines` that survive a step. A bare `/` stands for any card."""
    fits = (step, "/") if step[0] == "/" else (step,)
    return tuple((steps[1:], line) for steps, line in spot.pending if steps and steps[0] in fits)
