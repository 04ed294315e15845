"""How well a latent class model reproduces the table of answer patterns, and each pair of its indicators."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from math import prod

import numpy as np

from engines.core.arrays import Floats
from engines.core.progress import Tick, silent
from engines.mixture.model import Model
from engines.mixture.race import Effort
from engines.mixture.refit import Refitter, Schedule
from engines.mixture.rows import Rows
from engines.trust.dependence import Dependence, pair_tests

MOST_CELLS = 2**14  # with missing answers, the unrestricted model needs the whole table
MOST_PATTERN_CELLS = 2e7
SMALL_COUNT, SPARSE_SHARE = 5, 0.2  # Cochran's rule
WARM = Schedule(0, ((Effort(30, 5e-3), 1),))


@dataclass(frozen=True)
class Goodness:
    g2: float
    pearson: float
    df: int
    sparse: bool  # so that neither statistic follows the chi-squared distribution
    simulated_p: float | None = None  # of G²


def goodness(rows: Rows, model: Model) -> Goodness | None:
    """None with a continuous variable, or with missing answers in a table too large to hold.

    With missing answers, the model is compared with the unrestricted table, as if missing at random.
    """
    cells, n = prod(rows.columns.n_levels), rows.total
    incomplete = bool((rows.codes < 0).any())
    if (
        rows.columns.p
        or cells > 2**53
        or (incomplete and (cells > MOST_CELLS or cells * len(rows) > MOST_PATTERN_CELLS))
    ):
        return None
    by_row = model.classify(rows)[1]
    expected = n * _cell_probabilities(model) if cells <= MOST_CELLS else np.zeros(1)
    if incomplete:
        observed, best = _unrestricted(rows)
        pearson = float(((n * observed - expected) ** 2 / expected.clip(1e-300)).sum())
    else:
        best = float(rows.weights @ np.log(rows.weights / n))
        pearson = float((rows.weights**2 / (n * np.exp(by_row)).clip(1e-300)).sum() - n)
    sparse = bool((expected < SMALL_COUNT).mean() > SPARSE_SHARE)
    return Goodness(
        max(2 * (best - float(rows.weights @ by_row)), 0), max(pearson, 0), cells - 1 - model.n_parameters, sparse
    )


def with_simulated_p(found: Goodness, rows: Rows, model: Model, draws: int, seed: int, tick: Tick) -> Goodness:
    again = [
        each.g2 for pair in _replicas(rows, model, round(rows.total), draws, seed, tick) if (each := goodness(*pair))
    ]
    return replace(found, simulated_p=(1 + sum(g2 >= found.g2 for g2 in again)) / (1 + len(again))) if again else found


def calibrated(found: Dependence, rows: Rows, model: Model, draws: int, seed: int, tick: Tick = silent) -> Dependence:
    """Fitting absorbs part of each residual, so its chi-squared p-value is far too large when items are few.

    Each is referred instead to a scaled chi-squared with the mean and variance that it has in tables drawn from the
    model and fitted again (Oberski, van Kollenburg and Vermunt, 2013, with Satterthwaite's approximation).
    """
    from scipy.special import chdtrc

    pairs = [(pair.first, pair.second) for pair in found.pairs]
    tests = (pair_tests(*each, pairs) for each in _replicas(rows, model, found.rows, draws, seed, tick))
    drawn = np.array([[each[pair][1] for pair in pairs] for each in tests])
    mean, variance = drawn.mean(axis=0) + 1e-3, drawn.var(axis=0) + 1e-9
    freedom = np.clip(2 * mean**2 / variance, 0.5, [pair.freedom for pair in found.pairs])
    chances = chdtrc(freedom, np.array([pair.statistic for pair in found.pairs]) * freedom / mean)
    tested = [replace(pair, p=min(found.n_pairs * p, 1)) for pair, p in zip(found.pairs, chances.tolist(), strict=True)]
    return replace(found, pairs=tuple(sorted(tested, key=lambda pair: (pair.p, -pair.residual))), draws=draws)


def _replicas(rows: Rows, model: Model, size: int, draws: int, seed: int, tick: Tick) -> Iterator[tuple[Rows, Model]]:
    rng, done = np.random.default_rng([seed, model.k]), 0
    refitter = Refitter(rows, model, lambda _: tick(done / draws))
    while count := min(draws - done, refitter.batch(size)):
        samples = [refitter.load(model.simulate(rows, size, rng)) for _ in range(count)]
        yield from zip((sample.rows for sample in samples), refitter.models(samples, [model], WARM, rng), strict=True)
        done += count


def _cell_probabilities(model: Model) -> Floats:
    codes = np.indices(model.columns.n_levels, np.int16).reshape(len(model.columns.n_levels), -1).T
    return np.exp(model.classify(Rows(model.columns, np.empty((len(codes), 0)), codes, np.ones(len(codes))))[1])


@lru_cache(maxsize=1)
def _unrestricted(rows: Rows) -> tuple[Floats, float]:
    """Each cell's probability, by EM, and the log-likelihood."""
    allows = np.ones((len(rows), 1), bool)
    for answers, levels in zip(rows.codes.T[:, :, None], rows.columns.n_levels, strict=True):
        allows = (allows[:, :, None] & ((answers < 0) | (answers == np.arange(levels)))[:, None]).reshape(len(rows), -1)
    row, cell = np.nonzero(allows)
    chances, loglik = np.full(allows.shape[1], 1 / allows.shape[1]), -np.inf
    for _ in range(500):
        by_row = np.bincount(row, chances[cell])
        before, loglik = loglik, float(rows.weights @ np.log(by_row))
        chances = chances * np.bincount(cell, (rows.weights / by_row)[row], len(chances)) / rows.total
        if loglik - before < 1e-6:
            break
    return chances, loglik
