"""Joining and splitting by hand, and what outlasts a change: the names, and the folder's result."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

from tests.tables import QUICK, blobs, go_on, items, ordered_ratings, start
from wizard import analyze
from wizard.errors import WizardError
from wizard.log.reader import read_log
from wizard.log.sources import open_source
from wizard.report.views import tries
from wizard.report.views.writer import Writer
from wizard.session import Session

pytestmark = pytest.mark.usefixtures("no_report")
FOUR = blobs(160, k=4)[lambda rows: rows.index % 4 * 24 <= rows.index].reset_index(drop=True)  # of falling sizes
TABLES = {"hierarchical": FOUR, "kmeans": FOUR, "gmm": FOUR, "lca": items(400, k=4, q=8)}


def run(frame, method="kmeans", k=4, **settings):
    return analyze(frame, method=method, k=k, settings=QUICK | {"starts": 4} | settings)


@pytest.mark.parametrize("method", TABLES)
def test_a_join_and_a_split_change_only_their_own_clusters_and_predict_follows(method):
    frame = TABLES[method]
    before, after = run(frame, method).labels, run(frame, method, merge="2+3", split=1, resamples=4)
    table = pd.crosstab(before, after.labels)
    assert (table > 0).sum(axis=1).tolist() == [2, 1, 1, 1]
    assert table.loc[2].idxmax() == table.loc[3].idxmax() != table.loc[4].idxmax()
    assert (after.k, after.model_k) == (4, 4)
    assert after.to_dict()["sizes"] == sorted(after.labels.value_counts(), reverse=True)
    assert after.predict(frame).equals(after.labels)
    assert f"joined by hand. Their rows are now in no. {table.loc[2].idxmax()}." in str(after.to_dict()["notices"])


def test_the_verdict_is_of_the_changed_clusters():
    frame = blobs(150).add(30 * (np.arange(150) % 3 == 0), axis=0)  # two groups lie near each other
    again = run(frame, k=2, split=1, resamples=16, standardize=False)
    assert adjusted_rand_score(again.labels, frame.index % 3) == 1
    assert again.to_dict()["trust"]["repeats"] > 0.95
    cut = run(FOUR, split=1, resamples=16)
    assert cut.finding == "overlapping"
    assert cut.to_dict()["trust"]["repeats"] < run(FOUR, resamples=16).to_dict()["trust"]["repeats"]


@pytest.mark.parametrize("method", ["kmeans", "gmm"])
def test_the_pair_that_is_suggested_for_joining_is_the_nearest(method):
    x = np.repeat([0, 20, 40, 44], [70, 60, 50, 40]) + np.random.default_rng(0).normal(size=220)
    frame = pd.DataFrame({"x": x, "y": x + np.random.default_rng(1).normal(size=220)})
    frame["y"] += np.repeat([0, 60, 0, 0], [70, 60, 50, 40])
    result = run(frame, method)
    assert {c + 1 for c in result._state.portrayal.neighbours()} == {result.labels[140], result.labels[210]}


def test_no_doubtful_row_is_typical_and_no_row_lacks_a_name():
    result = run(ordered_ratings(300, q=6)[0], "lca", merge="1+4", names=["Ours", "", ""])
    for c, rows in enumerate(result._state.portrayal.typical, 1):
        sure = result.assignments[f"probability_{c}"].iloc[rows] >= 0.8
        assert sure.is_monotonic_decreasing and not sure.all()
    assert set(result.assignments.cluster_name) == {"Ours", "2", "3"}


def test_joined_clusters_add_up_their_probabilities():
    before, after = (run(TABLES["lca"], "lca", merge=merge).assignments for merge in (None, "1+4"))
    assert np.allclose(after.probability_1, before.probability_1 + before.probability_4)


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"merge": "2 and 3"}, "merge=2"),
        ({"merge": "2+9"}, "no cluster 9"),
        ({"merge": "2+2"}, "two different"),
        ({"split": 5}, "no cluster 5"),
    ],
)
def test_a_change_that_cannot_be_made_is_refused(settings, said):
    with pytest.raises(WizardError, match=said):
        run(FOUR, **settings)


def test_names_stay_with_their_rows():
    answers = {"per_cluster": ["names", "join"], "names": [{"names": list("abcd")}]}
    walk = go_on(start(FOUR, {"method": "kmeans"}), answers | {"which_to_join": [{"2": True, "3": True}]})
    assert walk.state.names == ["", "a", "d"]
    joined = walk.trail
    walk.go_back(next(at for at in walk.decisions if walk.trail[at].node == "how_many"))
    five = go_on(walk, {"how_many": ["5"]}).state
    assert sorted(filter(None, five.names)) in (["a"], ["d"], ["a", "d"])
    moved = next(tries.moves(joined[-1].after, five, Writer("en"))).rows
    assert [sum(cell.value for cell in row[1:]) for row in moved] == joined[-1].after.solution.sizes.tolist()
    walk.return_to(joined)
    assert (walk.finished, walk.state.names, len(walk.tries)) == (True, ["", "a", "d"], 2)


def test_numbers_of_clusters_are_not_carried_to_another_table(cli):
    analyze(FOUR, method="kmeans", k=4, settings=QUICK | {"merge": "1+2"}, out="a")
    assert (analyze(FOUR, answers="a").k, analyze(FOUR[1:], answers="a").k) == (3, 4)


def test_a_folder_is_complete_while_something_else_is_tried(cli):
    analyze(FOUR, method="kmeans", settings=QUICK, out="a")
    log = read_log(Path("a"))
    session = Session.resume(log, open_source(log, None))[0]
    assert session.reopen(log)
    session.walk.go_back(session.walk.decisions[-2])
    session.walk.answer("2")
    assert read_log(Path("a")).end is None
    assert "identical" in cli("replay", "a")
    assert "1 is in cluster 1" in cli("why", "a", "1")
    log = read_log(Path("a"))
    again = Session.resume(log, open_source(log, None))[0]
    assert again.reopen(log)
    assert again.walk.state.solution.k == json.loads(Path("a/result.json").read_text("utf-8"))["k"] == 4
    assert "identical" in cli("replay", "a")


def test_segments_are_chosen_without_a_word_of_the_criterion():
    walk = go_on(start(items(), {"purpose": "segment"}))
    prompts = [walk.trail[at].prompt for at in walk.decisions]
    shown = [each for x in prompts for each in (x.text, x.offer.reason, *(c.means for c in x.offer.choices)) if each]
    assert "BIC" not in " ".join(each.text("en") for each in shown)
    assert [visit.value for visit in walk.trail if visit.node == "lca_criterion"] == ["bic"]
