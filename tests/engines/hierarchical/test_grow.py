from itertools import combinations

import numpy as np
import pytest
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform
from scipy.special import xlogy

from engines.core.distances import METRICS
from engines.core.scaling import fit_scaling
from engines.hierarchical.grow import LINKAGES, ROW_LIMITS, grow_tree
from engines.hierarchical.history import history, suggest_k, supported
from engines.hierarchical.tree import cut, height_for

CLOUD = np.random.default_rng(0).normal(size=(40, 3))
RATINGS = np.random.default_rng(1).integers(1, 4, (40, 4)).astype(float)


def together(labels):
    return labels[:, None] == labels


def assert_same_partitions(tree, shuffled, order, most):
    for k in range(1, most + 1):
        np.testing.assert_array_equal(together(cut(tree, k)[order]), together(cut(shuffled, k)))


@pytest.mark.parametrize("linkage", ["single", "complete", "centroid", "ward", "average", "median", "mcquitty"])
def test_heights_and_branches_equal_scipys(linkage):
    expected = hierarchy.linkage(CLOUD, linkage.replace("mcquitty", "weighted"))
    for tree in grow_tree(CLOUD, linkage=linkage), grow_tree(matrix=squareform(pdist(CLOUD)), linkage=linkage):
        np.testing.assert_allclose(hierarchy.cophenet(tree.merges), hierarchy.cophenet(expected), rtol=1e-8)
        np.testing.assert_array_equal(tree.order, hierarchy.leaves_list(tree.merges))


def test_squared_average_is_the_root_mean_square_distance():
    line = np.array([[0.0], [1], [4]])
    plain, squared = grow_tree(line, linkage="average"), grow_tree(line, linkage="average", squared=True)
    assert (plain.heights[-1], plain.convention, plain.height_scale) == (3.5, "distances", "distance")
    assert squared.heights[-1] == pytest.approx(12.5**0.5)
    assert (squared.convention, squared.height_scale) == ("squared_distances", "rms_distance")


def test_flexible_by_hand_and_as_mcquitty():
    line = np.array([[0.0], [1], [4]])
    assert grow_tree(line, linkage="flexible").heights.tolist() == [1, 0.625 * (4 + 3) - 0.25 * 1]
    flexible, mcquitty = grow_tree(CLOUD, linkage="flexible", beta=0), grow_tree(CLOUD, linkage="mcquitty")
    np.testing.assert_allclose(flexible.merges, mcquitty.merges)


@pytest.mark.parametrize("seed", range(3))
def test_eml_takes_the_merge_that_a_full_search_finds(seed):
    values = np.random.default_rng(seed).normal(size=(24, 2))
    tree = grow_tree(values, linkage="eml")

    def deviance(labels):
        groups = [values[labels == label] for label in np.unique(labels)]
        within = sum(((group - group.mean(axis=0)) ** 2).sum() for group in groups)
        return values.size * np.log(within) - 2 * sum(xlogy(len(group), len(group)) for group in groups)

    for k in range(24, 1, -1):
        labels = cut(tree, k)
        best = min(deviance(np.where(labels == a, b, labels)) for a, b in combinations(range(k), 2))
        assert deviance(cut(tree, k - 1)) == pytest.approx(best)


def test_density_by_hand():
    # Radii 1, 1, 2, 3, 3 each hold two rows, so the densities are 100, 100, 50, 33.3 and 33.3.
    tree = grow_tree(np.array([[0.0], [1], [3], [20], [23]]), linkage="density", neighbours=2)
    np.testing.assert_allclose(tree.normalised, [100, 200 / 3, 100 / 3, np.nan])
    np.testing.assert_allclose(tree.heights, [1, 1.5, 3, 17])
    assert tree.unconnected == 1


def test_two_stage_joins_modes_last():
    rng = np.random.default_rng(0)
    values = np.r_[rng.normal(0, 1, (60, 2)), rng.normal(2.8, 1, (60, 2)), [[-6.0, -6.0]]]
    one, two = (grow_tree(values, linkage=linkage, neighbours=10) for linkage in ("density", "twostage"))
    assert np.bincount(cut(one, 2)).min() == 1
    assert np.bincount(cut(two, 2)).min() > 50


