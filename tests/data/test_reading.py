import csv
import hashlib

import numpy as np
import pandas as pd
import pyreadstat
import pytest
import xlsxwriter

from tests.tables import recipe, typed_table
from wizard.data.options import ReadOptions
from wizard.data.read.files import from_frame, preview, read_table, save_table
from wizard.errors import WizardError

BODY = "".join(f"p{i},{i * 7 % 11}.5,{i * 5 % 13 + 20}\n" for i in range(12))
CLEAN = "name,x,y\n" + BODY
WORDS = "".join(f"{'yes' if i % 2 else 'no'},{'abc'[i % 3]},{'uv'[i % 5 > 1]},{'pq'[i % 4 > 1]}\n" for i in range(24))


def test_public_files_have_their_listed_shapes_and_read_the_same_again(shared):
    with (shared / "files/index.tsv").open(encoding="utf-8") as file:
        listed = list(csv.DictReader(file, delimiter="\t"))
    assert listed
    for entry in listed:
        table = read_table(shared / "files" / entry["file"])
        assert table.cells.shape == (int(entry["rows"]), int(entry["columns"])), entry["file"]
        assert read_table(table.path, table.options).cells.equals(table.cells)


@pytest.mark.parametrize(
    "text",
    [
        "Survey of 2024\n\n" + CLEAN,
        "Survey of 2024,,\n,,\n" + CLEAN,
        "Exported by,Sato\nDate,2024-01-05\n" + CLEAN,
        "Exported by,Sato\nRows,12\n\n" + CLEAN,
        "sep=;\n" + CLEAN.replace(",", ";"),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", "|"),
        CLEAN.replace(",", "   "),
        CLEAN.replace("\n", ",\n") + ",,,\n,,,\n",
        CLEAN.replace("p3", "\n  \n,,\np3"),
        CLEAN.replace("p6", "name,x,y\np6"),
        ",Size,Size\n" + CLEAN,
        "name,x,y\n,cm,kg\n" + BODY,
        CLEAN + "\nSource: a ministry, an agency, a bureau, and others\nProvisional\n",
        CLEAN + "注）速報値,,\n",
        '"A title\non two lines"\n' + CLEAN,
        "```csv\n" + CLEAN + "```\n",
    ],
)
def test_the_table_is_found_in_its_surroundings(write, text):
    table = read_table(write(text))
    assert table.cells.to_csv(index=False, lineterminator="\n") == CLEAN
    assert read_table(table.path, table.options).cells.equals(table.cells)


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        (BODY, ("column_1", "column_2", "column_3"), 12),
        ("x,y\n" + BODY, ("column_1", "x", "y"), 12),
        ("name,2019,2020\n" + BODY, ("name", "2019", "2020"), 12),
        ("a,a,a (2)\n" + BODY, ("a", "a (3)", "a (2)"), 12),
        ("地域,人口,\n,男,女\n" + BODY, ("地域", "人口 男", "人口 女"), 12),
        ("0,1\n" + "1.5,2.5\n3.5,0.5\n" * 5, ("0", "1"), 10),
        ("x\n1.5\n2.5\n4\n", ("x",), 3),
        (",x\na,1\nb,2\nc,4\n", ("column_1", "x"), 3),
        ("w,x,y,z\n" + WORDS, ("w", "x", "y", "z"), 24),
        ("Part 1,,Part 2,\nw,x,y,z\n" + WORDS, ("w", "x", "y", "z"), 24),
        ("Smoke?,Pets,,Car?\nResponse,Cat,Dog,Response\n" + WORDS, ("Smoke?", "Pets Cat", "Pets Dog", "Car?"), 24),
        (
            "Q0,Q1,Q2\nWho?,How tall?,How old?\n" + ",".join(['"{""ImportId"":""Q""}"'] * 3) + "\n" + BODY,
            ("Who?", "How tall?", "How old?"),
            12,
        ),
        ("Q1,Q2,Q3,Q4\nSmoke?,Pet?,Town?,Car?\n" + WORDS, ("Smoke?", "Pet?", "Town?", "Car?"), 24),
        ("Q1,Q2,,Q3\nResponse,a,b,Response\n" + WORDS, ("Q1", "Q2 a", "Q2 b", "Q3"), 24),
        ("name,x,y\np,,\nq,NA,NA\n" + BODY + "r,,\ns\n", ("name", "x", "y"), 16),
        ("name,x,y\np,refused,absent\n" + BODY, ("name", "x", "y"), 13),
        ("name,x,y\np,1.5,\n\nq,NA,tbd\n" + BODY, ("name", "x", "y"), 14),
        ("x,y\n1.5,2\n,\n2.5,3\n1.5,7\n", ("x", "y"), 4),
    ],
)
def test_headers_are_named_and_no_data_row_is_lost(write, text, names, rows):
    table = read_table(write(text))
    assert (table.names, table.n_rows) == (names, rows)
    assert read_table(table.path, table.options).cells.equals(table.cells)


