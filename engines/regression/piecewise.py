"""Regression of y on x as a line, a parabola or a continuous broken line, overall and in each cluster."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

import numpy as np

from engines.core.arrays import Floats, Ints
from engines.core.estimates import CONFIDENCE, Estimates, ratio, row_weights, with_interval
from engines.core.progress import Tick, portion, silent
from engines.regression.knots import Points, Scan, best_knots, hinge_columns, knot_interval, step_columns

Model = Literal["linear", "quadratic", "piecewise"]
Problem = Literal[
    "too_few_points", "constant_x", "constant_y", "knot_outside_data", "knots_too_close", "too_many_knots"
]

MAX_ESTIMATED_KNOTS = 6
MIN_SEGMENT_ROWS = 3
"""An estimated segment with fewer rows is chasing an outlier, so its model is never the preferred one."""


@dataclass(frozen=True)
class Scale:
    """The fits run on (value − centre) / unit, so that years and timestamps lose no digits."""

    centre: float
    unit: float

    @classmethod
    def of(cls, values: Floats) -> "Scale":
        centre = float(values.mean())
        return cls(centre, float(np.abs(values - centre).max()) or 1.0)

    def apply(self, values: Floats) -> Floats:
        return (values - self.centre) / self.unit

    def undo(self, values: Floats) -> Floats:
        return values * self.unit + self.centre


@dataclass(frozen=True)
class Segments:
    """A broken line told by its segments."""

    knots: Estimates
    """(m,) in rising order. Given knots have NaN errors; estimated ones have profile-likelihood intervals."""
    estimated: bool
    height: Estimates
    """(1,) the line's value at the first knot: the intercept of the per-segment-slope form."""
    slopes: Estimates
    """(m + 1,) from left to right."""
    sizes: Floats
    """(m + 1,) rows in each segment; a row on a knot counts on both sides."""


@dataclass(frozen=True)
class Fit:
    model: Model
    coefficients: Estimates
    """Of 1, x and then x² or each max(x − knot, 0), in the data's units: for a broken line, the hinge form."""
    segments: Segments | None
    n_parameters: int
    """Coefficients and estimated knots. AIC and BIC count the error variance as one more."""
    df: float
    sse: float
    r_squared: float
    aic: float
    bic: float
    x_scale: Scale
    y_scale: Scale
    scaled_coefficients: Floats

    def predict(self, x: Floats) -> Floats:
        knots = self.segments.knots.value if self.segments else np.empty(0)
        columns = _columns(self.model, self.x_scale.apply(np.asarray(x, dtype=float)), self.x_scale.apply(knots))
        return self.y_scale.undo(columns @ self.scaled_coefficients)


@dataclass(frozen=True)
class Regression:
    """The models for one set of rows. Each model tried is in `fits` or in `problems`."""

    n: float
    x_range: tuple[float, float] | None
    fits: dict[Model, Fit]
    problems: dict[Model, Problem]
    preferred: Model | None
    """The fit with the lowest BIC."""


@dataclass(frozen=True)
class Regressions:
    overall: Regression
    clusters: tuple[Regression, ...]


@dataclass(frozen=True)
class _Sample:
    """The complete rows, scaled. Sampling weights are scaled too, to a mean of 1."""

    x: Floats
    y: Floats
    weights: Floats
    sampling: bool
    x_scale: Scale
    y_scale: Scale
    points: Points

    @property
    def n(self) -> float:
        return len(self.x) if self.sampling else float(self.weights.sum())


def regressions(
    x: Floats,
    y: Floats,
    labels: Ints | None = None,
    k: int = 0,
    knots: int | Sequence[float] = 1,
    weights: Floats | None = None,
    sampling: bool = False,
    tick: Tick = silent,
) -> Regressions:
    """Regress y on x over all rows, assigned or not, and in each of the k clusters.

    `knots` is how many knots to estimate, or their given positions. With none, no broken line is tried.
    """
    x, y, weights = np.asarray(x, dtype=float), np.asarray(y, dtype=float), row_weights(weights, len(x))
    usable = np.isfinite(x) & np.isfinite(y) & (weights > 0)
    found = []
    for index in range(k + 1):
        tick(index / (k + 1))
        rows = usable & (labels == index - 1) if index else usable
        with np.errstate(over="ignore", invalid="ignore"):  # in extreme units a coefficient is past the largest float
            found.append(_regression(x[rows], y[rows], weights[rows], sampling, knots, portion(tick, index, k + 1)))
    return Regressions(found[0], tuple(found[1:]))


