"""What a state says of each row, and what it keeps for new rows."""

import numpy as np

from engines.core.arrays import Ints
from wizard.analysis.predictor import FORMAT, Assignment, Division, Predictor
from wizard.analysis.short_form import ShortRule
from wizard.analysis.state import State
from wizard.data.recipe import cases_of, narrowed, recipe_of


def assignment_of(state: State) -> Assignment:
    solution, encoded = state.solution, state.prepared.encoded
    found = (solution.labels, solution.classes, solution.membership, state.names)
    return Assignment(encoded.rows, encoded.left_out, *found).of_rows(cases_of(state.dataset))


def both_labels(first: State, second: State) -> Ints | None:
    """(2, n) each one's cluster, or -1, for the cases if they have the same, and else for the rows that come out."""
    same_cases = first.dataset.table is second.dataset.table
    tables = [state.dataset.table if same_cases else state.dataset.output for state in (first, second)]
    if tables[0].n_rows != tables[1].n_rows:
        return None
    labels = np.full((2, tables[0].n_rows), -1)
    for row, state in zip(labels, (first, second), strict=True):
        if same_cases:
            row[state.prepared.encoded.rows] = state.solution.labels
        else:
            found = assignment_of(state)
            row[found.rows] = found.labels
    return labels


def predictor_of(state: State) -> Predictor:
    table, matrix = state.prepared, state.data.matrix
    recipe = recipe_of(state.dataset, table.encoded, matrix.names if matrix and not table.has_variables else ())
    short = None
    if questions := state.found.portrayal and state.portrayal.questions:
        form, few = questions.form, narrowed(state.dataset, recipe, questions.names)
        rule = form.centres.tolist(), form.weights.tolist(), form.intercepts.tolist()
        short = ShortRule(few, questions.names, *rule, float(form.hit_rates[-1]))
    return Predictor(FORMAT, recipe, Division.of(table, state.solution), state.names, short)
