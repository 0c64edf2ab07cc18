"""Best responses: the certificate of every answer.

A best response is found backwards from the end of the hand, with no linear program. Whatever OOP's plan, IP's
best response to it bounds the game's value from below, and the other way round from above. So if neither
player gains by responding, both strategies are optimal, and the value is proved.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from derivations.algebra.fields import Element, Field
from derivations.sequence_form.form import SequenceForm, Side, Vector, dot

_MAX_WAYS = 12


class Certificate(NamedTuple):
    value: Element
    gains: tuple[Element, Element]
    """What OOP and IP would each gain by a best response."""


def export(certificate: Certificate, field: Field) -> Certificate:
    oop, ip = certificate.gains
    return Certificate(field.export(certificate.value), (field.export(oop), field.export(ip)))


def certify(form: SequenceForm, plans: Sequence[Vector]) -> Certificate:
    earned = [form.against(player, plans[1 - player]) for player in (0, 1)]
    played = dot(plans[0], earned[0], form.zero)
    oop, ip = (best_totals(form.sides[player], earned[player])[0] for player in (0, 1))
    return Certificate(
        form.pot / 2 + played / form.deals, ((oop - played) / form.deals, (ip + played) / form.deals)
    )


def margins(form: SequenceForm, player: int, other: Vector) -> Iterator[Element]:
    """How much each other way to play falls short of a best response, which stays one while none is negative.

    Off the response's own path it does not matter which way is best, so a few are carried back side by side.
    """
    side, earned = form.sides[player], form.against(player, other)
    totals, taken = best_totals(side, earned), {0}
    for choice in side.choices:
        if any(source in taken and share for source, share in choice.sources):
            taken.add(max(choice.sequences, key=totals.__getitem__))
    ways = [[gain] for gain in earned]
    for choice in reversed(side.choices):
        here: list[Element] = []
        for sequence in choice.sequences:
            here += [way for way in ways[sequence] if way not in here]
        crowded = any(len(here) * len(ways[source]) > _MAX_WAYS for source, _ in choice.sources)
        if crowded or not taken.isdisjoint(choice.sequences):
            best = max(totals[s] for s in choice.sequences)
            yield from (best - way for way in here)
            here = [best]
        for source, share in choice.sources:
            if share:
                ways[source] = [before + way * share for before in ways[source] for way in here]


def value_of(form: SequenceForm, plans: Sequence[Vector]) -> Element:
    return form.pot / 2 + dot(plans[0], form.against(0, plans[1]), form.zero) / form.deals


def proof(form: SequenceForm, plans: Sequence[Vector]) -> Certificate | None:
    """The certificate, if these are legal plans and no best response gains."""
    certificate = certify(form, plans)
    legal = all(form.is_plan(player, plan) for player, plan in enumerate(plans))
    return certificate if legal and not any(certificate.gains) else None


def best_totals(side: Side, earned: Vector) -> Vector:
    """What each sequence earns in all when the best actions follow it."""
    totals = list(earned)
    for choice in reversed(side.choices):
        if best := max([totals[sequence] for sequence in choice.sequences]):
            for source, share in choice.sources:
                totals[source] += best * share
    return totals


def best_behaviour(form: SequenceForm, player: int, other: Vector) -> Vector:
    totals = best_totals(form.sides[player], form.against(player, other))
    behaviour = [form.zero] * len(totals)
    for choice in form.sides[player].choices:
        behaviour[max(choice.sequences, key=totals.__getitem__)] = form.one
    return behaviour


def played_totals(side: Side, earned: Vector, behaviour: Vector) -> Vector:
    """What each sequence earns in all when `behaviour` follows it."""
    totals = list(earned)
    for choice in reversed(side.choices):
        if mean := sum(totals[s] * behaviour[s] for s in choice.sequences if behaviour[s]):
            for source, share in choice.sources:
                totals[source] += mean * share
    return totals
