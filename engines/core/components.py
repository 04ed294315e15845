"""Principal components."""

import numpy as np

from engines.core.arrays import Floats
from engines.core.progress import Tick, silent

EXACT_SIZE = 500  # up to so many rows or columns, a whole eigendecomposition takes under a tenth of a second
SPARE_AXES, ROUNDS = 10, 4  # as Halko, Martinsson and Tropp (2011) advise for a spectrum that falls slowly


def principal_axes(points: Floats, count: int, weights: Floats | None = None, tick: Tick = silent) -> Floats:
    """The leading axes (p, count or fewer) of centred, complete `points` (n, p), widest first."""
    weighted = points if weights is None else points * np.sqrt(weights)[:, None]
    n, p = weighted.shape
    if p <= min(n, EXACT_SIZE):
        return np.linalg.eigh(weighted.T @ weighted)[1][:, ::-1][:, :count]
    if n <= EXACT_SIZE:
        return np.linalg.qr(weighted.T @ np.linalg.eigh(weighted @ weighted.T)[1][:, ::-1][:, :count])[0]
    basis = np.random.default_rng(0).standard_normal((p, count + SPARE_AXES))
    for done in range(ROUNDS):
        tick(done / ROUNDS)
        basis = np.linalg.qr(weighted.T @ (weighted @ basis))[0]
    return basis @ np.linalg.svd(weighted @ basis, full_matrices=False)[2][:count].T
