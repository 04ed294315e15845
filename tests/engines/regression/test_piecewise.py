import json
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import optimize, stats

from engines.regression.piecewise import elbow, regressions

pytestmark = pytest.mark.filterwarnings("error")


def broken(n=80, knots=(4.3,), noise=0.5, seed=0):
    rng = np.random.default_rng(seed)
    x = rng.uniform(0, 10, n)
    bends = sum(2 * (-1) ** index * np.maximum(x - knot, 0) for index, knot in enumerate(knots))
    return x, 1 - 0.5 * x + bends + rng.normal(0, noise, n)


def piecewise(x, y, **options):
    return regressions(x, y, **options).overall.fits["piecewise"]


def sse_at(x, y, knots):
    columns = np.column_stack([np.ones_like(x), x, *(np.maximum(x - knot, 0) for knot in knots)])
    return ((y - columns @ np.linalg.lstsq(columns, y)[0]) ** 2).sum()


def test_published_slope(shared):
    cases = json.loads((shared / "reference/published.json").read_text("utf-8"))["cases"]
    pupils = pd.read_csv(shared / "reference/data/class.csv")
    fits = regressions(pupils.Age.to_numpy(), pupils.Weight.to_numpy(), knots=[14]).overall.fits
    segments, printed = fits["piecewise"].segments, cases["class_piecewise"]["values"]
    assert f"{segments.slopes.value[1]:.2f}" == printed["slope_after"]
    assert f"{segments.slopes.se[1]:.3f}" == printed["slope_after_se"]
    detail = cases["class_piecewise_detail"]["values"]
    for name, fit in {"hinge": fits["piecewise"], "quadratic": fits["quadratic"]}.items():
        assert_allclose(fit.coefficients.value, detail[name]["coefficients"], atol=1e-6)
        assert_allclose(fit.coefficients.se, detail[name]["standard_errors"], atol=1e-6)
        assert_allclose([fit.sse, fit.df], [detail[name]["sse"], detail[name]["df"]], atol=1e-6)
    assert_allclose([*segments.height.value, *segments.slopes.value], detail["two_slopes"]["coefficients"], atol=1e-6)
    assert_allclose([*segments.height.se, *segments.slopes.se], detail["two_slopes"]["standard_errors"], atol=1e-6)


@pytest.mark.parametrize("knots", [(4.3,), (3.1, 6.7), (2.2, 5.1, 7.9), (1.5, 3.5, 5.5, 8.1)])
def test_exact_data_give_their_knots_back(knots):
    x, y = broken(knots=knots, noise=0)
    fit = piecewise(x, y, knots=len(knots))
    assert_allclose(fit.segments.knots.value, knots, atol=1e-6)
    assert_allclose(fit.predict(x), y, atol=1e-6)
    assert fit.df == 80 - 2 - 2 * len(knots)


@pytest.mark.parametrize(("count", "steps"), [(1, 800), (2, 50), (3, 20)])
@pytest.mark.parametrize("seed", range(3))
def test_no_grid_position_fits_better(count, steps, seed):
    x, y = broken(n=30, noise=2, seed=seed)
    best = min(sse_at(x, y, knots) for knots in combinations(np.linspace(x.min(), x.max(), steps), count))
    assert piecewise(x, y, knots=count).sse <= best * (1 + 1e-9)


def test_many_rows_reach_the_optimum():
    x, y = broken(n=20_000, knots=(3, 7))
    best = optimize.minimize(lambda knots: sse_at(x, y, knots), [3, 7], method="Nelder-Mead")
    assert piecewise(x, y, knots=2).sse <= best.fun * (1 + 1e-9)


def test_errors_of_an_estimated_knot_match_nonlinear_least_squares():
    def line(x, height, before, after, knot):
        return height + before * np.minimum(x - knot, 0) + after * np.maximum(x - knot, 0)

    x, y = broken()
    found = piecewise(x, y).segments
    parts = found.height, found.slopes, found.knots
    values, covariance = optimize.curve_fit(line, x, y, [-1, -0.5, 1.5, found.knots.value[0]])
    assert_allclose(np.concatenate([part.value for part in parts]), values, rtol=1e-5)
    assert_allclose(np.concatenate([part.se for part in parts]), np.sqrt(np.diag(covariance)), rtol=1e-4)


