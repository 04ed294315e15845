"""Whether the rows on a line thin out between two groups."""

from dataclasses import dataclass, replace

import numpy as np

from engines.core.arrays import Floats
from engines.core.estimates import quantiles
from engines.structure.axis import Axis
from engines.structure.shape import BINS, POSITIONS, WIDTH, bells_over_hill

OFFSETS = POSITIONS[:, None] - POSITIONS
BETWEEN = (POSITIONS > 0) & (POSITIONS < 1)
WINDOWS = (0.2, 0.3, 0.42)  # half-widths; none is used below the standard deviation of the wider group
WOBBLE = 0.0015  # an error that more rows do not shrink, so that a shallow dip never counts, however long the table
CREDIT = (-2, 2), (0.4, 1)  # the share of its z that a dip keeps, by how much better two bells fit than one hill


@dataclass(frozen=True, eq=False)
class Curve:
    """The density of two groups along the line between them, whose centres stand at 0 and 1."""

    positions: Floats  # (BINS,)
    first: Floats  # (BINS,) the two add up to the density of both
    second: Floats  # (BINS,)
    valley: float  # the position of the dip


@dataclass(frozen=True, eq=False)
class Dip:
    depth: float  # 0: no lower than the lower peak; 1: empty
    z: float  # in standard errors, less the discount for looking like one flat hill
    curve: Curve


def measure_dip(axis: Axis) -> Dip:
    """The clearest dip between the two medians, over a few widths of window."""
    counts, spread = _counts(axis)
    dip = _clearest(counts, spread)
    if dip.z <= 0:
        return dip
    return replace(dip, z=dip.z * float(np.interp(bells_over_hill(counts), *CREDIT)))


def two_bells(axis: Axis) -> float:
    """By how many standard errors two bell curves fit the line better than one flat hill."""
    return bells_over_hill(_counts(axis)[0])


def _counts(axis: Axis) -> tuple[Floats, float]:
    """Each group's binned rows (2, BINS), and the wider one's standard deviation, with the medians at 0 and 1."""
    sides = (~axis.second, axis.second)
    low, high = (quantiles(axis.scores[side], axis.weights[side], (0.16, 0.5, 0.84)) for side in sides)
    spread = max(low[2] - low[0], high[2] - high[0]) / 2
    distance = max(high[1] - low[1], spread, axis.step, 1e-9)
    scores = (axis.scores - low[1]) / distance
    counts = np.array([_binned(scores[side], axis.weights[side]) for side in sides])
    if axis.step > distance * WIDTH:
        # A normal blur of half the step flattens the comb that rounding makes to a ripple of about 1%.
        blur = np.exp(-2 * (OFFSETS * distance / axis.step) ** 2)
        counts = counts @ (blur / blur.sum(axis=1, keepdims=True))
    return counts, spread / distance


def _clearest(counts: Floats, spread: float) -> Dip:
    windows = sorted({max(window, spread) for window in WINDOWS})
    return max((_dip_at(counts, window) for window in windows), key=lambda dip: dip.z)


def _binned(scores: Floats, weights: Floats) -> Floats:
    """Counts (BINS,). Each row is shared between its two nearest bins, so that no rounding error can move it whole."""
    place, share = np.divmod(((scores - POSITIONS[0]) / WIDTH + 1).clip(0, BINS + 1), 1)
    lower = place.astype(np.intp)
    counts = np.bincount(lower, weights * (1 - share), BINS + 3) + np.bincount(lower + 1, weights * share, BINS + 3)
    return counts[1 : BINS + 1].astype(float)


def _dip_at(counts: Floats, window: float) -> Dip:
    """Compare the valley with the lower of the peaks on either side, in the binned `counts` (2, BINS)."""
    # At this height, an Epanechnikov kernel's sum has a variance equal to its mean, like a count of rows.
    near = counts @ (1.25 * np.maximum(1 - (OFFSETS / window) ** 2, 0))
    both = near.sum(axis=0)
    peak = np.minimum(np.maximum.accumulate(both), np.maximum.accumulate(both[::-1])[::-1])
    # The root of a count has a variance of 1/4 whatever its mean (Anscombe, 1948).
    z = (np.sqrt(peak + 3 / 8) - np.sqrt(both + 3 / 8)) / np.sqrt(1 / 2 + WOBBLE * peak)
    at = int(np.argmax(z * BETWEEN - 1e-9 * np.abs(POSITIONS - 0.5)))
    first, second = near / max(both.sum() * WIDTH, 1e-300)
    depth = 1 - both[at] / peak[at] if peak[at] else 0.0
    return Dip(float(depth), float(z[at]), Curve(POSITIONS, first, second, float(POSITIONS[at])))
