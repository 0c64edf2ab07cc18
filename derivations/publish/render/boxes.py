"""A claim's record as a box: its statement, its values side by side, and how they were checked."""

import re
from collections.abc import Callable

from derivations.claims import Part, Record
from derivations.publish.render.maths import equation, tidy
from derivations.publish.render.tree import Node, grid, node, part, plain, words

# In the order of the page of claims: each verdict's heading there, and what it means.
VERDICTS = {
    "corrected": (
        "Errata",
        "The derivation and its numeric check agree with each other, but not with the print.",
    ),
    "confirmed": ("Confirmed", "The derivation gives what the source printed, and its numeric check agrees."),
    "new": ("New", "Derived and checked here, and compared with no printed value."),
    "quoted": ("Quoted", "The source's own figures, neither derived nor checked here."),
}
_COLUMNS = ("printed", "derived", "numeric")
_SHORT = 70  # characters in a value that can stand beside the others
Sentence = Callable[[str], list[Node]]


def box(record: Record, sentence: Sentence) -> Node:
    """`sentence` reads the author's own words."""
    first = record.parts[0]
    short = all(
        len(text or "") <= _SHORT for value in record.parts for text in (_print(value), value.derived)
    )
    short = short and not any(r"\begin" in (value.derived_latex or "") for value in record.parts)
    at_points = any(_is_formula(value) for value in record.parts)
    points = record.points or next((_points(value) for value in record.parts if _is_formula(value)), "")
    check = f"Checked by {record.method.removesuffix('.')}" if record.method else ""
    check += f", to within {record.accuracy}" if record.accuracy else ""
    blocks = [node("Para", sentence(record.statement))]
    if short and first.name:
        blocks.append(_table(record, sentence))
        check += f", at {points}" if at_points else ""
    elif short and not at_points:
        blocks.append(_line(first))
    else:
        for value in record.parts:
            beside = re.fullmatch(r"[^$#]{1,8}", value.name)  # a short, plain name needs no line of its own
            if value.name and not beside:
                blocks.append(node("Para", [node("Emph", sentence(value.name))]))
            blocks.append(part("facts", _facts(value, f"{value.name}: " if beside else "")))
        if check:
            found = (f"{value.name}: " * bool(value.name) + _numeric(value) for value in record.parts)
            check += f", which finds {'; '.join(found)}" + (f" at {points}" if at_points else "")
    if record.reason:
        blocks.append(node("Para", sentence(record.reason)))
    notes = [check and f"{check}.", record.tolerance and f"The print may be off by {record.tolerance}."]
    notes += [f"A weak check: {caution}." for caution in record.cautions]
    if note := " ".join(filter(None, notes)):
        blocks.append(node("Para", [_span("quiet", sentence(note))]))
    return part("claim", blocks, record.id, verdict=record.verdict, label=record.id)


def _is_formula(value: Part) -> bool:
    """Whether it was checked by its values at several points."""
    return " at " in (value.numeric or "") and value.derived not in ("true", "false")


def _print(value: Part) -> str | None:
    """What the source printed, unless that would only repeat the derived formula."""
    same = value.printed_latex and (_is_formula(value) or value.printed == value.derived)
    return None if same and not value.differs else value.printed


def _numeric(value: Part) -> str:
    """The numbers found, without their points, which the box gives once."""
    text = value.numeric or ""
    return _signed(text.partition(" at ")[0] if _is_formula(value) else text)


def _points(value: Part) -> str:
    """As plain text, for a record that does not typeset them."""
    return (value.numeric or "").partition(" at ")[2]


def _signed(text: str) -> str:
    return re.sub(r"(^|, )-(?=\d)", r"\1−", text)


def _table(record: Record, sentence: Sentence) -> Node:
    columns = [column for column in _COLUMNS if getattr(record, column)]
    rows = [[sentence(value.name), *(_value(value, c) for c in columns)] for value in record.parts]
    return grid([[], *([_quiet(c)] for c in columns)], rows, ["left"] * (len(columns) + 1))


def _line(value: Part) -> Node:
    names = {column: column for column in _COLUMNS if getattr(value, column)}
    if value.printed and not _print(value):
        names["derived"] = f"{names.pop('printed')} and derived"
    pairs = [_span("pair", [_quiet(name + "\xa0"), *_value(value, c)]) for c, name in names.items()]
    return node("Para", [inline for pair in pairs for inline in (pair, {"t": "Space"})])


def _facts(value: Part, prefix: str) -> list[Node]:
    """Each value on a line of its own, where a long formula can break and shrink as an equation does."""
    names = {}
    if _print(value):
        names["printed"] = "printed\xa0✗" if value.differs and value.printed_latex else "printed"
    if value.derived:
        names["derived"] = "printed, derived" if value.printed and not names else "derived"
    facts = []
    for column, name in names.items():
        latex = getattr(value, f"{column}_latex")
        shown = (
            {**equation([[tidy(latex)]], False, None), "flush": True}
            if latex
            else plain(_value(value, column))
        )
        facts.append(part("fact", [shown], name=prefix + name))
    return facts


def _span(kind: str, inlines: list[Node]) -> Node:
    return node("Span", [["", [kind], []], inlines])


def _quiet(text: str) -> Node:
    return _span("quiet", words(text))


def _value(value: Part, column: str) -> list[Node]:
    if column == "printed" and value.printed and not _print(value):
        return [_quiet("same")]
    if latex := getattr(value, f"{column}_latex", None):
        latex = re.sub(r"^(-?) ?\\frac\{(\d+)\}\{(\d+)\}(?= \\approx| =|$)", r"\1\2/\3", latex)
        shown = [node("Math", [{"t": "InlineMath"}, tidy(latex)])]
    else:
        shown = words(_numeric(value) if column == "numeric" else _signed(getattr(value, column) or ""))
    return (
        [_span("wrong", [node("Str", "✗\xa0")]), *shown] if value.differs and column == "printed" else shown
    )
