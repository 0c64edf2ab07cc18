"""A combo's weight, from 0 to 1: read exactly, and written as a decimal wherever that loses nothing."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable
from decimal import Context, Decimal
from fractions import Fraction

from derivations.algebra.numbers import read_amount

MAX_DIGITS = 1000
_TOO_FINE = 10**MAX_DIGITS
_SIMPLE = 1000
_LONG_DECIMAL = re.compile(r"0?\.0*[1-9][0-9]{14,}")


def read_weight(value: object, what: str) -> Fraction:
    weight = read_amount(value, what)
    if not isinstance(weight, Fraction):
        raise ValueError(f"{what} must be a rational number, not {weight}")
    if isinstance(value, float) and weight.denominator > _SIMPLE:
        weight = Fraction(f"{value:.13g}")  # a solver's floats then share a denominator
    if isinstance(value, str) and _LONG_DECIMAL.fullmatch(value):
        simple = weight.limit_denominator(_SIMPLE)
        if abs(simple - weight) * 10 ** len(value.partition(".")[2]) < 1:
            weight = simple
    if weight > 1:
        percentage = weight <= 100 and "%" not in str(value)
        raise ValueError(
            f"{what} is above 1. "
            + (
                f"If it is a percentage, write {float(weight):g}% or {float(weight) / 100:g}"
                if percentage
                else "Give a weight from 0 to 1, or from 0% to 100%"
            )
        )
    return weight


def write_weight(weight: Fraction) -> str:
    """The shortest of the forms that read back as this weight, a decimal if there is one."""
    for digits in (16, 60):
        decimal = Context(prec=digits).divide(Decimal(weight.numerator), Decimal(weight.denominator))
        text = f"{decimal:f}" if decimal.adjusted() > -300 else f"{decimal:e}"
        if read_weight(text, "a weight") == weight:
            return text
    return str(weight)


def common_denominator(weights: Iterable[Fraction]) -> int:
    common = 1
    for denominator in {weight.denominator for weight in weights}:
        if (common := math.lcm(common, denominator)) >= _TOO_FINE:
            raise ValueError(
                f"the weights have a common denominator of over {MAX_DIGITS:,} digits, the limit: "
                "round them to decimals"
            )
    return common