def elbow(ks: Sequence[int] | Ints, values: Sequence[float] | Floats) -> int:
    """The k at which a criterion, lower being better, levels off: the best knot of a two-segment line.

    Missing values are skipped. A curve that never bends upwards has no elbow, and gives the k of its minimum.
    """
    x, y = np.asarray(ks, dtype=float), np.asarray(values, dtype=float)
    present = np.isfinite(y)
    if not present.any():
        return int(x.min())
    points = Points.of(x[present], Scale.of(y[present]).apply(y[present]), np.ones(present.sum()))
    if len(points.x) > 2:
        gains = Scan(points, hinge_columns(points.x, np.empty(0))).signed_gains(points.x[1:-1])
        if gains.max() > 1e-20:
            return int(points.x[1 + gains.argmax()])
    return int(points.x[points.y.argmin()])


def _regression(
    x: Floats, y: Floats, weights: Floats, sampling: bool, knots: int | Sequence[float], tick: Tick
) -> Regression:
    estimated = isinstance(knots, int | np.integer)
    given = np.empty(0) if estimated else np.unique(np.asarray(knots, dtype=float))
    count = int(np.asarray(knots)) if estimated else len(given)
    bends: dict[Model, int] = {"linear": 0, "quadratic": 1}
    if count > 0:
        bends["piecewise"] = count
    if not len(x):
        return Regression(0, None, {}, dict.fromkeys(bends, "too_few_points"), None)

    x_scale, y_scale = Scale.of(x), Scale.of(y)
    weights = weights / weights.mean() if sampling else weights
    scaled = x_scale.apply(x), y_scale.apply(y), weights
    sample = _Sample(*scaled, sampling, x_scale, y_scale, Points.of(*scaled))
    fits: dict[Model, Fit] = {}
    problems: dict[Model, Problem] = {}
    for model, extra in bends.items():
        searched = extra if model == "piecewise" and estimated else 0
        places = given if model == "piecewise" else np.empty(0)
        if problem := _obstacle(sample, 2 + extra + searched, x_scale.apply(places), searched):
            problems[model] = problem
        elif searched:
            fits[model] = _fit(sample, model, best_knots(sample.points, searched, tick), estimated=True)
        else:
            fits[model] = _fit(sample, model, places, estimated=False)
    eligible = [fit for fit in fits.values() if not _chases_outlier(fit)]
    preferred = min(eligible, key=lambda fit: fit.bic).model if eligible else None
    return Regression(sample.n, (float(x.min()), float(x.max())), fits, problems, preferred)


def _chases_outlier(fit: Fit) -> bool:
    return bool(fit.segments and fit.segments.estimated and fit.segments.sizes.min() < MIN_SEGMENT_ROWS)


def _obstacle(sample: _Sample, n_parameters: int, given: Floats, searched: int) -> Problem | None:
    x = sample.points.x
    if searched > MAX_ESTIMATED_KNOTS:
        return "too_many_knots"
    if sample.n < n_parameters + 1:
        return "too_few_points"
    if len(x) == 1:
        return "constant_x"
    if np.ptp(sample.y) == 0:
        return "constant_y"
    if not np.all((given > x[0]) & (given < x[-1])):
        return "knot_outside_data"
    if len(x) < n_parameters:
        return "too_few_points"
    if len(given) > 1 and np.linalg.matrix_rank(hinge_columns(x, given)) < n_parameters:
        return "knots_too_close"
    return None


def _columns(model: Model, x: Floats, knots: Floats) -> Floats:
    return np.vander(x, 3, increasing=True) if model == "quadratic" else hinge_columns(x, knots)


