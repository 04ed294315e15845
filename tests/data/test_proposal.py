import numpy as np
import pandas as pd
import pytest

from tests.tables import typed_table
from wizard.data.notices import notices
from wizard.data.read.files import from_frame, read_table

R = np.random.default_rng(1)
N = 200
LETTERS = np.array(list("abcdefghijklmnopqrstuvwxyz"))
NAMES = ["".join(R.choice(LETTERS, 7)) for _ in range(N)]


def pick(*values):
    return [values[i] for i in R.integers(len(values), size=N)]


@pytest.mark.parametrize(
    ("name", "cells", "kind", "role"),
    [
        ("v", R.normal(size=N) * 1e-3, "continuous", "define"),
        ("v", R.normal(2e6, 1e5, N).round(), "continuous", "define"),
        ("v", pick(1.0, 2.0, 3.0, 4.0, np.nan), "ordinal", "define"),
        ("v", pick(*range(11)), "ordinal", "define"),
        ("v", pick(-2, -1, 0, 1, 2), "ordinal", "define"),
        ("v", pick(*[1, 2, 3, 4, 5] * 4, 99), "ordinal", "define"),
        ("v", pick(1, 2, 3, 4, 5, "Don't know"), "ordinal", "define"),
        ("v", R.poisson(3, N), "continuous", "define"),
        ("children", pick(0, 1, 2, 3), "continuous", "define"),
        ("来店回数", pick(1, 2, 3, 4), "continuous", "define"),
        ("age", pick(*range(18, 70)), "continuous", "define"),
        ("年齢", [f"{age}歳" for age in pick(*range(18, 70))], "continuous", "define"),
        ("NO2", pick(*range(5, 80)), "continuous", "define"),
        ("職業", pick(1, 2, 3, 4, 5), "nominal", "define"),
        ("v", pick(True, False), "nominal", "define"),
        ("v", pd.Categorical(pick(1, 2, 3)), "nominal", "define"),
        ("v", pd.Categorical(pick("b", "a", "c"), list("cab"), ordered=True), "ordinal", "define"),
        ("v", pick("1,2", "1,3,4", "2", "2,4", "3"), "nominal", "define"),
        ("v", pick("○", None), "nominal", "define"),
        ("v", pick(*NAMES[:30]), "nominal", "describe"),
        ("v", NAMES[:40] * 5, "nominal", "label"),
        ("地域", pick(*NAMES[:15]), "nominal", "label"),
        ("調査年 コード", pick(2015100000, 2020100000), "nominal", "describe"),
        ("出席番号", pick(*range(1, 31)), "nominal", "describe"),
        ("v", np.arange(N), "id", "none"),
        ("v", R.permutation(N) + 1001, "id", "none"),
        ("v", np.sort(R.choice(2 * N, N, replace=False)), "id", "label"),
        ("customerID", R.integers(1e6, size=N), "id", "label"),
        ("v", [f"{code:07}" for code in R.integers(2e6, size=N)], "id", "label"),
        ("v", [f"A{code}" for code in range(1000, 1000 + N)], "id", "label"),
        ("v", NAMES, "id", "label"),
        ("v", pick(2007, 2008, 2009), "ordinal", "describe"),
        ("v", [f"{year}年" for year in pick(*range(2000, 2020))], "ordinal", "describe"),
        ("v", pick("2024/1/5", "2024/2/6", "2024/3/7"), "unused", "none"),
        ("v", pick("令和5年4月1日", "令和6年4月1日"), "unused", "none"),
        ("v", pick(20240105, 20240206, 20231231), "unused", "none"),
        ("v", [" ".join(R.choice(NAMES, 6)) for _ in range(N)], "unused", "none"),
        ("v", pick(5, None), "unused", "none"),
        ("v", [None] * N, "unused", "none"),
        ("Duration (in seconds)", R.integers(60, 900, N), "continuous", "describe"),
    ],
)
def test_types_and_roles_whatever_the_row_order(typed, name, cells, kind, role):
    frame = pd.DataFrame({name: cells})
    one, other = (typed(rows).variables[name] for rows in (frame, frame.sample(frac=1, random_state=0)))
    assert (one.type, one.role) == (kind, role)
    assert (one.coding, one.role) == (other.coding, other.role)
    assert one.type in one.types
    assert one.reason.text("en") != one.reason.text("ja")
    if one.role == "define":
        assert sum(count for _, count in one.histogram) == N - one.n_missing


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,234.5", "１２", " 7 ", "−3", "(2.5)", "1e2"], [1234.5, 12, 7, -3, -2.5, 100]),
        (["1.234,5", "2,25", "1 000"], [1234.5, 2.25, 1000]),
        (["45%", "3.5 %", "0"], [45, 3.5, 0]),
        (["¥1,200", "$3.50", "-$2", "▲4"], [1200, 3.5, -2, -4]),
        (["1.5 kg", "2.5 kg", "3.5kg", "900 g"], [1.5, 2.5, 3.5, np.nan]),
        (["1.5", "2", "NA", "-", "...", "不明", "#DIV/0!", "inf", "X"], [1.5, 2] + [np.nan] * 7),
    ],
)
def test_numbers_as_people_write_them(typed, cells, numbers):
    np.testing.assert_array_equal(typed({"v": cells}).numbers("v"), numbers)


