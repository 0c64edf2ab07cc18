"""Following a line as it was written, once sizes have merged, been capped or been given values."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from derivations.algebra.numbers import Number
from derivations.games.betting import Betting, Spot, written_names
from derivations.games.limits import Uncapped
from derivations.games.lines import from_the_deal, read_line
from derivations.games.streets import changed


class Place(NamedTuple):
    line: str
    """As the tree has it."""
    spot: Spot


def follow(betting: Betting, line: str) -> Place | None:
    """Where the line leads. None if the betting has no such line, or nobody acts there."""
    spot, moves = betting.start(), []
    for step in from_the_deal(line):
        if betting.is_over(spot) or (move := betting.move_named(spot, step)) not in betting.moves(spot):
            return None
        spot = betting.moves(spot)[move]
        moves.append(move)
    return None if spot.player is None else Place(" ".join(moves[moves[0] == "/" :]), spot)


def renamed(betting: Betting, line: str, change: Callable[[Number], Number]) -> list[str]:
    """How the line is written once its sizes are changed: in no way if one becomes 0, and in several if a
    bare `/` stands for cards with different menus.
    """
    steps = from_the_deal(line)
    for shape in (betting, Uncapped(betting)):  # the stack may have cut the line from the tree
        if found := list(_renamed(shape, shape.start(), steps, change)):
            return list(
                dict.fromkeys(" ".join(new[len(steps) - len(read_line(line)) :]) for new in found if all(new))
            )
    return [line]


def _renamed(
    betting: Betting, spot: Spot, steps: Sequence[str], change: Callable[[Number], Number]
) -> Iterator[tuple[str, ...]]:
    if not steps:
        yield ()
    elif not betting.is_over(spot):
        step, moves = steps[0], betting.moves(spot)
        fitting = [m for m in moves if m == betting.move_named(spot, step) or (step == "/" == m[0])]
        new = _renamed_step(betting, spot, step, change)
        for after in dict.fromkeys(moves[move] for move in fitting):
            yield from ((new, *rest) for rest in _renamed(betting, after, steps[1:], change))


def _renamed_step(betting: Betting, spot: Spot, step: str, change: Callable[[Number], Number]) -> str:
    """The step's name once sizes are changed; empty if its size becomes 0."""
    if not (sizes := betting.sizes_named(spot, step)):
        return step
    menu, size = [changed(size, change) for size in betting.menu(spot)], changed(sizes[0], change)
    if menu == list(betting.menu(spot)):
        return step
    return written_names(spot.letter, menu).get(size, "")
