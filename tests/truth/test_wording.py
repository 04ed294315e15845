"""The very words of names and findings, where they were once untrue."""

import numpy as np
import pandas as pd
import pytest

from tests.tables import QUICK, blobs, go_on, items, ratings, receipts, start
from tests.truth import tables
from wizard import analyze
from wizard.report.blocks import Bullets, Cards, Paragraph, Table, text_of
from wizard.report.views.sections import report_sections


def names(frame, language="en", **given):
    found = analyze(frame, language=language, **given | {"settings": QUICK | given.get("settings", {})}).to_dict()
    return [each["suggested_name"] for each in found["clusters"]]


def sections(result, language="en"):
    walk = getattr(result, "_walk", result)
    return {each.id: each.blocks for each in report_sections(walk, language)}


def prose(blocks):
    items = [item for block in blocks if isinstance(block, Bullets) for item in block.items]
    return " ".join(each.text for each in (*items, *blocks) if isinstance(each, Paragraph))


def cards(result, language="en"):
    return next(block for block in sections(result, language)["summary"] if isinstance(block, Cards)).cards


def test_a_name_does_not_say_yes_for_the_few_who_did():
    frame = tables.rare_yes()
    result = analyze(frame, k=3, settings=QUICK)
    assert (frame.complained[result.labels == 1] == "yes").mean() < 0.3
    found = [each["suggested_name"] for each in result.to_dict()["clusters"]]
    assert found[0].startswith("No to ")
    assert sorted(found[1:]) == ["Yes to “app” and “online”", "Yes to “cash” and “coupons”"]
    assert "complained" not in found[0]


def test_what_is_true_of_no_majority_is_given_with_its_shares():
    frame = pd.DataFrame({"a": ["x", "y", "z"] * 20 + ["x"] * 12 + ["y", "z"] * 9, "b": np.r_[[0.0] * 60, [9.0] * 30]})
    frame["b"] += np.random.default_rng(0).normal(0, 0.1, 90)
    frame.loc[:59, "a"] = ["x"] * 6 + ["y", "z"] * 27
    result = analyze(frame, variables=["b"], k=2, settings=QUICK)
    assert cards(result)[1].parts[1] == ("Who is in it", ["“a” is “x” for 40% of 30 (all: 20%)."])
    assert cards(result, "ja")[1].parts[1][1] == ["「a」は「x」が 40%（n = 30。全体 20%）。"]


def test_a_cluster_with_nothing_true_of_most_is_named_by_how_often(monkeypatch):
    frame = pd.DataFrame({"a": ["x"] * 6 + ["y", "z"] * 27 + ["x"] * 12 + ["y", "z"] * 9, "b": ["p", "q"] * 45})
    monkeypatch.setattr("wizard.analysis.methods.tree.cut", lambda tree, k: np.repeat([0, 1], [60, 30]))
    given = {"method": "hierarchical", "k": 2}
    assert names(frame, **given) == [
        "Less often “a”: x (10% against 20% of all)",
        "More often “a”: x (40% against 20% of all)",
    ]
    assert names(frame, "ja", **given)[1] == "「a」がxの割合が高め（40%、全体 20%）"


def test_an_amount_that_most_lack_is_given_by_the_share_who_have_it():
    frame = tables.seldom_users()
    result = analyze(frame, variables=["x1", "x2"], method="kmeans", k=2, settings=QUICK)
    own = frame.loan[result.labels == result.labels[1]] > 0
    said = f"“loan” is above 0 for {own.mean():.0%} of 100 (all: {(frame.loan > 0).mean():.0%})."
    assert said in cards(result)[result.labels[1] - 1].parts[1][1]


def test_groups_in_a_row_are_named_once_each_by_what_made_them():
    result = analyze(tables.steps(), method="kmeans", k=5, settings=QUICK | {"standardize": False})
    found = sorted(each["suggested_name"] for each in result.to_dict()["clusters"])
    assert found == [
        *(f"High “visits” (mean {mean})" for mean in (70, 90)),
        *(f"Low “visits” (mean {mean})" for mean in (10, 30)),
        "Middling “visits”",
    ]
    assert not any(line.startswith(("High “Age", "Low “Age")) for card in cards(result) for line in card.parts[1][1])


def test_a_card_shows_the_traits_of_its_title_though_others_differ_more():
    frame = blobs(200, k=1, p=6) + np.where(np.arange(200)[:, None] % 2, [9, 9, 9, -7, -7, 0], 0)
    for card in cards(analyze(frame, method="kmeans", k=2, settings=QUICK)):
        named = card.title.split("“")[1::1]
        assert card.title[3:].startswith("High")
        assert [line.split("“")[1][:2] for line in card.parts[0][1][:2]] in (
            [n[:2] for n in named],
            [n[:2] for n in named[::-1]],
        )


def test_two_long_questions_that_begin_alike_are_told_apart():
    stem = "Thinking of the last time that you went shopping, how long did you spend"
    frame = blobs(90, k=2, p=3).assign(x2=lambda rows: rows.x1 + blobs(90, k=1).x3[::-1].to_numpy())
    frame.columns = [f"{stem} queueing", "other", f"{stem} parking"]
    frame[f"{stem} parking"], frame["other"] = frame["other"], frame[f"{stem} parking"]
    assert all("queueing" in name and "parking" in name for name in names(frame, method="kmeans", k=2))


