"""Matrices, arrays, cases and aligned lines, as MathML tables."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from xml.etree.ElementTree import Element

from derivations.tex.elements import element, fenced
from derivations.tex.tokens import BadTeX, Stream, joined, split

ROW_ENDS = {"\\\\", r"\cr", r"\newline"}
WHOLE = {"equation", "displaymath", "math"}
"""Those that only say that a formula is displayed."""
_ALIGNED = {"align", "aligned", "split", "flalign", "alignat", "alignedat", "xalignat"}
_BRACKETS = {"p": "()", "b": "[]", "B": "{}", "v": "||", "V": "‖‖", "": ""}
_SIDES = {"l": "left", "c": "center", "r": "right"}

Parse = Callable[[Sequence[str]], Element]


def rows_of(tokens: Sequence[str]) -> list[list[str]]:
    """Without the extra room that a row's end may ask for."""
    rows = split(tokens, ROW_ENDS)
    for row in rows[1:]:
        if room := re.match(r"\*?(\[ ?-?[\d.]+ ?[a-z]{2} ?\])?", "".join(token[0] for token in row)):
            del row[: room.end()]
    return rows


def take_argument(tokens: Sequence[str], command: str) -> tuple[list[str], list[list[str]]]:
    """The tokens without this command, and its arguments."""
    stream, rest, found = Stream(tokens), [], []
    for token in stream.all():
        if token == command:
            stream.take("*")
            found.append(stream.argument(command))
        else:
            rest.append(token)
    return rest, found


def environment(name: str, tokens: Sequence[str], parse: Parse) -> Element:
    stream, kind = Stream(tokens), name.removesuffix("*")
    if kind in WHOLE:
        return parse(tokens)
    if kind in ("aligned", "alignedat", "gathered", "array") and re.match(r" ?\[[tbc]\]", joined(tokens)):
        stream.optional()
    if kind in ("alignat", "alignedat", "xalignat"):
        stream.argument(name)
    if kind in _ALIGNED or kind == "eqnarray":
        return _table(stream, "rl" if kind in _ALIGNED else "rcl", parse, "aligned")
    if lines := re.fullmatch("gather|multlined?|([lr]?)gathered", kind):
        return _table(stream, lines[1] or "c", parse, "aligned")
    if kind in ("array", "darray", "subarray"):
        return _table(stream, stream.word(name), parse, "small" if kind == "subarray" else "array")
    if cases := re.fullmatch("d?(r?)cases", name):
        table = _table(stream, "l", parse, "array")
        return fenced("", table, "}") if cases[1] else fenced("{", table, "")
    if matrix := re.fullmatch("([pbBvV]?)(small)?matrix", kind):
        side = joined(stream.optional() or "c") if kind != name else "c"
        table, brackets = _table(stream, side, parse, matrix[2] or "array"), _BRACKETS[matrix[1]]
        return fenced(brackets[0], table, brackets[1]) if brackets else table
    raise BadTeX(f"there is no environment {name} for mathematics")


def _table(stream: Stream, columns: str, parse: Parse, kind: str) -> Element:
    """`rules-across` and `rules-down` count the rows and columns that come before each rule."""
    if not re.fullmatch(
        "[|:]*[lcr][lcr|:]*", columns := re.sub(r" |@\{\}", "", re.sub(r"p\{[^{}]*\}", "l", columns))
    ):
        raise BadTeX(f"the columns of an array are l, c and r, with | for a rule, not {columns}")
    sides = [_SIDES[letter] for letter in columns if letter in _SIDES]
    down = {len(re.findall("[lcr]", columns[: rule.start()])) for rule in re.finditer("[|:]", columns)}
    across, grid, tags = set(), [], []
    for number, tokens in enumerate(rows := rows_of(list(stream.all()))):
        line = Stream(tokens)
        while line.take(r"\hline") or line.take(r"\hdashline"):
            across.add(number)
        if line.peek() or number + 1 < len(rows) or not number:
            tokens, tagged = take_argument(list(line.all()), r"\tag")
            grid.append(split(tokens, {"&"}))
            tags.append([r"\tag", "{", *tagged[0], "}"] if tagged else [])
    width, table = max(map(len, grid)), element("mtable", kind=kind)
    for cells, tag in zip(grid, tags, strict=True):
        table.append(line_of_cells := element("mtr"))
        for k, cell in enumerate([*cells, *[[]] * (width - len(cells))]):
            side = (
                sides[k % len(sides)]
                if kind == "aligned" or len(sides) == 1
                else (*sides, *["center"] * k)[k]
            )
            if kind == "aligned" and k:  # a sign at the start of a cell follows what is before the &
                cell = (
                    [r"\qquad", *cell]
                    if side == "right"
                    else ["{", "}", *cell, *["{", "}"] * (side == "center")]
                )
            line_of_cells.append(element("mtd", parse(cell), columnalign=side))
        if any(tags):
            line_of_cells.append(element("mtd", parse(tag), columnalign="right"))
    for name, rules in (("rules-across", across), ("rules-down", {k for k in down if k <= width})):
        if rules:
            table.set(name, " ".join(map(str, sorted(rules))))
    return table
