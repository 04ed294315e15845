"""Columns of any pandas type as plain numbers or text."""

import hashlib

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from wizard.data.cells.marks import spell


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
    return [label_text(label) for label in frame.index]


def label_text(label: object) -> str:
    return " ".join(filter(None, map(spell, label))) if isinstance(label, tuple) else spell(label)


def cells_digest(cells: pd.DataFrame) -> str:
    """The SHA-256 of a table's names and cells. A table and its Parquet copy have the same."""
    digest = hashlib.sha256(repr((list(cells.columns), index_labels(cells))).encode())
    for _, series in cells.items():
        plain = plain_series(series)
        if plain.dtype.kind in "iuf":
            digest.update((plain.to_numpy("<f8", na_value=np.nan) + 0.0).tobytes())
            continue
        texts = pa.chunked_array(pa.array(plain, from_pandas=True)).cast(pa.large_string()).fill_null("")
        whole = pa.LargeListArray.from_arrays([0, len(texts)], texts.combine_chunks())
        digest.update(pc.binary_join(whole, pa.scalar("\0", pa.large_string()))[0].as_buffer())
    return digest.hexdigest()
