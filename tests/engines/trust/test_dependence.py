import numpy as np
import pytest
from scipy.stats import chi2_contingency

from engines.trust.dependence import bivariate_residuals


def flagged(found):
    return [(pair.first, pair.second) for pair in found.flagged]


def test_with_one_class_the_residual_is_pearsons_statistic_per_degree_of_freedom(planted, fitted):
    table = planted(q=2, missing=0.2)
    both = table.codes[(table.codes >= 0).all(axis=1)]
    counts = np.bincount(both[:, 0] * 3 + both[:, 1]).reshape(3, 3)
    (pair,) = bivariate_residuals(*fitted(table, 1)).pairs
    assert (pair.residual, pair.freedom) == (pytest.approx(chi2_contingency(counts).statistic / 4), 4)


@pytest.mark.parametrize("q", [8, 300])
def test_a_copied_answer_is_the_only_pair_flagged(planted, fitted, q):
    table = planted(600, q=q, missing=0.1)
    table.codes[::2, 7] = table.codes[::2, 1]
    found = bivariate_residuals(*fitted(table, 3))
    assert flagged(found) == [(1, 7)]
    assert found.n_pairs == q * (q - 1) // 2


def test_continuous_and_mixed_pairs_are_tested_unless_the_model_allows_for_them(planted, fitted):
    table = planted(600, p=6, q=3)
    table.values[:, 4] += table.values[:, 3]
    table.values[:, 5] += table.codes[:, 2] == 0
    assert set(flagged(bivariate_residuals(*fitted(table, 3)))) == {(3, 4), (5, 8)}
    assert flagged(bivariate_residuals(*fitted(table, 3, "full"))) == [(5, 8)]
    assert bivariate_residuals(*fitted(planted(p=3), 3, "full")) is None


def test_a_true_model_is_rarely_flagged(planted, fitted):
    tables = [planted(150, p=2, q=8, levels=5, missing=0.2, seed=seed) for seed in range(20)]
    assert sum(bool(bivariate_residuals(*fitted(table, 3)).flagged) for table in tables) <= 2
