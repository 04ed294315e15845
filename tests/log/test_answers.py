"""Applying one analysis's answers to another table, and noticing edits to a saved folder."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from tests.tables import QUICK, blobs
from wizard import analyze
from wizard.log.reader import read_log

pytestmark = pytest.mark.usefixtures("no_report")
FAST = ("--set", "resamples=0")


def spenders(sizes, seed=0):
    level = np.repeat(np.arange(len(sizes)), sizes)
    return pd.DataFrame(np.random.default_rng(seed).normal(size=(len(level), 2)) + 12 * level[:, None]).add_prefix("x")


def named(result, frame):
    return frame.x0.groupby(result.assignments.cluster_name).mean().sort_values().index.tolist()


@pytest.mark.parametrize("in_the_form", [False, True])
def test_names_follow_the_profiles_and_not_the_numbers(cli, in_the_form):
    names = ["Low", "Mid", "High"]
    Path("form.json").write_text(json.dumps({"per_cluster": "names", "names": {"names": names}}))
    given = {"settings": QUICK, "answers": "form.json"} if in_the_form else {"settings": QUICK | {"names": names}}
    analyze(spenders([70, 50, 30]), out="a", **given)
    later = spenders([30, 50, 70], seed=1)
    assert named(analyze(later, answers="a", out="b"), later) == names
    assert "identical" in cli("replay", "b")

    fewer = spenders([60, 0, 80], seed=2)
    result = analyze(fewer, answers="a")
    assert named(result, fewer) == ["Low", "High"]
    assert "profiles: Mid." in " ".join(result.to_dict()["notices"])

    Path("a/model.json").unlink()
    assert "cluster_name" not in analyze(later, answers="a").assignments


def test_the_seed_carries_over_in_python_unless_one_is_given(cli):
    analyze(blobs(30), seed=7, settings=QUICK, out="a")
    analyze(blobs(33), answers="a", out="b")
    analyze(blobs(33), answers="a", seed=0, out="c")
    assert [read_log(Path(name)).header.seed for name in "bc"] == [7, 0]


def test_row_positions_stay_with_their_table(cli):
    edits = [{"op": "leave_out_rows", "rows": [1], "reason": "user"}, {"op": "drop_variable", "variable": "x3"}]
    Path("answers.json").write_text(json.dumps({"variables": edits}))
    analyze(blobs(30), answers="answers.json", settings=QUICK, out="a")
    assert analyze(blobs(30), answers="a", k=2).to_dict()["left_out"] == {"user": 1}
    other = analyze(blobs(30, seed=1), answers="a").to_dict()
    assert (other["left_out"], list(other["variables"])) == ({}, ["x1", "x2"])
    assert "by their place in the earlier table" in " ".join(other["notices"])


def test_only_the_ticks_that_the_user_changed_carry_over(cli):
    frame = blobs(30).assign(fee=[*range(1, 28), 999, 999, 999], tip=[999] * 3 + [*range(1, 28)])
    Path("answers.yaml").write_text("concerns: {'missing_code:fee': false}")
    analyze(frame, answers="answers.yaml", settings=QUICK, out="a")
    edits = analyze(frame.iloc[1:], answers="a").to_dict()["edits"]
    assert [edit["variable"] for edit in edits if edit["op"] == "missing_codes"] == ["tip"]
    assert "not used: missing_code:fee" in str(analyze(frame.drop(columns="fee"), answers="a").to_dict()["notices"])


@pytest.mark.parametrize("answers", ["lnikage: single", "concerns: {'missing_code:fea': false}", "grow: 3"])
def test_an_unknown_id_is_refused(cli, answers):
    blobs(30).assign(fee=[*range(1, 28), 999, 999, 999]).to_csv("small.csv", index=False)
    Path("answers.yaml").write_text(answers)
    said = cli("run", "small.csv", "--answers", "answers.yaml", "--out", "a", code=2)
    assert ("missing_code:fea" if "{" in answers else answers.partition(":")[0]) in said


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (
            lambda rows: rows.assign(cluster=rows.cluster.where(rows.index != 4, "9")),
            "cluster differs in 1 row, first in row 5",
        ),
        (lambda rows: rows.assign(x2="0"), "x2 differs in 40 rows"),
        (lambda rows: rows.iloc[1:], "39 rows in place of 40"),
        (lambda rows: rows.drop(columns="model_class"), "model_class was added or removed"),
    ],
)
def test_replay_notices_edited_assignments(cli, edit, expected):
    cli("run", "small.csv", "--out", "a", "--lang", "ja", *FAST)
    rows = pd.read_csv("a/assignments.csv", dtype=str)
    rows.to_csv("a/assignments.csv", index=False)
    assert "identical" in cli("replay", "a")
    edit(rows).to_csv("a/assignments.csv", index=False)
    assert expected in cli("replay", "a", code=1)


@pytest.mark.parametrize("original", ["kept", "gone"])
def test_replay_notices_an_edited_copy_even_in_a_column_that_was_not_used(cli, original):
    cli("run", "small.csv", "--out", "a", *FAST)
    if original == "gone":
        Path("small.csv").unlink()
    assert "identical" in cli("replay", "a")
    pd.read_parquet("a/data.parquet").replace("0007", "0099").to_parquet("a/data.parquet")
    assert "data.parquet has been edited" in cli("replay", "a", code=1)
