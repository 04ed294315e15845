import math

import numpy as np
import pytest

from engines.core.ccc import Spectrum, covariance_spectrum, cubic_criterion, expected_rsq

VALUES = np.random.default_rng(0).normal(size=(200, 3)) @ [[3, 1, 0], [0, 1, 1], [0, 0, 0.5]] + 10


@pytest.mark.parametrize("values", [VALUES, VALUES.T, np.c_[VALUES, VALUES.sum(axis=1), np.ones(200)]])
def test_the_spectrum_holds_the_positive_eigenvalues(values):
    expected = np.linalg.eigvalsh(np.cov(values.T))[::-1]
    np.testing.assert_allclose(covariance_spectrum(values).deviations ** 2, expected[expected > 1e-9])


def test_frequency_weights_equal_expanded_rows():
    values, counts = np.where(VALUES > 14, np.nan, VALUES), np.arange(200) % 3
    weighted, expanded = covariance_spectrum(values, counts * 1.0), covariance_spectrum(np.repeat(values, counts, 0))
    assert weighted.rows == expanded.rows
    np.testing.assert_allclose(weighted.deviations, expanded.deviations)


def test_missing_cells_do_not_weaken_correlations():
    rng = np.random.default_rng(1)
    values = rng.normal(size=(50_000, 1)) + rng.normal(size=(50_000, 2))
    values[rng.random(values.shape) < 0.4] = np.nan
    np.testing.assert_allclose(covariance_spectrum(values).deviations ** 2, [3, 1], rtol=0.05)


def test_one_dimension_by_hand():
    spectrum = Spectrum(100, np.array([7.0]))
    expected = 1 - 1 / 102 / 4 * 98**2 / 100 * 1.04
    assert expected_rsq(spectrum, 2) == pytest.approx(expected)
    ccc = math.log((1 - expected) / 0.1) * 50**0.5 / (0.001 + expected) ** 1.2
    assert cubic_criterion(spectrum, 2, 0.9) == pytest.approx(ccc)


def test_the_edges_of_the_definition():
    spectrum = covariance_spectrum(VALUES)
    assert expected_rsq(spectrum, 1) == cubic_criterion(spectrum, 1, 0) == 0
    assert cubic_criterion(spectrum, 40, 0.99) < cubic_criterion(spectrum, 40, 1) < math.inf
    assert math.isnan(cubic_criterion(spectrum, 41, 0.99))
    assert math.isnan(cubic_criterion(covariance_spectrum(np.ones((50, 2))), 2, 0))


@pytest.mark.parametrize("unit", [1e-300, 1e300])
def test_units_do_not_matter(unit):
    assert expected_rsq(covariance_spectrum(VALUES * unit), 4) == pytest.approx(
        expected_rsq(covariance_spectrum(VALUES), 4)
    )
