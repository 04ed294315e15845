"""What a state says of each row, and what it keeps for new rows."""

from wizard.analysis.predictor import FORMAT, Assignment, Division, Predictor
from wizard.analysis.state import State
from wizard.data.recipe import recipe_of


def assignment_of(state: State) -> Assignment:
    solution, encoded, segments = state.solution, state.prepared.encoded, state.chosen.segments
    found = (solution.labels, solution.classes, solution.membership)
    return Assignment(encoded.rows, encoded.left_out, *found, state.names, segments.labels if segments else None)


def predictor_of(state: State) -> Predictor:
    table, matrix, segments = state.prepared, state.data.matrix, state.chosen.segments
    recipe = recipe_of(state.dataset, table.encoded, matrix.names if matrix and not table.has_variables else ())
    offered = Division.of(table, segments) if segments else None
    return Predictor(FORMAT, recipe, Division.of(table, state.solution), offered, state.names)
