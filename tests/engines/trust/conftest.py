from types import SimpleNamespace

import numpy as np
import pytest

from engines.mixture.rows import prepare
from engines.mixture.search import fit_mixture


def _planted(n=300, k=3, p=0, q=0, levels=3, gap=7.0, missing=0.0, seed=0):
    """Rows from k classes, with p normal variables and q items."""
    rng = np.random.default_rng(seed)
    truth = rng.integers(k, size=n)
    values = rng.normal(size=(n, p)) + gap * np.eye(k, p)[truth]
    favoured = (truth[:, None] * (1 + np.arange(q) % 2) + np.arange(q)) % levels
    codes = np.where(rng.random((n, q)) < 0.65, favoured, rng.integers(levels, size=(n, q)))
    values[rng.random(values.shape) < missing] = np.nan
    codes[rng.random(codes.shape) < missing] = -1
    return SimpleNamespace(values=values, codes=codes, truth=truth, n_levels=(levels,) * q)


def _fitted(table, k, covariance="diag_equal", weights=None):
    rows, position = prepare(table.values, table.codes, table.n_levels, weights)
    model = fit_mixture(rows, k, covariances=[covariance], starts=8).model
    table.position = position
    return rows, model


@pytest.fixture
def planted():
    return _planted


@pytest.fixture
def fitted():
    return _fitted
