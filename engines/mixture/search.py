"""The multi-start search for the best mixture with k classes.

Every start of every covariance structure climbs a little on a small sample in single precision. The better ones go
on, on more rows, and the best of each structure finishes on all rows in double precision.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

import numpy as np

from engines.arrays import Floats
from engines.mixture.family import COVARIANCES, Covariance, Family, count_parameters
from engines.mixture.kernel import Sample
from engines.mixture.model import Model
from engines.mixture.race import Effort, Race
from engines.mixture.rows import Rows
from engines.mixture.starts import first_memberships
from engines.progress import Tick, silent

FIRST_ROWS = 2_000
SECOND_ROWS = 12_000
MOST_CYCLES = 1_000
SAME_FIT = 0.1  # log-likelihoods this close count as the same solution
MOST_FULL_VARIABLES = 60
MOST_FULL_GAPS = 30  # the mean squared number of cells that a row misses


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


def usable_covariances(rows: Rows, k: int) -> tuple[Covariance, ...]:
    """The structures worth comparing: those that differ at this k and p, and that the rows can support."""
    p = rows.columns.p
    shapes = {"diag"} if p == 1 else {"spherical", "diag"}
    if 1 < p <= MOST_FULL_VARIABLES and rows.total > 2 * p + k:
        gaps = np.isnan(rows.values).sum(axis=1) ** 2 @ rows.weights / rows.total if rows.incomplete else 0
        if gaps <= MOST_FULL_GAPS:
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
    tick: Tick = silent,
) -> MixtureFit:
    """The fit with the lowest `criterion` (aic or bic). It is collapsed or unconverged only if every rival was."""
    rng = np.random.default_rng([seed, k])
    covariances = covariances or usable_covariances(rows, k)
    return fit_each([rows], k, covariances, criterion=criterion, starts=starts, rng=rng, tick=tick)[0]


def fit_each(
    tables: Sequence[Rows],
    k: int,
    covariances: Sequence[Covariance],
    *,
    starts: int,
    rng: np.random.Generator,
    criterion: str = "bic",
    tick: Tick = silent,
) -> list[MixtureFit]:
    """Search several tables with the same columns at once, as resampling needs."""
    search = _Search(tables, k, criterion, tick)
    with np.errstate(all="ignore"):  # a leap may overflow; it is then refused
        search.begin(covariances, starts if k > 1 else 1, rng)
        if k > 1:
            search.climb(0.2, Effort(2, 1e-2))
            search.keep(ceil(starts / 2))
            search.climb(0.35, Effort(3, 1e-2))
            search.keep(ceil(starts / 4))
            search.move_to([rows.thinned(max(SECOND_ROWS, search.first_rows), rng) for rows in tables], np.float32)
            search.climb(0.5, Effort(MOST_CYCLES, 2e-3 + 5e-7 * search.size))
        repeats = [_repeats(race) if k > 1 else np.full(len(race.sums), starts) for race in search.races]
        search.keep(1)
        search.move_to(tables, np.float64)
        finish = Effort(MOST_CYCLES, 1e-5 + 1e-7 * search.size)
        search.climb(0.7, finish)
        return [search.best(index, starts, repeats, finish) for index in range(len(tables))]


class _Search:
    """The races of one search: one without cross products, one with."""

    def __init__(self, tables: Sequence[Rows], k: int, criterion: str, tick: Tick) -> None:
        self.tables, self.k, self.tick, self.done = tables, k, tick, 0.0
        self.columns = tables[0].columns
        self.totals = np.array([rows.total for rows in tables])
        self.cost = np.log(self.totals) if criterion == "bic" else np.full(len(tables), 2.0)
        self.races: list[Race] = []
        self.n_parameters: list[Floats] = []
        self.samples: Sequence[Rows] = ()
        self.dtype: type | None = None

    def begin(self, covariances: Sequence[Covariance], starts: int, rng: np.random.Generator) -> None:
        names: list[Covariance | None] = list(covariances) if self.columns.p else [None]
        counts = {name: count_parameters(self.k, self.columns.n_levels, self.columns.p, name) for name in names}
        self.first_rows = int(np.clip(3 * max(counts.values()), FIRST_ROWS, SECOND_ROWS))
        samples = [rows.thinned(self.first_rows, rng) for rows in self.tables]
        incomplete = any(rows.incomplete for rows in self.tables)
        groups = [[name for name in names if str(name).startswith("full") == full] for full in (False, True)]
        families = [(Family(self.columns, bool(full), incomplete), group) for full, group in enumerate(groups) if group]
        sums: list[list[Floats]] = [[] for _ in families]
        for rows in samples:
            self.tick(0)
            member = first_memberships(rows, self.k, starts, rng).reshape(starts * self.k, -1)
            for found, (family, group) in zip(sums, families, strict=True):
                each = (member @ family.statistics(rows, np.float32).T).reshape(starts, self.k, -1)
                found += [each] * len(group)
        for found, (family, group) in zip(sums, families, strict=True):
            covariance = [name for name in group for _ in range(starts)] * len(samples)
            table = np.repeat(np.arange(len(samples)), starts * len(group))
            self.races.append(Race(family, np.concatenate(found, dtype=float), table, covariance))
            self.n_parameters.append(np.array([counts[name] for name in covariance], float))
        self.move_to(samples, np.float32)

    def move_to(self, samples: Sequence[Rows], dtype: type) -> None:
        if dtype is self.dtype and all(new is old for new, old in zip(samples, self.samples, strict=True)):
            return
        self.samples, self.dtype = samples, dtype
        sizes = np.array([rows.total for rows in samples])
        self.size, self.fraction = float(sizes.max()), sizes / self.totals
        for race in self.races:
            race.move_to([Sample(rows, race.family, dtype, self._pulse) for rows in samples], 1 / self.fraction)

    def keep(self, quota: int) -> None:
        for race in self.races:
            race.keep(quota)

    def climb(self, done: float, effort: Effort) -> None:
        self.done = done
        entries = [(race, self._penalty(index)) for index, race in enumerate(self.races)]
        rival = np.full(len(self.tables), -np.inf)
        for race, penalty in sorted(entries, key=lambda entry: -entry[0].leaders(entry[1]).sum()):
            race.climb(effort, penalty, rival)
            rival = np.maximum(rival, race.leaders(penalty))

    def best(self, table: int, starts: int, repeats: list[Floats], finish: Effort) -> MixtureFit:
        entrants = [
            (bool(race.collapsed[run]), float(penalty[run] - race.loglik[run]), index, run)
            for index, race in enumerate(self.races)
            for penalty in [self._penalty(index)]
            for run in np.flatnonzero(race.running & (race.table == table))
        ]
        collapsed, _, index, run = min(entrants)
        race, rows = self.races[index], self.tables[table]
        found = race.parameters(np.array([run]))
        order = np.argsort(-found.shares[0], kind="stable")
        arrays = (array[0, order] for array in (found.shares, found.probabilities, found.means, found.spread))
        model = Model(self.columns, str(race.covariance[run]) or None, *arrays)  # type: ignore[arg-type]
        loglik, converged = float(race.loglik[run]) + rows.log_jacobian, bool(race.gain[run] < finish.tolerance)
        return MixtureFit(model, loglik, rows.total, starts, int(repeats[index][run]), converged, collapsed)

    def _penalty(self, index: int) -> Floats:
        """Half the criterion's penalty, scaled down to the sample, plus the optimism of fitting on so few rows."""
        per_parameter = (1 + (self.cost - 1) * self.fraction) / 2
        return self.n_parameters[index] * per_parameter[self.races[index].table]

    def _pulse(self, _: float) -> None:
        self.done += (1 - self.done) * 1e-4
        self.tick(self.done)


def _repeats(race: Race) -> Floats:
    """For each run still going, how many starts of its table and structure reached its likelihood."""
    repeats = np.ones(len(race.sums))
    for run in np.flatnonzero(race.running):
        rivals = race.loglik[race.contest == race.contest[run]]
        repeats[run] = max(1, int((np.abs(rivals - race.loglik[run]) <= SAME_FIT).sum()))
    return repeats
