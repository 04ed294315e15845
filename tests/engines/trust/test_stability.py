import numpy as np
import pytest

from engines.trust.stability import stability

TRUTH = np.arange(600) % 3


def always(labels):
    return lambda counts, seed: [labels] * len(counts)


def test_jaccard_is_that_of_the_best_match_and_the_forecast_is_the_mean_of_both_tests():
    found = stability(TRUTH, always(np.minimum(TRUTH, 1)), size=600, resamples=20)
    assert found.jaccard == pytest.approx((1, 0.5, 0.5))
    assert (found.repeats, found.resamples, found.rows) == (pytest.approx((2 / 3 + 1) / 2), 20, 600)


def test_the_halves_share_no_row_and_are_compared_with_each_other():
    seen = []

    def by_first_row(counts, seed):
        seen.append(counts)
        return [TRUTH if each[0] or each.max() > 1 else np.arange(600) // 200 for each in counts]

    assert stability(TRUTH, by_first_row, size=300, resamples=4).repeats == pytest.approx((1 + 1 / 3) / 2, abs=0.01)
    assert seen[0].sum(axis=1).tolist() == [300] * 4
    assert (seen[1][:4] + seen[1][4:] == 1).all()


def test_further_classes_join_the_cluster_of_most_of_their_rows():
    assert stability(TRUTH, always(np.arange(600) % 6), size=600, resamples=3).repeats == 1


def test_resampling_ends_once_the_verdict_is_settled_and_can_be_cancelled():
    def cancel(done):
        raise InterruptedError

    assert stability(TRUTH, always(TRUTH), size=600, bars=(0.7, 0.9)).resamples == 8
    with pytest.raises(InterruptedError):
        stability(TRUTH, always(TRUTH), size=600, tick=cancel)
