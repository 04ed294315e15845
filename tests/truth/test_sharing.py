"""Documents for sharing name no private person and nobody who was filtered out, and no export outlives its result."""

import html
import json
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from scipy.spatial.distance import pdist, squareform

from tests.tables import QUICK, blobs, go_on, receipts
from tests.truth import tables
from wizard import analyze
from wizard.data.read.files import from_frame
from wizard.errors import WizardError
from wizard.report.export import export
from wizard.report.views.sections import report_sections, section
from wizard.session import begin

SURNAMES = [f"{a}{b}son" for a in ("Ab", "Dal", "Er", "Gul", "Hol", "Iv") for b in ("a", "e", "i", "o", "u", "y")]
PEOPLE = [f"Kim {surname}" for surname in SURNAMES]


def shared_text(frame, **given):
    """All that the page, the slides, the Word file and result.json are made from."""
    result = analyze(frame, **given | {"settings": QUICK | given.get("settings", {})})
    return repr(report_sections(result._walk, "en")) + json.dumps(result.to_dict(), ensure_ascii=False)


def test_no_file_for_sharing_holds_an_address_and_the_data_say_that_they_do(cli, no_figures):
    tables.with_consent().to_csv("people.csv", index=False)
    asked = ["--where", "consent=yes", "--where", "email!=person1@example.com", "--set", "resamples=0"]
    said = cli("run", "people.csv", "--out", "o", *asked)
    assert "assignments.csv and report.xlsx hold the data" in cli.errors
    assert "6 rows were left out (does not meet the condition consent = yes)." in said
    texts = [
        said,
        *(html.unescape(Path("o", name).read_text(encoding="utf-8")) for name in ("report.html", "result.json")),
    ]
    for kind in ("pptx", "docx"):
        cli("export", "o", "--to", kind)
        with zipfile.ZipFile(f"o/report.{kind}") as package:
            texts += [package.read(name).decode() for name in package.namelist() if name.endswith(".xml")]
    assert not any("@example" in text for text in texts)
    assert openpyxl.load_workbook("o/report.xlsx").worksheets[0]["A3"].value.startswith("This workbook holds the data")
    reasons = pd.read_csv("o/assignments.csv").set_index("email").unassigned_reason
    assert reasons["refused10@example.com"] == "does not meet the condition consent = yes"
    assert cli("why", "o", "person2@example.com").startswith("person2@example.com is in cluster")


def test_name_rows_names_the_rows_but_never_those_that_were_filtered_out():
    text = shared_text(tables.with_consent(), where=["consent=yes"], settings={"name_rows": True})
    assert "person7@example.com" in text
    assert "refused" not in text


def test_the_analysts_own_screen_keeps_the_names():
    state = analyze(blobs(36).assign(name=PEOPLE), settings=QUICK)._state
    assert PEOPLE[0] in repr(section("tree", state, "en"))


@pytest.mark.parametrize(
    ("heading", "labels", "named"),
    [
        ("name", PEOPLE, False),
        ("store manager", PEOPLE, False),
        (
            "氏名",
            [f"{a}{b}" for a in "中木西北田野" for b in ("村", "川 花子", "山 太郎", "原 一郎", "口 恵", "本 翔")],
            False,
        ),
        ("customer_id", [f"C{at:04}" for at in range(36)], False),
        ("product", [f"shop{at}@example.com" for at in range(36)], False),
        ("Product name", [f"{surname} Flakes" for surname in SURNAMES], True),
        ("商品名", [f"{chr(0x30A2 + at)}ップル味" for at in range(36)], True),
        ("x", [f"{chr(0x5C71 + at)}野県" for at in range(36)], True),
        ("x", [f"Carex {surname.lower()}ii" for surname in SURNAMES], True),
        ("x", None, True),
    ],
)
def test_places_products_and_species_keep_their_names_and_people_do_not(heading, labels, named):
    import pycountry

    labels = labels or [each.name for each in pycountry.subdivisions.get(country_code="US")][:36]
    frame = blobs(36)
    frame.loc[5, "x1"] = 60
    text = shared_text(frame.assign(**{heading: labels}))
    assert {label in text for label in labels} == {named}


