import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform

from engines.hierarchical.matrix import canonical_order, check_distance_matrix

GOOD = np.array([[0.0, 1, 2], [1, 0, 3], [2, 3, 0]])


@pytest.mark.parametrize("blank", [np.nan, 0])
@pytest.mark.parametrize("kept", [np.tri(3), np.tri(3).T, np.tri(3, k=-1), np.ones((3, 3))])
def test_one_triangle_is_enough(kept, blank):
    check = check_distance_matrix(np.where(kept, GOOD, blank))
    assert check.fault is None
    np.testing.assert_array_equal(check.matrix, GOOD)


@pytest.mark.parametrize(
    ("cells", "value", "fault"),
    [
        ([(1, 2)], 2.9, "asymmetric"),
        ([(0, 2)], -2, "negative"),
        ([(1, 1)], 1, "nonzero_diagonal"),
        ([(2, 0)], np.inf, "infinite"),
        ([(0, 1), (1, 0)], np.nan, "missing"),
    ],
)
def test_a_fault_is_named_with_its_cell(cells, value, fault):
    square = GOOD.copy()
    square[tuple(zip(*cells, strict=True))] = value
    check = check_distance_matrix(square)
    assert (check.matrix, check.fault, check.cell) == (None, fault, cells[0])


def test_the_shape_is_checked():
    assert check_distance_matrix(GOOD[:2]).fault == "not_square"
    assert check_distance_matrix(GOOD[:1, :1]).fault == "too_small"


@pytest.mark.parametrize("points", [np.indices((4, 4)).reshape(2, -1).T, np.repeat(np.eye(4), 3, axis=0)])
def test_symmetric_points_still_give_one_canonical_matrix(points):
    forms = set()
    for seed in range(10):
        matrix = squareform(pdist(np.random.default_rng(seed).permutation(points)))
        order = canonical_order(matrix)
        forms.add(matrix[np.ix_(order, order)].tobytes())
    assert len(forms) == 1
