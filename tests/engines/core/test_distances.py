from itertools import combinations

import numpy as np
import pytest
from scipy.spatial.distance import pdist

from engines.core.distances import distances

nan = np.nan


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "correlation"])
def test_complete_rows_equal_scipy(metric):
    values = np.random.default_rng(0).normal(size=(500, 5))
    expected = pdist(values, metric.replace("manhattan", "cityblock"))
    np.testing.assert_allclose(distances(values, metric=metric), expected, atol=1e-11)


@pytest.mark.parametrize(
    ("metric", "formula"),
    [
        ("euclidean", lambda a, b: np.sqrt(12 * np.mean((a - b) ** 2))),
        ("manhattan", lambda a, b: 12 * np.mean(abs(a - b))),
        ("correlation", lambda a, b: 1 - np.corrcoef(a, b)[0, 1]),
    ],
)
def test_pairs_are_compared_on_the_cells_they_share(metric, formula):
    rng = np.random.default_rng(1)
    values = np.where(rng.random((20, 12)) < 0.2, nan, rng.normal(5, 1, (20, 12)))
    expected = [formula(*np.array([a, b])[:, ~np.isnan(a + b)]) for a, b in combinations(values, 2)]
    np.testing.assert_allclose(distances(values, metric=metric), expected, atol=1e-10)


def test_a_pair_with_nothing_in_common_gets_the_mean_distance():
    assert distances(np.array([[0, nan], [nan, 0], [1, 3]]), metric="manhattan").tolist() == [4, 2, 6]


def test_gower_by_hand():
    continuous = np.array([[10.0], [15], [30]])
    codes = np.array([[0, 0], [1, 2], [2, -1]])
    found = distances(continuous, codes, np.array([True, False]), "gower")
    np.testing.assert_allclose(found, [(0.25 + 0.5 + 1) / 3, (1 + 1) / 2, (0.75 + 0.5) / 2])


def test_gower_on_codes_alone_is_the_share_of_mismatches():
    codes = np.random.default_rng(2).integers(4, size=(30, 7))
    np.testing.assert_allclose(distances(None, codes, metric="gower"), pdist(codes, "hamming"))


def test_flat_rows_are_alike_and_unrelated_to_the_rest():
    values = np.array([[0.1, 0.1, 0.1], [7, 7, 7], [1, 2, 4]])
    assert distances(values, metric="correlation").tolist() == [0, 1, 1]
