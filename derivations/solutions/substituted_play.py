"""Strategies with formulas in place of some of their symbols."""

from __future__ import annotations

from typing import Any


class Substituted:
    """A play with the best sizes put into its formulas."""

    equilibria = None

    def __init__(self, play: Any, fill: Any) -> None:
        self._play, self._fill, self.actors = play, fill, play.actors

    def strategy(self) -> Any:
        return self._filled(self._play.strategy())

    def reach(self, line: str) -> Any:
        return self._filled(self._play.reach(line))

    def chance(self, line: str) -> Any:
        return self._fill(self._play.chance(line))

    def ev(self, line: str, hand: Any) -> Any:
        return self._filled(self._play.ev(line, hand))

    def _filled(self, entry: Any) -> Any:
        if isinstance(entry, dict):
            return type(entry)({self._filled(key): self._filled(inner) for key, inner in entry.items()})
        return tuple(map(self._fill, entry)) if isinstance(entry, tuple) else self._fill(entry)
