import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.cluster import hierarchy
from scipy.linalg import block_diag

from engines.varclus.correlations import check_correlations, correlations
from engines.varclus.splitting import varclus

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def cases(shared):
    return json.loads((shared / "reference/published.json").read_text("utf-8"))["cases"]


def named(names, level):
    return [list(names[level.labels == cluster]) for cluster in range(level.k)]


def tangled(p, n, seed):
    rng = np.random.default_rng(seed)
    return np.corrcoef(rng.normal(size=(p, 6)) @ rng.normal(size=(6, n)) + 3 * rng.normal(size=(p, n)))


def test_harman(shared, cases):
    square = pd.read_csv(shared / "reference/data/harman8_correlations.csv", index_col=0)
    found = varclus(check_correlations(square.to_numpy()).matrix)
    printed, detail = cases["harman_varclus"]["values"], cases["harman_varclus_detail"]["values"]
    proportions = [printed["proportion_1_cluster"], printed["proportion_2_clusters"]]
    assert [f"{level.proportion:.4f}" for level in found.levels] == proportions
    assert named(square.columns, found.levels[-1]) == printed["clusters"]
    for level, expected in zip(found.levels, detail["levels"], strict=True):
        assert_allclose(level.first_eigenvalues, expected["first_eigenvalues"], atol=1e-6)
        assert_allclose(level.second_eigenvalues, expected["second_eigenvalues"], atol=1e-6)
    expected = pd.DataFrame(detail["variables"]).loc[["own", "next", "ratio"], square.columns]
    assert_allclose([found.r_squared_own, found.r_squared_next, found.ratio], expected, atol=1e-6)
    assert list(square.columns[found.representatives]) == ["ArmSpan", "Weight"]


def test_iris(shared, cases):
    iris = pd.read_csv(shared / "reference/data/iris_mm.csv").iloc[:, :4]
    matrix, printed = correlations(iris.to_numpy()).matrix, cases["iris_varclus"]["values"]
    for level, expected in zip(varclus(matrix, proportion=0.95).levels, printed["levels"], strict=True):
        assert f"{level.explained:.6f}" == expected["total"]
        assert f"{level.proportion:.4f}" == expected["proportion"]
        assert f"{level.second_eigenvalues.max():.6f}" == expected["max_second_eigenvalue"]
        assert named(iris.columns, level) == expected["clusters"]
        if level.k > 1:
            found = varclus(matrix, proportion=0.95, max_clusters=level.k)
            table = zip(iris.columns, found.r_squared_own, found.r_squared_next, found.ratio, strict=True)
            assert {name: [f"{x:.4f}" for x in row] for name, *row in table} == expected["own_next_ratio"]
            scoring = np.where(found.labels == 0, found.scoring, 0)
            assert [f"{x:.5f}" for x in scoring] == expected["scoring_coefficients_cluster_1"]
    assert printed["final_clusters"] == {
        "maxeigen=0.5": varclus(matrix, max_eigen=0.5).k,
        "proportion=0.9": varclus(matrix, proportion=0.9).k,
        "proportion=0.95": varclus(matrix, proportion=0.95).k,
    }


def reassigned_by_brute_force(matrix, labels):
    """Nearest component sorting and the search, with an eigen-decomposition for every trial."""
    clusters = range(labels.max() + 1)

    def leading(members):
        values, vectors = np.linalg.eigh(matrix[np.ix_(members, members)])
        return values[-1], (vectors[:, -1] @ matrix[members]) ** 2 / values[-1]

    for _ in range(10):
        labels = np.argmax([leading(labels == cluster)[1] for cluster in clusters], axis=0)
    for _ in range(1000 // len(matrix)):
        before = labels.copy()
        for variable in range(len(matrix)):
            if (labels == labels[variable]).sum() > 1:
                labels[variable] = -1
                joined = np.arange(len(matrix)) == variable
                gains = [leading((labels == c) | joined)[0] - leading(labels == c)[0] for c in clusters]
                labels[variable] = np.argmax(gains)
        if (before == labels).all():
            break
    return labels


@pytest.mark.parametrize("lanczos_from", [8, 150])
@pytest.mark.parametrize(("n", "seed"), [(12, 0), (60, 1), (300, 2)])
def test_the_bounds_change_no_move(n, seed, lanczos_from, monkeypatch):
    from engines.varclus.partition import Partition

    monkeypatch.setattr("engines.varclus.partition.LANCZOS_FROM", lanczos_from)
    monkeypatch.setattr("engines.varclus.partition.SCREENED_AT_ONCE", 7)
    matrix = tangled(36, n, seed)
    partition = Partition(matrix)
    for level in varclus(matrix, max_clusters=7).levels[1:]:
        partition.split(level.parent)
        assert_array_equal(level.labels, reassigned_by_brute_force(matrix, partition.labels.copy()))
        partition.sort_to_nearest(lambda done: None)
        partition.search(lambda done: None)


def test_equal_blocks_are_found_whatever_their_signs():
    signs = np.resize([1, -1, 1], 100)
    matrix = block_diag(*[0.6 + 0.4 * np.eye(20)] * 5) * np.outer(signs, signs)
    found = varclus(matrix)
    assert found.k == 5
    assert (found.labels.reshape(5, 20) == found.labels[::20, None]).all()
    assert_allclose(found.levels[-1].first_eigenvalues, 1 + 19 * 0.6)
    weights = found.scoring * (found.labels == 0)
    assert weights @ matrix @ weights == pytest.approx(1)


def test_stopping_rules():
    matrix = tangled(30, 100, 3)
    default = varclus(matrix)
    assert default.levels[-1].second_eigenvalues.max() <= 1 < default.levels[-2].second_eigenvalues.max()
    assert default.stopped == "criterion"
    forced = varclus(matrix, max_clusters=default.k + 3)
    assert (forced.k, forced.stopped) == (default.k + 3, "max_clusters")
    both = varclus(matrix, max_eigen=0.9, proportion=0.7).levels[-1]
    assert both.second_eigenvalues.max() <= 0.9
    assert both.proportions.min() >= 0.7
    assert varclus(matrix, proportion=1).k == 30


def test_unrelated_and_identical_variables():
    assert varclus(np.eye(20)).k == 1
    assert varclus(np.eye(20), max_clusters=50).k == 20
    copies = varclus(np.ones((20, 20)), max_clusters=3)
    assert (copies.k, copies.representatives.tolist()) == (1, [0])
    assert np.isnan(copies.ratio).all()


def test_the_tree_has_the_final_clusters_at_its_foot():
    found = varclus(tangled(40, 15, 4))
    assert hierarchy.is_valid_linkage(found.tree)
    assert hierarchy.is_monotonic(found.tree)
    cut = hierarchy.fcluster(found.tree, found.k, "maxclust")
    assert len(set(zip(cut, found.labels, strict=True))) == len(set(cut)) == found.k
    assert found.tree[-1, 2] == pytest.approx(1 - found.levels[0].proportion)


def test_progress_rises_to_one():
    seen = []
    varclus(tangled(30, 100, 3), tick=seen.append)
    assert seen == sorted(seen)
    assert len(set(seen)) > 3
    assert seen[-1] == 1
