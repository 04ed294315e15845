"""The cubic clustering criterion (Sarle 1983): R² against what one uniform cloud of the same shape would give."""

import math
from dataclasses import dataclass

import numpy as np

from engines.core.arrays import Floats, Ints, row_blocks
from engines.core.progress import Tick, silent
from engines.core.scaling import observed_means, safe_unit

ROWS_PER_CLUSTER = 5  # With fewer, the approximation fails and the criterion is undefined.
NEGLIGIBLE_EIGENVALUE = 1e-13  # Relative to the largest: the rounding error left by collinear columns.


@dataclass(frozen=True)
class Spectrum:
    """All that the criterion needs to know of a table. It does not depend on k, so compute it once."""

    rows: float
    deviations: Floats  # Square roots of the positive covariance eigenvalues, largest first.


def covariance_spectrum(values: Floats, weights: Floats | None = None, tick: Tick = silent) -> Spectrum:
    """The spectrum of `values` (n, p). A weight counts as that many rows; a pair of columns uses the rows it has."""
    unit = safe_unit(values)
    if unit != 1:
        values = values / unit
    weights = np.ones(len(values)) if weights is None else weights
    centre = observed_means(values, weights)
    wide = values.shape[1] > len(values)
    matrix, rows = _row_products(values - centre, weights) if wide else _covariance(values, weights, centre, tick)
    eigenvalues = np.linalg.eigvalsh(matrix)[::-1]
    positive = eigenvalues[eigenvalues > NEGLIGIBLE_EIGENVALUE * eigenvalues.max(initial=0)]
    return Spectrum(rows, np.sqrt(positive) * unit)


def expected_rsq(spectrum: Spectrum, k: int) -> float:
    """The R² of k clusters in uniform data; NaN where it is undefined."""
    return _expectation(spectrum, k)[0]


def cubic_criterion(spectrum: Spectrum, k: int, rsq: float) -> float:
    """The CCC of k clusters that explain `rsq`: 0 for one cluster, and NaN where it is undefined."""
    if k == 1:
        return 0.0
    expected, dimensions = _expectation(spectrum, k)
    if not expected > 0 or math.isnan(rsq):
        return math.nan
    # A perfect fit is the best possible result, so it gets a large finite value.
    ratio = (1 - expected) / max(1 - rsq, 1e-12)
    return math.log(ratio) * math.sqrt(spectrum.rows * dimensions / 2) / (0.001 + expected) ** 1.2


def rsq_as_if_complete(values: Floats, weights: Floats, labels: Ints, centres: Floats) -> float:
    """The R² that clusters of incomplete rows would have on complete ones, which is what the criterion expects.

    A row with few cells is close to some centre by luck, so the plain R² would find clusters in any data. Here each
    cluster's spread is measured on the most complete quarter of its rows.
    """
    blocks, mean = list(row_blocks(*values.shape)), observed_means(values, weights)
    squares = sum(weights[rows] @ np.nan_to_num(values[rows] - mean) ** 2 for rows in blocks)
    variances = squares / np.maximum(sum(weights[rows] @ ~np.isnan(values[rows]) for rows in blocks), 1e-300)
    # For each cluster and number of missing cells: the weight, the sum of squares, and the same without clusters.
    sums = np.zeros((3, len(centres), values.shape[1] + 1))
    for rows in blocks:
        gaps = values[rows] - centres[labels[rows]]
        missing = np.isnan(gaps)
        amounts = np.ones(len(gaps)), np.nansum(gaps**2, axis=1), ~missing @ variances
        for total, amount in zip(sums, amounts, strict=True):
            np.add.at(total, (labels[rows], missing.sum(axis=1)), weights[rows] * amount)
    weight, within, overall = sums[:, :, :-1].cumsum(axis=2)
    enough = np.arange(len(centres)), (weight >= weight[:, -1:] / 4).argmax(axis=1)
    return float(1 - np.average(within[enough] / np.maximum(overall[enough], 1e-300), weights=weight[:, -1]))


def _expectation(spectrum: Spectrum, k: int) -> tuple[float, int]:
    """Expected R², and p*: the number of directions in which k equal cubes would divide the cloud."""
    n = spectrum.rows
    if k == 1:
        return 0.0, 0
    if k > n / ROWS_PER_CLUSTER or not len(spectrum.deviations):
        return math.nan, 0
    logs = np.log(spectrum.deviations / spectrum.deviations[0])
    trials = np.arange(1, min(len(logs), k - 1) + 1)
    log_edges = (np.cumsum(logs[: len(trials)]) - math.log(k)) / trials
    dimensions = int(trials[logs[: len(trials)] >= log_edges][-1])
    u = np.exp(logs - log_edges[dimensions - 1])
    divided, whole = u[:dimensions], u[dimensions:]
    within = (1 / (n + divided)).sum() + (whole**2 / (n + whole)).sum()
    return float(1 - within / (u**2).sum() * (n - k) ** 2 / n * (1 + 4 / n)), dimensions


def _covariance(values: Floats, weights: Floats, centre: Floats, tick: Tick) -> tuple[Floats, float]:
    n, p = values.shape
    products, pairs = np.zeros((p, p)), np.zeros((p, p))
    complete = rows = 0.0
    # Blocks of at least 512 rows, or adding up the p x p products would cost more than computing them.
    for part in row_blocks(n, min(p, 256)):
        tick(part.start / n)
        block, weight = values[part] - centre, weights[part]
        root = np.sqrt(weight)[:, None]
        missing = np.isnan(block)
        if missing.any():
            block[missing] = 0
            seen = ~missing * root
            pairs += seen.T @ seen
            rows += weight[~missing.all(axis=1)].sum()
        else:
            complete += weight.sum()
        if (weight != 1).any():
            block *= root
        products += block.T @ block
    return products / np.maximum(pairs + complete - 1, 1), float(rows + complete)


def _row_products(centred: Floats, weights: Floats) -> tuple[Floats, float]:
    """An n x n matrix with the covariance's positive eigenvalues, for tables with more columns than rows."""
    seen = ~np.isnan(centred)
    scaled = np.where(seen, centred, 0) * np.sqrt(weights[:, None] / np.maximum(weights @ seen - 1, 1))
    return scaled @ scaled.T, float(weights @ seen.any(axis=1))
