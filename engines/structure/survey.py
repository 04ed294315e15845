"""A table's sampled rows, in each of the forms that the look-ahead needs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from engines.core.arrays import Floats, Ints
from engines.core.components import principal_axes
from engines.core.space import KEPT_AXES, WIDE, Space, fit_spaces, hellinger_space
from engines.structure.sample import Sample, as_sample


@dataclass(frozen=True, eq=False)
class Survey:
    sample: Sample  # among which gaps are sought: the leading principal components, if the table is wide
    columns: Sample
    spaces: tuple[Space, ...] = ()  # the plain one and the evened one; the cases of a matrix are in none


def survey_table(
    values: Floats,
    codes: Ints,
    n_levels: Sequence[int],
    ordinal: Sequence[bool],
    source: Ints,
    weights: Floats,
    abundances: bool = False,
) -> Survey:
    """Of the rows `source`, which have these `weights`."""
    values, codes = values[source], codes[source]
    spaces = (
        (hellinger_space(values, weights),) * 2 if abundances else fit_spaces(values, codes, n_levels, ordinal, weights)
    )
    plain = spaces[0].standardised(values, codes)
    columns = as_sample(plain, weights, source)
    # Two levels of a nominal item lie a step apart in each of two columns.
    apart = np.r_[np.ones(values.shape[1]), np.where(spaces[0].level < 0, 1, 2)]
    sample = columns = replace(columns, steps=columns.steps * apart)
    if plain.shape[1] > WIDE:
        plain = np.nan_to_num(plain)
        sample = as_sample(plain @ principal_axes(plain, KEPT_AXES, weights), weights, source)
    return Survey(sample, columns, spaces)
