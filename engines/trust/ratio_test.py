"""The parametric bootstrap likelihood-ratio test of k classes against k - 1 (McLachlan, 1987)."""

from dataclasses import dataclass

import numpy as np

from engines.core.arrays import Floats
from engines.core.progress import Tick, silent
from engines.mixture.indicators.block import Covariance
from engines.mixture.kernel import Sample
from engines.mixture.model import Model
from engines.mixture.race import Effort
from engines.mixture.refit import MOST_ROWS, Refitter, Schedule, resample_size
from engines.mixture.rows import Rows
from engines.mixture.search import MixtureFit, fit_mixture

NULL_STARTS = 12
PILOT_DRAWS = 8
FAR_BEYOND = 1.5  # times the largest of twenty draws; a statistic so far out has a p well under 0.05
SMALLER = Schedule(0, ((Effort(15, 0.01), 1),))
LARGER = Schedule(20, ((Effort(3, 0.01), 8), (Effort(5, 0.01), 3), (Effort(30, 0.01), 1)))  # as deep as a usual search
GLANCE = Schedule(0, ((Effort(1, 0.01), 1),))


@dataclass(frozen=True)
class RatioTest:
    k: int
    logliks: tuple[float, float]  # of k - 1 classes and of k, on the rows tested
    covariance: Covariance | None  # of both
    exceeded: int  # b: the draws whose statistic was at least as large
    draws: int  # B
    rows: int

    @property
    def statistic(self) -> float:
        return max(2 * (self.logliks[1] - self.logliks[0]), 0)

    @property
    def p(self) -> float:
        return (self.exceeded + 1) / (self.draws + 1)


def ratio_test(
    rows: Rows,
    fit: MixtureFit,
    smaller: MixtureFit | None = None,
    *,
    draws: int = 100,
    seed: int = 0,
    level: float | None = None,
    tick: Tick = silent,
) -> RatioTest | None:
    """Test the k classes of `fit` against k - 1 with the same covariance structure: `smaller`, or else a new fit.

    Given the `level` that p is compared with, a long table is sampled, and drawing ends once the outcome is clear.
    Both models are fitted again to a sample. None for k = 1, or if either model collapses.
    """
    model = fit.model
    if model.k < 2 or draws < 1:
        return None
    rng = np.random.default_rng([seed, model.k])
    size = min(round(rows.total), MOST_ROWS) if level is None else resample_size(rows, model)
    tested = rows.sampled(size, rng)
    found: list[float] = []

    def pulse(_: float) -> None:
        tick(len(found) / draws)

    covariances = [model.covariance] if model.covariance else None
    null = smaller if tested is rows else None
    null = null or fit_mixture(tested, model.k - 1, covariances=covariances, starts=NULL_STARTS, seed=seed, tick=pulse)
    if null.collapsed:
        return None
    refitter = Refitter(tested, model, pulse)
    judge = _Judge(refitter, null.model, rng)
    observed = 2 * (fit.loglik - null.loglik) if tested is rows else float(judge.thorough([refitter.load(tested)])[0])
    if np.isnan(observed):
        return None
    while len(found) < draws and not (level and _settled(np.array(found), observed, level, draws)):
        wanted = PILOT_DRAWS - len(found) if len(found) < PILOT_DRAWS else 2 * PILOT_DRAWS if level else draws
        count = min(wanted, draws - len(found), refitter.batch(size))
        samples = [refitter.load(null.model.simulate(tested, size, rng)) for _ in range(count)]
        found.extend(judge.against(observed, samples))
    # A table on which a model collapses gives no test, whether it was observed or drawn.
    usable = np.array(found)[~np.isnan(found)]
    if not len(usable):
        return None
    logliks = null.loglik, null.loglik + observed / 2
    return RatioTest(model.k, logliks, model.covariance, int((usable >= observed - 1e-3).sum()), len(usable), size)


def _settled(found: Floats, observed: float, level: float, draws: int) -> bool:
    """So many draws have reached it that p cannot fall to the level; or p is there, and none has come near."""
    found = found[~np.isnan(found)]
    reached = np.count_nonzero(found >= observed - 1e-3)
    if reached:
        return bool(len(found) >= 1 / level and reached + 1 > level * (draws + 1))
    return bool(len(found) >= 1 / level and observed > FAR_BEYOND * found.max())


class _Judge:
    """Computes the statistic of any table by one fixed procedure."""

    def __init__(self, refitter: Refitter, null: Model, rng: np.random.Generator) -> None:
        self.refitter, self.null, self.rng = refitter, null, rng
        self.splits = [null.with_class_split(c, rng) for c in range(null.k)]
        self.shortfalls: list[float] = []  # by how much a glance understated the thorough statistic

    def thorough(self, samples: list[Sample]) -> Floats:
        return self._statistics(samples, SMALLER, self.splits, LARGER)

    def against(self, observed: float, samples: list[Sample]) -> Floats:
        """Statistics that are only as exact as it takes to tell on which side of `observed` they lie."""
        found = self._statistics(samples, GLANCE, self.splits[:1], GLANCE)
        settled = np.zeros(len(samples), bool)
        if len(self.shortfalls) >= PILOT_DRAWS:
            most, least = max(*self.shortfalls, 0), min(*self.shortfalls, 0)
            settled = (found + 3 * most + 5 < observed) | (found + 3 * least - 1 > observed)
        if len(doubtful := np.flatnonzero(~settled)):
            exact = self.thorough([samples[index] for index in doubtful])
            self.shortfalls.extend(gap for gap in exact - found[doubtful] if not np.isnan(gap))
            found[doubtful] = exact
        return found

    def _statistics(self, samples: list[Sample], smaller: Schedule, splits: list[Model], larger: Schedule) -> Floats:
        before = self.refitter.logliks(samples, [self.null], smaller, self.rng)
        return np.maximum(2 * (self.refitter.logliks(samples, splits, larger, self.rng) - before), 0)
