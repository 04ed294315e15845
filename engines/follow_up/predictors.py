"""What predicts a mixture's classes: a multinomial logit that allows for classification error.

This is the three-step ML method (Vermunt 2010). The assigned class is an indicator of the true one, with known
error rates. StepMix's EM maximises the same likelihood, but without weights or standard errors; these need the
observed information, and with that at hand Newton's method takes a few steps.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from engines.core.arrays import Bools, Floats, Ints
from engines.core.estimates import Estimates, row_weights, with_interval
from engines.core.progress import Tick, silent
from engines.follow_up.comparison import Significance, with_holm
from engines.follow_up.three_step import classify, wald

Problem = Literal[
    "too_few_clusters", "indistinct_classes", "too_few_rows", "too_many_parameters", "separation", "not_converged"
]
TermProblem = Literal["redundant", "separation"]

MAX_PARAMETERS = 500
MAX_STEPS = 100
LONGEST_STEP = 3.0
UNBOUNDED_ERROR = 50.0
"""A log odds ratio, per standard deviation or per level, with a larger standard error is running off to infinity."""
BLOCK_ROWS = 4096


@dataclass(frozen=True)
class Term:
    """One variable. Estimates are (k,) per unit of a continuous one, or (k, levels) against `reference_level`.

    They are NaN for the reference class and level, and wherever the data hold no finite estimate.
    """

    log_odds: Estimates
    odds_ratios: Estimates
    reference_level: int | None
    """The most common level."""
    test: Significance | None
    """Wald's test that the variable adds nothing to the others; None if a part of it has no estimate."""
    problem: TermProblem | None
    """Redundant: constant, or wholly or partly fixed by the variables before it."""


@dataclass(frozen=True)
class MembershipModel:
    reference: int
    """The class against which all odds are taken."""
    n: int
    """Rows with a class and every predictor."""
    problem: Problem | None
    """With any problem but separation, there are no predictors."""
    continuous: tuple[Term, ...] = ()
    categorical: tuple[Term, ...] = ()


class _Design:
    """An intercept, the standardised continuous variables and one column per level, built a block at a time."""

    def __init__(self, values: Floats, codes: Ints, levels: Sequence[int], rows: Ints, weights: Floats) -> None:
        self.values, self.codes, self.rows = values, codes, rows
        self.centres = np.array([column[rows].mean() for column in values.T])
        self.units = np.array([column[rows].std() if np.ptp(column[rows]) else np.inf for column in values.T])
        counts = [np.bincount(column[rows], weights[rows], size) for column, size in zip(codes.T, levels, strict=True)]
        self.references = [int(count.argmax()) for count in counts]
        self.levels = [np.flatnonzero((count > 0) & (np.arange(len(count)) != count.argmax())) for count in counts]
        self.width = 1 + values.shape[1] + sum(map(len, self.levels))
        self.kept: Bools = np.ones(self.width, dtype=bool)

    def blocks(self) -> Iterator[tuple[Ints, Floats]]:
        for start in range(0, len(self.rows), BLOCK_ROWS):
            rows = self.rows[start : start + BLOCK_ROWS]
            dummies = [self.codes[rows, index, None] == levels for index, levels in enumerate(self.levels)]
            block = np.hstack([np.ones((len(rows), 1)), (self.values[rows] - self.centres) / self.units, *dummies])
            yield rows, block[:, self.kept]

    def drop_redundant(self) -> None:
        """Keep each column only if the columns before it leave some of it unexplained."""
        gram = np.zeros((self.width, self.width))
        for _, block in self.blocks():
            gram += block.T @ block
        lengths = gram.diagonal().copy()
        for index in range(self.width):
            self.kept[index] = gram[index, index] > 1e-8 * lengths[index]
            if self.kept[index]:
                gram -= np.outer(gram[index], gram[index] / gram[index, index])


@dataclass(frozen=True)
class _Likelihood:
    """Coefficients are (k − 1, columns); the reference class comes first in `errors` and has none."""

    design: _Design
    labels: Ints
    errors: Floats
    weights: Floats

    def _terms(self, beta: Floats) -> Iterator[tuple[Floats, Floats, Floats, Floats, Floats]]:
        """Per block: columns, weights, class probabilities before and after seeing the label, and its likelihood."""
        for rows, block in self.design.blocks():
            logits = np.vstack([np.zeros(len(rows)), beta @ block.T])
            prior = np.exp(logits - logits.max(axis=0))
            prior /= prior.sum(axis=0)
            joint = prior * self.errors[:, self.labels[rows]]
            chance = joint.sum(axis=0)
            yield block, self.weights[rows], prior[1:].T, (joint[1:] / chance).T, chance

    def value(self, beta: Floats) -> float:
        return sum(float(weights @ np.log(chance)) for _, weights, _, _, chance in self._terms(beta))

    def derivatives(self, beta: Floats) -> tuple[Floats, Floats]:
        """The gradient and the observed information."""
        classes, width = beta.shape
        gradient, information = np.zeros_like(beta), np.zeros((beta.size, beta.size))
        by_class = information.reshape(classes, width, classes, width)
        for block, weights, prior, posterior, _ in self._terms(beta):
            surprise = (posterior - prior).T * weights
            gradient += surprise @ block
            rooted = block * np.sqrt(weights)[:, None]
            before, after = _products(prior, rooted), _products(posterior, rooted)
            information += after.T @ after - before.T @ before
            for index in range(classes):
                by_class[index, :, index] -= (block.T * surprise[index]) @ block
        return gradient.ravel(), information

    def score_variance(self, beta: Floats) -> Floats:
        """The middle of the sandwich, for sampling weights."""
        total = np.zeros((beta.size, beta.size))
        for block, weights, prior, posterior, _ in self._terms(beta):
            scores = _products(posterior - prior, block * weights[:, None])
            total += scores.T @ scores
        return total


