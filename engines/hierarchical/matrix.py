"""A distance matrix brought by the user: is it one, and in which order should its rows be taken?"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engines.core.arrays import Bools, Floats, Ints, row_blocks

KEPT_BITS = 32
TOLERANCE = 1e-6  # Relative: what exporting a symmetric matrix in single precision may do to it.


@dataclass(frozen=True)
class MatrixCheck:
    """Either the whole symmetric `matrix`, or a `fault` and the first (row, column) that shows it."""

    matrix: Floats | None
    fault: str | None = None  # not_square, too_small, infinite, negative, nonzero_diagonal, missing or asymmetric
    cell: tuple[int, int] | None = None


def check_distance_matrix(square: Floats) -> MatrixCheck:
    """Check `square`, filling blank cells from their mirror images. A triangle of zeros counts as blank."""
    if square.ndim != 2 or square.shape[0] != square.shape[1]:
        return MatrixCheck(None, "not_square")
    if len(square) < 2:
        return MatrixCheck(None, "too_small")
    matrix = np.array(square, dtype=np.float64)
    above = ~np.tri(len(matrix), dtype=bool)
    if found := _first("infinite", np.isinf(matrix)):
        return found
    noise = 1e-12 * np.fmax.reduce(matrix, axis=None, initial=0)
    if found := _first("negative", matrix < -noise) or _first("nonzero_diagonal", np.diag(np.diag(matrix) > noise)):
        return found
    for triangle in (above, above.T):
        if not (matrix[triangle] > 0).any() and (matrix.T[triangle] > 0).any():
            matrix[triangle] = np.nan
    np.fill_diagonal(matrix, 0)
    larger = np.fmax(matrix, matrix.T)
    found = _first("missing", np.isnan(larger)) or _first("asymmetric", matrix < larger * (1 - TOLERANCE) - noise)
    return found or MatrixCheck(larger.clip(min=0))


def round_off(distances: Floats) -> Floats:
    """Round in place to about ten significant digits, so that distances which differ by rounding error tie."""
    dropped = 52 - KEPT_BITS
    for part in row_blocks(len(distances), distances[:1].size):
        bits = distances[part].view(np.int64)
        bits += 1 << (dropped - 1)
        bits &= -1 << dropped
    return distances


def canonical_order(matrix: Floats) -> Ints:
    """An order of the rows that depends on the distances alone, not on how the rows were listed.

    Each row is given a hash of its distances and of the hashes of the rows they lead to (colour refinement).
    """
    n, largest = len(matrix), matrix.max() or 1.0

    def links(rows: slice) -> NDArray[np.uint64]:
        return _scramble(round_off(np.abs(matrix[rows], order="C") / largest).view(np.uint64))

    colours = np.ones(n, np.uint64)
    for _ in range(3):
        colours = _scramble(colours + np.concatenate([links(rows) @ (colours | 1) for rows in row_blocks(n, n)]))
        if len(np.unique(colours)) == n:
            break
    # Rows still alike are mirror images. Any one of them may come first, and its distances then tell the rest apart.
    while True:
        order = np.argsort(colours)
        alike = np.flatnonzero(colours[order[1:]] == colours[order[:-1]])
        if not len(alike):
            return order
        row = order[alike[0]]
        colours = _scramble(colours + links(slice(row, row + 1))[0] + (np.arange(n) == row))


def _first(fault: str, where: Bools) -> MatrixCheck | None:
    row, column = divmod(int(where.argmax()), len(where))
    return MatrixCheck(None, fault, (row, column)) if where[row, column] else None


def _scramble(bits: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """A one-to-one mixing of 64 bits. Sums of such integers, unlike sums of floats, do not depend on their order."""
    for _ in range(2):
        bits = (bits ^ (bits >> np.uint64(31))) * np.uint64(0x9E3779B97F4A7C15)
    return bits ^ (bits >> np.uint64(29))
