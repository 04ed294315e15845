"""Ordered items: the adjacent-category logit, log P(level l | class c) = a[l] + l b[c] + a constant."""

import numpy as np

from engines.core.arrays import Floats
from engines.core.sweep import invert
from engines.mixture.indicators.block import Constraints, Covariance, Parameters
from engines.mixture.indicators.categorical import Categorical
from engines.mixture.rows import Columns

KIND = "ordinal"  # in `Columns.kinds`
PRIOR = 1e-9  # of an item's answers, in each cell: it keeps finite the slope of a class that gives only one answer
MOST_STEPS, LONGEST_STEP = 40, 3.0
SETTLED = 1e-9  # Newton's decrement for each answer; the step that is then taken leaves about its square


class Ordinal(Categorical):
    """Its statistics and stored probabilities are those of unordered items. Only the M-step ties them together."""

    name = "ordered probabilities"

    @staticmethod
    def _items(columns: Columns) -> list[int]:
        return list(columns.kinds.get(KIND, ()))

    @staticmethod
    def count_parameters(columns: Columns, k: int, covariance: Covariance | None) -> int:
        return sum(columns.n_levels[item] - 1 + k - 1 for item in Ordinal._items(columns))

    def estimate(self, sums: Floats, constraints: Constraints) -> Parameters:
        counts = sums[..., self.span]
        found = np.empty_like(counts)
        for size in np.unique(self.n_levels).tolist():
            at = self.first_level[self.n_levels == size] + np.arange(size)[:, None]
            tables = counts[..., at].transpose(2, 1, 0, 3)
            found[..., at] = _fit(tables.reshape(*tables.shape[:2], -1)).reshape(tables.shape).transpose(2, 1, 0, 3)
        return {self.name: found}


def _fit(counts: Floats) -> Floats:
    """The probabilities (levels, k, N) that best fit N tables of `counts`, by Newton's method."""
    levels = len(counts)
    counts = counts / counts.sum(axis=(0, 1)).clip(1e-300) + PRIOR
    score = np.arange(levels, dtype=float)[:, None, None] - (levels - 1) / 2
    sizes, margin, totals = counts.sum(axis=0), counts.sum(axis=1), (counts * score).sum(axis=0)
    mean = totals.sum(axis=0)
    spread = (margin * (score[:, 0] - mean) ** 2).sum(axis=0) + 0.05
    logits = np.log(margin)[:, None] + (score - mean) * ((totals / sizes - mean) / spread)
    active = np.arange(counts.shape[2])
    for _ in range(MOST_STEPS):
        step, decrement = _newton(
            _softmax(logits[..., active]), score, *(x[:, active] for x in (sizes, margin, totals))
        )
        logits[..., active] += step
        if not len(active := active[decrement > SETTLED]):
            break
    return _softmax(logits).clip(1e-30)


def _newton(chances: Floats, score: Floats, sizes: Floats, margin: Floats, totals: Floats) -> tuple[Floats, Floats]:
    """The change of the logits, and what it promises. The slopes are eliminated, since each belongs to one class."""
    levels, expected = len(chances), chances * sizes
    means = (chances * score).sum(axis=0)
    centred = score - means
    cross = expected * centred
    curvature = (cross * centred).sum(axis=0) + 1e-13
    of_levels, of_slopes, passed = margin - expected.sum(axis=1), totals - sizes * means, cross / curvature
    hessian = -np.einsum("lcn,mcn->lmn", expected, chances) - np.einsum("lcn,mcn->lmn", cross, passed)
    hessian[range(levels), range(levels)] += expected.sum(axis=1) + 1e-13
    # A constant, or a straight line, in the intercepts changes nothing; so the two ends stay put.
    inner, shift = slice(1, -1), np.zeros_like(margin)
    inverse = invert(hessian[inner, inner], np.full(levels - 2, 1e-13))[0]
    shift[inner] = np.einsum("lmn,mn->ln", inverse, (of_levels - (passed * of_slopes).sum(axis=1))[inner])
    slopes = of_slopes / curvature - (passed * shift[:, None]).sum(axis=0)
    decrement = (shift * of_levels).sum(axis=0) + (slopes * of_slopes).sum(axis=0)
    step = shift[:, None] + centred * slopes
    # What matters is how far the levels move that rows have, or would then have.
    moves = step - (chances * step).sum(axis=0)
    reach = np.maximum(np.abs(moves) * (chances > 1e-3), moves + np.log(chances + 1e-300)).max(axis=(0, 1))
    return step / np.maximum(reach / LONGEST_STEP, 1), decrement


def _softmax(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(axis=0))
    return odds / odds.sum(axis=0)
