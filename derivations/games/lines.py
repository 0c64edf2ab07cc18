"""Lines and actions, as players write them: `"x b r"`, `"b75 c /flush x"`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from fractions import Fraction

from derivations.algebra.numbers import Number, plain, symbols_in
from derivations.games.streets import ALL_IN, Fixed, Size

PLAYERS = ("OOP", "IP")
VERBS = {"x": "check", "f": "fold", "c": "call", "b": "bet", "r": "raise"}


def read_line(line: object) -> tuple[str, ...]:
    """The steps of a line, however it is spaced."""
    if not isinstance(line, str):
        raise TypeError(f'a line must be a string such as "x b", not {line!r}')
    steps: list[str] = []
    for step in re.findall(r"/[^\s/]*|[^\s/]+", plain(line)):
        if steps[-1:] == ["/"] and not re.fullmatch(r"[xfc]|[br](AI|[\d.]*|[(\[].*)|/.*", step):
            steps[-1] += step  # "/ flush"
        else:
            steps.append(step)
    return tuple(steps)


def extend(line: str, step: str) -> str:
    return f"{line} {step}" if line and step else line or step


def name_sizes(letter: str, sizes: Sequence[Size]) -> list[str]:
    """The actions of a menu: `b` alone, or `b75`, `b[2]` for `Fixed(2)`, `bAI` and `b(r)` among several."""
    if len(sizes) == 1:
        return [letter]
    decimals = 0
    while len(set(names := [letter + _suffix(size, decimals) for size in sizes])) < len(names):
        decimals += 1
    return names


def _suffix(size: Size, decimals: int) -> str:
    if size is ALL_IN:
        return "AI"
    if isinstance(size, Fixed):
        return f"[{_as_word(size.chips)}]"
    if symbols_in(size):
        return f"({_as_word(size)})"
    percent = 100 * size
    if isinstance(percent, Fraction) and (percent * 100).denominator == 1:
        decimals = max(decimals, 2)  # 37.5% is written in full, a third as 33
    whole, part = divmod(int(percent * 10**decimals + Fraction(1, 2)), 10**decimals)
    return f"{whole}.{part:0{decimals}}".rstrip("0").rstrip(".")


def _as_word(number: Number) -> str:
    if isinstance(number, Fraction) and number.denominator > 1 and 1000 % number.denominator == 0:
        return str(float(number))
    return re.sub(r"\s", "", str(number)).replace("/", "÷")
