"""Both corrections, for outcomes and for predictors, against StepMix and against known truth."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import optimize
from scipy.special import expit, softmax
from stepmix import StepMix

from engines.follow_up.comparison import compare
from engines.follow_up.predictors import predict_membership
from engines.follow_up.three_step import classify, compare_corrected

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
N = 600
NO_VALUES, NO_CODES = np.empty((N, 0)), np.empty((N, 0), int)


def sample(seed=0):
    """Three overlapping classes: indicators, true membership probabilities, a number and a category."""
    rng = np.random.default_rng(seed)
    shares, centres = np.array([0.5, 0.3, 0.2]), 1.8 * np.eye(3)
    classes = rng.choice(3, N, p=shares)
    indicators = centres[classes] + rng.normal(size=(N, 3))
    membership = softmax(np.log(shares) + indicators @ centres, axis=1)
    values, codes = classes + rng.normal(size=N), rng.binomial(2, 0.35 + 0.15 * classes)
    return indicators, membership, values[:, None], codes[:, None]


def stepmix(indicators, external, structural, correction):
    model = StepMix(
        3,
        n_steps=3,
        correction=correction,
        measurement="gaussian_unit",
        structural=structural,
        random_state=0,
        abs_tol=1e-13,
        progress_bar=0,
    ).fit(indicators, external)
    return model.predict_proba_class(indicators), model.get_parameters()["structural"]


def test_bch_matches_stepmix():
    indicators, _, values, codes = sample()
    values[::9] = np.nan
    membership, expected = stepmix(indicators, values, "gaussian_unit_nan", "BCH")
    found = compare_corrected(values, codes, [3], membership)
    assert_allclose(found.continuous[0].estimates.value, expected["means"][:, 0], atol=1e-8)
    assert_allclose(found.categorical[0].estimates.value, stepmix(indicators, codes, "categorical", "BCH")[1]["pis"])


def test_ml_matches_stepmix():
    indicators, _, values, codes = sample()
    membership, expected = stepmix(indicators, np.hstack([values, codes == 0, codes == 2]), "covariate", "ML")
    found = predict_membership(values, codes, [3], membership)
    beta = expected["beta"] - expected["beta"][found.reference]
    beta[found.reference] = np.nan
    assert (found.problem, found.reference) == (None, membership.sum(axis=0).argmax())
    assert found.categorical[0].reference_level == 1
    assert_allclose(found.continuous[0].log_odds.value, beta[:, 1], atol=1e-3)
    assert_allclose(found.categorical[0].odds_ratios.value[:, [0, 2]], np.exp(beta[:, 2:]), rtol=1e-3)


def test_intervals_cover_the_truth_where_plain_assignment_is_biased():
    found, plain = [], []
    for seed in range(200):
        _, membership, values, _ = sample(seed)
        difference = compare_corrected(values, NO_CODES, [], membership).continuous[0].differences
        found.append([difference.value[1], difference.low[1] < 1 < difference.high[1]])
        plain.append(compare(values, NO_CODES, [], membership.argmax(axis=1), 3).continuous[0].differences.value[1])
    mean, coverage = np.mean(found, axis=0)
    assert mean == pytest.approx(1, abs=0.05)
    assert 0.92 <= coverage <= 0.99
    assert np.mean(plain) < 0.85


def test_without_overlap_nothing_is_corrected():
    _, membership, values, codes = sample()
    labels = membership.argmax(axis=1)
    found, plain = compare_corrected(values, codes, [3], np.eye(3)[labels]), compare(values, codes, [3], labels, 3)
    for name in ("estimates", "differences"):
        corrected, counted = (getattr(each.continuous[0], name) for each in (found, plain))
        assert_allclose([corrected.value, corrected.se], [counted.value, counted.se])
        assert_allclose(corrected.high, corrected.value + 1.959964 * corrected.se)  # z, as for any model's estimate
    assert_allclose(found.continuous[0].effect, plain.continuous[0].effect)
    assert_allclose(found.categorical[0].effect, plain.categorical[0].effect)


def test_a_binary_outcome_is_the_same_as_a_category_or_a_number():
    _, membership, _, codes = sample()
    codes = np.minimum(codes, 1)
    found = compare_corrected(codes.astype(float), codes, [2], membership)
    number, category = found.continuous[0], found.categorical[0]
    assert_allclose(category.estimates.se[:, 1], number.estimates.se)
    assert_allclose(category.differences.se[:, 1], number.differences.se)
    assert (category.test.method, category.test.df) == ("wald", 2)
    assert category.test.statistic == pytest.approx(number.test.statistic)


def test_ml_errors_match_the_numerical_curvature():
    _, membership, values, _ = sample()
    membership = np.column_stack([membership[:, :2].sum(axis=1), membership[:, 2]])
    classes = classify(membership, np.ones(N))

    def deviance(beta):
        share = expit(beta[0] + beta[1] * values[:, 0])
        return -np.log(
            (1 - share) * classes.errors[0, classes.labels] + share * classes.errors[1, classes.labels]
        ).sum()

    best = optimize.minimize(deviance, [0, 0]).x
    curvature = optimize.approx_fprime(best, lambda beta: optimize.approx_fprime(beta, deviance, 1e-4), 1e-4)
    found = predict_membership(values, NO_CODES, [], membership).continuous[0].log_odds
    assert_allclose([found.value[1], found.se[1]], [best[1], np.linalg.inv(curvature)[1, 1] ** 0.5], rtol=2e-3)


def summary(values, codes, membership, *weighting):
    outcomes = compare_corrected(values, codes, [3], membership, *weighting)
    model = predict_membership(values, codes, [3], membership, *weighting)
    parts = [each.differences for each in outcomes.continuous + outcomes.categorical]
    parts += [each.log_odds for each in model.continuous + model.categorical]
    return np.concatenate([np.ravel([part.value, part.high]) for part in parts])


def test_weights():
    _, membership, values, codes = sample()
    weights = np.arange(N) % 3
    rows = np.repeat(np.arange(N), weights)
    weighted = summary(values, codes, membership, weights)
    assert_allclose(weighted, summary(values[rows], codes[rows], membership[rows]), atol=1e-5)
    sampled = summary(values, codes, membership, weights, True)
    assert_allclose(sampled, summary(values, codes, membership, 300.0 * weights, True), atol=1e-5)
    assert np.nansum(sampled - weighted) > 0.1


def test_unassigned_rows_count_for_nothing():
    _, membership, values, codes = sample()
    membership[:50] = np.nan
    assert_allclose(summary(values, codes, membership), summary(values[50:], codes[50:], membership[50:]))


def test_a_class_that_is_never_the_likeliest_cannot_be_corrected():
    _, _, values, codes = sample()
    membership = np.tile([0.7, 0.3], (N, 1))
    found = compare_corrected(values, codes, [3], membership).continuous[0]
    assert found.problem == predict_membership(values, codes, [3], membership).problem == "indistinct_classes"
    assert np.isnan(found.estimates.value).all()


def test_outcomes_that_allow_no_test():
    _, membership, values, codes = sample()
    awkward = np.hstack([np.full_like(values, 0.1), values * np.nan])
    found = compare_corrected(awkward, np.hstack([codes * 0, codes * 0 - 1]), [3, 3], membership)
    assert [each.problem for each in found.continuous + found.categorical] == ["constant", "too_few_clusters"] * 2


def test_separation_spoils_only_its_own_estimates():
    _, membership, values, codes = sample()
    codes[np.flatnonzero(membership.argmax(axis=1) == 0)[:15]] = 3
    found = predict_membership(values, codes, [5], membership)
    assert found.problem == found.categorical[0].problem == "separation"
    assert np.isnan(found.categorical[0].odds_ratios.value[:, 3:]).all()
    assert np.isfinite(found.categorical[0].odds_ratios.high[1:, [0, 2]]).all()
    assert found.continuous[0].test.p_holm < 0.001


def test_redundant_predictors_are_set_aside():
    _, membership, values, _ = sample()
    found = predict_membership(np.hstack([values + 1e9, 0 * values, 2 * values]), NO_CODES, [], membership)
    alone = predict_membership(values, NO_CODES, [], membership)
    assert [each.problem for each in found.continuous] == [None, "redundant", "redundant"]
    assert_allclose(found.continuous[0].log_odds.high, alone.continuous[0].log_odds.high, rtol=1e-5)


def test_models_that_cannot_be_fitted(monkeypatch):
    _, membership, values, _ = sample()
    assert predict_membership(NO_VALUES, np.arange(N)[:, None], [N], membership).problem == "too_many_parameters"
    assert predict_membership(values * np.nan, NO_CODES, [], membership).problem == "too_few_rows"
    assert predict_membership(values, NO_CODES, [], np.ones((N, 1))).problem == "too_few_clusters"
    monkeypatch.setattr("engines.follow_up.predictors.MAX_STEPS", 1)
    assert predict_membership(values, NO_CODES, [], membership).problem == "not_converged"
