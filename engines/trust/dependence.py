"""Bivariate residuals: pairs of indicators that are more closely related than the classes explain."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from engines.core.arrays import Floats, Ints
from engines.core.progress import Tick, portion, silent
from engines.mixture.indicators.joint import are_joined
from engines.mixture.model import Model
from engines.mixture.rows import Rows

RESIDUAL_ROWS = 5_000
EXAMINED_PAIRS = 120
SCREEN_PRODUCTS = 2e10
FEWEST_SCREEN_ROWS = 500
FALSE_ALARM = 0.05  # the chance that a true model has any pair flagged
RAKES = 8


@dataclass(frozen=True)
class Pair:
    """Indicators are numbered with the p continuous variables first, then the items."""

    first: int
    second: int
    residual: float  # chi-squared per degree of freedom: about 1 or less if the model holds
    freedom: int
    p: float  # multiplied by the number of pairs (Bonferroni)
    statistic: float  # that is tested

    @property
    def flagged(self) -> bool:
        return self.p < FALSE_ALARM


@dataclass(frozen=True)
class Dependence:
    pairs: tuple[Pair, ...]  # worst first; only the worst EXAMINED_PAIRS when there are more
    n_pairs: int
    rows: int
    draws: int = 0  # of simulated tables, if the p-values were calibrated

    @property
    def flagged(self) -> tuple[Pair, ...]:
        return tuple(pair for pair in self.pairs if pair.flagged)


def bivariate_residuals(rows: Rows, model: Model, *, seed: int = 0, tick: Tick = silent) -> Dependence | None:
    """Test the pairs that `model` takes to be independent within a class. None if there is no such pair."""
    from scipy.special import chdtrc

    p, rng = model.columns.p, np.random.default_rng(seed)
    first, second = np.triu_indices(p + len(model.columns.n_levels), 1)
    if model.full:
        first, second = first[second >= p], second[second >= p]
    if model.columns.kinds:
        free = [not are_joined(model.columns, i - p, j - p) for i, j in np.c_[first, second].tolist()]
        first, second = first[free], second[free]
    n_pairs = len(first)
    rows = rows.sampled(RESIDUAL_ROWS, rng)
    if n_pairs > EXAMINED_PAIRS:
        worst = np.argsort(-_screen(rows, model, rng, portion(tick, 0, 2))[first, second])[:EXAMINED_PAIRS]
        first, second = first[worst], second[worst]
    tests = pair_tests(rows, model, list(zip(first.tolist(), second.tolist(), strict=True)), portion(tick, 1, 2))
    pairs = [
        Pair(i, j, statistic / freedom, freedom, min(1.0, n_pairs * float(chdtrc(freedom, tested))), tested)
        for (i, j), (statistic, tested, freedom) in tests.items()
        if freedom
    ]
    pairs.sort(key=lambda pair: (pair.p, -pair.residual))
    return Dependence(tuple(pairs), n_pairs, round(rows.total)) if pairs else None


def pair_tests(
    rows: Rows, model: Model, pairs: list[tuple[int, int]], tick: Tick = silent
) -> dict[tuple[int, int], tuple[float, float, int]]:
    p = model.columns.p
    indicators = _Indicators(rows, model, lambda _: tick(0))
    tests: dict[tuple[int, int], tuple[float, float, int]] = {}
    by_shape = defaultdict(list)
    for i, j in pairs:
        tick(len(tests) / len(pairs))
        if i < p:
            tests[i, j] = indicators.score_test(i, j)
        else:
            by_shape[model.columns.n_levels[i - p], model.columns.n_levels[j - p]].append((i, j))
    for alike in by_shape.values():
        tests.update(zip(alike, indicators.table_tests(alike), strict=True))
    return tests


class _Indicators:
    """Each test gives the statistic to report, the one to test, and their degrees of freedom."""

    def __init__(self, rows: Rows, model: Model, tick: Tick) -> None:
        self.rows, self.model, self.p = rows, model, model.columns.p
        self.membership, self.chances = model.classify(rows, tick)[0], model.item_probabilities()
        codes = np.ascontiguousarray(rows.codes.T, np.intp)
        self.answers, self.answered = codes.clip(0), codes >= 0

    def table_tests(self, pairs: list[tuple[int, int]]) -> list[tuple[float, float, int]]:
        """Pearson's statistic for pairs of items, against the model's table scaled to the observed margins.

        The pairs must all have the same numbers of levels.
        """
        observed, expected = map(np.array, zip(*(self._tables(i - self.p, j - self.p) for i, j in pairs), strict=True))
        across, down = observed.sum(axis=2, keepdims=True), observed.sum(axis=1, keepdims=True)
        for _ in range(RAKES):
            expected *= across / (expected.sum(axis=2, keepdims=True) + 1e-300)
            expected *= down / (expected.sum(axis=1, keepdims=True) + 1e-300)
        expected += 1e-300  # a level that nobody in the pair gave adds nothing
        pearson = ((observed - expected) ** 2 / expected).sum(axis=(1, 2))
        deviance = 2 * (observed * (np.log(observed.clip(1e-300)) - np.log(expected))).sum(axis=(1, 2))
        freedom = np.prod([((margin > 0).sum(axis=(1, 2)) - 1).clip(0) for margin in (across, down)], axis=0)
        # In a sparse table each statistic has false alarms of its own, so both must be large.
        return list(
            zip(pearson.tolist(), np.minimum(pearson, deviance).clip(0).tolist(), freedom.tolist(), strict=True)
        )

    def _tables(self, a: int, b: int) -> tuple[Floats, Floats]:
        left, right = self.chances[a], self.chances[b]
        weights = self.rows.weights * (self.answered[a] & self.answered[b])
        expected = (left.T * (weights @ self.membership)) @ right + 1e-12
        cells = self.answers[a] * right.shape[1] + self.answers[b]
        return np.bincount(cells, weights, expected.size).reshape(expected.shape).astype(float), expected

    def score_test(self, i: int, j: int) -> tuple[float, float, int]:
        """Whether continuous variable `i` covaries with indicator `j` within the classes, by the rows' own scatter."""
        pull = self.membership * self._deviations(i)
        if j < self.p:
            scores = (pull * self._deviations(j)).sum(axis=1, keepdims=True)
        else:
            answers, chances = self.rows.codes[:, j - self.p, None], self.chances[j - self.p]
            scores = pull.sum(axis=1, keepdims=True) * (answers == np.arange(chances.shape[1])) - pull @ chances
            scores *= answers >= 0
        variances, axes = np.linalg.eigh((scores.T * self.rows.weights) @ scores)
        real = variances > 1e-9 * max(variances[-1], 1)
        statistic = float(((self.rows.weights @ scores @ axes[:, real]) ** 2 / variances[real]).sum())
        return statistic, statistic, int(real.sum())

    def _deviations(self, j: int) -> Floats:
        """How many standard deviations (n, k) variable `j` lies from each class's mean; 0 if it is missing."""
        variances = self.model.spread[:, j, j] if self.model.full else self.model.spread[:, j]
        return np.nan_to_num((self.rows.values[:, j, None] - self.model.means[:, j]) / np.sqrt(variances.clip(1e-12)))


