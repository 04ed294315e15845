"""The short cuts that a long table takes give the same answers."""

import numpy as np
import pytest
from scipy.stats import multivariate_normal

from engines.mixture import rows as rows_module
from engines.mixture.kernel import Sample
from engines.mixture.rows import prepare
from engines.mixture.search import SECOND_ROWS, fit_mixture


def two_groups(n, missing=0.0):
    rng = np.random.default_rng(0)
    values = rng.normal(size=(n, 4)) @ rng.normal(size=(4, 4)) + 9 * (np.arange(n) % 2)[:, None]
    values[:, 1:][rng.random((n, 3)) < missing] = np.nan
    return prepare(values, np.empty((n, 0), np.int8), ())[0]


def test_each_row_keeps_its_own_density_when_rows_are_batched_by_their_missing_cells():
    rows = two_groups(9_000, 0.2)
    model = fit_mixture(rows, 2, covariances=["full"], starts=4).model
    found = model.classify(rows)[1]
    for at in range(0, len(rows), 211):
        x, seen = rows.values[at], ~np.isnan(rows.values[at])
        parts = zip(model.shares, model.means, model.spread, strict=True)
        density = sum(
            share * multivariate_normal(mean[seen], cov[seen][:, seen]).pdf(x[seen]) for share, mean, cov in parts
        )
        assert found[at] == pytest.approx(np.log(density))


def test_starts_that_met_on_the_sample_are_still_counted():
    assert fit_mixture(two_groups(5_000), 2, covariances=["full_equal"], starts=12).starts_at_best >= 6


def test_a_surplus_class_stops_once_it_cannot_win(monkeypatch):
    rows, passes, expect = two_groups(3 * SECOND_ROWS), [], Sample.expect
    best = fit_mixture(rows, 2, covariances=["full"], starts=4)
    monkeypatch.setattr(Sample, "expect", lambda self, *rest: passes.append(self.rows is rows) or expect(self, *rest))
    brief, spent = fit_mixture(rows, 3, covariances=["full"], starts=4, to_beat=best.bic), sum(passes)
    whole = fit_mixture(rows, 3, covariances=["full"], starts=4)
    assert 2 * spent < sum(passes) - spent
    assert brief.sound and best.bic < whole.bic <= brief.bic


def test_counting_patterns_gives_the_rows_that_sorting_does(monkeypatch):
    rng = np.random.default_rng(0)
    table = np.empty((5_000, 0)), rng.integers(-1, 3, (5_000, 6)).astype(np.int8), (3,) * 6, rng.random(5_000)
    counted, position = prepare(*table)
    monkeypatch.setattr(rows_module, "FEW_ROWS", 10**9)
    ordered, expected = prepare(*table)
    assert np.array_equal(position, expected) and np.array_equal(counted.codes, ordered.codes)
    assert counted.weights == pytest.approx(ordered.weights)
