"""The game solved in formulas at one sample point, and the inequalities under which that is proved."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from typing import Any

import sympy

from derivations.algebra.normal_forms import Polynomial, as_root, irrationals
from derivations.algebra.numbers import symbols_in
from derivations.algebra.rational_functions import AtSample, Function, Functions
from derivations.games.game import Game
from derivations.games.public_tree import walk
from derivations.games.rules import Rules, non_negative, numbers_of
from derivations.solutions.strategies import Written, frequencies
from derivations.solvers.exact import exact_answer


def roots_in(game: Rules, lock: Written) -> list[sympy.Expr]:
    """The roots and other irrational parts of the game's numbers, each after those inside it."""
    numbers = numbers_of(game) + frequencies(lock)
    found: set[sympy.Expr] = set()
    if isinstance(game, Game) and any(
        irrationals(n) - n.free_symbols for n in numbers if not isinstance(n, Fraction)
    ):
        numbers += [paid for node in walk(game.tree) for paid in node.paid]  # √2 times √3 is a new root
    while numbers:
        if not isinstance(number := numbers.pop(), Fraction):
            new = {as_root(atom)[0] for atom in irrationals(number) if not atom.is_Symbol} - found
            numbers += [root.base for root in new if root.is_Pow and root.exp.is_Rational]
            found |= new
    return sorted(found, key=lambda root: (sympy.count_ops(root), sympy.default_sort_key(root)))


class Piece:
    """`answer` is None where the sample is not admissible.

    The proof holds wherever every `strict` polynomial is above 0 and every `weak` one at least 0. It covers
    the value, and with `chosen` the strategies too.
    """

    def __init__(
        self, game: Rules, lock: Written, point: Mapping[sympy.Symbol, Fraction], chosen: bool
    ) -> None:
        self.field = field = Functions(point)
        limits = [
            *non_negative(game),
            *(often for mix in lock.values() for often in (*mix.values(), 1 - sum(mix.values()))),
        ]
        assumed = [
            s if s.is_nonnegative else -s
            for s in point
            if s.is_Symbol and (s.is_nonnegative or s.is_nonpositive)
        ]
        limits = [*assumed, *(root.base for root in point if root.is_Pow and root.exp.is_Rational), *limits]
        bounds = [field.convert(number) for number in limits if symbols_in(number)]
        self.answer: Any = None
        margins = []
        if broken := [bound for bound in bounds if bound < 0]:
            bounds = broken[:1]
        else:
            self.answer = exact_answer(game, lock, field, AtSample(field))
            field.compared.clear()
            margins = [margin for margin in self.answer.margins(chosen) if isinstance(margin, Function)]
        shaping = [element for element in field.shaping + bounds if isinstance(element, Function)]
        self.strict = field.factors([f.top for f in shaping] + [f.bottom for f in shaping + margins])
        weak = field.factors([margin.top for margin in margins], odd=True)
        self.weak = {name: factor for name, factor in weak.items() if name not in self.strict}

    @property
    def conditions(self) -> list[Polynomial]:
        return [*self.strict.values(), *self.weak.values()]

    @cached_property
    def value(self) -> sympy.Expr:
        return self.field.export(self.answer.certificate.value)