@pytest.mark.parametrize(
    ("encoding", "word"),
    [
        ("utf-8", "Zürich €"),
        ("utf-8", "K\ufffdln"),
        ("utf-16", "東京都"),
        ("cp932", "髙橋さんの身長①"),
        ("gb18030", "广州市人口统计"),
        ("cp1252", "Größe München"),
    ],
)
def test_encodings(write, encoding, word):
    assert read_table(write(CLEAN.replace("name", word), encoding=encoding)).names[0] == word


def test_the_encoding_is_found_from_text_far_down_the_file(write):
    table = read_table(write(CLEAN + BODY * 3000 + "北海道のみなさん,1.5,2\n", encoding="cp932"))
    assert table.cells.iloc[-1, 0] == "北海道のみなさん"


def test_cells_are_unchanged_and_the_hash_is_of_the_bytes(write):
    path = write('code,x,note\n007, 1.50,"a, ""b""\nc"\n010,NA,=1+1\n020,２,\n')
    table = read_table(path)
    assert table.cells.to_numpy().tolist() == [["007", " 1.50", 'a, "b"\nc'], ["010", "NA", "=1+1"], ["020", "２", ""]]
    assert table.sha256 == hashlib.sha256(path.read_bytes()).hexdigest()


def test_an_e_stat_table(write, by_default):
    places = ["全国", "北海道", "青森県", "岩手県", "宮城県", "秋田県", "山形県"]
    rows = [
        f'{i:02}000,{place},"{9 - i},{i}20",{"…" if i == 3 else f"▲{i}.5"},{i * i}.2%' for i, place in enumerate(places)
    ]
    top = "統計名：,人口推計\n表番号：,003\n\n,,人口,,割合\n地域コード,地域,総数,増減,割合\n,,千人,千人,%\n"
    table = read_table(write(top + "\n".join(rows) + "\n\n資料：総務省\n※ 速報値\n", encoding="cp932"))
    dataset = by_default(typed_table(table))
    encoded = dataset.encode()
    assert encoded.continuous_names == ("総数", "増減", "割合")
    np.testing.assert_array_equal(encoded.continuous[1:3], [[7220, -2.5, 4.2], [6320, np.nan, 9.2]])
    assert dataset.row_labels(encoded.left_out["total_row"]) == ["全国"]


def test_a_doubtful_decimal_mark_is_told_and_can_be_set(write):
    path = write("a;b\n1,250;3\n2,500;4\n7,125;9\n")
    assert "reading.doubtful_decimal" in [notice.key for notice in read_table(path).notices]
    assert typed_table(read_table(path)).numbers("a")[0] == 1.25
    assert typed_table(read_table(path, ReadOptions(decimal="."))).numbers("a")[0] == 1250


def test_the_users_options_stand(write):
    assert read_table(write(CLEAN), ReadOptions(header_row=0)).n_rows == 13
    assert read_table(write(BODY), ReadOptions(header_row=2)).names == ("p1", "7.5", "25")
    assert read_table(
        write("名前:x\nあ:1\n", encoding="euc_jp"), ReadOptions(encoding="euc_jp", separator=":")
    ).names == ("名前", "x")


def test_a_workbook_with_a_cover_and_a_table_off_the_corner(tmp_path):
    path = tmp_path / "book.xlsx"
    with xlsxwriter.Workbook(path) as book:
        book.add_worksheet("cover").write(0, 0, "About this file")
        sheet = book.add_worksheet("data")
        for i, row in enumerate([["code", "x"], *([f"0{i}", i * 1.5] for i in range(8))]):
            sheet.write_row(i + 2, 1, row)
    table = read_table(path)
    assert (table.sheets, table.options.sheet, table.options.header_row) == (("cover", "data"), "data", 3)
    assert table.cells.iloc[2].tolist() == ["02", "3"]
    assert preview(path, ReadOptions(sheet="cover")).rows == (("About this file",),)
    with pytest.raises(WizardError, match="cover, data"):
        read_table(path, ReadOptions(sheet="Data 2"))


def test_preview_shows_a_file_whose_table_cannot_be_read(write):
    shown = preview(write(CLEAN), ReadOptions(header_row=99))
    assert shown.rows[0] == ("name", "x", "y")
    assert shown.problem.key == "reading.header_past_end"
    garbled = preview(write("名前,x\nあ,1\n", encoding="cp932"), ReadOptions(encoding="utf-8"))
    assert "\ufffd" in garbled.rows[0][0]
    assert len(preview(write(CLEAN + BODY * 100)).rows) == 30


