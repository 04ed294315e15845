"""Whether each cluster comes back when the rows are resampled: the bootstrap Jaccard index (Hennig, 2007).

Given the `bars` that a verdict compares it with, resampling ends early once its side of each is clear.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from engines.core.arrays import Floats, Ints
from engines.core.partitions import cross_table, overlaps
from engines.core.progress import Tick, silent
from engines.core.sampling import RowPool
from engines.mixture.model import Model
from engines.mixture.race import Effort
from engines.mixture.refit import USUAL_ROWS, Refitter, Schedule, resample_size
from engines.mixture.rows import Rows
from engines.trust.classification import ratios

# The model itself is one more start. Alone it would hide a rival solution; without it, a missed optimum would pass
# for instability.
SEARCH = Schedule(6, ((Effort(2, 0.02), 4), (Effort(25, 0.02), 1)))
# Once so many starts have found no rival in any of the first resamples, the others get a single fresh start.
PILOT_RESAMPLES, PLAINLY_STABLE = 12, 0.85
SURE = 2.5  # standard errors
BRIEF_SEARCH = Schedule(1, ((Effort(1, 0.2), 1), (Effort(20, 0.2), 1)))

Refit = Callable[[Ints, int], Ints]
"""Clusters the given rows (with repeats) from a seed, and returns a label for each."""


@dataclass(frozen=True)
class Stability:
    jaccard: tuple[float | None, ...]  # each cluster's mean; None if no resample held any of its rows
    resamples: int
    rows: int  # in each resample


def stability(
    pool: RowPool,
    labels: Ints,
    refit: Refit,
    *,
    merged: bool = False,
    resamples: int = 100,
    bars: Sequence[float] = (),
    size: int = USUAL_ROWS,
    seed: int = 0,
    tick: Tick = silent,
) -> Stability | None:
    """For any method. None with fewer than two clusters.

    `merged` says that `labels` are merged classes, and that `refit` gives the classes before merging.
    """
    k = labels.max(initial=-1) + 1
    if k < 2 or resamples < 1:
        return None
    rng, scores = np.random.default_rng(seed), []
    for done in range(resamples):
        tick(done / resamples)
        drawn = pool.draw(size, rng, replace=True)
        again = refit(drawn, int(rng.integers(2**31)))
        scores.append(_jaccard(labels[drawn], again, None, k, merged))
        if _settled(scores, bars):
            break
    return _summary(scores, min(size, pool.count))


def batched_stability(
    labels: Ints,
    weights: Floats,
    refit: Callable[[Floats, int], Sequence[Ints]],
    *,
    merged: bool,
    resamples: int,
    bars: Sequence[float] = (),
    seed: int,
    tick: Tick = silent,
) -> Stability | None:
    """For a method that `refit`s the same rows under many sets of weights (R, n) at once."""
    k, size = labels.max(initial=-1) + 1, min(round(weights.sum()), USUAL_ROWS)
    if k < 2 or resamples < 1:
        return None
    rng, scores = np.random.default_rng(seed), list[Floats]()
    while len(scores) < resamples and not _settled(scores, bars):
        tick(len(scores) / resamples)
        drawn = rng.multinomial(size, weights / weights.sum(), min(PILOT_RESAMPLES, resamples - len(scores))).astype(
            float
        )
        found = refit(drawn, int(rng.integers(2**31)))
        scores += [_jaccard(labels, again, counts, k, merged) for again, counts in zip(found, drawn, strict=True)]
    return _summary(scores, size)


def mixture_stability(
    rows: Rows,
    model: Model,
    *,
    group: Ints | None = None,
    resamples: int = 100,
    bars: Sequence[float] = (),
    seed: int = 0,
    tick: Tick = silent,
) -> Stability | None:
    """For the classes of `model`, or for the groups that `group` (k,) puts them in; -1 sets a class aside."""
    group = np.arange(model.k) if group is None else np.asarray(group)
    k = group.max() + 1
    if k < 2 or resamples < 1:
        return None
    pool, rng, size = rows.pool(), np.random.default_rng(seed), resample_size(rows, model)
    scores: list[Floats] = []
    refitter = Refitter(rows, model, lambda _: tick(len(scores) / resamples))
    # Every resample's rows are classified in one go, since most of them recur.
    draws = [pool.draw(size, rng, replace=True) for _ in range(resamples)]
    used = np.unique(np.concatenate(draws))
    labels = np.full(len(rows), -1)
    for part in np.array_split(used, len(used) // USUAL_ROWS + 1):
        labels[part] = group[model.classify(rows.take(part), refitter.pulse)[0].argmax(axis=1)]
    while len(scores) < resamples and not _settled(scores, bars):
        wanted = PILOT_RESAMPLES if bars else max(len(scores), PILOT_RESAMPLES)
        batch = draws[len(scores) :][: min(refitter.batch(size), wanted)]
        samples = [refitter.load(rows.gathered(drawn)) for drawn in batch]
        calm = len(scores) >= PILOT_RESAMPLES and not (np.array(scores) < PLAINLY_STABLE).any()
        found = refitter.labels(samples, [model], BRIEF_SEARCH if calm else SEARCH, rng)
        for drawn, sample, again in zip(batch, samples, found, strict=True):
            scores.append(_jaccard(labels[np.unique(drawn)], again, sample.rows.weights, k, merged=k < model.k))
    return _summary(scores, size)


def _jaccard(labels: Ints, again: Ints, weights: Floats | None, k: int, merged: bool) -> Floats:
    """Each cluster's (k,) overlap with the most similar new cluster; NaN if it has no rows here.

    If `merged`, there are more new clusters than old, and each first joins the old one that most of its rows were in.
    """
    kept = labels >= 0
    if not kept.any():
        return np.full(k, np.nan)
    table = cross_table(labels[kept], again[kept] + 1, None if weights is None else weights[kept], k)
    sizes, table = table.sum(axis=1), table[:, 1:]  # the first column holds rows that the refit left out
    if merged:
        table = table @ np.eye(k)[table.argmax(axis=0)]
    return np.where(sizes > 0, overlaps(table, sizes).max(axis=1, initial=0), np.nan)


def _settled(scores: list[Floats], bars: Sequence[float]) -> bool:
    """Whether more resamples could hardly move the least stable cluster across any of the `bars`."""
    if not bars or len(scores) < PILOT_RESAMPLES or not np.isfinite(scores).all():
        return False
    # A rival solution that has not come up yet may still do so: one more resample is taken to have scored a half.
    drawn = np.vstack([*scores, np.full(len(scores[0]), 0.5)])
    mean, margin = np.mean(scores, axis=0), SURE * drawn.std(axis=0, ddof=1) / np.sqrt(len(scores))
    return not any((mean - margin).min() < bar <= (mean + margin).min() for bar in bars)


def _summary(scores: list[Floats], size: int) -> Stability:
    return Stability(ratios(np.nansum(scores, axis=0), np.isfinite(scores).sum(axis=0)), len(scores), size)
