"""`solve`: the choice of method."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import sympy

from derivations.algebra.fields import Floats, Formulas, Rounded
from derivations.algebra.numbers import plain, read_number, read_values, sign, symbols_in
from derivations.games.rules import Rules, check_rules, is_uniform
from derivations.proof.best_response import Certificate, export
from derivations.sequence_form.from_rules import sequence_form
from derivations.solutions.piecewise_play import PiecewisePlay
from derivations.solutions.solution import Solution
from derivations.solutions.strategies import Written, frequencies, listing, read_lock
from derivations.solvers.continuous.answer import cfr_on_a_grid
from derivations.solvers.exact import exact_answer
from derivations.solvers.finite.cfr import cfr
from derivations.solvers.finite.floats import float_certificate
from derivations.solvers.locks import Locked
from derivations.solvers.parametric.near_point import piece_around, region_of
from derivations.solvers.parametric.one_symbol import Line

METHODS = ("exact", "lp", "cfr")


def solve(
    game: Rules,
    *,
    method: str = "exact",
    tolerance: object = None,
    lock: Mapping[Any, Any] | None = None,
    near: Mapping[sympy.Symbol, object] | None = None,
) -> Solution:
    """An equilibrium of the game: exact and proved, or in floats with `method="lp"` or `"cfr"`.

    With one symbol it is piecewise over all that symbol's admissible values. With more, `near={symbol:
    value}` asks for the formulas around that point. CFR stops when its exploitability is at most `tolerance`:
    chips, or a share of the pot such as the default, `"0.1%"`. `lock={("x b", "Q"): {"c": "1/2"}}` holds
    those frequencies.
    """
    check_rules(game)
    if method not in METHODS:
        raise ValueError(f"unknown method {method!r}. Choose from {listing(METHODS)}")
    if tolerance is not None and method != "cfr":
        raise ValueError('tolerance is for method="cfr"; the other methods solve to the end')
    held = {} if lock is None else read_lock(sequence_form(game, Formulas()), lock)
    symbols = sorted(game.symbols.union(*map(symbols_in, frequencies(held))), key=str)
    if symbols and method != "exact":
        raise ValueError(
            f"method={method!r} needs a number for {symbols[0]}: solve game.subs({{{symbols[0]}: …}})"
        )
    if near or len(symbols) > 1:
        return _around(game, held, symbols, read_values(near or {}))
    if symbols:
        return _piecewise(game, held, symbols[0])
    if method == "cfr":
        return _by_cfr(game, held, _in_chips(tolerance, float(game.pot)))
    if method == "lp" and not is_uniform(game):
        form = Locked(sequence_form(game, Rounded()), held).form
        certificate = export(float_certificate(form), form.field)
        return Solution(game, certificate, lambda: exact_answer(game, held, Rounded()).play)
    answer = exact_answer(game, held, Rounded() if method == "lp" else None)
    return Solution(game, export(answer.certificate, answer.field), lambda: answer.play)


def _around(
    game: Rules, lock: Written, symbols: list[sympy.Symbol], near: dict[sympy.Symbol, Any]
) -> Solution:
    if unknown := [str(symbol) for symbol in near if symbol not in symbols]:
        raise ValueError(
            f"near names {', '.join(unknown)}, which the game does not have (its symbols: {symbols})"
        )
    if missing := [str(symbol) for symbol in symbols if symbol not in near or symbols_in(near[symbol])]:
        raise ValueError(
            f"with several symbols, the formulas are those around one point: give near={{symbol: number}} "
            f"for {', '.join(missing)}"
        )
    point = {symbol: near[symbol] for symbol in symbols}
    piece = piece_around(game, lock, point)
    certificate = export(piece.answer.certificate, piece.field)
    return Solution(game, certificate, lambda: piece.answer.play, region_of(piece, point))


def _piecewise(game: Rules, lock: Written, symbol: sympy.Symbol) -> Solution:
    line = Line(game, lock, symbol, chosen=False)
    value = line.formula(lambda answer: answer.field.export(answer.certificate.value))
    oop, ip = (line.formula(lambda a, p=p: a.field.export(a.certificate.gains[p])) for p in (0, 1))  # type: ignore[misc]
    return Solution(
        game,
        Certificate(value, (oop, ip)),
        lambda: PiecewisePlay(Line(game, lock, symbol, chosen=True)),
        line.region,
    )


def _by_cfr(game: Rules, lock: Written, tolerance: float) -> Solution:
    if is_uniform(game):
        certificate, play = cfr_on_a_grid(game, tolerance)
        return Solution(game, certificate, lambda: play)
    locked = Locked(sequence_form(game, Floats()), lock)
    certificate, behaviours = cfr(locked.form, tolerance)
    return Solution(game, certificate, lambda: locked.play(behaviours))


def _in_chips(tolerance: object, pot: float) -> float:
    tolerance = "0.1%" if tolerance is None else tolerance
    number = read_number(tolerance, "tolerance")
    if sign(number) != 1 or symbols_in(number):
        raise ValueError(f'tolerance must be a number above 0, such as 0.001 or "0.1%", not {tolerance!r}')
    return float(number) * ((abs(pot) or 1) if isinstance(tolerance, str) and "%" in plain(tolerance) else 1)
