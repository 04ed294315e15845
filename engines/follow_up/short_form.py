"""The few variables that best recover the clusters: linear discriminants, chosen forwards by the error they leave."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engines.core.arrays import Floats, Ints

FOLDS = 5
RIDGE = 1e-3  # of standardised features; it also carries the one-hot levels of an item, which sum to one
AS_GOOD = 0.01  # a shorter form is taken if its hit rate is within this of the best
TEMPERINGS = np.geomspace(1, 0.01, 41)


@dataclass(frozen=True)
class ShortForm:
    """The softmax of a row's scores, `(x - centres) @ weights + intercepts`, is its chance of each cluster."""

    variables: list[int]  # in the order chosen
    centres: Floats  # (f,) of their features, in that order; a missing cell counts as these
    weights: Floats  # (f, k)
    intercepts: Floats  # (k,)
    hit_rates: Floats  # (len(variables),) with the first 1, 2, ... of them, on rows that were held out
    by_cluster: Floats  # (k,) with them all


def short_form(
    features: Sequence[Floats], labels: Ints, weights: Floats, fewest: int, most: int, seed: int
) -> ShortForm:
    """Each variable has its `features` (n, f), NaN where missing. Every fold chooses its own variables."""
    k, owner = labels.max() + 1, np.repeat(range(len(features)), [each.shape[1] for each in features])
    x = np.hstack(features)
    seen = ~np.isnan(x)
    centres = weights @ np.nan_to_num(x) / (weights @ seen).clip(1e-12)
    x = np.where(seen, x - centres, 0)
    scales = np.sqrt(weights @ x**2 / weights.sum())
    scales[scales == 0] = 1
    x /= scales
    fold = np.empty(len(x), int)
    fold[np.lexsort((np.random.default_rng(seed).random(len(x)), labels))] = np.arange(len(x)) % FOLDS
    scores = np.zeros((most, len(x), k))
    for held in (fold == each for each in range(FOLDS)):
        learner = _Learner(x[~held], labels[~held], weights[~held], k, owner)
        order = learner.choose(most)
        for count in range(most):
            columns, slopes, intercepts = learner.rule(order[: count + 1])
            scores[count, held] = x[held][:, columns] @ slopes + intercepts
    hits = scores.argmax(axis=2) == labels
    rates = hits @ weights / weights.sum()
    count = fewest + int(np.argmax(rates[fewest - 1 :] >= rates[fewest - 1 :].max() - AS_GOOD))
    learner = _Learner(x, labels, weights, k, owner)
    columns, slopes, intercepts = learner.rule(order := learner.choose(count))
    by_cluster = np.bincount(labels, hits[count - 1] * weights) / np.bincount(labels, weights).clip(1e-12)
    factor = _tempering(scores[count - 1], labels, weights)
    slopes, intercepts = factor * slopes / scales[columns, None], factor * intercepts
    return ShortForm(order, centres[columns], slopes, intercepts, rates[:count], by_cluster)


def _tempering(scores: Floats, labels: Ints, weights: Floats) -> float:
    """The factor, at most 1, that gives held-out `scores` (n, k) the best Brier score, which no one outlier can sway.

    It moves no row. Discriminants take the variables for normal, and so are too sure of answers that are not.
    """
    truth, behind = np.eye(scores.shape[1])[labels], scores - scores.max(axis=1, keepdims=True)
    losses = []
    for factor in TEMPERINGS:
        odds = np.exp(factor * behind)
        losses.append(weights @ ((odds / odds.sum(axis=1, keepdims=True) - truth) ** 2).sum(axis=1))
    return float(TEMPERINGS[np.argmin(losses)])


class _Learner:
    def __init__(self, x: Floats, labels: Ints, weights: Floats, k: int, owner: Ints) -> None:
        member = (labels[:, None] == np.arange(k)) * (weights / weights.sum())[:, None]
        self.owner, self.shares = owner, member.sum(axis=0).clip(1e-12)
        self.means = member.T @ x / self.shares[:, None]
        deviations = x - self.means[labels]
        # With few rows, correlations within the clusters are mostly noise.
        self.within = (deviations.T * member.sum(axis=1)) @ deviations
        self.within += np.diag(np.diag(self.within) * 10 / len(x) + RIDGE)

    def choose(self, count: int) -> list[int]:
        """Each step adds the variable that most lowers a bound on the confusion between pairs of clusters."""
        first, second = np.triu_indices(len(self.shares), 1)
        gaps, within = self.means[first] - self.means[second], self.within.copy()
        stakes, apart, chosen = np.sqrt(self.shares[first] * self.shares[second]), np.zeros(len(first)), list[int]()
        blocks = [np.flatnonzero(self.owner == j) for j in range(self.owner.max() + 1)]
        for _ in range(count):
            gains = np.zeros((len(blocks), len(first)))
            np.add.at(gains, self.owner, (gaps**2 / np.diag(within).clip(1e-12)).T)
            for j, at in enumerate(blocks):
                if len(at) > 1 and j not in chosen:
                    gains[j] = (gaps[:, at].T * np.linalg.solve(within[np.ix_(at, at)], gaps[:, at].T)).sum(axis=0)
            exponents = np.log(stakes) - (apart + gains) / 8  # Bhattacharyya's bound
            confusion = np.logaddexp.reduce(exponents, axis=1)
            confusion[chosen] = np.inf
            chosen.append(best := int(confusion.argmin()))
            at = blocks[best]
            slopes = np.linalg.solve(within[np.ix_(at, at)], within[at])
            apart, gaps, within = apart + gains[best], gaps - gaps[:, at] @ slopes, within - within[:, at] @ slopes
        return chosen

    def rule(self, variables: list[int]) -> tuple[Ints, Floats, Floats]:
        at = np.concatenate([np.flatnonzero(self.owner == j) for j in variables])
        slopes = np.linalg.solve(self.within[np.ix_(at, at)], self.means[:, at].T)
        return at, slopes, np.log(self.shares) - (self.means[:, at].T * slopes).sum(axis=0) / 2
