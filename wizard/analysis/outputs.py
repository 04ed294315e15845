"""What a state says of each row, and what it keeps for new rows."""

from wizard.analysis.predictor import FORMAT, Assignment, Division, Predictor
from wizard.analysis.short_form import ShortRule
from wizard.analysis.state import State
from wizard.data.recipe import cases_of, narrowed, recipe_of


def assignment_of(state: State) -> Assignment:
    solution, encoded = state.solution, state.prepared.encoded
    found = (solution.labels, solution.classes, solution.membership, state.names)
    return Assignment(encoded.rows, encoded.left_out, *found).of_rows(cases_of(state.dataset))


def predictor_of(state: State) -> Predictor:
    table, matrix = state.prepared, state.data.matrix
    recipe = recipe_of(state.dataset, table.encoded, matrix.names if matrix and not table.has_variables else ())
    short = None
    if questions := state.found.portrayal and state.portrayal.questions:
        form, few = questions.form, narrowed(state.dataset, recipe, questions.names)
        rule = form.centres.tolist(), form.weights.tolist(), form.intercepts.tolist()
        short = ShortRule(few, questions.names, *rule, float(form.hit_rates[-1]))
    return Predictor(FORMAT, recipe, Division.of(table, state.solution), state.names, short)
