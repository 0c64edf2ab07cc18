"""What holds of a game whichever way it was stated."""

from __future__ import annotations

from typing import TypeAlias, TypeGuard

from derivations.algebra.numbers import Number
from derivations.games.explicit_tree import Tree
from derivations.games.game import Game, amounts
from derivations.games.hands import Uniform

Rules: TypeAlias = Game | Tree


def check_rules(game: Rules) -> Rules:
    if not isinstance(game, Game | Tree):
        raise TypeError(f"game must be a Game(oop, ip, streets) or a Tree, not {game!r}")
    return game


def is_uniform(game: Rules) -> TypeGuard[Game]:
    return isinstance(game, Game) and isinstance(game.oop, Uniform)


def non_negative(game: Rules) -> list[Number]:
    """The numbers that may not be negative."""
    return amounts(game) if isinstance(game, Game) else game.chances()


def numbers_of(game: Rules) -> list[Number]:
    return amounts(game) if isinstance(game, Game) else game.chances() + game.payoffs()
