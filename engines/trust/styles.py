"""Whether two clusters of ratings differ only in how they use the scale."""

from itertools import combinations

import numpy as np

from engines.core.arrays import Floats, Ints
from engines.core.scaling import observed_means

FEWEST_ITEMS = 6
SAME_CONTENT = 0.25  # in standard deviations of an item: the usual difference between the two profiles' shapes
OTHER_STYLE = 0.4  # the difference in overall level, or in how far a person's answers spread


def style_twins(ratings: Floats, labels: Ints, weights: Floats | None) -> tuple[int, int] | None:
    """Two clusters whose `ratings` (n, q) rank the items alike, though one answers higher or nearer the ends."""
    if ratings.shape[1] < FEWEST_ITEMS:
        return None
    weights = np.ones(len(labels)) if weights is None else weights
    given = np.isfinite(ratings).sum(axis=1, keepdims=True).clip(1)
    level = np.nansum(ratings, axis=1, keepdims=True) / given
    spread = np.sqrt(np.nansum((ratings - level) ** 2, axis=1, keepdims=True) / given)
    unit = np.sqrt(np.mean(observed_means((ratings - observed_means(ratings, weights)) ** 2, weights)))
    content = np.where(spread > 0, (ratings - level) / spread.clip(1e-9), 0 * ratings)
    means = [
        observed_means(np.c_[level / unit, spread / unit, content], weights * (labels == c))
        for c in range(labels.max() + 1)
    ]
    for first, second in combinations(range(len(means)), 2):
        gap = means[first] - means[second]
        if np.sqrt(np.mean(gap[2:] ** 2)) < SAME_CONTENT and np.abs(gap[:2]).max() > OTHER_STYLE:
            return first, second
    return None
