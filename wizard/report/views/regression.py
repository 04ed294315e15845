"""The regressions, overall and in each cluster."""

from collections.abc import Iterator

import numpy as np

from engines.regression.piecewise import Fit, Regression
from wizard.analysis.findings import Regressed
from wizard.analysis.state import State, need
from wizard.locales import printable
from wizard.report.blocks import Block, Bullets, Cell, Line, Paragraph, Scatter, Table
from wizard.report.views.naming import titles
from wizard.report.views.writer import Writer, count, estimate_cells, number

CLOSE_BIC = 2  # a smaller difference is barely worth a mention (Kass and Raftery, 1995)
DRAWN_POINTS = 2_000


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
        [name, w(f"model_{model}"), term, *estimate_cells(fit.coefficients, j)]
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
            yield [w("segment_slope", number=j + 1), *estimate_cells(segments.slopes, j)]
            if j < len(segments.knots.value):
                yield [
                    w("knot_estimated" if segments.estimated else "knot_given", number=j + 1),
                    *estimate_cells(segments.knots, j),
                ]
        yield [w("knot_height"), *estimate_cells(segments.height, 0)]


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
