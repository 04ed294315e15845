"""What a state says of each row, and what it keeps for new rows."""

from wizard.analysis.predictor import FORMAT, Assignment, Division, Predictor
from wizard.analysis.state import State
from wizard.data.recipe import cases_of, recipe_of


def assignment_of(state: State) -> Assignment:
    clusters, encoded = state.clusters, state.prepared.encoded
    found = (clusters.labels, state.classes.classes, clusters.membership, state.names)
    segments = (state.solution.labels, state.solution.membership) if state.chosen.whole else (None, None)
    return Assignment(encoded.rows, encoded.left_out, *found, *segments).of_rows(cases_of(state.dataset))


def predictor_of(state: State) -> Predictor:
    table, matrix = state.prepared, state.data.matrix
    recipe = recipe_of(state.dataset, table.encoded, matrix.names if matrix and not table.has_variables else ())
    segments = Division.of(table, state.solution) if state.chosen.whole else None
    classes = None if state.clusters.fit is state.classes.fit else Division.of(table, state.classes)
    return Predictor(FORMAT, recipe, Division.of(table, state.clusters), segments, classes, state.names)
