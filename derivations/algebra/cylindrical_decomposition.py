"""Covering every value of the symbols with pieces.

Along one symbol: solve at a sample, find the nearest roots of the piece's polynomials on either side, and go
on with what is left. With more symbols, do that along the last one for a sample of the others. The roots
found there keep their order until a leading coefficient, a discriminant or a resultant changes sign, so those
are the polynomials for the symbol before (a cylindrical algebraic decomposition, of its open cells only).
"""

from __future__ import annotations

import dataclasses
import functools
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import count
from typing import Any, NamedTuple

from flint import fmpq, fmpq_poly

from derivations.algebra.normal_forms import Polynomial
from derivations.algebra.rational_functions import SpecialPoint
from derivations.algebra.real_roots import Root, between, real_roots
from derivations.errors import Unproved

Visit = Callable[[Sequence[Fraction]], tuple[Any, Iterable[Polynomial]]]
"""At a sample, a result and the polynomials within whose signs it stands."""

MAX_DEGREE = 100

_ATTEMPTS = 12


class Span(NamedTuple):
    """An open interval; None is no bound."""

    low: Root | None
    high: Root | None
    result: Any
    polynomials: list[Polynomial]


def cover(visit: Visit, before: Sequence[Fraction] = ()) -> list[Span]:
    """The line of one symbol, in order, with the symbols `before` it fixed."""
    spans: list[Span] = []
    todo: list[Span | tuple[Root | None, Root | None]] = [(None, None)]
    while todo:
        if isinstance(gap := todo.pop(), Span):
            spans.append(gap)
            continue
        span = _span_within(visit, before, *gap)
        todo += [(span.high, gap[1])] * (span.high is not gap[1])
        todo += [span] + [(gap[0], span.low)] * (span.low is not gap[0])
    return spans


def sweep(visit: Visit, symbols: int, before: Sequence[Fraction] = ()) -> list[Polynomial]:
    """Visit a sample in every open cell. Gives the polynomials that matter to the symbols `before`."""
    if len(before) + 1 == symbols:
        spans = cover(visit, before)
    else:
        spans = cover(lambda point: (None, sweep(visit, symbols, point)), before)
    return irreducible(p for span in spans for p in _project(span, len(before))) if before else []


def along(polynomial: Polynomial, before: Sequence[Fraction] = ()) -> fmpq_poly:
    """The polynomial in one symbol, with those before it fixed."""
    fixed = (
        polynomial.subs({k: fmpq(x.numerator, x.denominator) for k, x in enumerate(before)})
        if before
        else polynomial
    )
    terms = {int(powers[len(before)]): c for powers, c in fixed.terms()}
    return fmpq_poly([terms.get(k, 0) for k in range(max(terms, default=0) + 1)])


def _span_within(visit: Visit, before: Sequence[Fraction], low: Root | None, high: Root | None) -> Span:
    for attempt in count():
        sample = Root.rational(between(low, high, attempt))
        try:
            result, found = visit([*before, sample.low])
            polynomials = irreducible(found)
            lines = [along(polynomial, before) for polynomial in polynomials]
            if (degree := max((line.degree() for line in lines), default=0)) > MAX_DEGREE:
                raise Unproved(
                    f"the borders between this game's formulas came to polynomials of degree {degree}, past "
                    f"the budget of {MAX_DEGREE}. Use fewer symbols or hands; a last bet that is ALL_IN "
                    "needs no symbol"
                )
            roots = [root for p, line in zip(polynomials, lines, strict=True) for root in real_roots(line, p)]
            if sample in roots or not all(lines):
                raise SpecialPoint
            break
        except SpecialPoint:
            if attempt == _ATTEMPTS:
                raise
    for root in roots:
        if root < sample and (low is None or low < root):
            low = root
        elif sample < root and (high is None or root < high):
            high = root
    return Span(low, high, result, polynomials)


def _project(span: Span, index: int) -> Iterator[Polynomial]:
    """A root can only come into the span by appearing, from infinity, or across one of its two ends."""
    ends = [end.source for end in (span.low, span.high) if end]
    for polynomial in span.polynomials + ends:
        leading = polynomial
        for _ in range(degree := polynomial.degrees()[index]):
            leading = leading.derivative(index)
        yield leading
        if degree:
            yield polynomial.discriminant(index)
            yield from (polynomial.resultant(end, index) for end in ends)


def irreducible(polynomials: Iterable[Polynomial]) -> list[Polynomial]:
    distinct = {_Keyed(p) for p in polynomials if not p.is_constant()}
    factors = {factor for p in distinct for factor in _factors(p)}
    return [factor.polynomial for factor in sorted(factors, key=lambda factor: factor.text)]


@dataclasses.dataclass(frozen=True, init=False)
class _Keyed:
    """Flint's polynomials cannot be hashed."""

    text: tuple[int, str]
    polynomial: Polynomial = dataclasses.field(compare=False)

    def __init__(self, polynomial: Polynomial) -> None:
        vars(self).update(text=(polynomial.context().nvars(), str(polynomial)), polynomial=polynomial)


@functools.lru_cache(maxsize=4096)
def _factors(keyed: _Keyed) -> list[_Keyed]:
    return [_Keyed(factor) for factor, _ in keyed.polynomial.factor()[1]]
