"""What the views say and tabulate, against figures worked out here from the rows and their clusters."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import adjusted_rand_score, calinski_harabasz_score, silhouette_samples

from tests.tables import blobs, go_on, items, start
from wizard.data.transforms.edits import LeaveOutRows
from wizard.locales import say
from wizard.report.blocks import Bullets, Cards, Curve, Heatmap, Paragraph, Profile, Sizes, Table
from wizard.report.result import result_of
from wizard.report.views.sections import section, walk_section

GROUP = np.repeat([0, 1, 2], [80, 50, 20])
RNG = np.random.default_rng(0)
FRAME = pd.DataFrame(
    {
        "spend": RNG.normal(np.array([100, 400, 250])[GROUP], np.array([5, 20, 10])[GROUP]),
        "visits": RNG.normal(np.array([30, 10, 60])[GROUP], 2),
        "score": RNG.normal(np.array([5, 7, 5])[GROUP], 1.5),
        "noise": RNG.normal(size=150),
        "club": np.where(RNG.random(150) < np.array([0.2, 0.8, 0.5])[GROUP], "yes", "no"),
    }
)


def walked(method, **settings):
    return go_on(start(FRAME, {"method": method, "variables": ["spend", "visits"], "predictors": ["score"]} | settings))


@pytest.fixture(scope="module")
def means():
    return walked("kmeans", resamples=5)


@pytest.fixture(scope="module")
def mixture():
    return walked("gmm", resamples=19)


@pytest.fixture(scope="module")
def classes():
    return go_on(start(items(301)))


def blocks(walk, name, kind):
    return [block for block in section(name, walk.state, "en").blocks if isinstance(block, kind)]


def table(walk, name, title):
    found = next(block for block in blocks(walk, name, Table) if title in block.title)
    cells = [[getattr(cell, "value", cell) for cell in row] for row in found.rows]
    return pd.DataFrame(cells, columns=found.header)


def prose(walk, name):
    lines = [item for block in blocks(walk, name, Bullets) for item in block.items] + blocks(walk, name, Paragraph)
    return " ".join(line.text for line in lines)


def test_sizes_and_descriptions(means):
    assert blocks(means, "summary", Sizes)[0].shares == [80 / 150, 50 / 150, 20 / 150]
    first, second, third = (each["description"] for each in result_of(means, "en")["clusters"])
    assert first.startswith(f"Low “spend”: mean {FRAME.spend[GROUP == 0].mean():.0f} (all: {FRAME.spend.mean():.0f}).")
    assert second.startswith("High “spend”") and "Low “visits”" in second
    assert third.startswith("High “visits”") and "spend" not in third


@pytest.mark.parametrize(("title", "measure"), [("Mean", "mean"), ("SD", "std")])
def test_means_and_deviations(means, title, measure):
    found, defining = table(means, "profiles", "Means"), FRAME[["spend", "visits"]]
    found = found[found[""] == title]
    np.testing.assert_allclose(found.iloc[:, 3:].T, defining.groupby(GROUP).agg(measure))
    np.testing.assert_allclose(found["Total"], defining.agg(measure))
    standardised = ((defining - defining.mean()) / defining.std(ddof=0)).groupby(GROUP).mean()
    np.testing.assert_allclose(blocks(means, "summary", Profile)[0].means, standardised)
    stored = pd.DataFrame(each["sd" if measure == "std" else "mean"] for each in result_of(means, "en")["clusters"])
    np.testing.assert_allclose(stored, defining.groupby(GROUP).agg(measure))


def test_shares_of_levels(classes):
    membership, answers = classes.state.solution.membership, items(301).q2
    expected = np.array([membership[answers == level].sum(axis=0) / membership.sum(axis=0) for level in "abc"])
    heatmap = blocks(classes, "profiles", Heatmap)[0]
    np.testing.assert_allclose([heatmap.shares[heatmap.rows.index(("q2", level))] for level in "abc"], expected)


def test_every_criterion_follows_its_formula(mixture):
    found = table(mixture, "criterion", "Fit at each k")
    for name, cost in {"AIC": 2, "BIC": np.log(150), "SABIC": np.log(152 / 24), "CAIC": np.log(150) + 1}.items():
        np.testing.assert_allclose(found[name], -2 * found["LL"] + cost * found["Parameters"], err_msg=name)
    curve = blocks(mixture, "criterion", Curve)[0]
    assert {line.name: line.y for line in curve.lines} == {name: found[name].tolist() for name in ("BIC", "AIC")}
    assert curve.mark == found.k[found.BIC.idxmin()] == found.k[blocks(mixture, "criterion", Table)[0].marked] == 3


def test_the_correction_is_claimed_only_where_it_was_made(means, mixture):
    for walk, corrected in ((means, False), (mixture, True)):
        paper = walk_section("methods", walk, "en").blocks[0].text
        assert ("BCH" in prose(walk, "comparisons"), "BCH" in paper, "three-step" in paper) == (corrected,) * 3
        assert ("three-step" in prose(walk, "predictors")) == corrected


def test_comparisons_and_odds(means):
    assert "more than chance in club, score." in prose(means, "comparisons").replace("score, club", "club, score")
    found = table(means, "comparisons", "How the clusters differ").set_index("Variable")
    between = FRAME.score.groupby(GROUP).transform("mean").var() / FRAME.score.var()
    association = stats.contingency.association(pd.crosstab(GROUP, FRAME.club))
    assert found.Effect[["score", "club"]].tolist() == pytest.approx([between, association])
    assert found.Size[["score", "noise"]].tolist() == ["large", "negligible"]
    outcome = blocks(means, "comparisons", Table)[1]
    second = next(row for row in outcome.rows if row[0] == "score" and row[1].startswith("2:"))
    by_group = FRAME.score.groupby(GROUP).mean()
    assert [second[2].value, second[5].value] == pytest.approx([by_group[1], by_group[1] - by_group[0]])
    odds = table(means, "predictors", "").iloc[0]
    assert 1.5 < odds["Odds ratio"] == pytest.approx(np.exp(odds["Log odds"]))


def test_trust_figures(means, mixture):
    defining = FRAME[["spend", "visits"]]
    widths = pd.Series(silhouette_samples(defining / defining.std(), GROUP)).groupby(GROUP).mean()
    np.testing.assert_allclose(table(means, "trust", "").Silhouette, widths)
    assert "p = 0.050" in prose(mixture, "trust")
    assert result_of(mixture, "en")["trust"]["ratio_test"]["p"] == 1 / 20


def test_a_trees_silhouettes_use_its_own_distance():
    frame = blobs(45, gap=4)
    walk = go_on(start(frame, {"distance": "manhattan", "k": 3}))
    labels = walk.state.solution.labels
    widths = pd.Series(silhouette_samples(frame / frame.std(), labels, metric="manhattan")).groupby(labels).mean()
    np.testing.assert_allclose(table(walk, "trust", "").Silhouette, widths)


def test_an_outlier_is_named_with_its_row_and_its_oddest_value():
    frame = FRAME[["spend", "visits"]].copy()
    frame.loc[6, "visits"] = 44
    found = table(go_on(start(frame, {"method": "kmeans", "k": 3})), "outliers", "").iloc[0]
    assert (found["Row"], found["Cluster"], found["Oddest value"]) == (7, "1: Low “spend”", "visits = 44")


@pytest.mark.parametrize(("curve", "said"), [(1, "bends upwards"), (-1, "bends downwards"), (0, "changes by 3")])
def test_the_shape_of_a_regression_is_said_the_right_way_round(curve, said):
    x = np.linspace(-3, 3, 80)
    frame = pd.DataFrame({"x": x, "y": 3 * x + curve * x**2 + 1e-3 * (-1) ** np.arange(80)})
    assert said in prose(
        go_on(start(frame, {"goal": "regression", "regression_y": "y", "regression_x": "x"})), "regression"
    )


def test_branches_are_compared_with_the_last():
    walk = go_on(start(blobs(45)))
    first = walk.state.solution.labels
    walk.go_back(next(index for index in walk.decisions if walk.trail[index].node == "by_eye"))
    go_on(walk, {"by_eye": [{"k": 2}]})
    rows = walk_section("branches", walk, "en").blocks[0].rows
    assert [row[5].value for row in rows] == pytest.approx([adjusted_rand_score(first, walk.state.solution.labels), 1])


def test_the_variables_that_differ_most_come_first_and_left_out_rows_are_counted():
    walk = go_on(start(FRAME[["score", "spend"]], {"method": "kmeans", "k": 2}, [LeaveOutRows((0, 1), "user")]))
    assert "They differ most in “spend”, “score”." in prose(walk, "summary")
    assert blocks(walk, "data", Paragraph)[0].text == say(
        "results.rows_used", "en", name="data", read=150, used=148, out=2
    )


def test_a_trees_members_history_and_recurrence():
    frame = blobs(19)
    walk = go_on(start(frame, {"resamples": 3}))
    (members,) = blocks(walk, "summary", Cards)[0].cards[0].parts[-1][1]
    assert sorted(map(int, members.removeprefix("Rows ").split(","))) == [1, 4, 7, 10, 13, 16, 19]
    line = table(walk, "history", "").set_index("k").loc[3]
    assert line["Pseudo F"] == pytest.approx(calinski_harabasz_score(frame / frame.std(), np.arange(19) % 3))
    assert [row[1] for row in blocks(walk, "history", Table)[-1].rows] == ["4 / 4"] * 3
    assert sum("19 rows" in row[1] for row in walk_section("decisions", walk, "en").blocks[0].rows) == 1


def test_stability_stands_by_its_own_cluster():
    walk = walked("kmeans", k=4, resamples=10)
    found, whole = table(walk, "trust", ""), [80, 20]  # the widest group is the one that is cut in two
    assert found.Stability[found.Rows.isin(whole)].min() > found.Stability[~found.Rows.isin(whole)].max()
    assert f"{found.Stability.min():.2f}" in walk_section("methods", walk, "en").blocks[0].text
    pairs = table(walk, "separation", "")
    assert pairs.Finding.iloc[0] == say("results.pair_merged", "en") != pairs.Finding.iloc[-1]


def test_the_dependent_pair_is_the_one_flagged():
    frame = items(400).assign(twin=lambda rows: rows.q1.where(rows.index % 5 > 0, "a"))
    found = blocks(go_on(start(frame, {"k": 2})), "trust", Table)[-1].rows
    assert [row[:2] for row in found if row[4]] == [["q1", "twin"]]


def test_classes_side_by_side_show_their_commonest_answers(classes):
    commonest = items(301).q1[classes.state.solution.labels == 0].mode()[0]
    assert table(classes, "neighbours", "").set_index("").loc["q1", "k=2 #1"].startswith(commonest)


def test_a_variable_is_nearer_to_its_own_cluster_than_to_the_next():
    base = np.random.default_rng(0).normal(size=(200, 6))
    walk = go_on(start(pd.DataFrame(base[:, [0, 0, 1, 1]] + 0.3 * base[:, 2:]).add_prefix("v"), {"goal": "variables"}))
    found = table(walk, "variable_clusters", "")
    assert found["R² own"].min() > 0.9 > 0.1 > found["R² next"].max()
