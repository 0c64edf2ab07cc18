"""The strategies of all the stretches of one symbol, as one table of piecewise formulas."""

from __future__ import annotations

import difflib
from collections.abc import Callable, Iterator
from typing import Any

import sympy
from sympy.logic.boolalg import Boolean

from derivations.solutions.interval_play import ByInterval
from derivations.solutions.strategies import ByHand, ByLine
from derivations.solvers.parametric.one_symbol import Line


class PiecewisePlay:
    """The chosen strategies of all stretches. An action that the stack rules out has frequency 0 there."""

    equilibria = None

    def __init__(self, line: Line) -> None:
        self.line = line
        self._strategies = {id(answer): answer.play.strategy() for answer in line.answers}

    def actors(self) -> dict[str, int]:
        return {line: player for answer in self.line.answers for line, player in answer.play.actors().items()}

    def strategy(self) -> ByLine[Any]:
        return self._joined(self._strategies)

    def pieces(self) -> list[tuple[Any, Boolean]]:
        """An answer for each run of stretches with the same strategies."""
        flat = {k: tuple(_flattened(strategy)) for k, strategy in self._strategies.items()}
        widest = [
            part.what for part in sorted(self.line.parts, key=lambda part: part.low != part.high) if part.what
        ]
        answers = {flat[id(answer)]: answer for answer in widest}
        return [
            (answers[strategy], where) for strategy, where in self.line.runs(lambda answer: flat[id(answer)])
        ]

    def reach(self, line: str) -> Any:
        return self._where_possible(lambda play: play.reach(line))

    def chance(self, line: str) -> Any:
        return self._where_possible(lambda play: play.chance(line))

    def ev(self, line: str, hand: Any) -> dict[str, Any]:
        return self._where_possible(lambda play: play.ev(line, hand), absent=None)

    def _where_possible(self, read: Callable[[Any], Any], absent: Any = sympy.S.Zero) -> Any:
        tables, errors = {}, []
        for answer in self.line.answers:
            try:
                tables[id(answer)] = read(answer.play)
            except ValueError as error:
                errors.append(error)
        if not tables:
            raise errors[0]
        return self._joined(tables, absent)

    def _joined(self, tables: dict[int, Any], absent: Any = sympy.S.Zero) -> Any:
        """Tables of the same depth, by answer, as one table of piecewise formulas."""
        first = next(iter(tables.values()))
        if not isinstance(first, dict):
            return self.line.formula(lambda answer: tables.get(id(answer)))
        if isinstance(first, ByInterval):
            return self._joined_intervals(tables)
        joined = type(first)()
        for key in dict.fromkeys(
            key for table in sorted(tables.values(), key=len, reverse=True) for key in table
        ):
            having = {k: table[key] for k, table in tables.items() if dict.__contains__(table, key)}
            if not isinstance(first, ByLine | ByHand) and absent is not None:
                having = dict.fromkeys(tables, absent) | having
            joined[key] = self._joined(having, absent)
        return joined

    def _joined_intervals(self, tables: dict[int, ByInterval]) -> ByInterval:
        """Intervals are matched by the actions that they play. One that a stretch lacks is empty there."""
        shapes = {k: [_shape(entry) for entry in table.values()] for k, table in tables.items()}
        common: list[Any] = []
        for shape in shapes.values():
            steps = difflib.SequenceMatcher(None, common, shape, autojunk=False).get_opcodes()
            common = [s for tag, i, j, m, n in steps for s in common[i:j] + shape[m:n] * (tag != "equal")]
        slots: list[tuple[dict[int, Any], ...]] = [({}, {}, {}) for _ in common]
        for k, table in tables.items():
            waiting, end = list(table.items()), next(iter(table), (sympy.S.Zero,))[0]
            for shape, (lows, highs, entries) in zip(common, slots, strict=True):
                lows[k] = end
                if waiting and _shape(waiting[0][1]) == shape:
                    (lows[k], end), entries[k] = waiting.pop(0)
                highs[k] = end
        joined = ByInterval()
        for lows, highs, entries in slots:
            if entries:
                same = list(entries.values())
                entry = same[0] if all(e == same[0] for e in same) else self._joined(entries)
                joined[self._joined(lows), self._joined(highs)] = entry
        return joined


def _flattened(entry: Any) -> Iterator[Any]:
    if isinstance(entry, dict):
        for key, inner in entry.items():
            yield from key if isinstance(key, tuple) else [key]
            yield from _flattened(inner)
    else:
        yield entry


def _shape(entry: Any) -> Any:
    return tuple(action for action, often in entry.items() if often) if isinstance(entry, dict) else ()
