import numpy as np
import pytest
from scipy.stats import multivariate_normal

from engines.mixture import race, search
from engines.mixture.identification import unidentified_parameters
from engines.mixture.indicators.block import COVARIANCES
from engines.mixture.rows import prepare, redundant_columns
from engines.mixture.search import fit_mixture
from tests.tables import parameters


def gaussian_rows(values, weights=None):
    return prepare(values, np.empty((len(values), 0), np.int16), (), weights)[0]


def blobs(n=300, p=3, k=3, gap=6.0, seed=0):
    rng = np.random.default_rng(seed)
    return rng.normal(size=(n, p)) @ (np.eye(p) + 0.3) + gap * np.eye(k, p)[rng.integers(k, size=n)]


def mixed_table(n=300, missing=0.2):
    rng = np.random.default_rng(1)
    truth = rng.integers(2, size=n)
    values = (rng.normal(size=(n, 3)) @ (np.eye(3) + 0.5) + 4 * truth[:, None] * [1, -1, 0]) * [1, 100, 0.01]
    codes = ((rng.random((n, 4)) < 0.2 + 0.6 * truth[:, None]) * rng.integers(1, 3, (n, 4))).astype(np.int16)
    values[rng.random(values.shape) < missing] = np.nan
    codes[rng.random(codes.shape) < missing] = -1
    return values, codes


def loglik_by_hand(model, values, codes, nudge=0.0):
    scaling, total = model.columns.scaling, 0.0
    for x, answers in zip(values, codes, strict=True):
        seen, chance = ~np.isnan(x), 0.0
        for c in range(model.k):
            spread = model.spread[c] if model.full else np.diag(model.spread[c])
            covariance = (spread + nudge * (1 - np.eye(len(x))))[np.ix_(seen, seen)]
            z = ((x - scaling.centre) / scaling.scale - model.means[c])[seen]
            density = multivariate_normal.pdf(z, cov=covariance) / scaling.scale[seen].prod() if seen.any() else 1
            items = [table[c, a] for table, a in zip(model.item_probabilities(), answers, strict=True) if a >= 0]
            chance += model.shares[c] * density * np.prod(items)
        total += np.log(chance)
    return total


@pytest.mark.parametrize("covariance", COVARIANCES)
def test_the_likelihood_is_that_of_the_observed_cells_in_their_own_units(covariance):
    values, codes = mixed_table(120)
    fit = fit_mixture(prepare(values, codes, (3,) * 4)[0], 2, covariances=[covariance], starts=6)
    assert fit.sound
    assert fit.loglik == pytest.approx(loglik_by_hand(fit.model, values, codes), abs=1e-3)
    if fit.model.full:
        assert all(loglik_by_hand(fit.model, values, codes, nudge) < fit.loglik for nudge in (-0.002, 0.002))


@pytest.mark.parametrize("covariance", ["diag", "full"])
def test_no_cycle_lowers_the_likelihood(covariance, monkeypatch):
    seen, cycle = [], race.Race._cycle

    def watched(self, runs):
        before = self.loglik[runs]
        cycle(self, runs)
        seen.extend((self.loglik[runs] - before)[~self.tight[runs]])

    monkeypatch.setattr(race.Race, "_cycle", watched)
    values, codes = mixed_table()
    fit_mixture(prepare(values, codes, (3,) * 4)[0], 3, covariances=[covariance])
    assert len(seen) > 50
    assert min(seen) > -0.01


def test_parameter_counts():
    assert parameters(3, (3, 2, 2, 3)) == 20
    assert [parameters(3, (), 4, name) for name in COVARIANCES] == [15, 17, 18, 26, 24, 44]


def test_weights_row_order_and_units_change_nothing():
    values = blobs().round(1)
    counts = np.random.default_rng(0).integers(1, 4, len(values))
    weighted = fit_mixture(gaussian_rows(values, counts.astype(float)), 4)
    expanded = np.random.default_rng(1).permutation(values.repeat(counts, axis=0))
    assert fit_mixture(gaussian_rows(expanded), 4).bic == pytest.approx(weighted.bic, abs=1e-3)
    rescaled = fit_mixture(gaussian_rows(expanded * [1e6, 1, 1e-6] + [5e6, 3, 0]), 4)
    assert rescaled.bic == pytest.approx(weighted.bic, abs=1e-3)


