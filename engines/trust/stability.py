"""Whether the clusters would come back in a new sample.

Fits to two halves of the rows are too harsh a test, and refits to bootstrap samples too kind, since those share rows.
The mean of the two forecasts a new sample of the same size.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from engines.core.arrays import Floats, Ints
from engines.core.partitions import cross_table, matched_share, overlaps
from engines.core.progress import Tick, silent
from engines.trust.classification import ratios

BATCH = 8  # of each kind
ENOUGH = 24  # of each kind; more would not make the forecast any truer
SURE = 2  # standard errors

Refit = Callable[[Floats, int], Sequence[Ints]]
"""From a seed, the classes of all m rows under a fit to each of R resamples, which are given as counts (R, m)."""


@dataclass(frozen=True)
class Stability:
    repeats: float  # the share of the rows that would land in the matching group
    jaccard: tuple[float | None, ...]  # each cluster's mean over the bootstrap samples (Hennig, 2007)
    resamples: int
    rows: int  # in each bootstrap sample


def stability(
    labels: Ints,
    refit: Refit,
    *,
    size: int,
    resamples: int = 100,
    bars: Sequence[float] = (),
    seed: int = 0,
    tick: Tick = silent,
) -> Stability:
    """Of the clusters `labels` (m,), by bootstrap samples of at most `size` rows, and by halves that share no row.

    Where a refit has more classes than there are clusters, each joins the cluster that most of its rows were in.
    Resampling ends early once it is clear on which side of each of the `bars` the forecast lies.
    """
    m, k, rng = len(labels), int(labels.max()) + 1, np.random.default_rng(seed)
    size, shares, jaccard = min(size, m), (list[float](), list[float]()), list[Floats]()

    def clusters(counts: Ints) -> list[Ints]:
        tick(len(jaccard) / resamples)
        found = (each.clip(min=0) for each in refit(counts.astype(float), int(rng.integers(2**31))))
        return [cross_table(labels, x, None, k).argmax(axis=0)[x] if x.max() >= k else x for x in found]

    while len(jaccard) < resamples and not _settled(shares, bars):
        count = min(BATCH, resamples - len(jaccard))
        for again in clusters(rng.multinomial(size, np.full(m, 1 / m), count)):
            table = cross_table(labels, again, None, k)
            shares[0].append(matched_share(table))
            jaccard.append(np.where(table.any(axis=1), overlaps(table, table.sum(axis=1)).max(axis=1), np.nan))
        if len(shares[1]) < ENOUGH:
            sides = np.array([rng.permutation(m) % 2 for _ in range(count)])
            found = clusters(np.vstack([sides, 1 - sides]))
            shares[1].extend(
                matched_share(cross_table(a, b, None, k)) for a, b in zip(found, found[count:], strict=False)
            )
    means = ratios(np.nansum(jaccard, axis=0), np.isfinite(jaccard).sum(axis=0))
    return Stability(_forecast(shares), means, len(jaccard), size)


def _forecast(shares: Sequence[list[float]]) -> float:
    return float(np.mean([np.mean(each) for each in shares]))


def _settled(shares: Sequence[list[float]], bars: Sequence[float]) -> bool:
    if not (bars and shares[0]):
        return False
    margin = SURE * np.sqrt(sum(np.var(each) / max(len(each) - 1, 1) for each in shares)) / 2
    return len(shares[0]) >= ENOUGH or all(abs(_forecast(shares) - bar) > margin for bar in bars)
