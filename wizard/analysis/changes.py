"""Joining clusters, or dividing one in two, by hand. A change places old rows and new ones alike."""

from collections.abc import Sequence
from typing import Any

import msgspec
import numpy as np

from engines.core.arrays import Floats, Ints
from engines.core.centres import nearest_centre
from engines.core.space import Space
from wizard.data.encoding import Encoded


class Change(msgspec.Struct, frozen=True, omit_defaults=True):
    """`group` gives each cluster's new number. Of a `split` one, the rows nearer the second centre take the last."""

    group: list[int]
    split: int | None = None
    centres: list[list[float]] = []
    space: dict[str, Any] | None = None  # in which the centres lie

    @property
    def changed(self) -> list[int]:
        """The clusters, as they were numbered before, whose rows it changes."""
        joined = [c for c, new in enumerate(self.group) if self.group.count(new) > 1]
        return joined if self.split is None else [self.split]

    def apply(self, labels: Ints, rows: Encoded) -> Ints:
        inside = np.flatnonzero(labels == self.split)
        if self.space and len(inside):
            points = Space.of(self.space).points(rows.continuous[inside], rows.codes[inside])
            labels = labels.copy()
            labels[inside[nearest_centre(points, np.array(self.centres)) == 1]] = len(self.group) - 1
        return np.array(self.group, labels.dtype)[labels]


def changed_membership(membership: Floats | None, changes: Sequence[Change]) -> Floats | None:
    """Joined clusters add up. No model says how likely either half of a split one is."""
    for change in changes:
        if membership is None or change.split is not None:
            return None
        membership = membership @ np.eye(max(change.group) + 1)[change.group]
    return membership
