import numpy as np
import pandas as pd
import pytest

from tests.tables import typed_table
from wizard.data.read.files import read_table
from wizard.data.roles.families import with_roles
from wizard.data.screen.concerns import find_concerns
from wizard.data.transforms import edits as ed

TOWNS = [f"{a}{b}ton" for a in "BCDFGH" for b in ("al", "el", "il", "ol", "ul")]


@pytest.fixture
def asked(typed):
    def asked(columns, **frame):
        concerns = find_concerns(typed(columns, **frame))
        assert all(concern.question.text("en") != concern.question.text("ja") for concern in concerns)
        return {concern.id: concern.accept for concern in concerns}

    return asked


def test_a_clean_table_raises_nothing(asked, rng):
    n = 300
    columns = {"x": rng.normal(size=n), "score": rng.integers(40, 100, n), "q": rng.integers(1, 10, n)}
    columns |= {"visits": rng.poisson(3, n), "change": rng.integers(-1, 2, n), "temp": rng.integers(-1, 25, n)}
    assert asked(columns | {f"b{j}": rng.random(n) < 0.1 for j in range(12)}) == {}


@pytest.mark.parametrize(
    ("low", "high", "codes"),
    [
        (1, 5, [9]),
        (1, 4, [8, 9]),
        (1, 7, [9]),
        (0, 10, [99]),
        (1, 9, [98, 99]),
        (18, 85, [99]),
        (18, 85, [999]),
        (1, 5, [-1]),
        (0, 300, [-9]),
        (1, 2, [9]),
        (-20, 30, [-999]),
    ],
)
def test_missing_codes_go_without_raising_skew_or_outliers(typed, rng, low, high, codes):
    values = np.r_[rng.integers(low, high + 1, 300), codes * 8]
    (concern,) = find_concerns(typed({"v": values}))
    assert (concern.id, concern.accept, concern.edits) == (
        "missing_code:v",
        True,
        (ed.MissingCodes("v", tuple(codes)),),
    )


def test_one_value_in_the_tail_of_a_count_is_asked_about_and_kept(asked):
    assert asked({"visits": np.r_[np.arange(40) % 5, 9]})["missing_code:visits"] is False


def test_high_marks_in_an_exam_are_not_missing_codes(asked, rng):
    for n in (30, 90, 400):
        marks = {f"u{j}": rng.integers(30, 100, n) for j in range(20)}
        marks |= {f"n{j}": rng.normal(65, 13, n).round().clip(0, 100) for j in range(20)}
        assert not any(key.startswith("missing_code") for key in asked(marks))


def test_many_columns_make_one_question(asked, rng):
    assert asked({f"q{j}": rng.choice([1, 2, 3, 4, 99], 200) for j in range(10)}) == {"missing_code": True}


@pytest.mark.parametrize("label", ["合　計", "Total", "Grand total", "全国", "Utopia", ""])
def test_a_total_row_is_left_out_and_does_not_sway_the_types(typed, by_default, rng, label):
    frame = pd.DataFrame(
        {"town": TOWNS, "x": rng.uniform(5, 9, 30), "y": rng.uniform(5, 9, 30), "q": rng.integers(1, 6, 30)}
    )
    frame.loc[30] = [label, *frame.iloc[:, 1:].sum()]
    dataset = by_default(typed(frame))
    assert dataset.edits == (ed.LeaveOutRows((30,), "total_row"),)
    assert dataset.encode().levels == (("1", "2", "3", "4", "5"),)


def test_subtotals_in_a_long_table_and_totals_in_an_index(typed, rng):
    men, women = rng.integers(100, 900, (2, 30))
    long = {"town": np.repeat(TOWNS, 3), "性別": ["総数", "男", "女"] * 30, "x": np.c_[men + women, men, women].ravel()}
    assert typed(long).totals.tolist() == list(range(0, 90, 3))
    assert typed({"x": rng.normal(size=31)}, index=["全国", *TOWNS]).totals.tolist() == [0]


def test_answers_and_names_that_resemble_totals_are_kept(typed, rng):
    columns = {
        "item": ["体温計", "時計", "Total Recall", "会計", *TOWNS[4:]],
        "surgery": rng.choice(["Total", "Partial"], 30),
        "商圏": rng.choice(["全国", "県内", "市内"], 30),
        "x": rng.uniform(1, 9, 30),
    }
    assert not len(typed(columns).totals)
    assert not len(typed({"q": ["Good", "Poor"] * 10 + ["Average"]}).totals)


