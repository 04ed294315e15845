"""The search for the number of clusters."""

from collections.abc import Iterator

import numpy as np

from engines.arrays import Floats
from engines.kmeans import KMeansFit
from wizard.flow.findings import Search, Trial
from wizard.flow.material import Material
from wizard.flow.solution import from_labels
from wizard.flow.state import State, need
from wizard.locales import printable
from wizard.report.blocks import Block, Cell, Curve, Line, Number, Paragraph, Table
from wizard.report.views.writer import Writer, count, decimals, number, share

MOST_COMPARED_VARIABLES = 60


def criterion(state: State, w: Writer) -> Iterator[Block]:
    search = need(state.search, "search")
    trials, governing = search.trials, search.trials[0].criterion
    if len(search.eligible) > 1 or not state.settings["k"]:
        names = ["cic"] if governing == "cic" else sorted(("aic", "bic"), key=lambda name: name != governing)
        ks = [trial.k for trial in search.eligible]
        lines = [Line(name.upper(), ks, [getattr(trial.fit, name) for trial in search.eligible]) for name in names]
        best = search.best
        label = w("still_decreasing" if search.still_decreasing else "minimum")
        axes = w("k_axis"), w("plain", text=[line.name for line in lines])
        yield Curve(w("criterion_curve"), *axes, lines, mark=best.k if best else None, mark_label=label)
        notes = [w("criterion_explained", criterion=governing.upper())]
        if search.confirmed and best is trials[-1]:
            notes.append(w("criterion_confirmed"))
        if state.solution and state.solution.merged:
            notes.append(w("criterion_merged", k=state.solution.k))
        yield Paragraph(w.sentences(notes), "aside")
    chosen = search.trial(search.chosen_k) or search.best
    marked = trials.index(chosen) if chosen else None
    if governing == "cic":
        header = ["k", "CIC", *w.header("within_ss"), "R²", *w.header("distinct_groups", "repeats", "state")]
        yield Table(w("fit_table"), header, [_means_row(trial, search, w) for trial in trials], marked)
        yield w.paragraph("cic_explained", "aside")
        return
    shaped = bool(need(state.material, "material").p)
    header = ["k", "BIC", "AIC", "LL", *w.header("parameters"), "SABIC", "CAIC", "ICL"]
    header += w.header("entropy", "smallest", "repeats", *["shape"] * shaped, "state")
    yield Table(w("fit_table"), header, [_mixture_row(trial, w) for trial in trials], marked)
    yield w.paragraph("fit_table_explained", "aside")


def _run(trial: Trial) -> Number:
    return Number(None, f"{trial.fit.starts_at_best} / {trial.fit.starts}")


def _state(trial: Trial, w: Writer) -> str:
    return "" if trial.usable else w("collapsed" if trial.fit.converged or _collapsed(trial) else "unconverged")


def _collapsed(trial: Trial) -> bool:
    return bool(trial.mixture and trial.mixture.collapsed)


def _means_row(trial: Trial, search: Search, w: Writer) -> list[Cell]:
    found = trial.figures()
    numbers = [number(found["cic"], ".2f"), number(found["within_ss"]), number(found["rsq"], ".3f")]
    return [count(trial.k), *numbers, count(search.groups.get(trial.k)), _run(trial), _state(trial, w)]


def _mixture_row(trial: Trial, w: Writer) -> list[Cell]:
    found = trial.figures()
    return [
        count(trial.k),
        *(number(found[name], ",.1f") for name in ("bic", "aic", "loglik")),
        count(found["n_parameters"]),
        *(number(found[name], ",.1f") for name in ("sabic", "caic", "icl")),
        number(found["entropy"], ".2f"),
        share(found["smallest_share"]),
        _run(trial),
        *([w(f"covariance_{found['covariance']}")] if found["covariance"] else []),
        _state(trial, w),
    ]


def neighbours(state: State, w: Writer) -> Iterator[Block]:
    """The chosen k between the one below and the one above, each class in a column."""
    search, material = need(state.search, "search"), need(state.material, "material")
    centre = search.chosen_k or need(search.best, "fit").k
    trials = [trial for trial in search.trials if abs(trial.k - centre) <= 1 and trial.usable]
    encoded = material.encoded
    names = [w("column_share"), *map(printable, encoded.continuous_names + encoded.categorical_names)]
    columns = [column for trial in trials for column in _class_columns(material, trial)]
    header = ["", *(f"k={trial.k} #{c + 1}" for trial in trials for c in range(trial.k))]
    rows = [list(row) for row in zip(names[: MOST_COMPARED_VARIABLES + 1], *columns, strict=False)]
    yield Table(w("side_by_side"), header, rows)
    yield w.paragraph("side_by_side_explained", "aside")


def _class_columns(material: Material, trial: Trial) -> Iterator[list[Cell]]:
    fit, items = trial.fit, list[Floats]()
    if isinstance(fit, KMeansFit):
        means, scaling = fit.centres, material.scaling
    else:
        means, scaling, items = fit.model.means, fit.model.columns.scaling, fit.model.item_probabilities()
    forms = [decimals(np.nanstd(column)) for column in material.encoded.continuous.T[:MOST_COMPARED_VARIABLES]]
    # Numbered and sized as the clusters would be, by the rows assigned and not by the model's shares.
    solution, order = from_labels(material, trial.labels(material), trial.k)
    for c, size in zip(order, solution.sizes / solution.sizes.sum(), strict=True):
        likeliest = [
            f"{printable(levels[chances[c].argmax()])} ({chances[c].max():.0%})"
            for levels, chances in zip(material.encoded.levels, items[:MOST_COMPARED_VARIABLES], strict=False)
        ]
        yield [share(size), *map(number, scaling.centre + scaling.scale * means[c], forms), *likeliest]