def test_weighted_shares_stand_beside_head_counts():
    frame = blobs(200, k=1).add(9 * (np.arange(200) < 50), axis=0).assign(w=np.where(np.arange(200) < 50, 4.5, 0.5))
    result = analyze(frame, weights="w", method="kmeans", k=2, settings=QUICK)
    found = sections(result)
    assert "Their sizes are 50 rows (75% weighted), 150 rows (25% weighted)." in prose(found["summary"])
    assert "内訳は、50 件（重み付きで 75%）、150 件（重み付きで 25%）です。" in prose(sections(result, "ja")["summary"])
    assert [list(map(text_of, row[1:])) for row in found["crosstab"][0].rows[:3]] == [
        ["n", "200", "50", "150"],
        ["Weighted n", "200.0", "150.0", "50.0"],
        ["Weighted %", "100%", "75%", "25%"],
    ]
    assert [(each["count"], round(each["size"])) for each in result.to_dict()["clusters"]] == [(50, 150), (150, 50)]


def test_receipts_are_counted_as_rows_read_and_as_customers():
    frame = receipts(40)
    said = prose(sections(analyze(frame, settings=QUICK))["data"])
    assert said.startswith(f"data: {len(frame)} rows read, which made 40 customers. 40 of those were used.")


def test_a_test_that_was_not_made_is_not_claimed():
    found = sections(go_on(start(items(q=2, levels=2))))
    assert "could not be tested" in prose(found["summary"])
    assert "Whether there are distinct groups could not be tested." in prose(found["methods"])
    decided = str([list(map(text_of, row)) for row in found["decisions"][0].rows])
    assert "no distinct groups" not in decided + prose(found["methods"]) + prose(found["separation"])


def test_classes_that_a_trait_explains_as_well_are_not_called_solid():
    walk = go_on(start(ratings(300, traits=1, each=6), {"trait_lead": 1e6, "resamples": 5}))
    found, lead = sections(walk), walk.state.structure.traits.bic_lead
    assert (walk.state.finding != "continuum", walk.state.verdict, lead > 0) == (True, "tentative", True)
    assert f"a BIC that is lower by {lead:.1f}. That is not enough to rule the classes out" in prose(
        found["separation"]
    )
    assert f"had a BIC that was lower by {lead:.1f}." in prose(found["methods"])


def test_a_model_with_equal_variances_has_one_sd_and_says_whose_it_is():
    frame = blobs(150, gap=12) * np.where(np.arange(150)[:, None] % 3 == 0, 1.3, 1)
    settings = QUICK | {"purpose": "model", "covariance": "diag_equal"}
    result = analyze(frame, method="gmm", k=3, settings=settings)
    pooled = (frame - frame.groupby(result.labels).transform("mean")).pow(2).mean()
    stored, table = result.to_dict(), sections(result)["profiles"][0]
    for at, name in enumerate(frame):
        variances = stored["model"]["variances"][name]
        assert [each["value"] for each in variances] == pytest.approx([pooled[name]] * 3, rel=1e-3)
        assert variances[0]["se"] == pytest.approx(pooled[name] * (2 / 150) ** 0.5, rel=0.3)
        assert [cell.value for cell in table.rows[2 * at + 1][3:]] == pytest.approx([pooled[name] ** 0.5] * 3, rel=1e-3)
        assert [each["sd"][name] for each in stored["clusters"]] == pytest.approx([pooled[name] ** 0.5] * 3, rel=1e-3)
    assert "are the model's estimates" in prose(sections(result)["profiles"])
    assert "not a model's parameters" in prose(sections(analyze(tables.lopsided(), settings=QUICK))["profiles"])
    (variances,) = (block for block in sections(result)["model"] if isinstance(block, Table) and "varia" in block.title)
    assert [row[2].value for row in variances.rows] == pytest.approx(pooled.tolist(), rel=1e-3)


def test_a_small_share_is_not_printed_as_none():
    from wizard.locales import fill

    shares = {"few": 0.003, "none": 0.0, "nearly": 0.9996, "every": 1.0}
    assert fill("{few:.0%} {none:.0%} {nearly:.0%} {every:.0%}", shares, "en") == "0.3% 0% 99.96% 100%"


def test_a_stray_code_in_a_row_that_was_left_out_is_no_point_of_the_scale():
    frame = ratings(200).assign(consent="yes")
    frame.loc[0, ["q0", "consent"]] = 77, "no"
    result = analyze(frame, where=["consent=yes"], types={"q0": "ordinal"}, k=2, settings=QUICK)
    top_two = result._state.portrayal.defining[0].top_two
    assert top_two[-1] == pytest.approx((frame.q0[1:] >= 4).mean())


def test_the_japanese_methods_paragraph_keeps_one_style():
    said = prose(sections(analyze(receipts(), settings=QUICK | {"purpose": "model"}), "ja")["methods"])
    assert "合計を使った。" in said
    assert "ます" not in said
    assert "ました" not in said


def test_an_amount_that_most_lack_names_both_sides_by_how_often(monkeypatch):
    frame = pd.DataFrame({"loan": [0.0] * 57 + [9.5, 8.5, 7.5] + [0.0] * 18 + [*np.linspace(7, 10, 12)]})
    monkeypatch.setattr("wizard.analysis.methods.tree.cut", lambda tree, k: np.repeat([0, 1], [60, 30]))
    found = names(frame, method="hierarchical", k=2, types={"loan": "continuous"}, settings={"log_spread": 99})
    assert [name.partition(" “")[0] for name in found] == ["Less often", "More often"]


def test_a_question_that_only_the_rows_left_out_answered_is_not_compared():
    frame = blobs(120).assign(user=["yes"] * 90 + ["no"] * 30, why_not=[None] * 90 + ["price", "time"] * 15)
    result = analyze(frame, variables=["x1", "x2", "x3"], where=["user=yes"], settings=QUICK)
    assert "why_not" not in prose(sections(result)["comparisons"])
    assert list(result.to_dict()["comparisons"]) == ["user"]