@pytest.mark.parametrize("where", ["index", "matrix", "turned", "receipts", "repeated", "beside"])
def test_people_go_unnamed_wherever_their_names_stand(where):
    frame, bought = blobs(36).round(2), receipts(36)
    frame, given = {
        "index": (frame.set_axis(PEOPLE), {}),
        "matrix": (pd.DataFrame(squareform(pdist(frame)), PEOPLE, PEOPLE).reset_index(), {}),
        "turned": (blobs(36, p=4).set_axis(PEOPLE).T.reset_index(), {"transpose": True}),
        "receipts": (bought.assign(member=bought.member.map(lambda code: PEOPLE[int(code[1:])])), {}),
        "repeated": (blobs(120).assign(id=range(120), sales_rep=PEOPLE[:6] * 20), {}),
        "beside": (
            frame.assign(name=PEOPLE, city=[f"{each}ville" for each in "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij"]),
            {},
        ),
    }[where]
    assert "Kim " not in shared_text(frame, **given)


@pytest.mark.parametrize(
    ("heading", "answers", "people"),
    [
        ("visited", ["Maria Okafor", "John Wu", "Dr. Ito"], True),
        ("cashier", ["Alice", "Tom", "Priya"], True),
        ("tutor", ["Patel", "Smith", "Nguyen"], True),
        ("紹介", ["鳥越 千夏", "桑原　誠", "堀 さくら"], True),
        ("調査員", ["鳥越", "佐藤", "桑原"], True),
        ("同居者", ["配偶者", "子ども", "両親"], False),
        ("favourite", ["Green Tea", "White Wine", "Black Coffee"], False),
        ("Color", ["Brown", "Green", "White"], False),
        ("Payment", ["Credit Card", "Cash", "Bank Transfer"], False),
    ],
)
def test_a_category_of_people_is_known_by_its_answers(heading, answers, people):
    text = shared_text(blobs(90).assign(**{heading: answers * 30}))
    assert {answer.split()[0] in text for answer in answers} == {not people}


def test_a_cell_of_a_row_that_was_filtered_out_is_not_quoted():
    frame = tables.with_consent().astype({"x2": object}).assign(club=lambda rows: np.where(rows.index % 2, "a", "b"))
    frame.loc[10, ["x2", "club"]] = "ask Kim", "Kim's own"
    assert "Kim" not in shared_text(frame, where=["consent=yes"], variables=["x1", "x2", "x3"])


def test_python_never_replaces_a_file(tmp_path):
    (mine := tmp_path / "mine.pptx").write_text("edited")
    with pytest.raises(WizardError, match=r"exists already.*mine-2\.pptx"):
        analyze(blobs(30), settings=QUICK).export(mine)
    assert mine.read_text() == "edited"


def test_saving_again_moves_the_exports_of_another_result_and_clears_what_a_kill_left(
    tmp_path, no_figures, few_pasted_rows
):
    session = begin(from_frame(blobs(30, p=6)), QUICK)
    session.keep_in(tmp_path)
    session.complete("en")
    export(session.walk, "pptx", tmp_path / "for the client.pptx", "en")
    export(session.walk, "typing", tmp_path / "tool.xlsx", "en")
    (tmp_path / "other.docx").write_text("not ours")
    (tmp_path / ".saving-x/new").mkdir(parents=True)
    session.save("ja")
    assert sorted(path.name for path in tmp_path.glob("*.????") if path.suffix[-1] == "x") == [
        "for the client.pptx",
        "other.docx",
        "report.xlsx",
        "tool.xlsx",
    ]
    assert not list(tmp_path.glob(".saving-*"))
    session.walk.go_back(next(at for at in session.walk.decisions if session.walk.trail[at].node == "by_eye"))
    go_on(session.walk, {"by_eye": [{"k": 2}]})
    session.save("en")
    assert [str(path.relative_to(tmp_path)) for path in tmp_path.rglob("*.pptx")] == [
        "earlier-results/1/for the client.pptx"
    ]
    assert (tmp_path / "other.docx").exists()
    assert (tmp_path / "earlier-results/1/tool.xlsx").exists()
