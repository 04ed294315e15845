"""The deck and the typing tool. What they say of the data is checked in tests/truth."""

import shutil
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pptx
import pytest
from pptx.util import Pt

from engines.follow_up.short_form import short_form
from tests.benchmarks import typing_tool as benchmark
from tests.tables import QUICK, blobs
from tests.truth.documents import read_slides, read_typing_tool
from tests.truth.of_short_form import placed
from tests.truth.rows import Rows
from wizard import analyze
from wizard.errors import WizardError
from wizard.report.blocks import text_of
from wizard.report.folder import saved_language
from wizard.report.views.sections import section

pytestmark = pytest.mark.usefixtures("no_report", "few_pasted_rows")
RELEASED = Path(__file__).parents[1] / "released"
FEW = {"k": 3, "settings": QUICK}


def xml_of(path):
    with zipfile.ZipFile(path) as package:
        assert len(set(package.namelist())) == len(package.namelist())
        return {name: package.read(name).decode() for name in package.namelist() if name.endswith(".xml")}


@pytest.fixture(scope="module")
def japanese():
    frame = blobs(60, p=6).round(2).set_axis(list("米麦豆肉魚茶"), axis="columns")
    return analyze(frame, language="ja", method="kmeans", **FEW)


@pytest.mark.parametrize("kind", ["ratings", "categories", "amounts"])
def test_the_printed_points_are_the_tools_and_place_every_row_as_predict_does(kind, tmp_path):
    frame = getattr(benchmark, kind)(150)
    result = analyze(frame, list(frame), method="kmeans" if kind == "amounts" else None, out=tmp_path, **FEW)
    result.export(tmp_path / "tool.xlsx")
    printed = [list(map(text_of, row)) for row in section("short_form", result._state, "en").blocks[-2].rows]
    with pytest.warns(UserWarning):
        predicted = result.predict(frame[result.to_dict()["short_form"]["variables"]])
    assert predicted.nunique() == 3
    for lines in (printed, read_typing_tool(tmp_path / "tool.xlsx").tables[0][2]):
        assert placed(Rows(tmp_path), lines).tolist() == predicted.tolist()


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is absent")
def test_the_formulas_give_what_predict_gives(tmp_path):
    frame = benchmark.amounts(90).iloc[:, [0, 1, 5]].join(benchmark.categories(90).iloc[:, :3])
    analyze(frame, list(frame), out=tmp_path / "o", **FEW)
    found = benchmark.compare(tmp_path / "o", tmp_path)
    assert found["as predict"] == found["rows"] == 90


def test_the_short_form_is_no_surer_than_it_is_right():
    """A yes-or-no answer that nearly settles the cluster makes plain discriminants certain."""
    rng, labels = np.random.default_rng(0), np.arange(600) % 2
    x = np.c_[labels ^ (rng.random(600) < 0.06), rng.normal(size=(600, 5))]
    form = short_form(list(x.T[:, :, None]), labels, np.ones(600), 5, 5, 0)
    scores = (x[:, form.variables] - form.centres) @ form.weights + form.intercepts
    sure = np.exp(scores.max(axis=1) - np.logaddexp.reduce(scores, axis=1))
    assert sure.mean() == pytest.approx(form.hit_rates[-1], abs=0.015)


def test_a_result_with_nothing_to_ask_gets_no_tool_but_a_next_step(tmp_path):
    for k, said in ((3, "no short form.*cluster-wizard predict"), (1, "two or more clusters")):
        with pytest.raises(WizardError, match=said):
            analyze(blobs(30), k=k, settings=QUICK).export(tmp_path / "tool.xlsx")
    assert not list(tmp_path.iterdir())


def test_people_and_rows_that_were_filtered_out_stay_out_of_both(tmp_path):
    frame = benchmark.categories(120).assign(consent=["no", *["yes"] * 119])
    frame.iloc[0, :7] = "ask Kim"
    reps = np.array(["Maria Okafor", "John Wu", "Dr. Ito"])[np.arange(120) % 3]
    result = analyze(frame, benchmark.AWKWARD, where=["consent=yes"], **FEW)
    result.export(tmp_path / "tool.xlsx")
    result = analyze(frame.assign(rep=reps), [*benchmark.AWKWARD, "rep"], where=["consent=yes"], **FEW)
    result.export(tmp_path / "deck.pptx")
    text = str([xml_of(tmp_path / name) for name in ("tool.xlsx", "deck.pptx")])
    assert not any(name in text for name in ("Kim", "Okafor", "John Wu"))
    with pytest.raises(WizardError, match="“rep” may be people's names"):
        result.export(tmp_path / "named.xlsx")


