"""Rows that fit no cluster: far from their own, or with an improbable pattern of answers."""

from dataclasses import dataclass

import numpy as np

from engines.core.arrays import Floats, Ints, row_blocks
from engines.core.components import principal_axes
from engines.core.progress import Tick, portion, silent
from engines.core.sampling import pool_by_content
from engines.mixture.indicators.missing_cells import MissingCells
from engines.mixture.model import Model
from engines.mixture.rows import Rows

FALSE_ALARM = 0.05  # the chance that a table without outliers has any row flagged
SHAPE_ROWS = 2_000
FEWEST_ROWS = 6
MOST_CORRELATED_VARIABLES = 40
TILTS = np.r_[np.linspace(0, 0.9, 19), 0.94, 0.97, 0.99, 0.999, 1.2, 1.5, 2, 3, 5]


@dataclass(frozen=True, eq=False)
class Outliers:
    index: Ints  # the flagged rows, worst first
    scores: Floats  # how unusual each is, on the scale of a normal deviate
    threshold: float  # the score above which a row is flagged; it rises with the number of rows
    count: float  # their total weight
    rows: int  # how many rows the clusters' shapes were estimated from; every row is then scored


def distant_rows(
    values: Floats, labels: Ints, *, weights: Floats | None = None, seed: int = 0, tick: Tick = silent
) -> Outliers:
    """Rows far from their own cluster by a robust Mahalanobis distance. A cluster of a few rows is not judged."""
    pool = pool_by_content(values, np.empty((len(labels), 0), int), labels, weights, tick)
    scores, rng, used = np.full(len(labels), -np.inf), np.random.default_rng(seed), 0
    clusters = pool.by_cluster(labels)
    for done, cluster in enumerate(clusters):
        if cluster.count < FEWEST_ROWS:
            continue
        drawn = values[cluster.draw(SHAPE_ROWS, rng)]
        varies = np.fmax.reduce(drawn, axis=0) > np.fmin.reduce(drawn, axis=0)
        varies &= (~np.isnan(drawn)).sum(axis=0) >= FEWEST_ROWS
        if not varies.any():
            continue
        pulse = portion(tick, done, len(clusters))
        shape, used = _Shape(drawn[:, varies], pulse), used + len(drawn)
        for block in row_blocks(len(cluster.order), 4 * values.shape[1]):
            pulse(block.start / len(cluster.order))
            index = cluster.order[block]
            scores[index] = shape.scores(values[index][:, varies])
    return _flagged(scores, np.ones(len(labels)) if weights is None else weights, used)


def improbable_rows(rows: Rows, model: Model, *, tick: Tick = silent) -> Outliers:
    """Rows that no class of `model` would plausibly produce. The index refers to `rows`.

    A row's surprise in a class is a sum over its answers, so the cumulants add, and the signed root of the Chernoff
    exponent gives its tail probability for exactly the answers that the row has.
    """
    first = np.cumsum(model.columns.n_levels, dtype=int) - np.array(model.columns.n_levels, int)
    # An answer that nobody in a class gave is not impossible there, merely rarer than one in the class's size.
    probabilities = np.hstack([np.empty((model.k, 0)), *model.item_probabilities()])
    chances = np.maximum(probabilities, 0.1 / (rows.total * model.shares[:, None] + 1))
    powers = probabilities[..., None] * chances[..., None] ** -TILTS
    cumulants = np.log(np.add.reduceat(powers, first, axis=1)) if len(first) else powers
    normal = np.where(TILTS < 1, -0.5 * np.log1p(-TILTS.clip(max=0.999)), 1e300 / (model.columns.p + 1))
    precisions = np.linalg.pinv(model.spread, hermitian=True) if model.full else 1 / model.spread.clip(1e-12)
    scores = np.full(len(rows), np.inf)
    for block in row_blocks(len(rows), len(first) + 4 * model.columns.p + len(TILTS)):
        tick(block.start / len(rows))
        values, answered = rows.values[block], rows.codes[block] >= 0
        levels, measured = first + rows.codes[block].clip(0), (~np.isnan(values)).sum(axis=1, keepdims=True)
        for c in range(model.k):
            surprise = -(np.log(chances[c])[levels] * answered).sum(axis=1)
            surprise += _squared_distances(values - model.means[c], precisions[c]) / 2
            exponent = (surprise[:, None] * TILTS - answered @ cumulants[c] - measured * normal).max(axis=1)
            scores[block] = np.minimum(scores[block], np.sqrt(2 * exponent.clip(0)))
    return _flagged(scores, rows.weights, round(rows.total))


