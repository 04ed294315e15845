"""Yes-or-no columns that are one question."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from engines.core.arrays import Ints
from wizard.data.coding import shared_stem, ticks
from wizard.data.variable import Variable

# Overlaps that chance would have given, by how many of two signs a set shows: a shared name, and one set in every row.
SURPRISE = (12, 5, 1)


def dummy_sets(variables: Sequence[Variable], rows: Ints) -> Iterator[list[str]]:
    """Runs of yes-or-no columns of which no row has two set, where that cannot be chance."""
    marks = {
        variable.name: found[rows] == 1
        for variable in variables
        if len(variable.levels) == 2 and not variable.made and (found := ticks(variable.column)) is not None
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
