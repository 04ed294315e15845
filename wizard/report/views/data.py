"""The table: what was read, what was used, and every change."""

from collections.abc import Iterator

from wizard.analysis.state import State, need
from wizard.analysis.topics.repair import describe_remedy
from wizard.data.cells.marks import spell
from wizard.data.cells.series import plain_series
from wizard.data.notices import notices
from wizard.data.transforms import edits
from wizard.data.transforms.derived import Scored
from wizard.locales import printable
from wizard.report.blocks import Block, Cell, Histograms, Paragraph, Table
from wizard.report.views.notices import left_out
from wizard.report.views.writer import Writer, count, numbers, variable_label

MOST_HISTOGRAMS = 12
MOST_VARIABLES = 300
PREVIEW_ROWS, PREVIEW_COLUMNS = 4, 8


def data(state: State, w: Writer) -> Iterator[Block]:
    dataset = state.dataset
    table = dataset.table
    yield Paragraph(w.sentences(list(_rows(state, w))))
    if state.data.matrix and state.data.prepared and not state.prepared.has_variables:
        return  # its columns are the cases
    # The columns of a matrix of distances or correlations are not variables with a distribution.
    if (defining := dataset.names("define")) and (state.data.prepared or not state.data.matrix):
        used = state.data.prepared.encoded.rows if state.data.prepared else slice(None)
        panels = [
            (variable_label(variable), [(printable(label), n) for label, n in variable.histogram_of(used)])
            for variable in map(dataset.variable, defining[:MOST_HISTOGRAMS])
        ]
        some_only = len(defining) > MOST_HISTOGRAMS
        yield Histograms(
            w("first_histograms" if some_only else "histograms", shown=len(panels), all=len(defining)), panels
        )
    variables = [each for each in dataset.variables.values() if each.analysed or each.aside != "replaced"]
    reasons = [w.text(variable.reason) for variable in variables[:MOST_VARIABLES]]
    rows: list[list[Cell]] = [
        [
            printable(variable.name),
            w.text(edits.type_name(variable.type)),
            w.text(edits.role_name(variable.role)),
            count(variable.n_missing),
            w("as_above") if reason == before else reason,
        ]
        for variable, reason, before in zip(variables, reasons, ["", *reasons], strict=False)
    ]
    yield Table(w("variables"), w.header("variable", "type", "role", "missing", "why"), rows)
    if len(variables) > MOST_VARIABLES:
        yield w.paragraph("first_variables", "aside", shown=MOST_VARIABLES, all=len(variables))
    if not state.result:  # afterwards they stand among the notes
        said = [*table.notices, *notices(dataset), *left_out(state), *edits.summarise(dataset.edits)]
        yield from w.bullets("section_notes", said)
    for step in dataset.derivations:
        if isinstance(step.rule, Scored):
            pairs = zip(step.inputs, step.rule.loadings, strict=True)
            rows = [[printable(each.coding.name), *numbers(loadings, ".2f")] for each, loadings in pairs]
            yield Table(w("loadings"), [*w.header("variable"), *map(printable, step.names)], rows)


def _rows(state: State, w: Writer) -> Iterator[str]:
    table, cases, origin = state.request.table, state.dataset.table.n_rows, state.dataset.origin
    read = {"name": table.name, "read": table.n_rows}
    if not state.data.prepared:
        yield w("rows_read", columns=len(table.names), **read)
        return
    used = state.prepared.encoded.n_used
    if origin:
        key = "rows_made_customers" if isinstance(origin.edit, edits.Summarise) else "rows_made_cases"
        yield w(key, cases=cases, used=used, **read)
    else:
        yield w("rows_used" if used < cases else "rows_all_used", used=used, out=cases - used, **read)
    if state.prepared.frequencies is not None:
        yield w("counts_are_cases", rows=used, cases=state.prepared.size)


def reshaped(state: State, w: Writer) -> Iterator[Block]:
    for title, dataset in (
        ("after_reshaping", need(state.data.reshaped, "reshaping")),
        ("before_reshaping", state.dataset),
    ):
        cells = dataset.table.cells.iloc[:PREVIEW_ROWS, :PREVIEW_COLUMNS]
        texts = [plain_series(series).astype(object).fillna("").tolist() for _, series in cells.items()]
        rows: list[list[Cell]] = [
            [printable(spell(round(x, 6) if isinstance(x, float) else x)) for x in row]
            for row in zip(*texts, strict=True)
        ]
        yield Table(w(title, rows=dataset.table.n_rows), list(map(printable, cells.columns)), rows)


def repair(state: State, w: Writer) -> Iterator[Block]:
    found, prepared = need(state.candidates.repair, "repair"), state.prepared
    yield from w.bullets("plan", [describe_remedy(prepared, step) for step in found.plan])
    yield from w.bullets("other_remedies", [describe_remedy(prepared, step) for step in found.others])
    yield w.paragraph("repair_explained", "aside")