@pytest.mark.parametrize(
    ("cells", "levels"),
    [
        (["Yes", "yes ", "Yes", "ＹＥＳ", "No", "No", "no.", "NA", "-", "無回答"], ("No", "Yes")),
        (["None", "Severe", "Mild", "N/A"], ("None", "Mild", "Severe")),
        (["EU", "NA", "AS", ""], ("AS", "EU", "NA")),
        (["3+", "0", "2", "1"], ("0", "1", "2", "3+")),
        (["+", "-", "±"], ("-", "±", "+")),
        (["満足", "わからない", "やや不満", "不満", "やや満足"], ("不満", "やや不満", "やや満足", "満足")),
    ],
)
def test_levels(typed, cells, levels):
    assert typed({"v": cells * 5}).variables["v"].levels == levels


def test_what_is_counted_as_missing_is_told(typed):
    dataset = typed(
        {
            "a": [np.inf, *range(3, 60, 3)],
            "b": ["ca. 5", *np.arange(19) / 2],
            "c": ["Low", "High", "Medium", "Not sure"] * 5,
        }
    )
    assert [variable.n_missing for variable in dataset.variables.values()] == [1, 1, 5]
    assert [notice.values["name"] for notice in notices(dataset)] == [["a"], ["b"], ["c"]]


def test_a_real_name_labels_the_rows_before_a_code_or_the_index(typed):
    columns = {"code": [f"R{i:03}" for i in range(9)], "town": NAMES[:9], "x": R.normal(size=9)}
    assert typed(columns).row_labels() == NAMES[:9]
    assert typed({"x": columns["x"]}, index=NAMES[9:18]).row_labels() == NAMES[9:18]
    assert typed({"x": [0.5, 0.7]}).row_labels() == ["1", "2"]


def test_large_columns_are_typed_as_small_ones_are(tmp_path, rng):
    n = 60_000
    frame = pd.DataFrame(
        {
            "row": np.arange(n),
            "key": [f"k{i}" for i in range(n)],
            "x": np.where(rng.random(n) < 0.1, np.nan, rng.normal(size=n)),
            "pay": rng.integers(10**5, size=n),
            "money": [f"{value:,.2f}" for value in rng.uniform(0, 1e6, n)],
            "q": rng.integers(1, 6, n),
        }
    )
    frame.to_csv(tmp_path / "large.csv", index=False, na_rep="NA")
    dataset = typed_table(read_table(tmp_path / "large.csv"))
    kinds = ["id", "id", "continuous", "continuous", "continuous", "ordinal"]
    for each in (dataset, typed_table(from_frame(frame)), typed_table(from_frame(frame[:500]))):
        assert [variable.type for variable in each.variables.values()] == kinds
    np.testing.assert_array_equal(dataset.numbers("x"), frame["x"])
    assert dataset.numbers("money")[-1] == float(frame["money"].iloc[-1].replace(",", ""))
    assert dataset.variables["key"].n_missing == 0


@pytest.mark.parametrize(
    ("name", "continuous", "categorical", "label"),
    [
        ("lineup", 2, 0, ()),
        ("iris_mm", 4, 1, ()),
        ("cars", 4, 0, ("Car",)),
        ("teeth", 8, 0, ("Mammal",)),
        ("USArrests", 4, 0, ("column_1",)),
        ("penguins", 4, 3, ("rownames",)),
        ("class", 3, 1, ("Name",)),
        ("election", 1, 16, ()),
        ("gss82", 0, 4, ()),
        ("carcinoma", 0, 7, ()),
    ],
)
def test_reference_tables(shared, by_default, name, continuous, categorical, label):
    dataset = by_default(typed_table(read_table(shared / f"reference/data/{name}.csv")))
    encoded = dataset.encode()
    assert (len(encoded.continuous_names), len(encoded.categorical_names)) == (continuous, categorical)
    assert (dataset.names("label"), dataset.edits) == (label, ())
