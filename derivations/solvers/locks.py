"""Frequencies held fixed. A locked action is a draw of chance, so the locked game is like any other."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence

from derivations.algebra.fields import Element
from derivations.sequence_form.form import Choice, SequenceForm, Side, Vector
from derivations.solutions.finite_play import Play
from derivations.solutions.strategies import Written


class Locked:
    """`form` has the same sequences as the free game, with each locked action a choice of its own."""

    def __init__(self, free: SequenceForm, lock: Written) -> None:
        self._shares: list[dict[int, Element]] = [{}, {}]
        self.free = self.form = free
        self._held = lock
        if lock:
            oop, ip = (self._lock(player, lock) for player in (0, 1))
            self.form = dataclasses.replace(free, sides=(oop, ip))

    def play(self, behaviours: Sequence[Vector]) -> Play:
        """Behaviours of the locked game, played in the free one."""
        free = [
            [often * shares[s] if s in shares else often for s, often in enumerate(behaviour)]
            for behaviour, shares in zip(behaviours, self._shares, strict=True)
        ]
        return Play(self.free, free, self._held)

    def _lock(self, player: int, lock: Written) -> Side:
        side = self.free.sides[player]
        choices: list[Choice] = []
        for choice in side.choices:
            if not (held := lock.get((choice.line, choice.hand))):
                choices.append(choice)
                continue
            parts: dict[tuple[str, ...], Element] = {
                (action,): self.free.field.convert(often) for action, often in held.items()
            }
            if rest := tuple(action for action in choice.actions if action not in held):
                parts[rest] = self.free.one - sum(parts.values())
            for actions, share in parts.items():
                sequences = [choice.sequences[choice.actions.index(action)] for action in actions]
                sources = [(source, weight * share) for source, weight in choice.sources]
                choices.append(choice._replace(actions=actions, sequences=sequences, sources=sources))
                self._shares[player] |= dict.fromkeys(sequences, share)
        return side._replace(choices=choices)
