"""TeX as tokens: a command, a space, or any other character."""

from __future__ import annotations

import re
from collections.abc import Container, Iterable, Iterator, Sequence

TEXTS = {
    r"\text": "normal", r"\mbox": "normal", r"\hbox": "normal", r"\textrm": "normal",
    r"\textnormal": "normal", r"\textup": "normal", r"\textbf": "bold", r"\textit": "italic",
    r"\emph": "italic", r"\textsf": "sans-serif", r"\texttt": "monospace",
}  # fmt: skip
"""The commands whose argument is text, and its font."""
OPENS, CLOSES = {"{", r"\begin", r"\left"}, {"}", r"\end", r"\right"}

_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|\s+|.", re.DOTALL)


class BadTeX(ValueError):
    """The message completes the sentence "This formula cannot be set: …"."""


def tokenise(tex: str) -> list[str]:
    """Without comments. In text, as in MathJax, a % is a percent sign."""
    tokens: list[str] = []
    place, in_text, last = 0, 0, ""
    while match := _TOKEN.match(tex, place):
        token, place = match[0], match.end()
        if token == "%" and not in_text:
            place = end if (end := tex.find("\n", place)) >= 0 else len(tex)
            continue
        if in_text or last in TEXTS:
            in_text = max(0, in_text + (token == "{") - (token == "}"))
        last = last if token.isspace() else token
        tokens.append(
            " " if token.isspace() else r"\ " if token[1:].isspace() else r"\%" if token == "%" else token
        )
    return tokens


def joined(tokens: Iterable[str]) -> str:
    """TeX that gives these tokens again, on one line."""
    tex, last = [], ""
    for token in tokens:
        if token != " " or last != " ":
            tex.append(" " * (last[1:].isalpha() and token[0].isalpha()) + token)
        last = token
    return "".join(tex)


def split(tokens: Sequence[str], separators: Container[str]) -> list[list[str]]:
    """Cut at the separators that are in no group, environment or `\\left`."""
    parts: list[list[str]] = [[]]
    depth = 0
    for token in tokens:
        depth += (token in OPENS) - (token in CLOSES)
        if not depth and token in separators:
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


class Stream:
    """Tokens to be read in order. Spaces are passed over, except by `all` and inside what is read whole."""

    def __init__(self, tokens: Sequence[str]) -> None:
        self._left = list(reversed(tokens))

    def push(self, tokens: Sequence[str]) -> None:
        self._left += reversed(tokens)

    def all(self) -> Iterator[str]:
        while self._left:
            yield self._left.pop()

    def peek(self) -> str:
        """Empty at the end."""
        return next((token for token in reversed(self._left) if token != " "), "")

    def next(self) -> str:
        return next((token for token in self.all() if token != " "), "")

    def take(self, token: str) -> bool:
        return self.peek() == token and bool(self.next())

    def until(self, close: str, opening: str = "{") -> list[str]:
        """Up to the `close` that pairs with an `opening` just read."""
        tokens, depth, braces = list[str](), 0, 0
        for token in self.all():
            if token == close and not depth and not braces:
                return tokens
            if opening != "{":
                depth += (token == opening) - (token == close)
            braces += (token == "{") - (token == "}")
            tokens.append(token)
        raise BadTeX(f"a {close} is missing")

    def argument(self, of: str) -> list[str]:
        """A group without its braces, or one token."""
        if (token := self.next()) in ("", "}"):
            raise BadTeX(f"{of} lacks an argument")
        return self.until("}") if token == "{" else [token]

    def word(self, of: str) -> str:
        return joined(self.argument(of)).strip()

    def optional(self) -> list[str] | None:
        return self.until("]") if self.take("[") else None
