"""assignments.csv: every row of the input, in order, with its cluster."""

import codecs
from collections.abc import Iterator
from typing import BinaryIO

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from engines.core.arrays import Ints
from engines.core.progress import Tick, silent
from wizard.analysis.predictor import Assignment
from wizard.data.cells.series import index_labels, plain_series
from wizard.data.table import Table
from wizard.data.transforms.edits import why_left_out, why_unmet
from wizard.locales import Language

ASSIGNMENTS_NAME = "assignments.csv"
BATCH_CELLS = 1_000_000  # written at once, so that a long table is never copied whole
# A spreadsheet runs text that starts with one of these signs, unless it is a number or the sign alone.
FORMULA = r"^[ 　]*[=+\-@＝＋－＠\t\r]"
NUMBER = r"^[\s　]*([+\-＋－]+[\d０-９.,．\s%]*([eE][+\-]?\d+)?|-inf)[\s　]*$"


def numbered(assignment: Assignment, found: Ints, rows: int) -> pd.arrays.IntegerArray:
    whole = np.zeros(rows, np.int64)
    whole[assignment.rows] = found + 1
    return pd.arrays.IntegerArray(whole, whole == 0)


def added_columns(assignment: Assignment, index: pd.Index, language: Language) -> pd.DataFrame:
    """Clusters and classes are numbered from 1, and are missing where a row is unassigned."""
    added = pd.DataFrame({"cluster": numbered(assignment, assignment.labels, len(index))}, index)

    if assignment.names:
        names = {c: name or str(c) for c, name in enumerate(assignment.names, 1)}
        added["cluster_name"] = added["cluster"].map(names).astype("str")
    added["model_class"] = numbered(assignment, assignment.classes, len(index))
    for c, column in enumerate(() if assignment.membership is None else assignment.membership.T, 1):
        probability = np.full(len(index), np.nan)
        probability[assignment.rows] = column
        added[f"probability_{c}"] = probability
    why = np.full(len(index), -1, np.int8)
    causes = [(why_left_out(reason), rows) for reason, rows in assignment.left_out.items()]
    causes += [(why_unmet(each), rows) for each, rows in assignment.unmet]
    for code, (_, rows) in enumerate(causes):
        why[rows] = code
    reasons = pa.array([cause.text(language) for cause, _ in causes], pa.string())
    added["unassigned_reason"] = pd.array(reasons.take(pa.array(why, mask=why < 0)), "str")
    made = {name: values for name, values in assignment.made.items() if name not in added}
    return pd.concat([added, pd.DataFrame(made, index)], axis="columns") if made else added


def named_columns(table: Table, added: pd.DataFrame) -> dict[str, pd.Series]:
    """The table's own columns and then ours. One of its own that has the name of one of ours gets `_input`."""
    columns = {}
    labels = index_labels(table.cells)
    own = [(str(table.cells.index.name or "index"), pd.Series(labels))] if labels else []
    for name, series in (*own, *table.cells.items()):
        while name in added or name in columns:
            name = f"{name}_input"
        columns[str(name)] = series
    return columns | {str(name): series for name, series in added.items()}


def write_csv(file: BinaryIO, table: Table, added: pd.DataFrame, tick: Tick = silent) -> None:
    columns = named_columns(table, added.round(6))
    names = inert(pa.array(list(columns))).to_pylist()
    file.write(codecs.BOM_UTF8)  # without it, Japanese Excel takes the file for Shift-JIS
    for start, arrays in _batches(list(columns.values())):
        tick(start / table.n_rows)
        options = pyarrow.csv.WriteOptions(include_header=not start)
        pyarrow.csv.write_csv(pa.table(arrays, names=names), file, options)


def inert(texts: pa.Array) -> pa.Array:
    """With an apostrophe before any text that a spreadsheet would run as a formula."""
    risky = pc.match_substring_regex(texts, FORMULA)
    if not pc.any(risky).as_py():
        return texts
    risky = pc.and_not(risky, pc.match_substring_regex(texts, NUMBER))
    return pc.if_else(risky, pc.utf8_replace_slice(texts, 0, 0, "'"), texts)


def _batches(columns: list[pd.Series]) -> Iterator[tuple[int, list[pa.Array]]]:
    step = max(1, BATCH_CELLS // len(columns))
    for start in range(0, len(columns[0]), step):
        arrays = [pa.array(plain_series(series.iloc[start : start + step]), from_pandas=True) for series in columns]
        numeric = (pa.types.is_integer(array.type) or pa.types.is_floating(array.type) for array in arrays)
        yield start, [a if plain else inert(a.cast(pa.string())) for a, plain in zip(arrays, numeric, strict=True)]
