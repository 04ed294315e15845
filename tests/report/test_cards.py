"""What a client reads: names, cards, the cross-tabulation, the short form and the exports."""

import io
import re
import shlex

import docx
import numpy as np
import openpyxl
import pandas as pd
import pptx
import pytest
from rich.console import Console

from tests.report.conftest import AWKWARD
from tests.tables import QUICK, blobs
from wizard import analyze
from wizard.errors import WizardError
from wizard.report.blocks import text_of
from wizard.report.views.sections import report_sections, section

N = 300


@pytest.fixture(scope="module")
def survey():
    rng, group = np.random.default_rng(0), np.arange(N) % 3
    keen = 2.2 + 2 * (group[:, None] == np.arange(9) // 3) + rng.normal(0, 0.7, (N, 9))
    frame = pd.DataFrame(keen.round().clip(1, 5)).add_prefix("q").mask(rng.random((N, 9)) < 0.05)
    sex = np.where(rng.random(N) < 0.3 + 0.2 * group, "Female", "Male")
    return frame.assign(sex=sex, age=rng.integers(20, 50, N) + 8 * group, spend=rng.lognormal(4 + group, 1).round())


def test_a_middle_cluster_is_middling_even_if_it_is_above_average():
    level = np.repeat([0, 8, 16], [180, 90, 30])
    found = analyze(blobs(N, k=1, p=2).add(level, axis=0), settings=QUICK).to_dict()["clusters"]
    assert [each["suggested_name"] for each in found] == [
        "Low “x1” and “x2”",
        "Middling “x1” and “x2”",
        "High “x1” and “x2”",
    ]


def test_the_cross_tabulation_gives_shares_only_of_an_amount_that_adds_up(walked, survey):
    blocks = section("crosstab", walked(survey).state, "en").blocks
    rows = {(row[0], row[1]) for block in blocks for row in getattr(block, "rows", ())}
    assert [name for name, what in rows if what == "Share of total"] == ["spend"]
    assert {("q0", "n answering"), ("q0", "Top two"), ("spend", "Median"), ("age", "Mean")} <= rows
    assert ("age", "n answering") not in rows


def test_a_row_is_explained_with_its_runner_up():
    frame = blobs(N).round(1)
    frame.iloc[0] = [6, 3, 0]
    result = analyze(frame, settings=QUICK)
    said = result.why(1)
    assert said.startswith(f"1 is in cluster {result.labels[0]}: ")
    assert f"The runner-up is cluster {result.labels[1]}: " in said
    assert "“x1” is 6" in said
    with pytest.raises(WizardError, match="1 to 300"):
        result.why("nobody")


def test_the_short_form_places_new_respondents_as_often_as_it_says():
    def respondents(seed):
        rng = np.random.default_rng(seed)
        telling = 2.0 * (np.arange(900)[:, None] % 3 == np.arange(12) % 3) + rng.normal(size=(900, 12))
        return pd.DataFrame(np.c_[rng.normal(size=(900, 6)), telling]).add_prefix("v")

    result, new = analyze(respondents(0), settings=QUICK | {"max_k": 4}), respondents(1)
    form = result.to_dict()["short_form"]
    assert 5 <= len(form["variables"]) <= 8
    assert all(int(name[1:]) >= 6 for name in form["variables"])
    with pytest.warns(UserWarning, match="short form"):
        placed = result.predict(new[form["variables"]])
    assert (placed == result.predict(new)).mean() == pytest.approx(form["hit_rate"], abs=0.03)
    with pytest.raises(WizardError, match="v0"):
        result.predict(new.drop(columns="v0"))


def test_the_hit_rate_of_noise_is_that_of_guessing():
    from engines.follow_up.short_form import short_form

    rng = np.random.default_rng(0)
    form = short_form(list(rng.normal(size=(200, 100, 1))), np.arange(100) % 2, np.ones(100), 5, 8, 0)
    assert form.hit_rates[-1] < 0.65


def test_the_answer_comes_first_and_nothing_twice(routes):
    for walk in routes.values():
        blocks = [
            repr(block) for each in report_sections(walk, "en") for block in each.blocks if hasattr(block, "title")
        ]
        assert len(set(blocks)) == len(blocks)
    sections = report_sections(routes["survey"], "en")
    assert [type(block).__name__ for block in sections[0].blocks[:4]] == ["Bullets", "Sizes", "Cards", "Profile"]
    ids = [each.id for each in sections]
    assert ids.index("trust") < ids.index("decisions") < ids.index("data")
    decided = [text_of(row[0]) for row in sections[ids.index("decisions")].blocks[0].rows]
    assert decided.count("Parameter count") == 1


@pytest.mark.usefixtures("no_report")
def test_the_summary_fits_a_screen_and_the_commands_to_reproduce_work(cli, walked, monkeypatch):
    blobs(400, k=20, p=20, gap=12).to_csv("a $b & c.csv", index=False)
    monkeypatch.setattr("wizard.cli.printing._console", lambda: Console(width=80))
    said = cli("run", "a $b & c.csv", "--out", "o", "--method", "kmeans", "--k", 20, "--set", "resamples=0")
    assert len(said.splitlines()) < 24
    assert "The report describes all 20." in said
    monkeypatch.chdir("o")
    for command in report_sections(walked(blobs()), "ja")[-1].blocks[1:4:2]:
        assert re.fullmatch(r"[\w .-]+ --lang ja", command.text)
        cli(*shlex.split(command.text)[1:])
    assert pd.read_csv("again/assignments.csv").cluster.equals(pd.read_csv("assignments.csv").cluster)


def test_the_exports_hold_the_users_text_as_text(cli, awkward_frame, no_report, few_pasted_rows):
    awkward_frame.to_csv("awkward.csv", index=False)
    cli(
        "run",
        "awkward.csv",
        "--out",
        "o",
        "--vars",
        ",".join(AWKWARD),
        "--k",
        2,
        "--set",
        "names==1+1,<r>&</r>",
        "--set",
        "resamples=0",
    )
    assert "report.pptx" in cli("export", "o", "--to", "pptx")
    assert "exists" in cli("export", "o", "--to", "pptx", "--out", "o/report.pptx", code=2)
    shapes = [shape for slide in pptx.Presentation("o/report.pptx").slides for shape in slide.shapes]
    sizes, *others = (shape.chart for shape in shapes if shape.has_chart)
    assert (list(sizes.plots[0].categories), sizes.series[0].values) == (["1: =1+1", "2: <r>&</r>"], (0.5, 0.5))
    assert "=1+1" in {label.split()[0] for label in others[0].plots[0].categories}
    assert "typing-tool.xlsx" in cli("export", "o", "--to", "typing")
    sheets = [openpyxl.load_workbook(io.BytesIO(each.part.chart_workbook.xlsx_part.blob)).active for each in others]
    assert "f" not in {cell.data_type for sheet in sheets for row in sheet for cell in row}
    cells = [cell for sheet in openpyxl.load_workbook("o/typing-tool.xlsx") for row in sheet for cell in row]
    assert {"=1+1", "1: =1+1", "2: <r>&</r>"} <= {cell.value for cell in cells if cell.data_type == "s"}
    assert not any(name in cell.value for cell in cells if cell.data_type == "f" for name in ("1+1", "<r>", "[/]"))
    assert "a $x_$ b" in {cell.text for shape in shapes if shape.has_table for cell in shape.table.iter_cells()}
    cli("export", "o", "--to", "docx", "--out", "r.docx", "--lang", "ja")
    document = docx.Document("r.docx")
    assert "クロス集計" in [paragraph.text for paragraph in document.paragraphs]
    assert {"<script>", "</td><img src=x>"} <= {cell.text for row in document.tables[0].rows for cell in row.cells}


def test_listed_members_run_from_typical_to_unusual():
    offsets = np.array([9, -9, 0, 6, -6, 3, -3])
    frame = pd.DataFrame({"x": np.r_[offsets, offsets + 100] + 0.5}, index=[f"town{n:02}" for n in range(14)])
    result = analyze(frame.rename_axis("town").reset_index(), method="hierarchical", k=2, settings=QUICK)
    for rows in result._state.portrayal.typical:
        assert np.abs(offsets[rows % 7]).tolist() == [0, 3, 3, 6, 6, 9, 9]
