"""Strategies that are constant on each of some cells of [0, 1], and their proof.

Against such a strategy the EV of any way to play a hand is linear across each cell, so the EV of the best way
is convex there, and lies under the straight line between its values at the cell's two borders. Hence a finite
game bounds the best response: the one in which the responder holds only the borders, each with half the
length of the cells beside it. If the two players' bounds meet, the strategies are an equilibrium of the
continuous game.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, pairwise

from derivations.algebra.fields import Element, Field
from derivations.games.game import Game
from derivations.proof.best_response import Certificate, best_totals, margins, value_of
from derivations.sequence_form.form import SequenceForm, Vector
from derivations.sequence_form.from_rules import sequence_form

Cell = tuple[Sequence[Element], Sequence[Element]]
"""For OOP and for IP, the weight that the cell sends down each of that player's actions in the public tree.
"""


def bounding_form(game: Game, field: Field, lengths: Sequence[Element], player: int) -> SequenceForm:
    """The finite game in which the player holds the cells, and the other their borders."""
    hands = [range(1, 2 * len(lengths), 2), range(0, 2 * len(lengths) + 1, 2)]
    weights = [lengths, [(a + b) / 2 for a, b in pairwise([0, *lengths, 0])]]
    step = -1 if player else 1
    oop, ip = hands[::step]
    return sequence_form(game.replace(oop=oop, ip=ip), field, weights[::step])


def grid_form(game: Game, field: Field, lengths: Sequence[Element]) -> SequenceForm:
    """The finite game in which both hold the cells."""
    hands = range(len(lengths))
    return sequence_form(game.replace(oop=hands, ip=hands), field, [lengths, lengths])


@dataclass(frozen=True, eq=False)
class Cells:
    game: Game
    field: Field
    lengths: Sequence[Element]
    plans: Sequence[Vector]
    """Of the finite game whose hands are the cells."""

    @classmethod
    def of(cls, game: Game, field: Field, cells: Sequence[tuple[Element, Cell]]) -> Cells:
        one = field.convert(Fraction(1))
        by_action = [zip(*(cell[player] for _, cell in cells), strict=True) for player in (0, 1)]
        plans = [[one, *(weight for action in side for weight in action)] for side in by_action]
        return cls(game, field, [length for length, _ in cells], plans)

    def __iter__(self) -> Iterator[tuple[Element, Cell]]:
        count = len(self.lengths)
        for k, length in enumerate(self.lengths):
            yield length, (self.plans[0][1 + k :: count], self.plans[1][1 + k :: count])

    @property
    def borders(self) -> list[Element]:
        return list(accumulate(self.lengths, initial=self.lengths[0] * 0))

    @cached_property
    def form(self) -> SequenceForm:
        return grid_form(self.game, self.field, self.lengths)

    @cached_property
    def bounding(self) -> list[SequenceForm]:
        return [bounding_form(self.game, self.field, self.lengths, player) for player in (0, 1)]

    def certificate(self) -> Certificate:
        """The value of the plans, and upper bounds on what best responses gain."""
        value, half = value_of(self.form, self.plans), self.form.pot / 2
        ip, oop = (
            best_totals(form.sides[1 - player], form.against(1 - player, self.plans[player]))[0]
            for player, form in enumerate(self.bounding)
        )
        return Certificate(value, (half + oop - value, value - half + ip))

    def is_legal(self) -> bool:
        return sum(self.lengths) == 1 and all(self.form.is_plan(p, plan) for p, plan in enumerate(self.plans))

    def margins(self) -> Iterator[Element]:
        for player, form in enumerate(self.bounding):
            yield from self.plans[player]
            yield from margins(form, 1 - player, self.plans[player])

    def merged(self) -> Cells:
        """Without empty cells, and with neighbours that play alike made one."""
        cells: list[tuple[Element, Cell]] = []
        for length, cell in self:
            if not length:
                continue
            if cells:
                before, last = cells[-1]
                pairs = [list(zip(old, new, strict=True)) for old, new in zip(last, cell, strict=True)]
                if all(a * length == b * before for side in pairs for a, b in side):
                    cells[-1] = before + length, ([a + b for a, b in pairs[0]], [a + b for a, b in pairs[1]])
                    continue
            cells.append((length, cell))
        return Cells.of(self.game, self.field, cells)
