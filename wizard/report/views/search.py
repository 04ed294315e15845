"""The search for the number of clusters."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from engines.follow_up.profiles import profiles
from wizard.analysis.methods.base import Fit
from wizard.analysis.prepared import Prepared
from wizard.analysis.solution import by_size
from wizard.analysis.state import State, need
from wizard.locales import printable
from wizard.report.blocks import Block, Cell, Curve, Line, Number, Paragraph, Table
from wizard.report.views.writer import Writer, count, decimals, number, p_value, share, variable_label, weighted

MOST_COMPARED_VARIABLES = 60  # of each kind: about a page
# A figure's heading, or None if it is a word of ours, and its number format. Any other is shown under its own name.
FIGURES: dict[str, tuple[str | None, str]] = {
    "k": ("k", ",.0f"),
    **{name: (name.upper(), ",.1f") for name in ("bic", "aic", "sabic", "caic", "icl")},
    "cic": ("CIC", ".2f"),
    "loglik": ("LL", ",.1f"),
    "rsq": ("R²", ".3f"),
    "within_ss": (None, ""),
    "n_parameters": (None, ",.0f"),
    "entropy": (None, ".2f"),
    "smallest_share": (None, ".1%"),
    "covariance": (None, ""),
    "starts_at_best": (None, ""),
}
SHOWN_WITHIN_OTHERS = ("starts", "converged", "collapsed")


def criterion(state: State, w: Writer) -> Iterator[Block]:
    search = state.search
    first = search.fits[0]
    if first.criterion and (len(search.eligible) > 1 or not state.settings["k"]):
        yield from _curve(state, first.criterion, first.criteria, w)
    figures = [fit.figures() for fit in search.fits]
    names = [
        name
        for name in figures[0]
        if name not in SHOWN_WITHIN_OTHERS and any(each[name] is not None for each in figures)
    ]
    header = [FIGURES.get(name, (name, ""))[0] or w(f"column_{name}") for name in names]
    rows = [
        [*(_cell(name, each, w) for name in names), w(fit.fault) if fit.fault else ""]
        for fit, each in zip(search.fits, figures, strict=True)
    ]
    marked = search.fits.index(search.chosen) if search.chosen else None
    yield Table(w("fit_table"), [*header, w("column_state")], rows, marked)
    yield from (Paragraph(w.text(note), "aside") for note in first.explain_figures(state.task))
    if state.task.for_a_paper:
        yield from _tests(state, marked, w)
        yield from _structures(state, w)


def _tests(state: State, marked: int | None, w: Writer) -> Iterator[Block]:
    from scipy.special import chdtrc

    rows: list[list[Cell]] = []
    for fit in state.search.fits:
        cells: list[Cell] = [""] * 6
        if found := fit.goodness(state.prepared):
            chances = chdtrc(found.df, [found.g2, found.pearson]) if found.df > 0 else (None, None)
            simulated = "" if found.simulated_p is None else p_value(found.simulated_p)
            cells = [
                count(found.df),
                number(found.g2, ",.2f"),
                p_value(chances[0]),
                simulated,
                number(found.pearson, ",.2f"),
                p_value(chances[1]),
            ]
        rows.append([count(fit.k), "" if fit.ratio_p is None else p_value(fit.ratio_p), *cells])
    if any(cell != "" for row in rows for cell in row[1:]):
        header = ["k", w("column_ratio_p"), "df", "G²", "p", w("column_simulated_p"), "χ²", "p"]
        yield Table(w("test_table"), header, rows, marked)
        yield w.paragraph("test_table_explained", "aside", draws=state.settings["resamples"])


def _structures(state: State, w: Writer) -> Iterator[Block]:
    found = {fit.k: fit.by_structure() for fit in state.search.fits}
    if len(names := max(found.values(), key=len)) > 1:
        # With one class, equal and varying are the same.
        rows: list[list[Cell]] = [
            [
                count(k),
                *(number(each.get(name, each.get(f"{name}_equal") if k == 1 else None), ",.1f") for name in names),
            ]
            for k, each in found.items()
        ]
        title = w("structure_table", criterion=str(state.search.fits[0].criterion).upper())
        yield Table(title, ["k", *(w(f"covariance_{name}") for name in names)], rows)


def _curve(state: State, governing: str, criteria: tuple[str, ...], w: Writer) -> Iterator[Block]:
    search, best = state.search, state.search.best
    ks, names = [fit.k for fit in search.eligible], sorted(criteria, key=lambda name: name != governing)
    lines = [Line(name.upper(), ks, [fit.figures()[name] for fit in search.eligible]) for name in names]
    label = w("still_decreasing" if search.still_decreasing else "last_possible" if search.exhausted else "minimum")
    axes = w("k_axis"), w("plain", text=[line.name for line in lines])
    yield Curve(w("criterion_curve"), *axes, lines, mark=best.k if best else None, mark_label=label)
    notes = [w("criterion_explained", criterion=governing.upper())]
    if search.confirmed and best is search.fits[-1]:
        notes.append(w("criterion_confirmed"))
    if state.off_route:
        notes.append(w("criterion_not_taken"))
    yield Paragraph(w.sentences(notes), "aside")


def _cell(name: str, figures: Any, w: Writer) -> Cell:
    if name == "starts_at_best":
        return Number(None, f"{figures[name]} / {figures['starts']}")
    if name == "covariance":
        return w(f"covariance_{figures[name]}")
    return number(figures[name], FIGURES.get(name, ("", ""))[1])


def neighbours(state: State, w: Writer) -> Iterator[Block]:
    """The chosen k between the one below and the one above, each class in a column."""
    search, table = state.search, state.prepared
    centre = need(search.chosen, "fit").k
    fits = [fit for fit in search.fits if abs(fit.k - centre) <= 1 and not fit.fault]
    shown = (table.encoded.continuous_names, table.encoded.categorical_names)
    names = [
        w("column_share"),
        *(variable_label(state.dataset.variables[name]) for kind in shown for name in kind[:MOST_COMPARED_VARIABLES]),
    ]
    columns = [column for fit in fits for column in _class_columns(table, fit)]
    header = ["", *(f"k={fit.k} #{c + 1}" for fit in fits for c in range(fit.k))]
    yield Table(weighted(state, w("side_by_side"), w), header, [list(row) for row in zip(names, *columns, strict=True)])
    yield w.paragraph("side_by_side_explained", "aside")


def _class_columns(table: Prepared, fit: Fit) -> Iterator[list[Cell]]:
    """Numbered, sized and described as the clusters would be: by the rows assigned."""
    encoded, shown = table.encoded, slice(MOST_COMPARED_VARIABLES)
    labels, sizes, _ = by_size(table, fit.labels(table), fit.k)
    found = profiles(
        encoded.continuous[:, shown], encoded.codes[:, shown], table.n_levels[shown], labels, fit.k, encoded.weights
    )
    forms = [decimals(each.sd[0]) for each in found.overall.continuous]
    for c, size in enumerate(sizes / sizes.sum()):
        commonest = [
            f"{printable(levels[each.value[c].argmax()])} ({each.value[c].max():.0%})"
            if np.isfinite(each.value[c]).all()
            else "–"
            for levels, each in zip(encoded.levels, found.clusters.shares, strict=False)
        ]
        yield [share(size), *map(number, (each.mean.value[c] for each in found.clusters.continuous), forms), *commonest]
