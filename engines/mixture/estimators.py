"""Our mixtures as scikit-learn and StepMix estimators, in the data's own units."""

import warnings
from typing import Any

import numpy as np

from engines.core.arrays import Floats
from engines.mixture.model import Model


def gaussian_mixture(model: Model) -> Any:
    from sklearn.mixture import GaussianMixture

    kind, found = _gaussian(model)
    estimator = GaussianMixture(model.k, covariance_type=kind)
    estimator.weights_, estimator.converged_, estimator.n_features_in_ = model.shares, True, model.columns.p
    for name, value in found.items():
        setattr(estimator, f"{name}_", value)
    root = found["precisions_cholesky"]
    estimator.precisions_ = root @ root.swapaxes(-1, -2) if model.full else root**2
    return estimator


def stepmix(model: Model) -> Any:
    """It takes the continuous variables, then the items as codes from 0. A full covariance cannot take NaN."""
    from stepmix.stepmix import StepMix

    p, n_levels = model.columns.p, model.columns.n_levels
    parts: dict[str, Any] = {}
    parameters: dict[str, Any] = {}
    if p:
        kind, found = _gaussian(model)
        if not model.full:
            kind = "diag_nan"
            del found["precisions_cholesky"]
        parts["continuous"], parameters["continuous"] = {"model": f"gaussian_{kind}", "n_columns": p}, found
    if n_levels:
        # StepMix pads every item to the largest number of levels.
        padded = [np.pad(item, ((0, 0), (0, max(n_levels) - item.shape[1]))) for item in model.item_probabilities()]
        parts["categorical"] = {"model": "categorical_nan", "n_columns": len(n_levels)}
        parameters["categorical"] = {
            "pis": np.hstack(padded), "max_n_outcomes": max(n_levels), "total_outcomes": sum(n_levels),
        }  # fmt: skip
    nested = len(parts) > 1
    measurement = parts if nested else next(iter(parts.values()))["model"]
    estimator = StepMix(model.k, measurement=measurement, max_iter=1, random_state=0, progress_bar=0)
    # set_parameters works only once an estimator has been fitted, so it takes one step on stand-in rows.
    n = max((10 * model.k * (p + 1), *n_levels))
    rows = np.c_[np.random.default_rng(0).normal(size=(n, p)), np.arange(n)[:, None] % np.array(n_levels, int)]
    with warnings.catch_warnings(action="ignore"):
        estimator.fit(rows)
    own = parameters if nested else next(iter(parameters.values()))
    estimator.set_parameters({**estimator.get_parameters(), "weights": model.shares, "measurement": own})
    return estimator


def _gaussian(model: Model) -> tuple[str, dict[str, Floats]]:
    """scikit-learn's covariance type and parameters. A sphere of standardised values is not one in the data's units."""
    scale = model.columns.scaling.scale
    means = model.columns.scaling.centre + scale * model.means
    if not model.full:
        variances = model.spread * scale**2
        return "diag", {"means": means, "covariances": variances, "precisions_cholesky": variances**-0.5}
    root = np.linalg.inv(np.linalg.cholesky(model.spread)).swapaxes(1, 2) / scale[:, None]
    covariances, at = model.spread * np.outer(scale, scale), 0 if model.covariance == "full_equal" else slice(None)
    found = {"means": means, "covariances": covariances[at], "precisions_cholesky": root[at]}
    return "tied" if model.covariance == "full_equal" else "full", found
