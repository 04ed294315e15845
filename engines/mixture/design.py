"""A latent class model that is yet to be fitted: its parameters, and whether it is identified."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from engines.core.arrays import Floats, Ints
from engines.mixture.identification import unidentified_parameters


@dataclass(frozen=True, eq=False)
class Design:
    """A k-class model and the table that it is to be fitted to."""

    codes: Ints  # (n, q); -1 is missing
    n_levels: tuple[int, ...]
    ordinal: Sequence[bool]
    k: int
    min_rows_per_parameter: float
    weights: Floats | None = None
    other_parameters: int = 0  # the Gaussian part of a mixed model, which also identifies the classes
    values: Floats | None = None  # (n, p) its variables: an item's association with them counts too
    shared_margins: bool = False  # the classes share each item's intercepts, which are then not counted

    @property
    def cost(self) -> int:
        """The parameters that one more level of an item takes."""
        return max(self.k - self.shared_margins, 1)

    def parameters(self, freedom: int) -> int:
        """For items whose levels, less one each, add up to `freedom`."""
        return self.k - 1 + self.cost * freedom + self.other_parameters

    def identified(self, n_levels: Iterable[int]) -> bool:
        kept = sorted(levels for levels in n_levels if levels > 1)
        # That many items always meet Kruskal's condition.
        if self.other_parameters or len(kept) >= 3 * self.k.bit_length():
            return bool(kept)
        return bool(kept) and not unidentified_parameters(tuple(kept), self.k)
