"""Fitting one kind of mixture to many resampled tables at once, with far fewer EM passes than a first search."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from engines.core.arrays import Floats, Ints
from engines.mixture.family import Family
from engines.mixture.kernel import Sample
from engines.mixture.model import Model
from engines.mixture.race import Effort, Race
from engines.mixture.rows import Rows
from engines.mixture.starts import first_memberships

USUAL_ROWS = 2_000  # a hundred refits of so many take about a second
MOST_ROWS = 10_000
ROWS_PER_CLASS = 50  # with fewer, a class would be unstable for its size alone
BATCH_STATISTICS = 8_000_000  # 32 MB in single precision
BATCH_TABLES = 50


@dataclass(frozen=True)
class Schedule:
    starts: int  # fresh ones, beside the warm ones
    rounds: tuple[tuple[Effort, int], ...]  # how long to climb, and how many runs of each table then go on


def resample_size(rows: Rows, model: Model) -> int:
    """How many rows a resampled table has: more than usual if the smallest class would have too few."""
    needed = max(ROWS_PER_CLASS, 5 * model.columns.p if model.full else 0) / max(model.shares.min(), 1e-9)
    return min(round(rows.total), int(np.clip(needed, USUAL_ROWS, MOST_ROWS)))


class Refitter:
    """Fits models of the same family and covariance structure as `model` to tables like `rows`."""

    def __init__(self, rows: Rows, model: Model, pulse: Callable[[float], None]) -> None:
        self.family, self.covariance = Family(rows.columns, model.full, rows.incomplete), model.covariance
        self.pulse, self.dtype = pulse, model.rough

    def batch(self, size: int) -> int:
        """How many tables of `size` rows to hold at once."""
        return int(np.clip(BATCH_STATISTICS // (size * self.family.width), 1, BATCH_TABLES))

    def load(self, table: Rows) -> Sample:
        self.pulse(0)
        return Sample(table, self.family, self.dtype, self.pulse)

    def logliks(
        self, samples: list[Sample], warm: Sequence[Model], search: Schedule, rng: np.random.Generator
    ) -> Floats:
        """The best log-likelihood of each table, in standardised units; NaN where every run collapsed."""
        race, best = self._race(samples, warm, search, rng)
        return np.where(race.collapsed[best], np.nan, race.loglik[best])

    def models(
        self, samples: list[Sample], warm: Sequence[Model], search: Schedule, rng: np.random.Generator
    ) -> list[Model]:
        race, best = self._race(samples, warm, search, rng)
        with np.errstate(all="ignore"):
            return list(map(race.model, best))

    def _race(
        self, samples: list[Sample], warm: Sequence[Model], search: Schedule, rng: np.random.Generator
    ) -> tuple[Race, Ints]:
        given = np.stack([self.family.expected(model.parameters) for model in warm])
        sums = []
        for sample in samples:
            sums.append(given)
            if search.starts:
                self.pulse(0)
                member = first_memberships(sample.rows, warm[0].k, search.starts, rng)
                fresh = member.reshape(-1, len(sample.rows)) @ self.family.statistics(sample.rows, self.dtype).T
                sums.append(fresh.reshape(search.starts, *given.shape[1:]))
        table = np.repeat(np.arange(len(samples)), len(warm) + search.starts)
        race = Race(self.family, np.concatenate(sums, dtype=float), table, [self.covariance] * len(table))
        race.move_to(samples, np.ones(len(samples)))
        with np.errstate(all="ignore"):  # a leap may overflow; it is then refused
            for effort, quota in search.rounds:
                race.climb(effort, np.zeros(len(table)), np.full(len(samples), -np.inf))
                race.keep(quota)
        order = np.lexsort((-race.loglik, race.collapsed, ~race.running, table))
        return race, order[:: len(warm) + search.starts]
