"""Each kind of column and table that the rules must tell apart, on a small table of its own."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

from tests.tables import QUICK, blobs, ratings, species, two_families, typed_table, weighings
from wizard import analyze
from wizard.data.infer import rules
from wizard.data.read.files import from_frame, read_table
from wizard.data.roles.families import find_families, questionnaire_edits, with_roles
from wizard.data.screen.concerns import find_concerns
from wizard.data.screen.rows import find_reshaping
from wizard.errors import WizardError
from wizard.locales import say

pytestmark = pytest.mark.usefixtures("no_report")
N, R = 180, np.random.default_rng(3)
GROUP = np.arange(N) % 3
MEASURED = blobs(N, p=4).round(2)
ROOT = Path(__file__).parents[2]


def ready(frame):
    """As the default answers leave it."""
    dataset = typed_table(from_frame(frame))
    dataset = dataset.edit(*filter(None, [find_reshaping(dataset)]))
    dataset = find_families(with_roles(dataset.edit(*questionnaire_edits(dataset)), False)).take(1)
    return dataset.edit(*(edit for each in find_concerns(dataset) if each.accept for edit in each.edits))


def defining(frame):
    return list(ready(frame).names("define"))


def run(frame, **settings):
    return analyze(frame, settings=QUICK | {"max_k": 4, "starts": 4} | settings)


def test_the_manual_shows_the_rules_as_they_are():
    shown = re.findall(r"^\| `(\w+)` \| [^|]+ \| ([^|]+) \|$", (ROOT / "docs/preparing.md").read_text("utf-8"), re.M)
    types = [
        (each.name, say(f"variables.type_{each.type}", "en") + ", describes" * bool(each.aside)) for each in rules.TYPES
    ]
    roles = [(each.name, "not used" if each.aside == "personal" else "describes") for each in rules.UNFIT + rules.ROLES]
    assert shown == types + roles


def test_no_code_tests_a_message_key():
    sources = (path for path in (ROOT / "wizard").rglob("*.py") if path.parent.name != "locales")
    assert [path.name for path in sources if re.search(r"(reason|message)\.key\b", path.read_text("utf-8"))] == []


@pytest.mark.parametrize(
    "others",
    [
        {"plant": np.array(["alder", "birch", "oak"])[GROUP]},
        {"died": GROUP % 2, "time": R.integers(5, 900, N)},
        {"kind": np.array([4, 1, 5, 2, 3, 6])[GROUP + 3 * (R.random(N) < 0.4)]},
        {"rank": R.permutation(N) + 1, "overall": R.normal(size=N)},
        {"lat": R.uniform(30, 40, N), "lon": R.uniform(130, 140, N)},
        {"part": (MEASURED.x1 / 37 + 0.2).round(3), "standard error": R.random(N), "upper": MEASURED.x2 + R.random(N)},
        {"SEX": R.integers(1, 3, N), "MT": R.integers(1, 15, N), "EDU": R.integers(1, 10, N)},
        {"plot": np.arange(N) % 6 + 3},
    ],
)
def test_what_stands_beside_the_measurements_only_describes(others):
    assert defining(MEASURED.assign(**others)) == list(MEASURED)


def test_what_belongs_with_the_measurements_defines():
    rated = MEASURED.assign(fat=(MEASURED.x1 / 3 + R.normal(2, 1, N)).round().clip(1, 6), y=R.normal(size=N))
    place = MEASURED[["x1"]].assign(lat=R.uniform(30, 40, N), lon=R.uniform(130, 140, N))
    mixed = MEASURED.assign(**{name: R.choice(list(name), N) for name in ("abc", "de", "fghi")})
    series = pd.DataFrame(R.normal(0, 0.01, (N, 12)).cumsum(axis=1).cumsum(axis=1) + R.normal(60, 9, (N, 1)))
    people = pd.DataFrame({"sex": R.integers(2, size=N), "age": R.integers(18, 80, N), "job": R.choice(list("abc"), N)})
    for frame in (rated, place, mixed, series.add_prefix("t"), people.assign(pay=MEASURED.x1)):
        assert defining(frame) == list(frame)


def test_codes_at_the_ends_of_a_battery_are_not_in_it():
    battery = ratings(N).iloc[:, :6]
    frame = battery.assign(schooling=R.integers(1, 6, N), hh_income=R.integers(1, 6, N))
    frame.insert(0, "card", R.choice(np.arange(1000, 10_000), N, replace=False))
    assert (defining(frame), ready(frame).variables["card"].type) == (list(battery), "id")
    ticks = (battery > 3).astype(int)
    assert defining(ticks.assign(sick=R.integers(2, size=N))) == list(ticks)


def test_run_says_which_family_it_took_and_how_to_take_the_other():
    frame = two_families()
    first, second = run(frame), run(frame, family=2)
    assert (
        adjusted_rand_score(frame.index % 2, first.labels) == adjusted_rand_score(frame.index < 100, second.labels) == 1
    )
    assert "by the 6 ratings, Q1 to Q6." in str(first.to_dict()["notices"])
    assert "the 4 amounts, such as food and travel (--set family=2)" in str(first.to_dict()["notices"])
    assert "the 6 ratings, Q1 to Q6 (--set family=1)" in str(second.to_dict()["notices"])
    assert list(run(frame, family=3, k=2).to_dict()["variables"]) == list(frame)
    with pytest.raises(WizardError, match="no family 4"):
        run(frame, family=4)


def test_unrelated_leftovers_are_no_family():
    frame = two_families().assign(**{name: R.normal(size=200) for name in ("food", "drink", "travel", "books")})
    assert len(find_families(typed_table(from_frame(frame))).choices) == 1


def test_a_method_that_was_asked_for_gets_the_columns_that_it_needs():
    frame = MEASURED.assign(side=R.choice(["l", "r"], N))
    assert "side" in analyze(frame, method="mixed", k=2, settings=QUICK).to_dict()["variables"]


@pytest.mark.parametrize("present", [False, True])
def test_sites_are_grouped_by_their_species_whatever_their_totals(present):
    frame = species().join(species(seed=1).add_suffix("2"))
    frame = (frame > 0).astype(int) if present else frame
    result = run(frame)
    assert (result.method, list(result.to_dict()["variables"])) == ("hierarchical", list(frame))
    assert adjusted_rand_score(frame.index % 3, result.labels) == 1
    assert result.predict(frame * 10).equals(result.labels)


def test_flags_beside_amounts_are_no_abundances():
    frame = species(N).iloc[:, :9].assign(**{f"flag{j}": (R.random(N) < 0.2) * 1 for j in range(3)})
    assert "abundance" not in {each.content for each in ready(frame).variables.values()}


def test_a_ranking_is_named_by_what_is_put_first():
    liking = 5 * (GROUP[:, None] == np.arange(5)) + R.normal(size=(N, 5))
    result = run(pd.DataFrame((-liking).argsort().argsort() + 1, columns=list("abcde")), k=3)
    names = [cluster["suggested_name"] for cluster in result.to_dict()["clusters"]]
    assert sorted(name[:21] for name in names) == [f"Puts “{item}” near the top" for item in "abc"]


def test_shares_of_a_whole_define_and_the_rest_describes():
    shares = pd.DataFrame((100 * R.dirichlet([4, 3, 2], N)).round(1), columns=["sand", "silt", "clay"])
    assert defining(shares.assign(depth=R.uniform(10, 90, N))) == list(shares)


@pytest.mark.parametrize("form", ["%H:%M", "%H:%M:%S"])
def test_times_either_side_of_midnight_are_near(form):
    bed = pd.Timestamp("2026-01-01") + pd.to_timedelta(R.normal(24, 0.7, N), "h").round("min")
    dataset = ready(MEASURED.assign(bed=bed.strftime(form)))
    assert dataset.numbers("bed [h]") == pytest.approx((bed - pd.Timestamp("2026-01-01")) / pd.Timedelta("1h"))


def test_hemispheres_give_the_sign(typed):
    assert typed({"v": ["0.52° N", "1.5° S", "79.60°W", "3.25 ° E"] * 4}).numbers("v")[:4].tolist() == [
        0.52,
        -1.5,
        -79.6,
        3.25,
    ]


def test_an_answer_with_a_slash_is_one_answer():
    answers = ["school", "school/college", "college/bachelor", "bachelor", "bachelor/master", "master"]
    assert ready(MEASURED.assign(course=R.choice(answers, N))).edits == ()


def test_repeated_measures_become_a_column_for_each_occasion():
    frame = weighings().sample(frac=1, random_state=0)
    result = run(frame)
    assert list(result.to_dict()["variables"]) == [f"mass [week {week}]" for week in (0, 4, 8, 12)]
    assert adjusted_rand_score(frame.calf.str[1:].astype(int) % 2, result.labels) == 1
    assert result.predict(frame).equals(result.labels)


def test_new_cases_may_lack_an_occasion_but_not_have_another_in_its_place():
    frame = weighings()
    result = run(frame)
    assert result.predict(frame[:3]).tolist() == result.labels[:3].tolist()
    wide = frame.pivot(index="calf", columns="week", values="mass").rename(columns="mass [week {}]".format)
    assert result.predict(wide).tolist() == result.labels.groupby(frame.calf).first().tolist()
    with pytest.raises(WizardError, match="measured at week 13"):
        result.predict(frame.replace({"week": {12: 13}}))


def test_measures_on_days_of_their_own_become_means():
    frame = weighings().assign(week=np.arange(120), mass=lambda rows: rows.mass + rows.index // 4 * 5)
    dataset = ready(frame.rename(columns={"calf": "id"}).assign(week=frame.week * 3 % 77))
    assert dataset.numbers("mass").tolist() == pytest.approx(frame.groupby("calf").mass.mean().tolist())


def test_receipts_are_known_by_their_values_and_readings_are_left_alone():
    days, pieces = pd.Timestamp("2022-01-01") + pd.to_timedelta(R.integers(365, size=N), "D"), R.geometric(0.5, N)
    lines = {"V1": np.r_[1:91, R.integers(1, 91, 90)], "V2": days.strftime("%Y%m%d").astype(int), "V3": pieces}
    assert ready(pd.DataFrame(lines).assign(V4=(pieces * R.uniform(9, 15, N)).round(2))).table.n_rows == 90
    readings = MEASURED[["x1", "x2"]].abs().assign(site_id=R.integers(40, size=N), when=days.strftime("01-%m-%Y"))
    assert ready(readings).table.n_rows == N


def test_only_what_grows_with_the_population_is_divided():
    people = R.lognormal(10, 1, N).round()
    counts = {name: (people * R.uniform(0.05, 0.1, N)).round() for name in ("births", "shops", "cars")}
    frame = pd.DataFrame({"town": [f"{a}{b}ton" for a in "BCDFGHJKLMNPRST" for b in "abcdefghijkl"], **counts})
    (divided,) = (
        each
        for each in ready(frame.assign(population=people, height=R.integers(5, 1500, N))).edits
        if hasattr(each, "by")
    )
    assert (divided.variables, divided.by) == (tuple(counts), "population")
    assert {each.id: each.accept for each in find_concerns(typed_table(from_frame(frame)))}["sizes"] is False


def test_a_serving_is_no_weight():
    assert ready(MEASURED.assign(weight=R.choice([0.5, 1, 1, 1, 1.5], N))).weight_kind is None


def test_a_giant_stays_and_a_row_of_means_or_a_repeated_id_goes():
    frame = (MEASURED[:40] + 20).assign(id=np.arange(40) + 501)
    giant, means = frame.copy(), frame[["x1", "x2"]].mean().to_frame().T
    giant.loc[12, ["x1", "x2"]] = frame[["x1", "x2"]].sum() - frame.loc[12, ["x1", "x2"]]
    assert ready(giant).encode().left_out == {}
    assert ready(pd.concat([frame, means], ignore_index=True)).encode().left_out["total_row"].tolist() == [40]
    assert ready(pd.concat([frame, frame[:1]], ignore_index=True)).encode().left_out["copy"].tolist() == [40]


def test_demographics_that_are_zero_together_were_not_filled_in():
    codes = {name: R.integers(1, 8, N) * (np.arange(N) > 19) for name in ("lang", "edu", "tv")}
    assert [ready(pd.DataFrame(codes).join(MEASURED)).variables[name].n_missing for name in codes] == [20] * 3


@pytest.mark.parametrize(
    ("encoding", "names"), [("cp949", ("지역", "고령비율", "녹지비율")), ("big5", ("門市", "來客數", "退貨率"))]
)
def test_korean_and_traditional_chinese(write, encoding, names):
    assert read_table(write(",".join(names) + "\na,1.5,2\nb,2.5,3\n", encoding=encoding)).names == names


def test_second_header_rows(write):
    body = "".join(f"t{row},{row}.5,{row + 1}.25\n" for row in range(9))
    table = read_table(write("town,young,old\nitem no.,11,24\n" + body))
    assert (table.names, table.n_rows) == (("town", "young", "old"), 9)
    names = ["place", *(f"item {chr(97 + j % 26)}{chr(97 + j // 26)}" for j in range(68)), "other", "other"]
    lines = [[f"M{j}" for j in range(71)], names, *([f"t{row}", *map(str, R.random(70).round(2))] for row in range(9))]
    table = read_table(write("\n".join(map(",".join, lines))))
    assert (table.names[-2:], table.n_rows) == (("other", "other (2)"), 9)
