"""How clearly the rows belong to their clusters: from membership probabilities, or from silhouettes."""

from dataclasses import dataclass

import numpy as np

from engines.arrays import Floats, Ints
from engines.progress import Tick, silent
from engines.scaling import row_blocks
from engines.trust.geometry import as_points, distances
from engines.trust.sampling import Urn, clustered_rows, lined_up

SILHOUETTE_ROWS = 1_500


@dataclass(frozen=True)
class Classification:
    entropy: float | None  # relative: 1 when every row is certain, 0 when none is; None for one class
    icl: float
    smallest_share: float  # of the estimated class shares
    average_posterior: tuple[float | None, ...]  # among each class's own rows; None if it is no row's likeliest


@dataclass(frozen=True)
class Silhouettes:
    by_cluster: tuple[float | None, ...]
    mean: float
    rows: int


def classification(membership: Floats, bic: float, weights: Floats | None = None) -> Classification:
    """From `membership` (n, k). ICL is BIC less twice the log posterior of each row's own class, as in mclust."""
    n, k = membership.shape
    weights = np.ones(n) if weights is None else weights
    own = membership.argmax(axis=1)
    certainty = membership[np.arange(n), own]
    doubt = -sum(
        float(weights[block] @ (membership[block] * np.log(membership[block].clip(1e-300))).sum(axis=1))
        for block in row_blocks(n, k)
    )
    total = float(weights.sum())
    return Classification(
        entropy=float(np.clip(1 - doubt / (total * np.log(k)), 0, 1)) if k > 1 else None,
        icl=bic - 2 * float(weights @ np.log(certainty)),
        smallest_share=float((weights @ membership).min()) / total,
        average_posterior=ratios(np.bincount(own, weights * certainty, k), np.bincount(own, weights, k)),
    )


def ratios(sums: Floats | Ints, counts: Floats | Ints) -> tuple[float | None, ...]:
    return tuple(float(part / count) if count > 0 else None for part, count in zip(sums, counts, strict=True))


def silhouettes(
    values: Floats, labels: Ints, *, weights: Floats | None = None, seed: int = 0, tick: Tick = silent
) -> Silhouettes | None:
    """Mean silhouette widths (Rousseeuw, 1987) by Euclidean distance. None with fewer than two clusters."""
    codes = np.empty((len(labels), 0), int)
    urn = clustered_rows(values, codes, labels, weights, tick)
    drawn = urn.draw_each_cluster(labels, SILHOUETTE_ROWS, np.random.default_rng(seed))
    return _widths(distances(as_points(values[drawn], codes[drawn]), tick), labels, drawn, urn) if len(drawn) else None


def silhouettes_from_distances(
    condensed: Floats, labels: Ints, *, weights: Floats | None = None, seed: int = 0, tick: Tick = silent
) -> Silhouettes | None:
    """The same from the upper triangle of a distance matrix, laid out as by SciPy's `pdist`."""
    n = len(labels)
    counts = np.ones(n) if weights is None else weights
    first = np.arange(n) * (2 * n - np.arange(n) - 1) // 2
    remoteness = np.zeros(n)
    for row in range(n - 1):
        tick(row / n)
        later = condensed[first[row] : first[row + 1]]
        remoteness[row] += later @ counts[row + 1 :]
        remoteness[row + 1 :] += later * counts[row]
    urn = lined_up(remoteness, labels, weights)
    drawn = urn.draw_each_cluster(labels, SILHOUETTE_ROWS, np.random.default_rng(seed))
    if n < 2:
        return None
    low, high = np.minimum.outer(drawn, drawn), np.maximum.outer(drawn, drawn)
    return _widths(np.where(low == high, 0.0, condensed[first[low] + high - low - 1]), labels, drawn, urn)


def _widths(apart: Floats, labels: Ints, drawn: Ints, urn: Urn) -> Silhouettes | None:
    own, k, each = labels[drawn], labels.max() + 1, np.arange(len(drawn))
    sizes = np.bincount(own, minlength=k)
    if np.count_nonzero(sizes) < 2:
        return None
    sums = apart @ (own[:, None] == np.arange(k))
    inside = sums[each, own] / np.maximum(sizes[own] - 1, 1)
    means = np.where(sizes > 0, sums / np.maximum(sizes, 1), np.inf)
    means[each, own] = np.inf
    outside = means.min(axis=1)
    widths = np.where(sizes[own] > 1, (outside - inside) / np.maximum(inside, outside).clip(1e-300), 0)
    totals = np.array([part.total for part in urn.by_cluster(labels)])
    mean = np.average(widths, weights=totals[own] / sizes[own])
    return Silhouettes(ratios(np.bincount(own, widths, k), sizes), float(mean), len(drawn))
