"""A MathML tree as text for a page, in the part of MathML that every browser sets."""

from copy import deepcopy
from itertools import pairwise
from xml.etree.ElementTree import Element, tostring

from derivations.tex.alphabets import lettered
from derivations.tex.elements import element, is_fenced, leaf

_PRIMES = set("′″‴⁗")
_TALL = {"mfrac", "mtable", "msqrt", "mroot", "munder", "mover", "munderover"}
_STYLES = {
    "display": ("true", "0"),
    "inline": ("false", "0"),
    "script": ("false", "1"),
    "sscript": ("false", "2"),
}
_COMBINING = "\u0302\u0303\u0304\u20d7\u0307\u0308\u20db\u0301\u0300\u0306\u030c\u030a"
_SPACING_ACCENTS = dict(zip(_COMBINING, "ˆ˜ˉ→˙¨…´`˘ˇ˚", strict=True))


def as_mathml(tree: Element, display: bool) -> str:
    """An inline element, so that it can share a line with the formula's other terms."""
    body = deepcopy(tree)
    for item in list(body.iter()):
        _adapt(item)
    root = element("math", body, **{"displaystyle": "true"} if display else {})
    return tostring(root, encoding="unicode", short_empty_elements=False)


def _adapt(item: Element) -> None:
    for left, right in pairwise(item if item.tag == "mrow" else ()):
        if left.tag == right.tag == "mo" and {left.text, right.text} <= set(":=<>"):  # := is one relation
            left.attrib |= {"lspace": left.get("lspace", "0.278em"), "rspace": "0"}
            right.attrib |= {"lspace": "0", "rspace": "0.278em"}
    if item.get("mathvariant", "normal") != "normal":
        item.text = lettered(item)
        item.set("mathvariant", "normal")
    if item.tag in ("msup", "msubsup") and item[-1].text in _PRIMES:
        _lower_prime(item)
    elif item.tag in ("mover", "munder") and {"accent", "accentunder"} & item.attrib.keys():
        _set_apart(item)
    elif item.tag == "mstyle" and (style := item.attrib.pop("style", None)):
        item.attrib |= dict(zip(("displaystyle", "scriptlevel"), _STYLES[style], strict=True))
    elif item.tag == "mspace" and item.get("width", "").startswith("-"):
        item.attrib = {"style": f"margin-left: {item.get('width')}"}
    elif item.tag == "mtable":
        _rule(item)
    elif is_fenced(item) and not any(map(_is_tall, item.iter())):
        for child in item:  # a bracket that could stretch is given the width of its largest form
            if child.get("stretchy") == "true" and "minsize" not in child.attrib:
                child.set("stretchy", "false")


def _is_tall(item: Element) -> bool:
    return item.tag in _TALL or item.text in ("∫", "∑", "∏")


def _set_apart(accented: Element) -> None:
    """A browser lets an accent touch its letter, where a dot is lost, and puts a combining one off centre."""
    mark, letters = accented[1].text or "", len("".join(accented[0].itertext()))
    style = f"margin-{'bottom' if accented.tag == 'mover' else 'top'}: 0.1em"
    if mark in _SPACING_ACCENTS:
        size = {"mathsize": "0.7em"} if mark in "\u20d7\u20db" else {}
        accented[1] = leaf("mo", _SPACING_ACCENTS[mark], stretchy="false", **size)
        style += f"; transform: scaleX({1.5 * letters})" * (letters > 1 and mark in "\u0302\u0303\u0304")
    if mark in (*_COMBINING, "‾"):
        accented[1].set("style", style)


def _lower_prime(script: Element) -> None:
    """The font's prime is already small and raised, so it goes beside its letter, not in a superscript."""
    base, *below, prime = script
    prime.attrib = {"lspace": "0.06em", "rspace": "0"}
    if below:
        script.tag, script[:] = "msub", [element("mrow", base, element("mpadded", prime, width="0")), *below]
    else:
        script.tag = "mrow"


def _rule(table: Element) -> None:
    """The style sheet draws a rule on each side that a cell's class names."""
    across, down = (
        set(map(int, table.attrib.pop(key, "").split())) for key in ("rules-across", "rules-down")
    )
    table.set("class", table.attrib.pop("kind"))
    for i, line in enumerate(table):
        for j, cell in enumerate(line):
            sides = {
                "above": i == 0 in across,
                "below": i + 1 in across,
                "before": j == 0 in down,
                "after": j + 1 in down,
            }
            if ruled := " ".join(side for side, has in sides.items() if has):
                cell.set("class", ruled)
