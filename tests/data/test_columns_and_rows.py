"""The default path clusters the right columns and rows."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

from tests.tables import QUICK, blobs, items, ratings, receipts, styled
from wizard import analyze
from wizard.data.transforms import edits as ed
from wizard.errors import WizardError

N = 240
GROUP = np.arange(N) % 2
pytestmark = pytest.mark.usefixtures("no_report")


def run(frame, **arguments):
    return analyze(frame, settings=QUICK | {"max_k": 4, "starts": 6}, **arguments)


def defining(result):
    return list(result.to_dict()["variables"])


def said(result):
    return " ".join(map(str, result.to_dict()["notices"]))


def recovers(result, truth):
    return adjusted_rand_score(truth, result.labels.fillna(0)) > 0.9


def test_demographics_describe_unless_they_are_all_there_is(rng):
    people = pd.DataFrame({"性別": rng.choice(["男性", "女性"], N), "年齢": rng.integers(18, 80, N)})
    result = run(blobs(N, k=2).join(people))
    assert defining(result) == ["x1", "x2", "x3"]
    assert "性別" in said(result)
    assert set(defining(run(people))) == set(people)


def test_a_column_set_to_a_measurement_defines(rng):
    frame = blobs(N, k=2).assign(age=rng.integers(18, 80, N))
    assert "age" in defining(run(frame, types={"age": "continuous"}))


def test_what_was_computed_from_other_columns_only_describes():
    cloud = blobs(N, k=1, p=4).round(3)
    made = {
        "tier": pd.qcut(cloud.x1, 4, labels=list("DCBA")).astype(str),
        "standing": cloud.x2.rank(),
        "both": cloud.x3 + cloud.x4,
    }
    result = run(cloud.assign(**made))
    assert (defining(result), result.finding) == (list(cloud), "continuum")


def test_an_earlier_clustering_is_found_by_its_values():
    from sklearn.cluster import KMeans

    cloud = blobs(N, k=1).round(3)
    assert defining(run(cloud.assign(tag=KMeans(3, random_state=0).fit_predict(cloud)))) == list(cloud)


def test_a_battery_defines_and_its_neighbours_share_a_type(rng):
    battery = ratings(N).iloc[:, :7].set_axis(["Music", "Country", "Rock", "Age", "Children", "Pop", "Folk"], axis=1)
    result = run(battery.assign(browser=rng.choice(["Chrome", "Safari"], N), seconds=rng.integers(60, 900, N)))
    assert result.to_dict()["variables"] == dict.fromkeys(battery, "ordinal")


def test_tick_all_cells_become_items(rng):
    drinks = np.array(["tea", "coffee", "juice", "beer", "wine", "cider"])
    ticked = rng.random((N, 6)) < np.where(GROUP[:, None] == (np.arange(6) < 3), 0.9, 0.05)
    result = run(pd.DataFrame({"drinks": [";".join(drinks[row]) or "tea" for row in ticked]}))
    assert sorted(defining(result)) == sorted(f"drinks [{drink}]" for drink in drinks)
    assert recovers(result, GROUP)


@pytest.mark.parametrize("mark", [None, 0, "非該当"])
def test_people_who_were_not_asked_make_no_cluster(rng, mark):
    owner = rng.random(N) < 0.5
    everyone = (1.6 + 2.8 * GROUP[:, None] + rng.normal(0, 0.6, (N, 6))).round().clip(1, 5).astype(int)
    frame = pd.DataFrame(everyone).add_prefix("a").assign(has_dog=np.where(owner, "Yes", "No"))
    for name in ("d1", "d2", "d3"):
        frame[name] = pd.Series(rng.integers(1, 6, N), dtype=object).where(owner, mark)
    result = run(frame)
    assert defining(result) == [f"a{j}" for j in range(6)]
    assert recovers(result, GROUP)


def test_a_long_table_becomes_one_row_for_each_case():
    wide = blobs(60, k=2, p=4).round(2).assign(shop=[f"shop {i}" for i in range(60)])
    result = run(wide.melt("shop", var_name="measure", value_name="reading"))
    assert (defining(result), result.to_dict()["n_cases"]) == (["x1", "x2", "x3", "x4"], 60)
    assert recovers(result, np.arange(240) % 2)


def test_the_same_places_over_the_years_are_one_row_each(rng):
    places = blobs(40, k=2).assign(town=[f"town {i}" for i in range(40)])
    years = pd.concat([places.assign(year=year) for year in (2019, 2020, 2021)], ignore_index=True)
    years[["x1", "x2", "x3"]] += rng.normal(0, 0.05, (120, 3))
    result = run(years)
    assert (result.to_dict()["n_used"], result.k) == (40, 2)
    assert recovers(result, np.arange(120) % 2)


def test_receipts_become_customers_and_every_receipt_comes_out():
    frame = receipts()
    result = run(frame)
    assert (result.to_dict()["n_used"], len(defining(result))) == (90, 3)
    assert recovers(result, frame.member.str[1:].astype(int) % 2)
    assert result.predict(frame).equals(result.labels)


def counts(rng, n=80):
    size = rng.lognormal(10, 1.2, n).round()
    shares = np.where(np.arange(n)[:, None] % 2, [0.1, 0.5, 0.4], [0.25, 0.6, 0.15]) + rng.normal(0, 0.012, (n, 3))
    parts = pd.DataFrame((size[:, None] * shares).round(), columns=["young", "middle", "old"])
    return parts.assign(everyone=parts.sum(axis=1))


def test_counts_that_measure_size_become_shares(rng):
    frame = counts(rng)
    for result in (run(frame), run(frame, per="everyone")):
        assert all("/ everyone" in name for name in defining(result))
        assert recovers(result, np.arange(80) % 2)
        assert result.predict(frame).equals(result.labels)


def test_a_subtotal_is_found_by_its_values(rng):
    frame = (blobs(40, k=2) + 20).round(1).assign(name=[f"ward {i}" for i in range(40)])
    city = frame.iloc[10:16, :3].sum().to_frame().T.assign(name="Big city")
    result = run(pd.concat([frame[:10], city, frame[10:]], ignore_index=True))
    assert np.flatnonzero(result.labels.isna()).tolist() == [10]


def test_where_keeps_some_rows_in_training_and_in_predict(rng):
    frame = blobs(N, k=2).assign(area=rng.choice(["east", "west"], N), age=rng.integers(18, 80, N))
    result = run(frame, where=["area=East", "age>30"])
    assert result.labels.notna().equals((frame.area == "east") & (frame.age > 30))
    assert result.predict(frame).equals(result.labels)
    with pytest.raises(WizardError, match="east"):
        run(frame, where=["area=north"])


def test_cases_in_columns_are_turned():
    turned = blobs(16, k=2, p=5).round(2).rename("sample {}".format).T.reset_index()
    assert recovers(run(turned, transpose=True), np.arange(16) % 2)


def test_whole_sampling_weights_are_not_frequencies(rng):
    result = run(blobs(N, k=1).assign(w=rng.integers(500, 3000, N)), weights="w")
    assert (result.finding, sum(result.to_dict()["sizes"])) == ("continuum", pytest.approx(N))


def test_a_name_alone_makes_no_weight_and_no_missing_value(rng):
    frame = blobs(N, k=2).assign(final_weight=rng.normal(60 + 20 * GROUP, 5).round(1), fee=rng.choice([49, 79, 99], N))
    found = run(frame).to_dict()
    assert "final_weight" in found["variables"]
    assert not [edit for edit in found["edits"] if edit["op"] in ("set_weights", "missing_codes")]


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["$(614.10)", "$20.00", "$1,300.50"], [-614.1, 20, 1300.5]),
        (["12.5-", "20.25", "7.5"], [-12.5, 20.25, 7.5]),
        (["$1.47M", "$300K", "$950"], [1.47e6, 3e5, 950]),
        (["1.2万", "3億", "8000"], [12000, 3e8, 8000]),
    ],
)
def test_numbers_keep_their_value_in_any_notation(typed, cells, numbers):
    assert typed({"v": cells * 4}).numbers("v")[:3] == pytest.approx(numbers)


def test_a_response_style_is_flagged():
    assert "habit of answering" in run(styled(), k=2).to_dict()["trust"]["next_step"]
    assert "habit of answering" not in run(items(), k=2).to_dict()["trust"]["next_step"]


def test_receipts_are_described_by_what_was_really_summed():
    undated = ed.describe(ed.Summarise("customer", "price", "pieces")).text("en")
    assert undated.endswith("how often they bought, and the total of pieces × price.") and "recently" not in undated
    assert "how recently" in ed.describe(ed.Summarise("customer", "paid", date="day")).text("en")