def _fit(sample: _Sample, model: Model, knots: Floats, estimated: bool) -> Fit:
    """Fit one model. Estimated knots arrive scaled and given ones in the data's units, so that neither is rounded."""
    x_scale, y_scale, weights = sample.x_scale, sample.y_scale, sample.weights
    knots, shown = (knots, x_scale.undo(knots)) if estimated else (x_scale.apply(knots), knots)
    columns, root = _columns(model, sample.x, knots), np.sqrt(weights)
    beta = np.linalg.lstsq(columns * root[:, None], sample.y * root)[0]
    residual = sample.y - columns @ beta
    sse = float(weights @ residual**2)
    total = float(weights @ (sample.y - np.average(sample.y, weights=weights)) ** 2)

    # With the step columns this is the Jacobian of the nonlinear model, so the errors allow for the knots' own.
    jacobian = np.hstack([columns, step_columns(sample.x, knots)]) if estimated else columns
    n_parameters = jacobian.shape[1]
    df = sample.n - n_parameters
    plain, factor = _error_factors(sample, jacobian, residual, df)

    def combine(rows: Floats, offset: Floats | float = 0) -> Estimates:
        se = np.linalg.norm(rows @ factor[: len(beta)], axis=1)
        return with_interval(rows @ beta * y_scale.unit + offset, se * y_scale.unit, df)

    segments = None
    if model == "piecewise":
        at_knot = hinge_columns(knots[:1], knots)
        edges = np.concatenate([[-np.inf], knots, [np.inf]])
        counted = np.ones(len(weights)) if sample.sampling else weights
        unknown = np.full(len(knots), np.nan)
        segments = Segments(
            knots=Estimates(shown, unknown, unknown, unknown),
            estimated=estimated,
            height=combine(at_knot, y_scale.centre),
            slopes=combine(np.tri(len(beta))[1:] * (np.arange(len(beta)) > 0) / x_scale.unit),
            sizes=np.array([counted @ ((sample.x >= a) & (sample.x <= b)) for a, b in pairwise(edges)]),
        )
        if estimated:
            # A knot's error is its step's error over the change of slope, and it carries the height along.
            shifts = -factor[len(beta) :] * (np.sign(beta[2:]) * ratio(1, np.abs(beta[2:])))[:, None]
            height_se = np.linalg.norm(at_knot @ factor[: len(beta)] + beta[1] * shifts[:1], axis=1) * y_scale.unit
            design_effects = ratio(*((part[len(beta) :] ** 2).sum(axis=1) for part in (factor, plain)))
            low, high = _knot_intervals(sample, knots, np.nan_to_num(design_effects, nan=1) * sse / df, df)
            segments = replace(
                segments,
                knots=Estimates(shown, np.linalg.norm(shifts, axis=1) * x_scale.unit, low, high),
                height=with_interval(segments.height.value, height_se, df),
            )

    n = sample.n**2 / float(weights @ weights) if sample.sampling else sample.n
    # The floor makes exact fits tie on rounding error, so that the simplest of them is preferred.
    variance = max(sse, 1e-20 * total) / sample.n
    deviance = n * float(np.log(2 * np.pi * variance) + 2 * np.log(y_scale.unit) + 1)
    return Fit(
        model=model,
        coefficients=combine(_to_data_units(model, len(beta), x_scale), np.eye(len(beta))[0] * y_scale.centre),
        segments=segments,
        n_parameters=n_parameters,
        df=df,
        sse=sse * y_scale.unit**2,
        r_squared=max(1 - sse / total, 0),
        aic=deviance + 2 * (n_parameters + 1),
        bic=deviance + float(np.log(n)) * (n_parameters + 1),
        x_scale=x_scale,
        y_scale=y_scale,
        scaled_coefficients=beta,
    )


def _error_factors(sample: _Sample, jacobian: Floats, residual: Floats, df: float) -> tuple[Floats, Floats]:
    """Factors F of two covariances F·Fᵀ: the usual one, and the one to report, which is HC1 under sampling weights."""
    triangle = np.linalg.qr(jacobian * np.sqrt(sample.weights)[:, None], mode="r")
    singular = np.linalg.matrix_rank(triangle, rtol=1e-13) < len(triangle)
    inverse = np.full_like(triangle, np.nan) if singular else np.linalg.inv(triangle)
    plain = inverse * np.sqrt(sample.weights @ residual**2 / df)
    if not sample.sampling:
        return plain, plain
    meat = np.asarray(np.linalg.qr(jacobian * (sample.weights * residual)[:, None], mode="r"))
    return plain, inverse @ inverse.T @ meat.T * np.sqrt(sample.n / df)


def _knot_intervals(sample: _Sample, knots: Floats, variances: Floats, df: float) -> Floats:
    """Lower and upper ends (2, m) of the positions that an F test against the best fit does not reject."""
    from scipy.special import fdtri

    allowances = variances * fdtri(1, df, CONFIDENCE)
    ends = [knot_interval(sample.points, knots, index, allowance) for index, allowance in enumerate(allowances)]
    return sample.x_scale.undo(np.array(ends).T)


def _to_data_units(model: Model, size: int, scale: Scale) -> Floats:
    """The matrix that turns coefficients of the scaled x into coefficients of x."""
    shift = -scale.centre / scale.unit
    matrix = np.eye(size) / scale.unit
    matrix[0, :2] = 1, shift
    if model == "quadratic":
        matrix[:, 2] = shift**2, 2 * shift / scale.unit, scale.unit**-2
    return matrix
