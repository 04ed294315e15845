"""Whether the rows on a line thin out between two groups."""

from dataclasses import dataclass

import numpy as np

from engines.arrays import Floats
from engines.separation.axis import Axis
from engines.separation.sample import quantiles

BINS = 96
WINDOWS = (0.14, 0.2, 0.3, 0.42)
SHALLOW = 0.2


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
    z: float
    curve: Curve


def measure_dip(axis: Axis) -> Dip:
    sides = (~axis.second, axis.second)
    low, high = (quantiles(axis.scores[side], axis.weights[side], (0.16, 0.5, 0.84)) for side in sides)
    spreads = np.array([low[2] - low[0], high[2] - high[0]]) / 2
    apart = max(high[1] - low[1], spreads.max(), axis.step, 1e-9)
    scores, spreads, step = (axis.scores - low[1]) / apart, spreads / apart, axis.step / apart
    edges = np.linspace(-max(3.5 * spreads[0], 0.5), 1 + max(3.5 * spreads[1], 0.5), BINS + 1)
    positions, width = (edges[1:] + edges[:-1]) / 2, edges[1] - edges[0]
    offsets = positions[:, None] - positions
    counts = np.array([np.histogram(scores[side], edges, weights=axis.weights[side])[0] for side in sides])
    blur = np.exp(-0.5 * (offsets / max(step / 2, width / 10)) ** 2)
    counts = counts @ (blur / blur.sum(axis=1, keepdims=True))
    between = (positions > 0) & (positions < 1)
    best = None
    for window in WINDOWS:
        window = max(window, 0.5 * spreads.max())
        densities = counts @ (0.75 / window * np.maximum(1 - (offsets / window) ** 2, 0))
        density = densities.sum(axis=0)
        peak = np.minimum(np.maximum.accumulate(density), np.maximum.accumulate(density[::-1])[::-1])
        z = np.where(between, (np.sqrt(peak * (1 - SHALLOW)) - np.sqrt(density)) * np.sqrt(window / 0.3), -np.inf)
        z = np.where(peak > density, z, np.minimum(z, -1))
        at = z.argmax()
        if best is None or z[at] > best.z:
            curve = Curve(positions, *densities / axis.weights.sum(), float(positions[at]))
            best = Dip(float(1 - density[at] / peak[at]) if peak[at] else 0.0, float(z[at]), curve)
    assert best is not None
    return best
