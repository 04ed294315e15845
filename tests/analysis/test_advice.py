"""The look-ahead only advises: what is accepted is what is handed over, and the same table gives the same answer."""

import random

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

from tests.tables import QUICK, blobs, go_on, items, mixed, ratings, route, start
from wizard import analyze
from wizard.analysis.outputs import predictor_of
from wizard.errors import WizardError
from wizard.report.blocks import Dendrogram, Table
from wizard.report.flowmap import flow_map
from wizard.report.result import result_of
from wizard.report.views.sections import section, walk_section

BOXES = {"hierarchical": "Summary1HC", "kmeans": "Summary1KM", "gmm": "Algorithm2", "lca": "Algorithm3"}
BOXES["mixed"] = BOXES["lca"]
WORDS = {"hierarchical": "agglomerative", "kmeans": "We used k-means", "gmm": "Gaussian mixture", "lca": "Latent class"}
WORDS["mixed"] = WORDS["lca"]
TABLES = [blobs(120, gap=4), blobs(110, k=1), blobs(40, gap=4), blobs(45, k=1), items(150), mixed(120)]


def found(frame, **arguments):
    return analyze(frame, settings=QUICK | arguments.pop("settings", {}), **arguments)


def any_answer(walk, chance):
    """An answer, with the method and the number of clusters that it names, if any."""
    offer, node, state = walk.prompt.offer, walk.node, walk.state
    listed = state.structure.shortlist if state.candidates.structure else ()
    if node.ask == "cut":
        at = chance.randrange(len(listed) + 1)
        if at < len(listed):
            return {"alternative": at + 1}, listed[at].fit.method, listed[at].k
        return {"k": (k := chance.randint(2, 7))}, None, k
    open_ones = [each for each in offer.choices if not each.blocked and each.id != "adjust"]
    if node.ask == "clusters":
        at = chance.randrange(min(len(open_ones), 5))
        if at < len(listed):
            return open_ones[at].id, listed[at].fit.method, listed[at].k
        return open_ones[at].id, None, int(open_ones[at].id)
    if node.ask in ("method", "linkage", "criterion") and chance.random() < 0.4:
        return (answer := chance.choice(open_ones).id), answer if node.ask == "method" else None, None
    return offer.recommended, offer.recommended if node.ask == "method" else None, None


@pytest.mark.parametrize("seed", range(24))
def test_whatever_is_answered_is_the_result_and_everything_describes_it(seed):
    frame, chance, method, k = TABLES[seed % len(TABLES)], random.Random(seed), None, None
    walk = start(frame, {"max_k": 5, "starts": 6})
    while not walk.finished:
        if walk.prompt:
            answer, named, number = any_answer(walk, chance)
            method, k = named or method, number or k
            walk.answer(answer)
        else:
            walk.advance()
    state, saved = walk.state, result_of(walk, "en")
    assert (saved["method"], saved["k"], len(saved["clusters"])) == (method, k, k)
    assert BOXES[method] in flow_map(walk, "en").route
    assert WORDS[method] in walk_section("methods", walk, "en").blocks[0].text
    assert (predictor_of(state).apply(walk.request.table)[0].labels == state.solution.labels).all()
    assert ("tree" in saved, "fits" in saved) == (method == "hierarchical", method != "hierarchical")
    if method == "hierarchical":
        drawn = next(block for block in section("tree", state, "en").blocks if isinstance(block, Dendrogram))
        assert all(
            state.solution.labels[int(name) - 1] == cluster for name, cluster in drawn.leaves if name.isdecimal()
        )
    else:
        table = next(block for block in section("criterion", state, "en").blocks if isinstance(block, Table))
        assert table.rows[table.marked][0].value == saved["model_k"]


@pytest.mark.parametrize("frame", [blobs(200, gap=3), blobs(50, gap=3), items(200, k=3, loyalty=0.6)])
def test_the_setting_takes_each_entry_of_the_shortlist_and_they_really_differ(frame):
    listed = found(frame).to_dict()["alternatives"]
    results = [found(frame, settings={"alternative": at}) for at in (1, 2, 3)]
    assert [{key: each.to_dict()[key] for key in listed[0]} for each in results] == listed
    assert all(each.to_dict()["alternatives"] == listed for each in results)
    assert max(adjusted_rand_score(results[at].labels, results[at - 1].labels) for at in range(3)) < 0.9
    lines = section("shortlist", results[1]._state, "en").blocks[0].items
    assert [line.text[-2] for line in lines] == ["1", "3"]
    assert all(
        f"{listed[at]['sizes'][0] / len(frame):.0%}" in line.text for at, line in zip((0, 2), lines, strict=True)
    )


def test_an_entry_that_the_shortlist_lacks_is_refused():
    with pytest.raises(WizardError, match="has 1 entry here, so there is no entry 2"):
        found(blobs(), method="kmeans", settings={"max_k": 2, "alternative": 2})
    with pytest.raises(WizardError, match="no entry 2"):
        found(blobs(40), k=3, settings={"alternative": 2})


@pytest.mark.parametrize("frame", [blobs(200, gap=3), blobs(50, gap=3)])
def test_an_alternative_of_another_method_replays_when_the_advice_changes(cli, no_report, monkeypatch, frame):
    frame.to_csv("table.csv", index=False)
    cli("run", "table.csv", "--out", "o", "--set", "alternative=3", "--set", "resamples=0")
    monkeypatch.setattr("wizard.analysis.advice.shortlist", lambda poll, entries, first, allowed: [0, 1, 2])
    assert "identical" in cli("replay", "o")


