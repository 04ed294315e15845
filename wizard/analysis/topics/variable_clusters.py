"""Clustering the variables."""

import numpy as np

from engines.core.progress import Tick
from engines.varclus.correlations import MAX_VARIABLES, check_correlations, correlations
from engines.varclus.splitting import varclus
from wizard.analysis.state import Grouping, State, need
from wizard.analysis.topics.declaring import facts_of
from wizard.analysis.topics.table import edited, encoding_evidence
from wizard.data.transforms.edits import DropVariable
from wizard.errors import WizardError
from wizard.flow.settings import SHARE, number, whole
from wizard.flow.vocabulary import Evidence, Setting, Step, Vocabulary
from wizard.locales import Message


def cluster_variables(state: State, tick: Tick) -> State:
    """The continuous variables of the encoded table, or else a correlation matrix."""
    if state.data.prepared is None:
        matrix = need(state.data.matrix, "matrix")
        names, found = matrix.names, check_correlations(matrix.values)
    else:
        table = state.prepared.encoded
        names, found = table.continuous_names, correlations(table.continuous, table.weights)
    if found.problem:
        raise WizardError("walk.cannot_cluster_variables", variables=len(names), most=MAX_VARIABLES)
    limits = (state.settings[name] for name in ("maxeigen", "proportion", "maxclusters"))
    clusters = varclus(found.matrix, *limits, tick=tick)  # type: ignore[misc]
    notices = [Message("walk.unknown_pairs", pairs=found.unknown_pairs)] if found.unknown_pairs else []
    return state.with_data(*notices, grouping=Grouping(tuple(names[j] for j in found.variables), clusters))


def grouping_evidence(state: State) -> Evidence:
    grouping = need(state.data.grouping, "grouping")
    clusters = grouping.clusters
    return {
        "k": clusters.k,
        "sizes": np.bincount(clusters.labels).tolist(),
        "proportion": clusters.levels[-1].proportion,
        "representatives": grouping.representatives,
    }


def keep_representatives(state: State, tick: Tick) -> State:
    grouping = need(state.data.grouping, "grouping")
    kept = grouping.representatives
    state = edited(state, [DropVariable(name) for name in grouping.names if name not in kept])
    return state.with_data(Message("walk.representatives", before=len(grouping.names), after=len(kept)))


TOPIC: Vocabulary[State] = Vocabulary(
    settings={
        "many_variables": Setting(whole(2, 10**6)),
        "maxeigen": Setting(number(0, 1e6) | None),
        "proportion": Setting(SHARE | None),
        "maxclusters": Setting(whole(1, 5000) | None),
    },
    steps={
        "cluster_variables": Step(cluster_variables, grouping_evidence),
        "keep_representatives": Step(keep_representatives, encoding_evidence),
    },
    facts={"variable_clusters": facts_of("data.grouping")(int, lambda grouping: grouping.clusters.k)},
    sections={"variable_clusters": lambda state: state.data.grouping},
)
