"""What the released commits stored still opens, whatever is recommended today."""

import json
import shutil
import tarfile
from pathlib import Path

import pandas as pd
import pytest

from tests.tables import QUICK, blobs
from wizard import analyze
from wizard.log.reader import read_log

STORED = Path(__file__).parent / "format1"
FINISHED = sorted(path.parent.name for path in STORED.glob("*/result.json"))
SECOND = Path(__file__).parent / "format2"
pytestmark = pytest.mark.usefixtures("no_report")


def read(path):
    return json.loads(Path(path).read_bytes())


def source(name):
    return next(path for kind in ("csv", "xlsx", "parquet") if (path := STORED / name / f"data.{kind}").exists())


def test_every_route_is_among_them():
    methods = {read(STORED / name / "result.json")["method"] for name in FINISHED}
    assert methods == {"hierarchical", "kmeans", "gmm", "lca", "mixed", "varclus", "regression"}


@pytest.mark.parametrize("name", FINISHED)
def test_a_folder_replays_and_its_answers_give_the_same_result(cli, name):
    assert "same result" in cli("replay", STORED / name)
    cli("run", source(name), "--answers", STORED / name, "--out", "again")
    before, after = read(STORED / name / "result.json"), read("again/result.json")
    same = ("method", "k", "model_k", "sizes", "partition", "variables", "edits")
    if name == "gmm-split":  # its table is only a copy, so today's segments take the place of its split
        before = after | {key: before[key] for key in ("method", "variables", "edits")}
    if name == "lca-levels-merged":  # it took the recommended plan, which is worked out again
        before["edits"] = after["edits"]
    assert [before.get(key) for key in same] == [after.get(key) for key in same]
    assert [each["name"] for each in before.get("clusters", ())] == [each["name"] for each in after.get("clusters", ())]
    assert "identical" in cli("replay", "again")
    assert ("The results are the same" in cli("diff", STORED / name, "again")) == (name != "gmm-split")


@pytest.mark.parametrize("name", FINISHED[::3])
def test_a_log_replays_without_its_folder(cli, name):
    shutil.copy(STORED / name / "decisions.jsonl", "alone.jsonl")
    assert "same result" in cli("replay", "alone.jsonl", "--data", source(name))


@pytest.mark.parametrize("name", sorted(path.parent.name for path in STORED.glob("*/predicted.json")))
def test_a_model_predicts_as_it_did_and_its_answers_fit_another_table(cli, name):
    cli("predict", STORED / name, STORED / name / "new.csv", "--out", "new.csv")
    assert pd.read_csv("new.csv").cluster.tolist() == read(STORED / name / "predicted.json")
    pd.read_parquet(STORED / name / "data.parquet").iloc[3:].filter(regex="^(?!freq$)").to_csv("next.csv", index=False)
    cli("run", "next.csv", "--answers", STORED / name, "--out", "next", "--set", "resamples=0")
    assert read("next/result.json")["method"] == read(STORED / name / "result.json")["method"]


def test_a_model_reads_the_sheet_that_it_was_trained_on(cli):
    cli("predict", STORED / "gmm-sheet", source("gmm-sheet"), "--out", "new.csv")
    assert pd.read_csv("new.csv").cluster.equals(pd.read_csv(STORED / "gmm-sheet/assignments.csv").cluster)


def test_an_unfinished_log_goes_on_in_its_folder(cli):
    shutil.copytree(STORED / "unfinished", "mine")
    cli("resume", "mine")
    assert (read("mine/result.json")["criterion"], read_log(Path("mine")).end.result["method"]) == ("aic", "lca")
    assert "same result" in cli("replay", "mine")


def test_an_edited_flow_runs_with_its_edits(cli):
    assert "sound" in cli("flow", "check", STORED / "edited-flow.yaml")
    result = analyze(blobs(60, seed=4), flow=STORED / "edited-flow.yaml", settings=QUICK)
    assert (result.method, result.k) == ("gmm", 3)
    assert "By our house rule" in str(result.to_dict()["trust"]["reasons"])


