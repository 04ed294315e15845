"""Bivariate residuals: pairs of indicators that are more closely related than the classes explain."""

from dataclasses import dataclass

import numpy as np

from engines.arrays import Floats, Ints
from engines.mixture.model import Model
from engines.mixture.rows import Rows
from engines.progress import Tick, portion, silent
from engines.trust.sampling import subsample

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

    @property
    def flagged(self) -> bool:
        return self.p < FALSE_ALARM


@dataclass(frozen=True)
class Dependence:
    pairs: tuple[Pair, ...]  # worst first; only the worst EXAMINED_PAIRS when there are more
    n_pairs: int
    rows: int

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
    n_pairs = len(first)
    rows = subsample(rows, RESIDUAL_ROWS, rng)
    if n_pairs > EXAMINED_PAIRS:
        worst = np.argsort(-_screen(rows, model, rng, portion(tick, 0, 2))[first, second])[:EXAMINED_PAIRS]
        first, second = first[worst], second[worst]
    indicators = _Indicators(rows, model, lambda _: tick(0.5))
    pairs = []
    for done, (i, j) in enumerate(zip(first.tolist(), second.tolist(), strict=True)):
        tick((1 + done / len(first)) / 2)
        statistic, tested, freedom = indicators.table_test(i, j) if i >= p else indicators.score_test(i, j)
        if freedom:
            pairs.append(Pair(i, j, statistic / freedom, freedom, min(1.0, n_pairs * float(chdtrc(freedom, tested)))))
    pairs.sort(key=lambda pair: (pair.p, -pair.residual))
    return Dependence(tuple(pairs), n_pairs, round(rows.total)) if pairs else None


class _Indicators:
    """Each test gives the statistic to report, the one to test, and their degrees of freedom."""

    def __init__(self, rows: Rows, model: Model, tick: Tick) -> None:
        self.rows, self.model, self.p = rows, model, model.columns.p
        self.membership, self.chances = model.classify(rows, tick)[0], model.item_probabilities()

    def table_test(self, i: int, j: int) -> tuple[float, float, int]:
        """Pearson's statistic for two items, against the model's table scaled to the margins of those who gave both."""
        a, b = self.rows.codes[:, i - self.p].astype(np.intp), self.rows.codes[:, j - self.p]
        left, right = self.chances[i - self.p], self.chances[j - self.p]
        weights = self.rows.weights * ((a >= 0) & (b >= 0))
        expected = (left.T * (weights @ self.membership)) @ right + 1e-12
        observed = np.bincount((a * right.shape[1] + b).clip(0), weights, expected.size).reshape(expected.shape)
        used = np.ix_(observed.any(axis=1), observed.any(axis=0))
        observed, expected = observed[used], expected[used]
        if min(observed.shape) < 2:
            return 0, 0, 0
        across, down = observed.sum(axis=1), observed.sum(axis=0)
        for _ in range(RAKES):
            expected *= (across / expected.sum(axis=1))[:, None]
            expected *= down / expected.sum(axis=0)
        pearson = float(((observed - expected) ** 2 / expected).sum())
        deviance = 2 * float((observed * np.log(observed.clip(1e-300) / expected)).sum())
        # In a sparse table each statistic has false alarms of its own, so both must be large.
        return pearson, max(min(pearson, deviance), 0), (len(across) - 1) * (len(down) - 1)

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
    rows = subsample(rows, max(FEWEST_SCREEN_ROWS, int(SCREEN_PRODUCTS / freedom.sum() ** 2)), rng)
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
