"""Where the EM runs start: rough partitions around well-spread rows, all drawn in one batch."""

import numpy as np

from engines.core.arrays import Floats
from engines.core.lloyd import lloyd, nearest_shares, spread_centres
from engines.mixture.rows import Rows

LLOYD_STEPS = 2  # more would lead every start to the same partition


def first_memberships(rows: Rows, k: int, starts: int, rng: np.random.Generator) -> Floats:
    """Weighted memberships (starts, k, n) to take the first M-step from."""
    features, p = rows.features(), rows.columns.p
    weights = rows.weights.astype(np.float32)
    emphasis = np.ones((starts, len(features)), np.float32)
    if p > 2:
        # Among many columns of noise, distances hide the groups; some starts look where the shape is least normal.
        emphasis[2::4, -p:] = _bimodality(features[-p:], weights)
    centres = spread_centres(features, weights, emphasis, k, rng)
    member = nearest_shares(features, emphasis, lloyd(features, weights, emphasis, centres, LLOYD_STEPS if p else 0))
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
