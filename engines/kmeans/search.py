"""k-means: scikit-learn's restarts on a sample of the rows, then Lloyd's steps on all of them.

Missing cells are left out of every distance and mean (partial distances), so no row needs to be complete.
"""

import math
import sys
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from engines.core.arrays import Floats, Ints, row_blocks
from engines.core.ccc import Spectrum, covariance_spectrum, cubic_criterion, rsq_as_if_complete
from engines.core.centres import nearest_centre, nearest_of, zero_missing
from engines.core.processor import in_lanes
from engines.core.progress import Tick, portion, silent
from engines.core.sampling import evenly_spaced
from engines.core.scaling import observed_means, safe_unit

SEARCH_ROWS = 8_000
SEARCH_CELLS = 2_000_000  # Wide tables are searched on fewer rows,
FEWEST_SEARCH_ROWS = 2_000  # but on enough to see a group of 2%.
PLAYOFF_FACTOR = 10  # Close rivals meet again on a sample this many times larger.
RIVALS = 3
CLOSE = 0.02  # The relative difference in the sum of squares that sampling error could reverse.
SAME = 1e-4  # The relative difference below which two starts found the same solution.
SETTLED = 2e-6  # On a large table, stop when a step gains less than this share of the sum of squares.
MAX_STEPS = 300
WORK_PER_CALL = 3e8  # Multiplications in one call of scikit-learn, which cannot be cancelled.


@dataclass(frozen=True)
class KMeansFit:
    k: int
    centres: Floats  # (found, p), largest cluster first.
    labels: Ints  # (n,): the nearest centre, or -1 for a row with no observed cell.
    within_ss: float
    rsq: float
    cic: float | None  # -CCC; None with fewer than five rows per cluster, or too few distinct rows.
    starts: int
    starts_at_best: int
    converged: bool
    too_few_distinct_rows: bool  # If so, there are fewer than k centres.


@dataclass(frozen=True)
class _Table:
    """Rows with their weights, and sums that every step needs. Distances are measured from `origin`, the mean."""

    values: Floats
    weights: Floats
    origin: Floats
    squares: Floats  # (n,): squared distance from the origin, on the observed cells.
    incomplete: bool

    @property
    def total_ss(self) -> float:
        return float(self.weights @ self.squares)


@dataclass(frozen=True)
class _Solution:
    centres: Floats
    within_ss: float
    labels: Ints
    converged: bool


def pooled(first: KMeansFit, second: KMeansFit) -> KMeansFit:
    """The better of two searches of one table, with the starts of both."""
    best = min(first, second, key=lambda fit: fit.within_ss)
    at_best = sum(fit.starts_at_best for fit in (first, second) if fit.within_ss <= best.within_ss * (1 + SAME))
    return replace(best, starts=first.starts + second.starts, starts_at_best=at_best)


def fit_kmeans(
    values: Floats,
    k: int,
    *,
    weights: Floats | None = None,
    starts: int = 20,
    seed: int = 0,
    tick: Tick = silent,
    spectrum: Spectrum | None = None,
    ranks: Ints | None = None,
) -> KMeansFit:
    """The best of `starts` k-means solutions for scaled `values` (n, p). A weight counts as that many rows.

    Pass `covariance_spectrum(values, weights)` as `spectrum` to avoid computing it again for each k. With the columns'
    `ranks`, their order plays no part.
    """
    if k < 1 or starts < 1:
        raise ValueError(f"k and starts must be at least 1, not {k} and {starts}")
    unit = safe_unit(values)
    values = np.asarray(values if unit == 1 else values / unit, dtype=np.float64)
    table, keys = _survey(values, np.ones(len(values)) if weights is None else weights, ranks, portion(tick, 0, 10))
    if k == 1:
        best, at_best = _lloyd(table, table.origin[None], SETTLED, lambda done: tick(0.1 + 0.9 * done)), starts
    else:
        spectrum = spectrum or covariance_spectrum(values, weights, portion(tick, 1, 10))
        best, at_best = _optimise(table, keys, k, starts, seed, lambda done: tick(0.2 + 0.8 * done))

    sizes = np.bincount(best.labels + 1, table.weights, len(best.centres) + 1)[1:]
    ranking = np.lexsort((best.centres[:, 0], -sizes))
    centres = best.centres[ranking[: max(np.count_nonzero(sizes), 1)]]
    labels = np.append(np.argsort(ranking), -1)[best.labels]
    weightless = labels >= len(centres)
    labels[weightless] = nearest_centre(values[weightless], centres)

    rsq = max(1 - best.within_ss / table.total_ss, 0.0) if len(centres) > 1 else 0.0
    ccc = 0.0 if k == 1 else math.nan
    if spectrum and len(centres) == k > 1:
        fair_rsq = rsq_as_if_complete(values, table.weights, labels, centres) if table.incomplete else rsq
        ccc = cubic_criterion(spectrum, k, fair_rsq)
    tick(1.0)
    return KMeansFit(
        k=k,
        centres=centres * unit,
        labels=labels,
        within_ss=min(best.within_ss * unit * unit, sys.float_info.max),
        rsq=rsq,
        cic=None if math.isnan(ccc) else 0.0 - ccc,
        starts=starts,
        starts_at_best=at_best,
        converged=best.converged,
        too_few_distinct_rows=len(centres) < k,
    )


