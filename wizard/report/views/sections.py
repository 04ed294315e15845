"""The sections of evidence, built once for both the screen and the report."""

from collections.abc import Callable, Iterator

from wizard.analysis.state import State, need
from wizard.analysis.walk import Walk, has_section
from wizard.locales import Language, say
from wizard.report.blocks import APPENDIX, Block, Paragraph, Section
from wizard.report.views import (
    clusters,
    crosstab,
    data,
    follow_up,
    history,
    model,
    named_rows,
    paper,
    record,
    regression,
    search,
    short_form,
    structure,
    trees,
    trust,
    varclus,
)
from wizard.report.views.notices import notices
from wizard.report.views.writer import Writer, writer_for

# In the report's order. The topic that declares a section says when a state has what it needs.
OF_STATE: dict[str, Callable[[State, Writer], Iterator[Block]]] = {
    "summary": clusters.summary,
    "crosstab": crosstab.crosstab,
    "trust": trust.trust,
    "shortlist": structure.shortlist,
    "short_form": short_form.short_form,
    "comparisons": follow_up.comparisons,
    "predictors": follow_up.predictors,
    "regression": regression.regression,
    "sample": model.sample,
    "data": data.data,
    "reshaped": data.reshaped,
    "variable_clusters": varclus.variable_clusters,
    "tree": trees.tree,
    "history": history.history,
    "criterion": search.criterion,
    "neighbours": search.neighbours,
    "repair": data.repair,
    "model": model.model,
    "separation": structure.separation,
    "profiles": clusters.profiles,
    "outliers": trust.outliers,
}
OPENING_THE_APPENDIX = ("trust", "shortlist", "short_form", "comparisons", "predictors", "regression")
FOR_A_PAPER = ("sample", "criterion", "model")
OF_WALK = {
    "notes": record.notes,
    "decisions": record.decisions,
    "branches": record.branches,
    "methods": paper.methods,
    "reproduce": record.reproduce,
}


def available(state: State) -> list[str]:
    return [name for name in OF_STATE if has_section(state, name)]


def title(name: str, language: Language) -> str:
    return say(f"results.section_{name}", language)


def section(name: str, state: State, language: Language, shared: bool = False) -> Section:
    """One of the `available` sections. On a large table this may take a second."""
    return Section(name, title(name, language), list(OF_STATE[name](state, writer_for(state, language, shared))))


def walk_section(name: str, walk: Walk, language: Language, shared: bool = False) -> Section:
    w = writer_for(walk.state, language, shared).plain
    return Section(name, title(name, language), list(OF_WALK[name](walk, w)))


def answer_name(state: State) -> str | None:
    """The section that holds the answer to what the user set out to do."""
    return next((name for name in ("summary", "variable_clusters", "regression") if name in available(state)), None)


def report_sections(walk: Walk, language: Language) -> list[Section]:
    """The client's part; then an appendix of the checks, the decisions, the evidence, and how to cite and reproduce."""
    state, names = walk.state, available(walk.state)
    other_branches = any(trail[-1].after.result is not state.result for trail in walk.branches)
    leading = [answer_name(state), *(_for_the_client(state) if state.result else ())]
    front = [name for name in leading if name and name in names]
    checks = [name for name in OPENING_THE_APPENDIX if name in names and name not in front]
    return [
        *(section(name, state, language, shared=True) for name in front),
        *named_rows.sections(state, writer_for(state, language, shared=True)),
        Section(APPENDIX, say("page.appendix", language), [Paragraph(say("page.appendix_holds", language))]),
        *(walk_section(name, walk, language, shared=True) for name in ["notes"] * bool(notices(walk))),
        *(section(name, state, language, shared=True) for name in checks),
        *(walk_section(name, walk, language, shared=True) for name in ["decisions", *["branches"] * other_branches]),
        *(section(name, state, language, shared=True) for name in names if name not in (*front, *checks)),
        *(walk_section(name, walk, language, shared=True) for name in ("methods", "reproduce")),
    ]


def _for_the_client(state: State) -> list[str]:
    """What follows the answer. A short form whose rule takes a logarithm is left to the appendix."""
    asked = need(state.portrayal.questions, "short form").names if has_section(state, "short_form") else ()
    plain_rule = not any(state.dataset.variables[name].logged for name in asked)
    return [*FOR_A_PAPER * state.task.for_a_paper, "crosstab", *["short_form"] * plain_rule]
