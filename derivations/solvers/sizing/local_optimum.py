"""A local best point of one piece, in floats."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from derivations.algebra.rational_functions import Function
from derivations.solvers.parametric.pieces import Piece
from derivations.solvers.sizing.stationary_points import in_floats

_OPTIONS = {"ftol": 1e-14, "maxiter": 60}


def climb(piece: Piece, start: Sequence[Fraction], scale: float) -> tuple[float, np.ndarray]:
    """The greatest `scale` × value that is found, and where. A size that does not matter is made least."""
    from scipy.optimize import minimize  # slow to import

    value, one = piece.answer.certificate.value, piece.field.ring.constant(1)
    parts = (value.top, value.bottom) if isinstance(value, Function) else (one * value, one)
    top, bottom = map(in_floats, parts)
    first = np.array([float(x) for x in start])
    conditions = [in_floats(polynomial) for polynomial in piece.conditions]
    units = np.array([condition(first) for condition in conditions])

    def height(at: np.ndarray) -> float:
        return scale * top(at) / (bottom(at) or 1e-300)

    def room(at: np.ndarray) -> np.ndarray:
        return np.array([condition(at) for condition in conditions]) / units - 1e-11

    inside = {"method": "SLSQP", "constraints": {"type": "ineq", "fun": room}, "options": _OPTIONS}
    at = minimize(lambda x: -height(x), first, jac="3-point", bounds=[(None, 1e6)] * len(first), **inside).x
    idle = [all(part.degrees()[k] <= 0 for part in parts) for k in range(len(at))]
    if any(idle):
        at = minimize(
            np.sum,
            at,
            bounds=[(None, None) if free else (x, x) for x, free in zip(at, idle, strict=True)],
            **inside,
        ).x
    return (height(at), at) if (room(at) > -1e-8).all() else (height(first), first)
