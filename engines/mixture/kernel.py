"""The E-step of every mixture: one matrix product, a softmax, and one more product for the sums."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from engines.core.arrays import Floats, Ints
from engines.core.processor import in_lanes
from engines.mixture.family import Family
from engines.mixture.indicators.block import Density
from engines.mixture.indicators.missing_cells import Completion, MissingCells
from engines.mixture.rows import Rows

BATCH_ROWS = 2048  # enough for a matrix product to run at full speed
BATCH_STATISTICS = 2_000_000  # a wide table has fewer rows in a batch
CACHE_CELLS = 100_000  # classes x rows handled at once, so that the softmax stays in the processor's cache
KEPT_BYTES = 250_000_000  # past this, the statistics are built again on every pass
LEAST_LOG_ODDS = -50  # keeps memberships clear of denormal numbers, which are slow, and classes from emptying


@dataclass(frozen=True)
class _Batch:
    statistics: Floats  # (m, n)
    weights: Floats  # (n,)
    missing: MissingCells | None


class Sample:
    """Rows as batches of statistics. `pulse` is called between batches with the share of the pass that is done."""

    def __init__(self, rows: Rows, family: Family, dtype: type, pulse: Callable[[float], None]) -> None:
        self.rows, self.family, self.dtype, self.pulse = rows, family, dtype, pulse
        self.step = min(BATCH_ROWS, max(64, BATCH_STATISTICS // family.width))
        self.starts = range(0, len(rows), self.step)
        self.keeps = len(rows) * family.width * np.dtype(dtype).itemsize <= KEPT_BYTES
        self.order = rows.by_pattern if family.full and len(self.starts) > 1 and rows.incomplete else None
        self.kept: dict[int, _Batch] = {}

    def expect(self, density: Density, runs: slice) -> tuple[Floats, Floats]:
        """The log-likelihood (R,) and each class's sums (R, k, m) of some `runs` of a density."""
        theta: Floats = density.theta[runs].astype(self.dtype, copy=False)
        precision = None if density.precision is None else density.precision[:, :, runs]
        count, k, m = theta.shape

        def over(starts: Sequence[int]) -> tuple[Floats, Floats]:
            loglik, sums = np.zeros(count), np.zeros((count, k, m))
            for _, batch in self._batches(starts):
                stride = max(1, CACHE_CELLS // (k * len(batch.weights)))
                weights: Floats = batch.weights.astype(self.dtype, copy=False)
                for start in range(0, count, stride):
                    part = slice(start, start + stride)
                    odds, total, by_row, completion = self._odds(batch, theta, precision, part)
                    loglik[part] += by_row @ batch.weights
                    np.divide(weights, total, out=total)
                    odds *= total[:, None]
                    membership = odds.reshape(-1, odds.shape[2])
                    sums[part] += (membership @ batch.statistics.T).reshape(-1, k, m)
                    if batch.missing and completion and self.family.correlated:
                        flat = sums[part].reshape(-1, m)
                        batch.missing.add_expected(flat, self.family.correlated, completion, membership)
            return loglik, sums

        (loglik, sums), *others = in_lanes(over, self.starts)
        return sum((lane[0] for lane in others), loglik), sum((lane[1] for lane in others), sums)

    def classify(self, density: Density) -> tuple[Floats, Floats]:
        """The membership (n, k) and log-density (n,) of each row under the first run of a density."""
        membership, by_row = np.empty((len(self.rows), density.theta.shape[1])), np.empty(len(self.rows))

        def over(starts: Sequence[int]) -> None:
            for here, batch in self._batches(starts):
                odds, total, logs, _ = self._odds(batch, density.theta, density.precision, slice(0, 1))
                membership[here], by_row[here] = (odds[0] / total).T, logs[0]

        in_lanes(over, self.starts)
        return membership, by_row

    def contributions(self, density: Density) -> Iterator[tuple[slice | Ints, Floats]]:
        """For each batch, what each of its rows would add to the sums (k, m, n) at a weight of 1."""
        for here, batch in self._batches(self.starts):
            odds, total, _, completion = self._odds(batch, density.theta, density.precision, slice(0, 1))
            statistics: Floats = batch.statistics[None]
            if batch.missing and completion and self.family.correlated:
                statistics = batch.missing.completed(batch.statistics, self.family.correlated, completion)
            yield here, (odds[0] / total)[:, None] * statistics

    def _odds(
        self, batch: _Batch, theta: Floats, precision: Floats | None, part: slice
    ) -> tuple[Floats, Floats, Floats, Completion | None]:
        """Each class's odds against the likeliest (R, k, n), their total (R, n), and the log-density (R, n)."""
        _, k, m = theta.shape
        flat = theta[part].reshape(-1, m)
        odds, completion = flat @ batch.statistics, None
        if batch.missing and precision is not None and self.family.correlated:
            p, slopes = self.family.p, flat[:, self.family.correlated.linear]
            completion = batch.missing.complete(precision[:, :, part].reshape(p, p, -1), slopes)
            odds += completion.gain
        odds = odds.reshape(-1, k, odds.shape[1])
        top = odds.max(axis=1)
        odds -= top[:, None]
        np.maximum(odds, LEAST_LOG_ODDS, out=odds)
        np.exp(odds, out=odds)
        total = odds.sum(axis=1)
        top += np.log(total)
        return odds, total, top, completion

    def _batches(self, starts: Sequence[int]) -> Iterator[tuple[slice | Ints, _Batch]]:
        for start in starts:
            self.pulse(start / len(self.rows))
            span, batch = slice(start, start + self.step), self.kept.get(start)
            here = span if self.order is None else self.order[span]
            if batch is None:
                rows = self.rows.take(here)
                missing = MissingCells(rows.values, self.dtype) if self.family.full and rows.incomplete else None
                batch = _Batch(self.family.statistics(rows, self.dtype), rows.weights, missing)
                if self.keeps:
                    self.kept[start] = batch
            yield here, batch
