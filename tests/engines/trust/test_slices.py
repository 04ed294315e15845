import numpy as np
import pytest

from engines.trust.slices import ordered_slices


@pytest.mark.parametrize("k", [3, 4])
def test_one_trait_gives_ordered_slices_even_with_reversed_items(planted, fitted, k):
    table, rng = planted(900, q=8, levels=4), np.random.default_rng(0)
    trait = rng.normal(size=(900, 1))
    table.codes = np.digitize(trait * [1, 1, 1, 1, 1, 1, -1, -1] + rng.normal(size=(900, 8)), [-1, 0, 1])
    _, model = fitted(table, k)
    found = ordered_slices(model, [True] * 8)
    assert (found.ordered, found.monotone, found.indicators) == (True, 8, 8)
    assert (np.diff(model.item_probabilities()[0][list(found.order)] @ np.arange(4)) > 0).all()
    assert ordered_slices(model, [False] * 8) is None


def test_classes_with_shapes_of_their_own_are_not_slices(planted, fitted):
    assert not ordered_slices(fitted(planted(p=3), 3)[1], []).ordered
    assert ordered_slices(fitted(planted(p=3), 2)[1], []) is None


def test_two_scales_are_not_one_although_every_variable_is_monotone(planted, fitted):
    table = planted(p=4, gap=0)
    table.values += 6 * np.array([[1, 1, 0, 0], [1, 1, 1, 1], [0, 0, 1, 1]])[table.truth]
    found = ordered_slices(fitted(table, 3)[1], [])
    assert (found.monotone, found.ordered) == (4, False)
