"""The table as the kernel sees it: distinct rows in a fixed order, standardised, each with a weight."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import prod
from typing import Any

import numpy as np

from engines.core.arrays import Bools, Floats, Ints
from engines.core.sampling import RowPool, evenly_spaced, plain_cells, probe, row_keys
from engines.core.scaling import Scaling, fit_scaling

SMALLEST_VARIANCE = 1e-11  # of a standardised column; sums of squares in double precision resolve no less
FEW_ROWS, PATTERNS_PER_ROW = 2_000, 10  # counting pays with more rows, and fewer possible patterns, than these
REDUNDANT_VARIANCE = 1e-9  # what rounding leaves unexplained of a column that is a sum of others


@dataclass(frozen=True, eq=False)
class Columns:
    """What is known of the variables: the levels of q items, and the scale of p continuous variables."""

    n_levels: tuple[int, ...]
    scaling: Scaling
    floor: Floats  # (p,) a class whose standardised variance falls to this has collapsed
    sphere: Floats  # (p,) standardised variances in the proportions that count as spherical
    thinnest: float = 1.0  # the least share of a variable's variance that the others leave unexplained
    kinds: Mapping[str, tuple[int, ...]] = field(default_factory=dict)  # the items that are not plain categories

    @property
    def p(self) -> int:
        return len(self.floor)


@dataclass(frozen=True, eq=False)
class Rows:
    columns: Columns
    values: Floats  # (n, p), standardised; NaN is missing
    codes: Ints  # (n, q); -1 is missing
    weights: Floats  # (n,)

    def __len__(self) -> int:
        return len(self.weights)

    @cached_property
    def total(self) -> float:
        return float(self.weights.sum())

    @cached_property
    def incomplete(self) -> bool:
        """Whether any continuous cell is missing."""
        return bool(np.isnan(self.values).any())

    @cached_property
    def by_pattern(self) -> Ints:
        """The rows in the order of how many continuous cells they miss, and then of which."""
        missing = np.isnan(self.values)
        return np.lexsort((*np.packbits(missing, axis=1).T, missing.sum(axis=1, dtype=np.int16)))

    @cached_property
    def log_jacobian(self) -> float:
        """What a log-likelihood of the standardised values gains on being put in the data's own units."""
        seen = [self.weights[~np.isnan(column)].sum() for column in self.values.T] if self.incomplete else self.total
        return -float(np.sum(np.log(self.columns.scaling.scale) * seen))

    def features(self) -> Floats:
        """One-hot levels and then the values (f, n), with zeros for missing cells, in single precision."""
        n_levels = np.array(self.columns.n_levels, np.intp)
        item = np.repeat(np.arange(len(n_levels)), n_levels)
        level = (np.arange(len(item)) - (np.cumsum(n_levels) - n_levels)[item]).astype(np.int32)
        table = np.empty((len(item) + self.columns.p, len(self)), np.float32)
        table[: len(item)], table[len(item) :] = self.codes.T[item] == level[:, None], np.nan_to_num(self.values.T)
        return table

    def of_kinds(self, kinds: Mapping[str, tuple[int, ...]]) -> "Rows":
        return replace(self, columns=replace(self.columns, kinds=kinds))

    def take(self, index: Any) -> "Rows":
        return Rows(self.columns, self.values[index], self.codes[index], self.weights[index])

    def thinned(self, size: int, rng: np.random.Generator) -> "Rows":
        """At most `size` rows, drawn in proportion to weight.

        The rows are sorted along a projection, so an evenly spaced draw is a stratified one.
        """
        if len(self) <= size:
            return self
        return self._counted(*evenly_spaced(self.weights, size, rng.random(size)))

    def sampled(self, size: int, rng: np.random.Generator) -> "Rows":
        """At most `size` rows without replacement. `thinned` stratifies and may repeat a row, which biases a test."""
        return self if round(self.total) <= size else self.gathered(self.pool().draw(size, rng))

    def pool(self) -> RowPool:
        return RowPool(np.arange(len(self)), self.weights)

    def gathered(self, drawn: Ints) -> "Rows":
        """The `drawn` rows, with repeats as weights."""
        return self._counted(*np.unique(drawn, return_counts=True))

    def _counted(self, index: Ints, counts: Ints) -> "Rows":
        return Rows(self.columns, self.values[index], self.codes[index], counts.astype(float))


