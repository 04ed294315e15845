import numpy as np
import pytest

from engines.core.sampling import RowPool
from engines.trust.stability import mixture_stability, stability


def test_jaccard_is_that_of_the_best_match(planted):
    table = planted(600, p=2)
    found = stability(
        RowPool(np.arange(600), None), table.truth, lambda rows, _: 1 - (table.truth[rows] == 0), resamples=20
    )
    share = np.mean(table.truth[table.truth > 0] == 1)
    assert found.jaccard == pytest.approx((1, share, 1 - share), abs=0.03)
    assert (found.resamples, found.rows) == (20, 600)


@pytest.mark.parametrize("shape", [{"p": 3}, {"q": 8}, {"p": 2, "q": 4, "missing": 0.1}])
def test_real_classes_are_stable_and_a_spare_one_is_not(planted, fitted, shape):
    table = planted(**shape)
    assert min(mixture_stability(*fitted(table, 3), resamples=20).jaccard) > 0.85
    assert min(mixture_stability(*fitted(table, 5), resamples=20).jaccard) < 0.6


def test_a_rival_solution_is_seen_although_the_model_is_a_local_optimum(planted, fitted):
    table = planted(400, k=1, p=2, seed=2)
    table.values += 8 * np.array([[0, 0], [0, 1], [1, 0], [1, 1]])[np.arange(400) % 4]
    found = [max(mixture_stability(*fitted(table, 2), resamples=40, seed=seed).jaccard) for seed in range(5)]
    assert np.mean(found) < 0.8  # 1.0 without fresh starts; one seed gives 0.75 give or take 0.05


def test_merged_classes_are_judged_as_their_group(planted, fitted):
    table = planted(k=2, p=2, gap=9)
    rows, model = fitted(table, 4)
    group = (model.means[:, 0] > 0).astype(int)
    assert min(mixture_stability(rows, model, group=group, resamples=15).jaccard) > 0.97
    spare = np.flatnonzero(group == np.bincount(group).argmax())[-1]
    group[spare] = -1
    assert min(mixture_stability(rows, model, group=group, resamples=15).jaccard) > 0.97
    assert mixture_stability(rows, model, group=np.array([0, 0, 0, -1])) is None


def test_groups_too_tight_for_single_precision_are_stable(planted, fitted):
    assert min(mixture_stability(*fitted(planted(p=3, gap=500), 3, "full"), resamples=5).jaccard) == 1
