import msgspec
import numpy as np
import pandas as pd
import pytest

from tests import tables
from wizard.data.read.files import from_frame
from wizard.data.recipe import Recipe
from wizard.data.transforms import edits as ed
from wizard.errors import WizardError

COLUMNS = {
    "income": [0, 10, 100, 999, 20, 35, None, 50],
    "mood": ["Low", "High", "Medium", "Low", "High", "Low", None, "Very high"],
    "pet_cat": [1, 0, 0, 1, 0, 0, None, 1],
    "pet_dog": [0, 1, 0, 0, 1, 0, None, 0],
    "w": [1, 2, 3, 0, 2, 2, 1, None],
    "delta": [-1.5, 2, 2, 2, 2, 2, None, 2.5],
}
EDITS = (
    ed.MissingCodes("income", (999,)),
    ed.TakeLog("income"),
    ed.MergeLevels("mood", "Medium", "Low"),
    ed.CombineDummies(("pet_cat", "pet_dog"), "pet"),
    ed.SetWeights("w", "frequency"),
    ed.SetType("delta", "continuous"),
    ed.SetRole("delta", "define"),
    ed.DropVariable("delta"),
    ed.LeaveOutRows((5,), "outlier"),
)


@pytest.fixture
def dataset(typed):
    return typed(COLUMNS)


def test_edits_reach_the_encoded_data_and_leave_the_original_alone(dataset):
    encoded = dataset.edit(*EDITS).encode()
    assert encoded.rows.tolist() == [0, 1, 2, 4]
    left_out = {reason: rows.tolist() for reason, rows in encoded.left_out.items()}
    assert left_out == {"outlier": [5], "zero_weight": [3], "no_weight": [7], "no_answer": [6]}
    assert len({ed.why_left_out(reason).text("ja") for reason in encoded.left_out}) == 4
    np.testing.assert_allclose(encoded.continuous[:, 0], np.log([1, 11, 101, 21]))
    assert encoded.levels == (("Low + Medium", "High"), ("cat", "dog", "(none)"))
    assert encoded.codes.tolist() == [[0, 0], [1, 1], [0, 2], [1, 1]]
    assert encoded.ordinal == (True, False)
    assert (encoded.weights.tolist(), encoded.weight_kind) == ([1, 2, 3, 2], "frequency")
    assert (dataset.edits, dataset.numbers("income")[3]) == ((), 999)


def test_edits_survive_json_and_are_worded(dataset):
    again = msgspec.json.decode(msgspec.json.encode(EDITS), type=tuple[ed.Edit, ...])
    assert tables.recipe(dataset.edit(*again)) == tables.recipe(dataset.edit(*EDITS))
    for language in ("en", "ja"):
        assert len({ed.describe(edit).text(language) for edit in EDITS}) == len(EDITS)


def test_sampling_weights_sum_to_the_used_rows(dataset):
    encoded = dataset.edit(ed.SetWeights("w", "sampling")).encode()
    np.testing.assert_allclose(encoded.weights, np.array([1, 2, 3, 2, 2]) / 2)
    assert dataset.edit(ed.SetWeights("w", "sampling"), ed.SetRole("w", "none")).encode().weight_kind is None


def test_a_variable_without_variation_in_the_used_rows_is_held_back(dataset):
    encoded = dataset.edit(ed.LeaveOutRows((0, 7), "user")).encode()
    assert encoded.constant == ("delta",)
    assert "delta" not in encoded.continuous_names + encoded.categorical_names


def test_changing_types(typed):
    dataset = typed(
        {"q": ["Agree", "Disagree", "Neutral", "Not sure"] * 3, "dose": ["5 mg", "50 mg", "10 mg"] * 4, "no": range(12)}
    )
    np.testing.assert_array_equal(dataset.edit(ed.SetType("q", "continuous")).numbers("q")[:4], [3, 1, 2, np.nan])
    assert dataset.edit(ed.SetType("q", "nominal")).variables["q"].levels[-1] == "Not sure"
    assert dataset.edit(ed.SetType("dose", "continuous")).numbers("dose")[:3].tolist() == [5, 50, 10]
    assert dataset.edit(ed.SetType("q", "unused")).names("define") == ("dose",)
    assert "no" in dataset.edit(ed.SetRole("NO", "define")).encode().continuous_names
    assert dataset.edit(ed.MissingCodes("q", ("Neutral",))).variables["q"].levels == ("Disagree", "Agree")


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (ed.TakeLog("incme"), "Did you mean income"),
        (ed.TakeLog("zzz"), "The columns are"),
        (ed.TakeLog("delta"), "negative"),
        (ed.TakeLog("mood"), "continuous first"),
        (ed.SetWeights("delta", "sampling"), "negative in data row 1"),
        (ed.SetWeights("mood", "sampling"), "holds text"),
        (ed.SetWeights("share", "frequency"), "fractions"),
        (ed.SetType("colour", "continuous"), "ordinal, nominal"),
        (ed.SetType("colour", "numeric"), "not a type"),
        (ed.MergeLevels("mood", "Nope", "Low"), "no level"),
        (ed.CombineDummies(("pet_cat", "income"), "new"), "not a dummy"),
        (ed.CombineDummies(("pet_cat", "pet_dog"), "mood"), "no column has"),
        (ed.LeaveOutRows((8,), "user"), "no row 9"),
    ],
)
def test_impossible_edits_are_refused(typed, edit, words):
    dataset = typed(COLUMNS | {"colour": ["red", "green"] * 4, "share": np.arange(8) / 8})
    with pytest.raises(WizardError, match=words):
        dataset.edit(edit)


def test_the_recipe_encodes_new_rows_as_the_old(dataset):
    edited = dataset.edit(*EDITS)
    recipe = msgspec.json.decode(msgspec.json.encode(tables.recipe(edited)), type=Recipe)
    old = edited.encode()
    again, *_ = recipe.apply(from_frame(pd.DataFrame(COLUMNS).iloc[old.rows]))
    np.testing.assert_array_equal(again.continuous, old.continuous)
    np.testing.assert_array_equal(again.codes, old.codes)

    new = pd.DataFrame(
        {
            "pet_dog": [1, 0, None],
            "pet_cat": [0, 0, None],
            "Mood": ["MEDIUM", "Odd", ""],
            "income": ["999", "1,000", "?"],
        }
    )
    encoded, _, unseen = recipe.apply(from_frame(new))
    np.testing.assert_allclose(encoded.continuous[:, 0], [np.nan, np.log(1001)])
    assert (encoded.codes.tolist(), encoded.levels) == ([[0, 1], [-1, 2]], old.levels)
    assert (unseen[0].values, encoded.left_out["no_answer"].tolist()) == ({"name": "mood", "levels": ["Odd"]}, [2])
    with pytest.raises(WizardError, match="income"):
        recipe.apply(from_frame(new.drop(columns="income")))


def test_the_recipe_does_not_retype(typed):
    recipe = tables.recipe(typed({"kids": ["0", "1", "2", "3+"] * 5, "q": [1, 2, 3, 4] * 5}))
    encoded, _, unseen = recipe.apply(from_frame(pd.DataFrame({"kids": [2.0, 1.0], "q": ["4.0", "5"]})))
    assert (encoded.codes.tolist(), unseen[0].values) == ([[2, 3], [1, -1]], {"name": "q", "levels": ["5"]})
