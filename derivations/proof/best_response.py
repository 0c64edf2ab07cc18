"""Best responses: the fast certificate.

A best response is found backwards from the end of the hand, with no linear program. Whatever OOP's plan, IP's
best response to it bounds the game's value from below, and the other way round from above. So if neither
player gains by responding, both strategies are optimal, and the value is proved.
"""

from __future__ import annotations

from collections.abc import Sequence

from derivations.algebra.fields import Element
from derivations.proof.certificate import Certificate, ProofFailed
from derivations.sequence_form.form import SequenceForm, Side, Vector, dot


def certify(form: SequenceForm, plans: Sequence[Vector]) -> Certificate:
    earned = [form.against(player, plans[1 - player]) for player in (0, 1)]
    played = dot(plans[0], earned[0], form.zero)
    oop, ip = (best_totals(form.sides[player], earned[player])[0] for player in (0, 1))
    return Certificate(
        form.pot / 2 + played / form.deals, ((oop - played) / form.deals, (ip + played) / form.deals)
    )


def value_of(form: SequenceForm, plans: Sequence[Vector]) -> Element:
    return form.pot / 2 + dot(plans[0], form.against(0, plans[1]), form.zero) / form.deals


def is_plan(form: SequenceForm, player: int, plan: Vector) -> bool:
    """Whether the whole range is dealt, no weight is negative, and all that arrives at a choice leaves it."""
    return (
        plan[0] == 1
        and not any(weight < 0 for weight in plan)
        and all(
            form.arriving(choice, plan) == sum(plan[s] for s in choice.sequences)
            for choice in form.sides[player].choices
        )
    )


def proof(form: SequenceForm, plans: Sequence[Vector]) -> Certificate | None:
    """The certificate, if these are legal plans and no best response gains."""
    if not (is_plan(form, 0, plans[0]) and is_plan(form, 1, plans[1])):
        return None
    certificate = certify(form, plans)
    return None if any(certificate.gains) else certificate


def proved(form: SequenceForm, plans: Sequence[Vector]) -> Certificate:
    if not (certificate := proof(form, plans)):
        raise ProofFailed("the strategies are not an equilibrium")
    return certificate


def best_totals(side: Side, earned: Vector) -> Vector:
    """What each sequence earns in all when the best actions follow it."""
    totals = list(earned)
    for choice in reversed(side.choices):
        if best := max([totals[sequence] for sequence in choice.sequences]):
            for source, share in choice.sources:
                totals[source] += best * share
    return totals