def _products(by_class: Floats, block: Floats) -> Floats:
    return (by_class[:, :, None] * block[:, None, :]).reshape(len(block), -1)


def predict_membership(
    values: Floats,
    codes: Ints,
    levels: Sequence[int],
    membership: Floats,
    weights: Floats | None = None,
    sampling: bool = False,
    tick: Tick = silent,
    reference: int | None = None,
) -> MembershipModel:
    """Regress the class on continuous `values` (n, p) and categorical `codes` (n, q) together, on complete rows."""
    n, k = membership.shape
    weights = row_weights(weights, n)
    classes = classify(membership, weights)
    reference = int((weights @ np.nan_to_num(membership)).argmax()) if reference is None else reference
    rows = np.flatnonzero((classes.labels >= 0) & np.isfinite(values).all(axis=1) & (codes >= 0).all(axis=1))
    if k < 2 or not classes.distinct:
        return MembershipModel(reference, len(rows), "too_few_clusters" if k < 2 else "indistinct_classes")
    if not len(rows):
        return MembershipModel(reference, 0, "too_few_rows")
    weights = weights / weights[rows].mean() if sampling else weights
    design = _Design(values, codes, levels, rows, weights)
    if (k - 1) * design.width > MAX_PARAMETERS:
        return MembershipModel(reference, len(rows), "too_many_parameters")
    design.drop_redundant()
    if weights[rows].sum() <= (k - 1) * design.kept.sum():
        return MembershipModel(reference, len(rows), "too_few_rows")

    others = np.delete(np.arange(k), reference)
    errors = np.maximum(classes.errors[[reference, *others]], 1e-15)
    likelihood = _Likelihood(design, classes.labels, errors, weights)
    beta, covariance, converged = _maximise(likelihood, np.zeros((k - 1, design.kept.sum())), tick)
    unbounded = covariance.diagonal() > UNBOUNDED_ERROR**2
    if not converged and not unbounded.any():
        return MembershipModel(reference, len(rows), "not_converged")
    if sampling:
        covariance = covariance @ likelihood.score_variance(beta) @ covariance

    # Where each class's coefficient for each column is in `beta`. Index -1 finds the NaN appended for "nowhere".
    places = np.full((k, design.width), -1)
    places[np.ix_(others, design.kept)] = np.arange(beta.size).reshape(beta.shape)
    estimates = np.where(unbounded, np.nan, [beta.ravel(), np.sqrt(np.abs(covariance.diagonal()))])
    found = _predictors(design, levels, places, np.column_stack([estimates, [np.nan, np.nan]]), covariance)
    problem: Problem | None = "separation" if unbounded.any() else None
    return MembershipModel(reference, len(rows), problem, found[: values.shape[1]], found[values.shape[1] :])


def _maximise(likelihood: _Likelihood, beta: Floats, tick: Tick) -> tuple[Floats, Floats, bool]:
    """Newton's method with step halving: the coefficients, the inverse information, and whether it converged."""
    value = likelihood.value(beta)
    for count in range(MAX_STEPS):
        tick(1 - 0.8**count)
        gradient, information = likelihood.derivatives(beta)
        # The likelihood is not concave everywhere; taking the curvatures' sizes keeps the step uphill.
        curvatures, axes = np.linalg.eigh(information)
        covariance = axes / np.maximum(np.abs(curvatures), 1e-12) @ axes.T
        step = (covariance @ gradient).reshape(beta.shape)
        promised = gradient @ step.ravel()
        if promised < 1e-9 + 1e-14 * abs(value):
            return beta, covariance, bool(curvatures[0] > -1e-6)
        step *= min(1, max(LONGEST_STEP, np.abs(beta).max()) / np.abs(step).max())
        while (reached := likelihood.value(beta + step)) < value:
            step /= 2
            if np.abs(step).max() < 1e-10:
                return beta, covariance, bool(promised < 1e-4)
        beta, value = beta + step, reached
    return beta, covariance, False


def _predictors(
    design: _Design, levels: Sequence[int], places: Ints, estimates: Floats, covariance: Floats
) -> tuple[Term, ...]:
    p = len(design.units)
    tables = [places[:, 1 + index] for index in range(p)]
    spans = np.split(np.arange(1, design.width), np.cumsum([1] * p + [len(each) for each in design.levels], dtype=int))
    for size, present, span in zip(levels, design.levels, spans[p:-1], strict=True):
        tables.append(np.full((len(places), size), -1))
        tables[-1][:, present] = places[:, span]
    used = [table[table >= 0] for table in tables]
    finite = [np.isfinite(estimates[0, own]).all() for own in used]
    tests = with_holm(
        [
            wald(estimates[0, own], covariance[np.ix_(own, own)]) if len(own) and whole else None
            for own, whole in zip(used, finite, strict=True)
        ]
    )
    found = []
    for index, table in enumerate(tables):
        value, se = estimates[:, table] / (design.units[index] if index < p else 1)
        log_odds = with_interval(value, se)
        redundant = not len(used[index]) or not design.kept[spans[index]].all()
        problem: TermProblem | None = "separation" if not finite[index] else "redundant" if redundant else None
        reference = design.references[index - p] if index >= p else None
        found.append(Term(log_odds, _exponentiated(log_odds), reference, tests[index], problem))
    return tuple(found)


def _exponentiated(log_odds: Estimates) -> Estimates:
    """Odds ratios with delta-method errors. One too large for a float, as a tiny unit can give, is NaN."""
    logs = np.array([log_odds.value, log_odds.low, log_odds.high])
    value, low, high = np.exp(np.where(logs < 600, logs, np.nan))
    return Estimates(value, value * log_odds.se, low, high)
