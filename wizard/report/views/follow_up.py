"""The analysis per cluster: comparisons, predictors of membership, and regressions."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from engines.core.estimates import Estimates
from engines.follow_up.comparison import Comparison, Significance, contrasts
from engines.regression.piecewise import Fit, Regression
from wizard.analysis.findings import Regressed
from wizard.analysis.state import State, need
from wizard.data.table import some
from wizard.locales import printable
from wizard.report.blocks import Block, Bullets, Cell, Line, Number, Paragraph, Scatter, Table
from wizard.report.views.naming import titles
from wizard.report.views.writer import Writer, count, interval, number, p_value, share

# Cohen's bounds of a small, a medium and a large effect
ETA_SQUARED = (0.01, 0.06, 0.14)
CRAMERS_V = (0.1, 0.3, 0.5)
SIZES = ("negligible", "small", "medium", "large")
CLOSE_BIC = 2  # a smaller difference is barely worth a mention (Kass and Raftery, 1995)
MOST_DETAILED, MOST_CONTRASTED = 100, 20
DRAWN_POINTS = 2_000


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
            rows.append([printable(name), cluster, *_estimate(each.estimates, c), *_estimate(each.differences, c)])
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
                *_estimate(pair.difference, (), ".3f" * bool(levels)),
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


def _estimate(found: Estimates, at: int | tuple[int, ...], form: str = "") -> list[Cell]:
    return [number(found.value[at], form), number(found.se[at], form), interval(found.low[at], found.high[at], form)]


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
                odds, logs = _estimate(each.odds_ratios, at), _estimate(each.log_odds, at)
                rows.append([term, clusters[c], odds[0], odds[2], *logs[:2], tested])
                tested = ""  # the test is of the whole variable, not of this line
    if rows:
        header = w.header("variable", "cluster", "odds_ratio", "interval", "log_odds", "se", "p_variable")
        yield Table(w("odds_table"), header, rows)
        key = "odds_corrected" if predicted.corrected else "odds_plain"
        yield w.paragraph(key, "aside", reference=clusters[model.reference], rows=model.n)


def regression(state: State, w: Writer) -> Iterator[Block]:
    regressed = need(state.found.regressed, "regression")
    names = [w("column_overall"), *titles(state, w)]
    parts = list(zip(names, (regressed.found.overall, *regressed.found.clusters), strict=False))
    yield Bullets("", list(_findings(w, regressed)))
    yield _regression_plot(state, w, regressed, parts)
    rows: list[list[Cell]] = []
    for name, part in parts:
        for model, fit in part.fits.items():
            figures = [number(fit.r_squared, ".3f"), number(fit.aic, ",.1f"), number(fit.bic, ",.1f")]
            verdict = w("preferred") if model == part.preferred else ""
            rows.append([name, w(f"model_{model}"), count(part.n), *figures, verdict])
        for model, problem in part.problems.items():
            rows.append([name, w(f"model_{model}"), count(part.n), "", "", "", w(f"regression_{problem}")])
    yield Table(
        w("model_table"), [*w.header("fitted_to", "model", "rows"), "R²", "AIC", "BIC", w("column_state")], rows
    )
    rows = [
        [name, w(f"model_{model}"), term, *_estimate(fit.coefficients, j)]
        for name, part in parts
        for model, fit in part.fits.items()
        for j, term in enumerate(_terms(w, fit, printable(regressed.x_name)))
    ]
    yield Table(w("coefficients"), w.header("fitted_to", "model", "term", "estimate", "se", "interval"), rows)
    if rows := [[name, *row] for name, part in parts for row in _segments(w, part)]:
        yield Table(w("segments"), w.header("fitted_to", "term", "estimate", "se", "interval"), rows)


def _findings(w: Writer, regressed: Regressed) -> Iterator[Paragraph]:
    """What the best model of all the rows says, in plain lines."""
    overall, names = regressed.found.overall, {"y": regressed.y_name, "x": regressed.x_name}
    if overall.preferred is None:
        yield from (w.paragraph(f"regression_{problem}") for problem in dict.fromkeys(overall.problems.values()))
        return
    fit = overall.fits[overall.preferred]
    yield w.paragraph("regression_found", model=w(f"model_{fit.model}"), **names)
    if fit.segments:
        knots, slopes = fit.segments.knots.value.tolist(), fit.segments.slopes.value.tolist()
        yield w.paragraph("says_piecewise", knots=knots, slopes=slopes, **names)
    elif fit.model == "linear":
        yield w.paragraph("says_linear", slope=fit.coefficients.value[1], **names)
    else:
        yield w.paragraph("says_steeper" if fit.coefficients.value[2] > 0 else "says_flatter", **names)
    yield w.paragraph("says_explained", share=fit.r_squared, rows=round(overall.n), **names)
    if others := sorted((each for each in overall.fits.values() if each is not fit), key=lambda each: each.bic):
        close = others[0].bic - fit.bic < CLOSE_BIC
        key = "says_close" if close else "says_clear"
        yield w.paragraph(key, "caution" if close else "good", model=w(f"model_{others[0].model}"))
    yield w.paragraph("says_no_cause", **names)


def _terms(w: Writer, fit: Fit, x: str) -> list[str]:
    bends = [f"max({x} − {number(knot).text}, 0)" for knot in fit.segments.knots.value] if fit.segments else []
    return [w("intercept"), x, *([f"{x}²"] if fit.model == "quadratic" else bends)]


def _segments(w: Writer, part: Regression) -> Iterator[list[Cell]]:
    segments = part.fits["piecewise"].segments if "piecewise" in part.fits else None
    if segments:
        for j in range(len(segments.slopes.value)):
            yield [w("segment_slope", number=j + 1), *_estimate(segments.slopes, j)]
            if j < len(segments.knots.value):
                yield [
                    w("knot_estimated" if segments.estimated else "knot_given", number=j + 1),
                    *_estimate(segments.knots, j),
                ]
        yield [w("knot_height"), *_estimate(segments.height, 0)]


def _regression_plot(state: State, w: Writer, regressed: Regressed, parts: list[tuple[str, Regression]]) -> Scatter:
    """With clusters, each one's preferred model; without, all the models."""
    lines = []
    for index, (name, part) in enumerate(parts):
        for model, fit in part.fits.items():
            if part.x_range and (model == part.preferred or len(parts) == 1):
                x = np.union1d(np.linspace(*part.x_range, 60), fit.segments.knots.value if fit.segments else [])
                label = w("line_of", name=name, model=w(f"model_{model}"))
                lines.append(Line(label, x.tolist(), fit.predict(x).tolist(), index - 1 if index else None))
    seen = np.flatnonzero(np.isfinite(regressed.x) & np.isfinite(regressed.y))
    seen = np.random.default_rng(0).permutation(seen)[:DRAWN_POINTS]
    labels = state.solution.labels[seen] if state.result and len(parts) > 1 else np.full(len(seen), -1)
    axes = printable(regressed.x_name), printable(regressed.y_name)
    points = regressed.x[seen].tolist(), regressed.y[seen].tolist(), labels.tolist()
    return Scatter(w("regression_plot"), *axes, *points, [name for name, _ in parts[1:]], lines)
