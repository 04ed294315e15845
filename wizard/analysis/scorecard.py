"""The short form's rule as a table of points, which a person or a spreadsheet can add up."""

from dataclasses import dataclass

import numpy as np

from engines.core.arrays import Floats
from wizard.analysis import short_form
from wizard.analysis.state import State, need
from wizard.data.coding import Coding
from wizard.data.transforms.derived import Centred, Derivation, Scored
from wizard.data.variable import Variable
from wizard.errors import WizardError


@dataclass(frozen=True, eq=False)
class Question:
    """An answer earns its level's row of `points`. An amount earns the one row times its distance from `centre`."""

    variable: Variable
    coding: Coding  # with only the levels that the analysis saw
    points: Floats  # (levels, k), or (1, k) for an amount
    centre: float = 0.0  # after any logarithm


@dataclass(frozen=True, eq=False)
class Scorecard:
    """A row goes to the cluster for which it has the most points. A missing answer earns none."""

    start: Floats  # (k,)
    questions: list[Question]


def scorecard(state: State) -> Scorecard:
    """The rule that `ShortRule.place` applies, with each level's features multiplied out."""
    chosen = need(state.portrayal.questions, "short form")
    form, codings = chosen.form, state.dataset.selection[0]
    questions, first = [], 0
    for name in chosen.names:
        variable, coding = state.dataset.variables[name], codings[name]
        width = len(coding.levels) if coding.type == "nominal" else 1
        centres, weights = form.centres[first : first + width], form.weights[first : first + width]
        first += width
        if coding.levels:
            questions.append(Question(variable, coding, np.nan_to_num(_features(coding) - centres) @ weights))
        else:
            questions.append(Question(variable, coding, weights, float(centres[0])))
    return Scorecard(form.intercepts, questions)


def obstacle(state: State) -> WizardError | None:
    """Why a client cannot be handed questions to classify with, or None if they can."""
    if not state.result or state.solution.k == 1:
        return WizardError("typing.no_clusters")
    if not state.portrayal.questions:
        return WizardError("typing.no_short_form", variables=short_form.FEWEST + 1, rows=short_form.FEWEST_ROWS)
    for variable in (state.dataset.variables[name] for name in state.portrayal.questions.names):
        made = derivation_of(state, variable)
        if made and isinstance(made.rule, Scored | Centred):
            return WizardError("typing.not_answers", name=variable.label)
        if names_people(state, variable):
            return WizardError("typing.names_people", name=variable.label)
    return None


def derivation_of(state: State, variable: Variable) -> Derivation | None:
    """The step that made the variable from others, if one did."""
    name = variable.heading or variable.name
    return next((step for step in state.dataset.derivations if name in step.names), None)


def names_people(state: State, variable: Variable) -> bool:
    """Whether its levels are to be kept out of what is shared."""
    return bool(variable.coding.levels) and variable.name in (state.withheld or ())


def _features(coding: Coding) -> Floats:
    """(levels, f): an indicator of each category, a rating's rank, or the score of a word taken as a number."""
    count = len(coding.levels)
    if coding.type == "nominal":
        return np.eye(count)
    if coding.type == "ordinal":
        return np.arange(count, dtype=float)[:, None]
    scores = np.array([[level.score] for level in coding.levels])
    if coding.log_shift is None:
        return scores
    return np.log(np.where(scores + coding.log_shift > 0, scores + coding.log_shift, np.nan))
