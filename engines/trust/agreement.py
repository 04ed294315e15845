"""Whether a different method finds the same clusters."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from engines.arrays import Floats, Ints
from engines.hierarchical.grow import grow_tree
from engines.hierarchical.tree import cut
from engines.mixture.rows import prepare, redundant_columns
from engines.mixture.search import fit_mixture
from engines.progress import Tick, portion, silent
from engines.trust.geometry import as_points, distances
from engines.trust.sampling import clustered_rows

OPINION_ROWS = 1_000

Method = Literal["ward", "gmm", "lca", "mixed"]


@dataclass(frozen=True)
class SecondOpinion:
    method: Method
    adjusted_rand: float
    rows: int


def cross_table(first: Ints, second: Ints, weights: Floats | None, k: int) -> Floats:
    """The weight of the rows with each pair of labels; `first` has `k` labels."""
    width = int(second.max()) + 1
    return np.bincount(first.astype(np.intp) * width + second, weights, k * width).reshape(k, width).astype(float)


def adjusted_rand(first: Ints, second: Ints, weights: Floats | None = None) -> float | None:
    """The index of Hubert and Arabie (1985) over the rows that both partitions assign; None with fewer than two."""
    weights = np.ones(len(first)) if weights is None else weights
    kept = (first >= 0) & (second >= 0)
    first, second, weights = first[kept].astype(np.int64), second[kept], weights[kept]
    total = float(weights.sum())
    if total < 2:
        return None

    def pairs(labels: Ints) -> float:
        sizes = np.bincount(np.unique(labels, return_inverse=True)[1], weights)
        return float(sizes @ (sizes - 1))

    together, one, other = pairs(first * (int(second.max()) + 1) + second), pairs(first), pairs(second)
    chance = one * other / (total * (total - 1))
    room = (one + other) / 2 - chance
    return (together - chance) / room if room > 1e-12 * chance else 1.0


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
    drawn = clustered_rows(values, codes, labels, weights, tick).draw(OPINION_ROWS, np.random.default_rng(seed))
    values, codes, labels = values[drawn], codes[drawn], labels[drawn]
    k = len(np.unique(labels))
    if not 2 <= k < len(drawn):
        return None
    other = _mixture(values, codes, k, seed, tick) if from_tree else _ward(values, codes, k, tick)
    index = None if other is None else adjusted_rand(labels, other)
    mixture: Method = "gmm" if not codes.shape[1] else "mixed" if values.shape[1] else "lca"
    return None if index is None else SecondOpinion(mixture if from_tree else "ward", index, len(drawn))


def _ward(values: Floats, codes: Ints, k: int, tick: Tick) -> Ints:
    apart = distances(as_points(values, codes), portion(tick, 0, 2))
    return cut(grow_tree(matrix=apart, linkage="ward", tick=portion(tick, 1, 2)), k)


def _mixture(values: Floats, codes: Ints, k: int, seed: int, tick: Tick) -> Ints | None:
    varies = np.fmax.reduce(values, axis=0) > np.fmin.reduce(values, axis=0)
    values = values[:, varies & ~redundant_columns(values)]
    if not values.shape[1] + codes.shape[1]:
        return None
    rows, position = prepare(values, codes, tuple(max(int(top) + 1, 1) for top in codes.max(axis=0)))
    fit = fit_mixture(rows, k, starts=8, seed=seed, tick=tick)
    return None if fit.collapsed else fit.model.classify(rows)[0].argmax(axis=1)[position]
