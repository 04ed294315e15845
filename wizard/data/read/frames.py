"""DataFrames and Parquet files, whose columns already have types."""

import os
from dataclasses import replace
from pathlib import Path

import msgspec
import pandas as pd
import pyarrow as pa

from wizard.data.cells.series import index_labels, label_text, plain_series
from wizard.data.limits import MAX_BYTES, check_shape
from wizard.data.options import ReadOptions
from wizard.data.table import Contents, Declared, Table, unique_names
from wizard.errors import WizardError

CODEBOOK = "cluster_wizard_codebook"  # Parquet has no place of its own for value labels
WHOLE = {pa.int64(): pd.Int64Dtype(), pa.uint64(): pd.UInt64Dtype()}  # or one null would round long IDs to floats


def frame_table(frame: pd.DataFrame, name: str) -> Table:
    check_shape(*frame.shape)
    if frame.empty:
        raise WizardError("reading.no_rows", name=name)
    contents = _named(frame)
    return Table(name, None, None, ReadOptions(), contents.cells, notices=contents.notices)


def write_parquet(table: Table, path: Path) -> None:
    import pyarrow.parquet as pq

    frame = pd.DataFrame({name: plain_series(series).array for name, series in table.cells.items()})
    if labels := index_labels(table.cells):
        frame.index = pd.Index(labels)
    cells = pa.Table.from_pandas(frame)
    attributes = {"PANDAS_ATTRS": msgspec.json.encode({CODEBOOK: table.codebook})} if table.codebook else {}
    with pa.OSFile(os.fsencode(path), "wb") as file:
        pq.write_table(cells.replace_schema_metadata({**cells.schema.metadata, **attributes}), file)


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
            return replace(_named(found.to_pandas(types_mapper=WHOLE.get)), codebook=codebook)
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError, msgspec.DecodeError, OSError) as error:
        raise WizardError("reading.damaged", name=path.name, detail=str(error)) from error


def _named(frame: pd.DataFrame) -> Contents:
    names, notices = unique_names(label_text(label) for label in frame.columns)
    return Contents(frame.set_axis(names, axis="columns"), notices=notices)
