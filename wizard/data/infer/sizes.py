"""Counts that mostly say how large each case is."""

from collections.abc import Sequence

import numpy as np

from engines.core.arrays import Floats, Ints
from wizard.data.infer.headings import hints
from wizard.data.variable import Variable
from wizard.errors import WizardError

SAMPLE = 5_000
UNEQUAL = 0.5  # the standard deviation of ln size, below which the cases are of much the same size
FOLLOWS = 0.7  # the correlation of the logarithms, above which a column mostly measures size
VARIES = 0.5  # of the size's spread: a rate or an average varies far less than a count does
FEWEST = 3  # columns
MOST_COLUMNS = 1_000


def amounts_to_divide(variables: Sequence[Variable], by: Variable | None, rows: Ints) -> list[Variable]:
    """The counts; rates and averages are left alone, unless there is nothing else."""
    numbers = [variable for variable in variables if variable.type == "continuous" and variable is not by]
    if not numbers:
        raise WizardError("variables.nothing_to_divide")
    return (_counts(numbers, by, rows) if by else numbers) or numbers


def find_size(variables: Sequence[Variable], rows: Ints, named: bool) -> tuple[list[Variable], Variable | None] | None:
    """The counts that follow one size, and the column that measures it; None for it if that is their sum.

    The parts of an animal follow its size too, but are no counts. So the rows must be `named`, or the parts add up.
    """
    rows = rows[:: len(rows) // SAMPLE + 1]
    columns = [v for v in variables if v.type == "continuous" and v.coding.numeric and not v.logged][:MOST_COLUMNS]
    wholes = [variable for variable in columns if _is_whole(variable.numbers()[rows])]
    columns = [variable for variable in wholes if _spread(_logs(variable, rows)) >= UNEQUAL]
    if sum(variable.role == "define" for variable in columns) < FEWEST - 1 or len(columns) < FEWEST:
        return None
    logs = np.column_stack([_logs(variable, rows) for variable in columns])
    filled = np.where(np.isnan(logs), np.nanmean(logs, axis=0), logs)
    sized = [v for v, each in zip(columns, filled.T, strict=True) if _correlation(each, filled.mean(axis=1)) >= FOLLOWS]
    if len(sized) < FEWEST - 1:
        return None
    values = np.nan_to_num(np.column_stack([variable.numbers()[rows] for variable in columns]))
    largest = int(values.sum(axis=0).argmax())
    # A total is the sum of the columns that follow it, or of those before it.
    runs = np.c_[values[:, largest + 1 :].cumsum(axis=1)[:, 1:], values[:, :largest][:, ::-1].cumsum(axis=1)[:, 1:]]
    is_total = bool((np.median(np.abs(runs / values[:, [largest]].clip(1) - 1), axis=0) < 0.01).any())
    people = [variable for variable in sized if "population" in hints(variable.name)]
    by = min(people, key=lambda variable: len(variable.name)) if people else columns[largest] if is_total else None
    defining = [variable for variable in variables if variable.role == "define" and variable.type == "continuous"]
    counts = _counts(defining, by, rows) if by else [variable for variable in columns if variable.role == "define"]
    enough = len(counts) >= FEWEST - bool(by) and 2 * len(sized) >= len(defining) and (is_total or len(sized) >= FEWEST)
    return (counts, by) if enough and (is_total or named) else None


def _counts(variables: Sequence[Variable], by: Variable, rows: Ints) -> list[Variable]:
    size = _logs(by, rows)

    def is_count(variable: Variable) -> bool:
        logs = _logs(variable, rows)
        varies = _spread(logs) >= VARIES * _spread(size) and not (variable.amounts()[rows] < 0).any()
        return varies and (_is_whole(variable.amounts()[rows]) or _correlation(logs, size) >= FOLLOWS)

    return [variable for variable in variables if variable is not by and is_count(variable)]


def _is_whole(values: Floats) -> bool:
    return not ((values % 1 > 0) | (values < 0)).any()


def _logs(variable: Variable, rows: Ints) -> Floats:
    values = variable.amounts()[rows]
    return np.log(np.where(values > 0, values, np.nan))


def _spread(logs: Floats) -> float:
    return float(np.nanstd(logs)) if np.isfinite(logs).any() else 0.0


def _correlation(first: Floats, second: Floats) -> float:
    both = np.isfinite(first + second)
    varied = both.sum() > 2 and np.ptp(first[both]) > 0 and np.ptp(second[both]) > 0
    return float(np.corrcoef(first[both], second[both])[0, 1]) if varied else 0.0
