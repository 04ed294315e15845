"""A brief search over k, for a model that is only compared and never reported."""

import numpy as np

from engines.core.progress import Tick, silent
from engines.mixture.family import count_parameters
from engines.mixture.identification import unidentified_parameters
from engines.mixture.indicators.block import Covariance
from engines.mixture.indicators.joint import independent_parts
from engines.mixture.rows import Rows
from engines.mixture.search import fit_mixture

QUICK_STARTS = 6


def quick_scores(
    rows: Rows, ks: range, covariance: Covariance | None, criterion: str, rows_per_parameter: float, tick: Tick = silent
) -> list[tuple[int, float]]:
    """The criterion at each k that the rows can support, from the largest down, until it rises."""
    scores, last, shapes = [], np.inf, [covariance] if covariance else None
    for k in reversed(ks):
        enough = rows.total >= rows_per_parameter * count_parameters(rows.columns, k)
        if not enough or (not rows.columns.p and unidentified_parameters(independent_parts(rows.columns), k)):
            continue
        fit = fit_mixture(rows, k, covariances=shapes, criterion=criterion, starts=QUICK_STARTS, tick=tick)
        if not fit.sound:
            continue
        if getattr(fit, criterion) > last:
            break
        scores.append((k, last := getattr(fit, criterion)))
    return scores
