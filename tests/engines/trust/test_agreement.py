import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

from engines.core.partitions import adjusted_rand
from engines.trust.agreement import second_opinion


def test_adjusted_rand_matches_scikit_learn_on_the_expanded_rows():
    rng = np.random.default_rng(0)
    first, weights = rng.integers(4, size=90), rng.integers(4, size=90)
    second = np.where(rng.random(90) < 0.6, first, rng.integers(-1, 6, size=90))
    counts = weights * (second >= 0)
    expected = adjusted_rand_score(first.repeat(counts), second.repeat(counts))
    assert adjusted_rand(first, second, weights.astype(float)) == pytest.approx(expected)
    assert adjusted_rand(first * 0, first * 0) == 1
    assert adjusted_rand(first, first * 0 - 1) is None


@pytest.mark.parametrize(
    ("shape", "from_tree", "method"),
    [
        ({"p": 6}, False, "ward"),
        ({"q": 20}, False, "ward"),
        ({"p": 3}, True, "gmm"),
        ({"p": 3, "q": 5}, True, "mixed"),
    ],
)
def test_another_method_confirms_real_clusters_only(planted, shape, from_tree, method):
    table = planted(**shape, missing=0.02)
    found = second_opinion(table.values, table.codes, table.truth, from_tree=from_tree)
    assert (found.method, found.rows) == (method, 300)
    assert found.adjusted_rand > 0.85
    assert second_opinion(table.values, table.codes, np.arange(300) % 3, from_tree=from_tree).adjusted_rand < 0.05
    assert second_opinion(table.values, table.codes, table.truth * 0, from_tree=from_tree) is None


def test_constant_and_redundant_columns_do_not_stop_the_mixture(planted):
    table = planted(40, p=3)
    values = np.c_[table.values, table.values.sum(axis=1), np.ones(40), np.full(40, np.nan)]
    assert second_opinion(values, table.codes, table.truth, from_tree=True).adjusted_rand == 1
