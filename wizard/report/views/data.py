"""The table: what was read, what was used, and every change."""

from collections.abc import Iterator

from wizard.analysis.state import State, need
from wizard.analysis.topics.repair import describe_remedy
from wizard.data.table import some
from wizard.data.transforms import edits
from wizard.locales import Message, printable
from wizard.report.blocks import Block, Cell, Histograms, Table
from wizard.report.views.writer import Writer, count, variable_label

MOST_HISTOGRAMS = 12
MOST_VARIABLES = 300


def data(state: State, w: Writer) -> Iterator[Block]:
    dataset = state.dataset
    table = dataset.table
    if state.data.prepared:
        used = state.data.prepared.encoded.n_used
        yield w.paragraph("rows_used", name=table.name, read=table.n_rows, used=used, out=table.n_rows - used)
    else:
        yield w.paragraph("rows_read", name=table.name, read=table.n_rows, columns=len(table.names))
    # The columns of a matrix of distances or correlations are not variables with a distribution.
    if (defining := dataset.names("define")) and (state.data.prepared or not state.data.matrix):
        panels = [
            (variable_label(variable), [(printable(label), n) for label, n in variable.histogram])
            for variable in map(dataset.variable, defining[:MOST_HISTOGRAMS])
        ]
        some_only = len(defining) > MOST_HISTOGRAMS
        yield Histograms(
            w("first_histograms" if some_only else "histograms", shown=len(panels), all=len(defining)), panels
        )
    variables = list(dataset.variables.values())
    rows: list[list[Cell]] = [
        [
            printable(variable.name),
            w.text(edits.type_name(variable.type)),
            w.text(edits.role_name(variable.role)),
            count(variable.n_missing),
            w.text(variable.reason),
        ]
        for variable in variables[:MOST_VARIABLES]
    ]
    yield Table(w("variables"), w.header("variable", "type", "role", "missing", "why"), rows)
    if len(variables) > MOST_VARIABLES:
        yield w.paragraph("first_variables", "aside", shown=MOST_VARIABLES, all=len(variables))
    yield from w.bullets("reading", [*table.notices, *dataset.notices])
    yield from w.bullets("left_out", left_out(state))
    yield from w.bullets("recodes", [edits.describe(edit) for edit in dataset.edits])


def left_out(state: State) -> list[Message]:
    if not state.data.prepared:
        return []
    encoded = state.data.prepared.encoded
    found = [
        Message(
            "results.rows_left_out",
            rows=len(rows),
            reason=edits.why_left_out(reason),
            labels=some(state.dataset.row_labels(rows[:6])),
        )
        for reason, rows in encoded.left_out.items()
    ]
    return found + ([Message("results.constant", names=some(encoded.constant))] if encoded.constant else [])


def repair(state: State, w: Writer) -> Iterator[Block]:
    found, prepared = need(state.candidates.repair, "repair"), state.prepared
    yield from w.bullets("plan", [describe_remedy(prepared, step) for step in found.plan])
    yield from w.bullets("other_remedies", [describe_remedy(prepared, step) for step in found.others])
    yield w.paragraph("repair_explained", "aside")
