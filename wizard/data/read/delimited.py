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
from wizard.data.options import ENCODINGS, SEPARATORS, ReadOptions
from wizard.data.read import grid
from wizard.data.read.layout import SAMPLE_ROWS
from wizard.data.table import Contents
from wizard.errors import WizardError

BLOCK = 1 << 18
SAMPLE_CHARACTERS = 2 * MAX_LINE_BYTES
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
    return grid.assemble(header, body, options, notices, path.name)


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
    from charset_normalizer import from_bytes

    # Tables are not prose, so no reading is thrown out as too messy, and UTF-8 is never valid by chance.
    matches = from_bytes(sample, cp_isolation=list(ENCODINGS), threshold=float("inf"))
    if not matches:
        raise WizardError("reading.binary", name=path.name)
    return "utf_8" if any("utf_8" in match.could_be_from_charset for match in matches) else matches[0].encoding


def _is_utf8(options: ReadOptions) -> bool:
    return codecs.lookup(options.encoding or "utf_8").name in ("utf-8", "utf-8-sig")


def _open(path: Path, options: ReadOptions, errors: str = "strict") -> io.TextIOWrapper:
    return path.open(encoding="utf_8_sig" if _is_utf8(options) else options.encoding, errors=errors, newline="")


def _separator(lines: list[str]) -> str:
    if lines and (hint := re.fullmatch(r'"?sep=(.)"?\s*', lines[0])):
        return hint[1]
    sample = "".join(line if len(line) < 1000 else line[:1000] + "\n" for line in lines[:60])
    filled = [line for line in sample.splitlines() if line.strip()]
    found = [mark for mark in SEPARATORS[:-1] if 3 * sum(mark in line for line in filled) > len(filled)]
    if not found:
        widths = {len(row) for row in _reader(filled[1:], " ", True)}
        return " " if len(widths) == 1 and widths != {1} and re.search(r"\d\s+-?\d", filled[-1]) else ","
    if len(found) == 1:
        # One column of decimal commas has no comma in its header.
        lone = found == [","] and "," not in filled[0] and all(re.fullmatch(r"-?\d+(,\d+)?", x) for x in filled[1:])
        return ";" if lone else found[0]
    from clevercsv import Detector

    dialect = Detector().detect(sample.replace("\0", ""), delimiters=found)
    return dialect.delimiter if dialect and dialect.delimiter else found[-1]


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