def test_an_item_that_played_no_part_is_named_and_not_counted():
    result = found(blobs(60).assign(side=np.random.default_rng(1).choice(["l", "r"], 60)), types={"side": "nominal"})
    assert "on 3 variables" in section("summary", result._state, "en").blocks[0].items[3].text
    assert "played no part in forming the groups: side." in str(result.to_dict()["notices"])


def test_a_cut_of_the_users_own_is_not_given_the_recommendations_reason():
    walk = go_on(start(blobs(40)), {"by_eye": [{"k": 5}]})
    assert "The recommendation was another: 3 groups." in str(walk_section("decisions", walk, "en").blocks)


def test_k_means_divides_a_table_that_is_too_short_for_its_criterion():
    assert found(blobs(9), method="kmeans").labels.value_counts().tolist() == [3, 3, 3]


def test_without_the_advice_the_chart_is_literal():
    lopsided = np.exp(0.6 * blobs(600, k=1, p=2)) + 30 * (np.arange(600) % 2)[:, None]
    literal, advised = (go_on(start(lopsided, {"advice": on, "method": "gmm", "max_k": 5})) for on in (False, True))
    assert literal.state.solution.k == literal.state.search.criterion_k > 2
    assert not {"look_ahead", "shortlist", "join_classes"} & set(route(literal))
    assert advised.state.solution.k == 2
    assert f"at k = {advised.state.search.criterion_k}" in str(walk_section("decisions", advised, "en").blocks)


@pytest.mark.parametrize(("rows", "method"), [(40, None), (40, "hierarchical"), (150, None), (150, "kmeans")])
@pytest.mark.parametrize("k", [None, 3])
def test_a_lone_row_is_an_outlier_and_no_cluster(rows, method, k):
    frame = blobs(rows)
    frame.loc[7] = [45, -30, 0]
    result = go_on(start(frame, {"k": k, "method": method or "auto", "outlier_fence": 1e3})).state
    assert (result.solution.k, 7 in result.found.assessment.outlying_rows) == (3, True)
    assert adjusted_rand_score(np.delete(np.arange(rows) % 3, 7), np.delete(result.solution.labels, 7)) == 1


def test_only_a_cut_that_the_user_makes_leaves_a_row_alone():
    frame = blobs(40)
    frame.loc[7] = [45, -30, 0]
    walk = go_on(start(frame, {"method": "hierarchical", "outlier_fence": 1e3}), {"by_eye": [{"k": 4}]})
    assert walk.state.solution.sizes[-1] == 1


@pytest.mark.parametrize("method", [None, "gmm"])
def test_k_goes_on_past_max_k_unless_that_was_given(method):
    frame, given = (
        blobs(560, k=14, p=14, gap=12),
        {"starts": 4, "max_k": None} | ({"covariance": "diag_equal"} if method else {}),
    )
    assert found(frame, method=method, settings=given).k == 14
    limited = found(frame, method=method, settings=given | {"max_k": 4}).to_dict()
    assert limited["fits"][-1]["k"] == 4


@pytest.mark.parametrize("frame", [blobs(200, gap=2.5, p=5), blobs(70, k=1, p=5), blobs(150, k=1), ratings(200)])
def test_the_order_names_and_units_of_columns_and_the_order_of_rows_change_nothing(frame):
    other = frame.sample(frac=1, random_state=1).iloc[:, ::-1]
    if (frame.dtypes == "float").all():
        other = (other * 10.0 ** np.arange(frame.shape[1]) + 50_000).set_axis(list("vwxyz")[: frame.shape[1]], axis=1)
    first, second = found(frame), found(other)
    assert first.finding == second.finding
    assert adjusted_rand_score(first.labels, second.labels.sort_index()) == 1


def test_the_seed_plays_no_part_in_the_advised_mixture():
    assert found(blobs(200, gap=3.2)).labels.equals(found(blobs(200, gap=3.2), seed=7).labels)


def test_a_table_pasted_in_twice_is_asked_about_and_gives_the_same_groups():
    frame, coarse = blobs(60, gap=3).round(2), (blobs(60, p=2, gap=4) * 3).round()
    assert coarse.duplicated().any()
    twice = found(pd.concat([coarse, coarse], ignore_index=True), types=dict.fromkeys(coarse, "continuous"))
    assert twice.labels[:60].dropna().equals(found(coarse).labels[twice.labels[:60].notna()])
    assert twice.labels.count() == 60
    assert set(twice.assignments.unassigned_reason.dropna()) == {"a copy of an earlier row"}
    a_few = go_on(start(pd.concat([frame, frame[:9]], ignore_index=True)), until="concerns")
    assert a_few.prompt.offer.recommended == {"copies": False}
    for normal in (items(), blobs(300, p=2).round()):
        assert "copies" not in [each.id for each in go_on(start(normal), until="encode").state.data.concerns]


@pytest.mark.parametrize(
    ("frame", "verdict", "said"),
    [
        (blobs(), "solid", "nearly all rows (100%) would land in the same group. Next, name the groups"),
        (blobs(300, k=1, p=6), "weak", "fail to come back (number "),
        (blobs(300, k=1, p=1), "tentative", "However well they repeat"),
    ],
)
def test_the_verdict_is_a_forecast_and_ends_with_a_next_step(frame, verdict, said):
    result = analyze(frame)
    assert result.verdict == verdict
    text = section("summary", result._state, "en").blocks[0].items[-1].text
    assert said in text and "Next, " in text
    assert (result.to_dict()["trust"]["repeats"] < 0.7) == (verdict == "weak")
    assert found(frame).to_dict()["trust"]["repeats"] is None


def test_a_test_that_fires_does_not_lower_the_verdict():
    result = analyze(items(600), settings={"significance": 0, "clear_lead": 1e9, "resamples": 8})
    assert result.verdict == "solid"
