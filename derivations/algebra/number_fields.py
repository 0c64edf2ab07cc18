"""Exact arithmetic with roots."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

import sympy
from flint import arb, ctx, fmpq, fmpq_poly

from derivations.algebra.fields import Element, Field, Ordered, Rationals
from derivations.algebra.normal_forms import irrationals
from derivations.algebra.numbers import Number


class NumberField(Rationals):
    """The rationals with some roots adjoined, as polynomials in one algebraic number θ."""

    def __init__(self, roots: Iterable[sympy.Expr]) -> None:
        self._domain = sympy.QQ.algebraic_field(*roots)
        self.modulus = _polynomial(self._domain.mod.to_list())
        self._root = functools.cache(lambda root: _polynomial(self._domain.from_sympy(root).to_list()))
        self.theta = functools.cache(self._theta)

    def convert(self, number: Number) -> Element:
        return self.evaluate(number, lambda root: self.element(self._root(root)))

    def export(self, element: Element) -> Any:
        if not isinstance(element, Algebraic):
            return super().export(element)
        theta = self._domain.ext.as_expr()
        terms = enumerate(element.polynomial.coeffs())
        return sympy.expand(sympy.Add(*(Rationals().export(c) * theta**k for k, c in terms)))

    def element(self, polynomial: fmpq_poly) -> Element:
        return Algebraic(self, polynomial) if polynomial.degree() > 0 else polynomial[0]

    def _theta(self, digits: int) -> arb:
        close = self._domain.ext.as_expr().evalf(digits + 10, maxn=10 * digits)
        return arb(str(close)) * arb(1, arb(10) ** -digits)


class Algebraic(Ordered):
    """An irrational element of a `NumberField`."""

    __slots__ = ("field", "polynomial")

    def __init__(self, field: NumberField, polynomial: fmpq_poly) -> None:
        self.field, self.polynomial = field, polynomial

    def __add__(self, other: Element) -> Element:
        return self.field.element(self.polynomial + _lift(other))

    def __mul__(self, other: Element) -> Element:
        return self.field.element(self.polynomial * _lift(other) % self.field.modulus)

    def inverse(self) -> Element:
        common, inverse, _ = self.polynomial.xgcd(self.field.modulus)
        return self.field.element(inverse / common[0])

    def sign(self) -> int:
        return 1 if self._enclosure() > 0 else -1

    def __float__(self) -> float:
        return float(self._enclosure())

    def _enclosure(self) -> arb:
        """An interval around the number, narrow beside its size. There is one, since the number is not 0."""
        digits = 40
        while True:
            with ctx.workdps(digits + 10):
                theta, value = self.field.theta(digits), arb(0)
                for coefficient in reversed(self.polynomial.coeffs()):
                    value = value * theta + coefficient
                if value.rel_accuracy_bits() > 60:
                    return value
            digits *= 2


def _lift(element: Element) -> Any:
    return element.polynomial if isinstance(element, Algebraic) else element


def exact_field(numbers: Iterable[Number]) -> Field:
    """The smallest field that holds these numbers, none of which has a symbol."""
    roots = {root for number in numbers if not isinstance(number, Fraction) for root in irrationals(number)}
    if odd := [root for root in roots if not (root.is_algebraic or isinstance(root, sympy.CRootOf))]:
        raise ValueError(
            f"{odd[0]} is not a rational number or a root, so it has no exact arithmetic here: "
            'use solve(game, method="lp"), or a fraction close to it'
        )
    return NumberField(sorted(roots, key=sympy.default_sort_key)) if roots else Rationals()


def _polynomial(coefficients: list[Any]) -> fmpq_poly:
    return fmpq_poly([fmpq(int(c.numerator), int(c.denominator)) for c in reversed(coefficients)])
