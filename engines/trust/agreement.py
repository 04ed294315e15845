"""Whether a different method finds the same clusters."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from engines.core.arrays import Floats, Ints
from engines.core.distances import as_points
from engines.core.partitions import adjusted_rand
from engines.core.progress import Tick, silent
from engines.core.sampling import pool_by_content
from engines.hierarchical.grow import grow_tree
from engines.hierarchical.tree import cut
from engines.mixture.rows import prepare, redundant_columns
from engines.mixture.search import fit_mixture
from engines.trust.outliers import distant_rows

OPINION_ROWS = 1_000

Method = Literal["ward", "gmm", "lca", "mixed"]


@dataclass(frozen=True)
class SecondOpinion:
    method: Method
    adjusted_rand: float
    rows: int


def second_opinion(
    values: Floats,
    codes: Ints,
    labels: Ints,
    *,
    from_tree: bool = False,
    weights: Floats | None = None,
    seed: int = 0,
    tick: Tick = silent,
) -> SecondOpinion | None:
    """Compare `labels` with as many clusters by Ward's method or, if they came `from_tree`, by a mixture.

    None with fewer than two clusters, or if the rows cannot support the mixture.
    """
    drawn = pool_by_content(values, codes, labels, weights, tick).draw(OPINION_ROWS, np.random.default_rng(seed))
    if values.shape[1]:  # the other method would spend a cluster on an outlier
        drawn = np.delete(drawn, distant_rows(values[drawn], labels[drawn], seed=seed, tick=tick).index)
    values, codes, labels = values[drawn], codes[drawn], labels[drawn]
    k = len(np.unique(labels))
    if not 2 <= k < len(drawn):
        return None
    other = _mixture(values, codes, k, seed, tick) if from_tree else _ward(values, codes, k, tick)
    index = None if other is None else adjusted_rand(labels, other)
    mixture: Method = "gmm" if not codes.shape[1] else "mixed" if values.shape[1] else "lca"
    return None if index is None else SecondOpinion(mixture if from_tree else "ward", index, len(drawn))


def _ward(values: Floats, codes: Ints, k: int, tick: Tick) -> Ints:
    return cut(grow_tree(as_points(values, codes), tick=tick), k)


def _mixture(values: Floats, codes: Ints, k: int, seed: int, tick: Tick) -> Ints | None:
    varies = np.fmax.reduce(values, axis=0) > np.fmin.reduce(values, axis=0)
    values = values[:, varies & ~redundant_columns(values)]
    if not values.shape[1] + codes.shape[1]:
        return None
    rows, position = prepare(values, codes, tuple(max(int(top) + 1, 1) for top in codes.max(axis=0)))
    fit = fit_mixture(rows, k, starts=8, seed=seed, tick=tick)
    return None if fit.collapsed else fit.model.classify(rows)[0].argmax(axis=1)[position]