def test_public_files(shared, by_default):
    prefectures = by_default(typed_table(read_table(shared / "files/SSDSE-E-2023.csv")))
    assert prefectures.row_labels(prefectures.encode().left_out["total_row"]) == ["全国"]
    assert prefectures.encode().n_used == 47
    assert prefectures.variables["総人口"].role == "describe"
    assert not prefectures.variables["合計特殊出生率"].logged
    assert len(typed_table(read_table(shared / "files/44211-11i_00.csv")).totals) == 54


@pytest.mark.parametrize("drop_first", [False, True])
def test_dummies_become_the_variables_they_were(typed, by_default, rng, drop_first):
    frame = pd.DataFrame({"colour": rng.choice(["blue", "green", "red"], 200), "job": rng.choice(list("abcd"), 200)})
    encoded = by_default(typed(pd.get_dummies(frame, drop_first=drop_first))).encode()
    assert encoded.categorical_names == ("colour", "job")
    labels = np.array(encoded.levels[0])[encoded.codes[:, 0]]
    assert labels.tolist() == frame["colour"].replace({"blue": "(none)"} if drop_first else {}).tolist()


def test_copies_in_other_units_or_with_other_labels(typed, rng):
    x, q = rng.normal(size=80), rng.integers(3, size=80)
    columns = {"c": x, "f": x * 1.8 + 32, "near": x + rng.normal(0, 0.01, 80), "q": q, "word": np.array(list("zxy"))[q]}
    assert with_roles(typed(columns), False).names("describe") == ("f", "word")


def test_only_extreme_skew_is_logged_by_default(asked, rng):
    assert asked({"v": rng.lognormal(3, 1.5, 300)}) == {"skew:v": True}
    for n in (30, 47, 200, 1500):
        assert not any(
            asked({f"v{j}": rng.lognormal(0, 0.6, n) for j in range(30)}).get(key)
            for key in ["skew:*extreme", *(f"skew:v{j}" for j in range(30))]
        )
    assert asked({"groups": np.r_[rng.normal(5, 1, 250), rng.normal(60, 5, 50)]}) == {}
    assert asked({"strays": np.r_[rng.normal(10, 2, 300), 40, 45, 50]}) == {"outliers": False}


def test_a_slip_is_left_out_but_a_small_far_group_stays(typed, asked, rng):
    (concern,) = find_concerns(typed({"height": np.r_[rng.normal(170, 7, 60), 1725]}))
    assert (concern.accept, concern.edits) == (True, (ed.LeaveOutRows((60,), "outlier"),))
    assert "1725" in concern.question.text("en")
    for n in (100, 500):
        assert not any(asked({"v": np.r_[rng.normal(size=n - n // 50), rng.normal(200, 1, n // 50)]}).values())


def test_a_frequency_table_encodes_as_its_rows_do(typed, by_default, rng):
    rows = pd.DataFrame(
        {"a": rng.integers(1, 4, 500), "b": rng.choice(["yes", "no"], 500), "c": rng.integers(2, size=500)}
    )
    expanded = typed(rows).encode()
    for name in ("度数", "count", "Freq", "weight"):
        encoded = by_default(typed(rows.value_counts().reset_index(name=name))).encode()
        assert (encoded.weight_kind, encoded.levels, encoded.ordinal) == (
            "frequency",
            expanded.levels,
            expanded.ordinal,
        )
        assert sorted(np.repeat(encoded.codes, encoded.weights.astype(int), 0).tolist()) == sorted(
            expanded.codes.tolist()
        )


def test_weights_are_asked_about_and_body_weight_is_not_taken(asked, rng):
    x = rng.normal(size=100)
    assert asked({"x": x, "Weight": rng.normal(65, 9, 100).round()}) == {"weights:Weight": False}
    assert asked({"x": x, "ウェイト": rng.uniform(0.5, 3, 100)}) == {"weights:ウェイト": False}
    assert asked({"recency": x, "frequency": rng.integers(1, 30, 100)}) == {"weights:frequency": False}


def test_more_variables_than_rows_only_informs(typed, rng):
    (concern,) = find_concerns(typed(rng.normal(size=(8, 20))))
    assert (concern.id, concern.edits) == ("wide", ())
