"""Arguments that are not mathematics: text, colours and lengths."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from xml.etree.ElementTree import Element

from derivations.tex.commands import EMS, FONT_SWITCHES, SPACES
from derivations.tex.elements import element, leaf
from derivations.tex.tokens import TEXTS, BadTeX, Stream, joined

_IN_TEXT = {rf"\{sign}": sign for sign in "%&#$_{}"} | {"{": "", "}": "", "'": "’", r"\textbackslash": "\\"}
_SCALES = {"rgb": 1, "RGB": 255, "gray": 1}


def text(tokens: Sequence[str], font: str, parse: Callable[[Sequence[str]], Element]) -> Element:
    """`parse` reads what is mathematics in it: a formula between dollar signs, or a command."""
    stream, parts = Stream(tokens), list[Element]()

    def add(words: str) -> None:
        if not parts or parts[-1].tag != "mtext" or parts[-1].get("mathvariant") != font:
            parts.append(leaf("mtext", "", mathvariant=font))
        parts[-1].text = (parts[-1].text or "") + words.replace(" ", "\xa0")

    for token in stream.all():
        if token in ("$", r"\("):
            parts.append(parse(stream.until("$" if token == "$" else r"\)")))
        elif token in TEXTS:
            parts.append(text(stream.argument(token), TEXTS[token], parse))
        elif token in FONT_SWITCHES:
            font = FONT_SWITCHES[token]
        elif token in _IN_TEXT or token in ("~", "\\ ") or token[0] != "\\":
            add(_IN_TEXT.get(token, " " if token in SPACES else token))
        else:
            takes_one = stream.peek() == "{" and token not in SPACES
            parts.append(parse([token, "{", *stream.argument(token), "}"] if takes_one else [token]))
    return parts[0] if len(parts) == 1 else element("mrow", *parts)


def colour(stream: Stream, command: str) -> str:
    """As `#rrggbb`, from a name or a code of CSS, or from numbers."""
    from PIL import ImageColor

    model, name = joined(stream.optional() or []).strip(), stream.word(command)
    try:
        if model in _SCALES:
            shares = [float(part) / _SCALES[model] for part in name.split(",")] * (
                3 if model == "gray" else 1
            )
            name = f"rgb({','.join(str(round(255 * share)) for share in shares)})"
        return "#" + bytes(ImageColor.getrgb("#" * (model == "HTML") + name)[:3]).hex()
    except (ValueError, OverflowError):
        raise BadTeX(f"{name} is not a colour: give a name such as red, or a code such as #b0480f") from None


def length(stream: Stream, command: str) -> float:
    """In ems."""
    stream.take("*")
    if stream.peek() == "{":
        written = stream.word(command).replace(" ", "")
    else:
        written = ""
        while not written[-2:].isalpha() and stream.peek():
            written += stream.next()
    if not (found := re.fullmatch(rf"([-+]?(?:\d+\.?\d*|\.\d+))({'|'.join(EMS)})", written)):
        raise BadTeX(f"{command} needs a length such as 1em, not {written}")
    return float(found[1]) * EMS[found[2]]
