"""A MathML tree as Typst's mathematics.

Every character is written as an escape and all structure as calls, so nothing is left to Typst's own syntax.
`tinted`, `resized`, `boxed`, `lined`, `unseen` and `narrow` are the template's.
"""

from __future__ import annotations

from xml.etree.ElementTree import Element

from derivations.tex.alphabets import lettered
from derivations.tex.elements import TIGHT, is_fenced, is_function

_NOTHING = "#box();"
_SPANNING = {
    "mover": {"‾": "overline", "⏞": "overbrace", "⏜": "overparen"},
    "munder": {"‾": "underline", "⏟": "underbrace", "⏝": "underparen"},
}
_ARROW_ACCENTS = {"→": "\u20d7", "←": "\u20d6", "↔": "\u20e1"}
_STRIKES = {"updiagonalstrike": "", "downdiagonalstrike": ", inverted: #true"}


def as_typst(item: Element) -> str:
    parts = [as_typst(child) for child in item]
    match item.tag:
        case "mi":
            return (
                f"upright({_escaped(lettered(item))})"
                if "mathvariant" in item.attrib
                else _escaped(item.text)
            )
        case "mn":
            return _escaped(lettered(item))
        case "mtext":
            return f"upright({_string(lettered(item))})"
        case "mo":
            return _operator(item)
        case "mspace":
            return (
                f"#box(height: {item.get('height')});" if item.get("height") else f"#h({item.get('width')});"
            )
        case "mfrac":
            return (
                "mat(delim: #none, {}; {})".format(*parts)
                if item.get("linethickness")
                else _call("frac", *parts)
            )
        case "msqrt":
            return _call("sqrt", *parts)
        case "mroot":
            return _call("root", *parts[::-1])
        case "msub" | "msup" | "msubsup" | "munder" | "mover" | "munderover":
            return _attached(item, *parts)
        case "mtable":
            return _matrix(item)
        case "menclose":
            notation = item.get("notation", "")
            strike = _STRIKES.get(notation, ", cross: #true")
            return _call("boxed", *parts) if notation == "box" else f"cancel({parts[0]}{strike})"
        case "mphantom" | "mpadded":
            return _call("unseen" if item.tag == "mphantom" else "narrow", *parts)
        case "mstyle":
            ((name, value),) = item.attrib.items()
            if name == "style":
                return _call(value, *parts)
            return (
                _call("tinted", f'#"{value}"', *parts)
                if name == "mathcolor"
                else _call("resized", f"#{value}", *parts)
            )
    return _call("lr", "".join(parts)) if is_fenced(item) else "".join(parts) or _NOTHING


def _call(name: str, *arguments: str) -> str:
    return f"{name}({', '.join(arguments)})"


def _escaped(text: str | None) -> str:
    return "".join(f"\\u{{{ord(character):x}}}" for character in text or "") or _NOTHING


def _string(text: str) -> str:
    return f'"{text and _escaped(text)}"'


def _operator(item: Element) -> str:
    sign = _escaped(item.text)
    if is_function(item):
        return f"op({_string(item.text or '')}, limits: #{item.get('movablelimits')})"
    if size := item.get("minsize"):
        return f"lr(size: #{size}, {sign})"
    if item.get("fence"):
        return sign
    if item.get("form") == "infix":
        return _call("mid", sign)
    return f'class("normal", {sign})' if item.text in TIGHT or item.get("lspace") == "0" else sign


def _attached(item: Element, base: str, *scripts: str) -> str:
    mark = item[1].text or ""
    if "accent" in item.attrib or "accentunder" in item.attrib:
        if name := _SPANNING[item.tag].get(mark):
            return _call(name, base)
        if item.tag == "mover":
            return _call("accent", base, _string(_ARROW_ACCENTS.get(mark, mark)))
    if item.tag in ("msup", "msubsup") and set(primes := item[-1].text or "?") <= set("′″‴⁗"):
        count = sum("′″‴⁗".index(prime) + 1 for prime in primes)
        below = f", b: {scripts[0]}" * (item.tag == "msubsup")
        return f"attach(scripts({base}), tr: primes(#{count}){below})"
    if item[0].get("stretchy") == "true" and item.tag == "munderover":
        base = f"stretch({base}, size: #(100% + 0.6em))"
    elif item.tag.startswith("ms"):
        base = _call("scripts", base)
    else:
        base = f"limits({base}, inline: #{str(item[0].get('movablelimits') != 'true').lower()})"
    places = {"msub": "b", "munder": "b", "msup": "t", "mover": "t"}.get(item.tag, "bt")
    return _call(
        "attach", base, *(f"{place}: {script}" for place, script in zip(places, scripts, strict=True))
    )


def _matrix(table: Element) -> str:
    kind = table.get("kind")

    def cell(item: Element) -> str:
        body = _call("script" if kind == "small" else "display", as_typst(item))
        return {"left": f"&{body}", "right": f"{body}&"}.get(item.get("columnalign", ""), body)

    if any(rules := [table.get(key, "").split() for key in ("rules-across", "rules-down")]):
        places = (f"#({''.join(f'{place},' for place in found)})" for found in rules)
        sides = "".join(f"{item.get('columnalign')}," for item in table[0])
        return _call("lined", f"#({sides})", *places, *(as_typst(item) for line in table for item in line))
    across, down = {"aligned": (0, 0.7), "small": (0.3, 0.1)}.get(kind or "", (1, 0.6))
    options = f"delim: #none, column-gap: #{across}em, row-gap: #{down}em"
    return f"mat({options}, {'; '.join(', '.join(map(cell, line)) for line in table)})"
