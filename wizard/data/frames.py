"""DataFrames and Parquet files, whose columns already have types."""

import hashlib
import os
from dataclasses import replace
from pathlib import Path

import msgspec
import pandas as pd
import pyarrow as pa

from wizard.data.edits import spell
from wizard.data.limits import MAX_BYTES, check_shape
from wizard.data.options import ReadOptions
from wizard.data.table import Contents, Declared, Table, unique_names
from wizard.errors import WizardError

CODEBOOK = "cluster_wizard_codebook"  # Parquet has no place of its own for value labels


def frame_table(frame: pd.DataFrame, name: str) -> Table:
    check_shape(*frame.shape)
    if frame.empty:
        raise WizardError("reading.no_rows", name=name)
    contents = _named(frame)
    return Table(name, None, None, ReadOptions(), contents.cells, notices=contents.notices)


def cells_digest(cells: pd.DataFrame) -> str:
    digest = hashlib.sha256(repr((list(cells.columns), index_labels(cells))).encode())
    for _, series in cells.items():
        plain = plain_series(series)
        digest.update(pd.util.hash_pandas_object(plain, index=False).to_numpy().tobytes())
        if isinstance(plain.dtype, pd.CategoricalDtype):
            digest.update(repr((list(plain.cat.categories), plain.cat.ordered)).encode())
    return digest.hexdigest()


def write_parquet(table: Table, path: Path) -> None:
    frame = pd.DataFrame({name: plain_series(series).array for name, series in table.cells.items()})
    if labels := index_labels(table.cells):
        frame.index = pd.Index(labels)
    if table.codebook:
        frame.attrs[CODEBOOK] = msgspec.to_builtins(table.codebook)
    with pa.OSFile(os.fsencode(path), "wb") as file:
        frame.to_parquet(file)


def read_parquet(path: Path, rows: int | None = None) -> Contents:
    import pyarrow.parquet as pq

    try:
        with pa.OSFile(os.fsencode(path)) as source, pq.ParquetFile(source) as file:
            about = file.metadata
            check_shape(about.num_rows, about.num_columns)
            if sum(about.row_group(i).total_byte_size for i in range(about.num_row_groups)) > MAX_BYTES:
                raise WizardError("reading.unpacks_too_large", name=path.name, limit=MAX_BYTES // 10**6)
            found = next(file.iter_batches(rows), file.schema_arrow.empty_table()) if rows else file.read()
            attributes = msgspec.json.decode((about.metadata or {}).get(b"PANDAS_ATTRS", b"{}"), type=dict)
            codebook = msgspec.convert(attributes.get(CODEBOOK, {}), dict[str, Declared])
            return replace(_named(found.to_pandas()), codebook=codebook)
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError, msgspec.DecodeError, OSError) as error:
        raise WizardError("reading.damaged", name=path.name, detail=str(error)) from error


def plain_series(series: pd.Series) -> pd.Series:
    """The column as numbers, as text, or as categories that are text."""
    if isinstance(series.dtype, pd.CategoricalDtype):
        labels = [spell(category) for category in series.cat.categories]
        if len(set(labels)) == len(labels):
            return series.cat.rename_categories(labels)
    elif isinstance(series.dtype, pd.SparseDtype):
        return plain_series(series.sparse.to_dense())
    elif series.dtype.kind in "iuf":
        return series.astype("float64") if series.dtype == "float16" else series
    elif series.dtype.kind == "m":
        return series.dt.total_seconds()
    elif series.dtype.kind in "bM":
        return series.astype("str")
    elif series.dtype != object and pd.api.types.is_string_dtype(series.dtype):
        return series
    return series.astype(object).map(spell, na_action="ignore").astype("str")


def index_labels(frame: pd.DataFrame) -> list[str]:
    """The index as text, if it names the rows and does not merely number them."""
    if frame.index.dtype.kind in "iuf":
        return []
    return [_joined(label) for label in frame.index]


def _named(frame: pd.DataFrame) -> Contents:
    names, notices = unique_names(_joined(label) for label in frame.columns)
    return Contents(frame.set_axis(names, axis="columns"), notices=notices)


def _joined(label: object) -> str:
    return " ".join(filter(None, map(spell, label))) if isinstance(label, tuple) else spell(label)
