"""The statistics of every merge, and the number of clusters that they speak for."""

import math
from dataclasses import dataclass, fields

import numpy as np

from engines.core.arrays import Floats, Ints
from engines.core.ccc import cubic_criterion, expected_rsq
from engines.hierarchical.costs import subtree_sums
from engines.hierarchical.tree import Tree

CLEAR_ELBOW = 2.5
NO_SPREAD = 1e-20  # A smaller share of the total sum of squares is rounding error, and no denominator.


@dataclass(frozen=True)
class History:
    """One entry for each merge, in order, so that entry `-k` leaves k clusters. NaN where undefined."""

    ncl: Ints
    joined: Ints  # (n - 1, 2): a row below n; otherwise the cluster formed when 2n - 1 - node were left.
    freq: Ints
    height: Floats
    normalised: Floats
    sprsq: Floats
    rsq: Floats
    ersq: Floats
    ccc: Floats
    psf: Floats
    pst2: Floats

    def at(self, k: int) -> dict[str, int | float | list[int] | None]:
        """The merge that leaves k clusters (1 to n - 1), in plain values with None for undefined."""
        row = {field.name: getattr(self, field.name)[-k].tolist() for field in fields(self)}
        return {name: None if isinstance(value, float) and math.isnan(value) else value for name, value in row.items()}


def history(tree: Tree) -> History:
    n, costs = tree.n, tree.costs
    ncl = np.arange(n - 1, 0, -1)
    joined, freq = tree.merges[:, :2].astype(np.intp), tree.merges[:, 3].astype(np.intp)
    within = np.cumsum(costs)
    rsq = np.append(np.cumsum(costs[:0:-1])[::-1], 0.0)
    psf = _ratio(rsq * (n - ncl), within * (ncl - 1))
    pst2 = _ratio(costs * (freq - 2), subtree_sums(joined, costs)[joined].sum(axis=1))
    ersq, ccc = np.full(n - 1, np.nan), np.full(n - 1, np.nan)
    if tree.spectrum is not None:
        for k in range(1, n):
            ersq[-k] = expected_rsq(tree.spectrum, k)
            if math.isnan(ersq[-k]):
                break
            ccc[-k] = cubic_criterion(tree.spectrum, k, rsq[-k])
    return History(ncl, joined, freq, tree.heights, tree.normalised, costs, rsq, ersq, ccc, psf, pst2)


def supported(history: History, max_k: int) -> dict[str, int | None]:
    """The k that each of `ccc`, `psf`, `pst2` and `gap` speaks for, or None. Only the CCC can speak for 1."""
    ks = _candidates(history, max_k)
    levels = np.maximum.accumulate(history.height)
    # The t² of the merge that would leave k - 1 clusters, against the latest one before it that has a t².
    defined = np.where(np.isnan(history.pst2), 0, np.arange(len(history.pst2)))
    earlier = history.pst2[np.maximum.accumulate(defined)]
    gaps = levels[1 - ks] - levels[-ks]
    best_ccc = _best(ks, history.ccc[-ks])
    return {
        "ccc": 1 if best_ccc and history.ccc[-best_ccc] <= 0 else best_ccc,
        "psf": _best(ks, history.psf[-ks]),
        "pst2": _best(ks, _ratio(history.pst2[1 - ks], earlier[-ks])),
        "gap": _best(ks, np.where(gaps > 0, gaps, np.nan)),
    }


def suggest_k(tree: Tree, history: History, max_k: int) -> int:
    """The best split into 2 or more clusters. It errs towards too many, and does not say that the groups are real.

    Pseudo F overlooks a small or close group beside distant ones, so a later elbow overrules it: a k at which the
    next merge would cost far more than any before it. Sums of squares, unlike heights, suit every linkage.
    """
    ks = _candidates(history, max_k)
    jumps = tree.costs[1 - ks] / np.maximum(np.maximum.accumulate(tree.costs)[-ks], NO_SPREAD)
    elbows = ks[jumps > CLEAR_ELBOW].tolist()
    return max(_best(ks, history.psf[-ks]) or 2, _best(ks, jumps) or 2, *elbows)


def _candidates(history: History, max_k: int) -> Ints:
    """From 2 up to `max_k`, but at most half the rows: nearer to n, every statistic runs to its extreme."""
    n = len(history.ncl) + 1
    return np.arange(2, min(max(min(max_k, n // 2), 2), n - 1) + 1)


def _best(ks: Ints, scores: Floats) -> int | None:
    return None if np.isnan(scores).all() else int(ks[np.nanargmax(scores)])


def _ratio(above: Floats, below: Floats) -> Floats:
    return above / np.where(below > NO_SPREAD, below, np.nan)
