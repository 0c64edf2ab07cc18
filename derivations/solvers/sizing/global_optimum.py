"""The best values of sizes that are a game's only symbols, and the proof that no others do better.

The value is a rational function on each piece. Candidates come from its stationary points and the pieces'
borders. The proof sweeps every open cell on which "the value is above the candidate's" is either true or
false throughout, and tests one point of each. Between the cells nothing better can hide: there a size is 0,
or equals another, and the player only has fewer options.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

import sympy
from flint import fmpq

from derivations.algebra.cylindrical_decomposition import along, cover, sweep
from derivations.algebra.normal_forms import Polynomial
from derivations.algebra.numbers import sign, tidy
from derivations.algebra.rational_functions import Function
from derivations.algebra.real_roots import between, real_roots
from derivations.errors import Unproved
from derivations.games.game import Game
from derivations.solvers.exact import exact_answer
from derivations.solvers.parametric.pieces import Piece
from derivations.solvers.sizing.local_optimum import climb
from derivations.solvers.sizing.stationary_points import pin

MAX_PIECES = 400
MAX_CELLS = 30_000

Choice = dict[sympy.Symbol, sympy.Expr]


class OnlyALimit(ValueError):
    """The value comes ever closer to `value` as the sizes tend to `choice`, but no sizes reach it."""

    def __init__(self, choice: Choice, value: Any) -> None:
        self.choice, self.value = choice, value
        tending = " and ".join(f"{size} tends to {limit}" for size, limit in choice.items())
        super().__init__(
            f"the best is only a limit: OOP's value tends to {value} as {tending}, and no size reaches it."
            + " Give the game a stack" * any(limit == sympy.oo for limit in choice.values())
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return OnlyALimit, (self.choice, self.value)


class Landscape:
    """The pieces of a game, over all values of `sizes`. `side` is 1 if they are OOP's, and -1 if IP's."""

    def __init__(self, game: Game, sizes: Sequence[sympy.Symbol], side: int) -> None:
        self.game, self.sizes, self.side = game, sizes, side
        self._pieces: list[Piece] = []
        self._cells = 0

    def piece_at(self, point: Sequence[Fraction]) -> Piece:
        self._cells += 1
        if self._cells > MAX_CELLS or len(self._pieces) > MAX_PIECES:
            raise Unproved(
                f"{len(self._pieces)} pieces and {self._cells:,} cells did not cover all values of "
                f"{', '.join(map(str, self.sizes))}. Optimize fewer sizes at once, or use fewer hands"
            )
        values = [fmpq(x.numerator, x.denominator) for x in point]
        for k, piece in enumerate(self._pieces):
            if all(polynomial(*values) > 0 for polynomial in piece.conditions):
                self._pieces.insert(0, self._pieces.pop(k))  # the next sample is likely to be close by
                return piece
        self._pieces.insert(0, Piece(self.game, {}, dict(zip(self.sizes, point, strict=True)), chosen=False))
        return self._pieces[0]

    def best(self, within: Callable[[Piece], bool]) -> tuple[Choice, Piece]:
        """The best sizes on the pieces that `within` accepts, and a piece that reaches them."""
        if len(self.sizes) == 1:
            return self._best_on_a_line(within)
        starts: list[tuple[Piece, Sequence[Fraction]]] = []

        def visit(point: Sequence[Fraction]) -> tuple[None, list[Polynomial]]:
            piece = self.piece_at(point)
            if piece.answer and within(piece) and sum(seen is piece for seen, _ in starts) < 2:
                starts.append((piece, point))
            return None, piece.conditions

        sweep(visit, len(self.sizes))
        for _ in range(5):
            choice, piece = self._best_climbed(starts)
            try:
                better = self.beaten(exact_value(self.game, choice), within)
            except Unproved as error:
                raise Unproved(
                    f"the best sizes found are {choice}, but they are not proved best: {error}"
                ) from None
            if not better:
                return choice, piece
            starts += better
        raise Unproved(
            f"the best sizes found are {choice}, but others do better. Optimize one size at a time"
        )

    def beaten(
        self, value: sympy.Expr, within: Callable[[Piece], bool]
    ) -> list[tuple[Piece, Sequence[Fraction]]]:
        """A point of every open cell in which the player does better than `value`."""
        coefficients = [fmpq(int(c)) for c in sympy.minimal_polynomial(value, polys=True).all_coeffs()]
        found = []

        def visit(point: Sequence[Fraction]) -> tuple[None, list[Polynomial]]:
            piece = self.piece_at(point)
            if not (piece.answer and within(piece)):
                return None, piece.conditions
            here = piece.value.xreplace(
                {s: sympy.Rational(x) for s, x in zip(self.sizes, point, strict=True)}
            )
            if sign(tidy(here - value)) == self.side:
                found.append((piece, point))
            level: Any = fmpq(0)  # it is 0 wherever the piece's value is `value`
            for coefficient in coefficients:
                level = level * piece.answer.certificate.value + coefficient
            return None, [*piece.conditions, level.top] if isinstance(level, Function) else piece.conditions

        sweep(visit, len(self.sizes))
        return found

    def _best_on_a_line(self, within: Callable[[Piece], bool]) -> tuple[Choice, Piece]:
        (size,) = self.sizes
        candidates = []
        for low, high, piece, _ in cover(lambda point: (found := self.piece_at(point), found.conditions)):
            if not (piece.answer and within(piece)):
                continue
            value, places = piece.answer.certificate.value, [-sympy.oo if low is None else low.exact()]
            if isinstance(value, Function):
                slope = along(value.top.derivative(0) * value.bottom - value.top * value.bottom.derivative(0))
                inside = [
                    r for r in real_roots(slope) if (low is None or low < r) and (high is None or r < high)
                ]
                places += [root.exact() for root in sorted(inside)]
            else:  # a tie all along, in case its lower end is not a size
                places.append(sympy.Rational(between(low, high)))
            for place in [*places, sympy.oo if high is None else high.exact()]:
                height = (
                    sympy.limit(piece.value, size, place)
                    if place.is_infinite
                    else piece.value.xreplace({size: place})
                )
                candidates.append((height, place, piece))
        if not candidates:
            raise ValueError(f"no value of {size} makes every size of this game 0 or more")
        top = candidates[0][0]
        for height, _, _ in candidates:
            top = height if sign(height - top) == self.side else top
        tied = [(place, piece) for height, place, piece in candidates if sign(height - top) == 0]
        for place, piece in tied:
            if place.is_finite and sign(exact_value(self.game, {size: place}) - top) == 0:
                return {size: place}, piece
        raise OnlyALimit({size: tied[-1][0]}, sympy.simplify(top))

    def _best_climbed(self, starts: Sequence[tuple[Piece, Sequence[Fraction]]]) -> tuple[Choice, Piece]:
        scale = max(1.0, float(self.game.pot))
        tops = [(*climb(piece, start, self.side / scale), piece) for piece, start in starts]
        highest = max(height for height, _, _ in tops)
        _, at, piece = min(
            (top for top in tops if top[0] > highest - 1e-9), key=lambda top: top[1].round(4).tolist()
        )
        if at.max() > 1e3 * scale:
            limits = {
                s: sympy.oo if x > 1e3 * scale else sympy.Float(x, 3)
                for s, x in zip(self.sizes, at, strict=True)
            }
            raise OnlyALimit(limits, f"about {highest * self.side * scale:.3g}")
        return pin(piece, dict(zip(self.sizes, at.tolist(), strict=True)), self.sizes), piece


def exact_value(game: Game, choice: Choice) -> sympy.Expr:
    answer = exact_answer(game.subs(choice), {})
    return answer.field.export(answer.certificate.value)
