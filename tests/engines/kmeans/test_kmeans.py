import json

import numpy as np
import pandas as pd
import pytest
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score

from engines.core.ccc import Spectrum, covariance_spectrum, cubic_criterion, expected_rsq
from engines.core.centres import nearest_centre
from engines.core.scaling import fit_scaling
from engines.kmeans.search import fit_kmeans

pytestmark = pytest.mark.filterwarnings("error")


def blobs(sizes, p=4, gap=8.0):
    truth = np.repeat(np.arange(len(sizes)), sizes)
    centres = np.tile(np.eye(len(sizes)), p)[:, :p] * gap
    return np.random.default_rng(0).normal(size=(len(truth), p)) + centres[truth], truth


def reference(shared, name):
    case = json.loads((shared / "reference/published.json").read_text(encoding="utf-8"))["cases"][name]
    return pd.read_csv(shared / "reference" / case["data"]).select_dtypes("number").to_numpy(float), case["values"]


def test_iris_equals_fastclus(shared):
    values, printed = reference(shared, "iris_kmeans_3")
    fit = fit_kmeans(values, 3)
    assert f"{fit.rsq:.6f}" == printed["rsq"]
    assert f"{fit.rsq / 2 / ((1 - fit.rsq) / 147):.2f}" == printed["psf"]
    for label, cluster in enumerate(reversed(printed["clusters"])):
        members = values[fit.labels == label]
        assert len(members) == cluster["size"]
        assert [f"{mean:.8f}" for mean in fit.centres[label]] == cluster["means"]
        assert [f"{sd:.9f}" for sd in members.std(axis=0, ddof=1)] == cluster["sds"]
    assert fit.cic == pytest.approx(-4.3904, abs=5e-5)
    # FASTCLUS puts the columns' variances where we put the eigenvalues.
    variances = Spectrum(150, np.sort(values.std(axis=0, ddof=1))[::-1])
    assert f"{expected_rsq(variances, 3):.5f}" == printed["ersq"]
    assert f"{cubic_criterion(variances, 3, fit.rsq):.3f}" == printed["ccc"]


def test_lineup(shared):
    values, expected = reference(shared, "lineup")
    fit = fit_kmeans(values, 2)
    assert (fit.labels + 1).tolist() == expected["kmeans_2"]["labels"]
    np.testing.assert_allclose(fit.centres, expected["kmeans_2"]["centres"], atol=5e-7)
    assert fit.within_ss == pytest.approx(expected["kmeans_2"]["within_ss"])


def test_cic_is_least_at_the_planted_k():
    values, truth = blobs([50, 40, 30, 30])
    fits = [fit_kmeans(values, k, starts=5) for k in range(1, 7)]
    assert (fits[0].cic, fits[0].rsq) == (0, 0)
    assert fits[0].within_ss == pytest.approx(values.var(axis=0).sum() * 150)
    best = min(fits, key=lambda fit: fit.cic)
    assert (best.k, best.starts_at_best, best.converged) == (4, 5, True)
    assert adjusted_rand_score(truth, best.labels) == 1
    assert fit_kmeans(values, 4, spectrum=covariance_spectrum(values)).cic == pytest.approx(best.cic)
    assert fit_kmeans(values, 31, starts=1).cic is None


@pytest.mark.parametrize(("sizes", "gap", "k"), [([49_000, 49_000, 2_000], 8, 3), ([30_000], 0, 5)])
def test_a_sampled_search_is_as_good_as_scikit_learn(sizes, gap, k):
    values, _ = blobs(sizes, gap=gap)
    fit = fit_kmeans(values, k, starts=5)
    assert fit.within_ss <= 1.001 * KMeans(k, n_init=5, random_state=0).fit(values).inertia_
    assert fit.within_ss == pytest.approx(((values - fit.centres[fit.labels]) ** 2).sum(), rel=1e-5)
    np.testing.assert_array_equal(nearest_centre(values, fit.centres), fit.labels)


def test_the_sample_does_not_miss_a_few_remote_rows():
    values, _ = blobs([50_000, 50_000])
    values[:2] += [0, 0, 3000, 0]
    assert np.bincount(fit_kmeans(values, 3, starts=3).labels).tolist() == [50_000, 49_998, 2]


