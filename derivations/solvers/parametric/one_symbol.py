"""One symbol: formulas over all its admissible values, with exact breakpoints."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

import sympy
from sympy.logic.boolalg import Boolean

from derivations.algebra.cylindrical_decomposition import along, cover, irreducible
from derivations.algebra.normal_forms import Polynomial, factored
from derivations.algebra.numbers import read_amount, read_number, sign, substitute
from derivations.algebra.real_roots import Root
from derivations.errors import Unproved
from derivations.games.rules import Rules, is_uniform
from derivations.solutions.strategies import Written
from derivations.solvers.exact import exact_answer
from derivations.solvers.parametric.near_point import piece_beside
from derivations.solvers.parametric.pieces import Piece, roots_in

MAX_PIECES = 400

_SIGNS = ("positive", "nonnegative", "negative", "nonpositive", "nonzero")


class Stretch(NamedTuple):
    """An open interval of the symbol or, where `low == high`, one value. `what` is None if it is not
    admissible.
    """

    low: sympy.Expr
    high: sympy.Expr
    what: Any


def stretches(game: Rules, lock: Written, symbol: sympy.Symbol, chosen: bool) -> list[Stretch]:
    """The whole line in order, each stretch with a proved answer and its field."""
    solved, rooted = 0, bool(roots_in(game, lock))

    def visit(point: Sequence[Fraction]) -> tuple[Piece, list[Any]]:
        nonlocal solved
        if (solved := solved + 1) > MAX_PIECES:
            raise Unproved(
                f"{MAX_PIECES} pieces cover {symbol} only up to about {float(point[0]):.4g}. Use fewer hands "
                f"or sizes, or ask for one piece with near={{{symbol}: …}}"
            )
        sample = {symbol: point[0]}
        piece = (
            piece_beside(game, lock, sample, chosen=chosen) if rooted else Piece(game, lock, sample, chosen)
        )
        # Where a finite game's selection would compare otherwise, it picks another equilibrium.
        choosing = piece.field.compared.values() if chosen and piece.answer and not is_uniform(game) else ()
        return piece, _without_roots(piece, [*piece.conditions, *choosing])

    spans, result = cover(visit), []
    for k, (low, high, piece, _) in enumerate(spans):
        ends = -sympy.oo if low is None else low.exact(), sympy.oo if high is None else high.exact()
        result.append(Stretch(*ends, piece.answer))
        if high is not None:
            beside = [p for p in (piece, spans[k + 1].result) if p.answer and _reaches(p, high)]
            if beside and not (chosen and ends[1].is_Rational and not is_uniform(game)):
                result.append(Stretch(ends[1], ends[1], beside[0].answer))
            else:
                result.append(Stretch(ends[1], ends[1], _answer_at(game, lock, symbol, ends[1])))
    if not any(stretch.what for stretch in result):
        raise ValueError(f"no value of {symbol} makes every size, weight and chance of this game 0 or more")
    return result


def _reaches(piece: Piece, end: Root) -> bool:
    """Whether the piece's proof still holds at its end."""
    return all(
        along(polynomial) % end.polynomial for polynomial in _without_roots(piece, piece.strict.values())
    )


def _without_roots(piece: Piece, polynomials: Iterable[Polynomial]) -> list[Polynomial]:
    """Polynomials in the symbol alone that are 0 wherever these are."""
    field, result = piece.field, list(polynomials)
    (symbol, *roots), variables = field.point, field.ring.gens()
    for k, root in reversed(list(enumerate(roots, 1))):
        if isinstance(root, sympy.CRootOf):
            law = sum(int(c) * variables[k] ** n for n, c in enumerate(reversed(root.poly.all_coeffs())))
        elif root.is_Pow and root.exp.is_Rational:
            law = (math.prod([field.convert(root)] * root.exp.q) - field.convert(root.base)).top
        else:
            raise ValueError(
                f"{root} gives no exact breakpoints: ask for one piece, with near={{{symbol}: …}}"
            )
        result = [
            p.resultant(law, k) if p.degrees()[k] > 0 else p
            for p in irreducible(result)
            if factored(field.formula(p)) != 0
        ]
    if not all(result):
        raise Unproved(
            f"the roots {roots} depend on each other: ask for one piece, with near={{{symbol}: …}}"
        )
    return result


