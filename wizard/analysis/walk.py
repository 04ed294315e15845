"""A walk of a flow over a table, in the vocabulary of all the topics."""

from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

from wizard.analysis.methods import METHODS
from wizard.analysis.state import Request, State
from wizard.analysis.topics import (
    cases,
    earlier,
    follow_up,
    groups,
    how_many,
    repair,
    search,
    structure,
    table,
    tree,
    trust,
    variable_clusters,
)
from wizard.flow import loading
from wizard.flow.settings import override
from wizard.flow.vocabulary import Setting, Vocabulary, joined
from wizard.flow.walk import Walker
from wizard.flow.yaml_text import read_text

TOPICS = (table, cases, variable_clusters, tree, search, repair, structure, how_many, groups, trust, follow_up)


class Walk(Walker[State]):
    def __init__(self, flow: loading.Flow, request: Request) -> None:
        settings = override(flow.settings, request.settings, flow.vocabulary)
        super().__init__(flow, State(request, settings, settings), request.settings, request.answers)
        self.request = request


def load_flow(path: Path | str | None = None) -> loading.Flow:
    return parse_flow(read_text(Path(path or loading.BUNDLED)))


def parse_flow(source: str, logged: bool = False) -> loading.Flow:
    return loading.parse(source, _vocabulary(tuple(METHODS)), logged, earlier.TOPIC)


def has_section(state: State, name: str) -> bool:
    return bool(_vocabulary(tuple(METHODS)).sections[name](state))


def fact(state: State, name: str) -> Any:
    return _vocabulary(tuple(METHODS)).facts[name].measure(state)


def outcome(state: State) -> dict[str, Any]:
    """The result in brief, for the log's last line and for comparing branches."""
    if state.result:
        return {
            "method": state.solution.fit.method,
            **structure.solution_evidence(state),
            "finding": state.finding,
            "verdict": state.verdict,
        }
    if state.data.grouping:
        return {"method": "varclus", **variable_clusters.grouping_evidence(state)}
    return {"method": "regression", **follow_up.regression_evidence(state)} if state.found.regressed else {}


@lru_cache(maxsize=2)
def _vocabulary(methods: tuple[str, ...]) -> Vocabulary[State]:
    choice: Vocabulary[State] = Vocabulary(settings={"method": Setting(Literal[("auto", *methods)])})
    return joined([choice, *(topic.TOPIC for topic in TOPICS)])
