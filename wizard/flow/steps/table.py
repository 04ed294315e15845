"""Steps that get the table ready."""

from dataclasses import replace
from typing import Any

import numpy as np

from engines.mixture.rows import redundant_columns
from engines.progress import Tick
from wizard.data.concerns import find_concerns
from wizard.data.dataset import Dataset, prepare
from wizard.data.edits import DropVariable, Edit, LeaveOutRows, SetRole, SetType
from wizard.data.table import some
from wizard.errors import WizardError
from wizard.flow.material import Material
from wizard.flow.matrices import Matrix, find_matrix
from wizard.flow.state import State, need
from wizard.locales import Message

FEWEST_ROWS = 3


def type_variables(state: State, tick: Tick) -> State:
    table = state.request.table
    if table.n_rows < FEWEST_ROWS:
        raise WizardError("walk.too_few_rows", rows=table.n_rows, fewest=FEWEST_ROWS)
    dataset = prepare(table).edit(*state.request.edits)
    tick(0.9)
    chosen = {dataset.variable(name).name for name in state.settings["variables"]}
    if chosen:
        roles = {name: variable.role for name, variable in dataset.variables.items()}
        dataset = dataset.edit(
            *(DropVariable(name) for name, role in roles.items() if role == "define" and name not in chosen),
            *(
                SetRole(name, "define")
                for name, role in roles.items()
                if role not in ("define", "weight") and name in chosen
            ),
        )
    found = None if chosen else find_matrix(dataset)
    state = state.afresh("grouping", dataset=dataset, matrix=found if isinstance(found, Matrix) else None)
    return state.noticing(found) if isinstance(found, Message) else state


def types_evidence(state: State) -> dict[str, Any]:
    dataset = need(state.dataset, "dataset")
    columns = {name: f"{variable.type}, {variable.role}" for name, variable in dataset.variables.items()}
    return {"n_rows": dataset.table.n_rows, "columns": columns}


def screen_table(state: State, tick: Tick) -> State:
    return replace(state, concerns=find_concerns(need(state.dataset, "dataset")))


def screen_evidence(state: State) -> dict[str, Any]:
    return {"concerns": [concern.id for concern in state.concerns]}


def encode_table(state: State, tick: Tick) -> State:
    return replace(encoded(state, need(state.dataset, "dataset")), unrepaired=None)


def encoded(state: State, dataset: Dataset) -> State:
    """The state with this dataset encoded. Every fit goes, since criteria of different tables do not compare."""
    material = Material(dataset.encode(), state.settings["standardize"])
    if not material.has_variables:
        if material.encoded.constant:
            raise WizardError("walk.constant", names=some(material.encoded.constant))
        reasons = [Message("walk.left_because", name=name, reason=v.reason) for name, v in dataset.variables.items()]
        raise WizardError("walk.no_variables").with_details(reasons[:10])
    if material.encoded.n_used < FEWEST_ROWS and material.size < FEWEST_ROWS:
        raise WizardError("walk.too_few_rows", rows=material.encoded.n_used, fewest=FEWEST_ROWS)
    return state.afresh("material", dataset=dataset, material=material)


def edited(state: State, edits: list[Edit]) -> State:
    return encoded(state, need(state.dataset, "dataset").edit(*edits)) if edits else state


def encoding_evidence(state: State) -> dict[str, Any]:
    """Enough of each variable for a replay to name the one that has changed."""
    material = need(state.material, "material")
    table = material.encoded
    counts = [np.bincount(column[column >= 0]) for column in table.codes.T]
    return {
        "n_used": table.n_used,
        "left_out": {reason: len(rows) for reason, rows in table.left_out.items()},
        "mean": dict(zip(table.continuous_names, material.scaling.centre, strict=True)),
        "level_counts": dict(zip(table.categorical_names, counts, strict=True)),
    }


def keep_numbers(state: State, tick: Tick) -> State:
    """Ratings count as scores, and nominal variables only describe."""
    table, dataset = need(state.material, "material").encoded, need(state.dataset, "dataset")
    scored = [name for name in table.categorical_names if dataset.variables[name].type == "ordinal"]
    scored = [name for name in scored if "continuous" in dataset.variables[name].types]
    dropped = [name for name in table.categorical_names if name not in scored]
    state = edited(state, [*(SetType(name, "continuous") for name in scored), *map(DropVariable, dropped)])
    return state.noticing(*_notice("walk.scored", scored), *_notice("walk.only_describe", dropped))


def keep_items(state: State, tick: Tick) -> State:
    dropped = need(state.material, "material").encoded.continuous_names
    return edited(state, [*map(DropVariable, dropped)]).noticing(*_notice("walk.only_describe", list(dropped)))


def drop_redundant(state: State, tick: Tick) -> State:
    table = need(state.material, "material").encoded
    names = [table.continuous_names[j] for j in np.flatnonzero(redundant_columns(table.continuous))]
    return edited(state, [SetRole(name, "none") for name in names]).noticing(*_notice("walk.redundant", names))


def take_distances(state: State, tick: Tick) -> State:
    """The table is a distance matrix: every row is a case, and no column is a variable."""
    dataset, matrix = need(state.dataset, "dataset"), need(state.matrix, "matrix")
    if dataset.weight_kind:
        raise WizardError("walk.tree_weights")
    dataset = replace(dataset.edit(*(SetRole(name, "none") for name in matrix.names)), edits=())
    n = dataset.table.n_rows
    nothing = replace(
        dataset.encode(), continuous=np.empty((n, 0)), codes=np.empty((n, 0), np.int8), rows=np.arange(n), left_out={}
    )
    state = state.afresh("material", dataset=dataset, material=Material(nothing, standardize=False))
    return state.with_settings(method="hierarchical")


def leave_out_outliers(state: State, tick: Tick) -> State:
    rows = need(state.material, "material").encoded.rows[need(state.assessment, "assessment").outlying_rows]
    return replace(edited(state, [LeaveOutRows(tuple(sorted(rows.tolist())), "outlier")]), unrepaired=None)


def _notice(key: str, names: list[str]) -> list[Message]:
    return [Message(key, names=some(names, 8))] if names else []
