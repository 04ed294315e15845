"""New rows go through the recipe that the training rows went through."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pyreadstat
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import pdist, squareform

from tests.tables import QUICK, blobs, items, mixed
from wizard import analyze
from wizard.cli import main
from wizard.errors import WizardError

pytestmark = pytest.mark.usefixtures("no_report")
FAST = ("--set", "resamples=0")
TABLES = {"hierarchical": blobs, "kmeans": blobs, "gmm": blobs, "lca": items, "mixed": mixed, "gower": mixed}


def clusters(path):
    return pd.read_csv(path).cluster.tolist()


@settings(derandomize=True, max_examples=20, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.sampled_from(sorted(TABLES)), st.data())
def test_predict_on_the_training_file_equals_assignments(tmp_path_factory, route, data):
    def chance(name):
        return data.draw(st.booleans(), label=name)

    folder, rng = tmp_path_factory.mktemp("run"), np.random.default_rng(data.draw(st.integers(0, 99)))
    frame, method = TABLES[route](110), "hierarchical" if route == "gower" else route
    edits, words = [], ["--method", method, "--set", "max_k=4", "--set", "starts=4", *FAST]
    if "x1" in frame:
        measured = frame.filter(like="x")
        frame[measured.columns] = (
            measured + rng.normal(0, data.draw(st.sampled_from([0, 3, 9])), measured.shape)
        ).round(2)
        frame["x1"] = np.exp(frame.x1 / 4).round(2)
        edits += [{"op": "take_log", "variable": "x1"}] * chance("log")
        words += ["--set", f"standardize={chance('standardize')}"]
    if "q1" in frame:
        edits += [{"op": "merge_levels", "variable": "q1", "level": "a", "into": "b"}] * chance("merge")
        edits += [{"op": "missing_codes", "variable": "q2", "values": ["c"]}] * chance("code")
    edits += [{"op": "leave_out_rows", "rows": [3, 40], "reason": "user"}] * chance("leave out")
    frame = frame.mask(rng.random(frame.shape) < data.draw(st.sampled_from([0, 0.1, 0.3])))
    if method == "hierarchical":
        words += ["--set", "linkage=" + data.draw(st.sampled_from(["ward", "single", "complete", "density"]))]
        words += ["--set", "distance=" + data.draw(st.sampled_from(["euclidean", "manhattan", "correlation"]))]
    elif chance("weights"):
        frame["w"] = rng.integers(0, 4, len(frame)) * data.draw(st.sampled_from([1, 0.7]))
        words += ["--weights", "w"]
    words += ["--k", "4"] * chance("k")
    frame.to_csv(folder / "data.csv", index=False)
    (folder / "answers.json").write_text(json.dumps({"variables": edits}))
    source, out = str(folder / "data.csv"), folder / "out"
    assert main(["run", source, "--out", str(out), "--answers", str(folder / "answers.json"), *words]) == 0
    assert main(["predict", str(out), source, "--out", str(folder / "again.csv")]) == 0
    pd.testing.assert_frame_equal(pd.read_csv(folder / "again.csv"), pd.read_csv(out / "assignments.csv"), atol=1e-5)


def test_segments_are_predicted_too():
    frame = blobs(200, k=1)
    result = analyze(frame, settings=QUICK)
    assert (result.finding, result.k > 2) == ("continuum", True)
    assert result.predict(frame.iloc[::-1]).sort_index().equals(result.labels)
    assert (result.to_sklearn().predict(result.encoded.to_numpy()) + 1 == result.assignments.model_class).all()


@pytest.mark.parametrize("triangle", [False, True])
def test_distances_to_the_cases_of_a_matrix_place_a_new_case(triangle):
    points, names = blobs(15).to_numpy(), [f"v{j}" for j in range(15)]
    square = pd.DataFrame(squareform(pdist(points)), names, names)
    square = square.where(np.tri(15, k=-1, dtype=bool)) if triangle else square
    result = analyze(square, settings=QUICK)
    assert result.predict(square).equals(result.labels)
    near = pd.DataFrame(np.linalg.norm(points[:3, None] + 0.3 - points, axis=2), columns=names)
    assert result.predict(near).tolist() == result.labels[:3].tolist()


def test_the_sheet_and_the_options_that_the_user_set_carry_over(cli):
    frame = blobs(45).round(2)
    for name in ("book.xlsx", "next.xlsx"):
        with pd.ExcelWriter(name) as book:
            frame.iloc[::-1].to_excel(book, sheet_name=name, index=False)
            frame.to_excel(book, sheet_name="Main", index=False)
    cli("run", "book.xlsx", "--sheet", "2", "--out", "a", *FAST)
    cli("predict", "a", "next.xlsx", "--out", "new.csv")
    cli("run", "next.xlsx", "--answers", "a", "--out", "b")
    assert clusters("new.csv") == clusters("b/assignments.csv") == clusters("a/assignments.csv")

    Path("tilde.csv").write_text(frame.to_csv(sep="~", index=False))
    Path("tilde-2.csv").write_text(frame.head(9).to_csv(sep="~", index=False))
    frame.head(9).to_csv("plain.csv", index=False)
    cli("run", "tilde.csv", "--separator", "~", "--out", "c", *FAST)
    for name in ("tilde-2", "plain"):
        cli("predict", "c", f"{name}.csv", "--out", f"{name}-out.csv")
        assert clusters(f"{name}-out.csv") == clusters("c/assignments.csv")[:9]


def test_a_header_that_was_only_found_out_costs_the_next_file_no_row(cli):
    frame = blobs(45).round(2)
    Path("units.csv").write_text("x1,x2,x3\n(cm),(kg),(%)\n" + frame.to_csv(index=False, header=False))
    frame.to_csv("plain.csv", index=False)
    cli("run", "units.csv", "--out", "a", *FAST)
    cli("predict", "a", "plain.csv", "--out", "new.csv")
    assert clusters("new.csv") == clusters("a/assignments.csv")


def test_a_doubtful_decimal_mark_is_that_of_training_but_a_workbook_has_none(cli):
    spend = 1200 + 1800 * (np.arange(60) % 2) + np.arange(60) * 3
    rows = [f"{value:,}".replace(",", ".") + f"\t{50 + at % 3}" for at, value in enumerate(spend)]
    Path("one.tsv").write_text("\n".join(["spend\tshare", *(f"{row},{at % 9 + 1}" for at, row in enumerate(rows))]))
    Path("two.tsv").write_text("\n".join(["spend\tshare", *rows[:6]]))
    pd.DataFrame({"spend": spend[:6] + 0.125, "share": 51.125}).to_excel("three.xlsx", index=False)
    cli("run", "one.tsv", "--out", "a", "--k", 2, "--method", "kmeans", *FAST)
    for name in ("two.tsv", "three.xlsx"):
        cli("predict", "a", name, "--out", f"{name}.csv")
        assert (clusters(f"{name}.csv"), cli.errors) == (clusters("a/assignments.csv")[:6], "")


@pytest.mark.parametrize("written", [lambda x: x / 100, lambda x: x], ids=["fractions", "bare"])
def test_percentages_are_the_same_with_or_without_their_sign(written):
    whole = (blobs(60) * 4 + 30).round()
    signed = whole.map("{:.0f}%".format)
    for trained, new in ((written(whole), signed), (signed, written(whole))):
        result = analyze(trained, settings=QUICK)
        assert (result.k, result.predict(new).tolist()) == (3, result.labels.tolist())


@pytest.mark.parametrize(("old", "same", "other"), [("{} g", "{}G", "{} kg"), ("¥{}", "{}円", "${}")])
def test_another_unit_is_refused_by_name(old, same, other):
    frame = (blobs(60) * 100 + 900).round(1)
    result = analyze(frame.assign(x2=frame.x2.map(old.format)), settings=QUICK)
    assert result.predict(frame.assign(x2=frame.x2.map(same.format))).equals(result.labels)
    with pytest.raises(WizardError) as refusal:
        result.predict(frame.assign(x2=frame.x2.map(other.format)))
    assert refusal.value.message.values == {"name": "x2", "found": other.strip("{} "), "trained": old.strip("{} ")}


@pytest.mark.parametrize(("factor", "rows", "count"), [(1 / 1000, slice(None), 60), (50, slice(0, 1), 2)])
def test_values_far_outside_those_trained_on_are_named(factor, rows, count):
    frame = blobs(60) * 100 + 400
    result = analyze(frame, settings=QUICK)
    frame.loc[rows, "x3"] *= factor
    with pytest.warns(UserWarning, match=rf"far outside.*: x3 \({count} rows\)\."):
        result.predict(frame)


@pytest.mark.parametrize("declared_in", ["old", "new"])
def test_a_code_declared_missing_in_either_file_is_missing(cli, declared_in):
    frame, ranges = blobs(60).round(2), {"x1": [{"lo": 990, "hi": float("inf")}]}
    pyreadstat.write_sav(frame, "old.sav", missing_ranges=ranges if declared_in == "old" else {})
    pyreadstat.write_sav(frame.assign(x1=998.0), "new.sav", missing_ranges=ranges if declared_in == "new" else {})
    frame.assign(x1=np.nan).to_csv("blank.csv", index=False)
    cli("run", "old.sav", "--out", "a", *FAST)
    cli("predict", "a", "new.sav", "--out", "coded.csv")
    cli("predict", "a", "blank.csv", "--out", "blanks.csv")
    assert clusters("coded.csv") == clusters("blanks.csv")
    assert len(set(clusters("coded.csv"))) == 3


def test_labelled_codes_and_their_labels_are_the_same_answers(cli):
    worded, labels = items(), {1: "a", 2: "b", 3: "c"}
    worded.to_csv("words.csv", index=False)
    coded = worded.map({word: code for code, word in labels.items()}.get)
    pyreadstat.write_sav(coded, "codes.sav", variable_value_labels=dict.fromkeys(coded, labels))
    for old, new in (("words.csv", "codes.sav"), ("codes.sav", "words.csv")):
        cli("run", old, "--out", f"{old}-run", *FAST)
        cli("predict", f"{old}-run", new, "--out", f"{old}-new.csv")
        assert clusters(f"{old}-new.csv") == clusters(f"{old}-run/assignments.csv")


def test_another_files_total_is_left_out_and_the_row_in_its_old_place_is_not():
    frame = (blobs(30) * 10 + 100).round().set_axis([f"Town {a}{b}" for a in "abc" for b in "klmnopqrst"])
    total = frame.sum().to_frame("Total").T
    result = analyze(pd.concat([total, frame]), settings=QUICK)
    assert result.predict(pd.concat([frame, total])).isna().tolist() == [False] * 30 + [True]


def test_a_class_that_is_no_rows_likeliest_is_no_cluster():
    frame = pd.DataFrame({"x": np.random.default_rng(2).standard_t(3, 200).round(2)})
    result = analyze(frame, k=10, settings=QUICK | {"covariance": "diag_equal"})
    assert result.k == result.labels.nunique() < result.model_k == 10
    assert result.assignments.filter(like="probability").sum(axis=1).tolist() == pytest.approx([1] * 200)
    assert "no row's likeliest" in " ".join(result.to_dict()["notices"])
    assert result.predict(frame.assign(x=np.linspace(-2.5, 2.5, 200))).max() <= result.k


def test_a_trees_model_holds_no_rows(cli):
    cli("run", "small.csv", "--out", "a", "--set", "linkage=single", "--k", 2, *FAST)
    stored, values = Path("a/model.json").read_text(), pd.read_csv("small.csv").x1
    assert sum(f"{value:.3f}" in stored for value in values) <= 2  # the ends of the range
