import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from engines.follow_up.profiles import profiles

pytestmark = pytest.mark.filterwarnings("error")


def table(n=90):
    rng = np.random.default_rng(0)
    labels = np.arange(n) % 3
    values = rng.normal(size=(n, 2)) + np.outer(labels == 1, [0, -4])
    codes = np.where(labels == 2, 2, rng.integers(0, 2, n))[:, None]
    values[::7, 0], codes[::11] = np.nan, -1
    return values, codes, labels


def test_means_and_shares_match_scipy():
    values, codes, labels = table()
    found = profiles(values, codes, [3], labels, 3).clusters
    x = values[(labels == 1) & ~np.isnan(values[:, 0]), 0]
    first = found.continuous[0]
    assert_allclose([first.mean.value[1], first.sd[1]], [x.mean(), x.std(ddof=1)])
    assert_allclose([first.mean.low[1], first.mean.high[1]], stats.ttest_1samp(x, 0).confidence_interval())
    answers = codes[(labels == 0) & (codes[:, 0] >= 0), 0]
    for level in range(3):
        expected = stats.binomtest(int((answers == level).sum()), len(answers)).proportion_ci(method="wilson")
        assert_allclose([found.shares[0].low[0, level], found.shares[0].high[0, level]], expected, atol=1e-12)


def test_frequency_weights_equal_expanded_rows():
    values, codes, labels = table()
    weights = np.arange(90) % 4
    weighted = profiles(values, codes, [3], labels, 3, weights).clusters
    values, codes, labels = (np.repeat(part, weights, axis=0) for part in (values, codes, labels))
    expanded = profiles(values, codes, [3], labels, 3).clusters
    assert_allclose(weighted.sizes, expanded.sizes)
    assert_allclose(weighted.continuous[0].mean.low, expanded.continuous[0].mean.low)
    assert_allclose(weighted.shares[0].high, expanded.shares[0].high)


def test_the_scale_of_sampling_weights_adds_no_precision():
    values, codes, labels = table()
    plain = profiles(values, codes, [3], labels, 3).clusters
    heavy = profiles(values, codes, [3], labels, 3, np.full(90, 1000.0), sampling=True).clusters
    assert_allclose(heavy.continuous[0].mean.low, plain.continuous[0].mean.low)
    assert_allclose(heavy.continuous[0].sd, plain.continuous[0].sd)
    assert_allclose(heavy.shares[0].high, plain.shares[0].high)


def test_memberships_give_the_mixtures_own_means():
    from sklearn.mixture import GaussianMixture

    rng = np.random.default_rng(1)
    values = rng.normal(size=(300, 2)) + 2.5 * (np.arange(300) % 2)[:, None]
    model = GaussianMixture(2, tol=1e-12, max_iter=2000, random_state=0).fit(values)
    found = profiles(values, np.empty((300, 0), int), [], model.predict_proba(values), 2).clusters
    assert_allclose(np.transpose([each.mean.value for each in found.continuous]), model.means_, atol=1e-4)
    assert_allclose(found.sizes / 300, model.weights_, atol=1e-4)


def test_lone_empty_and_unassigned_rows():
    values = np.array([[0.1, 1], [0.1, 2], [0.1, 3], [0.1, np.nan], [99, 99]])
    found = profiles(values, np.full((5, 1), -1), [2], np.array([0, 0, 0, 1, -1]), 3)
    assert_allclose(found.clusters.continuous[0].sd, [0, np.nan, np.nan])
    assert_allclose(found.clusters.continuous[1].mean.value, [2, np.nan, np.nan])
    assert found.overall.sizes[0] == 4
    assert np.isnan(found.clusters.shares[0].value).all()
