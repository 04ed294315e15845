import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.datasets import load_iris, load_wine
from sklearn.metrics import adjusted_rand_score

from tests.tables import QUICK, blobs, items, mixed
from wizard import analyze
from wizard.errors import WizardError

ROUTES = {"hierarchical": blobs(60), "kmeans": blobs(), "gmm": blobs(), "lca": items(), "mixed": mixed()}


def holed(frame, share=0.1):
    frame = frame.mask(np.random.default_rng(0).random(frame.shape) < share)
    frame.iloc[5] = None
    return frame


@pytest.mark.parametrize("method", ROUTES)
def test_incomplete_rows_are_assigned_and_predicted_alike(method, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    frame = holed(ROUTES[method]).set_axis(range(1000, 1000 - len(ROUTES[method]), -1))
    result = analyze(frame, method=method, settings=QUICK)
    assert result.k == (2 if method in ("lca", "mixed") else 3)
    assert result.labels.index.equals(frame.index)
    assert result.labels.isna().equals(frame.isna().all(axis=1))
    assert result.assignments.unassigned_reason.iloc[5] == "no usable answer"
    assert result.labels.value_counts().sort_index().tolist() == result.to_dict()["sizes"]
    assert result.to_dict()["sizes"] == sorted(result.to_dict()["sizes"], reverse=True)
    assert result.predict(frame[frame.columns[::-1]]).equals(result.labels)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("method", ["kmeans", "gmm", "lca", "mixed"])
def test_a_frequency_table_is_its_expanded_rows(method):
    frame = ROUTES[method].round(1)
    counts = np.random.default_rng(0).integers(0, 4, len(frame))
    weighted = analyze(frame.assign(n=counts), method=method, weights="n", settings=QUICK).to_dict()
    expanded = analyze(frame.loc[frame.index.repeat(counts)], method=method, settings=QUICK).to_dict()
    key = "cic" if method == "kmeans" else "bic"
    assert weighted["sizes"] == expanded["sizes"]
    assert weighted["fits"][weighted["k"] - 1][key] == pytest.approx(expanded["fits"][expanded["k"] - 1][key], abs=1e-3)


def test_a_tree_refuses_weights_and_the_default_goes_round_it():
    frame = blobs(45).assign(w=np.linspace(0.5, 1.5, 45))
    with pytest.raises(WizardError, match="cannot use weights"):
        analyze(frame, method="hierarchical", weights="w")
    assert analyze(frame, weights="w", settings=QUICK).method == "gmm"


def test_a_tree_of_too_many_rows_offers_kmeans():
    with pytest.raises(WizardError, match=r"at most 10,000.*k-means"):
        analyze(blobs(10_001), method="hierarchical")


@pytest.mark.parametrize("covariance", ["spherical", "diag_equal", "full_equal", "full"])
@pytest.mark.parametrize("method", ["gmm", "mixed"])
def test_exported_mixtures_score_and_predict_alike(method, covariance):
    frame = ROUTES[method].assign(x1=ROUTES[method].x1 * 1000)
    result = analyze(frame, k=3, settings=QUICK | {"covariance": covariance})
    rows = result.encoded.to_numpy()
    for estimator in [result.to_stepmix(), *([result.to_sklearn()] if method == "gmm" else [])]:
        assert (estimator.predict(rows) + 1).tolist() == result.assignments.model_class.tolist()
        assert estimator.score(rows) * len(rows) == pytest.approx(result.to_dict()["fits"][0]["loglik"], abs=1e-3)


def test_exported_kmeans_and_latent_classes_predict_alike():
    means = analyze(blobs() * [1, 1000, 0.01], method="kmeans", k=5, settings=QUICK)
    assert (means.to_sklearn().predict(means.encoded.to_numpy()) + 1).tolist() == means.labels.tolist()
    classes = analyze(holed(items().assign(q1=lambda t: t.q1.replace("c", "b"))), settings=QUICK)
    assert (classes.to_stepmix().predict(classes.encoded.to_numpy()) + 1).tolist() == classes.labels.dropna().tolist()
    for export in (means.to_stepmix, classes.to_sklearn):
        with pytest.raises(WizardError):
            export()


def test_labelled_data_that_ships_with_scikit_learn():
    wine, iris = load_wine(as_frame=True), analyze(load_iris(as_frame=True).data, settings=QUICK)
    assert adjusted_rand_score(wine.target, analyze(wine.data, settings=QUICK).labels) > 0.85
    assert (iris.k, iris.finding) == (3, "overlapping")  # two of the species run into each other


def test_an_unseen_level_is_named():
    result = analyze(items(), settings=QUICK)
    with pytest.warns(UserWarning, match="q2.*zebra"):
        assert result.predict(items(4).assign(q2="zebra")).notna().all()


@pytest.mark.parametrize("seed", range(2))
def test_ratings_forced_to_continuous_never_give_a_collapsed_answer(seed):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame((rng.normal(3.6, 0.8, (500, 1)) + rng.normal(0, 0.6, (500, 4))).round().clip(1, 5))
    result = analyze(frame, types=dict.fromkeys(frame, "continuous"), method="gmm", settings=QUICK)
    assert not result.to_dict()["fits"][result.model_k - 1]["collapsed"]
    assert result.to_stepmix().score(result.encoded.to_numpy()) < 0  # a density that spikes on a rating exceeds 1
    assert result.finding == "continuum"


def test_follow_up_analyses_do_not_move_the_classes_or_test_the_defining_variables():
    frame = blobs(300, p=4, gap=5).assign(colour=items(300).q1)
    plain = analyze(frame[["x1", "x2"]], settings=QUICK)
    extras = {"predictors": ["x4"], "regression_y": "x3", "regression_x": "x1"}
    result = analyze(frame, ["x1", "x2"], settings=QUICK | extras)
    found = result.to_dict()
    assert result.labels.equals(plain.labels)
    assert set(found["comparisons"]) == {"x3", "x4", "colour"}
    assert found["comparisons"]["x3"]["test"]["p_holm"] < 1e-6 < found["comparisons"]["x4"]["test"]["p_holm"]
    assert (list(found["predictors"]), len(found["regression"]["clusters"])) == (["x4"], 3)


ODD_COLUMNS = {
    "normal": lambda rng, n: rng.normal(size=n),
    "two groups": lambda rng, n: rng.normal(size=n) + 8 * (np.arange(n) % 2),
    "same as two groups": lambda rng, n: np.sin(np.arange(n)) + 8 * (np.arange(n) % 2),
    "collinear": lambda rng, n: 3 * np.sin(np.arange(n)) + 24 * (np.arange(n) % 2),
    "constant": lambda rng, n: np.full(n, 7.5),
    "huge": lambda rng, n: rng.normal(size=n) * 1e300,
    "tiny": lambda rng, n: rng.normal(size=n) * 1e-300,
    "infinite": lambda rng, n: np.where(rng.random(n) < 0.2, np.inf, rng.normal(size=n)),
    "one wild": lambda rng, n: np.r_[1e15, rng.normal(size=n - 1)],
    "mostly zero": lambda rng, n: rng.exponential(size=n) * (rng.random(n) < 0.1),
    "nearly all missing": lambda rng, n: np.where(rng.random(n) < 0.93, np.nan, rng.normal(size=n)),
    "half missing": lambda rng, n: np.where(rng.random(n) < 0.45, np.nan, rng.normal(size=n)),
    "rating": lambda rng, n: rng.integers(1, 6, n),
    "level seen once": lambda rng, n: np.r_[["rare"], rng.choice(["a", "b"], n - 1)],
    "flag": lambda rng, n: np.arange(n) % 2 == 0,
}


def finished_or_refused(frame, out=None, **arguments):
    try:
        result = analyze(frame, out=out, **arguments)
    except WizardError as error:
        assert error.text("ja") != error.text("en")
        return None
    found = result.to_dict()
    assert result.labels.notna().sum() == found["n_used"] == sum(found["sizes"])
    assert len(found["sizes"]) == result.k
    assert all(fit.get("bic", fit.get("within_ss")) is not None for fit in found.get("fits", []))
    for prefix in ("^probability", "^segment_probability"):
        chances = result.assignments.filter(regex=prefix).dropna(how="all")
        assert chances.empty or np.allclose(chances.sum(axis=1, skipna=False), 1)
    json.dumps(found, allow_nan=False)
    return result


@pytest.mark.filterwarnings("error::RuntimeWarning")
@settings(derandomize=True, max_examples=50, deadline=None)
@given(
    st.lists(st.sampled_from(sorted(ODD_COLUMNS)), min_size=1, max_size=6),
    st.sampled_from([3, 4, 9, 40, 120]),
    st.sampled_from([None, None, "hierarchical", "kmeans", "gmm", "lca"]),
    st.sampled_from([None, None, None, 1, 3]),
    st.booleans(),
)
def test_odd_tables_give_a_valid_result_or_a_clear_message(kinds, n, method, k, forced):
    rng = np.random.default_rng(n)
    frame = pd.DataFrame({f"{kind} {j}": ODD_COLUMNS[kind](rng, n) for j, kind in enumerate(kinds)})
    variables = list(frame) if forced else None
    result = finished_or_refused(frame, variables=variables, method=method, k=k, settings={"resamples": 2, "max_k": 4})
    # With rows enough and one column that can define groups, only what the user forced may be refused.
    if n >= 40 and method is k is None and not forced and set(kinds) - {"constant", "huge", "nearly all missing"}:
        assert result is not None


@pytest.mark.parametrize("kind", ODD_COLUMNS)
def test_an_odd_column_does_not_stop_two_plain_groups_being_found(kind):
    frame = blobs(120, k=2, p=4, gap=12).assign(odd=ODD_COLUMNS[kind](np.random.default_rng(0), 120))
    labels = finished_or_refused(frame, settings=QUICK).labels.fillna(0)
    assert adjusted_rand_score(np.arange(120) % 2, labels) > 0.95


def test_more_columns_than_rows_and_a_thousand_items():
    assert finished_or_refused(blobs(30, p=200, gap=0), settings=QUICK).finding == "continuum"
    assert finished_or_refused(items(200, q=1000, levels=2), settings=QUICK).k == 2


def test_checks_that_were_put_off_are_those_of_a_whole_run(tmp_path, no_report):
    later, at_once = (analyze(blobs(gap=5), settings={"resamples": 12}, out=out) for out in (None, tmp_path))
    assert later.assignments.equals(at_once.assignments)
    assert later.to_dict() == at_once.to_dict()
