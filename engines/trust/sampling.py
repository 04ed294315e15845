"""Random draws of rows that depend neither on the rows' order nor on whether repeats are written as weights."""

from functools import cached_property

import numpy as np

from engines.arrays import Floats, Ints
from engines.mixture.rows import Rows, row_keys
from engines.progress import Tick

FEWEST_PER_CLUSTER = 20


class Urn:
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

    def by_cluster(self, labels: Ints) -> list["Urn"]:
        own = labels[self.order]
        ends = np.cumsum(np.bincount(own, minlength=labels.max(initial=-1) + 1))
        return [Urn(part, self.weights) for part in np.split(self.order[np.argsort(own, kind="stable")], ends)[:-1]]

    def draw_each_cluster(self, labels: Ints, size: int, rng: np.random.Generator) -> Ints:
        """About `size` rows, from each cluster in proportion, except that a small cluster is not lost."""
        parts = self.by_cluster(labels)
        fewest = min(FEWEST_PER_CLUSTER, size // max(len(parts), 1) + 2)
        drawn = [part.draw(max(round(size * part.total / self.total), fewest), rng) for part in parts if part.count]
        return np.concatenate([self.order[:0], *drawn])


def clustered_rows(values: Floats, codes: Ints, labels: Ints, weights: Floats | None, tick: Tick) -> Urn:
    """The rows that are in a cluster, lined up by their content."""
    return lined_up(row_keys(values, codes, tick), labels, weights)


def lined_up(key: Floats, labels: Ints, weights: Floats | None) -> Urn:
    order = np.argsort(key)
    return Urn(order[labels[order] >= 0], weights)


def urn_of(rows: Rows) -> Urn:
    return Urn(np.arange(len(rows)), rows.weights)


def gathered(rows: Rows, drawn: Ints) -> Rows:
    """The `drawn` rows, with repeats as weights."""
    index, counts = np.unique(drawn, return_counts=True)
    return Rows(rows.columns, rows.values[index], rows.codes[index], counts.astype(float))


def subsample(rows: Rows, size: int, rng: np.random.Generator) -> Rows:
    """At most `size` rows without replacement. `Rows.thinned` stratifies and may repeat a row, which biases a test."""
    return rows if round(rows.total) <= size else gathered(rows, urn_of(rows).draw(size, rng))
