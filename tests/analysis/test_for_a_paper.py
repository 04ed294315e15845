"""What `purpose=model` reports, against theory, a bootstrap, and the values that Mplus and poLCA printed."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import adjusted_rand_score

from tests.benchmarks.interval_coverage import DESIGNS, covered
from tests.tables import blobs, go_on, items, ordered_ratings, route, start
from wizard import analyze
from wizard.data.transforms.edits import SetRole, SetWeights, TakeLog
from wizard.report.blocks import Table, text_of
from wizard.report.result import result_of
from wizard.report.views.sections import report_sections, walk_section

MODEL = {"purpose": "model", "resamples": 0}
PYDI = [f"PYDI{i}Ab" for i in range(1, 8)]
LSAY = ["enjoy", "useful", "logical", "job", "adult"]


def published(shared, name, variables=None, settings=None, **arguments):
    path = shared / "published" / f"{name}.csv"
    return analyze(path, variables, settings=MODEL | (settings or {}), **arguments).to_dict()


def tables(walk):
    found = (block for each in report_sections(walk, "en") for block in each.blocks if isinstance(block, Table))
    return {table.title: table for table in found}


@pytest.mark.parametrize("design", ["items, 15% missing", "Gaussian, full, 15% missing"])
def test_intervals_hold_the_truth(design):
    rng = np.random.default_rng(1)
    assert 0.92 < np.mean([covered(rng, **DESIGNS[design])[1] for _ in range(40)]) < 0.98


def test_classes_that_do_not_overlap_have_the_usual_errors():
    frame = blobs(300, k=2, gap=30)
    model = analyze(frame, k=2, settings=MODEL | {"covariance": "diag"}).to_dict()["model"]
    assert model["shares"][0]["se"] == pytest.approx(np.sqrt(0.25 / 300), rel=1e-3)
    usual = frame.x1.groupby(np.arange(300) % 2).sem(ddof=0)
    assert sorted(each["se"] for each in model["means"]["x1"]) == pytest.approx(sorted(usual), rel=1e-3)


def test_a_partition_with_no_model_has_no_interval():
    found = analyze(blobs(), method="kmeans", settings={"resamples": 0}).to_dict()
    assert "model" not in found
    assert found["clusters"][0]["mean_interval"]["x1"] == [None, None]


def test_errors_and_fit_are_those_of_mplus(shared):
    found = published(shared, "crdc_bully", k=3)
    assert [each["value"] for each in found["model"]["shares"]] == pytest.approx([0.644, 0.249, 0.106], abs=0.001)
    errors = [[each["se"] for each in item["1"]] for item in found["model"]["items"].values()]
    mplus = [[4, 12, 37], [8, 0, 74], [11, 35, 46], [21, 51, 42], [24, 44, 38], [12, 39, 37]]
    assert 1000 * np.array(errors) == pytest.approx(np.array(mplus), rel=0.05, abs=0.5)
    assert (found["fits"][0]["g2"], found["fits"][0]["df"]) == (pytest.approx(75.756, abs=0.001), 43)
    values = published(shared, "values", k=2)["fits"][0]
    assert (values["g2"], values["df"]) == (pytest.approx(2.72, abs=0.001), 6)
    lying = published(shared, "cheating", ["lieexam", "liepaper", "fraud", "copyexam"], k=2)["model"]["items"]
    assert (lying["lieexam"]["1"][1]["value"], lying["lieexam"]["1"][1]["se"]) == pytest.approx(
        (0.577, 0.174), abs=0.002
    )


@pytest.mark.parametrize(
    ("name", "variables", "covariance", "k", "loglik"),
    [
        ("crdc_bully", None, "auto", 5, -5105.589),
        ("pydi_10faq", PYDI, "auto", 5, -3370.534),
        ("lsay_three_step", LSAY, "auto", 4, -7095.123),
        ("pisa_usa15_500", None, "diag", 4, -1851.345),
    ],
)
def test_the_published_maximum_is_reached(shared, name, variables, covariance, k, loglik):
    (fit,) = published(shared, name, variables, {"covariance": covariance}, k=k)["fits"]
    assert fit["loglik"] == pytest.approx(loglik, abs=0.02)
    assert name != "lsay_three_step" or round(fit["entropy"], 3) == 0.733


def test_the_default_purpose_converges_far_enough_for_the_published_entropy(shared):
    (fit,) = published(shared, "lsay_three_step", LSAY, {"purpose": "discover"}, k=4)["fits"]
    assert round(fit["entropy"], 3) == 0.733


def test_the_dependent_pair_of_tests_is_found(shared):
    for purpose in ("model", "discover"):
        walk = go_on(start(pd.read_csv(shared / "published/hivtests.csv"), {"purpose": purpose, "resamples": 100}))
        assert [(pair.first, pair.second) for pair in walk.state.found.assessment.dependence.flagged][:1] == [(1, 2)]


@pytest.fixture(scope="module")
def paper():
    rng = np.random.default_rng(0)
    frame = items(300, levels=2, loyalty=0.6, q=7).replace({"a": 0, "b": 1}).astype(int)
    frame["outcome"] = rng.normal(np.arange(300) % 2)
    settings = {"purpose": "model", "resamples": 39, "max_k": 5, "predictors": ["outcome"], "reference_class": 2}
    return go_on(start(frame, settings, [SetRole("outcome", "describe")]))


def test_every_k_of_the_range_is_fitted_and_tested(paper):
    fits = result_of(paper, "en")["fits"]
    assert [fit["k"] for fit in fits] == [1, 2, 3, 4, 5]
    assert sorted(logliks := [fit["loglik"] for fit in fits]) == logliks
    assert (fits[0]["ratio_p"], fits[1]["ratio_p"]) == (None, 1 / 40)
    assert min(fit["ratio_p"] for fit in fits[2:]) > 0.05
    assert fits[0]["g2_simulated_p"] == 1 / 40 < fits[1]["g2_simulated_p"]
    counts = paper.state.dataset.table.cells.iloc[:, :7].value_counts()
    assert fits[1]["g2"] == pytest.approx(2 * (counts @ np.log(counts / 300) - fits[1]["loglik"]))


def test_the_tables_of_a_results_section(paper):
    found, said = tables(paper), result_of(paper, "en")
    assert len(found["Item-response probabilities and their standard errors"].rows) == 7
    classes, membership = paper.state.classes.classes, paper.state.classes.class_membership
    matrix = [
        [cell.value for cell in row[1:]]
        for row in found["Average probability of each class, by the class assigned"].rows
    ]
    assert np.array(matrix) == pytest.approx(pd.DataFrame(membership).groupby(classes).mean().to_numpy())
    first = found["Class proportions"].rows[0]
    assert (first[1].value, first[4].value) == (pytest.approx(membership[:, 0].mean(), abs=1e-4), (classes == 0).sum())
    outcome = said["comparisons"]["outcome"]
    assert outcome["contrasts"][0]["test"]["statistic"] == pytest.approx(outcome["test"]["statistic"])
    assert outcome["test"]["p"] == pytest.approx(stats.chi2.sf(outcome["test"]["statistic"], 1))
    assert [text_of(row[1])[:2] for row in found["What predicts membership"].rows] == ["1:"]


def test_every_covariance_structure_is_tabulated():
    walk = go_on(start(blobs(120, k=2, p=2), MODEL | {"max_k": 2}))
    table = next(table for title, table in tables(walk).items() if "covariance structure" in title)
    assert len(table.header) == 7
    assert min(cell.value for cell in table.rows[1][1:]) == walk.state.search.chosen.score


def test_the_methods_paragraph_names_logs_and_samples_and_counts_no_empty_cell():
    frame = np.exp(blobs(2500) / 4)
    text = walk_section("methods", go_on(start(frame, {"resamples": 2, "k": 3}, [TakeLog("x1")])), "en").blocks[0].text
    assert "analysed as ln(x): x1" in text
    assert "samples of 2,000 of the 2,500 cases" in text
    cells = items(levels=2, q=4).value_counts().reset_index()
    cells.loc[15, "count"] = 0
    walk = go_on(start(cells, MODEL, [SetWeights("count", "frequency")]))
    assert "excluded" not in walk_section("methods", walk, "en").blocks[0].text
    assert "left out" not in " ".join(result_of(walk, "en")["notices"])


def test_the_order_of_ratings_is_the_first_repair_and_loses_nothing():
    frame, truth = ordered_ratings(150)
    walk = go_on(start(frame))
    assert "order_items" in route(walk)
    assert (walk.state.dataset.edits, walk.state.classes.model_k) == ((), 3)
    assert adjusted_rand_score(truth, walk.state.classes.classes) > 0.6
    assert "order_items" not in route(go_on(start(ordered_ratings(900)[0], {"max_k": 3})))
    result = analyze(frame, k=3, method="lca", settings={"ordinal": True, "resamples": 0})
    assert result.to_dict()["fits"][0]["n_parameters"] == 2 + 12 * (4 + 2)
    assert result.predict(frame).equals(result.labels)
