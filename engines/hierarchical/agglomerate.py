"""The two linkages by recurrence that SciPy lacks. Both use up the square matrix that they are given."""

import numpy as np

from engines.core.arrays import Floats, Ints
from engines.core.progress import Tick


class Forest:
    """The clusters so far, each kept in the slot of one of its rows, and their merges in SciPy's form."""

    def __init__(self, n: int) -> None:
        self.nodes = np.arange(n)
        self.sizes = np.ones(n, np.intp)  # 0 for a slot that has been given up.
        self.merges = np.empty((n - 1, 4))
        self.done = 0

    def join(self, kept: int, gone: int, height: float) -> None:
        self.sizes[kept] += self.sizes[gone]
        self.sizes[gone] = 0
        self.merges[self.done] = *sorted(self.nodes[[kept, gone]]), height, self.sizes[kept]
        self.nodes[kept] = len(self.nodes) + self.done
        self.done += 1


def flexible(square: Floats, beta: float, tick: Tick) -> Floats:
    """Lance and Williams's flexible method: D(J, M) = (1 - beta) (D(J, K) + D(J, L)) / 2 + beta D(K, L)."""
    n = len(square)
    forest = Forest(n)
    np.fill_diagonal(square, np.inf)
    # A lower bound on each row's nearest distance, made exact only when it is the least (Müllner 2011).
    bounds = square.min(axis=1)
    while forest.done < n - 1:
        tick(forest.done / n)
        a = int(bounds.argmin())
        b = int(square[a].argmin())
        height = square[a, b]
        if height > bounds[a]:
            bounds[a] = height
            continue
        merged = (1 - beta) / 2 * (square[a] + square[b]) + beta * height
        _replace(square, a, b, merged)
        np.minimum(bounds, merged, out=bounds)
        bounds[a], bounds[b] = merged.min(), np.inf
        forest.join(a, b, height)
    return forest.merges


def eml(square: Floats, dimension: int, tick: Tick) -> Floats:
    """Maximum likelihood for spherical normal clusters with one variance and unequal shares. Heights are Ward's.

    A merge that adds B to the sum of squares P costs n p ln(1 + B / P) - 2 (M ln M - K ln K - L ln L), for sizes
    K + L = M. Every cost changes with P, but among partners of one size the least B always wins. So each cluster
    keeps one candidate for each size, whose B remains a lower bound after that partner has gone.
    """
    n = len(square)
    forest = Forest(n)
    sizes = forest.sizes
    rises = np.square(square, out=square)
    rises /= 2
    within = 1e-12 * rises.mean() or 1.0  # Stands for P = 0, where the least B goes first.
    np.fill_diagonal(rises, np.inf)
    entropy = np.arange(2 * n + 1) * np.log(np.arange(2 * n + 1).clip(min=1))
    owners, wanted, bounds = np.arange(n), np.ones(n, np.intp), rises.min(axis=1)
    while forest.done < n - 1:
        reward = 2 * (entropy[sizes[owners] + wanted] - entropy[sizes[owners]] - entropy[wanted])
        # Identical rows go first: the reward for size must not part them.
        costs = np.where(bounds > 0, n * dimension * np.log1p(bounds / within) - reward, -np.inf)
        while True:
            tick(forest.done / n)
            best = costs.argmin()
            a = int(owners[best])
            offers = np.where(sizes == wanted[best], rises[a], np.inf)
            b = int(offers.argmin())
            rise = offers[b]
            if rise <= bounds[best]:
                break
            bounds[best], costs[best] = rise, n * dimension * np.log1p(rise / within) - reward[best]
        merged = (sizes + sizes[a]) * rises[a] + (sizes + sizes[b]) * rises[b] - sizes * rise
        merged = np.maximum(merged / (sizes + sizes[a] + sizes[b]), 0)
        _replace(rises, a, b, merged)
        forest.join(a, b, np.sqrt(2 * rise))
        within += rise
        new_sizes, new_bounds = _least_by_size(merged, sizes)
        kept = (owners != a) & (owners != b) & np.isfinite(bounds)
        owners = np.concatenate([owners[kept], np.full(len(new_sizes), a)])
        wanted, bounds = np.concatenate([wanted[kept], new_sizes]), np.concatenate([bounds[kept], new_bounds])
    return forest.merges


def _least_by_size(rises: Floats, sizes: Ints) -> tuple[Ints, Floats]:
    least = np.full(sizes.max() + 1, np.inf)
    np.minimum.at(least, sizes, rises)
    present = np.flatnonzero(np.isfinite(least))
    return present, least[present]


def _replace(square: Floats, kept: int, gone: int, merged: Floats) -> None:
    square[kept] = square[:, kept] = merged
    square[:, gone] = np.inf
