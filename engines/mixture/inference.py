"""Standard errors of a mixture's shares, probabilities, means and variances: the sandwich, which Mplus prints.

The estimate is a fixed point of EM, s = F(s), where s is each class's sums, and F adds up the rows' contributions u.
So a row moves s by inv(I - F') u, and the rows' scatter gives the covariance of any function of s. F' is measured by
differences, through the same E-step and M-step that made the fit. No kind of indicator needs derivatives of its own.
"""

from dataclasses import dataclass, replace

import numpy as np

from engines.core.arrays import Floats
from engines.core.estimates import NORMAL_QUANTILE, Estimates, wilson
from engines.core.progress import Tick, silent
from engines.mixture.family import Family
from engines.mixture.indicators.block import Constraints, Parameters
from engines.mixture.kernel import Sample
from engines.mixture.model import Model
from engines.mixture.rows import Rows

STEP = 1e-6  # relative; rounding and curvature then each cost about five digits
RUNS_AT_ONCE = 128
FEWEST_ROWS, ROWS_PER_SUM = 4_000, 6  # a longer table is sampled if the work calls for it, but to no fewer rows
ON_BOUNDARY = 0.02  # rows; a level that a class is expected to give less often has a probability of 0


@dataclass(frozen=True)
class Inference:
    shares: Estimates  # (k,)
    items: list[Estimates]  # (k, levels)
    means: Estimates  # (k, p), in the data's own units
    variances: Estimates  # (k, p), likewise
    rows: int | None  # that the errors were measured on; None if that would have been too much work


def infer(rows: Rows, model: Model, squares: Floats | None, most_work: float, tick: Tick = silent) -> Inference:
    """`squares` (n,) is what each row adds to a variance, if that is not its weight."""
    family = Family(rows.columns, model.full, rows.incomplete)
    values, size = np.concatenate([each.ravel() for each in _quantities(model)]), model.k * family.width
    affordable, errors, used = int(most_work / size**2), np.full(len(values), np.nan), None
    if affordable >= min(len(rows), max(FEWEST_ROWS, ROWS_PER_SUM * size)):
        taken = np.sort(np.random.default_rng(0).permutation(len(rows))[:affordable])
        part, scatter = rows.take(taken), (rows.weights if squares is None else squares)[taken]
        with np.errstate(all="ignore"):
            errors = _errors(part, family, model, scatter, tick) * np.sqrt(part.total / rows.total)
        used = round(part.total)
    k, levels, scaling = model.k, rows.columns.n_levels, rows.columns.scaling
    ends = np.cumsum([k, *(k * count for count in levels), model.means.size])
    (shares, *items, means, variances), (share_se, *item_se, mean_se, variance_se) = (
        [part.reshape(k, -1) for part in np.split(each, ends)] for each in (values, errors)
    )
    total = rows.total**2 / (rows.total if squares is None else squares.sum())
    return Inference(
        _share(shares[:, 0], share_se[:, 0], np.full(k, total)),
        [_share(value, se, total * shares) for value, se in zip(items, item_se, strict=True)],
        _wald(scaling.centre + scaling.scale * means, scaling.scale * mean_se),
        _wald(scaling.scale**2 * variances, scaling.scale**2 * variance_se, least=0),
        used,
    )


def _quantities(model: Model) -> tuple[Floats, ...]:
    return model.shares, *model.item_probabilities(), model.means, model.variances


def _wald(value: Floats, se: Floats, least: float = -np.inf) -> Estimates:
    return Estimates(value, se, np.maximum(value - NORMAL_QUANTILE * se, least), value + NORMAL_QUANTILE * se)


def _errors(rows: Rows, family: Family, model: Model, squares: Floats, tick: Tick) -> Floats:
    sample, shape = Sample(rows, family, np.float64, lambda _: tick(0.5)), (model.k, family.width)
    name = model.covariance or ""

    def estimate(sums: Floats) -> Parameters:
        asked = (np.full(len(sums), each) for each in (name.endswith("equal"), name.startswith("spherical")))
        return family.estimate(sums.reshape(-1, *shape), Constraints(*asked))

    density = family.density({key: each[None] for key, each in model.parameters.items()}, rows.columns.floor)
    sums = sample.expect(density, slice(None))[1][0]
    units = np.repeat(sums[:, :1], family.width, axis=1)
    units[:, family.counts] = sums[:, family.counts].clip(1e-9)
    units = units.ravel()
    moved = sums.ravel() + STEP * np.vstack([np.zeros(len(units)), np.diag(units)])
    following, quantities = [], []
    for start in range(0, len(moved), RUNS_AT_ONCE):
        found = estimate(moved[start : start + RUNS_AT_ONCE])
        following.append(
            sample.expect(family.density(found, rows.columns.floor), slice(None))[1].reshape(-1, len(units))
        )
        # Many runs side by side are read as one model of that many more classes.
        stacked = replace(model, parameters={key: each.reshape(-1, *each.shape[2:]) for key, each in found.items()})
        quantities.append(np.hstack([each.reshape(len(found["shares"]), -1) for each in _quantities(stacked)]))
    slope, gradient = ((each[1:] - each[0]) / STEP for each in map(np.vstack, (following, quantities)))
    try:
        influence = np.linalg.solve(np.eye(len(units)) - slope / units, gradient) / units[:, None]
    except np.linalg.LinAlgError:
        return np.full(gradient.shape[1], np.nan)
    variances = np.zeros(gradient.shape[1])
    for here, each in sample.contributions(density):
        variances += squares[here] @ (each.reshape(len(units), -1).T @ influence) ** 2
    return np.sqrt(variances)


def _share(value: Floats, se: Floats, size: Floats) -> Estimates:
    """Wilson's interval, for as many rows as would give this error.

    It reaches 0 or 1 if Wald's does. At 0 or 1 there is no error to go by, so a quarter of the `size` is taken.
    """
    nearer = np.minimum(value, 1 - value).clip(0)
    effective = np.minimum(nearer * (1 - nearer) / np.maximum(se**2, 1e-300), size)
    boundary = nearer * size < ON_BOUNDARY
    found = wilson(value.clip(0, 1), np.where(boundary & np.isfinite(se), size / 4, effective))
    low, high = (
        np.where(value < NORMAL_QUANTILE * se, 0, found.low),
        np.where(1 - value < NORMAL_QUANTILE * se, 1, found.high),
    )
    return Estimates(value, np.where(boundary & np.isfinite(se), 0, se), low, high)
