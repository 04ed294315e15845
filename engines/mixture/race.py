"""Many EM runs of one family, climbing together. A run that cannot catch the leader of its table stops climbing."""

from dataclasses import dataclass

import numpy as np

from engines.core.arrays import Bools, Floats, Ints
from engines.mixture.family import Family
from engines.mixture.indicators.block import COVARIANCES, Constraints, Covariance, Parameters
from engines.mixture.kernel import Sample
from engines.mixture.model import SINGLE_PRECISION_FLOOR, Model

MOST_TIGHT = 6  # cycles at the single-precision floor, where rounding would keep a run moving for ever
HORIZON = 25  # a run stops once this many more cycles at its present pace would still leave it behind


@dataclass(frozen=True)
class Effort:
    cycles: int
    tolerance: float  # a run has converged when one cycle gains less log-likelihood than this


class Race:
    """R runs, sorted by the table that each is fitted to. A run's state is its classes' sums (k, m)."""

    def __init__(self, family: Family, sums: Floats, table: Ints, covariance: list[Covariance | None]) -> None:
        count = len(sums)
        self.family, self.sums, self.table = family, sums, table
        self.covariance = np.array([name or "" for name in covariance])
        self.equal = np.char.endswith(self.covariance, "equal")
        self.spherical = np.char.startswith(self.covariance, "spherical")
        self.contest = table * len(COVARIANCES) + np.unique(self.covariance, return_inverse=True)[1]
        self.running = np.ones(count, bool)
        self.loglik, self.gain = np.full(count, -np.inf), np.full(count, np.inf)
        self.collapsed, self.tight = np.zeros(count, bool), np.zeros(count, bool)
        self.cycles_tight = np.zeros(count, int)
        self.stands_for = np.ones(count, int)
        self.longest_leap = np.full(count, 4.0)
        self.horizon: float = HORIZON
        self.samples: list[Sample] = []

    def move_to(self, samples: list[Sample], rows_per_weight: Floats) -> None:
        """Go on with other samples of the same tables, or in another precision. Likelihoods are measured afresh."""
        self.samples, self.rows_per_weight = samples, rows_per_weight
        self.floor = self.family.columns.floor
        if samples[0].dtype is np.float32:
            self.floor = np.maximum(self.floor, SINGLE_PRECISION_FLOOR)
        totals = np.array([sample.rows.total for sample in samples])
        self.sums *= (totals[self.table] / self.sums[..., 0].sum(axis=1))[:, None, None]
        self.loglik[:], self.gain[:], self.tight[:] = -np.inf, np.inf, False
        self.collapsed &= ~self.running
        self.cycles_tight[:] = 0

    def climb(self, effort: Effort, penalty: Floats, rival: Floats) -> None:
        """Raise the likelihoods. Runs compare by log-likelihood less `penalty` (R,), with each table's `rival` too."""
        for _ in range(effort.cycles):
            wanted = self.running & ~self.collapsed & (self.gain >= effort.tolerance) & (self.cycles_tight < MOST_TIGHT)
            leader = np.maximum(self.leaders(penalty), rival)[self.table]
            runs = np.flatnonzero(wanted & ~(self.reach(penalty) < leader))
            if not len(runs):
                return
            self._cycle(runs)

    def reach(self, penalty: Floats) -> Floats:
        """The most that each run's penalised log-likelihood can be expected to become."""
        return self.loglik - penalty + self.horizon * self.gain + 0.1

    def leaders(self, penalty: Floats) -> Floats:
        """The best penalised log-likelihood among the sound runs of each table."""
        best = np.full(len(self.samples), -np.inf)
        sound = self.running & ~self.collapsed & ~self.tight
        np.maximum.at(best, self.table[sound], (self.loglik - penalty)[sound])
        return best

    def keep(self, quota: int, slack: float = 0) -> None:
        """Leave running the best `quota` runs of each table and structure, and any within `slack` of its best.

        A run at the single-precision floor may be collapsing or may have found a very tight group. Only double
        precision can tell, so such runs do not push out the sound ones.
        """
        best = self._ranks(self.collapsed) < quota
        if self.tight.any():
            best |= (self._ranks(self.collapsed | self.tight) < quota) & ~self.collapsed
        if slack:
            top = np.full(self.contest.max() + 1, -np.inf)
            np.maximum.at(top, self.contest[best & self.running], self.loglik[best & self.running])
            best |= self.loglik > top[self.contest] - slack
        self.running &= best

    def fold_twins(self, slack: float) -> None:
        """Of the runs that have come to rest at their contest's best, one goes on and stands for the others."""
        for contest in np.unique(self.contest):
            runs = np.flatnonzero(self.running & ~self.collapsed & ~self.tight & (self.contest == contest))
            if len(runs) > 1:
                best = runs[self.loglik[runs].argmax()]
                twins = runs[
                    (self.loglik[runs] > self.loglik[best] - slack) & (self.gain[runs] < slack) & (runs != best)
                ]
                self.stands_for[best] += self.stands_for[twins].sum()
                self.running[twins], self.stands_for[twins] = False, 0

    def parameters(self, runs: Ints) -> Parameters:
        return self._estimate(runs, self.sums[runs])

    def model(self, run: int) -> Model:
        found = {name: array[0] for name, array in self.parameters(np.array([run])).items()}
        covariance = next((name for name in COVARIANCES if name == self.covariance[run]), None)
        return Model(self.family.columns, covariance, found)

    def _estimate(self, runs: Ints, sums: Floats) -> Parameters:
        return self.family.estimate(sums, Constraints(self.equal[runs], self.spherical[runs]))

    def _ranks(self, last: Bools) -> Ints:
        order = np.lexsort((-self.loglik, last, ~self.running, self.contest))
        ranks = np.empty(len(order), np.intp)
        ranks[order] = np.arange(len(order)) - np.searchsorted(self.contest[order], self.contest[order])
        return ranks

    def _cycle(self, runs: Ints) -> None:
        """Two EM steps, a leap along them, and a third step: SQUAREM (Varadhan and Roland, 2008), scheme S3."""
        start = self.sums[runs]
        first_loglik, first, _ = self._step(runs, start)
        loglik, second, floored = self._step(runs, first)
        step = first - start
        bend = second - first - step
        ratio = np.einsum("rkm,rkm->r", step, step) / (np.einsum("rkm,rkm->r", bend, bend) + 1e-300)
        longest = self.longest_leap[runs]
        length = np.minimum(np.sqrt(np.maximum(ratio, 1)), longest)
        leap = start + length[:, None, None] * (2 * step + length[:, None, None] * bend)
        counts = self.family.counts
        np.maximum(leap[..., counts], 0.05 * second[..., counts], out=leap[..., counts])
        leap_loglik, third, leap_floored = self._step(runs, leap)

        better = (leap_loglik >= loglik) & (leap_floored <= floored).all(axis=1) & np.isfinite(third).all(axis=(1, 2))
        self.longest_leap[runs] = np.where(better, np.maximum(longest, 3 * length), np.maximum(length / 3, 1.5))
        self.sums[runs] = sums = np.where(better[:, None, None], third, second)
        last_gain, loglik = np.abs(leap_loglik - loglik), np.where(better, leap_loglik, loglik)
        # A refused leap leaves one plain step's gain, which understates what the run can still make. A leap that
        # changes next to nothing shows that the first step had already arrived.
        self.gain[runs] = np.fmin(np.abs(loglik - first_loglik) * np.where(better, 1, 4), 10 * last_gain)
        self.loglik[runs] = np.where(np.isfinite(loglik), loglik, -np.inf)
        self.collapsed[runs] = ~np.isfinite(loglik)
        if self.family.p:
            self._judge(runs, sums, np.where(better[:, None], leap_floored, floored))

    def _judge(self, runs: Ints, sums: Floats, floored: Bools) -> None:
        """A class has collapsed when a variance is at its floor, or it has too few rows for a spread of its own."""
        real = self.floor <= self.family.columns.floor
        fewest = max(self.family.p + 1.5, 3.5) if self.family.full else 3.5
        smallest = sums[..., 0].min(axis=1) * self.rows_per_weight[self.table[runs]]
        self.collapsed[runs] |= (floored & real).any(axis=1) | (~self.equal[runs] & (smallest < fewest))
        self.tight[runs] = floored.any(axis=1)
        self.cycles_tight[runs] = (self.cycles_tight[runs] + 1) * self.tight[runs]

    def _step(self, runs: Ints, sums: Floats) -> tuple[Floats, Floats, Bools]:
        """One EM step: the log-likelihood of the parameters that `sums` give, the next sums, and what was floored."""
        density = self.family.density(self._estimate(runs, sums), self.floor)
        if len(self.samples) == 1:
            return *self.samples[0].expect(density, slice(None)), density.floored
        loglik, following = np.empty(len(runs)), np.empty_like(sums)
        tables, firsts = np.unique(self.table[runs], return_index=True)
        for table, part in zip(tables, map(slice, firsts, [*firsts[1:], len(runs)]), strict=True):
            loglik[part], following[part] = self.samples[table].expect(density, part)
        return loglik, following, density.floored
