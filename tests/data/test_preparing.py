"""Each step of the prepare menu gives the right values, and gives them again from the stored recipe."""

import msgspec
import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA

from tests.tables import recipe, typed_table
from wizard.data.read.files import from_frame
from wizard.data.recipe import Recipe
from wizard.data.transforms import edits as ed

R = np.random.default_rng(1)
FRAME = pd.DataFrame(R.uniform(1, 9, (40, 3)).round(2), columns=list("abc")).assign(
    q=np.arange(40) % 5 + 1, day=pd.date_range("2024-01-01", periods=40).strftime("%Y/%m/%d")
)
ABC = FRAME[list("abc")]
FIRST = PCA(1).fit_transform((ABC - ABC.mean()) / ABC.std(ddof=0))[:, 0]


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (ed.Divide(("a",), "b"), FRAME.a / FRAME.b),
        (ed.Divide(("a", "b", "c"), None), 100 * FRAME.a / ABC.sum(axis=1)),
        (ed.DaysSince("day", "2024-03-01"), 60 - np.arange(40)),
        (ed.Centre(("a", "b", "c")), FRAME.a - ABC.mean(axis=1)),
        (ed.Scores(("a", "b", "c"), "components", 1), FIRST),
        (ed.Reverse("q"), 6 - FRAME.q),
        (ed.Band("a", (3.0, 6.0)), 1 + (FRAME.a >= 3) + (FRAME.a >= 6)),
    ],
)
def test_a_new_variable_is_right_and_is_made_again_for_new_rows(edit, expected):
    dataset = typed_table(from_frame(FRAME)).edit(edit)
    assert dataset.numbers(dataset.derivations[0].names[0]) == pytest.approx(np.asarray(expected))
    stored = msgspec.json.decode(msgspec.json.encode(recipe(dataset)), type=Recipe)
    again, old = stored.apply(from_frame(FRAME[5:15]))[0], dataset.encode()
    assert again.continuous == pytest.approx(old.continuous[5:15])
    assert again.codes.tolist() == old.codes[5:15].tolist()


def test_a_renamed_variable_with_labels_is_still_read_from_its_column():
    dataset = typed_table(from_frame(FRAME)).edit(ed.LabelLevels("q", {"1": "Never"}), ed.Rename("q", "Visits"))
    assert dataset.variable("Visits").levels == ("Never", "2", "3", "4", "5")
    assert recipe(dataset).apply(from_frame(FRAME))[0].codes.tolist() == dataset.encode().codes.tolist()
