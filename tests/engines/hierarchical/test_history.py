import json

import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform
from sklearn.metrics import calinski_harabasz_score

from engines.core.distances import METRICS
from engines.hierarchical.grow import LINKAGES, grow_tree
from engines.hierarchical.history import history, suggest_k, supported
from engines.hierarchical.tree import cut

TRUTH = np.repeat(np.arange(3), 20)
GROUPS = np.random.default_rng(0).normal(size=(60, 6)) + 8 * np.tile(np.eye(3), 2)[TRUTH]


def test_a_small_history_by_hand():
    table = history(grow_tree(np.array([[0.0], [2], [7]]), linkage="single"))
    row = table.at(2)
    assert sorted(row.pop("joined")) == [0, 1]
    expected = {"ncl": 2, "freq": 2, "height": 2, "normalised": 3 / 7, "sprsq": 1 / 13, "rsq": 12 / 13, "psf": 12}
    assert row == pytest.approx(expected | dict.fromkeys(["ersq", "ccc", "pst2"]))
    assert [table.at(1)[name] for name in ("rsq", "ccc", "psf", "pst2")] == [0, 0, None, pytest.approx(12)]
    assert json.loads(json.dumps(table.at(1), allow_nan=False))["freq"] == 3


@pytest.mark.parametrize("linkage", LINKAGES)
def test_pseudo_f_equals_scikit_learns_from_coordinates_or_distances(linkage):
    for tree in grow_tree(GROUPS, linkage=linkage), grow_tree(matrix=squareform(pdist(GROUPS)), linkage=linkage):
        table = history(tree)
        for k in (2, 3, 9, 40):
            assert table.at(k)["psf"] == pytest.approx(calinski_harabasz_score(GROUPS, cut(tree, k)))


def test_the_ccc_needs_euclidean_coordinates_and_five_rows_a_cluster():
    assert np.flatnonzero(~np.isnan(history(grow_tree(GROUPS)).ccc[::-1])).tolist() == list(range(12))
    assert supported(history(grow_tree(GROUPS, metric="manhattan")), 10)["ccc"] is None


def test_every_statistic_speaks_for_clear_groups():
    assert supported(history(grow_tree(GROUPS)), 10) == {"ccc": 3, "psf": 3, "pst2": 3, "gap": 3}


def test_the_ccc_speaks_for_one_cluster_in_one_cloud():
    assert supported(history(grow_tree(np.random.default_rng(1).normal(size=(200, 3)))), 10)["ccc"] == 1


@pytest.mark.parametrize("linkage", LINKAGES)
@pytest.mark.parametrize("metric", METRICS)
def test_the_suggestion_finds_clear_groups(linkage, metric):
    tree = grow_tree(GROUPS, linkage=linkage, metric=metric)
    k = suggest_k(tree, history(tree), 10)
    assert len(set(zip(cut(tree, k), TRUTH, strict=True))) == k
    assert k == 3 or metric == "correlation"
    assert suggest_k(tree, history(tree), 2) == 2


def test_heaps_of_identical_rows_are_suggested_as_they_are():
    tree = grow_tree(np.repeat([[0.0], [1], [5], [20]], 10, axis=0))
    assert suggest_k(tree, history(tree), 10) == 4
