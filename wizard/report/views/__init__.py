"""The sections of evidence, built once for both the screen and the report."""

from collections.abc import Callable, Iterator

from wizard.flow.state import State
from wizard.flow.walk import Walk
from wizard.locales import Language
from wizard.report.blocks import Block, Section
from wizard.report.views import clusters, data, follow_up, record, search, trees, trust
from wizard.report.views.writer import Writer

View = Callable[[State, Writer], Iterator[Block]]

# In the report's order, each with the test of whether a state has what it needs.
OF_STATE: dict[str, tuple[View, Callable[[State], object]]] = {
    "summary": (clusters.summary, lambda state: state.profiles),
    "data": (data.data, lambda state: state.dataset),
    "variable_clusters": (trees.variable_clusters, lambda state: state.grouping),
    "tree": (trees.tree, lambda state: state.tree),
    "history": (trees.history, lambda state: state.tree),
    "criterion": (search.criterion, lambda state: state.search and state.search.trials),
    "neighbours": (search.neighbours, lambda state: state.search and len(state.search.eligible) > 1),
    "repair": (data.repair, lambda state: state.repair),
    "separation": (clusters.separation, lambda state: state.split or (state.separation and state.separation.pairs)),
    "profiles": (clusters.profiles, lambda s: s.profiles and s.material and s.material.has_variables),
    "trust": (trust.trust, lambda state: state.assessment),
    "outliers": (trust.outliers, lambda s: s.profiles and s.assessment and len(s.assessment.outlying_rows)),
    "comparisons": (follow_up.comparisons, lambda state: state.compared),
    "predictors": (follow_up.predictors, lambda state: state.predicted),
    "regression": (follow_up.regression, lambda state: state.regressed),
}
OF_WALK = {
    "decisions": record.decisions,
    "branches": record.branches,
    "methods": record.methods,
    "reproduce": record.reproduce,
}


def available(state: State) -> list[str]:
    return [name for name, (_, ready) in OF_STATE.items() if ready(state)]


def title(name: str, language: Language) -> str:
    return Writer(language)(f"section_{name}")


def section(name: str, state: State, language: Language) -> Section:
    """One of the `available` sections. On a large table this may take a second."""
    return Section(name, title(name, language), list(OF_STATE[name][0](state, Writer(language))))


def walk_section(name: str, walk: Walk, language: Language) -> Section:
    return Section(name, title(name, language), list(OF_WALK[name](walk, Writer(language))))


def answer_name(state: State) -> str | None:
    """The section that holds the answer to what the user set out to do."""
    return next((name for name in ("summary", "variable_clusters", "regression") if name in available(state)), None)


def report_sections(walk: Walk, language: Language) -> list[Section]:
    """The answer first, then the decisions, the evidence, and how to cite and reproduce it."""
    state, answer = walk.state, answer_name(walk.state)
    other_branches = any(trail[-1].after.solution is not state.solution for trail in walk.branches)
    return [
        *([section(answer, state, language)] if answer else []),
        *(walk_section(name, walk, language) for name in ["decisions", *["branches"] * other_branches]),
        *(section(name, state, language) for name in available(state) if name != answer),
        *(walk_section(name, walk, language) for name in ("methods", "reproduce")),
    ]
