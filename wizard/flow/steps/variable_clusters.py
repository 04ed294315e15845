"""Steps that cluster the variables."""

from dataclasses import replace
from typing import Any

import numpy as np

from engines.correlations import MAX_VARIABLES, check_correlations, correlations
from engines.progress import Tick
from engines.varclus import varclus
from wizard.data.edits import DropVariable
from wizard.errors import WizardError
from wizard.flow.findings import Grouping
from wizard.flow.state import State, need
from wizard.flow.steps.table import edited
from wizard.locales import Message


def cluster_variables(state: State, tick: Tick) -> State:
    """The continuous variables of the encoded table, or else a correlation matrix."""
    if state.material is None:
        matrix = need(state.matrix, "matrix")
        names, found = matrix.names, check_correlations(matrix.values)
    else:
        table = state.material.encoded
        names, found = table.continuous_names, correlations(table.continuous, table.weights)
    if found.problem:
        raise WizardError("walk.cannot_cluster_variables", variables=len(names), most=MAX_VARIABLES)
    limits = (state.settings[name] for name in ("maxeigen", "proportion", "maxclusters"))
    clusters = varclus(found.matrix, *limits, tick=tick)  # type: ignore[misc]
    state = replace(state, grouping=Grouping(tuple(names[j] for j in found.variables), clusters))
    return state.noticing(Message("walk.unknown_pairs", pairs=found.unknown_pairs)) if found.unknown_pairs else state


def grouping_evidence(state: State) -> dict[str, Any]:
    grouping = need(state.grouping, "grouping")
    clusters = grouping.clusters
    return {
        "k": clusters.k,
        "sizes": np.bincount(clusters.labels).tolist(),
        "proportion": clusters.levels[-1].proportion,
        "representatives": grouping.representatives,
    }


def keep_representatives(state: State, tick: Tick) -> State:
    grouping = need(state.grouping, "grouping")
    kept = grouping.representatives
    state = edited(state, [DropVariable(name) for name in grouping.names if name not in kept])
    return state.noticing(Message("walk.representatives", before=len(grouping.names), after=len(kept)))
