"""Predicting missing cells from the rest of their rows, as under one multivariate normal."""

import numpy as np

from engines.core.arrays import Bools, Floats

SWEEPS = 5  # each cell is predicted from the others' latest predictions; more change a cell by under 1%


def sweep_missing(filled: Floats, missing: Bools, precision: Floats) -> None:
    """One round, in place, over centred rows (n, p)."""
    for j in np.flatnonzero(missing.any(axis=0)):
        filled[missing[:, j], j] -= filled[missing[:, j]] @ precision[j] / precision[j, j]


def fill_missing(centred: Floats, precision: Floats) -> Floats:
    missing, filled = np.isnan(centred), np.nan_to_num(centred)
    for _ in range(SWEEPS if missing.any() else 0):
        sweep_missing(filled, missing, precision)
    return filled


def learn_to_fill(centred: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """The rows filled in, and the precision (p, p) that did it."""
    missing, filled = np.isnan(centred), np.nan_to_num(centred)
    p, total = centred.shape[1], weights.sum()
    doubt = weights @ filled**2 / total
    for _ in range(SWEEPS if missing.any() else 1):
        scatter = (filled.T * weights) @ filled + np.diag(doubt * (weights @ missing))
        precision = np.linalg.inv(scatter + np.diag(np.diag(scatter) * p / total + 1e-9)) * total
        doubt = 1 / np.diag(precision)
        sweep_missing(filled, missing, precision)
    return filled, precision
