"""Kinds that shade into each other: no gap, but more than one population, however skewed, would give."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from engines.core.arrays import Floats, Ints
from engines.core.components import principal_axes
from engines.core.estimates import quantiles
from engines.core.scaling import fit_scaling
from engines.core.space import best_powers, yeo_johnson
from engines.robust.climb import PLAIN_EQUAL, fit_runs, spheres
from engines.robust.starts import best_centres
from engines.structure.axis import gather, project
from engines.structure.dip import measure_dip, two_bells
from engines.structure.sample import Sample

AXES = 3  # kinds that differ only along a later principal component are not sought
THINNEST = 0.1  # of the first one's spread: a thinner component is often only the bend of a line
MOST_KINDS = 3  # within one group
COARSEST = 0.5  # in standard deviations: with larger steps between its values, a scale has heaps that pass for kinds
LARGEST_HEAP = 0.25  # so has one on which this share of the rows have one value, such as zero
FEWEST_ROWS = 20  # of a kind: fewer are too often a tail
# No real population is exactly normal, so the gain that is needed grows with the rows. Where the density does not dip
# at all, a skewed size that all the columns share can explain far more of it.
DEPTHS, GAINS_PER_ROW = (0, 0.2), (0.3, 0.05)
FEWEST_RATINGS, RATINGS_SHARE = 8, 0.8  # of the columns, to make a battery
RATINGS_GAIN = 0.03  # for each row and further kind; the floor and ceiling of a scale give up to 0.02
BELLS = 1.0  # by so many standard errors, two bells must fit each pair of neighbours better than one flat hill


@dataclass(frozen=True, eq=False)
class Kinds:
    labels: Ints
    gain: float  # in BIC, over one population


def overlapping_kinds(sample: Sample, least_gain: float, least_share: float) -> Kinds | None:
    """Whether two or three normal kinds of one shape beat one population, along the leading principal components."""
    weights, total = sample.weights, sample.weights.sum()
    scores: Floats = _scores(sample) if total >= 2 * FEWEST_ROWS else np.empty(0)
    if not scores.size:
        return None
    starts: list[Ints] = [
        np.searchsorted(quantiles(axis, weights, tuple(np.arange(1, k) / k)), axis)
        for k in range(2, MOST_KINDS + 1)
        for axis in map(np.asarray, scores.T)
    ]
    one, *runs = fit_runs(scores, weights, [np.zeros(len(scores), int), *starts], PLAIN_EQUAL)
    found = []
    for k in range(2, MOST_KINDS + 1):
        best = max((run for run in runs if len(run.components.means) == k), key=lambda run: run.loglik, default=one)
        gain = 2 * (best.loglik - one.loglik) - (k - 1) * (scores.shape[1] + 1) * np.log(total)
        sized = np.bincount(best.labels, weights, k).min() >= max(FEWEST_ROWS, least_share * total)
        if sized and gain > least_gain and _are_kinds(scores, weights, best.labels, gain / total):
            found.append(Kinds(best.labels, gain))
    return max(found, key=lambda kinds: kinds.gain, default=None)


def further_kinds(sample: Sample, groups: int) -> Kinds | None:
    """In a battery of ratings that has shown some `groups`, any more that lie apart on its traits.

    Errors of measurement fill the gaps between them. One covariance is fitted to all the rows, which tells a kind from
    chance far better than the rows of one group could.
    """
    weights, total, scaling = sample.weights, sample.weights.sum(), fit_scaling(sample.values, sample.weights)
    coarse = sample.steps >= COARSEST * scaling.scale
    if coarse.sum() < max(FEWEST_RATINGS, RATINGS_SHARE * len(coarse)):
        return None
    z = np.nan_to_num(scaling.apply(sample.values))
    scores = z @ principal_axes(z, AXES, weights)
    scores = scores[:, weights @ scores**2 >= total]  # the components that hold more than one item does
    if not scores.size:
        return None
    ks = range(groups, groups + MOST_KINDS)
    starts = [spheres(best_centres(scores, weights[None], k)[0]).log_odds(scores).argmax(axis=1) for k in ks]
    runs = fit_runs(scores, weights, starts, PLAIN_EQUAL)
    bic = np.array([len(run.components.means) * (scores.shape[1] + 1) * np.log(total) - 2 * run.loglik for run in runs])
    best = int(np.argmin(bic + RATINGS_GAIN * total * np.arange(len(ks))))
    sized = np.bincount(runs[best].labels, weights, ks[best]).min() >= FEWEST_ROWS
    return Kinds(runs[best].labels, bic[0] - bic[best]) if best and sized else None


def _scores(sample: Sample) -> Floats:
    """Standardised components of the finely measured columns, evened out."""
    weights, scaling = sample.weights, fit_scaling(sample.values, sample.weights)
    heaps = [np.bincount(np.unique(x, return_inverse=True)[1], weights * ~np.isnan(x)).max() for x in sample.values.T]
    fine = (sample.steps < COARSEST * scaling.scale) & (np.array(heaps) < LARGEST_HEAP * weights.sum())
    if not fine.any():
        return np.empty(0)
    z = scaling.apply(sample.values)[:, fine]
    z = yeo_johnson(z, best_powers(z, weights))
    z = np.nan_to_num(fit_scaling(z, weights).apply(z))
    scores = z @ principal_axes(z, AXES, weights)
    spread = np.sqrt(weights @ scores**2 / weights.sum())
    kept = spread > THINNEST * spread[0]
    return scores[:, kept] / spread[kept]


def _are_kinds(scores: Floats, weights: Floats, labels: Ints, gain_per_row: float) -> bool:
    """A flat or skewed population is also fitted better by several bells than by one."""
    sample = Sample(scores, weights, np.arange(len(scores)), np.zeros(scores.shape[1]))
    clouds = [gather(sample, labels == c) for c in range(labels.max() + 1)]
    pairs = sorted(combinations(clouds, 2), key=lambda two: float(np.linalg.norm(two[0].centre - two[1].centre)))
    axes = [project(*pair, [], sample.steps) for pair in pairs[: len(clouds) - 1]]
    needed = np.interp(min(measure_dip(axis).depth for axis in axes), DEPTHS, GAINS_PER_ROW)
    return bool(gain_per_row > needed) and all(two_bells(axis) > BELLS for axis in axes)
