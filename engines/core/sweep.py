"""Inverting many small covariance matrices at once."""

import numpy as np

from engines.core.arrays import Floats


def invert(matrices: Floats, floor: Floats) -> tuple[Floats, Floats]:
    """The inverses (p, p, ...) and pivots (p, ...) of symmetric `matrices` (p, p, ...), by the sweep operator.

    Pivot j is the variance of variable j given the earlier ones; their product is the determinant. A pivot under
    `floor` (p,) is raised to it, so one singular matrix does not fail the whole batch, as it would in LAPACK.
    Source: Goodnight (1979), A tutorial on the SWEEP operator.
    """
    swept = np.array(matrices, order="C")
    pivots = np.empty(swept.shape[1:], swept.dtype)
    for j in range(len(swept)):
        pivot = pivots[j] = np.maximum(swept[j, j], floor[j])
        row = swept[j] / pivot
        swept -= swept[j][:, None] * row
        row[j] = -1 / pivot
        swept[j] = swept[:, j] = row
    return np.negative(swept, out=swept), pivots
