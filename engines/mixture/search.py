"""The multi-start search for the best mixture with k classes.

Every start of every covariance structure climbs a little on a small sample in single precision. The better ones go
on, on more rows, and the best of each structure finishes on all rows in double precision.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial, reduce
from math import ceil

import numpy as np

from engines.core.arrays import Floats
from engines.core.progress import Tick, portion, silent
from engines.mixture.family import Family, count_parameters
from engines.mixture.indicators.block import COVARIANCES, Covariance
from engines.mixture.kernel import Sample
from engines.mixture.model import SINGLE_PRECISION_FLOOR, Model
from engines.mixture.race import Effort, Race
from engines.mixture.rows import Rows
from engines.mixture.starts import first_memberships

FIRST_ROWS = 2_000  # every start climbs on these, which hold some twenty rows of a group of 1%
SECOND_ROWS = 12_000  # the better starts converge on these
THIRD_ROWS = 100_000  # on a longer table still, these decide between the structures
MOST_CYCLES = 1_000  # a fit that needs more is reported as unconverged
SAMPLE_CYCLES = 20  # what still creeps after so many on a sample is fitting that sample's noise
SAME_FIT = 0.1  # log-likelihoods this close count as the same solution
BATCH_CELLS = 20_000_000  # of the memberships or sums of the starts that run together
MOST_FULL_VARIABLES = 60  # cross products grow as the square: 1,830 statistics a row
MOST_FULL_MISSING = 30  # the mean squared number of cells that a row misses


@dataclass(frozen=True, eq=False)
class MixtureFit:
    model: Model
    loglik: float  # in the data's own units
    n: float
    starts: int
    starts_at_best: int  # at least: a start that was stopped early is not counted
    converged: bool
    collapsed: bool

    @property
    def k(self) -> int:
        return self.model.k

    @property
    def sound(self) -> bool:
        return self.converged and not self.collapsed

    @property
    def aic(self) -> float:
        return self._criterion(2)

    @property
    def bic(self) -> float:
        return self._criterion(np.log(self.n))

    @property
    def sabic(self) -> float:
        return self._criterion(np.log((self.n + 2) / 24))

    @property
    def caic(self) -> float:
        return self._criterion(np.log(self.n) + 1)

    def _criterion(self, cost: float) -> float:
        return float(-2 * self.loglik + cost * self.model.n_parameters)


def rough_tolerance(rows: Rows) -> float:
    """The gain in one cycle below which a run can be compared with others."""
    return 2e-3 + 5e-7 * rows.total


def final_tolerance(rows: Rows) -> float:
    return 1e-5 + 1e-7 * rows.total


def usable_covariances(rows: Rows, k: int) -> tuple[Covariance, ...]:
    """The structures worth comparing: those that differ at this k and p, and that the rows can support."""
    p = rows.columns.p
    shapes = {"diag"} if p == 1 else {"spherical", "diag"}
    if 1 < p <= MOST_FULL_VARIABLES and rows.total > 2 * p + k:
        missing = np.isnan(rows.values).sum(axis=1) ** 2 @ rows.weights / rows.total if rows.incomplete else 0
        if missing <= MOST_FULL_MISSING:
            shapes.add("full")
    return tuple(name for name in COVARIANCES if name.split("_")[0] in shapes and (k > 1 or name.endswith("equal")))


def fit_mixture(
    rows: Rows,
    k: int,
    *,
    covariances: Sequence[Covariance] | None = None,
    criterion: str = "bic",
    starts: int = 20,
    seed: int = 0,
    to_beat: float = np.inf,
    tick: Tick = silent,
) -> MixtureFit:
    """The fit with the lowest `criterion` (aic or bic). It is collapsed or unconverged only if every rival was.

    On a large table, a fit stops as soon as it plainly cannot get below `to_beat`.
    """
    rng = np.random.default_rng([seed, k])
    names: Sequence[Covariance | None] = covariances or usable_covariances(rows, k) if rows.columns.p else [None]
    counts = {name: count_parameters(rows.columns, k, name) for name in names}
    first_rows = int(np.clip(3 * max(counts.values()), FIRST_ROWS, SECOND_ROWS))
    per_start = max(k * min(first_rows, len(rows)), 4 * sum(counts.values()))
    batches = ceil(starts / max(BATCH_CELLS // per_start, 1)) if k > 1 else 1
    fits = (
        _Search(rows, k, counts, criterion, portion(tick, index, batches)).run(len(part), first_rows, to_beat, rng)
        for index, part in enumerate(np.array_split(range(starts), batches))
    )
    with np.errstate(all="ignore"):  # a leap may overflow; it is then refused
        return reduce(partial(pooled, criterion=criterion), fits)


def pooled(first: MixtureFit, second: MixtureFit, criterion: str) -> MixtureFit:
    """The better of two searches of the same table, credited with the starts of both."""
    best = min(first, second, key=lambda fit: (not fit.sound, getattr(fit, criterion)))
    same = abs(first.loglik - second.loglik) <= SAME_FIT + 1e-6 * first.n
    repeats = first.starts_at_best + second.starts_at_best if same else best.starts_at_best
    return replace(best, starts=first.starts + second.starts, starts_at_best=repeats)


class _Search:
    """The races of one search: one without cross products, and one with. `counts` has each structure's parameters."""

    def __init__(self, rows: Rows, k: int, counts: Mapping[Covariance | None, int], criterion: str, tick: Tick) -> None:
        self.rows, self.k, self.counts, self.tick, self.done = rows, k, counts, tick, 0.0
        self.cost = np.log(rows.total) if criterion == "bic" else 2.0
        self.races: dict[Race, Floats] = {}  # with the number of parameters of each run
        self.sample = rows

    def run(self, starts: int, first_rows: int, to_beat: float, rng: np.random.Generator) -> MixtureFit:
        rows = self.rows
        rough = np.float32 if rows.columns.thinnest > 10 * SINGLE_PRECISION_FLOOR else np.float64
        self._begin(rows.thinned(first_rows, rng), starts if self.k > 1 else 1, rng)
        if self.k > 1:
            self._move_to(self.sample, rough)
            # Latent class likelihoods have many close optima, and an early lead says less about them.
            first, second = (1 / 2, 1 / 4) if rows.columns.p else (3 / 4, 1 / 2)
            self._climb(0.2, Effort(2, 1e-2))
            self._keep(ceil(starts * first), SAME_FIT)
            self._climb(0.35, Effort(3, 1e-2))
            self._keep(ceil(starts * second), SAME_FIT)
            if self.sample is not rows:
                for race in self.races:
                    race.fold_twins(SAME_FIT / 2)
                self._move_to(rows.thinned(SECOND_ROWS, rng), rough)
            self._climb(
                0.5, Effort(MOST_CYCLES if self.sample is rows else SAMPLE_CYCLES, rough_tolerance(self.sample))
            )
        logliks = {race: race.loglik.copy() for race in self.races}
        self._keep(1)
        finalists = {race: race.running.copy() for race in self.races}
        if self.k > 1:
            self._drop_hopeless()
            if len(rows) > 2 * THIRD_ROWS:
                self._move_to(rows.thinned(THIRD_ROWS, rng), rough)
                self._climb(0.6, Effort(4, 1e-5 * THIRD_ROWS))
                self._drop_hopeless()
        tolerance = self._finish(to_beat)
        if all(race.collapsed[race.running].all() for race in self.races):
            for race, running in finalists.items():
                race.running = running
            tolerance = self._finish(to_beat)

        race, run = min(
            ((race, run) for race in self.races for run in np.flatnonzero(race.running)),
            key=lambda entry: (entry[0].collapsed[entry[1]], (self._penalty(entry[0]) - entry[0].loglik)[entry[1]]),
        )
        same = (race.contest == race.contest[run]) & (np.abs(logliks[race] - logliks[race][run]) <= SAME_FIT)
        repeats = max(1, int(race.stands_for[same].sum())) if self.k > 1 else starts
        model = race.model(int(run))
        model = model.reordered(np.argsort(-model.shares, kind="stable"))
        loglik, converged = float(race.loglik[run]) + rows.log_jacobian, bool(race.gain[run] < tolerance)
        self.races.clear()  # their samples call back here, so they would stay in memory until the collector came
        return MixtureFit(model, loglik, rows.total, starts, repeats, converged, bool(race.collapsed[run]))

    def _finish(self, to_beat: float) -> float:
        """Converge on all rows, and give the tolerance that was met."""
        rows = self.rows
        self._move_to(rows, np.float64)
        # A surplus class creeps upwards for hundreds of passes, to no purpose if another fit is out of its reach.
        bar = -to_beat / 2 - rows.log_jacobian if len(rows) > SECOND_ROWS else -np.inf
        self._climb(0.7, Effort(MOST_CYCLES, final_tolerance(rows)), bar)
        reach = max(race.reach(self._penalty(race))[race.running].max(initial=-np.inf) for race in self.races)
        return np.inf if reach < bar else final_tolerance(rows)

    def _drop_hopeless(self) -> None:
        """Stop the structures that trail by far more than a larger sample or more cycles could make up."""
        leader = max(race.leaders(self._penalty(race))[0] for race in self.races)
        for race, counts in self.races.items():
            race.running &= ~(race.loglik - self._penalty(race) + 30 + counts / 2 < leader) | race.tight

    def _begin(self, sample: Rows, starts: int, rng: np.random.Generator) -> None:
        """Every structure starts from the same rough partitions."""
        self.tick(0)
        self.sample = sample
        member = first_memberships(sample, self.k, starts, rng).reshape(starts * self.k, -1)
        for full in (False, True):
            if names := [name for name in self.counts if str(name).startswith("full") == full]:
                family = Family(sample.columns, full, self.rows.incomplete)
                sums = (member @ family.statistics(sample, np.float32).T).reshape(starts, self.k, -1)
                covariance = [name for name in names for _ in range(starts)]
                table = np.zeros(len(covariance), np.intp)
                race = Race(family, np.concatenate([sums] * len(names), dtype=float), table, covariance)
                self.races[race] = np.array([self.counts[name] for name in covariance], float)

    def _move_to(self, sample: Rows, dtype: type) -> None:
        self.sample = sample
        for race in self.races:
            race.move_to([Sample(sample, race.family, dtype, self._pulse)], np.array([self.rows.total / sample.total]))

    def _keep(self, quota: int, slack: float = 0) -> None:
        for race in self.races:
            race.keep(quota, slack)

    def _climb(self, done: float, effort: Effort, bar: float = -np.inf) -> None:
        self.done = max(self.done, done)
        rival = np.full(1, bar)
        for race in sorted(self.races, key=lambda race: -race.leaders(self._penalty(race))[0]):
            race.climb(effort, self._penalty(race), rival)
            rival = np.maximum(rival, race.leaders(self._penalty(race)))

    def _penalty(self, race: Race) -> Floats:
        """Half the criterion's penalty, scaled down to the sample, plus the optimism of fitting on so few rows."""
        return self.races[race] * (1 + (self.cost - 1) * self.sample.total / self.rows.total) / 2

    def _pulse(self, _: float) -> None:
        self.done += (1 - self.done) * 1e-4
        self.tick(self.done)
