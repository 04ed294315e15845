"""CSV and its kin."""

import codecs
import csv
import io
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as arrow_csv
from msgspec.structs import replace

from wizard.data.limits import MAX_LINE_BYTES, check_shape
from wizard.data.options import ENCODINGS, ReadOptions
from wizard.data.read import grid
from wizard.data.read.layout import SAMPLE_ROWS
from wizard.data.table import Contents
from wizard.errors import WizardError

BLOCK = 1 << 18
SAMPLE_CHARACTERS = 2 * MAX_LINE_BYTES
SNIFFED_LINES, SNIFFED_LINE = 40, 100_000
PREFERRED = ("\t", ";", "|", ",", " ")  # where two are equally regular: commas and spaces also stand within cells
QUOTED = re.compile(r'"[^"]*"|["\']')  # the sniffer goes by any quotation marks first, and is often misled by them
CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")


@dataclass(frozen=True)
class Top:
    """The first rows of a text file. `lines[i]` lines of the file come before row i."""

    rows: list[list[str]]
    lines: list[int]
    options: ReadOptions
    spaced: bool


def read_top(path: Path, options: ReadOptions, sample: bytes | None = None) -> Top:
    """Without a sample of the file's bytes this is a preview, which shows what it cannot decode as �."""
    if not options.encoding:
        options = replace(options, encoding=_encoding(sample or _survey(path, 16)[0], path))
    try:
        with _open(path, options, "replace") as file:
            text = file.read(SAMPLE_CHARACTERS // 32)
            if text.count("\n") < SAMPLE_ROWS + (options.header_row or 0):
                text += file.read(SAMPLE_CHARACTERS)
            cut = bool(file.read(1))
    except UnicodeError as error:
        raise WizardError("reading.wrong_encoding", name=path.name, encoding=options.encoding) from error
    if len(CONTROL.findall(text[:4000])) > 3 + len(text[:4000]) / 25:
        raise WizardError("reading.binary", name=path.name)
    if text.lstrip()[:200].lower().startswith(("<!doctype", "<html", "<?xml", '{"', "[{", "{\n", "[\n", "%pdf")):
        raise WizardError("reading.not_a_table", name=path.name)
    lines = io.StringIO(text, newline="").readlines()
    if cut and len(lines) < 3:
        raise WizardError("reading.long_line", name=path.name, limit=MAX_LINE_BYTES // 10**6)
    lines = lines[: -1 if cut else None]
    separator = options.separator or _separator(lines[:SAMPLE_ROWS])
    spaced = separator == " " or bool(re.search(re.escape(separator) + r' +"[^",;|\s]', "".join(lines[:SAMPLE_ROWS])))
    reader = _reader(lines, separator, spaced)
    rows, before = [], [0]
    for row in islice(reader, SAMPLE_ROWS + (options.header_row or 0)):
        check_shape(1, len(row))
        rows.append(row)
        before.append(reader.line_num)
    return Top(rows, before, replace(options, separator=separator, sheet=None), spaced)


def read_delimited(path: Path, options: ReadOptions, like: ReadOptions | None) -> Contents:
    sample, n_lines, quoted = _survey(path)
    top = read_top(path, options, sample)
    lines = [",".join(row) for row in top.rows if row]
    if not (options.separator or like) and top.options.separator == "," and _may_be_one_column(lines):
        raise WizardError("reading.one_or_two_columns", name=path.name, example=max(lines[1:], key=len))
    options, notices = grid.resolve(top.rows, top.options, path.name, like)
    header, start = grid.split(top.rows, options)
    lengths = [len(row) for row in top.rows[start:] if any(row)]
    if not lengths and len(top.rows) < SAMPLE_ROWS:
        raise WizardError("reading.no_rows", name=path.name)
    usual = max(set(lengths), key=lengths.count, default=1)
    width = max([usual, *map(len, header)])
    check_shape(n_lines - top.lines[start], width)
    # R writes no heading above its row names.
    if len(header) == 1 and len(header[0]) == width - 1 and all(row[-1] for row in top.rows[start:] if row):
        header = [["", *header[0]]]
    try:
        body = None if top.spaced else _read_regular(path, options, top.lines[start], width, quoted)
        if body is None:
            body = grid.gather(_ragged_rows(path, options, top.lines[start], width, top.spaced), width)
    except UnicodeError as error:
        raise WizardError("reading.wrong_encoding", name=path.name, encoding=options.encoding) from error
    if quoted and body.num_rows < n_lines - top.lines[start]:
        _check_quotes(body, options.separator or ",")
    return grid.assemble(top.rows, header, body, options, notices, path.name)


def _may_be_one_column(lines: list[str]) -> bool:
    """One heading, above what are either decimals or pairs."""
    numbers = all(re.fullmatch(r"-?\d+(,\d+)?", line) for line in lines[1:])
    return numbers and any("," in line for line in lines[1:]) and "," not in lines[0]


def _survey(path: Path, most_blocks: int | None = None) -> tuple[bytes, int, bool]:
    """In constant memory: the first block that is not plain ASCII, the number of lines, and whether any has quotes."""
    sample, lines, quoted = b"", 0, False
    with path.open("rb") as file:
        for block in islice(iter(lambda: file.read(BLOCK) + file.readline(BLOCK), b""), most_blocks):
            if file.peek(1)[:1] == b"\0":  # the second half of a UTF-16 line end
                block += file.read(1)
            if not sample or (sample.isascii() and not block.isascii()):
                sample = block
            lines += int(np.count_nonzero(np.frombuffer(block, np.uint8) == 10)) or block.count(b"\r")
            quoted = quoted or b'"' in block
            if b"\0" not in sample:  # in UTF-16, a byte of 10 need not end a line
                check_shape(lines - SAMPLE_ROWS, 1)
    return sample, lines, quoted


def _encoding(sample: bytes, path: Path) -> str:
    import chardet

    # Among lines of digits, a few headings weigh too little.
    telling = b"\n".join(line for line in sample.split(b"\n") if not line.isascii())
    found = chardet.detect(telling, include_encodings=(*ENCODINGS, "utf_8_sig"))["encoding"]
    if not found:
        raise WizardError("reading.binary", name=path.name)
    return codecs.lookup(found).name.replace("-", "_").removesuffix("_sig")


def _is_utf8(options: ReadOptions) -> bool:
    return codecs.lookup(options.encoding or "utf_8").name in ("utf-8", "utf-8-sig")


def _open(path: Path, options: ReadOptions, errors: str = "strict") -> io.TextIOWrapper:
    return path.open(encoding="utf_8_sig" if _is_utf8(options) else options.encoding, errors=errors, newline="")


def _separator(lines: list[str]) -> str:
    if lines and (hint := re.fullmatch(r'"?sep=(.)"?\s*', lines[0])):
        return hint[1]
    filled = [line.strip("\r\n") for line in lines if line.strip()]
    middle = filled[len(filled) // 4 : len(filled) - len(filled) // 4][:SNIFFED_LINES]  # clear of titles and footnotes
    sniffer = csv.Sniffer()
    sniffer.preferred = list(PREFERRED)
    try:
        return sniffer.sniff(
            "\n".join(QUOTED.sub("", line)[:SNIFFED_LINE] for line in middle), "".join(PREFERRED)
        ).delimiter
    except csv.Error:  # one column
        return ","


def _reader(lines: Iterable[str], separator: str, spaced: bool) -> Any:
    csv.field_size_limit(max(csv.field_size_limit(), 2**31 - 1))
    if separator == " ":
        lines = (line.strip() + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=spaced)


def _read_regular(path: Path, options: ReadOptions, skip: int, width: int, quoted: bool) -> pa.Table | None:
    """Arrow's reader, which is quick but takes only rows of equal length."""
    names = [str(j) for j in range(width)]
    encoding = "utf8" if _is_utf8(options) else options.encoding
    try:
        with pa.OSFile(os.fsencode(path)) as file:
            return arrow_csv.read_csv(
                file,
                arrow_csv.ReadOptions(
                    column_names=names, skip_rows=skip, encoding=encoding, block_size=max(1 << 20, width << 12)
                ),
                arrow_csv.ParseOptions(delimiter=options.separator, newlines_in_values=quoted),
                arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
            )
    except pa.ArrowInvalid:
        return None


def _ragged_rows(path: Path, options: ReadOptions, skip: int, width: int, spaced: bool) -> Iterator[list[str]]:
    """Short rows are padded later. A long one has slipped sideways, unless it is a note at the foot."""
    with _open(path, options) as file:
        reader = _reader(islice(file, skip, None), options.separator or ",", spaced)
        for row in reader:
            if any(cell.strip() for cell in row[width:]):
                if not grid.NOTE.match(row[0].casefold()):
                    raise WizardError("reading.long_row", line=skip + reader.line_num, cells=len(row), columns=width)
                row = [(options.separator or ",").join(row)]
            yield row[:width] or [" "]  # so that a blank line differs from a row of empty cells


def _check_quotes(body: pa.Table, separator: str) -> None:
    """A quotation mark left open swallows the rows below it into one cell."""
    for column in body.columns:
        cells = column.filter(pc.match_substring(column, "\n"))
        for cell in cells.to_pylist():
            lines = cell.splitlines()[1:]
            whole = sum(line.count(separator) >= body.num_columns - 1 for line in lines)
            if body.num_columns > 1 and whole > len(lines) / 2 and whole * (body.num_columns - 1) >= 4:
                raise WizardError("reading.open_quote", text=cell.splitlines()[0][:40])
