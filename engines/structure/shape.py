"""Which describes the rows on a line better: two bell curves, or one hill with a flat top.

A chance dip is likeliest in a flat population, whose abrupt ends give it away; real groups have tails on the outside.
"""

from functools import cache

import numpy as np

from engines.core.arrays import Floats

BINS = 96
WIDTH = 3 / BINS
POSITIONS = (np.arange(BINS) + 0.5) * WIDTH - 1  # from -1 to 2; the medians of the two groups stand at 0 and 1
STRAYS = 0.005  # the share that either shape spreads evenly, so that one wild row cannot decide
EM_STEPS = 8


def bells_over_hill(counts: Floats) -> float:
    """The signed root of twice the log-likelihood ratio of the two shapes, for `counts` (2, BINS) of two groups."""
    both, shares = counts.sum(axis=0), counts + 1e-9
    for _ in range(EM_STEPS):
        sizes = shares.sum(axis=1, keepdims=True)
        squares = (POSITIONS - shares @ POSITIONS[:, None] / sizes) ** 2
        bells = sizes * np.exp(-squares / (2 * (shares * squares).sum() / sizes.sum() + WIDTH**2 / 6))
        bells *= (1 - STRAYS) / bells.sum()
        chances = bells.sum(axis=0) + STRAYS / BINS
        shares = bells * (both / chances) + 1e-9
    gain = both @ np.log(chances) - (_log_hills() @ both).max()
    return float(np.sign(gain) * np.sqrt(2 * abs(gain)))


@cache
def _log_hills() -> Floats:
    """The log chance of each bin (hills, BINS) on a grid of flat tops with normal shoulders."""
    reach = np.linspace(-0.7, 0.7, 21)[:, None]
    beyond = np.maximum((reach - POSITIONS)[:, None], POSITIONS - (1 - reach)).clip(min=0).reshape(-1, 1, BINS)
    hills = np.exp(-0.5 * (beyond / np.geomspace(0.05, 0.55, 6)[:, None]) ** 2).reshape(-1, BINS)
    return np.log(hills / hills.sum(axis=1, keepdims=True) * (1 - STRAYS) + STRAYS / BINS)
