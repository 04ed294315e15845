import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from engines.varclus.correlations import MAX_VARIABLES, check_correlations, correlations

pytestmark = pytest.mark.filterwarnings("error")
VALID = np.array([[1, 0.5, 0.2], [0.5, 1, -0.3], [0.2, -0.3, 1]])


@pytest.mark.parametrize("missing", [0, 0.2])
def test_weighted_pairwise_correlations_match_pandas_on_expanded_rows(missing, monkeypatch):
    monkeypatch.setattr("engines.varclus.correlations.BLOCK_CELLS", 100)
    rng = np.random.default_rng(0)
    values = rng.multivariate_normal([0, 1e6, 5], VALID, 200)
    values[rng.random(values.shape) < missing] = np.nan
    weights = np.arange(200) % 3
    found = correlations(values, weights)
    assert_allclose(found.matrix, pd.DataFrame(np.repeat(values, weights, axis=0)).corr(), atol=1e-9)
    assert found.repair == 0


def test_contradictory_pairs_are_repaired():
    x, gap = np.arange(4.0), np.full(4, np.nan)
    found = correlations(np.vstack([np.column_stack(part) for part in [(x, x, gap), (gap, x, x), (x, gap, -x)]]))
    assert np.linalg.eigvalsh(found.matrix)[0] > -1e-12
    assert_allclose(found.matrix.diagonal(), 1)
    assert found.repair > 0.1


def test_useless_columns_and_pairs_are_reported():
    nan = np.nan
    values = np.array([[0.1, 1, nan, nan], [0.1, 2, nan, nan], [0.1, nan, nan, 1], [0.1, nan, nan, 3]])
    found = correlations(values)
    assert (found.variables.tolist(), found.unknown_pairs, found.matrix[0, 1]) == ([1, 3], 1, 0)
    assert correlations(values[:, :3]).problem == "too_few_variables"
    assert correlations(np.zeros((2, MAX_VARIABLES + 1))).problem == "too_many_variables"


@pytest.mark.parametrize("square", [VALID, np.tril(VALID), np.where(np.tri(3), np.nan, VALID)])
def test_a_triangle_is_enough(square):
    assert_allclose(check_correlations(square).matrix, VALID)


@pytest.mark.parametrize(
    ("square", "problem"),
    [
        (VALID[:2], "not_square"),
        ([[1]], "too_few_variables"),
        (2 * VALID, "diagonal_not_one"),
        ([[1, np.nan], [np.nan, 1]], "missing_cells"),
        ([[1, 1.2], [1.2, 1]], "out_of_range"),
        ([[1, 0.2], [0.6, 1]], "not_symmetric"),
        ([[1, 0.9, -0.9], [0.9, 1, 0.9], [-0.9, 0.9, 1]], "not_positive_semidefinite"),
    ],
)
def test_a_faulty_matrix_says_why(square, problem):
    assert check_correlations(square).problem == problem
