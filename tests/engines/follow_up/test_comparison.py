import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from engines.follow_up.comparison import Significance, compare, with_holm

pytestmark = pytest.mark.filterwarnings("error")


def table(n=150):
    rng = np.random.default_rng(0)
    labels = rng.integers(0, 3, n)
    return (
        (0.4 * labels + rng.normal(size=n) * (1 + labels))[:, None],
        rng.binomial(2, 0.4 + labels / 10)[:, None],
        labels,
    )


def means(y, labels, k):
    return compare(np.array(y, float)[:, None], np.empty((len(y), 0), int), [], np.array(labels), k).continuous[0]


def shares(counts):
    labels, codes = (index.ravel() for index in np.indices(np.shape(counts)))
    k, levels = np.shape(counts)
    return compare(np.empty((len(labels), 0)), codes[:, None], [levels], labels, k, np.ravel(counts)).categorical[0]


def test_welch_matches_scipy():
    values, _, labels = table()
    y = values[:, 0]
    found, parts = means(y, labels, 3), [y[labels == cluster] for cluster in range(3)]
    assert_allclose([found.test.statistic, found.test.p], stats.f_oneway(*parts, equal_var=False))
    assert found.effect == pytest.approx(1 - sum(part.var() * len(part) for part in parts) / (y.var() * len(y)))
    interval = stats.ttest_ind(parts[2], parts[0], equal_var=False).confidence_interval()
    assert_allclose([found.differences.low[2], found.differences.high[2]], interval)


def test_chi_square_matches_scipy_and_skips_empty_levels():
    counts = np.array([[20, 30, 10], [25, 15, 22]])
    found = shares(np.insert(counts, 1, 0, axis=1))
    assert_allclose([found.test.statistic, found.test.p, found.test.df], stats.chi2_contingency(counts)[:3])
    assert found.effect == pytest.approx(stats.contingency.association(counts))
    assert 0 < found.adjusted_effect < found.effect


def test_a_difference_of_shares_has_newcombes_interval():
    def limits(successes, n):
        return stats.binomtest(successes, n).proportion_ci(method="wilson")

    found = shares([[48, 32], [56, 14]]).differences
    assert found.low[1, 0] == pytest.approx(0.2 - np.hypot(0.8 - limits(56, 70).low, limits(48, 80).high - 0.6))


def test_a_sparse_table_gets_the_exact_p_value():
    found = shares([[3, 1], [1, 3]]).test
    assert found.method == "monte_carlo"
    assert found.p == pytest.approx(34 / 70, abs=0.02)


def test_an_identifier_is_no_strong_association():
    counts = np.zeros((2, 40))
    counts[np.arange(40) % 2, np.arange(40)] = 1
    found = shares(counts)
    assert_allclose([found.effect, found.adjusted_effect, found.test.p], [1, 0, 1], atol=1e-6)


def test_holm():
    tests = [p and Significance("wald", 0, 1, p) for p in (0.04, None, 0.01, 0.03, 0.6)]
    assert [test and test.p_holm for test in with_holm(tests)] == pytest.approx([0.09, None, 0.04, 0.09, 0.6])


def test_weights():
    values, codes, labels = table()
    weights = np.arange(150) % 3

    def summary(found):
        both = found.continuous + found.categorical
        return [[each.test.p_holm, each.effect, each.adjusted_effect, each.differences.low.flat[-1]] for each in both]

    rows = np.repeat(np.arange(150), weights)
    expanded = compare(values[rows], codes[rows], [3], labels[rows], 3)
    assert_allclose(summary(compare(values, codes, [3], labels, 3, weights)), summary(expanded))
    heavy = compare(values, codes, [3], labels, 3, np.full(150, 500.0), sampling=True)
    assert_allclose(summary(heavy), summary(compare(values, codes, [3], labels, 3)))


def test_lone_and_constant_clusters_do_not_stop_the_test():
    found = means([0, 0, 0, 4, 5, 7, 9, 100], [0, 0, 0, 1, 1, 1, 2, -1], 4)
    assert found.tested.tolist() == [True, True, False, False]
    assert 0 < found.test.p < 0.05


@pytest.mark.parametrize(
    ("y", "problem"),
    [
        ([0.1] * 6, "constant"),
        ([1, 1, 1, 2, 2, 2], "no_spread_within"),
        ([1, 2, 3, 4, np.nan, np.nan], "too_few_clusters"),
        ([np.nan] * 6, "too_few_clusters"),
    ],
)
def test_no_test_of_means_says_why(y, problem):
    found = means(y, [0, 0, 0, 1, 1, 1], 2)
    assert (found.test, found.problem) == (None, problem)


@pytest.mark.parametrize(
    ("counts", "problem"),
    [([[3, 0], [4, 0]], "constant"), ([[3, 2], [0, 0]], "too_few_clusters"), ([[0, 0], [0, 0]], "too_few_clusters")],
)
def test_no_test_of_shares_says_why(counts, problem):
    assert shares(counts).problem == problem