def test_the_knot_interval_ends_where_the_f_test_rejects():
    x, y = broken()
    fit = piecewise(x, y)
    knots = fit.segments.knots
    assert knots.low < knots.value < knots.high
    limit = fit.sse * (1 + stats.f.ppf(0.95, 1, 76) / 76)
    assert_allclose([sse_at(x, y, knots.low), sse_at(x, y, knots.high)], limit, rtol=1e-5)


def test_timestamps_lose_nothing():
    x, y = broken()
    near, far = regressions(x, y).overall, regressions(1.7e9 + 60 * x, y).overall
    for model, fit in near.fits.items():
        assert_allclose(far.fits[model].predict(1.7e9 + 60 * x), fit.predict(x), atol=1e-6)
        assert_allclose(far.fits[model].bic, fit.bic, atol=1e-5)
    assert_allclose(far.fits["piecewise"].segments.slopes.se * 60, near.fits["piecewise"].segments.slopes.se, 1e-6)


def test_frequency_weights_equal_expanded_rows():
    x, y = broken()
    weights = np.arange(80) % 4
    weighted, expanded = piecewise(x, y, weights=weights), piecewise(np.repeat(x, weights), np.repeat(y, weights))
    assert_allclose(weighted.coefficients.low, expanded.coefficients.low)
    assert_allclose(weighted.segments.knots.high, expanded.segments.knots.high)
    assert_allclose([weighted.bic, weighted.df], [expanded.bic, expanded.df])


def test_sampling_weights_give_sandwich_errors():
    x, y = broken()
    weights = 100.0 * (1 + np.arange(80) % 4)
    fit = regressions(x, y, weights=weights, sampling=True).overall.fits["linear"]
    columns = np.column_stack([np.ones(80), x])
    bread = np.linalg.inv(columns.T * weights @ columns)
    influence = bread @ columns.T * weights * (y - fit.predict(x))
    assert_allclose(fit.coefficients.se, np.sqrt((influence**2).sum(axis=1) * 80 / 78))


def test_each_cluster_prefers_its_own_shape():
    x, bent = broken(n=600, noise=0.2)
    labels = np.arange(600) % 3
    noise = np.random.default_rng(5).normal(0, 0.2, 600)
    y = np.choose(labels, [2 * x + noise, 0.3 * x**2 + noise, bent])
    y[0] = np.nan
    found = regressions(x, y, labels, 4)
    assert [each.preferred for each in found.clusters] == ["linear", "quadratic", "piecewise", None]
    assert found.overall.n == 599


def test_an_exact_line_or_one_outlier_is_no_bend():
    x = np.arange(20.0)
    assert regressions(x, 0.1 * x, knots=2).overall.preferred == "linear"
    assert regressions(x, x + 30 * (x == 19)).overall.preferred != "piecewise"


@pytest.mark.parametrize(
    ("x", "y", "knots", "problem"),
    [
        (range(8), [1, 3, 2, 5, 4, 7, 9, 8], [7], "knot_outside_data"),
        (range(8), [1, 3, 2, 5, 4, 7, 9, 8], [3.1, 3.2, 3.3], "knots_too_close"),
        (range(8), [1, 3, 2, 5, 4, 7, 9, 8], 7, "too_many_knots"),
        (range(4), [1, 3, 2, 5], 1, "too_few_points"),
        ([0, 1, 2] * 3, range(9), 1, "too_few_points"),
        ([0.1] * 8, range(8), 1, "constant_x"),
        (range(8), [0.1] * 8, 1, "constant_y"),
    ],
)
def test_what_cannot_be_fitted_says_why(x, y, knots, problem):
    found = regressions(np.array(x), np.array(y), knots=knots).overall
    assert found.problems["piecewise"] == problem
    assert "piecewise" not in found.fits


@pytest.mark.parametrize(
    ("values", "k"),
    [
        ([100, 60, 20, 18, 16, 14, 12], 3),
        ([100, 20, 19, np.nan, 18], 2),
        ([9, 7, 5, 3, 4, 5], 4),
        ([4, 3, 2, 1], 4),
        ([1, 2, 3, 4], 1),
        ([5, 3], 2),
        ([np.nan], 1),
    ],
)
def test_elbow(values, k):
    assert elbow(range(1, len(values) + 1), values) == k


@pytest.mark.parametrize("seed", range(4))
def test_two_knots_find_the_best_jump_in_noise(seed):
    x, y = broken(n=300, knots=(), noise=3, seed=seed)
    ordered = np.sort(x)
    best = min(sse_at(x, y, ordered[gap : gap + 2]) for gap in range(1, 298))
    assert piecewise(x, y, knots=2).sse <= best * (1 + 1e-9)