def test_the_deck_is_short_wide_native_and_marked_as_japanese(japanese, tmp_path):
    japanese.export(tmp_path / "deck.pptx")
    deck = pptx.Presentation(tmp_path / "deck.pptx")
    slides, width, height = list(deck.slides), deck.slide_width, deck.slide_height
    assert (len(slides), width * 9) == (9, height * 16)
    assert slides[2].shapes.title.text == "どのクラスタも同じ大きさで、20 件（33%）です。"
    assert [any(shape.has_chart for shape in each.shapes) for each in slides] == [0, 0, 1, 0, 1, 1, 1, 0, 1]
    for shape in (shape for each in (*slides, *deck.slide_layouts) for shape in each.shapes):
        assert 0 <= shape.left <= width - shape.width
        assert 0 <= shape.top <= height - shape.height
    assert {each.shapes.title.left * 2 + each.shapes.title.width for each in slides} == {width}
    runs = [run for each in slides for run in each.element.xpath(".//a:r") if "クラスタ" in run.text]
    assert {run.rPr.get("lang") for run in runs} == {"ja-JP"}
    parts = xml_of(tmp_path / "deck.pptx")
    assert parts["ppt/theme/theme1.xml"].count('<a:ea typeface="Yu Gothic"/>') == 2
    assert not any("srgbClr" in text for name, text in parts.items() if name.startswith(("ppt/slides", "ppt/charts")))


def test_a_template_gives_its_master_and_not_its_slides(japanese, tmp_path):
    own = pptx.Presentation()
    own.slides.add_slide(own.slide_layouts[0]).shapes.title.text = own.core_properties.author = "Another client"
    for at, layout in enumerate(own.slide_layouts):
        layout.name = f"Mine {at}"
    body = own.slide_layouts[1].placeholders[1]
    body.left, body.top, body.width, body.height = Pt(100), Pt(130), Pt(600), Pt(340)
    own.save(tmp_path / "mine.pptx")
    with zipfile.ZipFile(tmp_path / "mine.pptx") as source, zipfile.ZipFile(tmp_path / "mine.potx", "w") as copy:
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(b"presentation.main+xml", b"template.main+xml"))
    japanese.export(tmp_path / "deck.pptx", template=tmp_path / "mine.potx")
    deck, parts = pptx.Presentation(tmp_path / "deck.pptx"), xml_of(tmp_path / "deck.pptx")
    assert [each.slide_layout.name for each in deck.slides] == ["Mine 0", *["Mine 1"] * 8]
    assert {shape.left for each in deck.slides for shape in each.shapes if shape.has_chart} == {Pt(100)}
    assert deck.slide_width == own.slide_width
    assert "Another client" not in str(parts)
    assert all(each in parts["ppt/theme/theme1.xml"] for each in ("4F81BD", '<a:ea typeface="ＭＳ Ｐゴシック"/>'))


def test_a_bad_template_is_refused_with_what_to_do(cli):
    bare = pptx.Presentation()
    for layout in [each for each in bare.slide_layouts if each.name != "Blank"]:
        bare.slide_layouts.remove(layout)
    bare.save("bare.pptx")
    openpyxl.Workbook().save("book.pptx")
    for name, said in (("absent", "Check its path"), ("small.csv", "save it as"), ("book.pptx", "save it as")):
        assert said in cli("export", "o", "--to", "pptx", "--template", name, code=2)
    assert "add a layout" in cli("export", "o", "--to", "pptx", "--template", "bare.pptx", code=2)
    assert "only for the deck" in cli("export", "o", "--to", "docx", "--template", "bare.pptx", code=2)


def test_an_export_is_in_the_folders_language_unless_another_is_given(cli, tmp_path):
    cli("run", "small.csv", "--out", "o", "--lang", "ja", "--method", "kmeans", "--k", 3, "--set", "resamples=0")
    cli("export", "o", "--to", "pptx")
    cli("export", "o", "--to", "pptx", "--lang", "en")
    titles = [read_slides(Path("o", name)).lines[0] for name in ("report.pptx", "report-2.pptx")]
    assert titles == ["40 件を 3 個のクラスタに分類", "40 rows in 3 clusters"]
    assert saved_language(tmp_path) is None
    Path("report.html").write_text('<!doctype html>\n<html lang="ja">', encoding="utf-8")
    assert saved_language(tmp_path) == "ja"


@pytest.mark.parametrize("name", ["format1/distances", "format2/variables"])
def test_a_released_folder_with_no_variables_or_no_clusters_gets_a_deck(cli, name):
    cli("export", RELEASED / name, "--to", "pptx", "--out", "deck.pptx")
    found, rows = read_slides(Path("deck.pptx")), RELEASED / name / "assignments.csv"
    assert len(found.cards) == (pd.read_csv(rows).cluster.nunique() if rows.exists() else 0)
    assert "clusters" in found.lines[2]
