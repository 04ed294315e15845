"""The history of a tree's merges, and the numbers of clusters that it speaks for."""

from collections.abc import Iterator, Sequence

import numpy as np

from engines.core.arrays import Floats
from engines.hierarchical.history import supported
from wizard.analysis.state import State
from wizard.report.blocks import Block, Cell, Curve, Line, Table
from wizard.report.views.naming import titles
from wizard.report.views.writer import Writer, count, decimals, number

HISTORY_ROWS = 15
RECURS = 0.75


def history(state: State, w: Writer) -> Iterator[Block]:
    merges, grown = state.grown.history, state.grown.tree
    speaks_for = supported(merges, state.settings["max_k"])
    readings = [w(f"supports_{name}", k=k) for name, k in speaks_for.items() if k]
    yield w.paragraph("plain", text=w.sentences([*readings, w("supports_explained")]))
    ks = range(1, min(HISTORY_ROWS, grown.n - 1) + 1)
    forms = {name: decimals(np.median(getattr(merges, name)[-len(ks) :])) for name in ("height", "normalised")}
    rows: list[list[Cell]] = []
    for k in ks:
        at = merges.at(k)
        rows.append(
            [
                count(k),
                " + ".join(_joined(state, int(node), w) for node in merges.joined[-k]),
                count(at["freq"]),
                *(number(at[name], form) for name, form in forms.items()),
                number(at["sprsq"], ".4f"),
                *(number(at[name], ".3f") for name in ("rsq", "ersq")),
                number(at["ccc"], ".2f"),
                *(number(at[name], ",.1f") for name in ("psf", "pst2")),
            ]
        )
    header = ["k", *w.header("joined", "rows", "height", "normalised", "sprsq"), "R²", *w.header("ersq"), "CCC"]
    marked = (
        state.candidates.threshold.k - 1 if state.candidates.threshold and state.candidates.threshold.k in ks else None
    )
    yield Table(w("history_table"), header + w.header("psf", "pst2"), rows, marked)
    yield w.paragraph("history_explained", "aside")
    for name, title in (("ccc", "CCC"), ("psf", w("column_psf")), ("pst2", w("column_pst2"))):
        if lines := _lines(merges, ks, {name: title}):
            yield Curve(w(f"curve_{name}"), w("k_axis"), title, lines, mark=speaks_for[name], mark_label=w("supported"))
    if lines := _lines(merges, ks, {"rsq": "R²", "ersq": w("column_ersq"), "sprsq": w("column_sprsq")}):
        yield Curve(w("curve_rsq"), w("k_axis"), "R²", lines)
    if state.found.recurrence and state.solution.k > 1:
        yield _recurrence(state, w, state.found.recurrence)
        yield w.paragraph("recurrence_explained", "aside", least=RECURS)


def _lines(merges: object, ks: Sequence[int], titles: dict[str, str]) -> list[Line]:
    lines = []
    for name, title in titles.items():
        points = {k: float(value) for k in ks if np.isfinite(value := getattr(merges, name)[-k])}
        lines += [Line(title, list(points), list(points.values()))] if len(points) > 1 else []
    return lines


def _joined(state: State, node: int, w: Writer) -> str:
    n, rows = state.grown.tree.n, state.prepared.encoded.rows
    return f"CL{2 * n - 1 - node}" if node >= n else w.quote(state.dataset.row_labels(rows[[node]])[0])


def _recurrence(state: State, w: Writer, overlaps: dict[str, Floats]) -> Table:
    rows: list[list[Cell]] = []
    for c, name in enumerate(titles(state, w)):
        found = [values[c] for values in overlaps.values()]
        rows.append([name, f"{sum(v >= RECURS for v in found)} / {len(found)}", *(number(v, ".2f") for v in found)])
    return Table(w("recurrence"), [*w.header("cluster", "recurs"), *(w(f"linkage_{name}") for name in overlaps)], rows)
