"""How clearly the rows belong to their clusters: from membership probabilities, or from silhouettes."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from engines.core.arrays import Floats, Ints, row_blocks
from engines.core.sampling import RowPool

BORDERLINE = 0.1  # the other cluster is at most a tenth farther
SILHOUETTE_ROWS = 1_500  # a mean width is then within about 0.01


@dataclass(frozen=True)
class Classification:
    entropy: float | None  # relative: 1 when every row is certain, 0 when none is; None for one class
    icl: float
    smallest_share: float  # of the estimated class shares
    average_posterior: tuple[float | None, ...]  # with each row in its likeliest class


@dataclass(frozen=True)
class Silhouettes:
    by_cluster: tuple[float | None, ...]
    mean: float
    rows: int
    borderline: float  # the share of the rows that lie about as near to another cluster as to their own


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
        average_posterior=average_posterior(membership, own, weights),
    )


def average_posterior(membership: Floats, labels: Ints, weights: Floats | None = None) -> tuple[float | None, ...]:
    """Among each class's own rows; None if it has none."""
    n, k = membership.shape
    weights = np.ones(n) if weights is None else weights
    return ratios(np.bincount(labels, weights * membership[np.arange(n), labels], k), np.bincount(labels, weights, k))


def ratios(sums: Floats | Ints, counts: Floats | Ints) -> tuple[float | None, ...]:
    return tuple(float(part / count) if count > 0 else None for part, count in zip(sums, counts, strict=True))


def silhouettes(
    between: Callable[[Ints], Floats], pool: RowPool, labels: Ints, seed: int = 0, size: int = SILHOUETTE_ROWS
) -> Silhouettes | None:
    """Mean silhouette widths (Rousseeuw, 1987) of a sample of `pool`. None with fewer than two clusters.

    `between` gives the square matrix of distances among some rows, in the measure that made the clusters.
    """
    drawn = pool.draw_each_cluster(labels, size, np.random.default_rng(seed))
    return _widths(between(drawn), labels, drawn, pool) if len(drawn) > 1 else None


def _widths(distances: Floats, labels: Ints, drawn: Ints, pool: RowPool) -> Silhouettes | None:
    own, k, each = labels[drawn], labels.max() + 1, np.arange(len(drawn))
    sizes = np.bincount(own, minlength=k)
    if np.count_nonzero(sizes) < 2:
        return None
    sums = distances @ (own[:, None] == np.arange(k))
    inside = sums[each, own] / np.maximum(sizes[own] - 1, 1)
    means = np.where(sizes > 0, sums / np.maximum(sizes, 1), np.inf)
    means[each, own] = np.inf
    outside = means.min(axis=1)
    widths = np.where(sizes[own] > 1, (outside - inside) / np.maximum(inside, outside).clip(1e-300), 0)
    totals = np.array([part.total for part in pool.by_cluster(labels)])
    mean, borderline = np.average([widths, widths < BORDERLINE], axis=1, weights=totals[own] / sizes[own])
    return Silhouettes(ratios(np.bincount(own, widths, k), sizes), float(mean), len(drawn), float(borderline))
