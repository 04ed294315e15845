import numpy as np
import pytest

from engines.core.scaling import fit_scaling


@pytest.fixture
def values():
    rng = np.random.default_rng(0)
    table = rng.normal([0, 50, -3], [1, 10, 0.1], (60_000, 3))
    table[rng.random(table.shape) < 0.1] = np.nan
    return table


def test_mean_and_deviation_use_the_observed_cells(values):
    scaling = fit_scaling(values)
    np.testing.assert_allclose(scaling.centre, np.nanmean(values, axis=0))
    np.testing.assert_allclose(scaling.scale, np.nanstd(values, axis=0, ddof=1))
    np.testing.assert_allclose(scaling.apply(values), (values - scaling.centre) / scaling.scale)


def test_frequency_weights_equal_expanded_rows(values):
    table, counts = values[:50].copy(), np.arange(50) % 4
    table[0] = 1e300
    weighted, expanded = fit_scaling(table, counts.astype(float)), fit_scaling(np.repeat(table, counts, axis=0))
    np.testing.assert_allclose(weighted.centre, expanded.centre)
    np.testing.assert_allclose(weighted.scale, expanded.scale)


@pytest.mark.parametrize("unit", [1e-300, 1e300, 1.7e308])
def test_extreme_units_change_nothing(unit):
    table = np.array([[-1.0], [1.0], [0.9], [0.8]])
    np.testing.assert_allclose(fit_scaling(table * unit).apply(table * unit), fit_scaling(table).apply(table))


def test_constant_and_empty_columns_keep_a_scale_of_one():
    table = np.tile([0.1, np.nan, 0.0], (7, 1))
    scaling = fit_scaling(table)
    assert scaling.scale.tolist() == [1, 1, 1]
    np.testing.assert_array_equal(scaling.apply(table)[0], [0, np.nan, 0])


def test_without_standardizing_columns_are_only_centred(values):
    scaling = fit_scaling(values, standardize=False)
    assert scaling.scale.tolist() == [1, 1, 1]
    np.testing.assert_allclose(np.nanmean(scaling.apply(values), axis=0), 0, atol=1e-9)