@pytest.mark.parametrize("linkage", LINKAGES)
@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("missing", [0, 0.2])
def test_row_order_and_units_do_not_settle_ties(linkage, metric, missing):
    rng = np.random.default_rng(2)
    values, order = np.where(rng.random(RATINGS.shape) < missing, np.nan, RATINGS), rng.permutation(40)
    values[-5:] = values[:5]
    converted = values[order] * [2.54, 1e-3, 1e5, 1.8] + [0, 0, 0, 32]
    a, b = (grow_tree(fit_scaling(v).apply(v), linkage=linkage, metric=metric) for v in (values, converted))
    assert_same_partitions(a, b, order, len(np.unique(np.nan_to_num(values), axis=0)))


@pytest.mark.parametrize("linkage", LINKAGES)
def test_the_order_of_a_distance_matrix_does_not_settle_ties(linkage):
    matrix = squareform(pdist(np.unique(RATINGS, axis=0), "cityblock"))
    order = np.random.default_rng(3).permutation(len(matrix))
    a, b = (grow_tree(matrix=m, linkage=linkage) for m in (matrix, matrix[np.ix_(order, order)]))
    assert_same_partitions(a, b, order, len(matrix))


ODD_TABLES = {
    "two rows": CLOUD[:2],
    "three rows": CLOUD[:3],
    "all alike": np.ones((12, 3)),
    "two heaps": np.repeat(CLOUD[:2], 10, axis=0),
    "one column": CLOUD[:, :1],
    "wide": np.random.default_rng(4).normal(size=(12, 2000)),
    "flat rows": np.r_[CLOUD[:10], np.ones((1, 3)), np.zeros((1, 3))],
    "nothing shared": np.where(np.eye(6), 1.0, np.nan),
    "empty row and column": np.pad(CLOUD[:12], (0, 1), constant_values=np.nan),
    "huge": CLOUD * 1e300,
    "tiny": CLOUD * 1e-300,
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ODD_TABLES)
@pytest.mark.parametrize("metric", METRICS)
def test_odd_tables_give_a_valid_tree(name, metric):
    for linkage in LINKAGES:
        tree = grow_tree(ODD_TABLES[name], linkage=linkage, metric=metric)
        table = history(tree)
        assert hierarchy.is_valid_linkage(tree.merges)
        assert np.isfinite([tree.heights, table.rsq, table.sprsq]).all()
        assert not np.isinf([table.normalised, table.ccc, table.psf, table.pst2]).any()
        k = suggest_k(tree, table, 10)
        assert len(set(cut(tree, k))) == k >= 2
        assert np.isfinite(height_for(tree, k))
        assert all(found is None or 1 <= found <= 10 for found in supported(table, 10).values())


@pytest.mark.parametrize("unit", [1e300, 1e-300])
def test_extreme_units_only_scale_the_heights(unit):
    np.testing.assert_allclose(grow_tree(CLOUD * unit).heights / unit, grow_tree(CLOUD).heights, rtol=1e-8)


@pytest.mark.parametrize("linkage", ["flexible", "eml", "twostage"])
def test_our_loops_report_rising_progress(linkage):
    seen = []
    grow_tree(CLOUD, linkage=linkage, tick=seen.append)
    assert seen == sorted(seen)
    assert any(1 / 3 < done < 2 / 3 for done in seen)


@pytest.mark.parametrize(
    ("values", "options"),
    [
        (CLOUD[:1], {}),
        (np.zeros((ROW_LIMITS["ward"] + 1, 1)), {}),
        (CLOUD, {"linkage": "nearest"}),
        (CLOUD, {"metric": "cosine"}),
        (CLOUD, {"linkage": "flexible", "beta": 1}),
        (CLOUD, {"linkage": "density", "neighbours": 1}),
        (CLOUD, {"codes": np.zeros((40, 1), int)}),
    ],
)
def test_what_cannot_be_grown_is_refused(values, options):
    with pytest.raises(ValueError, match=r"not|unknown"):
        grow_tree(values, **options)
