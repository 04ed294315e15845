import codecs
import csv
import errno
import io
import re
import tempfile
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import openpyxl
import pandas as pd
import pytest

from wizard.errors import Cancelled
from wizard.report import workbook
from wizard.report.folder import write_files

AWKWARD = ["[/]", "身長[cm]", "<script>", "=1+1", "a $x_$ b", "_id"]


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, text):
        self.texts.append(text)


def test_users_text_stays_text_in_the_report(awkward_folder):
    page = Page(awkward_folder / "report.html")
    assert not {tag for tag, _ in page.tags} & {"script", "img", "r", "iframe"}
    typed = {*AWKWARD, "</td><img src=x>", "1: _first <b>", "=cmd|<script>alert(1)</script> [2J", "a&b 調査.csv"}
    assert typed <= set(page.texts)
    assert "\x1b" not in "".join(page.texts)


def test_the_report_refers_only_to_itself(awkward_folder):
    tags = Page(awkward_folder / "report.html").tags
    ids = [found["id"] for _, found in tags if "id" in found]
    links = {found[name] for _, found in tags for name in ("href", "src") if name in found} - {"data:,"}
    assert len(ids) == len(set(ids))
    assert links and links <= {f"#{name}" for name in ids}
    assert ("html", {"lang": "ja"}) in tags
    assert any(found.get("content", "").startswith("default-src 'none'") for _, found in tags)
    assert [found["id"] for tag, found in tags if tag == "section"][:3] == ["summary", "crosstab", "short_form"]


def test_every_figure_is_saved_twice_and_no_file_names_this_machine(awkward_folder):
    drawn = sum(tag == "svg" for tag, _ in Page(awkward_folder / "report.html").tags)
    svgs = sorted((awkward_folder / "figures").glob("*.svg"))
    assert len(svgs) == drawn + 2 > 5 and svgs[0].name == "01-summary-sizes.svg"
    for path in svgs:
        assert ElementTree.parse(path).getroot().tag.endswith("svg")
        assert path.with_suffix(".png").read_bytes().startswith(b"\x89PNG")
    for path in (path for path in awkward_folder.rglob("*") if path.is_file()):
        assert str(awkward_folder.parent).encode() not in path.read_bytes()
        assert b"site-packages" not in path.read_bytes()


def test_the_csv_opens_in_japanese_excel_and_keeps_every_cell(awkward_folder, awkward_frame):
    content = (awkward_folder / "assignments.csv").read_bytes()
    assert content.startswith(codecs.BOM_UTF8)
    written = list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))
    given = list(csv.reader(io.StringIO(awkward_frame.to_csv(index=False))))
    given[0][6] = "esc -->"  # a column's name loses its escape sequences when the file is read
    assert [row[: len(given[0])] for row in written] == [
        [re.sub("^(?=[=@])", "'", cell) for cell in row] for row in given
    ]
    assert {row[written[0].index("cluster_name")] for row in written[1:]} == {"_first <b>", "'=2+2 $x_$"}


def test_the_workbook_has_real_numbers_and_no_formula_or_link(awkward_folder, awkward_frame):
    book = openpyxl.load_workbook(awkward_folder / "report.xlsx")
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row if cell.value is not None]
    assert not [cell for cell in cells if cell.data_type not in "sn" or cell.hyperlink]
    assert {*AWKWARD, "=2+2 $x_$", "<r>&</r>", "http://example.invalid/"} <= {cell.value for cell in cells}
    rows = {name: values for name, *values in book["分類結果"].iter_cols(values_only=True)}
    assert rows["code"] == awkward_frame["code"].tolist()
    assert rows["身長[cm]"] == awkward_frame["身長[cm]"].tolist()
    assert set(rows["cluster"]) == {1, 2}
    assert [3 - cluster for cluster in rows["cluster"]] == rows["次点"]
    (means,) = (row for row in book["クロス集計"].iter_rows(values_only=True) if row[0] == "身長[cm]")
    assert means[2] == pytest.approx(awkward_frame["身長[cm]"].mean())


@pytest.mark.parametrize(("most", "first"), [(150, ["Row", "Name", "cluster"]), (100, None)])
def test_a_large_table_gives_the_workbook_fewer_columns_and_then_none(monkeypatch, most, first):
    monkeypatch.setattr(workbook, "MOST_CELLS", most)
    book, column = workbook.Book("en"), pd.Series(range(50))
    book.add_rows(dict.fromkeys(["Name", "a", "b", "cluster"], column), {"Name", "cluster"}, set(), lambda done: None)
    top, *rest = openpyxl.load_workbook(io.BytesIO(book.content())).active.iter_rows(values_only=True)
    assert (list(top), len(rest)) == (first, 50) if first else "assignments.csv" in top[0]


def test_only_a_column_of_plain_numbers_becomes_numbers():
    given = {"gaps": ["1.5", "NA", "-2"], "zeros": ["12", "007", "34"], "long": ["1" * 18, "2", "3"], "id": list("123")}
    book = workbook.Book("en")
    book.add_rows({name: pd.Series(cells) for name, cells in given.items()}, set(), {"id"}, lambda done: None)
    columns = openpyxl.load_workbook(io.BytesIO(book.content())).active.iter_cols(values_only=True)
    assert {name: cells for name, *cells in columns} == given | {"gaps": [1.5, "NA", -2]}


@pytest.mark.parametrize("name", ["towns", "variables", "regression"])
def test_other_kinds_of_result_are_saved_with_no_temporary_folder(routes, tmp_path, monkeypatch, name):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "absent"))
    shares = []
    write_files(routes[name], tmp_path, "en", shares.append)
    assert {"report.html", "report.xlsx", "result.json", "figures"} <= {path.name for path in tmp_path.iterdir()}
    assert shares == sorted(shares) and 0 <= shares[0] < shares[-1] <= 1


def contents(folder):
    return {path.relative_to(folder): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture
def saved(routes, tmp_path):
    """A folder that an earlier branch of the run was saved in, with a file of the user's own."""
    write_files(routes["regression"], tmp_path, "en", lambda done: None)
    (tmp_path / "figures" / "mine.png").write_bytes(b"mine")
    return contents(tmp_path)


@pytest.mark.parametrize("failing", ["write_bytes", "replace"])
def test_a_full_disk_or_an_open_workbook_leaves_the_earlier_results_whole(
    routes, tmp_path, monkeypatch, saved, failing
):
    works = getattr(Path, failing)

    def fail(path, other):
        if path.name == "report.xlsx":
            raise OSError(errno.EACCES, "In use")
        return works(path, other)

    monkeypatch.setattr(Path, failing, fail)
    with pytest.raises(OSError, match="In use"):
        write_files(routes["variables"], tmp_path, "en", lambda done: None)
    assert contents(tmp_path) == saved


def test_a_cancelled_save_changes_nothing_and_a_finished_one_leaves_nothing_stale(routes, tmp_path, saved):
    def tick(done):
        if done > 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        write_files(routes["variables"], tmp_path, "en", tick)
    assert contents(tmp_path) == saved
    write_files(routes["variables"], tmp_path, "en", lambda done: None)
    figures = {path.name for path in (tmp_path / "figures").iterdir()}
    assert "mine.png" in figures
    assert not [name for name in figures if "regression" in name]
    assert not list(tmp_path.glob(".*"))
