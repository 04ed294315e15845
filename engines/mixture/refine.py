"""Improving on a search: starts made from models that are already fitted, and a tight finish."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engines.core.arrays import Floats
from engines.core.progress import Tick
from engines.mixture.family import Family
from engines.mixture.kernel import Sample
from engines.mixture.model import Model
from engines.mixture.race import Effort, Race
from engines.mixture.rows import Rows
from engines.mixture.search import (
    MOST_CYCLES,
    SAME_FIT,
    SECOND_ROWS,
    MixtureFit,
    final_tolerance,
    pooled,
    rough_tolerance,
)
from engines.mixture.starts import first_memberships

BLUR = 0.003  # of all rows, in a newborn class: a probability or a variance that starts at zero stays there
TIGHT = 1e-8  # in log-likelihood for each cycle; entropy is then right to three decimals
FINISH_WORK = 1e8  # cells of statistics times classes times cycles; a table so large is pinned down well enough
THOROUGH_STARTS, THOROUGH_ROUNDS, THOROUGH_WORK = 120, 12, 4e8


def finished(rows: Rows, fit: MixtureFit, tick: Tick) -> MixtureFit:
    race = _race(rows, fit.model, [fit.model], np.float64, tick)
    cycles = min(int(FINISH_WORK / (len(rows) * fit.k * max(race.family.width, 30) * 10)), MOST_CYCLES)
    if fit.k == 1 or cycles < 3:
        return fit
    _climb(race, Effort(cycles, TIGHT + 1e-12 * rows.total))
    better = _fit_of(rows, race, 0, fit)
    return replace(better, converged=fit.converged) if better.loglik >= fit.loglik and not better.collapsed else fit


def from_splits(
    rows: Rows, smaller: MixtureFit, known: Model, rival: float, rng: np.random.Generator, tick: Tick
) -> MixtureFit | None:
    """The best of the `smaller` fit with each class split in turn, if it has a prospect of passing `rival`.

    On a long table it must first pass the `known` model of that size, on a sample to which both are fitted.
    """
    sample, bar = rows.thinned(SECOND_ROWS, rng), rival - rows.log_jacobian
    starts = [smaller.model.with_class_split(c, rng) for c in range(smaller.k)]
    race, rough = _race(sample, smaller.model, starts, smaller.model.rough, tick), rough_tolerance(sample)
    _climb(race, Effort(3, 1e-2))
    race.keep(3)
    if sample is rows:
        _climb(race, Effort(MOST_CYCLES, rough), bar)
    else:
        effort, on_sample = Effort(10, rough), -np.inf
        if known.covariance == smaller.model.covariance and np.isfinite(rival):
            _climb(other := _race(sample, known, [known], known.rough, tick), effort)
            on_sample = other.loglik[0]
        _climb(race, effort, on_sample)
        if race.loglik[race.running].max() < on_sample + SAME_FIT:
            return None
        race.keep(1)
        race.move_to([Sample(rows, race.family, smaller.model.rough, tick)], np.ones(1))
        _climb(race, Effort(1, 0))
        race.gain[:] = 0
    promising = (race.reach(np.zeros(len(starts)))[race.running] > bar + 0.2).any()
    return _converged(rows, race, smaller, tick, -np.inf if sample is rows else bar) if promising else None


def thorough(
    rows: Rows, fit: MixtureFit, smaller: MixtureFit | None, rng: np.random.Generator, tick: Tick
) -> MixtureFit:
    """Rounds of fresh starts, splits of the `smaller` fit, and moves that drop a class of the best and add another.

    No run is stopped for trailing early on. It ends when a round finds nothing better, and the best has recurred.
    Where most runs collapse, it goes on until enough have not.
    """
    sample, k = rows.thinned(SECOND_ROWS, rng), fit.k
    family = Family(rows.columns, fit.model.full, rows.incomplete)
    count = int(np.clip(THOROUGH_WORK / (len(sample) * k * family.width * 10), k, THOROUGH_STARTS))
    sound = 0.0
    for done in range(THOROUGH_ROUNDS):
        parents = [fit.model.without(c) for c in range(k)] + ([smaller.model] * k if smaller else [])
        picks = zip(rng.integers(len(parents), size=count), rng.integers(k - 1, size=count), strict=True)
        member = first_memberships(sample, k, count, rng).reshape(count * k, -1)
        fresh = (member @ family.statistics(sample, np.float32).T).reshape(count, k, -1) / sample.total
        fresh = np.concatenate([fresh, _births(sample, family, parents, 2 * count if family.p else count // 2, rng)])
        race = _race(
            sample, fit.model, [parents[at].with_class_split(c, rng) for at, c in picks], np.float64, tick, fresh
        )
        race.horizon = np.inf
        _climb(race, Effort(12, 1e-3))
        alive = np.count_nonzero(~race.collapsed)
        race.keep(count // 2)
        _climb(race, Effort(60, 2e-4))
        sound += alive * (1 - race.collapsed[race.running].mean())
        before, fit = fit, pooled(fit, _converged(rows, race, fit, tick), "bic")
        if fit.loglik < before.loglik + SAME_FIT and (fit.starts_at_best > 4 or done >= 3) and sound > 2 * count:
            break
    return finished(rows, fit, tick)


def _births(rows: Rows, family: Family, parents: list[Model], count: int, rng: np.random.Generator) -> Floats:
    """Sums (count, k, m) of a parent and one small class: the rows around some row, as seen in some of the columns."""
    features, statistics = rows.features(), family.statistics(rows, np.float64)
    expected, born = [family.expected(parent.parameters) for parent in parents], []
    for _ in range(count):
        centre = features[:, rng.choice(len(rows), p=rows.weights / rows.total), None]
        order = np.argsort(rng.exponential(size=len(features)) ** 3 @ (features - centre) ** 2)
        near = order[: np.searchsorted(rows.weights[order].cumsum(), rng.uniform(0.02, 0.1) * rows.total) + 3]
        parent = expected[rng.integers(len(parents))]
        born.append(
            np.vstack([parent, statistics[:, near] @ rows.weights[near] / rows.total + BLUR * parent.sum(axis=0)])
        )
    return np.stack(born)


def _converged(rows: Rows, race: Race, like: MixtureFit, tick: Tick, rival: float = -np.inf) -> MixtureFit:
    logliks = race.loglik.copy()
    race.keep(1)
    race.move_to([Sample(rows, race.family, np.float64, tick)], np.ones(1))
    _climb(race, Effort(MOST_CYCLES, tolerance := final_tolerance(rows)), rival)
    run = min(np.flatnonzero(race.running).tolist(), key=lambda run: (race.collapsed[run], -race.loglik[run]))
    repeats = max(int((np.abs(logliks - logliks[run]) <= SAME_FIT).sum()), 1)
    found = _fit_of(rows, race, run, like)
    return replace(found, starts=len(logliks), starts_at_best=repeats, converged=bool(race.gain[run] < tolerance))


def _race(
    rows: Rows, like: Model, starts: Sequence[Model], dtype: type, tick: Tick, more: Floats | None = None
) -> Race:
    family = Family(rows.columns, like.full, rows.incomplete)
    sums = np.stack([*(family.expected(model.parameters) for model in starts), *(() if more is None else more)])
    race = Race(family, sums, np.zeros(len(sums), np.intp), [like.covariance] * len(sums))
    race.move_to([Sample(rows, family, dtype, lambda _: tick(0.5))], np.ones(1))
    return race


def _climb(race: Race, effort: Effort, rival: float = -np.inf) -> None:
    with np.errstate(all="ignore"):  # a leap may overflow; it is then refused
        race.climb(effort, np.zeros(len(race.sums)), np.full(1, rival))


def _fit_of(rows: Rows, race: Race, run: int, like: MixtureFit) -> MixtureFit:
    with np.errstate(all="ignore"):
        model = race.model(run)
    return replace(
        like, model=model, loglik=float(race.loglik[run]) + rows.log_jacobian, collapsed=bool(race.collapsed[run])
    )
