"""Placing the rows of two groups on the line that best tells them apart."""

from dataclasses import dataclass

import numpy as np

from engines.arrays import Bools, Floats
from engines.separation.sample import Sample, quantiles

RIDGE = 0.5
BORROW = 3.0
FAR = 2.0
LOST = 0.15


@dataclass(frozen=True, eq=False)
class Axis:
    scores: Floats  # (m,)
    weights: Floats  # (m,)
    second: Bools  # (m,) whether the row belongs to the second group
    step: float  # the widest gap that rounding alone leaves between scores


@dataclass(frozen=True, eq=False)
class Cloud:
    """One group's rows, and their centre and scatter with the wildest left out."""

    values: Floats  # (m, p)
    weights: Floats  # (m,)
    core: Floats  # (m,) the weights, but 0 for wild rows
    centre: Floats  # (p,)
    scatter: Floats  # (p, p)
    radius: float  # the median distance from the centre

    @property
    def size(self) -> float:
        return float(self.weights.sum())


def gather(sample: Sample, inside: Bools) -> Cloud:
    values, weights = sample.values[inside], sample.weights[inside]
    distances = np.sqrt(np.nanmean((values - mean(values, weights)) ** 2, axis=1))
    radius, upper = quantiles(distances, weights, (0.5, 0.75))
    core = np.where(distances <= FAR * upper + 1e-9, weights, 0)
    centre = mean(values, core)
    residuals = np.nan_to_num(values - centre)
    return Cloud(values, weights, core, centre, (residuals.T * core) @ residuals, float(radius))


def mean(values: Floats, weights: Floats) -> Floats:
    """The mean (p,) of the observed cells; 0 for a column that has none."""
    return weights @ np.nan_to_num(values) / np.maximum(weights @ ~np.isnan(values), 1e-300)


def project(first: Cloud, other: Cloud, rest: list[Cloud], steps: Floats) -> Axis:
    """Fisher's discriminant, with each row scored on the line that the other rows give."""
    values = np.vstack([first.values, other.values])
    weights, core = np.r_[first.weights, other.weights], np.r_[first.core, other.core]
    second = np.arange(len(values)) >= len(first.values)
    p = values.shape[1]
    missing = np.isnan(values)
    doubt = np.zeros(p)
    if missing.any():
        values, doubt = _filled(values, missing, core)
    sizes = np.array([first.core.sum(), other.core.sum()])
    centres = np.array([(core * ~second) @ values, (core * second) @ values]) / sizes[:, None]
    residuals = values - centres[second.astype(int)]
    scatter, count = (residuals.T * core) @ residuals + np.diag(doubt * (core @ missing)), sizes.sum()
    if rest:
        others = sum(cloud.core.sum() for cloud in rest)
        share = min(1, BORROW * p / others)
        scatter += share * sum(cloud.scatter for cloud in rest)
        count += share * others
    variances = np.diag(scatter) / count
    ridge = RIDGE * p * (variances + variances.mean()) / 2 + count * (steps**2 / 12 + 1e-9)
    precision = np.linalg.inv(scatter + np.diag(ridge))
    apart = centres[1] - centres[0]
    direction = precision @ apart

    own = sizes[second.astype(int)]
    left_out = np.minimum(core, 1)
    pull = left_out / np.maximum(own - left_out, 0.5)
    sign = np.where(second, 1.0, -1.0)
    rr, rd, dd = ((residuals @ precision) * residuals).sum(axis=1), residuals @ direction, apart @ direction
    # Without the row, the line is apart - sign * pull * r, and the row lies sign * apart / 2 + (1 + pull / 2) * r from its middle.
    boost = own * pull / np.maximum(1 - own * pull * rr, 1e-9)
    r_line = rd - sign * pull * rr
    d_line = dd - sign * pull * rd
    length = d_line - sign * pull * r_line + boost * r_line**2
    along = sign * d_line / 2 + (1 + pull / 2) * r_line + boost * r_line * (sign * rd / 2 + (1 + pull / 2) * rr)
    scores = along / np.sqrt(np.maximum(length, 1e-300))
    unit = direction / np.sqrt(max(dd, 1e-300))
    if missing.any():
        lost = missing @ (unit**2 * doubt)
        sure = lost <= max(LOST * (dd / 4 + 1 / count), quantiles(lost, weights, 0.4))
        if (sure & second).any() and (sure & ~second).any():
            scores, weights, second = scores[sure], weights[sure], second[sure]
    return Axis(scores, weights, second, float(np.abs(unit * steps).max()))


def _filled(values: Floats, missing: Bools, weights: Floats) -> tuple[Floats, Floats]:
    """Missing cells predicted from the rest of their row, and each column's variance (p,) about that prediction."""
    filled = np.nan_to_num(values - mean(values, weights))
    p, total = values.shape[1], weights.sum()
    doubt = weights @ filled**2 / total
    for _ in range(5):
        scatter = (filled.T * weights) @ filled + np.diag(doubt * (weights @ missing))
        precision = np.linalg.inv(scatter + np.diag(np.diag(scatter) * p / total + 1e-9)) * total
        doubt = 1 / np.diag(precision)
        for j in np.flatnonzero(missing.any(axis=0)):
            filled[missing[:, j], j] -= filled[missing[:, j]] @ precision[j] * doubt[j]
    return filled, doubt
