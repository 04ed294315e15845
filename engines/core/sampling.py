"""Random draws of rows that depend neither on the rows' order nor on whether repeats are written as weights."""

from functools import cached_property

import numpy as np

from engines.core.arrays import Floats, Ints, row_blocks
from engines.core.progress import Tick, silent

FEWEST_PER_CLUSTER = 20  # enough for a mean silhouette or a patch on a picture
PROBE_ROWS = 20_000  # settles a correlation to within 0.01


class RowPool:
    """The rows named by `order`, each present as many times as its entry in `weights`."""

    def __init__(self, order: Ints, weights: Floats | None) -> None:
        self.order, self.weights = order, weights

    @cached_property
    def _ends(self) -> Floats:
        return np.r_[0.0, np.cumsum(np.ones(len(self.order)) if self.weights is None else self.weights[self.order])]

    @property
    def total(self) -> float:
        return float(self._ends[-1])

    @property
    def count(self) -> int:
        return max(round(self.total), 1) if self.total else 0

    def draw(self, size: int, rng: np.random.Generator, replace: bool = False) -> Ints:
        """A simple random sample of at most `size` rows. A row with a weight above 1 may be in it several times."""
        units = np.sort(rng.choice(self.count, min(size, self.count), replace=replace))
        return self.order[np.searchsorted(self._ends, (units + 0.5) * self.total / max(self.count, 1)) - 1]

    def by_cluster(self, labels: Ints) -> list["RowPool"]:
        own = labels[self.order]
        ends = np.cumsum(np.bincount(own, minlength=labels.max(initial=-1) + 1))
        return [RowPool(part, self.weights) for part in np.split(self.order[np.argsort(own, kind="stable")], ends)[:-1]]

    def draw_each_cluster(self, labels: Ints, size: int, rng: np.random.Generator) -> Ints:
        """About `size` rows, from each cluster in proportion, except that a small cluster is not lost."""
        parts = self.by_cluster(labels)
        fewest = min(FEWEST_PER_CLUSTER, size // max(len(parts), 1) + 2)
        drawn = [part.draw(max(round(size * part.total / self.total), fewest), rng) for part in parts if part.count]
        return np.concatenate([self.order[:0], *drawn])


def pool_by_content(
    values: Floats, codes: Ints, labels: Ints, weights: Floats | None, tick: Tick, ranks: Ints | None = None
) -> RowPool:
    """The rows that are in a cluster, lined up by their content."""
    order = np.argsort(row_keys(values, codes, tick, ranks))
    return RowPool(order[labels[order] >= 0], weights)


def evenly_spaced(weights: Floats, size: int, offsets: Floats | float) -> tuple[Ints, Ints]:
    """`size` draws in proportion to `weights`, one from each equal stretch: the rows drawn, and how often each was.

    `offsets`, from 0 to 1, say where in its stretch each draw falls.
    """
    marks = (np.arange(size) + offsets) * (weights.sum() / size)
    return np.unique(np.searchsorted(np.cumsum(weights), marks).clip(max=len(weights) - 1), return_counts=True)


def probe(values: Floats) -> Floats:
    """Every so many rows of a long table, for a figure that need not be exact."""
    return values[:: max(1, len(values) // PROBE_ROWS)]


def column_ranks(values: Floats, codes: Ints, weights: Floats | None) -> Ints:
    """An order of the scaled `values` (n, p) and the `codes` (n, q) that depends only on what each column holds."""
    marks = np.zeros(values.shape[1] + codes.shape[1])
    for block in row_blocks(len(values), len(marks)):
        roots = np.sqrt(np.abs(plain_cells(values[block], codes[block]) + np.e))
        marks += roots.sum(axis=0) if weights is None else weights[block] @ roots
    return np.argsort(np.argsort((marks / marks.max(initial=1e-300)).round(11), kind="stable"))


def row_keys(values: Floats, codes: Ints, tick: Tick = silent, ranks: Ints | None = None) -> Floats:
    """A number (n,) to sort the rows by, which is the same for identical rows and seldom for others.

    Given the `column_ranks`, it is also the same in any order of the columns.
    """
    mix = np.random.default_rng(0).uniform(0.5, 1.5, values.shape[1] + codes.shape[1])
    mix = mix if ranks is None else mix[ranks]
    key = np.empty(len(values))
    for block in row_blocks(len(key), len(mix)):
        tick(0)
        # Not a matrix product: BLAS may round two identical rows differently.
        key[block] = np.einsum("ij,j->i", plain_cells(values[block], codes[block]), mix)
    return key


def plain_cells(values: Floats, codes: Ints) -> Floats:
    """The rows as one table in which equal cells compare equal, missing or not."""
    return np.hstack([np.where(np.isnan(values), -np.pi, values), codes])
