"""A game: two ranges and the streets that they play."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import cached_property, partial
from operator import length_hint
from types import MappingProxyType
from typing import Any, Self

import sympy

from derivations.algebra.numbers import Number, Sign, read_amount, read_values, sign, substitute, symbols_in
from derivations.games.betting import Betting, CannotFollow, hopeful_sign
from derivations.games.following import renamed
from derivations.games.hands import MAX_HANDS, Hand, Uniform, read_range
from derivations.games.limits import Uncapped, check_size
from derivations.games.lines import read_line
from derivations.games.outline import outline, public_steps
from derivations.games.public_tree import Decision, Node, grow, walk
from derivations.games.runouts import Runout, Transition, first_runout, read_transitions
from derivations.games.streets import (
    ALL_IN,
    Card,
    Size,
    Street,
    amount_in,
    changed,
    read_flag,
    read_list,
    read_menu,
)
from derivations.pictures import Pictured

_LONG_RANGE = 5_000


@dataclasses.dataclass(frozen=True, init=False, repr=False)
class Game(Pictured):
    """Two players, OOP and IP, are dealt a hand each from their ranges and play the `streets` for the `pot`.

    `stack` is what each has behind (None: no limit). `one_deck=True` leaves out the deals in which both hold
    the same hand. `lines` replaces the menu of sizes at a line: `{"x b c /": []}` forbids the donk bet.
    """

    oop: Mapping[Hand, Number]
    ip: Mapping[Hand, Number]
    streets: tuple[Street, ...]
    pot: Number
    stack: Number | None
    one_deck: bool
    lines: Mapping[str, tuple[Size, ...]]

    def __init__(
        self,
        oop: object,
        ip: object,
        streets: Iterable[Street],
        *,
        pot: object = 1,
        stack: object = None,
        one_deck: bool = False,
        lines: Mapping[str, Iterable[Size]] | None = None,
    ) -> None:
        vars(self).update(
            streets=_read_streets(streets),
            pot=read_amount(pot, "pot"),
            stack=None if stack is None else read_amount(stack, "stack"),
            one_deck=read_flag(one_deck, "one_deck"),
            lines=MappingProxyType(_read_lines(lines)),
        )
        if self.stack is None and any(size is ALL_IN for size in _sizes(self)):
            raise ValueError("ALL_IN needs a stack: say what each player has behind, as in Game(…, stack=2)")
        betting = betting_of(self)
        listed = [0 if isinstance(hands, str) else length_hint(hands) for hands in (oop, ip)]
        if _LONG_RANGE < max(listed) <= MAX_HANDS:  # refuse before reading them
            check_size(betting, listed)
        vars(self).update(
            oop=oop if isinstance(oop, Uniform) else MappingProxyType(read_range(oop, "oop")),
            ip=ip if isinstance(ip, Uniform) else MappingProxyType(read_range(ip, "ip")),
        )
        self._check_uniform()
        self._check_hands()
        self._check_betting(betting)

    def replace(self, **changes: Any) -> Self:
        """The same game with some arguments changed: `game.replace(oop=game.ip, ip=game.oop)`."""
        return dataclasses.replace(self, **changes)

    def subs(self, values: Mapping[sympy.Symbol, object]) -> Self:
        """The game with these values in place of its symbols."""
        exact = read_values(values)
        change, betting = partial(substitute, values=exact), betting_of(self)
        arguments = self._arguments(change)
        entries = [
            (new, menu) for old, menu in arguments["lines"].items() for new in renamed(betting, old, change)
        ]
        game = self.replace(**arguments | {"lines": dict(entries)})
        for line, menu in entries:
            if game.lines[line] != tuple(menu) and _bets(game) != _bets(
                game.replace(lines={**game.lines, line: menu})
            ):
                raise CannotFollow(
                    f'lines: at these values two entries with different menus are one line, "{line}". '
                    "Give them one menu, or keep the sizes apart"
                )
        return game

    @cached_property
    def symbols(self) -> frozenset[sympy.Symbol]:
        return frozenset().union(*(symbols_in(n) for n in amounts(self) if type(n) is not Fraction))

    @cached_property
    def tree(self) -> Node:
        """The public tree. A symbolic size is taken to be above 0, under the stack and unlike the others."""
        return self.shaped(hopeful_sign)

    def shaped(self, sign: Sign | None) -> Node:
        """The public tree, with `sign` to compare sizes with each other and with the stack."""
        return grow(betting_of(self, sign), self._first, self._transitions) if sign else self.tree

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (self._arguments(lambda number: number) | {"one_deck": self.one_deck},)

    def __hash__(self) -> int:
        return hash((frozenset(self.oop.items()), frozenset(self.ip.items()), self.pot, self.stack))

    def __repr__(self) -> str:
        rows = [f"Game: pot {self.pot}, stack {'unlimited' if self.stack is None else self.stack}"]
        rows += [f"  OOP holds {_describe(self.oop)}", f"  IP holds {_describe(self.ip)}"]
        rows += ["  never the same hand"] * self.one_deck
        return "\n".join(rows + outline(self.tree, public_steps))

    @cached_property
    def _first(self) -> Runout:
        return first_runout((self.oop, self.ip), self.one_deck)

    @cached_property
    def _transitions(self) -> list[list[list[Transition]]]:
        return [
            read_transitions(hands, self.streets, player) for player, hands in enumerate((self.oop, self.ip))
        ]

    def _drawn(self, player: int) -> set[Hand]:
        """The hands that cards can give the player."""
        cards = [moves for street in self._transitions[player] for moves in street]
        return {hand for moves in cards for outcomes in moves.values() for hand in outcomes}

    def _check_uniform(self) -> None:
        if isinstance(self.oop, Uniform) != isinstance(self.ip, Uniform):
            raise ValueError(
                "oop and ip must both be Uniform(), or neither: for a grid of hands, use range(n)"
            )
        moved = any(card.oop or card.ip for street in self.streets for card in street.deal)
        if isinstance(self.oop, Uniform) and (moved or self.one_deck):
            what = "one_deck=True" if self.one_deck else "a Card that changes hands"
            raise ValueError(f"{what} needs ranges of separate hands, such as range(50), not Uniform()")

    def _check_hands(self) -> None:
        hands = [*self.oop, *self.ip, *self._drawn(0), *self._drawn(1)]
        shapes = {len(h.strength) if isinstance(h.strength, tuple) else 0: h for h in hands}
        if len(shapes) > 1:
            one, other = (shapes[shape] for shape in sorted(shapes)[-2:])
            raise ValueError(
                f"oop and ip mix hands like {one} with tuple hands like {other}: for a split pot, make every "
                "hand a tuple of the same length"
            )
        oop, ip = (
            {
                holding.blocks
                for holding, weight in zip(held, hands.values(), strict=True)
                if sign(weight) != 0
            }
            for held, hands in zip(self._first.holdings, (self.oop, self.ip), strict=True)
        )
        if not any(mine.isdisjoint(theirs) for mine in oop for theirs in ip):
            raise ValueError(
                "oop and ip can never be dealt together: every pair of hands shares a card"
                + (" or, with one_deck=True, is the same hand" if self.one_deck else "")
                + ". Add a hand to either range"
            )

    def _check_betting(self, betting: Betting) -> None:
        hands = [
            len(held) + len(self._drawn(player)) * len({holding.blocks for holding in held})
            for player, held in enumerate(self._first.holdings)
        ]
        check_size(betting, hands)
        # A line that the stack has cut from the tree is no mistake; any other is.
        met = betting.lines_reached() | Uncapped(betting).lines_reached()
        if unknown := [line for line in self.lines if line not in met]:
            known = [f'"{node.line}"' for node in walk(self.tree) if isinstance(node, Decision)]
            raise ValueError(
                f'lines: nobody acts at "{unknown[0]}". The lines of this game are {", ".join(known[:30])}'
                + (", …" if len(known) > 30 else "")
            )

    def _arguments(self, change: Callable[[Number], Number]) -> dict[str, Any]:
        """The arguments that hold numbers, with each size, weight, chance, pot and stack changed."""

        def menu(sizes: Iterable[Size]) -> list[Size]:
            return [changed(size, change) for size in sizes]

        def weighed(weights: Mapping[Any, Number]) -> Any:
            if isinstance(weights, Uniform):
                return weights
            return {hand: change(weight) for hand, weight in weights.items()}

        def card(old: Card) -> Card:
            oop, ip = (
                {hand: weighed(outcomes) for hand, outcomes in side.items()} for side in (old.oop, old.ip)
            )
            return Card(change(old.chance), oop=oop, ip=ip, name=old.name)

        def street(old: Street) -> Street:
            menus = {
                "oop": menu(old.oop),
                "ip": menu(old.ip),
                "raises": [menu(sizes) for sizes in old.raises],
            }
            return dataclasses.replace(old, **menus, deal=[card(c) for c in old.deal])  # type: ignore[arg-type]

        return {
            "oop": weighed(self.oop),
            "ip": weighed(self.ip),
            "streets": [street(s) for s in self.streets],
            "pot": change(self.pot),
            "stack": None if self.stack is None else change(self.stack),
            "lines": {line: menu(sizes) for line, sizes in self.lines.items()},
        }


def check_game(game: Game) -> Game:
    if not isinstance(game, Game):
        raise TypeError(f"game must be a Game(oop, ip, streets), not {game!r}")
    return game


def betting_of(game: Game, sign: Sign | None = None) -> Betting:
    """`sign` compares sizes with each other and with the stack. By default it is hopeful."""
    return Betting(game.streets, game.pot, game.stack, game.lines, sign or hopeful_sign)


def amounts(game: Game) -> list[Number]:
    """Every size, weight, chance, pot and stack of the game."""
    cards = [card for street in game.streets for card in street.deal]
    draws = [outcomes for card in cards for side in (card.oop, card.ip) for outcomes in side.values()]
    return [
        game.pot,
        *([] if game.stack is None else [game.stack]),
        *(amount for amount in map(amount_in, _sizes(game)) if amount is not None),
        *(card.chance for card in cards),
        *(weight for weights in (game.oop, game.ip, *draws) for weight in weights.values()),
    ]


def _bets(game: Game) -> list[tuple[Number, Number]]:
    return [node.paid for node in walk(game.tree)]


def _sizes(game: Game) -> list[Size]:
    menus = [menu for street in game.streets for menu in (street.oop, street.ip, *street.raises)]
    return [size for menu in (*menus, *game.lines.values()) for size in menu]


def _rebuild(arguments: dict[str, Any]) -> Game:
    return Game(**arguments)


def _read_streets(streets: object) -> tuple[Street, ...]:
    expected = "a list of streets, as in streets=[Street(oop=[1], ip=[1])]"
    read = read_list(streets, "streets", expected)
    if not read:
        raise ValueError(f"streets is empty: give {expected}")
    if not all(isinstance(street, Street) for street in read):
        raise TypeError(f"streets must be {expected}, not {list(read)!r}")
    return read


def _read_lines(lines: object) -> dict[str, tuple[Size, ...]]:
    if lines is None:
        return {}
    if not isinstance(lines, Mapping):
        raise TypeError(f'lines must be a dict of menus, as in {{"x b c /": []}}, not {lines!r}')
    menus: dict[str, tuple[Size, ...]] = {}
    for written, sizes in lines.items():
        line, menu = " ".join(read_line(written)), read_menu(sizes, f"lines[{written!r}]")
        if menus.setdefault(line, menu) != menu:
            raise ValueError(f'lines gives "{line}" two different menus: keep one')
    return menus


def _describe(weights: Mapping[Hand, Number]) -> str:
    even = len(set(weights.values())) == 1
    words = [hand.name if even else f"{hand} ({weight})" for hand, weight in weights.items()]
    return (
        " ".join(words) if len(words) <= 16 else f"{' '.join(words[:8])} … {words[-1]} ({len(words):,} hands)"
    )
