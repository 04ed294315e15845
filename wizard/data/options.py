"""The choices that say how a file is read, and the words for types and roles. Imports nothing heavy."""

from typing import Literal

import msgspec

VariableType = Literal["continuous", "ordinal", "nominal", "id", "unused"]
Role = Literal["define", "describe", "label", "weight", "none"]
WeightKind = Literal["frequency", "sampling"]

TEXT_SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".dat")
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
STATISTICAL_SUFFIXES = (".sav", ".zsav", ".por", ".dta", ".sas7bdat", ".xpt")
PARQUET_SUFFIXES = (".parquet", ".pq")
SUFFIXES = TEXT_SUFFIXES + WORKBOOK_SUFFIXES + STATISTICAL_SUFFIXES + PARQUET_SUFFIXES

ENCODINGS = ("utf_8", "utf_16", "cp932", "gb18030", "big5hkscs", "cp949", "cp1252")
SEPARATORS = (",", ";", "\t", "|", " ")


class ReadOptions(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """How to read a file. None means "find out".

    The header is `header_rows` rows long and starts at row `header_row` of the file, counted from 1. With
    `header_rows=0` there is none, and the data start at `header_row`; `header_row=0` says the same of a whole file.
    """

    sheet: str | None = None
    header_row: int | None = None
    header_rows: int | None = None
    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None


class Reading(msgspec.Struct, frozen=True):
    """How an earlier file was read, so that another of its kind is read alike."""

    given: ReadOptions  # by the user
    settled: ReadOptions
    sha256: str
    columns: tuple[str, ...]  # a reading that finds most of these has found the table
