"""Judge the shape of one continuous variable: is it strongly skewed, and do any values lie far out?"""

from dataclasses import dataclass

import numpy as np

from engines.core.arrays import Bools, Floats
from wizard.data.transforms.recoding import log_shift

SAMPLE = 20_000
MANY_ZEROS = 0.1  # of the values
MIDDLE_WIDTH = 3.25  # of the middle 90% of a normal, in standard deviations
ORDINARY_SPREAD = 0.6  # the standard deviation of ln x up to which a skewed variable clusters well as it is


@dataclass(frozen=True)
class Skew:
    extreme: bool
    skewness: float
    median: float
    largest: float
    shift: float | None = None  # to add before the log, where the usual one would not do


def skew(values: Floats, log_spread: float) -> Skew | None:
    """None unless the variable has a long right tail that a log would even out. `values` has no NaN."""
    if len(values) < 20 or values.min() < 0:
        return None
    largest = float(values.max())
    if _skewness(values) < 1:
        return None
    positive = values[values > 0]
    if len(positive) <= (1 - MANY_ZEROS) * len(values):
        # The zeros are one end of the scale. A small shift would part them from the rest, and make a group of them.
        found = skew(positive, log_spread)
        shift = float(f"{np.quantile(positive, 0.25):.1g}") if found else None
        return found and Skew(found.extreme, _skewness(values), float(np.median(values)), largest, shift)
    shift = log_shift(values)
    values = np.sort(values)[:: len(values) // SAMPLE + 1]
    logs = np.log(values + shift)
    cut = max(1, len(values) // 40)
    inner, inner_logs = values[cut:-cut], logs[cut:-cut]
    # Skew that goes with the last few values is outliers, and skew that survives the log or has a gap is groups.
    raw = _skewness(inner)
    if raw < 0.9 or abs(_skewness(inner_logs)) > 0.7 * raw or _split_share(inner_logs) > 0.8:
        return None
    if np.diff(inner_logs[inner > 0]).max(initial=0) > 0.3 * np.ptp(inner_logs):
        return None
    spread = np.clip(logs, inner_logs[0], inner_logs[-1]).std() / 0.955  # what clipping takes from a normal's
    if spread < 0.5:
        return None
    # The standard error of a normal's standard deviation is σ/√2n.
    beyond_chance = ORDINARY_SPREAD * (1 + 4 / np.sqrt(2 * len(values)))
    extreme = spread > max(log_spread, beyond_chance) and raw > 1.3
    return Skew(bool(extreme), _skewness(values), float(np.median(values)), largest)


def far_out(values: Floats, fence: float) -> tuple[Bools, Bools]:
    """Masks of the outliers, and of those so wild that they can only be slips. `values` may have NaN."""
    none = np.zeros(len(values), bool)
    given = np.sort(values[~np.isnan(values)])
    n = len(given)
    if n < 10:
        return none, none
    cut = max(1, n // 20)
    low, high = given[cut], given[-1 - cut]
    if low == high:
        return none, none
    reach = (fence / MIDDLE_WIDTH - 0.5) * (high - low)
    outlying = (values < low - reach) | (values > high + reach)
    if outlying.sum() > max(2, 0.03 * n):
        outlying = none
    few = int(np.clip(n // 100, 1, 5))
    low, high = given[few], given[-1 - few]
    wild = (values < low - 10 * (high - low)) | (values > high + 10 * (high - low))
    rest = values[~wild & ~np.isnan(values)]
    reach = 5 * np.ptp(rest)
    wild &= (values < rest.min() - reach) | (values > rest.max() + reach)
    return outlying | wild, wild


def _skewness(values: Floats) -> float:
    scaled = values / (np.abs(values).max() or 1)
    centred = scaled - scaled.mean()
    squares = centred * centred
    return float((squares * centred).mean() / squares.mean() ** 1.5) if squares.mean() > 1e-24 else 0.0


def _split_share(ordered: Floats) -> float:
    """The share of variance that the best cut in two explains: 0.64 for a normal, 0.75 for a uniform."""
    centred = ordered - ordered.mean()
    below = np.arange(1, len(ordered))
    between = centred.cumsum()[:-1] ** 2 * len(ordered) / (below * (len(ordered) - below))
    return float(between.max() / (centred @ centred))
