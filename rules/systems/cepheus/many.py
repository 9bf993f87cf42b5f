"""The kindest result of many totals at once, for the odds and the forecast.

`Defender.kindest` tries every split, and this finds the same one among three. Arrays of
characteristics have a row each for STR, DEX and END.
"""

import numpy as np

from rules.systems.cepheus.splits import DEX, END, STR, ZEROS_TO_FALL
from rules.systems.states import Numbers, kindest

EACH_VALUE = np.eye(3, dtype=np.int16)[..., None]
UP, LIGHT = np.int16(4), np.int16(2)


def kindest_states(
    values: Numbers, full: Numbers, totals: Numbers, any_order: bool
) -> tuple[Numbers, Numbers]:
    """Whether each defender goes down, and the state that is left."""
    after = _end_first(values, totals)
    if any_order:
        hurt = (values < full).any(axis=0)
        after = _spreads(values, full, totals) * hurt + after[:, [0, 1, 1]] * ~hurt
    zeros = (after == 0).sum(axis=0, dtype=np.int16)
    light = (after >= full[:, None]).any(axis=0)
    # Being up counts for most, then a case that is not serious, and then having no zero.
    up = zeros < ZEROS_TO_FALL
    grades, states = kindest(up * UP + light * LIGHT + (zeros == 0), after)
    return grades < UP, states


def _end_first(values: Numbers, totals: Numbers) -> Numbers:
    """Two results of each hit: END is emptied, and then either STR or DEX."""
    after = np.repeat(values[:, None], 2, axis=1)
    after[END] -= totals
    for result, (second, third) in enumerate([(STR, DEX), (DEX, STR)]):
        after[second, result] += np.minimum(after[END, result], 0)
        after[third, result] += np.minimum(after[second, result], 0)
    return np.maximum(after, 0)


def _spreads(values: Numbers, full: Numbers, totals: Numbers) -> Numbers:
    """Three even spreads of each hit, each of which keeps one characteristic full if it can."""
    left = np.maximum(values.sum(axis=0, dtype=np.int16) - totals, 0)
    kept = full * ((full <= values) & (full <= left))
    after, spare = EACH_VALUE * kept, left - kept
    lowest = np.maximum(np.minimum(np.minimum(values.min(axis=0), left // 3), spare // 2), 1)
    for levels in (np.minimum(values[:, None], lowest), values):
        for at in (END, DEX, STR):
            raised = np.minimum(np.maximum(levels[at] - after[at], 0), spare)
            after[at] += raised
            spare -= raised
    return after