def test_racing_the_structures_finds_the_best_of_them():
    rows = gaussian_rows(blobs())
    best = min(fit_mixture(rows, 3, covariances=[name]).bic for name in COVARIANCES)
    assert fit_mixture(rows, 3).bic == pytest.approx(best, abs=0.01)


def test_a_search_on_a_subsample_ends_at_the_optimum_of_all_rows(monkeypatch):
    rows = gaussian_rows(blobs(3000))
    whole = fit_mixture(rows, 3, covariances=["full"])
    monkeypatch.setattr(search, "FIRST_ROWS", 200)
    monkeypatch.setattr(search, "SECOND_ROWS", 500)
    assert fit_mixture(rows, 3, covariances=["full"]).loglik == pytest.approx(whole.loglik, abs=0.01)


def test_a_class_on_a_single_value_is_collapsed_and_loses_to_a_sound_fit():
    rng = np.random.default_rng(0)
    assert fit_mixture(gaussian_rows(rng.integers(2, size=(200, 1)).astype(float)), 2).collapsed
    heaped = np.c_[np.maximum(rng.normal(size=400), 0), rng.normal(size=400)]
    fit = fit_mixture(gaussian_rows(heaped), 2)
    assert fit.sound
    assert fit.model.spread.reshape(2, -1)[:, 0].min() > 0.01


@pytest.mark.parametrize("covariances", [None, ["full"], ["diag"]])
def test_very_tight_groups_are_not_mistaken_for_collapsed_ones(covariances):
    tight, loose = (fit_mixture(gaussian_rows(blobs(gap=gap)), 3, covariances=covariances) for gap in (5000.0, 50.0))
    assert tight.sound
    assert tight.loglik == pytest.approx(loose.loglik, abs=0.1)


def test_tight_groups_that_span_fewer_dimensions_than_the_table():
    rng = np.random.default_rng(0)
    values = rng.normal(size=(300, 4)) + 5000 * rng.normal(size=(3, 4))[np.arange(300) % 3]
    assert fit_mixture(gaussian_rows(values), 3, covariances=["full"]).model.shares == pytest.approx(1 / 3)


def test_starts_that_would_fill_the_memory_run_in_batches(monkeypatch):
    whole = fit_mixture(gaussian_rows(blobs()), 3)
    monkeypatch.setattr(search, "BATCH_CELLS", 6000)
    fit = fit_mixture(gaussian_rows(blobs()), 3)
    assert (fit.starts, fit.bic) == (20, pytest.approx(whole.bic, abs=0.01))
    assert fit.starts_at_best > 7


def test_a_fit_that_runs_out_of_cycles_is_marked(monkeypatch):
    monkeypatch.setattr(search, "MOST_CYCLES", 1)
    assert not fit_mixture(gaussian_rows(blobs(gap=0.5)), 4, covariances=["full"]).converged


def test_progress_rises_and_raising_from_it_cancels():
    rows, seen = gaussian_rows(blobs()), []
    fit_mixture(rows, 3, tick=seen.append)
    assert seen == sorted(seen)
    assert 0 <= seen[0] < seen[-1] <= 1

    def cancel(done):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fit_mixture(rows, 3, tick=cancel)


def test_a_total_of_other_columns_is_redundant():
    values = blobs()
    assert redundant_columns(np.c_[values, values.sum(axis=1)]).tolist() == [False, False, False, True]
    assert not redundant_columns(np.c_[values, values.sum(axis=1).round(1)]).any()


def test_simulated_rows_give_back_the_model():
    values, codes = mixed_table()
    rows = prepare(values, codes, (3,) * 4)[0]
    model = fit_mixture(rows, 2, covariances=["full"]).model
    again = fit_mixture(model.simulate(rows, 20_000, np.random.default_rng(0)), 2, covariances=["full"]).model
    order = np.abs(again.means[:, None] - model.means).sum(axis=2).argmin(axis=0)
    np.testing.assert_allclose(again.spread[order], model.spread, atol=0.06)
    np.testing.assert_allclose(again.parameters["probabilities"][order], model.parameters["probabilities"], atol=0.03)


@pytest.mark.parametrize(
    ("levels", "k", "short"),
    [((2,) * 4, 3, 1), ((6, 6), 2, 2), ((2,) * 3, 3, 4), ((2,) * 3, 2, 0), ((3,) * 3, 3, 0), ((2,) * 5, 3, 0),
     ((4,), 2, 4), ((2,) * 1000, 9, 0)],
)  # fmt: skip
def test_identification(levels, k, short):
    assert unidentified_parameters(levels, k) == short
