import numpy as np
import pytest
from scipy.cluster import hierarchy

from engines.hierarchical.grow import LINKAGES, grow_tree
from engines.hierarchical.tree import cut, height_for, k_at_height, recurrence

GRID = np.indices((5, 5)).reshape(2, -1).T.astype(float)
LINE = np.array([[0.0], [1], [3], [10], [10.3]])


@pytest.mark.parametrize("linkage", LINKAGES)
def test_cuts_have_exactly_k_nested_clusters_despite_ties(linkage):
    tree = grow_tree(GRID, linkage=linkage)
    for k in range(2, 26):
        labels = cut(tree, k)
        assert np.unique(labels).tolist() == list(range(k))
        assert len(set(zip(labels, cut(tree, k - 1), strict=True))) == k
        assert (np.diff(labels[tree.order]) >= 0).all()


def test_a_threshold_gives_what_scipy_gives():
    tree = grow_tree(np.random.default_rng(0).normal(size=(30, 2)))
    for k in range(1, 31):
        height = height_for(tree, k)
        assert k_at_height(tree, height) == k
        expected = hierarchy.fcluster(tree.merges, height, "distance")
        assert len(set(zip(expected, cut(tree, k), strict=True))) == len(set(expected)) == k


def test_a_merge_exactly_at_the_threshold_is_kept():
    tree = grow_tree(LINE, linkage="single")
    assert [k_at_height(tree, height) for height in (-1, 0.29, 0.3, 1, 2, 7)] == [5, 5, 4, 3, 2, 1]


def test_an_inversion_can_be_cut_by_k_but_not_by_height():
    tree = grow_tree(np.array([[0, 0], [2, 0], [1, 1.8]]), linkage="centroid")
    assert tree.heights.tolist() == pytest.approx([2, 1.8])
    assert cut(tree, 2)[0] == cut(tree, 2)[1] != cut(tree, 2)[2]
    assert (k_at_height(tree, 1.9), k_at_height(tree, height_for(tree, 2))) == (3, 1)


@pytest.mark.parametrize("k", [0, 6])
def test_an_impossible_k_is_refused(k):
    with pytest.raises(ValueError, match="5 rows"):
        cut(grow_tree(LINE), k)


def test_recurrence_by_hand():
    trees = {"single": grow_tree(LINE, linkage="single")}
    assert recurrence(np.array([0, 0, 1, 1, 1]), trees)["single"].tolist() == [1, 2 / 3]
    assert recurrence(np.array([0, 0, 0, 1, 2]), trees)["single"].tolist() == [1, 1, 1]
