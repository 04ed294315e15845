"""A mixture that resists outliers and collinearity: Student's t components (Peel and McLachlan, 2000), each with a
covariance shrunk toward the pooled one. Many runs, of any numbers of classes, climb at once.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engines.core.arrays import Floats, Ints, row_blocks
from engines.core.progress import Tick, silent

MOST_STEPS = 30  # from a k-means start, labels seldom change after so many
SETTLED = 1e-4  # of log-likelihood for each row in one step


@dataclass(frozen=True)
class Shape:
    freedom: float  # of the t distribution: fewer lets outliers count for less
    borrowed_rows: float  # for each column: how many rows' worth of the pooled covariance a class takes
    ridge: float  # the share of each pooled variance that is added, so that a thin sheet is not tiled with classes


ROBUST = Shape(freedom=8, borrowed_rows=1, ridge=0.05)
PLAIN_EQUAL = Shape(freedom=1e6, borrowed_rows=1e9, ridge=0)  # normal classes with one covariance


@dataclass(frozen=True, eq=False)
class Components:
    """Classes as t distributions. `precisions` may be empty: the classes are then spheres of one size."""

    means: Floats  # (k, p)
    log_weights: Floats  # (k,) the log of the share, less half the log of the determinant
    precisions: Floats  # (k, p, p)

    def reordered(self, order: Ints) -> "Components":
        precisions = self.precisions[order] if self.precisions.size else self.precisions
        return Components(self.means[order], self.log_weights[order], precisions)

    def log_odds(self, points: Floats) -> Floats:
        """(n, k), up to a constant for each row."""
        if not self.precisions.size:
            return points @ self.means.T - (self.means**2).sum(axis=1) / 2
        pairs = zip(self.means, self.precisions, strict=True)
        distances = np.array([((points - mean) @ precision * (points - mean)).sum(axis=1) for mean, precision in pairs])
        return self.log_weights + _log_kernel(distances.T, ROBUST.freedom, points.shape[1])

    def membership(self, points: Floats) -> Floats:
        odds = np.vstack([self.log_odds(points[rows]) for rows in row_blocks(*points.shape)])
        odds = np.exp(odds - odds.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)


def spheres(means: Floats) -> Components:
    return Components(np.asarray(means, float), np.zeros(len(means)), np.empty(0))


@dataclass(frozen=True, eq=False)
class Run:
    components: Components
    labels: Ints
    loglik: float  # up to a constant that is the same for every run of one shape


def fit_runs(
    points: Floats, weights: Floats, starts: Sequence[Ints], shape: Shape = ROBUST, tick: Tick = silent
) -> list[Run]:
    """One run from each partition in `starts`. `weights` is (n,), or (runs, n) if each run has its own resample."""
    n, p = points.shape
    upper, diagonal = np.triu_indices(p), np.arange(p)
    statistics = np.vstack([np.ones(n), points.T, points.T[upper[0]] * points.T[upper[1]]], dtype=np.float32)
    square = np.empty((p, p), np.intp)
    square[upper] = square.T[upper] = np.arange(1 + p, len(statistics))
    twice = np.where(upper[0] == upper[1], 1.0, 2.0)
    weights = np.broadcast_to(weights.astype(np.float32), (len(starts), n))
    members = [labels == np.unique(labels)[:, None] for labels in starts]
    climbing, sizes = np.arange(len(starts)), np.array([len(member) for member in members])
    membership: Floats = np.vstack(members, dtype=np.float32)
    pull, last = np.ones_like(membership), np.full(len(starts), -np.inf)
    found: dict[int, Run] = {}
    for step in range(MOST_STEPS):
        tick(step / MOST_STEPS)
        first, run = np.cumsum(sizes) - sizes, np.repeat(np.arange(len(sizes)), sizes)
        totals = weights.sum(axis=1, dtype=float)
        membership *= weights[run]
        counts, sums = membership.sum(axis=1, dtype=float) + 1e-9, ((membership * pull) @ statistics.T).astype(float)
        means = sums[:, 1 : p + 1] / (sums[:, :1] + 1e-12)
        scatter = sums[:, square] - sums[:, 1 : p + 1, None] * means[:, None]
        pooled, borrowed = (np.add.reduceat(scatter, first) / totals[:, None, None])[run], shape.borrowed_rows * p
        covariance = (scatter + borrowed * pooled) / (counts + borrowed)[:, None, None]
        covariance[:, diagonal, diagonal] += shape.ridge * pooled[:, diagonal, diagonal] + 1e-4
        precision = np.linalg.inv(covariance)
        log_weights = np.log(counts / totals[run]) - np.linalg.slogdet(covariance)[1] / 2
        slopes = (precision @ means[:, :, None])[..., 0]
        theta = np.c_[(slopes * means).sum(axis=1), -2 * slopes, precision[:, upper[0], upper[1]] * twice]
        distances = np.maximum(theta.astype(np.float32) @ statistics, 0)
        odds = _log_kernel(distances, shape.freedom, p)
        odds += log_weights[:, None].astype(np.float32)
        loglik = _normalise(odds, first, sizes, weights)
        settled = (np.abs(loglik - last) < SETTLED * totals) | (step == MOST_STEPS - 1)
        for at in np.flatnonzero(settled):
            own = slice(first[at], first[at] + sizes[at])
            components = Components(means[own], log_weights[own], precision[own])
            found[climbing[at]] = Run(components, odds[own].argmax(axis=0), float(loglik[at]))
        if settled.all():
            break
        climbing, sizes, weights, last = (each[~settled] for each in (climbing, sizes, weights, loglik))
        membership, pull = odds[~settled[run]], (shape.freedom + p) / (shape.freedom + distances[~settled[run]])
    return [found[at] for at in range(len(starts))]


def _log_kernel(distances: Floats, freedom: float, p: int) -> Floats:
    return np.log1p(distances / freedom) * (-(freedom + p) / 2)


def _normalise(odds: Floats, first: Ints, sizes: Ints, weights: Floats) -> Floats:
    """Turn each run's log odds into memberships, in place, and give its log-likelihood."""
    loglik = np.empty(len(first))
    for at, (start, size) in enumerate(zip(first, sizes, strict=True)):
        own = odds[start : start + size]
        top = own.max(axis=0)
        own -= top
        np.exp(np.maximum(own, -50, out=own), out=own)  # clear of denormal numbers, which are slow
        total = own.sum(axis=0)
        own /= total
        loglik[at] = (top + np.log(total)).astype(float) @ weights[at]
    return loglik
