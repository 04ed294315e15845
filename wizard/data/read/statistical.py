"""SPSS, Stata and SAS files: the cells keep their codes, and the labels go into the codebook."""

import codecs
import re
import sys
from pathlib import Path
from typing import Any

import pandas as pd

from wizard.data.cells.marks import spell
from wizard.data.limits import MAX_CELLS, MAX_ROWS, check_shape
from wizard.data.options import ReadOptions
from wizard.data.table import Contents, Declared
from wizard.errors import WizardError

DATED = re.compile(r"[AEJS]?DATE|YMDHMS|%-?t[cCd]")
READERS = {".sav": "sav", ".zsav": "sav", ".por": "por", ".dta": "dta", ".sas7bdat": "sas7bdat", ".xpt": "xport"}


def read_statistical(path: Path, encoding: str | None, rows: int | None = None) -> Contents:
    import pyreadstat

    kind = READERS[path.suffix.lower()]
    read = getattr(pyreadstat, f"read_{kind}")
    settings: dict[str, Any] = {}
    if encoding and kind != "por":
        settings["encoding"] = codecs.lookup(encoding).name.replace("_", "-")  # as iconv spells it
    if kind == "sav":
        settings["user_missing"] = True
    if kind == "sas7bdat" and path.with_suffix(".sas7bcat").is_file():
        settings |= {"catalog_file": str(path.with_suffix(".sas7bcat")), "formats_as_category": False}
    try:
        _, about = read(str(path), metadataonly=True, **settings)
        check_shape(about.number_rows or 0, about.number_columns)
        # Transport files do not state their length.
        most = 0 if about.number_rows else min(MAX_ROWS, MAX_CELLS // max(about.number_columns, 1)) + 1
        try:
            cells, about = read(str(path), row_limit=rows or most, **settings)
        except OverflowError:  # pyreadstat fails on a date beyond Python's range
            cells, about = read(str(path), row_limit=rows or most, disable_datetime_conversion=True, **settings)
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError) as error:
        if isinstance(error, UnicodeError) or re.search("encoding|character set", str(error)):
            raise WizardError("reading.other_encoding", name=path.name) from error
        raise WizardError("reading.damaged", name=path.name, detail=str(error)) from error
    check_shape(*cells.shape)
    codebook = {
        name: Declared(
            description=about.column_names_to_labels.get(name) or "",
            labels=_labels(cells[name], about.variable_value_labels.get(name, {})),
            missing=_user_missing(cells[name], about.missing_ranges.get(name, ())),
            missing_ranges=_ranges(cells[name], about.missing_ranges.get(name, ())),
            measure="date"
            if DATED.match(about.original_variable_types.get(name) or "")
            else about.variable_measure.get(name, ""),
        )
        for name in cells.columns
    }
    return Contents(cells, ReadOptions(encoding=encoding), codebook=codebook)


def _labels(series: pd.Series, labels: dict[Any, str]) -> dict[str, str]:
    """Stata's and SAS's tagged missing values, such as .d, have a letter for their code."""
    numeric = series.dtype.kind in "iuf"
    return {spell(code): label for code, label in labels.items() if not (numeric and isinstance(code, str))}


def _ranges(series: pd.Series, ranges: list[dict[str, Any]]) -> tuple[tuple[float, float], ...]:
    """SPSS's LOWEST and HIGHEST come as infinities, which JSON cannot hold."""
    wide = [span for span in ranges if span["lo"] != span["hi"] and series.dtype.kind in "iuf"]
    return tuple((max(span["lo"], -sys.float_info.max), min(span["hi"], sys.float_info.max)) for span in wide)


def _user_missing(series: pd.Series, ranges: list[dict[str, Any]]) -> tuple[float | str, ...]:
    codes: list[float | str] = []
    for span in ranges:
        if span["lo"] == span["hi"]:
            codes.append(span["lo"])
        elif series.dtype.kind in "iuf":
            codes += sorted(series[series.between(span["lo"], span["hi"])].unique().tolist())
    return tuple(codes)
