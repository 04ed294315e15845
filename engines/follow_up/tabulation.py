"""One variable among the rows assigned to each cluster, and what sets a cluster apart. Nothing here is a test."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engines.core.arrays import Floats, Ints
from engines.core.estimates import quantiles, ratio

SMALL_EFFECT = 0.2  # Cohen's bound for a small standardised difference; anything less sets no cluster apart
MIDDLE = 0.3  # a cluster at least this far from both ends of the clusters' range is neither high nor low
FEWEST_ANSWERING = 0.25  # of a cluster; what fewer say is not what the cluster is like
SKEWED = 1.0  # Bulmer's bound for a highly skewed distribution


@dataclass(frozen=True)
class Amounts:
    """Arrays have an entry for each of k clusters, and then one for all rows. NaN is unknown."""

    base: Floats  # the weight of the rows that have a value
    mean: Floats
    sd: float  # over all rows
    median: Floats | None  # if the variable is skewed
    even_mean: Floats  # on a scale without the skew
    even_sd: float
    within: float  # the standard deviation on that scale within a cluster
    knots: Floats | None  # evenly spaced quantiles, which map a skewed value to that scale

    @property
    def usual(self) -> Floats:
        return self.mean if self.median is None else self.median

    def affinity(self, values: Floats) -> Floats:
        """The log-density (n, k) of each value in each cluster, less a constant."""
        distances = (_evened(values, self.knots)[:, None] - self.even_mean[:-1]) / max(self.within, self.even_sd / 20)
        return -0.5 * distances**2 if self.even_sd > 0 else np.zeros_like(distances)


@dataclass(frozen=True)
class Answers:
    base: Floats  # (k + 1,)
    shares: Floats  # (k + 1, levels)

    def affinity(self, codes: Ints) -> Floats:
        smoothed = (np.nan_to_num(self.shares) * self.base[:, None] + self.shares[-1]) / (self.base[:, None] + 1)
        return np.where(codes[:, None] < 0, np.nan, np.log(smoothed[:-1].clip(1e-9)).T[codes])


@dataclass(frozen=True)
class Trait:
    variable: int
    level: int | None
    size: float  # the gap to the other rows, in standard deviations
    middle: bool = False  # other clusters lie well above and well below

    @property
    def notable(self) -> bool:
        return abs(self.size) >= SMALL_EFFECT and not self.middle


def amounts(values: Floats, labels: Ints, k: int, weights: Floats, skewed: bool | None = None) -> Amounts:
    """With `skewed` None, the values tell."""
    seen = ~np.isnan(values)
    values, labels, weights = (values, labels, weights) if seen.all() else (values[seen], labels[seen], weights[seen])
    base = _with_total(np.bincount(labels, weights, k))

    def moments(x: Floats) -> tuple[Floats, float, Floats]:
        mean = ratio(_with_total(np.bincount(labels, weights * x, k)), base)
        unit = np.abs(x - mean[-1]).max(initial=0) or 1.0  # or the squares of tiny values would vanish
        z = (x - mean[-1]) / unit
        return mean, float(np.sqrt(ratio(weights @ (z * z), base[-1]))) * unit, z

    mean, sd, z = moments(values)
    if skewed is None:
        skewed = bool(sd > 0 and (weights @ (z * z * z)) * base[-1] ** 0.5 > SKEWED * (weights @ (z * z)) ** 1.5)
    median, knots, even, even_mean, even_sd = None, None, values, mean, sd
    if skewed and len(values):
        members = [*(labels == c for c in range(k)), labels >= 0]
        median = np.array([quantiles(values[own], weights[own], 0.5) if own.any() else np.nan for own in members])
        knots = np.quantile(values, np.linspace(0, 1, 41))
        even_mean, even_sd, _ = moments(even := _evened(values, knots))
    return Amounts(base, mean, sd, median, even_mean, even_sd, moments(even - even_mean[labels])[1], knots)


def answers(codes: Ints, levels: int, labels: Ints, k: int, weights: Floats) -> Answers:
    cells = np.bincount(labels.astype(np.intp) * (levels + 1) + codes + 1, weights, k * (levels + 1))
    counts = _with_total(cells.reshape(k, -1)[:, 1:])
    return Answers(counts.sum(axis=1), ratio(counts, counts.sum(axis=1, keepdims=True)))


def traits(columns: Sequence[Amounts | Answers], sizes: Floats) -> list[list[Trait]]:
    """For each cluster, each variable that enough of it answered, the most telling first.

    A cluster is compared with the other rows, since a large one is always close to the overall mean.
    """
    found: list[list[Trait]] = [[] for _ in sizes]
    for j, column in enumerate(columns):
        base = column.base[:-1]
        each = column.shares if isinstance(column, Answers) else column.even_mean[:, None]
        sd = np.sqrt(each[-1] * (1 - each[-1])) if isinstance(column, Answers) else np.array([column.even_sd])
        gaps = (each[:-1] - each[-1]) * ratio(base.sum(), base.sum() - base - 1e-9)[:, None]
        known = np.flatnonzero((base >= FEWEST_ANSWERING * sizes) & np.isfinite(gaps).all(axis=1))
        for c in known.tolist():
            # A level is picked by its gap in share, or a rare one would win on its tiny variance. What a cluster has
            # says more than what it lacks, so a lacking level must have twice the gap to be named.
            level = int(np.argmax(np.maximum(gaps[c], -gaps[c] / 2)))
            place = ratio(each[c, level] - each[known, level].min(), np.ptp(each[known, level]))
            size, middle = float(np.nan_to_num(ratio(gaps[c, level], sd[level]))), bool(MIDDLE < place < 1 - MIDDLE)
            found[c].append(Trait(j, level if isinstance(column, Answers) else None, size, middle))
    return [sorted(each, key=lambda trait: (not trait.notable, -round(abs(trait.size), 9))) for each in found]


def _evened(values: Floats, knots: Floats | None) -> Floats:
    if knots is None:
        return values
    distinct, place = np.unique(knots, return_inverse=True)
    return np.where(
        np.isnan(values),
        np.nan,
        np.interp(values, distinct, np.bincount(place, range(len(knots))) / np.bincount(place)),
    )


def _with_total(by_cluster: np.ndarray) -> Floats:
    return np.concatenate([by_cluster, by_cluster.sum(axis=0, keepdims=True)]).astype(float)
