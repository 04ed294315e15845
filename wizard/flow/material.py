"""The encoded table, and the forms of it that the routes need, each made when first asked for."""

from dataclasses import dataclass
from functools import cached_property

from engines.arrays import Floats, Ints
from engines.ccc import Spectrum, covariance_spectrum
from engines.mixture.rows import Rows, prepare
from engines.scaling import Scaling, fit_scaling
from wizard.data.encoding import Encoded


@dataclass(frozen=True, eq=False)
class Material:
    encoded: Encoded
    standardize: bool

    @property
    def n_levels(self) -> tuple[int, ...]:
        return tuple(map(len, self.encoded.levels))

    @property
    def p(self) -> int:
        return len(self.encoded.continuous_names)

    @property
    def has_variables(self) -> bool:
        """False for the cases of a distance matrix."""
        return bool(self.p or self.n_levels)

    @property
    def all_continuous(self) -> bool:
        return bool(self.p and not self.n_levels)

    def standardized(self, wanted: bool) -> "Material":
        """Itself, with what it has already computed, unless the setting has changed."""
        return self if wanted == self.standardize else Material(self.encoded, wanted)

    @property
    def sampling(self) -> bool:
        return self.encoded.weight_kind == "sampling"

    @cached_property
    def size(self) -> int:
        """The sample size: a frequency counts as that many rows."""
        weights = self.encoded.weights
        return self.encoded.n_used if weights is None else round(float(weights.sum()))

    @cached_property
    def scaling(self) -> Scaling:
        return fit_scaling(self.encoded.continuous, self.encoded.weights, self.standardize)

    @cached_property
    def scaled(self) -> Floats:
        return self.scaling.apply(self.encoded.continuous)

    @cached_property
    def spectrum(self) -> Spectrum:
        return covariance_spectrum(self.scaled, self.encoded.weights)

    @property
    def rows(self) -> Rows:
        """The distinct rows, as mixtures take them."""
        return self._distinct[0]

    @property
    def position(self) -> Ints:
        """Where each used row stands among `rows`."""
        return self._distinct[1]

    @cached_property
    def _distinct(self) -> tuple[Rows, Ints]:
        encoded = self.encoded
        return prepare(encoded.continuous, encoded.codes, self.n_levels, encoded.weights, self.standardize)
