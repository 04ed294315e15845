"""Counts that mostly say how large each case is."""

from collections.abc import Sequence

import numpy as np

from engines.core.arrays import Floats, Ints
from wizard.data.infer.blocks import FEWEST, JUDGED_ROWS, parts_of
from wizard.data.infer.headings import hints
from wizard.data.variable import Variable
from wizard.errors import WizardError

UNEQUAL = 0.5  # the standard deviation of ln size, below which the cases are of much the same size
FOLLOWS = 0.7  # the correlation of the logarithms, above which a column mostly measures size,
GROWS = 0.35  # and below which it has little to do with size
VARIES = 0.5  # of the size's spread: a rate or an average varies far less than a count does


def amounts_to_divide(variables: Sequence[Variable], by: Variable | None, rows: Ints) -> list[Variable]:
    """The counts; rates and averages are left alone, unless there is nothing else."""
    numbers = [variable for variable in variables if variable.type == "continuous" and variable is not by]
    if not numbers:
        raise WizardError("variables.nothing_to_divide")
    return [each for each in numbers if not by or _is_count(each, by, rows)] or numbers


def find_size(
    measured: Sequence[Variable], others: Sequence[Variable], rows: Ints
) -> tuple[list[Variable], Variable | None]:
    """The counts that follow one size, if they are most of the `measured`; and the population or total that it is."""
    rows = rows[:: len(rows) // JUDGED_ROWS + 1]
    numbers = (each for each in (*measured, *others) if each.type == "continuous" and not each.logged)
    logs = {each: _logs(each, rows) for each in numbers if _is_whole(each.amounts()[rows])}
    logs = {each: own for each, own in logs.items() if _spread(own) >= UNEQUAL}
    if len(logs) < FEWEST:
        return [], None
    people = sorted((each for each in logs if "population" in hints(each.name)), key=lambda each: len(each.name))
    by = people[0] if people else max(logs, key=lambda each: np.nansum(each.amounts()[rows]))
    counts = [each for each in measured if each in logs and each is not by]
    following = [each for each in counts if _correlation(logs[each], logs[by]) >= FOLLOWS]
    if 2 * (len(following) + 1) < len(measured) or not following:
        return [], None
    if people and len(following) >= FEWEST - 1:
        growing = (each for each in measured if each is not by and _correlation(_logs(each, rows), logs[by]) >= GROWS)
        return [each for each in growing if _is_count(each, by, rows)], by
    parts = counts[parts_of(np.column_stack([each.amounts()[rows] for each in counts]), by.amounts()[rows])]
    if parts and 2 * len(parts) >= len(measured):
        return parts, by
    alike = [each for each in measured if each is by or each in following]
    return alike if len(alike) == len(measured) >= FEWEST else [], None


def _is_count(variable: Variable, by: Variable, rows: Ints) -> bool:
    logs, size, values = _logs(variable, rows), _logs(by, rows), variable.amounts()[rows]
    varies = _spread(logs) >= VARIES * _spread(size) and not (values < 0).any()
    return varies and (_is_whole(values) or _correlation(logs, size) >= FOLLOWS)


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
