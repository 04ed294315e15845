"""Comparing two partitions of the same rows."""

from collections.abc import Sequence

import numpy as np

from engines.core.arrays import Floats, Ints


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


def adjusted_rand_matrix(partitions: Sequence[Ints], weights: Floats) -> Floats:
    """The same index between every two of many partitions that assign all their rows."""
    if not partitions:
        return np.empty((0, 0))
    members = [labels == np.arange(labels.max() + 1)[:, None] for labels in partitions]
    firsts, total = np.cumsum([0, *map(len, members)])[:-1], weights.sum()
    member = np.vstack(members, dtype=np.float32)
    crossed = ((member * weights.astype(np.float32)) @ member.T).astype(float)
    together = np.add.reduceat(np.add.reduceat(crossed * (crossed - 1), firsts, 0), firsts, 1)
    own = np.diag(together)
    chance = np.outer(own, own) / max(total * (total - 1), 1e-300)
    room = (own[:, None] + own) / 2 - chance
    return np.where(room > 1e-12 * chance, (together - chance) / room.clip(1e-300), 1.0)


def overlaps(table: Floats, sizes: Floats) -> Floats:
    """The Jaccard index of each pair of clusters in a cross `table` whose first partition has these `sizes`."""
    return table / (sizes[:, None] + table.sum(axis=0) - table).clip(1e-300)


def matched_share(table: Floats) -> float:
    """The share of a cross `table` that lies in pairs of clusters, matched one to one from the largest overlap down."""
    left, matched = table.copy(), 0.0
    for _ in range(min(table.shape)):
        row, column = np.unravel_index(left.argmax(), left.shape)
        matched += left[row, column]
        left[row], left[:, column] = 0, 0
    return matched / max(float(table.sum()), 1e-300)


def matching(first: Ints, second: Ints, weights: Floats | None, least_overlap: float) -> dict[int, int]:
    """Pairs of clusters of `first` and `second` that are each other's best match, by over `least_overlap`."""
    table = cross_table(first, second + 1, weights, int(first.max()) + 1)
    found = overlaps(table[:, 1:], table.sum(axis=1))
    pairs = zip(*np.nonzero(found > least_overlap), strict=True)
    return {int(a): int(b) for a, b in pairs if found[a].argmax() == b and found[:, b].argmax() == a}
