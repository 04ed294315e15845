"""Noticing that another k shows the groups better than the criterion's choice."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from engines.core.arrays import Floats, Ints
from engines.core.progress import Tick, portion, silent
from engines.structure.check import GAP_Z, MIN_GROUP_ROWS, OUTLIER_SHARE
from engines.structure.merging import Grouping, Rule, find_groups
from engines.structure.sample import draw_sample

CLEARER = 0.5  # added to the z needed, for a candidate whose clusters are all distinct
CLEARER_MERGED = 0.8  # and for one that needs merging
NEAR_MISS = 0.2


@dataclass(frozen=True, eq=False)
class Choice:
    k: int  # the candidate to use: the criterion's, unless another is clearly better
    groups: dict[int, int]  # how many distinct groups each candidate that was checked shows
    hint: int | None  # the smallest k that shows, or very nearly shows, more groups than `k` does


def best_partition(
    values: Floats,
    candidates: Mapping[int, Ints],
    chosen: int,
    weights: Floats | None = None,
    *,
    prefer_unmerged: bool = True,
    seed: int = 0,
    tick: Tick = silent,
    gap_z: float = GAP_Z,
    outlier_share: float = OUTLIER_SHARE,
    min_group_rows: int = MIN_GROUP_ROWS,
) -> Choice:
    """Which of `candidates`, the labels (n,) for each k, shows the most distinct groups.

    If `prefer_unmerged`, a smaller k that shows as many groups without merging wins too.
    """
    weights = np.ones(len(values)) if weights is None else weights
    sample, rule = draw_sample(values, None, weights, seed), Rule(gap_z, outlier_share, min_group_rows)
    found = {chosen: find_groups(sample, candidates[chosen], rule, lambda _: tick(0))}
    fewest = len(found[chosen].groups) + (not prefer_unmerged)
    rivals = sorted(k for k in candidates if k >= fewest and k != chosen)
    for index, k in enumerate(rivals):
        found[k] = find_groups(sample, candidates[k], rule, portion(tick, index, len(rivals)))
    groups = {k: len(grouping.groups) for k, grouping in found.items()}
    best = chosen
    for k, grouping in sorted(found.items()):
        # Trying many partitions gives chance many tries, and merging gives it more, so a rival must clear a higher bar.
        merged = groups[k] < k
        clear = _narrowest_gap(grouping) >= gap_z + (CLEARER_MERGED if merged else CLEARER)
        simpler = (
            prefer_unmerged
            and k < best
            and not merged
            and _narrowest_gap(grouping) >= _narrowest_gap(found[best]) - CLEARER
        )
        if clear and (groups[k] > groups[best] or (groups[k] == groups[best] and simpler)):
            best = k
    hints = [k for k, grouping in found.items() if groups[k] + _near_misses(grouping) > groups[best] and k != best]
    return Choice(best, groups, min(hints, default=None))


def _near_misses(grouping: Grouping) -> int:
    return sum(pair.merged and pair.z > pair.needed - NEAR_MISS for pair in grouping.pairs)


def _narrowest_gap(grouping: Grouping) -> float:
    return min((pair.z for pair in grouping.pairs if not pair.merged), default=0.0)
