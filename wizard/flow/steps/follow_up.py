"""The analysis per cluster. Nothing here can move a row to another cluster."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from engines.comparison import compare
from engines.piecewise import regressions
from engines.predictors import predict_membership
from engines.progress import Tick
from engines.three_step import compare_corrected
from wizard.data.table import some
from wizard.errors import WizardError
from wizard.flow.findings import Compared, Outside, Predicted, Regressed
from wizard.flow.state import State, need
from wizard.locales import Message

MOST_LEVELS = 50


def describing_names(state: State) -> list[str]:
    """The variables that only describe the clusters, other than those with too many levels to compare."""
    dataset = need(state.dataset, "dataset")
    return [name for name in dataset.names("describe") if len(dataset.variables[name].levels) <= MOST_LEVELS]


def compare_clusters(state: State, tick: Tick) -> State:
    material, solution = need(state.material, "material"), need(state.solution, "solution")
    outside, arrays = _outside(state, describing_names(state))
    weights, membership = material.encoded.weights, solution.membership
    if membership is None:
        found = compare(*arrays, solution.labels, solution.k, weights, material.sampling, state.seed, tick)
    else:
        found = compare_corrected(*arrays, membership, weights, material.sampling, state.seed, tick)
    return replace(state, compared=Compared(outside, found, corrected=membership is not None))


def comparison_evidence(state: State) -> dict[str, Any]:
    compared = need(state.compared, "comparisons")
    return {
        "corrected": compared.corrected,
        "effect": {name: found.effect for name, _, found in compared.by_variable()},
    }


def explain_membership(state: State, tick: Tick) -> State:
    material, solution = need(state.material, "material"), need(state.solution, "solution")
    dataset = need(state.dataset, "dataset")
    names = list(dict.fromkeys(dataset.variable(name).name for name in state.settings["predictors"]))
    if unfit := [name for name in names if name not in describing_names(state)]:
        raise WizardError("walk.not_describing", names=some(unfit))
    membership = solution.membership
    outside, arrays = _outside(state, names)
    found = predict_membership(
        *arrays,
        np.eye(solution.k)[solution.labels] if membership is None else membership,
        material.encoded.weights,
        material.sampling,
        tick,
    )
    return replace(state, predicted=Predicted(outside, found, corrected=membership is not None))


def membership_evidence(state: State) -> dict[str, Any]:
    model = need(state.predicted, "predictors").model
    return {"n": model.n, "problem": model.problem}


def regress(state: State, tick: Tick) -> State:
    """Overall, and in each cluster if there are clusters."""
    dataset, settings, solution = need(state.dataset, "dataset"), state.settings, state.solution
    if not (settings["regression_y"] and settings["regression_x"]):
        raise WizardError("walk.regression_needs_both")
    y, x = (dataset.variable(settings[name]) for name in ("regression_y", "regression_x"))
    for variable in (y, x):
        if variable.type != "ordinal" and not variable.coding.numeric:
            raise WizardError("walk.not_numbers", name=variable.name)
    if solution:
        table = need(state.material, "material").encoded
        rows, weights = table.rows, table.weights
    else:
        rows = np.flatnonzero(dataset.kept_rows()[0])
        weights = next((dataset.numbers(name)[rows] for name in dataset.names("weight")), None)
    labels, k = (solution.labels, solution.k) if solution and solution.k > 1 else (None, 0)
    xs, ys = x.numbers()[rows], y.numbers()[rows]
    knots = settings["knots"] or settings["knot_count"]
    found = regressions(xs, ys, labels, k, knots, weights, dataset.weight_kind == "sampling", tick)
    if not found.overall.fits:
        problem = Message(f"results.regression_{found.overall.problems['linear']}")
        raise WizardError("walk.cannot_regress", y=y.name, x=x.name, problem=problem)
    if found.overall.problems.get("piecewise") == "knot_outside_data":
        low, high = found.overall.x_range or (None, None)
        raise WizardError("walk.knot_outside", x=x.name, low=low, high=high)
    return replace(state, regressed=Regressed(y.name, x.name, ys, xs, found))


def regression_evidence(state: State) -> dict[str, Any]:
    overall = need(state.regressed, "regression").found.overall
    return {"preferred": overall.preferred, "r_squared": {name: fit.r_squared for name, fit in overall.fits.items()}}


def _outside(state: State, names: Sequence[str]) -> tuple[Outside, tuple[Any, Any, list[int]]]:
    """These variables in the used rows: values (n, p), codes (n, q), and the number of levels."""
    dataset, rows = need(state.dataset, "dataset"), need(state.material, "material").encoded.rows
    categorical = {name: dataset.variables[name].levels for name in names if dataset.variables[name].categorical}
    continuous = tuple(name for name in names if name not in categorical)
    values, codes = np.empty((len(continuous), len(rows))), np.empty((len(categorical), len(rows)), np.int16)
    for j, name in enumerate(continuous):
        values[j] = dataset.numbers(name)[rows]
    for j, name in enumerate(categorical):
        codes[j] = dataset.codes(name)[rows]
    return Outside(continuous, categorical), (values.T, codes.T, [len(levels) for levels in categorical.values()])