def prepare(
    values: Floats,
    codes: Ints,
    n_levels: tuple[int, ...],
    weights: Floats | None = None,
    standardize: bool = True,
    ranks: Ints | None = None,
) -> tuple[Rows, Ints]:
    """The distinct rows of `values` (n, p) and `codes` (n, q), and where among them each input row stands (n,).

    The fit always runs on standardised values. `standardize` decides only the units in which a sphere is round.
    """
    scaling = fit_scaling(values, weights)
    p = values.shape[1]
    sphere = np.ones(p) if standardize or not p else np.maximum((scaling.scale.min() / scaling.scale) ** 2, 1e-30)
    columns = Columns(n_levels, scaling, np.full(p, SMALLEST_VARIANCE), sphere)
    rows, position = distinct(
        Rows(columns, scaling.apply(values), codes, np.ones(len(values)) if weights is None else weights), ranks
    )
    if p:
        probed = probe(rows.values)
        unexplained = _unexplained(probed)
        # Where the other columns all but determine one, the whole table is that tight, and so may a class be.
        floor = np.maximum(np.minimum(_rounding_variances(probed), unexplained / 10), SMALLEST_VARIANCE)
        rows = replace(rows, columns=replace(columns, floor=floor, thinnest=float(unexplained.min())))
    return rows, position


def distinct(rows: Rows, ranks: Ints | None = None) -> tuple[Rows, Ints]:
    """Identical rows collapsed into weights, in an order that does not depend on the order they came in."""
    sizes = [levels + 1 for levels in rows.columns.n_levels]
    if sizes and not rows.columns.p and len(rows) > FEW_ROWS and prod(sizes) < PATTERNS_PER_ROW * len(rows):
        # Counting the patterns of answers is far quicker than sorting the rows.
        cell = np.ravel_multi_index(tuple(rows.codes.T + np.int16(1)), sizes)
        present = np.flatnonzero(np.bincount(cell))
        example, place = np.empty((2, present[-1] + 1), np.intp)
        example[cell] = np.arange(len(cell))
        few, place[present] = _sorted_distinct(rows.take(example[present]), ranks)
        position = place[cell]
        return replace(few, weights=np.bincount(position, rows.weights).astype(float)), position
    return _sorted_distinct(rows, ranks)


def _sorted_distinct(rows: Rows, ranks: Ints | None) -> tuple[Rows, Ints]:
    key = row_keys(rows.values, rows.codes, ranks=ranks)
    order = np.argsort(key)
    first = np.r_[True, np.diff(key[order]) != 0]
    tied = np.flatnonzero(~first)
    for start in range(0, len(tied), 4096):
        at = tied[start : start + 4096]
        one, before = (plain_cells(rows.values[index], rows.codes[index]) for index in (order[at], order[at - 1]))
        first[at] = (one != before).any(axis=1)
    position = np.empty(len(rows), np.intp)
    position[order] = np.cumsum(first) - 1
    return replace(rows.take(order[first]), weights=np.bincount(position, rows.weights).astype(float)), position


def redundant_columns(values: Floats) -> Bools:
    """Which columns of `values` (n, p) are exact linear combinations of earlier ones, as a total is of its parts.

    Such a column adds nothing, and makes every full covariance singular.
    """
    p = values.shape[1]
    probed = probe(values)
    complete = probed[~np.isnan(probed).any(axis=1)]
    if p < 2 or len(complete) < 2 * p + 5:
        return np.zeros(p, bool)
    scaled = fit_scaling(complete).apply(complete)
    covariance = scaled.T @ scaled / len(scaled)
    # The ridge lets the factorisation pass a dependent column; its pivot is what earlier columns leave unexplained.
    unexplained = np.diag(np.linalg.cholesky(covariance + 1e-12 * np.eye(p))) ** 2
    return (unexplained < REDUNDANT_VARIANCE) & (np.diag(covariance) > 0.5)


def _rounding_variances(values: Floats) -> Floats:
    """The variance (p,) that rounding alone gives each column: a class any tighter sits on a single value."""
    gaps = np.diff(np.sort(values.T, axis=1), axis=1)
    return np.where(gaps > 1e-9, gaps, np.inf).min(axis=1, initial=np.inf) ** 2 / 12


def _unexplained(values: Floats) -> Floats:
    """The variance (p,) of each standardised column, given all the others."""
    p, complete = values.shape[1], values[~np.isnan(values).any(axis=1)]
    if p < 2 or len(complete) < 2 * p + 5:
        return np.ones(p)
    covariance = np.cov(complete, rowvar=False) + SMALLEST_VARIANCE * np.eye(p)
    return np.minimum(1 / np.diag(np.linalg.inv(covariance)), 1)
