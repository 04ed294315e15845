"""Whether each cluster comes back when the rows are resampled: the bootstrap Jaccard index (Hennig, 2007).

Given the `bars` that a verdict compares it with, resampling ends early once its side of each is clear.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from engines.core.arrays import Floats, Ints
from engines.core.partitions import cross_table, overlaps
from engines.core.progress import Pending, Share, Tick, here, portion, silent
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
RefitMany = Callable[[Floats, int], Sequence[Ints]]
"""Labels the same rows under each of R sets of weights (R, n), from a seed."""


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

    def batch(count: int, rng: np.random.Generator, calm: bool, tick: Tick) -> list[Floats]:
        scores = []
        for done in range(count):
            tick(done / count)
            drawn = pool.draw(size, rng, replace=True)
            scores.append(_jaccard(labels[drawn], refit(drawn, int(rng.integers(2**31))), None, k, merged))
        return scores

    return _resampled(batch, min(size, pool.count), resamples, bars, seed, here, tick)


def batched_stability(
    labels: Ints,
    weights: Floats,
    refit: RefitMany,
    *,
    merged: bool,
    resamples: int,
    bars: Sequence[float] = (),
    seed: int,
    share: Share = here,
    tick: Tick = silent,
) -> Stability | None:
    """For a method that `refit`s the same rows under many sets of weights at once."""
    size = min(round(weights.sum()), USUAL_ROWS)
    if labels.max(initial=-1) < 1 or resamples < 1:
        return None
    batch = partial(_reweighted, labels, weights / weights.sum(), refit, merged, size)
    return _resampled(batch, size, resamples, bars, seed, share, tick)


def mixture_stability(
    rows: Rows,
    model: Model,
    *,
    group: Ints | None = None,
    resamples: int = 100,
    bars: Sequence[float] = (),
    seed: int = 0,
    share: Share = here,
    tick: Tick = silent,
) -> Stability | None:
    """For the classes of `model`, or for the groups that `group` (k,) puts them in; -1 sets a class aside."""
    group, size = np.arange(model.k) if group is None else np.asarray(group), resample_size(rows, model)
    if group.max() < 1 or resamples < 1:
        return None
    return _resampled(partial(_refitted, rows, model, group, size), size, resamples, bars, seed, share, tick)


def _resampled(
    batch: Callable[..., list[Floats]],
    size: int,
    resamples: int,
    bars: Sequence[float],
    seed: int,
    share: Share,
    tick: Tick,
) -> Stability:
    """`batch` scores so many resamples. After the first, batches go in pairs, of which one is offered to `share`."""
    scores: list[Floats] = []
    waiting: list[Pending[list[Floats]]] = []
    starts = range(0, resamples, PILOT_RESAMPLES)
    for at in range(len(starts)):
        if not waiting:
            calm = bool(scores) and not (np.array(scores) < PLAINLY_STABLE).any()
            first, *second = (
                partial(batch, min(PILOT_RESAMPLES, resamples - start), np.random.default_rng([seed, start]), calm)
                for start in starts[at : at + (2 if at else 1)]
            )
            waiting = [*map(share, second), first]
        scores += waiting.pop()(tick=portion(tick, at, len(starts)))
        if _settled(scores, bars):
            break
    return Stability(ratios(np.nansum(scores, axis=0), np.isfinite(scores).sum(axis=0)), len(scores), size)


def _reweighted(
    labels: Ints, chances: Floats, refit: RefitMany, merged: bool, size: int,
    count: int, rng: np.random.Generator, calm: bool, tick: Tick = silent,
) -> list[Floats]:  # fmt: skip
    tick(0)
    drawn = rng.multinomial(size, chances, count).astype(float)
    found = refit(drawn, int(rng.integers(2**31)))
    return [
        _jaccard(labels, again, counts, labels.max() + 1, merged) for again, counts in zip(found, drawn, strict=True)
    ]


def _refitted(
    rows: Rows, model: Model, group: Ints, size: int,
    count: int, rng: np.random.Generator, calm: bool, tick: Tick = silent,
) -> list[Floats]:  # fmt: skip
    pool, k, scores = rows.pool(), group.max() + 1, list[Floats]()
    refitter = Refitter(rows, model, lambda _: tick(len(scores) / count))
    draws = [pool.draw(size, rng, replace=True) for _ in range(count)]
    # Every resample's rows are classified in one go, since most of them recur.
    used, labels = np.unique(np.concatenate(draws)), np.full(len(rows), -1)
    labels[used] = group[model.classify(rows.take(used), refitter.pulse)[0].argmax(axis=1)]
    while part := draws[len(scores) :][: refitter.batch(size)]:
        samples = [refitter.load(rows.gathered(drawn)) for drawn in part]
        found = refitter.labels(samples, [model], BRIEF_SEARCH if calm else SEARCH, rng)
        for drawn, sample, again in zip(part, samples, found, strict=True):
            scores.append(_jaccard(labels[np.unique(drawn)], again, sample.rows.weights, k, merged=k < model.k))
    return scores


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
