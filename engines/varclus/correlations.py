"""A valid correlation matrix, from rows of data or from a square of numbers that claims to be one."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from engines.core.arrays import Floats, Ints
from engines.core.estimates import ratio, row_weights

Problem = Literal[
    "too_few_variables",
    "too_many_variables",
    "not_square",
    "missing_cells",
    "diagonal_not_one",
    "out_of_range",
    "not_symmetric",
    "not_positive_semidefinite",
]

MAX_VARIABLES = 2000
ROUNDING = 0.0051
"""How far a typed correlation may be off: half a unit of the second decimal."""
MAX_REPAIR = 0.05
"""A given matrix that needs a larger change than this to be possible holds a mistake, not rounding."""
BLOCK_CELLS = 2**20


@dataclass(frozen=True)
class Correlations:
    """A positive semi-definite matrix with a unit diagonal, or an empty one and the reason."""

    matrix: Floats = field(default_factory=lambda: np.empty((0, 0)))
    variables: Ints = field(default_factory=lambda: np.empty(0, dtype=int))
    """The input column behind each row of `matrix`. Constant and empty columns are left out."""
    repair: float = 0.0
    """The largest change made to a correlation so that the matrix is positive semi-definite."""
    unknown_pairs: int = 0
    """Pairs that do not vary on the rows they share. Their correlation is taken as 0."""
    problem: Problem | None = None


def correlations(values: Floats, weights: Floats | None = None) -> Correlations:
    """Pearson correlations of the columns of `values` (n, p), each pair over the rows where both are present."""
    if values.shape[1] > MAX_VARIABLES:
        return Correlations(problem="too_many_variables")
    weights = row_weights(weights, len(values))
    centre, extent, complete = _ranges(values, weights)
    variables = np.flatnonzero(extent > 0)
    if len(variables) < 2:
        return Correlations(problem="too_few_variables")

    products, counts, sums, squares = np.zeros((4, len(variables), len(variables)))
    step = BLOCK_CELLS // len(variables)
    for start in range(0, len(values), step):
        rows = start + np.flatnonzero(weights[start : start + step] > 0)
        block = (values[rows][:, variables] - centre[variables]) / extent[variables]
        present = np.isfinite(block)
        block[~present] = 0
        weighted = block.T * weights[rows]
        # Without missing cells every pair shares the same rows, and one column stands for all.
        shared = np.ones((len(rows), 1)) if complete else present.astype(float)
        products += weighted @ block
        counts += (shared.T * weights[rows]) @ shared
        sums += weighted @ shared
        squares += (weighted * block.T) @ shared
    spread = squares - ratio(sums**2, counts)
    spread[spread <= 1e-12 * squares] = 0
    matrix = ratio(products - ratio(sums * sums.T, counts), np.sqrt(spread * spread.T))
    unknown = int(np.triu(np.isnan(matrix), 1).sum())
    matrix = _tidy(np.nan_to_num(matrix))
    repaired = matrix if complete else _semidefinite(matrix)
    return Correlations(repaired, variables, float(np.abs(repaired - matrix).max()), unknown)


def _ranges(values: Floats, weights: Floats) -> tuple[Floats, Floats, bool]:
    """Each column's mean and range over the rows that count, and whether no varying column has a missing cell."""
    centre, extent = np.zeros((2, values.shape[1]))
    counted, complete = weights > 0, True
    for index, column in enumerate(values.T):
        rows = counted & np.isfinite(column)
        x = column[rows].astype(float)
        if len(x) and x.min() < x.max():
            centre[index], extent[index] = np.average(x, weights=weights[rows]), np.ptp(x)
            complete &= len(x) == counted.sum()
    return centre, extent, bool(complete)


def check_correlations(square: Floats) -> Correlations:
    """Accept a typed correlation matrix. The diagonal may be blank, and one triangle blank or all zeros."""
    matrix = np.array(square, dtype=float)
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
        return Correlations(problem="not_square")
    if not 2 <= len(matrix) <= MAX_VARIABLES:
        return Correlations(problem="too_few_variables" if len(matrix) < 2 else "too_many_variables")
    if (np.abs(matrix.diagonal() - 1) > ROUNDING).any():
        return Correlations(problem="diagonal_not_one")
    np.fill_diagonal(matrix, 1)
    matrix = np.where(np.isnan(matrix), matrix.T, matrix)
    if np.isnan(matrix).any():
        return Correlations(problem="missing_cells")
    if (np.abs(matrix) > 1 + ROUNDING).any():
        return Correlations(problem="out_of_range")
    if not (np.triu(matrix, 1).any() and np.tril(matrix, -1).any()):
        matrix = matrix + matrix.T
    if (np.abs(matrix - matrix.T) > ROUNDING).any():
        return Correlations(problem="not_symmetric")
    matrix = _tidy(matrix)
    repaired = _semidefinite(matrix)
    repair = float(np.abs(repaired - matrix).max())
    if repair > MAX_REPAIR:
        return Correlations(problem="not_positive_semidefinite")
    return Correlations(repaired, np.arange(len(matrix)), repair)


def _tidy(matrix: Floats) -> Floats:
    matrix = np.clip((matrix + matrix.T) / 2, -1, 1)
    np.fill_diagonal(matrix, 1)
    return matrix


def _semidefinite(matrix: Floats) -> Floats:
    """The matrix without its negative eigenvalues, scaled back to a unit diagonal."""
    eigenvalues, vectors = np.linalg.eigh(matrix)
    if eigenvalues[0] > -1e-10:
        return matrix
    loadings = vectors[:, eigenvalues > 0] * np.sqrt(eigenvalues[eigenvalues > 0])
    loadings /= np.linalg.norm(loadings, axis=1, keepdims=True)
    return _tidy(loadings @ loadings.T)
