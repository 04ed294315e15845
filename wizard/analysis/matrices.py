"""Recognising a table that is a matrix of distances or correlations, and not a list of cases."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from engines.core.arrays import Floats
from engines.hierarchical.matrix import check_distance_matrix
from engines.varclus.correlations import check_correlations
from wizard.data.cells.marks import fold
from wizard.data.dataset import Dataset
from wizard.locales import Message


@dataclass(frozen=True, eq=False)
class Matrix:
    kind: Literal["distances", "correlations"]
    names: tuple[str, ...]
    values: Floats


def find_matrix(dataset: Dataset) -> Matrix | Message | None:
    """A message says what is wrong with a table that has the look of a distance matrix."""
    table = dataset.table
    if len(table.names) - table.n_rows not in (0, 1):
        return None
    names = table.names[-table.n_rows :]
    square = np.column_stack([_numbers(dataset, name) for name in names])
    diagonal = np.diag(square)
    if (diagonal == 1).all() and not check_correlations(square).problem:
        return Matrix("correlations", names, square)
    if not (np.nan_to_num(diagonal) == 0).all() or np.isnan(square).all():
        return None
    check = check_distance_matrix(square)
    if check.matrix is not None:
        return Matrix("distances", names, check.matrix)
    if check.cell and list(map(fold, dataset.row_labels())) == list(map(fold, names)):
        return Message("walk.faulty_matrix", row=names[check.cell[0]], column=names[check.cell[1]])
    return None


def _numbers(dataset: Dataset, name: str) -> Floats:
    column = dataset.variables[name].column
    return np.full(len(column), np.nan) if column.values is None else column.spread(column.values)
