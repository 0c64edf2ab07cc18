"""MathML elements, and TeX's rules for the room between them."""

from __future__ import annotations

from collections.abc import Sequence
from xml.etree.ElementTree import Element

SCRIPTED = {"msub", "msup", "msubsup", "munder", "mover", "munderover"}
TIGHT = set('|‖/\\.%&#$_′″‴⁗°!?@"`…⋮⋱')
"""Operators that TeX sets as it does letters."""
_ENDS = TIGHT | set(")]}⟩⌋⌉⋯")
_THIN = "0.167em"


def element(tag: str, *children: Element, **attributes: str) -> Element:
    made = Element(tag, attributes)
    made.extend(children)
    return made


def leaf(tag: str, text: str, **attributes: str) -> Element:
    made = Element(tag, attributes)
    made.text = text
    return made


def operator(text: str) -> Element:
    room = {"lspace": "0", "rspace": "0"} if text in TIGHT else {}
    return leaf("mo", text, stretchy="false", **room)


def function(name: str, limits: bool) -> Element:
    """An operator with a name, such as sin."""
    return leaf("mo", name, form="prefix", lspace="0", rspace="0", movablelimits=str(limits).lower())


def is_function(item: Element) -> bool:
    return item.tag == "mo" and "movablelimits" in item.attrib and "rspace" in item.attrib


def space(ems: float | str) -> Element:
    return element("mspace", width=f"{float(ems):.3g}em")


def fenced(left: str, body: Element, right: str) -> Element:
    """Between brackets that grow with it. An empty one is none."""
    opening, closing = (
        leaf("mo", text, stretchy="true", fence="true", form=form, lspace="0", rspace="0")
        for text, form in ((left, "prefix"), (right, "postfix"))
    )
    return element(
        "mrow", opening, *(body if body.tag == "mrow" and not is_fenced(body) else [body]), closing
    )


def is_fenced(item: Element) -> bool:
    return item.tag == "mrow" and len(item) > 1 and item[0].get("fence") == "true"


def row(items: Sequence[Element]) -> Element:
    """A sign with nothing to its left is tight, and a function's name stands clear of letters. An empty
    group is a letter with no text, since it is spaced as one.
    """
    cores = [core(item) for item in items if item.tag != "mspace"]
    for k, here in enumerate(cores):
        before, after = cores[k - 1] if k else None, cores[k + 1] if k + 1 < len(cores) else None
        follows_operand = before is not None and (before.tag != "mo" or before.text in _ENDS)
        if is_function(here):
            opens = after is None or (
                after.tag == "mo" and not is_function(after) and after.text not in ("|", "‖")
            )
            here.attrib |= {"lspace": _THIN if follows_operand else "0", "rspace": "0" if opens else _THIN}
        elif here.tag == "mo" and here.text in ("+", "−", "±", "∓", "∗") and not follows_operand:
            here.attrib |= {"lspace": "0", "rspace": "0"}
    return element("mrow", *items) if len(items) > 1 else items[0] if items else element("mi")


def core(item: Element) -> Element:
    """What an item is, without its scripts."""
    return core(item[0]) if item.tag in SCRIPTED else item