def _answer_at(game: Rules, lock: Written, symbol: sympy.Symbol, value: sympy.Expr) -> Any:
    values = {symbol: read_number(value, str(symbol))}
    if any(getattr(symbol, f"is_{kind}") and getattr(value, f"is_{kind}") is False for kind in _SIGNS):
        return None
    try:
        fixed = game.subs(values)
        held = {
            place: {action: read_amount(substitute(often, values), "") for action, often in mix.items()}
            for place, mix in lock.items()
        }
    except ValueError:
        return None
    return None if any(sum(mix.values()) > 1 for mix in held.values()) else exact_answer(fixed, held)


def grouped(parts: Sequence[Stretch], symbol: sympy.Symbol) -> list[tuple[Any, Boolean]]:
    """Runs of stretches whose formulas (or tuples of formulas) agree, each with its condition."""
    runs: list[list[Stretch]] = []
    for k, part in enumerate(parts):
        if part.what is None:
            continue
        last = runs[-1] if runs and runs[-1][-1] is parts[k - 1] else None
        if last is not None and _agree(_main(last), part, symbol):
            last.append(part)
        else:
            runs.append([part])
    return [(_main(run).what, _condition(run[0], run[-1], symbol)) for run in runs]


def _main(run: Sequence[Stretch]) -> Stretch:
    return next((part for part in run[:2] if part.low != part.high), run[0])


def _agree(one: Stretch, other: Stretch, symbol: sympy.Symbol) -> bool:
    if one.what == other.what:
        return True
    points = [part.low for part in (one, other) if part.low == part.high]
    left, right = (part.what if isinstance(part.what, tuple) else (part.what,) for part in (one, other))
    if not points or len(left) != len(right):
        return False
    return all(a == b or _equal_at(a, b, symbol, points[0]) for a, b in zip(left, right, strict=True))


def _equal_at(one: Any, other: Any, symbol: sympy.Symbol, point: sympy.Expr) -> bool:
    if not (isinstance(one, sympy.Expr) and isinstance(other, sympy.Expr)):
        return False
    gap = one.xreplace({symbol: point}) - other.xreplace({symbol: point})
    if gap.is_Rational or gap.has(sympy.nan, sympy.zoo):
        return gap == 0
    return sign(gap) == 0


def _condition(first: Stretch, last: Stretch, symbol: sympy.Symbol) -> Boolean:
    if first.low == last.high:
        return sympy.Eq(symbol, first.low)
    above = symbol >= first.low if first.low == first.high else symbol > first.low
    below = symbol <= last.high if last.low == last.high else symbol < last.high
    return sympy.And(*[above] * (first.low != -sympy.oo), *[below] * (last.high != sympy.oo))


class Line:
    """The stretches of one symbol, and whatever their answers give as one formula."""

    def __init__(self, game: Rules, lock: Written, symbol: sympy.Symbol, chosen: bool) -> None:
        self.symbol, self.parts = symbol, stretches(game, lock, symbol, chosen)
        self.answers = list({id(part.what): part.what for part in self.parts if part.what}.values())

    def runs(self, read: Callable[[Any], Any]) -> list[tuple[Any, Boolean]]:
        return grouped(
            [part._replace(what=part.what and read(part.what)) for part in self.parts], self.symbol
        )

    @cached_property
    def region(self) -> Boolean:
        return sympy.Or(*(condition for _, condition in self.runs(lambda _: True)))

    def formula(self, read: Callable[[Any], Any]) -> sympy.Expr:
        """`read` gives None for an answer that has no such thing."""
        runs = self.runs(read)
        return runs[0][0] if len(runs) == 1 and runs[0][1] == self.region else sympy.Piecewise(*runs)