def _survey(values: Floats, weights: Floats, ranks: Ints | None, tick: Tick) -> tuple[_Table, Floats]:
    """The table, and each row's position along an arbitrary direction: a sort key that ignores the row order."""
    n, p = values.shape
    origin = observed_means(values, weights)
    direction, pattern = np.random.default_rng(0).normal(size=(2, p))
    direction, pattern = (direction, pattern) if ranks is None else (direction[ranks], pattern[ranks])
    squares, keys, incomplete = np.empty(n), np.empty(n), False
    for rows in row_blocks(n, p):
        tick(rows.start / n)
        block, seen = zero_missing(values[rows] - origin)
        # einsum, unlike BLAS, rounds equal rows equally wherever they stand.
        squares[rows], keys[rows] = np.einsum("ij,ij->i", block, block), np.einsum("ij,j->i", block, direction)
        if seen is not None:
            incomplete = True
            keys[rows] += np.einsum("ij,j->i", 1 - seen, pattern) * np.sqrt(squares[rows])
    return _Table(values, weights, origin, squares, incomplete), keys


def _optimise(table: _Table, keys: Floats, k: int, starts: int, seed: int, tick: Tick) -> tuple[_Solution, int]:
    order = np.argsort(keys)
    keys = keys[order]
    firsts = np.flatnonzero(np.r_[True, keys[1:] != keys[:-1]])
    rows, weights = order[firsts], np.add.reduceat(table.weights[order], firsts)
    rows, weights = rows[weights > 0], weights[weights > 0]
    size = max(min(SEARCH_ROWS, SEARCH_CELLS // len(table.origin)), FEWEST_SEARCH_ROWS, 20 * k)

    sample = _sample(table, rows, weights, size, k)
    seeds = np.random.SeedSequence(seed).generate_state(starts)
    found = [_start(sample, k, int(state), portion(tick, i, 2 * starts)) for i, state in enumerate(seeds)]
    # Equal solutions differ by rounding error, which must not decide between them.
    least = min(solution.within_ss for solution in found)
    margin = SAME * least + 1e-12 * sample.total_ss
    found.sort(key=lambda solution: max(solution.within_ss, least + 1e-6 * margin))
    at_best = sum(solution.within_ss <= least + margin for solution in found)

    best = found[0]
    if len(rows) > size:
        rivals = [best, *(other for other in found[at_best:] if other.within_ss <= least * (1 + CLOSE))][:RIVALS]
        best = _playoff(_sample(table, rows, weights, size * PLAYOFF_FACTOR, k), rivals, portion(tick, 2, 4))
    tolerance = SETTLED if len(rows) > size * PLAYOFF_FACTOR else 0.0
    return _lloyd(table, best.centres, tolerance, portion(tick, 3, 4)), at_best


def _playoff(sample: _Table, rivals: list[_Solution], tick: Tick) -> _Solution:
    """Compare the rivals roughly and settle the winner, where a step costs far less than on all rows."""
    parts = len(rivals) + 1
    results = [_lloyd(sample, rival.centres, 10 * SETTLED, portion(tick, i, parts)) for i, rival in enumerate(rivals)]
    winner = min(results, key=lambda solution: solution.within_ss)
    return _lloyd(sample, winner.centres, SETTLED, portion(tick, parts - 1, parts))


def _sample(table: _Table, rows: Ints, weights: Floats, size: int, k: int) -> _Table:
    """About `size` of the distinct `rows`, evenly spaced along their order, weighted to stand for all of them.

    Half the chance of being drawn follows the squared distance from the mean (the lightweight coreset of Bachem,
    Lucic and Krause 2018), so a few remote rows that deserve a centre are not missed.
    """
    if len(rows) > size:
        pull = weights * table.squares[rows]
        expected = (weights / weights.sum() + pull / (pull.sum() or 1)) * (size / 2)
        drawn, times = evenly_spaced(expected, size, 0.5)
        if len(drawn) >= k:
            rows, weights = rows[drawn], weights[drawn] * times / expected[drawn]
    return _Table(table.values[rows], weights, table.origin, table.squares[rows], table.incomplete)


def _start(sample: _Table, k: int, seed: int, tick: Tick) -> _Solution:
    from sklearn import config_context
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning

    tick(0.0)
    filled = np.where(np.isnan(sample.values), sample.origin, sample.values) if sample.incomplete else sample.values
    if len(filled) <= k:
        return _lloyd(sample, filled, 0.0, tick)
    # With missing cells scikit-learn only supplies a start: run to its end, it would cluster the filled-in means.
    steps = 2 if sample.incomplete else int(np.clip(WORK_PER_CALL / (filled.size * k), 2, MAX_STEPS))
    model = KMeans(k, n_init=1, max_iter=steps, tol=1e-6, random_state=seed)
    with warnings.catch_warnings(), config_context(assume_finite=True, skip_parameter_validation=True):
        warnings.simplefilter("ignore", ConvergenceWarning)  # Too few distinct rows, which the result reports.
        model.fit(filled, sample_weight=sample.weights)
    if sample.incomplete or model.n_iter_ >= steps:
        return _lloyd(sample, model.cluster_centers_, SETTLED, tick)
    return _Solution(model.cluster_centers_, float(model.inertia_), model.labels_, True)


def _lloyd(table: _Table, centres: Floats, tolerance: float, tick: Tick) -> _Solution:
    """Assign rows and move centres until a move would gain at most `tolerance` of the sum of squares."""
    total, moved = table.total_ss, centres - table.origin

    def open_ended(steps: float) -> None:
        tick(steps / (steps + 2))

    for step in range(MAX_STEPS):
        centres = moved
        labels, sums, counts = _sweep(table, centres, portion(open_ended, step, 1))
        # A cluster with no observed cell in a column takes the column's mean; an empty cluster stays where it is.
        moved = np.where(counts.any(axis=1, keepdims=True), sums / np.where(counts > 0, counts, 1), centres)
        within = total - float((sums * moved).sum())
        gain = float((counts * (moved - centres) ** 2).sum()) - 1e-24 * total  # Less what rounding alone can give.
        if gain <= tolerance * max(within, 0):
            break
    if within < 1e-4 * total:  # The subtraction above has lost too many digits.
        within = sum(
            float(np.nansum(table.weights[rows, None] * (table.values[rows] - table.origin - moved[labels[rows]]) ** 2))
            for rows in row_blocks(*table.values.shape)
        )
    return _Solution(centres + table.origin, within, labels, gain <= SETTLED * within)


def _sweep(table: _Table, centres: Floats, tick: Tick) -> tuple[Ints, Floats, Floats]:
    """Each row's nearest centre, and each cluster's sum and weight (k, p) of observed cells, about the origin."""
    n, k = len(table.values), len(centres)
    labels = np.empty(n, np.intp)

    def over(blocks: Sequence[slice]) -> Floats:
        sums, counts = totals = np.zeros((2, *centres.shape))
        for rows in blocks:
            tick(rows.start / n)
            block: Floats = table.values[rows] - table.origin
            block, seen = zero_missing(block) if table.incomplete else (block, None)
            labels[rows] = nearest = nearest_of(block, seen, centres)
            members = (nearest == np.arange(k)[:, None]) * table.weights[rows]
            sums += members @ block
            counts += members.sum(axis=1)[:, None] if seen is None else members @ seen
        return totals

    sums, counts = np.sum(in_lanes(over, list(row_blocks(n, k + centres.shape[1]))), axis=0)
    return labels, sums, counts