def _screen(rows: Rows, model: Model, rng: np.random.Generator, tick: Tick) -> Floats:
    """A rough score of every pair at once, from the correlations of what the classes leave unexplained."""
    freedom = np.r_[np.ones(model.columns.p, int), np.maximum(np.array(model.columns.n_levels, int) - 1, 1)]
    rows = rows.sampled(max(FEWEST_SCREEN_ROWS, int(SCREEN_PRODUCTS / freedom.sum() ** 2)), rng)
    membership, root = model.classify(rows, lambda _: tick(0))[0], np.sqrt(rows.weights)[:, None]
    ends: Ints = np.r_[0, np.cumsum(freedom)]
    residuals = np.empty((ends[-1], len(rows)), np.float32)
    leftover = np.nan_to_num(rows.values - membership @ model.means) * root
    residuals[: model.columns.p] = (leftover / np.linalg.norm(leftover, axis=0).clip(1e-12)).T
    for item, chances in enumerate(model.item_probabilities()):
        tick(0)
        at, answers = model.columns.p + item, rows.codes[:, item, None]
        leftover = (
            ((answers == np.arange(freedom[at])) - membership @ chances[:, : freedom[at]]) * (answers >= 0) * root
        )
        variances, axes = np.linalg.eigh(leftover.T @ leftover)
        residuals[ends[at] : ends[at + 1]] = (leftover @ (axes / np.sqrt(variances.clip(1e-3)))).T
    squares = np.zeros((len(freedom), len(freedom)))
    for start in range(0, len(freedom), 50):
        tick(start / len(freedom))
        stop = min(start + 50, len(freedom))
        products = np.square(residuals[ends[start] : ends[stop]] @ residuals[ends[start] :].T)
        within = ends[start:-1] - ends[start]
        squares[start:stop, start:] = np.add.reduceat(np.add.reduceat(products, within, 1), within[: stop - start], 0)
    both = np.outer(freedom, freedom)
    # The cube root makes chi-squared nearly normal (Wilson and Hilferty, 1931), so tables of any size compare.
    return (np.cbrt(squares * rows.total / both) - 1 + 2 / (9 * both)) * np.sqrt(both)
