import numpy as np
import pytest

from engines.trust.outliers import distant_rows, improbable_rows


def correlated(n, p, rho, rng):
    return rng.normal(size=(n, p)) * np.sqrt(1 - rho) + np.sqrt(rho) * rng.normal(size=(n, 1))


def test_rows_far_from_their_own_cluster_come_worst_first(planted):
    table = planted(p=4, missing=0.1)
    table.values[7], table.values[9], table.values[11] = [0, 0, 0, 12], [np.nan, 0, 0, 1e9], 50
    table.truth[11] = -1
    found = distant_rows(table.values, table.truth)
    assert (found.index.tolist(), found.count) == ([9, 7], 2)


def test_a_clump_that_only_breaks_the_correlation_does_not_mask_itself():
    rng = np.random.default_rng(0)
    values = correlated(400, 3, 0.95, rng)
    values[:20] = [1.8, -1.8, 0] + 0.1 * rng.normal(size=(20, 3))
    assert set(distant_rows(values, np.zeros(400, int)).index) == set(range(20))


@pytest.mark.parametrize(("n", "p", "missing"), [(15, 3, 0), (200, 5, 0.2), (400, 60, 0)])
def test_normal_clusters_seldom_have_any(n, p, missing):
    rng, alarms = np.random.default_rng(1), 0
    for _ in range(25):
        values = np.where(rng.random((n, p)) < missing, np.nan, correlated(n, p, 0.6, rng))
        alarms += distant_rows(values, np.zeros(n, int)).count > 0
    assert alarms <= 4


def test_tiny_and_constant_clusters_are_not_judged():
    values = np.r_[np.ones((20, 2)), [[0, 0], [1, 1], [900, 9]]]
    assert distant_rows(values, np.repeat([0, 1], [20, 3])).count == 0


@pytest.mark.parametrize("p", [0, 2])
def test_a_row_that_fits_no_class_is_improbable(planted, fitted, p):
    table = planted(500, k=2, p=p, q=30, missing=0.1)
    table.codes[4] = (2 * (1 + np.arange(30) % 2) + np.arange(30)) % 3
    table.codes[5, 3:] = -1
    found = improbable_rows(*fitted(table, 2, "full"))
    assert found.index.tolist() == [table.position[4]]
