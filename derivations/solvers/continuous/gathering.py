"""Like hands, gathered into few intervals.

The rule that picks among the equilibria of a finite game sorts the cells' actions by strength. A cell that
still mixes is cut where its actions would meet, and the rule is applied again. Every step is an exact
equilibrium, and the one with the fewest intervals is kept, and then rearranged.
"""

from __future__ import annotations

from itertools import pairwise

from derivations.proof.continuous import bounding_form
from derivations.sequence_form.cells import Cells
from derivations.solvers.continuous.arranging import arrange, untidiness
from derivations.solvers.continuous.supports import pattern_of, settle
from derivations.solvers.finite.exact import equilibrium
from derivations.solvers.finite.selection import chosen_plan

_ROUNDS = 8
_MAX_CHOICES = 20_000


def gather(cells: Cells) -> Cells:
    best, least, idle = cells, untidiness(cells), 0
    for _ in range(_ROUNDS):
        if idle == 2 or (finer := _chosen(cells)) is None:
            break
        cells, count = finer, untidiness(finer)
        idle = 0 if count < least else idle + 1
        if count <= least:
            best, least = cells, count
    best = arrange(best)
    return settle(best.game, best.field, pattern_of(best), least=True) or best


def _chosen(cells: Cells) -> Cells | None:
    """The rule's choice, once each cell is cut at every weight that it sends down a line, from either end."""
    lengths = []
    for length, cell in cells:
        cuts = sorted(cut for weight in (*cell[0], *cell[1]) if weight for cut in (weight, length - weight))
        lengths += [high - low for low, high in pairwise([0 * length, *cuts]) if high != low]
    if len(lengths) * len(cells.plans[0] + cells.plans[1]) > _MAX_CHOICES * len(cells.lengths):
        return None
    plans = []
    for player in (0, 1):
        form = bounding_form(cells.game, cells.field, lengths, player)
        plans.append(chosen_plan(form, player, equilibrium(form)[0][1 - player], None))
    return Cells(cells.game, cells.field, lengths, plans).merged()
