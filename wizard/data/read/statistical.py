"""SPSS, Stata and SAS files: the cells keep their codes, and the labels go into the codebook."""

import sys
from pathlib import Path
from typing import Any

import pandas as pd

from wizard.data.cells.marks import spell
from wizard.data.limits import MAX_CELLS, MAX_ROWS, check_shape
from wizard.data.options import ReadOptions
from wizard.data.table import Contents, Declared
from wizard.errors import WizardError

READERS = {".sav": "sav", ".zsav": "sav", ".por": "por", ".dta": "dta", ".sas7bdat": "sas7bdat", ".xpt": "xport"}


def read_statistical(path: Path, encoding: str | None, rows: int | None = None) -> Contents:
    import pyreadstat

    kind = READERS[path.suffix.lower()]
    read = getattr(pyreadstat, f"read_{kind}")
    settings: dict[str, Any] = {}
    if encoding and kind != "por":
        settings["encoding"] = encoding.replace("_", "-")
    if kind == "sav":
        settings["user_missing"] = True
    if kind == "sas7bdat" and path.with_suffix(".sas7bcat").is_file():
        settings |= {"catalog_file": str(path.with_suffix(".sas7bcat"))}
    try:
        _, about = read(str(path), metadataonly=True, **settings)
        check_shape(about.number_rows or 0, about.number_columns)
        # Transport files do not state their length.
        most = 0 if about.number_rows else min(MAX_ROWS, MAX_CELLS // max(about.number_columns, 1)) + 1
        cells, about = read(str(path), row_limit=rows or most, **settings)
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError) as error:
        raise WizardError("reading.damaged", name=path.name, detail=str(error)) from error
    check_shape(*cells.shape)
    codebook = {
        name: Declared(
            description=about.column_names_to_labels.get(name) or "",
            labels={spell(code): label for code, label in about.variable_value_labels.get(name, {}).items()},
            missing=_user_missing(cells[name], about.missing_ranges.get(name, ())),
            missing_ranges=_ranges(cells[name], about.missing_ranges.get(name, ())),
            measure=about.variable_measure.get(name, ""),
        )
        for name in cells.columns
    }
    return Contents(cells, ReadOptions(encoding=encoding), codebook=codebook)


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
