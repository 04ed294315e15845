"""Columns that say the same thing: sets of dummies, and copies."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np
import pandas as pd

from engines.core.arrays import Floats, Ints
from wizard.data.coding import shared_stem, ticks
from wizard.data.variable import Variable

SAMPLE = 2_000
FEWEST_UNUSUAL = 5  # answers; two columns with fewer may agree by chance
# Overlaps that chance would have given, by how many of two signs a set shows: a shared name, and one set in every row.
SURPRISE = (12, 5, 1)


def dummy_sets(variables: Sequence[Variable], rows: Ints) -> Iterator[list[str]]:
    """Runs of yes-or-no columns of which no row has two set, where that cannot be chance."""
    marks = {
        variable.name: found[rows] == 1
        for variable in variables
        if len(variable.levels) == 2
        and variable.reason.key != "variables.made_from"
        and (found := ticks(variable.column)) is not None
    }
    for binary, run in groupby((variable.name for variable in variables), marks.__contains__):
        names, start = list(run), 0
        while binary and start < len(names) - 1:
            taken, end = marks[names[start]].copy(), start + 1
            while end < len(names) and not (taken & marks[names[end]]).any():
                taken |= marks[names[end]]
                end += 1
            found_set = names[start:end]
            shares = np.array([marks[name].mean() for name in found_set])
            surprise = len(rows) * (shares.sum() ** 2 - shares @ shares) / 2
            stem = shared_stem(found_set)
            named = bool(stem) and not any(name.startswith(stem) for name in names[end : end + 1] + names[:start][-1:])
            signs = int(named) + int(taken.all())
            if len(found_set) > (1 if signs else 2) and surprise >= SURPRISE[signs]:
                yield found_set
                start = end - 1
            start += 1


def copies(variables: Sequence[Variable], rows: Ints) -> Iterator[tuple[str, str]]:
    """(copy, original) for a column that is an earlier one again, in other units or with other labels."""
    sample = rows[:: len(rows) // SAMPLE + 1]
    seen: dict[bytes, list[Variable]] = {}
    for variable in variables:
        # Short columns of few answers agree by chance.
        if len(rows) < (20 + 2 * np.log2(len(variables)) if variable.categorical else 5):
            continue
        pattern = _pattern(variable, sample)
        if not (np.abs(pattern) > 0).any():
            continue
        alike = seen.setdefault((np.fmin(pattern[:200], 9).round(4) + 0.0).tobytes(), [])
        full = _pattern(variable, rows) if alike else pattern
        original = next(
            (v for v in alike[:10] if np.allclose(_pattern(v, rows), full, atol=1e-7, equal_nan=True)), None
        )
        if original and not (variable.categorical and np.count_nonzero(full != np.median(full)) < FEWEST_UNUSUAL):
            yield variable.name, original.name
        else:
            alike.append(variable)


def _pattern(variable: Variable, rows: Ints) -> Floats:
    """The column without its labels, or without its unit and direction."""
    if variable.categorical:
        codes = variable.codes()[rows]
        return np.where(codes < 0, -1.0, pd.factorize(codes)[0])
    values = variable.numbers()[rows]
    given = values[~np.isnan(values)]
    if not len(given) or given.min() == given.max():
        return np.zeros(len(rows))
    direction = np.sign(given[np.argmax(given != given[0])] - given[0])
    return (values - given[0]) / np.ptp(given) * direction
