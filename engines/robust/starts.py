"""Where the robust mixture starts: Ward's method and k-means. No seed plays a part."""

from collections.abc import Sequence

import numpy as np

from engines.core.arrays import Floats, Ints
from engines.core.lloyd import closeness, lloyd, spread_centres
from engines.core.sampling import evenly_spaced
from engines.hierarchical.grow import grow_tree
from engines.hierarchical.tree import cut
from engines.robust.climb import spheres

MEANS_STARTS, MEANS_STEPS = 6, 20  # a rough optimum is enough for a start
WARD_ROWS = 1_000  # the time grows as the square; the other rows join the nearest mean


def first_partitions(points: Floats, weights: Floats, ks: Sequence[int]) -> list[Ints]:
    """Two for each k."""
    pairs = ((means, best_centres(points, weights[None], k)[0]) for k, means in ward_means(points, weights, ks).items())
    return [spheres(means).log_odds(points).argmax(axis=1) for pair in pairs for means in pair]


def ward_means(points: Floats, weights: Floats, ks: Sequence[int]) -> dict[int, Floats]:
    rows = np.repeat(*evenly_spaced(weights, int(np.clip(weights.sum().round(), max(ks), WARD_ROWS)), 0.5))
    tree = grow_tree(points[rows])
    members = {k: cut(tree, k) == np.arange(k)[:, None] for k in ks}
    return {k: member @ points[rows] / member.sum(axis=1, keepdims=True) for k, member in members.items()}


def best_centres(points: Floats, weights: Floats, k: int, starts: int = MEANS_STARTS, seed: int = 0) -> Floats:
    """The k-means centres (R, k, p) of the rows under each of R sets of `weights` (R, n)."""
    features, count = np.ascontiguousarray(points.T, np.float32), len(weights) * starts
    emphasis, each = np.ones((count, len(features)), np.float32), np.repeat(weights.astype(np.float32), starts, axis=0)
    first = spread_centres(features, each.mean(axis=0), emphasis, k, np.random.default_rng([seed, k]))
    centres = lloyd(features, each[:, None], emphasis, first, MEANS_STEPS)
    explained = (closeness(features, emphasis, centres).max(axis=1) * each).sum(axis=1).reshape(-1, starts)
    return centres.reshape(-1, starts, k, len(features))[np.arange(len(weights)), explained.argmax(axis=1)]
