"""Placing the rows of two groups on the line that best tells them apart."""

from dataclasses import dataclass

import numpy as np

from engines.core.arrays import Bools, Floats
from engines.core.estimates import quantiles
from engines.core.filling import learn_to_fill
from engines.core.scaling import observed_means
from engines.structure.sample import Sample

WILD = 2.0  # times the upper quartile of a group's distances from its centre
BORROWED_ROWS = 10  # per column: how many rows' worth of scatter the other groups lend to a pair
RIDGE_ROWS = 0.1, 30  # per column: the least and the most rows' worth of uncorrelated scatter that is added
MOST_DOUBT = 0.15  # of the variance along the line: a row whose missing cells leave more is not placed on it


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


def gather(sample: Sample, inside: Bools) -> Cloud:
    values, weights = sample.values[inside], sample.weights[inside]
    distances = np.linalg.norm(np.nan_to_num(values - observed_means(values, weights)), axis=1)
    radius, upper = quantiles(distances, weights, (0.5, 0.75))
    core = np.where(distances <= WILD * upper + 1e-9, weights, 0)
    centre = observed_means(values, core)
    residuals = np.nan_to_num(values - centre)
    return Cloud(values, weights, core, centre, (residuals.T * core) @ residuals, float(radius))


def separations(pairs: list[tuple[Cloud, Cloud]], steps: Floats) -> Floats:
    """How many of their mean standard deviations lie between each two centres, along Fisher's discriminant.

    It is far quicker than measuring a dip, and so says which dips are worth measuring.
    """
    sizes = np.array([[cloud.core.sum() for cloud in pair] for pair in pairs])[:, :, None, None]
    scatters = np.array([[cloud.scatter for cloud in pair] for pair in pairs])
    between = np.array([b.centre - a.centre for a, b in pairs])[:, :, None]
    p, pooled = len(steps), scatters.sum(axis=1, keepdims=True) / sizes.sum(axis=1, keepdims=True)
    own = (scatters + p * pooled * np.eye(p)) / (sizes + p) + np.diag(steps**2 / 4 + 1e-9)
    direction = np.linalg.solve(own.sum(axis=1), between)
    spreads = np.sqrt((own @ direction[:, None] * direction[:, None]).sum(axis=(2, 3))).mean(axis=1)
    return (between * direction).sum(axis=(1, 2)) / spreads.clip(1e-300)


def project(first: Cloud, other: Cloud, rest: list[Cloud], steps: Floats) -> Axis:
    """Fisher's discriminant of two groups. `steps` (p,) says what each column is rounded to."""
    values = np.vstack([first.values, other.values])
    weights, core = np.concatenate([first.weights, other.weights]), np.concatenate([first.core, other.core])
    second = np.arange(len(values)) >= len(first.values)
    missing = np.isnan(values)
    doubt: Floats = np.zeros(len(steps))
    if missing.any():
        # The groups play no part: filling in a group's own mean would dig a gap between them.
        values, overall = learn_to_fill(values - observed_means(values, core), core)
        doubt = 1 / np.diag(overall)
    members = np.array([core * ~second, core * second])
    sizes, side = members.sum(axis=1), second.astype(np.intp)
    centres = members @ values / sizes[:, None]
    between, residuals = centres[1] - centres[0], values - centres[side]
    scatter, count = (residuals.T * core) @ residuals + np.diag(doubt * (core @ missing)), sizes.sum()
    if rest:
        others = sum(cloud.core.sum() for cloud in rest)
        share = min(1, BORROWED_ROWS * len(steps) / others)
        scatter += share * sum(cloud.scatter for cloud in rest)
        count += share * others
    precision = np.linalg.inv(_shrunk(scatter + np.diag(count * (steps**2 / 12 + 1e-9)), count))
    scores = _held_out(residuals, between, precision, 2.0 * side - 1, sizes[side], np.minimum(core, 1))
    squared_gap = between @ precision @ between
    direction = precision @ between / np.sqrt(max(squared_gap, 1e-300))
    if missing.any():
        # Filled-in rows pile up in the middle, and would hide a gap.
        unknown = missing @ (direction**2 * doubt)
        sure = unknown <= max(MOST_DOUBT * (squared_gap / 4 + 1 / count), quantiles(unknown, weights, 0.4))
        if (sure & second).any() and (sure & ~second).any():
            scores, weights, second = scores[sure], weights[sure], second[sure]
    return Axis(scores, weights, second, float(np.abs(direction * steps).max()))


def _held_out(residuals: Floats, between: Floats, precision: Floats, sign: Floats, size: Floats, own: Floats) -> Floats:
    """Each row's place (m,) on the line that the other rows give, measured from its middle.

    A line fitted to the rows themselves finds a gap in any table with enough columns. Taking weight `own` of a row
    with residual r out of its group of `size` moves that centre by -pull·r, and lowers the scatter by size·pull·rr′,
    whose inverse follows from the Sherman-Morrison formula. Only three inner products are needed.
    """
    direction = precision @ between
    rr, rd, dd = ((residuals @ precision) * residuals).sum(axis=1), residuals @ direction, between @ direction
    pull = own / np.maximum(size - own, 0.5)
    boost = size * pull / np.maximum(1 - size * pull * rr, 1e-9)
    # The line is now between - sign·pull·r, and the row lies sign·between/2 + (1 + pull/2)·r from its middle.
    r_line, d_line = rd - sign * pull * rr, dd - sign * pull * rd
    along = sign * d_line / 2 + (1 + pull / 2) * r_line + boost * r_line * (sign * rd / 2 + (1 + pull / 2) * rr)
    return along / np.sqrt(np.maximum(d_line - sign * pull * r_line + boost * r_line**2, 1e-300))


def _shrunk(scatter: Floats, count: float) -> Floats:
    """`scatter` (p, p), its correlations damped as far as `count` rows could show them by chance."""
    p, squares = len(scatter), np.diag(scatter)
    seen, chance = (scatter**2 / np.outer(squares, squares)).sum() - p, p * (p - 1) / count
    least, most = (rows * p / count for rows in RIDGE_ROWS)
    return scatter + np.diag(np.clip(2 * chance / max(seen - chance, 1e-9), least, most) * squares)
