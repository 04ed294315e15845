"""Placing new rows in a tree's clusters: each goes to the cluster whose mean is nearest in the tree's own metric."""

from dataclasses import dataclass

import numpy as np

from engines.core.arrays import Bools, Floats, Ints, row_blocks
from engines.core.centres import nearest_centre
from engines.core.distances import column_ranges, correlation_measure, row_shapes, split_columns
from engines.core.scaling import observed_means


@dataclass(frozen=True)
class Prototypes:
    """Plain values only: `dataclasses.asdict` gives JSON, and `Prototypes(**that)` reads it back."""

    metric: str
    ordinal: list[bool]  # For each column of codes.
    means: list[list[float]]  # By cluster, then by continuous and ordinal column.
    ranges: list[float]  # What a difference in each of those columns is divided by.
    shares: list[list[list[float]]]  # By nominal column, then by cluster, then by level.


def prototypes(
    labels: Ints,
    continuous: Floats | None,
    codes: Ints | None = None,
    ordinal: Bools | None = None,
    metric: str = "euclidean",
) -> Prototypes:
    """Summarise clusters 0 to k - 1 of the rows given to `grow_tree`. A cluster with no cell takes the column's."""
    numbers, nominal = split_columns(continuous, codes, ordinal, metric)
    if metric == "correlation":
        numbers = row_shapes(numbers)
    members = [labels == cluster for cluster in range(labels.max() + 1)]

    def means(table: Floats) -> list[list[float]]:
        overall = observed_means(table)
        return [np.where(np.isnan(table[m]).all(axis=0), overall, observed_means(table[m])).tolist() for m in members]

    def indicators(column: Ints) -> Floats:
        return np.where(column < 0, np.nan, column == np.arange(max(column.max() + 1, 1)))

    ranges = column_ranges(numbers) if metric == "gower" else np.ones(numbers.shape[1])
    ranked = [] if ordinal is None else [bool(flag) for flag in ordinal]
    return Prototypes(
        metric, ranked, means(numbers), ranges.tolist(), [means(indicators(c[:, None])) for c in nominal.T]
    )


def place(summary: Prototypes, continuous: Floats | None, codes: Ints | None = None) -> Ints:
    """The nearest cluster of each new row, scaled and coded like the fitted ones; -1 if it has nothing to compare.

    A nominal answer is as far from a cluster as the share of that cluster's rows that answered otherwise.
    """
    ordinal = np.array(summary.ordinal) if summary.ordinal else None
    numbers, nominal = split_columns(continuous, codes, ordinal, summary.metric)
    means = np.array(summary.means)
    if summary.metric == "euclidean":
        return nearest_centre(numbers, means)
    k, labels = len(means), np.empty(len(numbers), np.intp)
    for rows in row_blocks(len(numbers), means.size + k):
        if summary.metric == "correlation":
            apart = correlation_measure(np.vstack([means, numbers[rows]]))(slice(k, None), slice(k))
        else:
            apart = _absolute_gaps(summary, means, numbers[rows], nominal[rows])
        labels[rows] = np.where(np.isnan(apart[:, 0]), -1, apart.argmin(axis=1))
    return labels


def _absolute_gaps(summary: Prototypes, means: Floats, numbers: Floats, nominal: Ints) -> Floats:
    apart = np.nansum(np.abs(numbers[:, None] - means) / np.array(summary.ranges), axis=2)
    compared = (~np.isnan(numbers)).sum(axis=1)
    for column, table in zip(nominal.T, summary.shares, strict=True):
        shares = np.array(table).T
        known = (column >= 0) & (column < len(shares))
        apart[known] += 1 - shares[column[known]]
        compared += known
    return np.where(compared[:, None] > 0, apart, np.nan)