@pytest.mark.parametrize("name", ["tree-logs-and-total", "lca-recodes", "gmm-merged", "gmm-strays", "kmeans-clearer-k"])
def test_what_a_log_decided_stands_when_the_advice_changes(cli, monkeypatch, name):
    monkeypatch.setattr("wizard.analysis.topics.table.find_concerns", lambda *arguments: ())
    monkeypatch.setattr("wizard.data.infer.evidence.Evidence.is_rating", False)
    monkeypatch.setattr("engines.structure.merging.measure_dip", _always_a_gap())
    assert "same result" in cli("replay", STORED / name)


def _always_a_gap():
    from dataclasses import replace

    from engines.structure.dip import measure_dip

    return lambda axis: replace(measure_dip(axis), z=9.0)


def test_a_table_that_is_now_read_differently_is_named_as_the_cause_where_there_is_no_copy(cli, monkeypatch):
    monkeypatch.setattr("wizard.data.read.grid._footnotes", lambda body: (body.num_rows - 1, ["a note"]))
    shutil.copy(STORED / "gmm-merged/decisions.jsonl", "alone.jsonl")
    said = cli("replay", "alone.jsonl", "--data", source("gmm-merged"), code=1)
    assert "this release reads it differently" in said
    assert "n_rows was 400 and is now 399" in said


@pytest.mark.parametrize("folder", [STORED / "gmm-merged", SECOND / "misread-header"])
def test_a_folder_replays_from_its_own_cells_when_the_reader_changes(cli, monkeypatch, folder):
    monkeypatch.setattr("wizard.data.read.grid._footnotes", lambda body: (body.num_rows - 1, ["a note"]))
    assert "same result" in cli("replay", folder)
    assert "own copy" in cli.errors


def division(path):
    rows = pd.read_csv(path)
    return [None if pd.isna(each) else each for each in rows.get("segment", rows.cluster)]


@pytest.mark.parametrize("name", sorted(path.parent.name for path in SECOND.glob("*/result.json")))
def test_a_folder_of_format_2_replays_predicts_and_diffs(cli, name):
    folder = SECOND / name
    assert "same result" in cli("replay", folder)
    said = cli("diff", folder, SECOND / "gmm")
    assert ("The results are the same" in said) == (name == "gmm")
    if (folder / "predicted.json").exists():
        cli("predict", folder, folder / "new.csv", "--out", "new.csv")
        assert division("new.csv") == read(folder / "predicted.json")


def test_old_factor_scores_stand_on_their_own_table_and_are_fitted_afresh_on_another(cli):
    folder = SECOND / "factor-scores"
    cli("run", folder / "data.csv", "--answers", folder, "--out", "again")
    assert "The results are the same" in cli("diff", folder, "again")
    assert "identical" in cli("replay", "again")
    pd.read_csv(folder / "data.csv").iloc[3:].to_csv("next.csv", index=False)
    cli("run", "next.csv", "--answers", folder, "--out", "next")
    kinds = [
        [edit["kind"] for edit in read(f"{name}/result.json")["edits"] if "kind" in edit] for name in ("again", "next")
    ]
    assert kinds == [["raw_factors"], ["factors"]]


def test_an_unfinished_log_and_an_edited_flow_of_format_2(cli):
    shutil.copytree(SECOND / "unfinished", "mine")
    cli("resume", "mine")
    assert read("mine/result.json")["criterion"] == "aic"
    assert "same result" in cli("replay", "mine")
    result = analyze(blobs(60, seed=4), flow=SECOND / "edited-flow.yaml", settings=QUICK)
    assert "By our house rule" in str(result.to_dict()["trust"]["reasons"])


def test_the_public_folders_of_format_1_replay(cli, shared):
    with tarfile.open(shared / "released/format-1.tar.gz") as archive:
        archive.extractall("old", filter="data")
    for name in ("tree", "kmeans", "own-flow"):  # the sweep has all of them
        assert "same result" in cli("replay", f"old/{name}")
