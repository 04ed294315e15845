"""Published values, through the whole walk."""

import json

import numpy as np
import pandas as pd
import pytest

from tests.tables import QUICK, go_on, start
from wizard import analyze, piecewise, varclus
from wizard.report.views.sections import section

COVARIANCES = {"EEI": "diag_equal", "VVI": "diag", "EEE": "full_equal", "VVV": "full"}


@pytest.fixture(scope="module")
def reference(shared):
    folder = shared / "reference"
    return folder / "data", *(json.loads((folder / f"{n}.json").read_bytes()) for n in ("mixtures", "published"))


def recoded(frame, coding):
    if coding == "as published":
        return frame
    codes = frame.apply(lambda column: pd.factorize(column, sort=True)[0])
    return {"from 0": codes, "gapped and reversed": 70 - 20 * codes}[coding].mask(codes < 0).iloc[::-1]


@pytest.mark.parametrize("coding", ["as published", "from 0", "gapped and reversed"])
@pytest.mark.parametrize("name", ["gss82", "carcinoma", "election"])
def test_latent_class_fits_match_polca(reference, name, coding):
    folder, case = reference[0], reference[1]["lca"][name]
    frame = recoded(pd.read_csv(folder / case["data"])[case["variables"]], coding)
    types = dict.fromkeys(frame, "nominal") if coding.startswith("gapped") else None
    for expected in case["fits"]:
        result = analyze(frame, types=types, k=expected["k"], settings=QUICK)
        found = result.to_dict()
        (fit,) = found["fits"]
        assert (found["method"], found["n_used"], fit["n_parameters"]) == (
            "lca",
            case["n_used"],
            expected["n_parameters"],
        )
        assert [fit[key] for key in ("loglik", "bic")] == pytest.approx([expected["loglik"], expected["bic"]], abs=0.01)
    assert result.to_stepmix().score(result.encoded.to_numpy()) * len(frame) == pytest.approx(fit["loglik"], abs=1e-4)


@pytest.mark.parametrize("name", ["gss82", "carcinoma"])
def test_bic_picks_three_classes(reference, name):
    assert analyze(reference[0] / f"{name}.csv", settings=QUICK | {"purpose": "model"}).k == 3


def test_classes_compared_side_by_side_are_numbered_like_the_clusters(reference):
    """In gss82 the second largest share is only the third largest class of assigned rows."""
    state = go_on(start(pd.read_csv(reference[0] / "gss82.csv"), {"purpose": "model"})).state
    table = section("neighbours", state, "en").blocks[0]
    columns = [table.header.index(f"k=3 #{c}") for c in (1, 2, 3)]
    assert [round(table.rows[0][at].value * 1202) for at in columns] == state.solution.sizes.tolist()
    assert table.rows[1][columns[1]].startswith("Waste of time")


@pytest.mark.parametrize("name", ["faithful", "penguins"])
def test_gaussian_fits_are_no_worse_than_mclust(reference, name):
    folder, case = reference[0], reference[1]["gmm"][name]
    for expected in case["fits"]:
        settings = QUICK | {"covariance": COVARIANCES[expected["covariance"]]}
        result = analyze(folder / case["data"], case["variables"], k=expected["k"], settings=settings)
        found = result.to_dict()
        (fit,) = found["fits"]
        assert (found["n_used"], fit["n_parameters"]) == (case["n_used"], expected["n_parameters"])
        assert fit["loglik"] >= expected["loglik"] - 0.001
        assert fit["bic"] <= expected["bic"] + 0.002
        scored = result.to_sklearn().score(result.encoded.to_numpy()) * case["n_used"]
        assert scored == pytest.approx(fit["loglik"], abs=1e-4)


@pytest.mark.parametrize("height", [20, 40])
def test_lineup_thresholds(reference, height):
    settings = QUICK | {"linkage": "complete", "standardize": False, "threshold": height}
    labels = analyze(reference[0] / "lineup.csv", settings=settings).labels
    assert (pd.factorize(labels)[0] + 1).tolist() == reference[2]["cases"]["lineup"]["values"][f"cut_h{height}"]


def test_mileages_from_the_file_of_distances(reference):
    settings = QUICK | {"linkage": "average", "squared": True}
    history = analyze(reference[0] / "mileages_distances.csv", settings=settings).to_dict()["history"]
    printed = reference[2]["cases"]["mileages_average"]["values"]["history"]
    assert [row["normalised"] for row in history] == pytest.approx([float(row["dist"]) for row in printed], abs=5e-5)


def test_varclus_and_the_broken_line(reference):
    found = varclus(reference[0] / "harman8_correlations.csv")
    assert found["variable_clusters"]["clusters"] == reference[2]["cases"]["harman_varclus"]["values"]["clusters"]
    fit = piecewise(reference[0] / "class.csv", "Weight", "Age", [14])["regression"]["overall"]["fits"]["piecewise"]
    slopes = fit["segments"]["slopes"]
    assert (round(slopes["value"][1], 2), round(slopes["se"][1], 3)) == (20.56, 7.271)


@pytest.mark.parametrize(
    ("name", "variables"),
    [("USArrests", None), ("poverty", None), ("gss82", None), ("carcinoma", None), ("iris_mm", slice(4))],
)
def test_seed_row_order_and_units_leave_the_answer_alone(reference, name, variables):
    frame = pd.read_csv(reference[0] / f"{name}.csv").iloc[:, variables or slice(None)]
    first = analyze(frame, settings=QUICK)
    measured = [column for column, kind in first.to_dict()["variables"].items() if kind == "continuous"]
    changed = frame.sample(frac=1, random_state=1)
    changed[measured] = changed[measured] * np.geomspace(0.0254, 453.6, len(measured))
    assert analyze(changed, seed=1, settings=QUICK).labels.sort_index().equals(first.labels)


def test_the_public_files_give_a_sensible_analysis(shared):
    prefectures = analyze(shared / "files" / "SSDSE-E-2023.csv", settings=QUICK)
    assert prefectures.labels.isna().tolist() == [True] + [False] * 47
    steak = analyze(shared / "files" / "steak-risk-survey.csv", settings=QUICK).to_dict()
    assert (steak["n_rows"], steak["method"]) == (550, "lca")
    for name in ("electric.sav", "44211-11i_00.csv"):
        found = analyze(shared / "files" / name, settings=QUICK).to_dict()
        assert found["n_used"] > 0.8 * found["n_cases"]
        assert min(found["sizes"]) > 1
