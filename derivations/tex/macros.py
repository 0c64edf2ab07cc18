"""An author's own commands, which hold from where they are defined to the end of the notebook."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from derivations.tex.tokens import BadTeX, Stream, joined, tokenise

MAX_TOKENS = 200_000
"""That the macros of one formula may give."""


class Macro(NamedTuple):
    body: Sequence[str]
    arguments: int = 0
    default: Sequence[str] | None = None
    """Of the first argument, if that is optional."""

    def applied(self, name: str, stream: Stream) -> list[str]:
        """The body, with the arguments that come next in the stream."""
        given = []
        if self.default is not None:
            given.append(self.default if (first := stream.optional()) is None else first)
        given += [stream.argument(name) for _ in range(self.arguments - len(given))]
        tokens: list[str] = []
        for token in (body := Stream(self.body)).all():
            if token == "#" and body.peek() in map(str, range(1, len(given) + 1)):
                tokens += given[int(body.next()) - 1]
            else:
                tokens.append(token)
        return tokens


class Macros:
    def __init__(self) -> None:
        self._defined: dict[str, Macro] = {}

    def expand(self, tex: str) -> str:
        """The formula in standard commands, without comments. Its definitions are noted and taken out."""
        stream, tokens, made = Stream(tokenise(tex)), [], 0
        for token in stream.all():
            if token in (r"\begin", r"\end") and stream.peek() == "{":
                name = stream.word(token)
                if token + name not in self._defined:
                    tokens += [token, "{", *name, "}"]
                    continue
                token += name
            if token in self._defined:
                stream.push(body := self._defined[token].applied(token, stream))
                if (made := made + 1 + len(body)) > MAX_TOKENS:
                    raise BadTeX(f"{token} expands without end")
            elif token.startswith(_KEPT):
                tokens.append(token.removeprefix(_KEPT))
            elif not self._define(token, stream):
                tokens.append(token)
        return joined(tokens).lstrip().removesuffix(" " * (tokens[-1:] == [" "]))

    def _define(self, command: str, stream: Stream) -> bool:
        match command[1:] if command[0] == "\\" else "":
            case "newcommand" | "renewcommand" | "providecommand":
                stream.take("*")
                name, shape = _name(stream, command), _shape(stream)
                macro = Macro(stream.argument(command), *shape)
                if command != r"\providecommand" or name not in self._defined:
                    self._defined[name] = macro
            case "newenvironment" | "renewenvironment":
                name, shape = stream.word(command), _shape(stream)
                self._defined[rf"\begin{name}"] = Macro(stream.argument(command), *shape)
                self._defined[rf"\end{name}"] = Macro(stream.argument(command))
            case "DeclareMathOperator":
                star, name = ["*"] * stream.take("*"), _name(stream, command)
                self._defined[name] = Macro([r"\operatorname", *star, "{", *stream.argument(command), "}"])
            case "def":
                name, count = _name(stream, command), 0
                while stream.take("#") and stream.next():
                    count += 1
                if stream.peek() != "{":
                    raise BadTeX(rf"\def{name} has text between its arguments: use \newcommand")
                self._defined[name] = Macro(stream.argument(command), count)
            case "let":
                name, _, old = _name(stream, command), stream.take("="), stream.next()
                self._defined[name] = self._defined.get(old, Macro([_KEPT + old]))
            case _:
                return False
        return True


_KEPT = "standard "
"""Marks a command that keeps its standard meaning, whatever is defined later."""


def _name(stream: Stream, command: str) -> str:
    if len(tokenise(name := stream.word(command))) != 1 or name[0] != "\\":
        raise BadTeX(f"{command} needs the name of a command, not {name}")
    return name


def _shape(stream: Stream) -> tuple[int, list[str] | None]:
    count = joined(stream.optional() or ["0"]).strip()
    if count not in map(str, range(10)):
        raise BadTeX(f"a command takes 0 to 9 arguments, not {count}")
    return int(count), stream.optional() if int(count) else None
