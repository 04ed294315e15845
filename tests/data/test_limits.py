import subprocess
import sys
import zipfile

import pytest
import xlsxwriter

from wizard.data import limits
from wizard.data.options import ReadOptions
from wizard.data.read.files import read_table
from wizard.errors import WizardError

ROWS = "a,b,c\n" + "1,2,x\n3,4,y\n" * 4


def refusal(path, **options):
    with pytest.raises(WizardError) as caught:
        read_table(path, ReadOptions(**options))
    assert caught.value.message.text("ja")
    return caught.value.message.key.removeprefix("reading.")


@pytest.mark.parametrize(
    ("text", "options", "key"),
    [
        ("", {}, "empty"),
        ("\n,,\n", {}, "empty"),
        ("a,b\n", {}, "no_rows"),
        ("<!DOCTYPE html><p>Sign in, please</p>", {}, "not_a_table"),
        (ROWS + "5,6,7,8\n" + ROWS[6:], {}, "long_row"),
        (ROWS + '5,6,"open\n' + ROWS[6:], {}, "open_quote"),
        (ROWS + "5,6,é\n", {"encoding": "ascii"}, "wrong_encoding"),
        (ROWS, {"encoding": "rot13"}, "unknown_encoding"),
        (ROWS, {"encoding": "utf-16"}, "wrong_encoding"),
        (ROWS, {"separator": "ab"}, "bad_separator"),
        (ROWS, {"decimal": ";"}, "bad_decimal"),
        (ROWS, {"header_row": -1}, "bad_header"),
        (ROWS, {"header_rows": 50}, "no_rows"),
        ("," * limits.MAX_COLUMNS + "\n", {}, "too_many_columns"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_mistakes_are_named(write, text, options, key):
    assert refusal(write(text), **options) == key


def test_files_that_are_not_there_or_not_tables(tmp_path, rng):
    assert refusal(tmp_path / "absent.csv") == "not_found"
    assert refusal(tmp_path) == "not_a_file"
    for name, start, key in [
        ("a.csv", b"", "binary"),
        ("a.xlsx", b"PK\x03\x04", "damaged"),
        ("a.xls", b"\xd0\xcf\x11\xe0", "damaged"),
        ("a.sav", b"", "damaged"),
        ("a.parquet", b"", "damaged"),
    ]:
        (tmp_path / name).write_bytes(start + rng.bytes(5000))
        assert refusal(tmp_path / name) == key


@pytest.mark.skipif(sys.platform != "linux", reason="caps the address space")
def test_oversized_files_are_refused_under_a_memory_cap(tmp_path, write):
    write("a\n" + "1\n" * (limits.MAX_ROWS + 1), "long.csv")
    with xlsxwriter.Workbook(tmp_path / "far.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write("A1", 1)
        sheet.write("XFD1048576", 2)
    with zipfile.ZipFile(tmp_path / "far.ods", "w") as archive:
        row = '<table:table-row table:number-rows-repeated="1000000">'
        cell = '<table:table-cell table:number-columns-repeated="1000" office:value-type="float"/>'
        archive.writestr("content.xml", f"<table:table>{row}{cell}</table:table-row></table:table>")
    with (
        zipfile.ZipFile(tmp_path / "packed.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/sharedStrings.xml", "w") as part,
    ):
        for _ in range(limits.MAX_UNPACKED_BYTES // 10**6 + 1):
            part.write(bytes(10**6))
    script = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9,) * 2)
from wizard.data.read.files import WizardError, read_table
for name in sys.argv[1:]:
    try:
        read_table(name)
    except WizardError as error:
        print(error.message.key.removeprefix("reading."))
"""
    paths = [tmp_path / name for name in ("long.csv", "far.xlsx", "far.ods", "packed.xlsx")]
    done = subprocess.run([sys.executable, "-c", script, *paths], capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["too_many_rows", "too_many_cells", "too_many_cells", "unpacks_too_large"]


def test_options_and_edits_load_nothing_heavy():
    script = "import sys, wizard.data.transforms.edits, wizard.data.read.files;"
    script += "print({'numpy', 'pandas'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"
