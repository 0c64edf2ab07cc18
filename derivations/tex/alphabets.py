"""Unicode's mathematical alphabets, which is how both browsers and Typst are told a letter's font."""

import unicodedata
from contextlib import suppress
from functools import cache
from xml.etree.ElementTree import Element

_NAMES = {"bold-italic": "BOLD ITALIC", "fraktur": "FRAKTUR", "normal": ""}


def lettered(leaf: Element) -> str:
    """A leaf's text in its font. A character that the font lacks stays as it is."""
    return "".join(_letter(character, leaf.get("mathvariant", "normal")) for character in leaf.text or "")


@cache
def _letter(character: str, font: str) -> str:
    style = _NAMES.get(font, font.upper())
    name = unicodedata.name(character, "").replace("LATIN ", "").replace("GREEK ", "").replace("LETTER ", "")
    name = name.replace("LUNATE ", "")
    older = "PLANCK CONSTANT" if (font, character) == ("italic", "h") else f"{style} {name}"
    for candidate in (
        (f"MATHEMATICAL {style} {name}", older.replace("FRAKTUR", "BLACK-LETTER")) if style else ()
    ):
        with suppress(KeyError):
            return unicodedata.lookup(candidate)
    return character
