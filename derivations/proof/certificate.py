"""What is proved of a pair of strategies."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from derivations.algebra.fields import Element


class ProofFailed(RuntimeError):
    """What was about to be stated is not so."""

    def __str__(self) -> str:
        return (
            f"the answer failed its proof: {self.args[0]}. Unless the solution was changed by hand, this is "
            "a bug in derivations: please report the game"
        )


class Certificate(NamedTuple):
    value: Element
    gains: tuple[Element, Element]
    """What OOP and IP would each gain by a best response."""

    def changed(self, change: Callable[[Element], Element]) -> Certificate:
        return Certificate(change(self.value), (change(self.gains[0]), change(self.gains[1])))
