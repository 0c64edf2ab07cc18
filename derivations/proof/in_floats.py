"""The fast certificate on arrays of floats, which measures CFR. It rounds, so it proves nothing exactly."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from derivations.proof.certificate import Certificate
from derivations.sequence_form.arrays import Layers, Payoffs


def measure(
    layers: Sequence[Layers], payoffs: Payoffs, behaviours: Sequence[np.ndarray], pot: float
) -> Certificate:
    plans = [side.plan(behaviour) for side, behaviour in zip(layers, behaviours, strict=True)]
    earned = [payoffs.against(player, plans[1 - player]) for player in (0, 1)]
    played = float(np.sum(plans[0] * earned[0]))
    oop, ip = (float(side.totals(gains)[0]) for side, gains in zip(layers, earned, strict=True))
    return Certificate(pot / 2 + played, (max(oop - played, 0.0), max(ip + played, 0.0)))
