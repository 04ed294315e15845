"""`predict` where the new file covers another period, or meets a condition that chose the rows."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from tests.tables import QUICK, blobs
from wizard import analyze
from wizard.errors import WizardError

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def bought(first, last, prefix="M", seed=0):
    """Of 40 customers, the first ten buy every third day, and the rest every twelfth and for less."""
    rng, days = np.random.default_rng(seed), pd.date_range(first, last)
    lines = [
        (f"{prefix}{who:03}", f"{day:%Y-%m-%d}", round(rng.normal(90 if who < 10 else 30, 3), 2))
        for day in days
        for who in range(40)
        if (day.toordinal() + who) % (3 if who < 10 else 12) == 0
    ]
    return pd.DataFrame(lines, columns=["customer", "date", "amount"])


HALF_YEAR = bought("2025-01-01", "2025-06-30")


@pytest.fixture(scope="module")
def customers():
    return analyze(HALF_YEAR, k=2, method="kmeans", settings=QUICK)


def best(frame):
    return (frame.customer.str[1:].astype(int) < 10).tolist()


@pytest.mark.parametrize(
    ("first", "last", "prefix", "said"),
    [
        ("2025-07-01", "2025-07-31", "M", "added, to cover 2025-02-01 to 2025-07-31"),
        ("2025-06-01", "2025-07-31", "M", "added, to cover 2025-02-01 to 2025-07-31"),
        ("2025-03-01", "2025-03-31", "M", "added, to cover 2025-01-01 to 2025-06-30"),
        ("2025-01-01", "2026-06-30", "N", "only those from 2026-01-01 to 2026-06-30"),
        ("2025-07-01", "2025-12-31", "N", None),
        ("2024-01-01", "2024-06-30", "M", None),
    ],
)
def test_customers_who_buy_as_ever_stay_in_their_cluster(customers, recwarn, first, last, prefix, said):
    new = bought(first, last, prefix, seed=1)
    found = customers.assign(new)
    assert (found.cluster == 2).tolist() == best(new)
    assert found["Total spent"][best(new)].between(59 * 90, 63 * 90).all()
    assert found["Days since last purchase"].max() == 11
    assert [said in str(each.message) for each in recwarn if "days of purchases" in str(each.message)] == [True] * bool(
        said
    )


def test_the_added_history_is_the_customers_own_within_the_window(customers):
    july = bought("2025-07-01", "2025-07-31", seed=1)
    both = pd.concat([HALF_YEAR[HALF_YEAR.date >= "2025-02-01"], july])
    expected = both.groupby("customer").amount.sum()[july.customer]
    assert customers.assign(july)["Total spent"].tolist() == pytest.approx(expected.tolist())


@pytest.mark.parametrize(
    ("first", "last", "prefix"), [("2025-09-01", "2025-09-30", "M"), ("2025-07-01", "2025-07-31", "N")]
)
def test_a_month_that_cannot_be_made_up_is_refused_with_both_periods(customers, first, last, prefix):
    with pytest.raises(
        WizardError, match=f"181 days, from 2025-01-01 to 2025-06-30. This file runs from {first} to {last}"
    ):
        customers.predict(bought(first, last, prefix))


@pytest.mark.parametrize("number", ["Member No", "Customer No", "会員番号"])
def test_namesakes_are_two_customers_and_a_telephone_is_no_receipt(number):
    who = HALF_YEAR.customer.str[1:].astype(int)
    frame = HALF_YEAR.drop(columns="customer").assign(
        **{"Customer name": [f"Kim {chr(65 + each % 26)}son" for each in who], number: 7000 + who * 3},
        Phone=[f"090-1234-{each:04}" for each in who],
    )
    result = analyze(frame, k=2, method="kmeans", settings=QUICK)
    edit = result._state.dataset.origin.edit
    assert (edit.key, edit.receipt) == (number, None)
    assert result.to_dict()["sizes"] == [30, 10]


def test_a_column_that_the_user_set_aside_is_no_key():
    frame = HALF_YEAR.assign(member_id=HALF_YEAR.customer.str[1:].astype(int) // 2 + 100)[
        ["member_id", "customer", "date", "amount"]
    ]
    for unused, customers in (("member_id", 40), ("customer", 20)):
        assert sum(analyze(frame, types={unused: "unused"}, k=2, settings=QUICK).to_dict()["sizes"]) == customers


def test_a_mistyped_date_does_not_stretch_the_period():
    slipped = HALF_YEAR.copy()
    slipped.loc[3, "date"] = "2015-01-01"
    new = bought("2025-07-01", "2025-12-31")
    found = analyze(slipped, k=2, settings=QUICK).assign(new)
    assert found["Total spent"][best(new)].between(59 * 90, 63 * 90).all()


def test_without_dates_the_same_customers_show_whether_the_period_is_as_long():
    result = analyze(HALF_YEAR.drop(columns="date"), k=2, settings=QUICK)
    later, month = (bought("2025-07-01", last).drop(columns="date") for last in ("2025-12-31", "2025-07-31"))
    assert (result.predict(later) == 2).tolist() == best(later)
    with pytest.raises(WizardError, match=f"made {len(HALF_YEAR):,} purchases.*make {len(month)} in this file"):
        result.predict(month)


def test_the_command_takes_the_history_from_the_folder_and_refuses_without_it(cli, no_report):
    july = bought("2025-07-01", "2025-07-31")
    HALF_YEAR.to_csv("half.csv", index=False)
    july.to_csv("july.csv", index=False)
    cli("run", "half.csv", "--out", "o", "--k", 2, "--set", "resamples=0")
    Path("half.csv").unlink()
    cli("predict", "o", "july.csv", "--out", "new.csv")
    assert (pd.read_csv("new.csv").cluster == 2).tolist() == best(july)
    Path("o/data.parquet").unlink()
    assert "2025-01-01 to 2025-06-30" in cli("predict", "o", "july.csv", "--out", "again.csv", code=2)


def test_a_condition_holds_in_a_new_file_unless_it_is_lifted(cli, no_report):
    frame = blobs(60).assign(wave="spring", consent=np.where(np.arange(60) % 10, "yes", "no"))
    frame.to_csv("spring.csv", index=False)
    frame.assign(wave="autumn").to_csv("autumn.csv", index=False)
    cli("run", "spring.csv", "--out", "o", "--where", "consent=yes", "--where", "wave=spring", "--set", "resamples=0")
    said = cli("predict", "o", "autumn.csv", "--out", "new.csv", code=2)
    assert "The condition consent = yes left out 6 rows.\n- The condition wave = spring left out 54 rows." in said
    assert '--lift "wave"' in said
    assert '--lift "consent"' not in said
    assert not Path("new.csv").exists()
    assert "on: consent, wave" in cli("predict", "o", "autumn.csv", "--out", "new.csv", "--lift", "x1", code=2)
    assert "54 of 60 rows" in cli("predict", "o", "autumn.csv", "--out", "new.csv", "--lift", "Wave")
    assert "The condition consent = yes left out 6 rows." in cli.errors
    assert pd.read_csv("new.csv").cluster.equals(pd.read_csv("o/assignments.csv").cluster)


def test_a_condition_holds_for_the_short_form_too():
    frame = blobs(200, p=16).assign(consent=np.where(np.arange(200) % 10, "yes", "no"))
    result = analyze(frame, where=["consent=yes"], method="kmeans", k=3, settings=QUICK)
    few = result.to_dict()["short_form"]["variables"]
    assert result.predict(frame[[*few, "consent"]]).isna().equals(result.labels.isna())
    assert result.predict(frame[[*few, "consent"]], lift=["consent"]).notna().all()
    with pytest.warns(UserWarning, match="no column consent"):
        assert result.predict(frame[few]).notna().all()


def test_a_file_with_no_usable_answer_is_refused():
    with pytest.raises(WizardError, match=r"(?s)None of the 5 rows.*5 rows have no usable answer"):
        analyze(blobs(30), settings=QUICK).predict(blobs(5) * np.nan)


@pytest.mark.parametrize(("sign", "kept"), [("<", 9), ("<=", 10), (">", 20), (">=", 21), ("!=", 29)])
def test_each_sign_keeps_its_own_side_of_the_bound(sign, kept):
    frame = blobs(30).assign(age=np.arange(21, 51))
    result = analyze(frame, where=[f"age{sign}30"], settings=QUICK)
    assert result.labels.count() == result.predict(frame).count() == kept
