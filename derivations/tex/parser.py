"""TeX into a MathML tree, by recursive descent. Every token is used or refused."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Sequence
from xml.etree.ElementTree import Element

from derivations.tex import commands as known
from derivations.tex.arguments import colour, length, text
from derivations.tex.elements import core, element, fenced, function, is_function, leaf, operator, row, space
from derivations.tex.environments import environment, rows_of
from derivations.tex.tokens import TEXTS, BadTeX, Stream, split, tokenise

Lookup = Callable[[str], Element | None]
"""The `mi` or `mo` that a command without arguments stands for."""

_PRIMES = {"'": 1, "′": 1, "’": 1, "″": 2, "‴": 3}


class UnknownCommand(BadTeX):
    pass


def parse(tex: str, lookup: Lookup) -> Element:
    """The tree of a formula that has no macros left."""
    try:
        return _Parser(tokenise(tex), lookup, "").formula()
    except RecursionError:
        raise BadTeX("it is nested too deeply") from None


class _Parser:
    """Reads one group, in which `font` holds until it is switched."""

    def __init__(self, tokens: Sequence[str], lookup: Lookup, font: str) -> None:
        self._tokens, self._stream, self._lookup, self._font = tokens, Stream(tokens), lookup, font

    def _group(self, tokens: Sequence[str], font: str | None = None) -> Element:
        return _Parser(tokens, self._lookup, self._font if font is None else font).formula()

    def formula(self) -> Element:
        if len(rows := rows_of(self._tokens)) > 1:  # a last \\ alone makes no second line
            is_one = len(rows) == 2 and not "".join(rows[1]).strip()
            return self._group(rows[0]) if is_one else environment("gathered", self._tokens, self._group)
        top, infix = self._row(), self._stream.next()
        if not infix:
            return top
        bottom, brackets = self._row(), known.INFIXES[infix]
        if self._stream.peek():
            raise BadTeX(f"two commands such as {infix} are in one group: add braces")
        stack = element("mfrac", top, bottom, **{"linethickness": "0"} if brackets else {})
        return fenced(brackets[0], stack, brackets[1]) if brackets.strip(".") else stack

    def _row(self) -> Element:
        """Up to the end, or to a command such as `\\over`."""
        items, stream = list[Element](), self._stream
        while (token := stream.peek()) and token not in known.INFIXES:
            if token in known.MACROS:
                stream.push(known.MACROS[token].applied(stream.next(), stream))
            elif token in known.FONT_SWITCHES:
                self._font = known.FONT_SWITCHES[stream.next()]
            elif token in known.IGNORED:
                stream.next()
            elif token in (r"\label", r"\require"):
                stream.argument(stream.next())
            elif switch := self._switch(token):
                if items and core(items[-1]).tag != "mo":  # a sign after the switch still follows an operand
                    stream.push(["{", "}"])
                items.append(element("mstyle", self._row(), **switch))
            else:
                items.append(self._scripted())
        return row(items)

    def _switch(self, token: str) -> dict[str, str]:
        """What holds for the rest of the group."""
        if token in known.STYLES:
            return {"style": known.STYLES[self._stream.next()]}
        if token in known.SIZES:
            return {"mathsize": f"{known.SIZES[self._stream.next()]}em"}
        return {"mathcolor": colour(self._stream, self._stream.next())} if token == r"\color" else {}

    def _scripted(self) -> Element:
        stream, first = self._stream, self._stream.peek()
        base = row([]) if first in ("^", "_", *_PRIMES) else self._atom()
        limits = base.get("movablelimits") == "true" or first in (r"\overbrace", r"\underbrace", r"\mathop")
        scripts: dict[str, Element] = {}
        primes = 0
        while (token := stream.peek()) in ("^", "_", r"\limits", r"\nolimits", *_PRIMES):
            stream.next()
            if token in (r"\limits", r"\nolimits"):
                limits = token == r"\limits"
                base.attrib |= {"movablelimits": "false"} if base.tag == "mo" else {}
            elif token in scripts or (token in _PRIMES and "^" in scripts):
                raise BadTeX(f"it has a double {'subscript' if token == '_' else 'superscript'}: add braces")
            elif token in _PRIMES:
                primes += _PRIMES[token]
            else:
                scripts[token] = self._operand(token)
        if (
            "^" in scripts and not limits and _ends_raised(base)
        ):  # or it would pass for a part of that exponent
            base = element("mrow", base, element("mspace", width="0em", height="1.25em"))
        if primes:
            mark = operator("′″‴⁗"[primes - 1] if primes <= 4 else "′" * primes)
            if "^" in scripts:
                base = element("msup", base, mark)
            scripts.setdefault("^", mark)
        if not scripts:
            return base
        names = ("under", "over") if limits else ("sub", "sup")
        tag = "m" + "".join(name for name, sign in zip(names, "_^", strict=True) if sign in scripts)
        return element(tag, base, *(scripts[sign] for sign in "_^" if sign in scripts))

    def _operand(self, of: str) -> Element:
        """A group, or one symbol or command: `x^12` has the exponent 1."""
        while (token := self._stream.peek()) in known.FONT_SWITCHES:
            self._font = known.FONT_SWITCHES[self._stream.next()]
        if token in known.MACROS:
            return self._group(known.MACROS[token].applied(self._stream.next(), self._stream))
        if token in ("", "}", "^", "_", *known.INFIXES):
            raise BadTeX(f"{of} lacks an argument")
        return self._number(self._stream.next()) if token.isdecimal() else self._atom()

    def _number(self, digits: str) -> Element:
        font = {"bold-italic": "bold", "normal": ""}.get(self._font, self._font)
        return leaf("mn", digits, **{"mathvariant": font} if font else {})

    def _atom(self) -> Element:
        stream, token = self._stream, self._stream.next()
        if token == "{":
            body = self._group(stream.until("}"))
            if body.tag == "mo" and not is_function(body):  # as in 1{,}000
                body.attrib |= {"lspace": "0", "rspace": "0"}
            return body
        if token.isdecimal() or (token == "." and stream.peek().isdecimal()):
            while stream.peek().isdecimal() or (stream.peek() == "." and "." not in token):
                token += stream.next()
            return self._number(token)
        if token in ("}", "&", "#", r"\right", r"\end", r"\middle", r"\hline", "\\"):
            raise BadTeX(
                f"a {token} stands where it cannot" + f"; for the sign, write \\{token}" * (token in "&#")
            )
        if token in known.SPACES:
            return space(known.SPACES[token])
        made = self._construct(token) if token[0] == "\\" else None
        return self._symbol(token) if made is None else made

    def _symbol(self, token: str) -> Element:
        if token in known.FUNCTIONS or token in known.LIMITS:
            return function(known.LIMITS.get(token, token[1:]), token in known.LIMITS)
        if token in known.SYMBOLS or token[0] != "\\":
            sign = known.SYMBOLS.get(token, token)
            is_letter = sign.isalpha() or unicodedata.category(sign) == "So" or sign in "∞∂∇∅"
        elif (found := self._lookup(token)) is not None:
            sign, is_letter = found.text or "", found.tag == "mi"
        else:
            raise UnknownCommand(f"{token} is not a command that is known here, nor one defined above")
        if not is_letter:
            return leaf("mo", sign, movablelimits="true") if sign in known.LARGE else operator(sign)
        is_upright = not (sign.isascii() or "α" <= sign <= "ϵ") or not sign.isalpha()
        font = "bold" if is_upright and self._font == "bold-italic" else self._font or "normal" * is_upright
        return leaf("mi", sign, **{"mathvariant": font} if font else {})

    def _construct(self, command: str) -> Element | None:
        """What a command makes of its arguments. None if it takes none."""
        stream = self._stream
        if command in TEXTS:
            return text(stream.argument(command), TEXTS[command], lambda tokens: self._group(tokens, ""))
        if command in known.FONTS:
            return self._group(stream.argument(command), known.FONTS[command])
        if command in known.ACCENTS:
            return element("mover", self._operand(command), leaf("mo", known.ACCENTS[command]), accent="true")
        if mark := known.OVER.get(command) or known.UNDER.get(command):
            tag, kind = ("mover", "accent") if command in known.OVER else ("munder", "accentunder")
            return element(tag, self._operand(command), leaf("mo", mark, stretchy="true"), **{kind: "true"})
        if command in known.ARROWS:
            below, above = self._group(stream.optional() or []), self._operand(command)
            return element("munderover", leaf("mo", known.ARROWS[command], stretchy="true"), below, above)
        if command in known.ENCLOSURES:
            return element(
                "menclose", self._operand(command), notation=known.ENCLOSURES[command].replace("+", " ")
            )
        if command in known.BIG:
            size = f"{known.BIG[command]}em"
            return leaf(
                "mo",
                self._bracket(command),
                stretchy="true",
                minsize=size,
                maxsize=size,
                lspace="0",
                rspace="0",
            )
        if command in known.CLASSES:
            body, room = self._operand(command), known.CLASSES[command]
            for part in body.iter("mo"):
                part.attrib |= {"lspace": "0", "rspace": "0"}
            return element("mrow", space(room), body, space(room))
        return self._structure(command)

    def _structure(self, command: str) -> Element | None:
        stream = self._stream
        match command[1:]:
            case "frac":
                return element("mfrac", self._operand(command), self._operand(command))
            case "sqrt":
                index, body = stream.optional(), self._operand(command)
                return element("mroot", body, self._group(index)) if index else element("msqrt", body)
            case "left":
                return self._between_brackets()
            case "begin":
                name, tokens = stream.word(command), stream.until(r"\end", r"\begin")
                if (end := stream.word(r"\end")) != name:
                    raise BadTeX(rf"\begin{{{name}}} is ended by \end{{{end}}}")
                return environment(name, tokens, self._group)
            case "operatorname" | "mathop":
                limits, tokens = stream.take("*") or command == r"\mathop", stream.argument(command)
                body = self._group(tokens, "normal" if command == r"\operatorname" else None)
                return function(letters, limits) if (letters := _name_in(body)) else body
            case "overset" | "underset":
                mark, base = self._operand(command), self._group(stream.argument(command))
                base.attrib |= {"movablelimits": "false"} if base.tag == "mo" else {}
                return element("mover" if command == r"\overset" else "munder", base, mark)
            case "textcolor":
                shade = colour(stream, command)
                return element("mstyle", self._group(stream.argument(command)), mathcolor=shade)
            case "phantom" | "vphantom" | "hphantom":
                hidden = element("mphantom", self._operand(command))
                return element("mpadded", hidden, width="0") if command == r"\vphantom" else hidden
            case "hspace" | "hskip" | "kern" | "mspace" | "mskip" | "mkern":
                return space(length(stream, command))
            case "not" | "centernot":
                struck = self._group(stream.argument(command))
                if not struck.text:
                    raise BadTeX(rf"{command} takes one symbol: for more, use \cancel")
                struck.text = unicodedata.normalize("NFC", struck.text + "\u0338")
                return struck
            case "tag":
                stream.take("*")
                return row([space(2), text(["(", *stream.argument(command), ")"], "normal", self._group)])
            case "ref" | "eqref":  # its number is put in once all are known
                return leaf("mtext", "?" * bool(stream.argument(command)))
        return None

    def _between_brackets(self) -> Element:
        left, items = self._bracket(r"\left"), []
        first, *rest = split(self._stream.until(r"\right", r"\left"), {r"\middle"})
        for tokens in rest:
            middle = leaf(
                "mo", self._bracket(r"\middle", after := Stream(tokens)), stretchy="true", form="infix"
            )
            items += [middle, self._group(list(after.all()))]
        body = self._group(first)
        return fenced(left, element("mrow", body, *items) if items else body, self._bracket(r"\right"))

    def _bracket(self, of: str, stream: Stream | None = None) -> str:
        tokens = [token for token in (stream or self._stream).argument(of) if token != " "]
        sign = (
            {".": "", "<": "⟨", ">": "⟩", r"\lt": "⟨", r"\gt": "⟩"}.get(tokens[0])
            if len(tokens) == 1
            else "?"
        )
        sign = self._symbol(tokens[0]).text or "" if sign is None else sign
        if not re.fullmatch(r"[()\[\]{}|‖⟨⟩⌊⌋⌈⌉/\\↑↓↕⇑⇓⇕⟦⟧⟮⟯⌜⌝⌞⌟]?", sign):
            raise BadTeX(f"{of} needs a bracket after it, or a dot for none")
        return sign


def _ends_raised(base: Element) -> bool:
    if base.tag == "mrow":
        return _ends_raised(base[-1])
    return base.tag in ("msup", "msubsup") and base[-1].text not in ("′", "″", "‴")


def _name_in(body: Element) -> str | None:
    """The text, if it is only upright letters and spaces."""
    parts = [part for part in body.iter() if part.tag != "mrow"]
    if not all(part.tag == "mspace" or part.get("mathvariant") == "normal" for part in parts):
        return None
    return "".join(part.text or " " for part in parts)
