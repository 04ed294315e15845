"""A few questions that place new respondents."""

from dataclasses import dataclass

import msgspec
import numpy as np

from engines.core.arrays import Floats, Ints
from engines.follow_up.short_form import ShortForm, short_form
from wizard.analysis.prepared import Prepared
from wizard.analysis.solution import Solution
from wizard.data.encoding import Encoded
from wizard.data.recipe import Recipe

FEWEST, MOST = 5, 8
FEWEST_ROWS, MOST_ROWS = 30, 4_000
MOST_FEATURES = 1_000  # their covariance is held whole


@dataclass(frozen=True, eq=False)
class Questions:
    names: list[str]
    form: ShortForm


class ShortRule(msgspec.Struct, frozen=True):
    """Stored in model.json."""

    recipe: Recipe
    names: list[str]
    centres: list[float]
    weights: list[list[float]]
    intercepts: list[float]
    hit_rate: float

    def place(self, rows: Encoded) -> Ints:
        x = np.hstack([_features(rows, name, slice(None)) for name in self.names]) - self.centres
        return (np.nan_to_num(x) @ self.weights + self.intercepts).argmax(axis=1)


def is_possible(table: Prepared, solution: Solution) -> bool:
    encoded = table.encoded
    width = table.p + sum(1 if ordinal else n for n, ordinal in zip(table.n_levels, encoded.ordinal, strict=True))
    return solution.k > 1 and len(encoded.names) > FEWEST and encoded.n_used >= FEWEST_ROWS and width <= MOST_FEATURES


def choose(table: Prepared, solution: Solution, seed: int) -> Questions | None:
    if not is_possible(table, solution):
        return None
    encoded, names = table.encoded, table.encoded.names
    rows = np.arange(encoded.n_used)
    if len(rows) > MOST_ROWS:
        rows = np.random.default_rng(seed).choice(rows, MOST_ROWS, replace=False)
    weights = np.ones(len(rows)) if encoded.weights is None else encoded.weights[rows]
    features = [_features(encoded, name, rows) for name in names]
    with np.errstate(all="ignore"):  # a variable too tiny to square has no features worth choosing
        form = short_form(features, solution.labels[rows], weights, FEWEST, min(MOST, len(names) - 1), seed)
    return Questions([names[j] for j in form.variables], form)


def _features(encoded: Encoded, name: str, rows: Ints | slice) -> Floats:
    """A number, a rating's rank, or an indicator for each level."""
    if name in encoded.continuous_names:
        return encoded.continuous[rows, encoded.continuous_names.index(name)][:, None]
    item = encoded.categorical_names.index(name)
    codes = encoded.codes[rows, item][:, None]
    return np.where(
        codes < 0, np.nan, codes if encoded.ordinal[item] else codes == np.arange(len(encoded.levels[item]))
    )
