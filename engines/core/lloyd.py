"""Many runs of k-means at once, on complete `features` (f, n), each with its own `emphasis` (starts, f) on them."""

import numpy as np

from engines.core.arrays import Floats

CANDIDATES = 3  # rows tried for each centre of a greedy start


def lloyd(features: Floats, weights: Floats, emphasis: Floats, centres: Floats, steps: int) -> Floats:
    """`centres` (starts, k, f) after at most so many steps. `weights` is (n,), or (starts, 1, n)."""
    starts, k, _ = centres.shape
    for _ in range(steps):
        member = nearest_shares(features, emphasis, centres) * weights
        moved = (member.reshape(starts * k, -1) @ features.T).reshape(starts, k, -1)
        moved /= member.sum(axis=2, keepdims=True) + 1e-9
        if np.array_equal(moved, centres):
            break
        centres = moved
    return centres


def nearest_shares(features: Floats, emphasis: Floats, centres: Floats) -> Floats:
    """Each row's share (starts, k, n) in its nearest of `centres` (starts, k, f); ties share it equally."""
    close = closeness(features, emphasis, centres)
    member = (close == close.max(axis=1, keepdims=True)).astype(np.float32)
    member /= member.sum(axis=1, keepdims=True)
    return member


def closeness(features: Floats, emphasis: Floats, centres: Floats) -> Floats:
    """A row's squared length less its squared distance to each centre (starts, k, n)."""
    starts, k, f = centres.shape
    pull = centres * emphasis[:, None]
    close = ((2 * pull).reshape(-1, f) @ features).reshape(starts, k, -1)
    close -= (pull * centres).sum(axis=2, keepdims=True)
    return close


def spread_centres(features: Floats, weights: Floats, emphasis: Floats, k: int, rng: np.random.Generator) -> Floats:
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
        distances = np.maximum(lengths - closeness(features, emphasis, features.T[candidates]), 0)
        if centre:
            np.minimum(distances, nearest[:, None], out=distances)
        best = (distances @ weights).argmin(axis=1)
        best[1::2] = 0
        chosen[:, centre], nearest = candidates[each, best], distances[each, best]
    return features.T[chosen]
