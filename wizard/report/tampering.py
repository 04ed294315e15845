"""Whether the rows saved in a folder are still those that its log gives."""

import io
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from wizard.analysis.outputs import assignment_of
from wizard.analysis.walk import Walk
from wizard.data.read.files import read_table
from wizard.errors import WizardError
from wizard.locales import Message
from wizard.log.reader import Log
from wizard.log.records import FORMAT
from wizard.log.sources import COPY_NAME
from wizard.report.assignments import ASSIGNMENTS_NAME, added_columns, write_csv

DRIFT = 0.02  # in a probability: another processor stops a flat likelihood at a slightly different point


def edited_files(log: Log, walk: Walk) -> Iterator[Message]:
    """`walk` has replayed the log to the same result. A file that was deleted is not an edited one."""
    folder, table = log.path.parent, walk.request.table
    if not (folder / "result.json").exists():
        return
    if table.path and (folder / COPY_NAME).exists() and _digest(folder / COPY_NAME) != table.cells_digest:
        yield Message("session.copy_changed", name=table.name)
    if walk.state.result and (folder / ASSIGNMENTS_NAME).exists():
        expected = io.BytesIO()
        output = walk.state.dataset.output
        write_csv(expected, output, added_columns(assignment_of(walk.state), output.cells.index, "en"))
        if where := _first_difference(folder / ASSIGNMENTS_NAME, expected, log):
            # Without the original, the copy is all there is to compare with, and either may be the edited one.
            doubt = table.path is None and log.header.data.cells is None
            yield Message("session.rows_or_copy_changed" if doubt else "session.assignments_changed", where=where)


def _digest(copy: Path) -> str | None:
    try:
        return read_table(copy).cells_digest
    except WizardError:
        return None


def _first_difference(path: Path, expected: io.BytesIO, log: Log) -> Message | None:
    try:
        saved, fresh = (_as_text(source) for source in (path, io.BytesIO(expected.getvalue())))
    except (OSError, ValueError) as error:
        return Message("session.differs_unreadable", problem=str(error)[:200])
    if len(saved) != len(fresh):
        return Message("session.differs_rows", saved=len(saved), rows=len(fresh))
    names = list(dict.fromkeys([*saved, *fresh]))
    if log.header.format < FORMAT:  # of the columns that it added, only the division means what it did
        of_segments = log.header.format == 2 and "segment" in saved and "segment" not in fresh
        saved = saved.assign(cluster=saved["segment"]) if of_segments else saved
        names = list(fresh.columns[: fresh.columns.get_loc("cluster") + 1])
    for name in names:
        if name not in saved or name not in fresh:
            return Message("session.differs_column", name=name)
        if len(rows := np.flatnonzero(_differs(name, saved[name], fresh[name]))):
            return Message("session.differs_cell", name=name, row=int(rows[0]) + 1, rows=len(rows))
    return None


def _as_text(source: Path | io.BytesIO) -> pd.DataFrame:
    return pd.read_csv(source, dtype=str, na_filter=False, encoding="utf-8-sig", skip_blank_lines=False)


def _differs(name: str, saved: pd.Series, fresh: pd.Series) -> np.ndarray:
    if name == "unassigned_reason":  # in the language of the run
        return ((saved == "") != (fresh == "")).to_numpy()
    if name.startswith("probability_") and name[-1].isdecimal():
        was, now = (pd.to_numeric(each, errors="coerce") for each in (saved, fresh))
        return ~np.isclose(was, now, rtol=0, atol=DRIFT, equal_nan=True)
    return (saved != fresh).to_numpy()