class _Shape:
    """The centre and scatter of a cluster's core. Correlations count when there are rows enough to estimate them."""

    def __init__(self, drawn: Floats, tick: Tick) -> None:
        n, p = drawn.shape
        self.origin = np.nanmedian(drawn, axis=0)
        deviation = 1.4826 * np.nanmedian(np.abs(drawn - self.origin), axis=0)
        # Where most rows share one value, the core has no spread to judge the others by.
        self.least = np.where(deviation > 0, 0.25, 1.0)
        self.unit = np.where(deviation > 0, deviation, np.nanstd(drawn, axis=0))
        z = (drawn - self.origin) / self.unit
        self.full = 1 < p <= MOST_CORRELATED_VARIABLES and n >= 5 * p + 10
        self.centre, self.precision, self.freedom = np.zeros(p), np.ones(p), 0.37 * n  # the efficiency of the MAD
        self.overlap = 1.0 if self.full else _overlap(z)
        for step in range(5):
            tick(0)
            deviates = self._deviates(z)
            # First close in on the central rows, so that outliers cannot mask each other; then take back all that fit.
            limit = np.quantile(deviates, 0.8) if step < 2 else np.median(deviates).clip(0) + 3.3
            self._estimate(z[deviates <= limit])
        middle, upper = np.quantile(self._deviates(z).clip(-5), [0.5, 0.84])
        self.middle, self.spread = max(middle, 0), max(upper - middle, 1)

    def scores(self, values: Floats) -> Floats:
        """Normal deviates, lowered if the cluster's own rows scatter more widely than a normal cluster's would."""
        return (self._deviates((values - self.origin) / self.unit, far_only=True) - self.middle) / self.spread

    def _estimate(self, core: Floats) -> None:
        seen = ~np.isnan(core)
        counts = seen.sum(axis=0)
        self.centre = np.nansum(core, axis=0) / counts.clip(1)
        centred = np.nan_to_num(core - self.centre)
        variances = (centred**2).sum(axis=0) / (counts - 1).clip(1)
        if not self.full:
            self.precision, self.freedom = 1 / np.maximum(variances, self.least), max(float(counts.mean()) - 1, 1)
            return
        covariance = np.diag(np.maximum(variances, self.least))
        for _ in range(1 if seen.all() else 6):  # EM: pairwise covariances need not fit together
            filled, doubt = _completed(core - self.centre, np.linalg.inv(covariance))
            covariance = (filled.T @ filled + doubt) / (len(core) - 1)
            covariance += np.diag((self.least - np.diag(covariance)).clip(0) + 1e-3)
        self.precision, self.freedom = np.linalg.inv(covariance), max(float(counts.mean()) - core.shape[1], 1)

    def _deviates(self, z: Floats, far_only: bool = False) -> Floats:
        """Distances as normal deviates, by the F distribution of a new row's distance (Hotelling's T-squared)."""
        from scipy.special import fdtrc, ndtri

        cells = (~np.isnan(z)).sum(axis=1).clip(1)
        inflation = 1 + (z.shape[1] if self.full else 1) / self.freedom
        ratio = _squared_distances(z - self.centre, self.precision) / cells / inflation
        # The distribution function is slow, and no row this near its centre could be flagged.
        far = ratio > 1 + 1.5 * np.sqrt(2 / cells) if far_only else slice(None)
        tail = np.ones(len(z))
        tail[far] = fdtrc((cells[far] / self.overlap).clip(1), self.freedom, ratio[far])
        # Past the smallest float the tail is 0, and the distance itself keeps the worst rows in order.
        return np.where(tail > 1e-300, -ndtri(tail.clip(1e-300, 1 - 1e-12)), 37.1 + np.log1p(ratio))


def _overlap(z: Floats) -> float:
    """How many columns of `z` (n, p) move as one: the top eigenvalue of their correlations, less that of noise."""
    x = np.nan_to_num(z).clip(-3, 3)
    x -= x.mean(axis=0)
    x /= np.linalg.norm(x, axis=0).clip(1e-12)
    top = np.square(x @ principal_axes(x, 1)).sum()
    return max(float(top - (1 + np.sqrt(x.shape[1] / len(x))) ** 2 + 1), 1)


def _completed(centred: Floats, precision: Floats) -> tuple[Floats, Floats]:
    """Rows with missing cells at their conditional means, and the sum (p, p) of their conditional covariances."""
    missing, doubt = np.isnan(centred), np.zeros_like(precision)
    if not missing.any():
        return centred, doubt
    cells, filled = MissingCells(centred), centred.copy()
    completion = cells.complete(precision[:, :, None], np.zeros((1, len(precision))))
    filled.T[missing.T] = completion.means[:, 0]
    for group, covariance in zip(cells.groups, completion.covariances, strict=True):
        doubt += (group.totals @ covariance.ravel()).reshape(doubt.shape)
    return filled, doubt


def _squared_distances(centred: Floats, precision: Floats) -> Floats:
    """Squared Mahalanobis distances (n,) over each row's observed cells; `precision` is (p,) or (p, p)."""
    if precision.ndim == 1:
        return np.nan_to_num(centred) ** 2 @ precision
    filled = _completed(centred, precision)[0]
    return np.einsum("ij,ij->i", filled @ precision, filled).clip(0)


def _flagged(scores: Floats, weights: Floats, used: int) -> Outliers:
    from scipy.special import ndtri

    threshold = -float(ndtri(FALSE_ALARM / max(float(weights.sum()), 1)))
    index = np.flatnonzero((scores > threshold) & (weights > 0))
    index = index[np.argsort(-scores[index], kind="stable")]
    return Outliers(index, scores[index], threshold, float(weights[index].sum()), used)
