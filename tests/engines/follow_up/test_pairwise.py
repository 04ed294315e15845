import numpy as np
import pytest
from scipy import stats

from engines.core.estimates import groups, moments
from engines.follow_up.pairwise import PairTests, discoveries, mean_tests, mid_ranks, share_tests

RNG = np.random.default_rng(0)
LABELS = np.repeat([0, 1, 2], [30, 15, 9])
VALUES, WEIGHTS = RNG.normal(LABELS, 1 + LABELS), RNG.integers(1, 5, len(LABELS)).astype(float)


def means_tested(weights=None, sampling=False):
    return mean_tests(moments(VALUES, list(groups(LABELS, 3, weights, sampling)))).p


def test_means_get_welchs_test_unless_a_cluster_has_under_ten_cases():
    p = means_tested()
    assert p[0, 1] == pytest.approx(stats.ttest_ind(VALUES[:30], VALUES[30:45], equal_var=False).pvalue)
    assert np.isnan(p[2]).all()


def test_frequencies_count_as_cases():
    first, last = (np.repeat(VALUES, WEIGHTS.astype(int) * (c == LABELS)) for c in (0, 2))
    assert means_tested(WEIGHTS)[2, 0] == pytest.approx(stats.ttest_ind(first, last, equal_var=False).pvalue)


def test_sampling_weights_shrink_a_cluster_to_kishs_size():
    samples = []
    for own in (LABELS == 0, LABELS == 1):
        x, weights = VALUES[own], WEIGHTS[own]
        sd = np.sqrt(np.cov(x, aweights=weights))
        samples += [np.average(x, weights=weights), sd, weights.sum() ** 2 / (weights**2).sum()]
    expected = stats.ttest_ind_from_stats(*samples, equal_var=False).pvalue
    assert means_tested(100 * WEIGHTS, sampling=True)[0, 1] == pytest.approx(expected)


def test_shares_get_pearsons_test_unless_a_cell_expects_under_five():
    found = share_tests(np.array([0.3, 0.1, 0.25, np.nan]), np.array([100.0, 50, 8, 0]))
    assert found.p[0, 1] == pytest.approx(stats.chi2_contingency([[30, 70], [5, 45]], correction=False).pvalue)
    assert np.isnan(found.p[2:]).all()


def test_mid_ranks_share_ties_and_count_weights():
    ranks = mid_ranks(np.array([7, np.nan, 2, 7, 9]), np.array([1.0, 5, 4, 3, 2]))
    np.testing.assert_array_equal(ranks, [6, np.nan, 2, 6, 9])


def test_the_correction_steps_up_over_the_tests_that_were_made():
    """Of four tests, the bars are 0.0125, 0.025, 0.0375 and 0.05: the third passes, and carries the first two."""

    def found(*p_values):
        tests = [PairTests(np.array([[0, -1], [1, 0]]), np.array([[1, p], [p, 1]])) for p in p_values]
        return [np.argwhere(each).tolist() for each in discoveries(tests, 0.05)]

    assert found(0.03, 0.02, np.nan, 0.036, 0.2) == [[[1, 0]], [[1, 0]], [], [[1, 0]], []]
    assert found(0.03, 0.02, 0.04, 0.2) == [[]] * 4