@pytest.fixture
def varied(rng):
    n = 60
    return pd.DataFrame(
        {
            "name": [f"person {chr(97 + i % 26)}{chr(97 + i // 26)}" for i in range(n)],
            "身長[cm]": rng.normal(170, 8, n).round(2),
            "[/]": np.where(rng.random(n) < 0.2, np.nan, rng.integers(1, 5, n)),
            "a $x_$ b": rng.choice(["Agree", "Neutral", "Disagree", None], n),
            "<b>": rng.random(n) < 0.5,
            "_id": pd.array(rng.permutation(n) + 100, "Int64"),
            "when": pd.date_range("2024-01-01", periods=n),
        }
    )


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "ods", "parquet"])
def test_every_format_types_and_encodes_as_the_frame_does(tmp_path, varied, suffix):
    path = tmp_path / f"table.{suffix}"
    getattr(varied, {"csv": "to_csv", "parquet": "to_parquet"}.get(suffix, "to_excel"))(path, index=False)
    ours, theirs = typed_table(read_table(path)), typed_table(from_frame(varied))
    summary = [[(v.name, v.type, v.role, v.levels, v.n_missing) for v in d.variables.values()] for d in (ours, theirs)]
    assert summary[0] == summary[1]
    assert [row[1] for row in summary[0]] == ["id", "continuous", "ordinal", "ordinal", "nominal", "id", "unused"]
    np.testing.assert_array_equal(ours.encode().continuous, theirs.encode().continuous)
    np.testing.assert_array_equal(ours.encode().codes, theirs.encode().codes)
    assert preview(path).rows[0] == tuple(varied.columns)


def test_a_saved_frame_is_typed_identically(tmp_path, varied):
    frame = varied.set_index("name").assign(
        ordered=pd.Categorical([3, 1, 2] * 20, [3, 2, 1], ordered=True),
        cut=pd.cut(varied["身長[cm]"].to_numpy(), 3),
        mixed=[1, "2", 3.0, None] * 15,
    )
    frame[7] = pd.array([True, None, False] * 20, "boolean")
    table = from_frame(frame)
    save_table(table, tmp_path / "saved.parquet")
    before, after = typed_table(table), typed_table(read_table(tmp_path / "saved.parquet"))
    assert recipe(before).ingredients == recipe(after).ingredients
    assert before.table.cells_digest == after.table.cells_digest
    assert before.row_labels() == after.row_labels()
    assert before.variables["ordered"].levels == ("3", "2", "1")
    assert table.cells.index.equals(frame.index)
    assert table.sha256 == from_frame(frame.copy()).sha256 != from_frame(frame.iloc[::-1]).sha256


@pytest.mark.parametrize("suffix", ["sav", "dta"])
def test_value_labels_and_user_missing_codes(tmp_path, suffix):
    frame = pd.DataFrame({"q": [1, 2, 3, 9] * 10, "job": [1, 2, 5, 5] * 10, "pay": np.arange(40) * 1.5})
    labels = {"q": {1: "Agree", 2: "Neutral", 3: "Disagree", 9: "No answer"}, "job": {1: "Cook", 2: "Vet", 5: "Pilot"}}
    extra = {"missing_ranges": {"pay": [{"lo": 57, "hi": 99}]}} if suffix == "sav" else {}
    getattr(pyreadstat, f"write_{suffix}")(frame, tmp_path / f"t.{suffix}", variable_value_labels=labels, **extra)
    dataset = typed_table(read_table(tmp_path / f"t.{suffix}"))
    q, job, pay = dataset.variables.values()
    assert (q.type, q.levels, q.n_missing) == ("ordinal", ("Agree", "Neutral", "Disagree"), 10)
    assert (job.type, job.levels) == ("nominal", ("Cook", "Vet", "Pilot"))
    assert pay.n_missing == (2 if extra else 0)
    assert dataset.table.cells["q"][3] == 9


def test_a_sas_transport_file(tmp_path):
    pyreadstat.write_xport(pd.DataFrame({"x": [1.5, 2.5, 7.0]}), tmp_path / "t.xpt")
    assert typed_table(read_table(tmp_path / "t.xpt")).numbers("x").tolist() == [1.5, 2.5, 7.0]


def test_one_heading_above_commas_is_asked_about(write):
    path = write("x\n1,5\n2,5\n4\n")
    with pytest.raises(WizardError, match="one column with decimal commas"):
        read_table(path)
    assert typed_table(read_table(path, ReadOptions(separator=";"))).numbers("x").tolist() == [1.5, 2.5, 4]
