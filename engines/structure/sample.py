"""The rows on which a table's structure is judged: the same ones whatever their order, units or seed."""

from dataclasses import dataclass

import numpy as np

from engines.core.arrays import Bools, Floats, Ints
from engines.core.components import principal_axes
from engines.core.estimates import quantiles
from engines.core.progress import silent
from engines.core.sampling import evenly_spaced, pool_by_content
from engines.mixture.rows import prepare

SAMPLED_ROWS = 4_000  # a group of 0.5% still has twenty of them
FIRST_DRAW = 100_000
HEAP_SHARE, HEAP_ROWS = 0.1, 5  # a value that so many give is a heap
MATRIX_ROWS, MATRIX_AXES = 1_000, 10  # placing the cases of a matrix takes an eigendecomposition


@dataclass(frozen=True, eq=False)
class Sample:
    values: Floats  # (m, p) standardised; NaN is missing
    weights: Floats  # (m,)
    source: Ints  # (m,) an input row that each one stands for
    steps: Floats  # (p,) what each column is rounded to

    def take(self, rows: Bools) -> "Sample":
        return Sample(self.values[rows], self.weights[rows], self.source[rows], self.steps)


def as_sample(values: Floats, weights: Floats, source: Ints) -> Sample:
    return Sample(values, weights, source, np.array([_step(x, weights) for x in values.T]))


def sampled_rows(values: Floats, codes: Ints, weights: Floats, ranks: Ints | None) -> tuple[Ints, Floats]:
    """The distinct rows of `values` (n, p) and `codes` (n, q), thinned evenly, and the weight of each."""
    origin: Ints = np.arange(len(values))
    if len(values) > FIRST_DRAW:  # or sorting out the distinct rows would copy the whole table twice
        pool = pool_by_content(values, codes, np.zeros(len(values), int), weights, silent, ranks)
        origin, times = np.unique(pool.draw(FIRST_DRAW, np.random.default_rng(0)), return_counts=True)
        values, codes, weights = values[origin], codes[origin], times.astype(float)
    rows, position = prepare(values, codes, (), weights, ranks=ranks)
    source = np.empty(len(rows), np.intp)
    source[position] = origin
    source, weights = source[rows.weights > 0], rows.weights[rows.weights > 0]
    if len(source) <= SAMPLED_ROWS:
        return source, weights
    drawn, counts = evenly_spaced(weights, SAMPLED_ROWS, np.random.default_rng(0).random(SAMPLED_ROWS))
    return source[drawn], counts.astype(float)


def matrix_sample(distances: Floats) -> Sample:
    """The cases as points with much the same distances, by classical scaling (Torgerson, 1952)."""
    order = np.argsort(np.sort(distances).sum(axis=1), kind="stable")
    source = order[evenly_spaced(np.ones(len(order)), min(len(order), MATRIX_ROWS), 0.5)[0]]
    squares = (distances[np.ix_(source, source)] / (distances.max() or 1)) ** 2
    products = (squares.mean(axis=0) + squares.mean(axis=1, keepdims=True) - squares - squares.mean()) / 2
    axes = principal_axes(products, MATRIX_AXES)
    sizes = (products @ axes * axes).sum(axis=0)
    kept = sizes >= max(0.01 * sizes.max(), 0)  # thinner ones hold only rounding, or what no flat space can
    points = axes[:, kept] * np.sqrt(sizes[kept] / max(sizes.max(), 1e-300) * len(source))
    return as_sample(points, np.ones(len(source)), source)


def _step(column: Floats, weights: Floats) -> float:
    """The usual distance between neighbouring values, or between the heaps if most answers are heaped on a few.

    A few odd values, such as filled-in means, do not change it.
    """
    seen = ~np.isnan(column)
    levels, index = np.unique(column[seen], return_inverse=True)
    if len(levels) < 2:
        return 0.0
    counts = np.bincount(index, weights[seen])
    heaps = counts >= max(HEAP_SHARE * counts.sum(), HEAP_ROWS)
    if heaps.sum() > 1 and counts[heaps].sum() > counts.sum() / 2:
        levels, counts = levels[heaps], counts[heaps]
    return float(quantiles(np.diff(levels), np.minimum(counts[1:], counts[:-1]), 0.5))
