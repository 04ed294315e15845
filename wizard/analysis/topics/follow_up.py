"""The analysis per cluster. Nothing here can move a row to another cluster."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any

import numpy as np
from msgspec import Meta

from engines.core.progress import Tick
from engines.follow_up.comparison import compare
from engines.follow_up.predictors import predict_membership
from engines.follow_up.three_step import compare_corrected
from engines.regression.piecewise import regressions
from wizard.analysis.candidates import MOST_CLUSTERS
from wizard.analysis.findings import Compared, Outside, Predicted, Regressed
from wizard.analysis.portrayal import describing
from wizard.analysis.state import State, need
from wizard.data.table import some
from wizard.errors import WizardError
from wizard.flow.prompt import Field
from wizard.flow.settings import number, whole
from wizard.flow.vocabulary import Evidence, Fact, Setting, Step, Vocabulary
from wizard.locales import Message


def describing_names(state: State) -> list[str]:
    return [each.name for each in describing(state.dataset, state.settings["name_rows"])]


def compare_clusters(state: State, tick: Tick) -> State:
    prepared, solution = state.prepared, state.solution
    outside, arrays = _outside(state, describing_names(state))
    weights, membership = prepared.encoded.weights, solution.membership
    if membership is None:
        found = compare(*arrays, solution.labels, solution.k, weights, prepared.sampling, state.seed, tick)
    else:
        found = compare_corrected(*arrays, membership, weights, prepared.sampling, state.seed, tick)
    return state.with_found(compared=Compared(outside, found, corrected=membership is not None))


def comparison_evidence(state: State) -> Evidence:
    compared = need(state.found.compared, "comparisons")
    return {
        "corrected": compared.corrected,
        "effect": {name: found.effect for name, _, found in compared.by_variable()},
    }


def explain_membership(state: State, tick: Tick) -> State:
    prepared, solution = state.prepared, state.solution
    dataset = state.dataset
    names = list(dict.fromkeys(dataset.variable(name).name for name in state.settings["predictors"]))
    if unfit := [name for name in names if name not in describing_names(state)]:
        raise WizardError("walk.not_describing", names=some(unfit))
    membership, reference = solution.membership, state.settings["reference_class"]
    if reference and reference > solution.k:
        raise WizardError("walk.bad_reference", k=solution.k)
    outside, arrays = _outside(state, names)
    found = predict_membership(
        *arrays,
        np.eye(solution.k)[solution.labels] if membership is None else membership,
        prepared.encoded.weights,
        prepared.sampling,
        tick,
        reference and reference - 1,
    )
    return state.with_found(predicted=Predicted(outside, found, corrected=membership is not None))


def membership_evidence(state: State) -> Evidence:
    model = need(state.found.predicted, "predictors").model
    return {"n": model.n, "problem": model.problem}


def regress(state: State, tick: Tick) -> State:
    """Overall, and in each cluster if there are clusters."""
    dataset, settings, solution = state.dataset, state.settings, state.result
    if not (settings["regression_y"] and settings["regression_x"]):
        raise WizardError("walk.regression_needs_both")
    y, x = (dataset.variable(settings[name]) for name in ("regression_y", "regression_x"))
    for variable in (y, x):
        if variable.type != "ordinal" and not variable.coding.numeric:
            raise WizardError("walk.not_numbers", name=variable.name)
    if solution:
        table = state.prepared.encoded
        rows, weights = table.rows, table.weights
    else:
        rows = dataset.kept_positions()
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
    return state.with_found(regressed=Regressed(y.name, x.name, ys, xs, found))


def regression_evidence(state: State) -> Evidence:
    overall = need(state.found.regressed, "regression").found.overall
    return {"preferred": overall.preferred, "r_squared": {name: fit.r_squared for name, fit in overall.fits.items()}}


def _outside(state: State, names: Sequence[str]) -> tuple[Outside, tuple[Any, Any, list[int]]]:
    """These variables in the used rows: values (n, p), codes (n, q), and the number of levels."""
    dataset, rows = state.dataset, state.prepared.encoded.rows
    names = [name for name in names if not dataset.variables[name].categorical or dataset.codes(name)[rows].max() >= 0]
    categorical = {name: dataset.variables[name].levels for name in names if dataset.variables[name].categorical}
    continuous = tuple(name for name in names if name not in categorical)
    values, codes = np.empty((len(continuous), len(rows))), np.empty((len(categorical), len(rows)), np.int16)
    for j, name in enumerate(continuous):
        values[j] = dataset.numbers(name)[rows]
    for j, name in enumerate(categorical):
        given = dataset.codes(name)[rows]
        seen = np.flatnonzero(np.bincount(given + 1)[1:])  # another level may be the answer of a row left out
        codes[j] = np.where(given < 0, -1, np.searchsorted(seen, given))
        categorical[name] = tuple(categorical[name][level] for level in seen)
    return Outside(continuous, categorical), (values.T, codes.T, [len(levels) for levels in categorical.values()])


def _numeric_field(state: State, field: Field) -> Field:
    numeric = (each.name for each in state.dataset.variables.values() if each.type in ("continuous", "ordinal"))
    return replace(field, kind="one", choices=tuple(numeric))


TOPIC: Vocabulary[State] = Vocabulary(
    settings={
        "predictors": Setting(
            list[str], lambda state, field: replace(field, kind="several", choices=tuple(describing_names(state)))
        ),
        "reference_class": Setting(whole(1, MOST_CLUSTERS) | None),
        "regression_y": Setting(str | None, _numeric_field),
        "regression_x": Setting(str | None, _numeric_field),
        "knots": Setting(Annotated[list[number()], Meta(max_length=10)]),  # type: ignore[misc]
        "knot_count": Setting(whole(1, 3)),
    },
    steps={
        "compare_clusters": Step(compare_clusters, comparison_evidence),
        "explain_membership": Step(explain_membership, membership_evidence),
        "regress": Step(regress, regression_evidence),
    },
    facts={
        "describing_variables": Fact(int, lambda state: state.data.dataset and len(describing_names(state))),
        "given_predictors": Fact(int, lambda state: len(state.settings["predictors"])),
    },
    sections={
        "comparisons": lambda state: state.found.compared,
        "predictors": lambda state: state.found.predicted,
        "regression": lambda state: state.found.regressed,
    },
)
