"""A walk of a flow over a table, in the vocabulary of all the topics."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

from wizard.analysis.methods import METHODS
from wizard.analysis.state import Request, State
from wizard.analysis.topics import (
    by_hand,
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
from wizard.flow.walk import Visit, Walker
from wizard.flow.yaml_text import read_text

TOPICS = (table, cases, variable_clusters, tree, search, repair, structure, how_many, by_hand, groups, trust, follow_up)
Trail = tuple[Visit[State], ...]


class Walk(Walker[State]):
    def __init__(self, flow: loading.Flow, request: Request) -> None:
        settings = override(flow.settings, request.settings, flow.vocabulary)
        super().__init__(flow, State(request, settings, settings), request.settings, request.answers)
        self.request = request

    def go_back(self, index: int) -> None:
        left = self.state
        super().go_back(index)
        self._remember(left)

    def return_to(self, branch: Trail) -> None:
        left = self.state
        super().return_to(branch)
        self._remember(left)

    def _remember(self, left: State) -> None:
        """Names outlast the branch on which they were given."""
        if self.trail and (state := self.state.remembering(left)) is not self.state:
            self.trail = (*self.trail[:-1], replace(self.trail[-1], after=state))

    @property
    def tries(self) -> list[Trail]:
        """The branches, and the present trail, whose clusters were described; the latest for each set of answers."""
        found = {}
        for trail in (each for each in (*self.branches, self.trail) if each and each[-1].after.found.portrayal):
            found[str([(each.node, each.value) for each in shaping(trail)])] = trail
        return list(found.values())


def shaping(trail: Trail) -> list[Visit[State]]:
    """The answers that made its clusters what they are."""
    return [visit for visit in trail if visit.prompt and not visit.after.found.portrayal]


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
