"""Where the EM runs start: rough partitions around well-spread rows, all drawn in one batch."""

import numpy as np

from engines.core.arrays import Floats
from engines.mixture.rows import Rows

LLOYD_STEPS = 2  # more would lead every start to the same partition
CANDIDATES = 3  # rows tried for each centre of a greedy start


def first_memberships(rows: Rows, k: int, starts: int, rng: np.random.Generator) -> Floats:
    """Weighted memberships (starts, k, n) to take the first M-step from."""
    features, p = rows.features(), rows.columns.p
    weights = rows.weights.astype(np.float32)
    emphasis = np.ones((starts, len(features)), np.float32)
    if p > 2:
        # Among many columns of noise, distances hide the groups; some starts look where the shape is least normal.
        emphasis[2::4, -p:] = _bimodality(features[-p:], weights)
    centres = _spread_centres(features, weights, emphasis, k, rng)
    for _ in range(LLOYD_STEPS if p else 0):
        member = _nearest(features, emphasis, centres) * weights
        centres = (member.reshape(starts * k, -1) @ features.T).reshape(starts, k, -1)
        centres /= member.sum(axis=2, keepdims=True) + 1e-9
    member = _nearest(features, emphasis, centres)
    # A probability that starts at zero stays there, and a class of a few rows has no covariance: blur the partition.
    blur: float | Floats = min(0.3, 2 * k / len(rows) + (0.1 if rows.columns.n_levels else 0))
    if not p:
        blur = rng.uniform(0.15, 0.7, (starts, 1, 1)).astype(np.float32)
    return (member * (1 - blur) + rng.random(member.shape, np.float32) * (2 * blur / k)) * weights


def _bimodality(x: Floats, weights: Floats) -> Floats:
    """How far Sarle's bimodality coefficient of each standardised row of `x` (p, n) exceeds a normal's, squared."""
    squares = x * x
    second, third, fourth = (moment @ weights / weights.sum() for moment in (squares, squares * x, squares * squares))
    coefficient = (third**2 + second**3) / (fourth * second + 1e-12)
    excess = np.maximum(coefficient - 1 / 3, 0.02) ** 2
    return excess / excess.max()


def _nearest(features: Floats, emphasis: Floats, centres: Floats) -> Floats:
    """Each row's share (starts, k, n) in its nearest of `centres` (starts, k, f); ties share it equally."""
    closeness = _closeness(features, emphasis, centres)
    member = (closeness == closeness.max(axis=1, keepdims=True)).astype(np.float32)
    member /= member.sum(axis=1, keepdims=True)
    return member


def _closeness(features: Floats, emphasis: Floats, centres: Floats) -> Floats:
    """A row's squared length less its squared distance to each centre (starts, k, n)."""
    starts, k, f = centres.shape
    pull = centres * emphasis[:, None]
    closeness = ((2 * pull).reshape(-1, f) @ features).reshape(starts, k, -1)
    closeness -= (pull * centres).sum(axis=2, keepdims=True)
    return closeness


def _spread_centres(features: Floats, weights: Floats, emphasis: Floats, k: int, rng: np.random.Generator) -> Floats:
    """Centres (starts, k, f) by k-means++ (Arthur and Vassilvitskii, 2007); every other start is its greedy form."""
    starts, n = len(emphasis), len(weights)
    each = np.arange(starts)
    lengths = (emphasis @ (features * features))[:, None]
    chosen, nearest = np.empty((starts, k), np.intp), np.ones((starts, n), np.float32)
    for centre in range(k):
        # One search serves all starts once each one's cumulative chances are laid end to end.
        chances = np.cumsum(nearest * weights + 1e-9, dtype=float)
        ends = np.r_[0, chances[n - 1 :: n]]
        marks = ends[:-1, None] + rng.random((starts, CANDIDATES if centre else 1)) * np.diff(ends)[:, None]
        candidates = np.searchsorted(chances, marks) % n
        distances = np.maximum(lengths - _closeness(features, emphasis, features.T[candidates]), 0)
        if centre:
            np.minimum(distances, nearest[:, None], out=distances)
        best = (distances @ weights).argmin(axis=1)
        best[1::2] = 0
        chosen[:, centre], nearest = candidates[each, best], distances[each, best]
    return features.T[chosen]
