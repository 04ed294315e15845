"""The analysis per cluster: comparisons, and predictors of membership."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from engines.core.estimates import Estimates
from engines.follow_up.comparison import Comparison, Significance, contrasts
from wizard.analysis.state import State, need
from wizard.data.table import some
from wizard.locales import printable
from wizard.report.blocks import Block, Cell, Number, Table
from wizard.report.views.naming import titles
from wizard.report.views.writer import Writer, count, estimate_cells, number, p_value, share

# Cohen's bounds of a small, a medium and a large effect
ETA_SQUARED = (0.01, 0.06, 0.14)
CRAMERS_V = (0.1, 0.3, 0.5)
SIZES = ("negligible", "small", "medium", "large")
MOST_DETAILED, MOST_CONTRASTED = 100, 20


def comparisons(state: State, w: Writer) -> Iterator[Block]:
    compared, clusters = need(state.found.compared, "comparisons"), titles(state, w)
    labelled = ((state.dataset.variables[name].label, *rest) for name, *rest in compared.by_variable())
    found: list[Any] = sorted(labelled, key=lambda entry: -_strength(entry[2], bool(entry[1])))
    rows: list[list[Cell]] = []
    for name, levels, each in found:
        size = np.searchsorted(CRAMERS_V if levels else ETA_SQUARED, np.nan_to_num(each.adjusted_effect), "right")
        effect: list[Cell] = ["V" if levels else "η²", number(each.effect, ".2f")]
        if each.test:
            tested: list[Cell] = [
                w(f"effect_{SIZES[size]}"),
                w(f"test_{each.test.method}"),
                number(each.test.statistic, ",.2f"),
                _freedom(each.test),
                p_value(each.test.p_holm),
            ]
        else:
            tested = ["", w(f"comparison_{each.problem}"), "", "", ""]
        rows.append([printable(name), *effect, *tested])
    differing = [name for name, _, each in found if each.test and each.test.p_holm < state.settings["significance"]]
    yield w.paragraph("differ_in", names=some(differing, 8)) if differing else w.paragraph("differ_in_none")
    yield Table(
        w("comparison_table"),
        w.header("variable", "measure", "effect", "effect_size", "test", "statistic", "df", "p_holm"),
        rows,
    )
    yield w.paragraph("comparisons_corrected" if compared.corrected else "comparisons_plain", "aside")
    rows = []
    for name, levels, each in found[:MOST_DETAILED]:
        for c, cluster in enumerate(clusters if not levels else ()):
            rows.append(
                [printable(name), cluster, *estimate_cells(each.estimates, c), *estimate_cells(each.differences, c)]
            )
    if rows:
        header = w.header("variable", "cluster", "mean", "se", "interval", "difference", "se", "interval")
        yield Table(w("outcome_means"), header, rows)
    rows = [
        [
            printable(name),
            printable(level),
            *(cell for c in range(len(clusters)) for cell in _share(each.estimates, c, v)),
        ]
        for name, levels, each in found[:MOST_DETAILED]
        for v, level in enumerate(levels)
    ]
    if rows:
        header = [*w.header("variable", "level"), *(text for name in clusters for text in (name, w("column_se")))]
        yield Table(w("outcome_shares"), header, rows)
    if state.task.for_a_paper:
        rows = [
            [
                printable(name if pair.level is None else f"{name}: {levels[pair.level]}"),
                f"{pair.first + 1} − {pair.second + 1}",
                *estimate_cells(pair.difference, (), ".3f" * bool(levels)),
                number(pair.test and pair.test.statistic, ",.2f"),
                p_value(pair.test and pair.test.p_holm),
            ]
            for name, levels, each in found[:MOST_CONTRASTED]
            for pair in contrasts(each)
        ]
        yield Table(
            w("contrast_table"),
            [*w.header("variable", "pair", "estimate", "se", "interval"), "χ²(1)", w("column_p_holm")],
            rows,
        )


def _freedom(test: Significance) -> Number:
    return count(test.df) if test.df_within is None else Number(None, f"{test.df:.0f}, {test.df_within:.1f}")


def _strength(found: Comparison, categorical: bool) -> float:
    effect = max(float(np.nan_to_num(found.adjusted_effect)), 0)
    return effect if categorical else effect**0.5


def _share(found: Estimates, cluster: int, level: int) -> list[Cell]:
    return [share(found.value[cluster, level]), share(found.se[cluster, level])]


def predictors(state: State, w: Writer) -> Iterator[Block]:
    predicted, clusters = need(state.found.predicted, "predictors"), titles(state, w)
    model = predicted.model
    if model.problem:
        yield w.paragraph(f"predictors_{model.problem}", "caution")
    rows: list[list[Cell]] = []
    for name, levels, each in predicted.by_variable():
        tested: Cell = p_value(each.test.p_holm) if each.test else w(f"term_{each.problem or 'separation'}")
        for v in range(len(levels) or 1):
            if not levels:
                term = printable(name)
            elif v != each.reference_level:
                term = w("against_level", name=name, level=levels[v], reference=levels[each.reference_level or 0])
            else:
                continue
            for c in (c for c in range(len(clusters)) if c != model.reference):
                at = (c, v) if levels else (c,)
                odds, logs = estimate_cells(each.odds_ratios, at), estimate_cells(each.log_odds, at)
                rows.append([term, clusters[c], odds[0], odds[2], *logs[:2], tested])
                tested = ""  # the test is of the whole variable, not of this line
    if rows:
        header = w.header("variable", "cluster", "odds_ratio", "interval", "log_odds", "se", "p_variable")
        yield Table(w("odds_table"), header, rows)
        key = "odds_corrected" if predicted.corrected else "odds_plain"
        yield w.paragraph(key, "aside", reference=clusters[model.reference], rows=model.n)
