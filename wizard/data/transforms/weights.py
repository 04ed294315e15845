"""What a column's values say about it as weights."""

from collections.abc import Sequence

import numpy as np

from engines.core.arrays import Ints
from wizard.data.infer.headings import hints
from wizard.data.options import WeightKind
from wizard.data.variable import Variable

MOST_TABULATED = 30  # variables
SMALL_COUNT = 5  # a table of frequencies has some cell this small, where expansion weights have none


def kind_of(variable: Variable, others: Sequence[Variable], rows: Ints) -> WeightKind:
    """Whole numbers are frequencies unless they look like the number of people that each respondent stands for."""
    values, named = variable.amounts()[rows], hints(variable.name)
    if (values % 1 > 0).any():
        return "sampling"
    counted = named & {"frequency", "cases"} or is_cross_table(others, rows)
    return "frequency" if counted or ("sampling" not in named and (values <= SMALL_COUNT).any()) else "sampling"


def has_distinct_patterns(variables: Sequence[Variable], rows: Ints) -> bool:
    if not 0 < len(variables) <= MOST_TABULATED or not all(variable.categorical for variable in variables):
        return False
    return len(np.unique(np.column_stack([variable.codes()[rows] for variable in variables]), axis=0)) == len(rows)


def is_cross_table(variables: Sequence[Variable], rows: Ints) -> bool:
    """Whether each row is a different combination of answers, and a good share of all combinations is there."""
    possible = np.prod([float(len(variable.levels)) for variable in variables[: MOST_TABULATED + 1]])
    # Respondents drawn from so few combinations would have repeated one another.
    return bool(len(rows) ** 2 >= 4 * possible and has_distinct_patterns(variables, rows))