@pytest.mark.parametrize("n", [300, 12_000])
def test_row_order_and_units_change_nothing(n):
    rng = np.random.default_rng(1)
    values, order = rng.normal(size=(n, 3)).round(1), rng.permutation(n)
    converted = values[order] * [2.54, 1e-3, 1.8] + [0, 0, 32]
    a, b = (fit_kmeans(fit_scaling(v).apply(v), 6, starts=3) for v in (values, converted))
    np.testing.assert_array_equal(a.labels[order], b.labels)


def test_frequency_weights_equal_expanded_rows():
    values, counts = blobs([30, 30], gap=2)[0], np.arange(60) % 4
    weighted, expanded = fit_kmeans(values, 4, weights=counts * 1.0), fit_kmeans(np.repeat(values, counts, 0), 4)
    assert (weighted.within_ss, weighted.cic) == pytest.approx((expanded.within_ss, expanded.cic))
    np.testing.assert_array_equal(np.repeat(weighted.labels, counts), expanded.labels)
    assert weighted.labels.min() == 0


def test_groups_are_found_when_no_row_is_complete():
    values, truth = blobs([100, 80, 60], p=6)
    values[np.arange(240), np.arange(240) % 6] = values[0] = np.nan
    fit = fit_kmeans(values, 3, starts=5)
    assert fit.labels.tolist() == [-1, *truth[1:]]
    np.testing.assert_allclose(fit.centres, [np.nanmean(values[truth == group], axis=0) for group in range(3)])
    assert fit.within_ss == pytest.approx(np.nansum((values - fit.centres[fit.labels]) ** 2))
    np.testing.assert_array_equal(nearest_centre(values, fit.centres), fit.labels)


def test_cic_is_not_flattered_by_incomplete_rows_when_many_are_complete():
    values, _ = blobs([1500], p=2, gap=0)
    complete = fit_kmeans(values, 2, starts=3)
    values[np.random.default_rng(1).random(values.shape) < 0.3] = np.nan
    fit = fit_kmeans(values, 2, starts=3)
    assert cubic_criterion(covariance_spectrum(values), 2, fit.rsq) > 0
    assert fit.cic == pytest.approx(complete.cic, abs=2)


@pytest.mark.parametrize(("distinct", "copies"), [(1, 30), (3, 1), (3, 20_000)])
def test_too_few_distinct_rows_is_reported(distinct, copies):
    fit = fit_kmeans(np.repeat(np.eye(3)[:distinct] * 0.1, copies, axis=0), 4)
    assert (fit.too_few_distinct_rows, fit.cic, len(fit.centres)) == (True, None, distinct)
    assert fit.within_ss == pytest.approx(0)
    assert np.bincount(fit.labels).tolist() == [copies] * distinct


@pytest.mark.parametrize("shape", [(1, 3), (2, 1), (6, 300), (40, 2)])
@pytest.mark.parametrize("missing", [0, 0.5, 0.95, 1])
def test_odd_tables_give_a_valid_fit(shape, missing):
    rng = np.random.default_rng(2)
    values = np.where(rng.random(shape) < missing, np.nan, rng.integers(3, size=shape))
    for k in (1, 2, 5):
        fit = fit_kmeans(values, k, starts=2)
        assert np.isfinite([fit.within_ss, fit.rsq, fit.cic or 0, *fit.centres.flat]).all()
        np.testing.assert_array_equal(fit.labels < 0, np.isnan(values).all(axis=1))
        assert fit.labels.max() < len(fit.centres) <= k


@pytest.mark.parametrize("unit", [1e-300, 1e300])
def test_extreme_units_give_the_same_finite_fit(unit):
    values, truth = blobs([30, 20])
    fit = fit_kmeans(values * unit, 2, starts=2)
    assert fit.labels.tolist() == nearest_centre(values * unit, fit.centres).tolist() == truth.tolist()
    assert fit.cic == pytest.approx(fit_kmeans(values, 2, starts=2).cic)
    assert np.isfinite(fit.within_ss)


def test_progress_rises_to_one_and_the_input_is_untouched():
    values, seen = blobs([6_000, 6_000])[0], []
    values.setflags(write=False)
    fit_kmeans(values, 5, starts=4, tick=seen.append)
    assert seen == sorted(seen)
    assert len(seen) > 8
    assert seen[-1] == 1
