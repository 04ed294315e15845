"""The E-step of every mixture: one matrix product, a softmax, and one more product for the sums."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from engines.arrays import Floats
from engines.mixture.family import Density, Family
from engines.mixture.gaps import Completion, Gaps
from engines.mixture.rows import Rows
from engines.processor import in_lanes

BLOCK_ROWS = 2048
BLOCK_STATISTICS = 2_000_000
CACHE_CELLS = 100_000  # classes x rows handled at once, so that the softmax stays in the processor's cache
KEPT_BYTES = 250_000_000  # past this, the statistics are built again on every pass
LEAST_LOG_ODDS = -50  # keeps memberships clear of denormal numbers, which are slow, and classes from emptying


@dataclass(frozen=True)
class _Block:
    statistics: Floats  # (m, n)
    weights: Floats  # (n,)
    gaps: Gaps | None


class Sample:
    """Rows as blocks of statistics. `pulse` is called between blocks with the share of the pass that is done."""

    def __init__(self, rows: Rows, family: Family, dtype: type, pulse: Callable[[float], None]) -> None:
        self.rows, self.family, self.dtype, self.pulse = rows, family, dtype, pulse
        self.step = min(BLOCK_ROWS, max(64, BLOCK_STATISTICS // family.width))
        self.starts = range(0, len(rows), self.step)
        self.keeps = len(rows) * family.width * np.dtype(dtype).itemsize <= KEPT_BYTES
        self.kept: dict[int, _Block] = {}

    def expect(self, density: Density, runs: slice) -> tuple[Floats, Floats]:
        """The log-likelihood (R,) and each class's sums (R, k, m) of some `runs` of a density."""
        theta: Floats = density.theta[runs].astype(self.dtype, copy=False)
        precision = None if density.precision is None else density.precision[:, :, runs]
        count, k, m = theta.shape

        def over(starts: Sequence[int]) -> tuple[Floats, Floats]:
            loglik, sums = np.zeros(count), np.zeros((count, k, m))
            for _, block in self._blocks(starts):
                stride = max(1, CACHE_CELLS // (k * len(block.weights)))
                for start in range(0, count, stride):
                    part = slice(start, start + stride)
                    odds, total, by_row, completion = self._odds(block, theta, precision, part)
                    loglik[part] += by_row @ block.weights
                    np.divide(block.weights, total, out=total)
                    odds *= total[:, None]
                    membership = odds.reshape(-1, odds.shape[2])
                    sums[part] += (membership @ block.statistics.T).reshape(-1, k, m)
                    if block.gaps and completion:
                        block.gaps.add_expected(sums[part].reshape(-1, m), self.family, completion, membership)
            return loglik, sums

        (loglik, sums), *others = in_lanes(over, self.starts)
        return sum((lane[0] for lane in others), loglik), sum((lane[1] for lane in others), sums)

    def classify(self, density: Density) -> tuple[Floats, Floats]:
        """The membership (n, k) and log-density (n,) of each row under the first run of a density."""
        membership, by_row = np.empty((len(self.rows), density.theta.shape[1])), np.empty(len(self.rows))

        def over(starts: Sequence[int]) -> None:
            for here, block in self._blocks(starts):
                odds, total, logs, _ = self._odds(block, density.theta, density.precision, slice(0, 1))
                membership[here], by_row[here] = (odds[0] / total).T, logs[0]

        in_lanes(over, self.starts)
        return membership, by_row

    def _odds(
        self, block: _Block, theta: Floats, precision: Floats | None, part: slice
    ) -> tuple[Floats, Floats, Floats, Completion | None]:
        """Each class's odds against the likeliest (R, k, n), their total (R, n), and the log-density (R, n)."""
        _, k, m = theta.shape
        flat = theta[part].reshape(-1, m)
        odds, completion = flat @ block.statistics, None
        if block.gaps and precision is not None:
            p = self.family.p
            completion = block.gaps.complete(precision[:, :, part].reshape(p, p, -1), flat[:, self.family.linear])
            odds += completion.gain
        odds = odds.reshape(-1, k, odds.shape[1])
        top = odds.max(axis=1)
        odds -= top[:, None]
        np.maximum(odds, LEAST_LOG_ODDS, out=odds)
        np.exp(odds, out=odds)
        total = odds.sum(axis=1)
        top += np.log(total)
        return odds, total, top, completion

    def _blocks(self, starts: Sequence[int]) -> Iterator[tuple[slice, _Block]]:
        for start in starts:
            self.pulse(start / len(self.rows))
            here, block = slice(start, start + self.step), self.kept.get(start)
            if block is None:
                rows = self.rows.take(here)
                gaps = Gaps(rows.values) if self.family.full and rows.incomplete else None
                block = _Block(self.family.statistics(rows, self.dtype), rows.weights, gaps)
                if self.keeps:
                    self.kept[start] = block
            yield here, block
