"""The symbols of a formula in their structure, from MathML or from Typst, in a form to compare."""

import unicodedata

# What is drawn alike, or not at all.
ALIKE = str.maketrans(
    "-∗∣∥⋅^~¯―ˉ˙_\u0302\u0303\u0304\u0307\u20d7", "−*|‖·ˆ˜‾‾‾˙‾ˆ˜‾˙→", " \xa0\u2009\u2006\u2061\u200b"
)
PRIMES = {"″": "′′", "‴": "′′′"}


def symbols(text, font=None, colour=None):
    found = []
    for character in unicodedata.normalize("NFC", "".join(PRIMES.get(c, c) for c in text)).translate(ALIKE):
        name = unicodedata.name(character, "").replace("BLACK-LETTER", "FRAKTUR")
        style = font or next(
            (s for s in ("DOUBLE-STRUCK", "SCRIPT CAP", "FRAKTUR", "SANS-SERIF", "BOLD") if s in name), ""
        )
        plain = unicodedata.normalize("NFKC", character) if style and not font else character
        found.append(plain + style[:4].lower() + (colour or ""))
    return found


def scripted(base, below, above, limits=False):
    """Primes count as following their letter, wherever they are set."""
    count = next((k for k, item in enumerate(above) if item[0] != "′"), len(above))
    primes, above = above[:count], above[count:]
    return [*base, *primes, *[("limits" if limits else "scripts", below, above)] * bool(below or above)]


def table(rows, across, down):
    rows = [row[: max((k + 1 for k, cell in enumerate(row) if cell), default=0)] for row in rows]
    return [("table", rows, sorted(across), sorted(down))]


def _has_movable_limits(base):
    """Those of a sum, which stand beside it wherever the type is small."""
    is_wrapper = base.tag in ("TeXAtom", "inferredMrow") and len(base) == 1
    if is_wrapper and "movablelimits" not in base.attrib:
        return _has_movable_limits(base[0])
    return base.get("movablelimits", str(base.text in set("∑∏⋃⋂"))).lower() == "true"


def of_mathml(item, coloured=True, colour=None):
    """`item` is an Element: the page's, or MathJax's."""
    shade = item.get("mathcolor") if coloured else None
    colour = {"red": "#ff0000", "blue": "#0000ff"}.get(shade, shade) or colour
    parts = [of_mathml(child, coloured, colour) for child in item]
    is_stacked = item.tag.startswith(("munder", "mover")) and not _has_movable_limits(item[0])
    match item.tag:
        case "mi" | "mn" | "mo" | "mtext":
            font = item.get("mathvariant", "").replace("-tex-calligraphic", "script")
            return symbols(item.text or "", None if font in ("normal", "italic") else font, colour)
        case "mphantom":
            return []
        case "mfrac":
            return (
                table([parts[:1], parts[1:]], [], []) if item.get("linethickness") else [("fraction", *parts)]
            )
        case "msqrt":
            return [("root", [x for part in parts for x in part], [])]
        case "mroot":
            return [("root", *parts)]
        case "mover" | "munder" if (mark := "".join(item[1].itertext()).translate(ALIKE)) in set(
            "ˆ˜‾˙→⏞⏟"
        ) and item[1].tag == "mo":
            return [(item.tag, parts[0], mark)]
        case "msub" | "munder":
            return scripted(*parts, [], is_stacked)
        case "msup" | "mover":
            return scripted(parts[0], [], parts[1], is_stacked)
        case "msubsup" | "munderover":
            return scripted(*parts, is_stacked)
        case "menclose":
            return [(item.get("notation"), [x for part in parts for x in part])]
        case "mtable":
            across = {k + 1 for k, line in enumerate(item.get("rowlines", "").split()) if line != "none"}
            down = {k + 1 for k, line in enumerate(item.get("columnlines", "").split()) if line != "none"}
            across |= {k + 1 for k, row in enumerate(item) if "below" in row[0].get("class", "")}
            down |= {k + 1 for k, cell in enumerate(item[0]) if "after" in cell.get("class", "")}
            return table([[of_mathml(cell, coloured, colour) for cell in row] for row in item], across, down)
    return [x for part in parts for x in part]


def of_typst(item):
    """`item` is content as Typst's `query` gives it."""

    def of(*keys):
        return [x for key in keys if item.get(key) for x in of_typst(item[key])]

    match item["func"]:
        case "symbol" | "text":
            return symbols(item["text"])
        case "sequence":
            return [x for child in item["children"] for x in of_typst(child)]
        case "primes":
            return ["′"] * item["count"]
        case "frac":
            return [("fraction", of("num"), of("denom"))]
        case "root":
            return [("root", of("radicand"), of("index"))]
        case "attach":
            return scripted(
                of("base"),
                of("b"),
                of("tr", "t"),
                item["base"]["func"] != "scripts" and item["base"].get("inline", True),
            )
        case "accent":
            return [("mover", of("base"), item["accent"].translate(ALIKE))]
        case "overline" | "underline" | "overbrace" | "underbrace" as name:
            return [
                (
                    "mover" if name[0] == "o" else "munder",
                    of("body"),
                    {"overbrace": "⏞", "underbrace": "⏟"}.get(name, "‾"),
                )
            ]
        case "cancel":
            return [("downdiagonalstrike" if item.get("inverted") else "updiagonalstrike", of("body"))]
        case "box" if item.get("stroke"):
            return [("box", of("body"))]
        case "mat":
            return table([list(map(of_typst, row)) for row in item["rows"]], [], [])
        case "grid":
            cells, width = (
                [of_typst(c) for c in item["children"] if c["func"] == "cell"],
                len(item["columns"]),
            )
            across, down = (
                [c[key] for c in item["children"] if c["func"] == name]
                for name, key in (("hline", "y"), ("vline", "x"))
            )
            return table([cells[k : k + width] for k in range(0, len(cells), width)], across, down)
        case "hide" | "h" | "space" | "align-point":
            return []
        case "op":
            return of("text")
    return of("body", "child")
