"""How an optimum moves with a small parameter ε.

A constrained optimum z(ε), multipliers included, solves F(z, ε) = 0, where F is the gradient of the
Lagrangian. Put z = z₀ + z₁ε + z₂ε² + …: the εᵏ term of F is J·zₖ plus terms in the lower coefficients, with
the same J = ∂F/∂z at (z₀, 0) for every k. So each order is one linear solve, provided that J is invertible.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cache, reduce

import sympy

from derivations.algebra.numbers import read_number, read_values, to_sympy

__all__ = ["perturb", "series_coefficients"]

Series = list[sympy.Expr]


def series_coefficients(
    expression: object,
    small: sympy.Symbol,
    order: int,
    ansatz: Mapping[sympy.Symbol, object] | None = None,
) -> Series:
    """The factored coefficients of `small`⁰ … `small`^`order`. An equation counts as left minus right.

    `ansatz` replaces symbols first, each by an expression or by a list of coefficients as `perturb` gives.
    """
    _check_expansion(small, order)
    series = {
        symbol: sum(to_sympy(read_number(c, f"the ansatz for {symbol}")) * small**k for k, c in enumerate(v))
        if isinstance(v, list | tuple)
        else v
        for symbol, v in (ansatz or {}).items()
    }
    values = {symbol: to_sympy(value) for symbol, value in read_values(series).items()}
    return _expand(_difference(expression, "expression").subs(values, simultaneous=True), small, order)


def perturb(
    objective: object,
    optimum: Mapping[sympy.Symbol, object],
    small: sympy.Symbol,
    order: int,
    *,
    constraints: Iterable[object] = (),
) -> dict[sympy.Symbol, Series]:
    """Each unknown's coefficients of `small`⁰ … `small`^`order` at the stationary point of `objective`.

    `optimum` is `{unknown: its value when small is 0}`. A constraint is an `Eq`, or an expression that is 0.
    """
    _check_expansion(small, order)
    start = {symbol: to_sympy(value) for symbol, value in read_values(optimum).items()}
    if not start or small in start or any(value.has(small, *start) for value in start.values()):
        raise ValueError(f"optimum must give each unknown a value free of {small} and of the unknowns")
    listed = [constraints] if isinstance(constraints, sympy.Basic) else constraints
    zeros = [_difference(constraint, "a constraint") for constraint in listed]
    multipliers = [sympy.Dummy() for _ in zeros]
    lagrangian = _difference(objective, "objective") + sum(
        multiplier * zero for multiplier, zero in zip(multipliers, zeros, strict=True)
    )
    variables = [*start, *multipliers]
    gradient = sympy.Matrix([lagrangian.diff(variable) for variable in variables])

    def at_start(expression: sympy.Expr) -> sympy.Expr:
        return _tidy(_expand(expression.xreplace(start), small, 0)[0])

    for zero in zeros:
        if (miss := sympy.simplify(at_start(zero))) != 0:
            raise ValueError(f"optimum breaks the constraint {zero} = 0: at {small} = 0 it gives {miss}")
    slopes = [slope for row in gradient[: len(start)] if (slope := sympy.simplify(at_start(row))) != 0]
    found = sympy.solve(slopes, multipliers, dict=True) if slopes and multipliers else []
    point = found[0] if found else {}
    if any(sympy.simplify(slope.xreplace(point)) != 0 for slope in slopes):
        raise ValueError(f"optimum is not a stationary point at {small} = 0: give the one that is")
    jacobian = gradient.jacobian(variables).applyfunc(lambda entry: _tidy(at_start(entry).xreplace(point)))
    if sympy.simplify(determinant := _tidy(jacobian.det(method="berkowitz"))) == 0:
        raise ValueError(
            f"the optimum at {small} = 0 is degenerate: the objective is flat to second order along the "
            "constraints, or one constraint repeats another. Add or drop a constraint, or fix an unknown"
        )
    inverse = (jacobian.adjugate() / determinant).applyfunc(_tidy)
    series = {variable: [(start | point)[variable]] for variable in variables}
    for k in range(1, order + 1):
        so_far = {v: sum(c * small**i for i, c in enumerate(terms)) for v, terms in series.items()}
        residual = sympy.Matrix([_expand(row.xreplace(so_far), small, k)[k] for row in gradient])
        for variable, coefficient in zip(variables, -inverse * residual, strict=True):
            series[variable].append(_tidy(coefficient))
    return {unknown: series[unknown] for unknown in start}


def _check_expansion(small: object, order: object) -> None:
    if not isinstance(small, sympy.Symbol):
        raise TypeError(f"small must be a sympy symbol, not {small!r}")
    if not isinstance(order, int | sympy.Integer) or order < 0:
        raise ValueError(f"order must be a whole number, 0 or more, not {order!r}")


def _difference(value: object, what: str) -> sympy.Expr:
    if isinstance(value, sympy.Eq):
        value = value.lhs - value.rhs
    if not isinstance(value, sympy.Expr):
        raise TypeError(f"{what} must be a sympy expression or an Eq, not {value!r}")
    return value.xreplace({f: to_sympy(read_number(f, what)) for f in value.atoms(sympy.Float)})


def _tidy(value: sympy.Expr) -> sympy.Expr:
    return sympy.expand(sympy.radsimp(value)) if value.is_number else sympy.factor(value)


def _expand(expression: sympy.Expr, small: sympy.Symbol, order: int) -> Series:
    """Arithmetic on cut series, which keeps every intermediate result small."""
    powers = range(order + 1)

    def times(a: Series, b: Series) -> Series:
        return [_tidy(sum(a[i] * b[k - i] for i in range(k + 1))) for k in powers]

    @cache
    def series(part: sympy.Expr) -> Series:
        if part == small or not part.has(small):
            return [part.coeff(small, k) if part == small or k else part for k in powers]
        if part.is_Add:
            return [_tidy(sum(terms)) for terms in zip(*map(series, part.args), strict=True)]
        if part.is_Mul:
            return reduce(times, map(series, part.args))
        if part.is_Pow and not part.exp.has(small):
            base, n = series(part.base), part.exp
            if base[0] != 0:  # from base·(baseⁿ)′ = n·base′·baseⁿ
                power = [_tidy(base[0] ** n)]
                for k in powers[1:]:
                    total = sum((n * i - k + i) * base[i] * power[k - i] for i in range(1, k + 1))
                    power.append(_tidy(total / (k * base[0])))
                return power
            if n.is_Integer and n > 0:
                return reduce(times, [base] * int(n))
        return _taylor(part, small, order)

    try:
        return [_tidy(coefficient) for coefficient in series(expression)]
    except ValueError:  # a pole in one part may cancel in the whole
        return _taylor(expression, small, order)


def _taylor(expression: sympy.Expr, small: sympy.Symbol, order: int) -> Series:
    cut = sympy.expand(sympy.series(expression, small, 0, order + 1).removeO())
    polynomial = cut.as_poly(small)
    if polynomial is None:
        raise ValueError(f"{expression} has no power series at {small} = 0: it starts as {cut}")
    return [_tidy(polynomial.nth(k)) for k in range(order + 1)]
