"""Rational functions of the game's symbols, ordered by their values at one sample point.

The solvers run in this field unchanged. They return formulas, and every comparison that they made at the
sample comes out the same for as long as the polynomials compared keep their signs. A root in the game is one
more variable: what holds around its true value holds at it.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import cast

import sympy
from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from derivations.algebra.fields import Element, Exported, Ordered, Rationals, sign_of
from derivations.algebra.normal_forms import Polynomial, as_root, factored, has_one_sign, quotient, written
from derivations.algebra.numbers import Number


class SpecialPoint(Exception):
    """A function that is not 0 is 0 at the sample, or has a pole there. Another sample will do."""


class Functions(Rationals):
    def __init__(self, point: Mapping[sympy.Symbol, Fraction]) -> None:
        self.point = dict(point)
        self.one = fmpq_mpoly_ctx.get(("x", len(point)), "lex").constant(1)
        self.values = [fmpq(value.numerator, value.denominator) for value in point.values()]
        self.compare = self._compare
        self.is_clear: Callable[[sympy.Expr], bool] = has_one_sign
        """As for `factored`."""
        self._symbols = {s: Function(self, x, self.one) for s, x in zip(point, self.ring.gens(), strict=True)}
        self._converted: dict[sympy.Expr, Element] = {}

    @property
    def ring(self) -> fmpq_mpoly_ctx:
        return self.one.context()

    def convert(self, number: Number) -> Element:
        if isinstance(number, Fraction):
            return super().convert(number)
        if number not in self._converted:
            self._converted[number] = self.evaluate(number, self._symbol)
        return self._converted[number]

    def export(self, element: Element) -> Exported:
        if not isinstance(element, Function):
            return super().export(element)
        formula = quotient(element.top, element.bottom, list(self.point))
        return formula if all(key.is_Symbol for key in self.point) else factored(formula, self.is_clear)

    def parts(self, element: Element) -> tuple[Polynomial, Polynomial]:
        """The numerator and the denominator."""
        if isinstance(element, Function):
            return element.top, element.bottom
        return self.one * at_sample(element), self.one

    def formula(self, polynomial: Polynomial) -> sympy.Expr:
        return written(polynomial, list(self.point))

    def element(self, top: Polynomial, bottom: Polynomial) -> Element:
        if not bottom.is_constant() and not (common := top.gcd(bottom)).is_one():
            top, bottom = top / common, bottom / common
        lead = bottom.leading_coefficient()
        if top.is_constant() and bottom.is_constant():
            return top.leading_coefficient() / lead
        return Function(self, top / lead, bottom / lead)

    def factors(self, polynomials: Iterable[Polynomial], odd: bool = False) -> dict[str, Polynomial]:
        """The irreducible factors, each with the sign that makes it positive at the sample."""
        distinct = {str(p): p for p in polynomials if not p.is_constant()}
        found = [f for p in distinct.values() for f, power in p.factor()[1] if power % 2 or not odd]
        signed = [f * self.sign_at_sample(f) for f in found]
        return {str(f): f for f in signed}

    def sign_at_sample(self, polynomial: Polynomial) -> int:
        if not (value := polynomial(*self.values)):
            raise SpecialPoint
        return sign_of(value)

    def _symbol(self, atom: sympy.Expr) -> Element:
        root, power = as_root(atom)
        if root not in self._symbols:
            raise ValueError(
                f"{atom} cannot be used here: give it a symbol of its own, and that a value in near"
            )
        return math.prod([self._symbols[root] if power > 0 else 1 / self._symbols[root]] * abs(power))

    def _compare(self, number: Number) -> int:
        return sign_of(self.convert(number))


class AtSample(Rationals):
    """The same game at the sample point, in plain rationals."""

    def __init__(self, functions: Functions) -> None:
        self._functions, self.compare = functions, functions.compare

    def convert(self, number: Number) -> Element:
        return at_sample(self._functions.convert(number))

    def take(self, element: Element) -> Element:
        return at_sample(element)


def at_sample(element: Element) -> fmpq:
    if not isinstance(element, Function):
        return cast(fmpq, element)
    if not (bottom := element.bottom(*element.field.values)):
        raise SpecialPoint
    return element.top(*element.field.values) / bottom


class Function(Ordered):
    """A rational function that is not constant, in lowest terms."""

    __slots__ = ("bottom", "field", "top")

    def __init__(self, field: Functions, top: fmpq_mpoly, bottom: fmpq_mpoly) -> None:
        self.field, self.top, self.bottom = field, top, bottom

    def __add__(self, other: Element) -> Element:
        if not isinstance(other, Function):
            return (
                Function(self.field, self.top + self.bottom * cast(fmpq, other), self.bottom)
                if other
                else self
            )
        if self.bottom == other.bottom:
            return self.field.element(self.top + other.top, self.bottom)
        return self.field.element(
            self.top * other.bottom + other.top * self.bottom, self.bottom * other.bottom
        )

    def __mul__(self, other: Element) -> Element:
        if not isinstance(other, Function):
            return Function(self.field, self.top * cast(fmpq, other), self.bottom) if other else fmpq(0)
        return self.field.element(self.top * other.top, self.bottom * other.bottom)

    def inverse(self) -> Element:
        return self.field.element(self.bottom, self.top)

    def sign(self) -> int:
        return self.field.sign_at_sample(self.top) * self.field.sign_at_sample(self.bottom)

    def __float__(self) -> float:
        return float(at_sample(self))
