"""A fitted mixture: its parameters, and what it says of any rows."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engines.core.arrays import Floats, Ints
from engines.core.progress import Tick, silent
from engines.mixture.family import Family, count_parameters
from engines.mixture.indicators.block import Covariance, Parameters
from engines.mixture.kernel import Sample
from engines.mixture.rows import Columns, Rows, distinct

SINGLE_PRECISION_FLOOR = 1e-4  # smaller variances are lost in float32 sums of squares


@dataclass(frozen=True, eq=False)
class Model:
    """Means and spreads are in the standardised units of `columns`."""

    columns: Columns
    covariance: Covariance | None
    parameters: Parameters

    @property
    def shares(self) -> Floats:
        return self.parameters["shares"]

    @property
    def means(self) -> Floats:
        """(k, p)"""
        return self.parameters.get("means", np.empty((self.k, 0)))

    @property
    def spread(self) -> Floats:
        """(k, p) variances, or (k, p, p) for a full covariance."""
        return self.parameters.get("spread", np.empty((self.k, 0)))

    @property
    def variances(self) -> Floats:
        """(k, p)"""
        return np.diagonal(self.spread, axis1=1, axis2=2) if self.full else self.spread

    @property
    def k(self) -> int:
        return len(self.shares)

    @property
    def full(self) -> bool:
        return self.spread.ndim == 3

    @cached_property
    def n_parameters(self) -> int:
        return count_parameters(self.columns, self.k, self.covariance)

    @cached_property
    def _family(self) -> Family:
        return Family(self.columns, self.full, incomplete=False)

    def reordered(self, order: Ints) -> "Model":
        return replace(self, parameters={name: array[order] for name, array in self.parameters.items()})

    @property
    def rough(self) -> type:
        """The least precision in which a model like this one can be fitted."""
        variances = np.linalg.eigvalsh(self.spread) if self.full else self.spread
        return np.float32 if variances.min(initial=1) > 20 * SINGLE_PRECISION_FLOOR else np.float64

    def without(self, c: int) -> "Model":
        """A start with one class fewer."""
        return self.reordered(np.delete(np.arange(self.k), c))

    def with_class_split(self, c: int, rng: np.random.Generator) -> "Model":
        """A start with one more class: class `c` halved, and the halves pushed apart."""
        larger, twins = self.reordered(np.r_[: self.k, c]), [c, self.k]
        larger.shares[twins] /= 2
        for block in self._family.blocks:
            block.push_apart(larger.parameters, twins, rng)
        return larger

    def item_probabilities(self) -> list[Floats]:
        """For each item, the probability (k, levels) of each level in each class."""
        found: dict[int, Floats] = {}
        for block in self._family.blocks:
            found |= block.item_probabilities(self.parameters)
        return [found[item] for item in range(len(self.columns.n_levels))]

    def classify(self, rows: Rows, tick: Tick = silent) -> tuple[Floats, Floats]:
        """The membership (n, k) and the log-density (n,), in standardised units, of each row."""
        family = Family(self.columns, self.full, rows.incomplete)
        one_run = {name: array[None] for name, array in self.parameters.items()}
        sample = Sample(rows, family, np.float64, tick)
        sample.keeps = False
        return sample.classify(family.density(one_run, self.columns.floor))

    def membership(self, values: Floats, codes: Ints) -> Floats:
        """The membership (n, k) of rows in the data's own units."""
        return self.classify(Rows(self.columns, self.columns.scaling.apply(values), codes, np.ones(len(codes))))[0]

    def simulate(self, like: Rows, size: int, rng: np.random.Generator) -> Rows:
        """`size` rows drawn from the model, missing the cells that rows drawn from `like` miss."""
        classes = rng.choice(self.k, size, p=self.shares)
        codes = np.empty((size, len(self.columns.n_levels)), like.codes.dtype)
        drawn = Rows(self.columns, np.empty((size, self.columns.p)), codes, np.ones(size))
        for block in reversed(self._family.blocks):
            block.simulate(self.parameters, classes, rng, drawn)
        if like.incomplete or (like.codes < 0).any():
            donors = rng.choice(len(like), size, p=like.weights / like.total)
            drawn.values[np.isnan(like.values[donors])] = np.nan
            drawn.codes[like.codes[donors] < 0] = -1
        return drawn if self.columns.p else distinct(drawn)[0]
