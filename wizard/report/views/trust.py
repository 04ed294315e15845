"""How far to trust the clusters, and the rows that fit none of them."""

from collections.abc import Iterator

import numpy as np

from engines.core.estimates import ratio
from engines.trust.ratio_test import RatioTest
from wizard.analysis.state import WORST_FIRST, State, need
from wizard.locales import printable
from wizard.report.blocks import Block, Bullets, Cell, Paragraph, Table
from wizard.report.views.clusters import TONES, verdict
from wizard.report.views.naming import titles
from wizard.report.views.writer import Writer, count, count_heading, exact, number, p_value

LISTED_PAIRS, PAIRS_FOR_A_PAPER = 10, 45
LISTED_OUTLIERS = 50


def trust(state: State, w: Writer) -> Iterator[Block]:
    yield verdict(state, w.plain)
    if len(reasons := [remark for trust in WORST_FIRST for remark in state.remarks if remark.trust == trust]) > 1:
        yield Bullets(w("reasons"), [Paragraph(w.text(remark.text), TONES[remark.trust]) for remark in reasons])
    found, resampled = need(state.found.assessment, "assessment"), state.found.resampling
    stability = resampled and resampled.stability
    measures = {
        "posterior": found.average_posterior,
        "silhouette": found.silhouettes and found.silhouettes.by_cluster,
        "jaccard": stability and stability.jaccard,
    }
    known = {name: values for name, values in measures.items() if values}
    solution = state.solution
    if solution.k > 1 and known:
        rows: list[list[Cell]] = [
            [
                name,
                count(state.portrayal.counts[c]),
                *(number(values[c] if c < len(values) else None, ".2f") for values in known.values()),
            ]
            for c, name in enumerate(titles(state, w))
        ]
        yield Table(w("by_cluster"), [w("column_cluster"), count_heading(state, w), *w.header(*known)], rows)
    if found.silhouettes:
        yield w.paragraph("silhouette_explained", "aside", rows=min(found.silhouettes.rows, state.prepared.size))
    if stability:
        limits = {name: state.settings[f"{name}_repeats"] for name in ("solid", "weak")}
        yield w.paragraph("repeats_explained", "aside", **limits)
        yield w.paragraph("jaccard_explained", "aside", resamples=stability.resamples, rows=stability.rows)
    if resampled and (test := resampled.ratio_test):
        yield Paragraph(w.sentences(list(_ratio_test(state, test, w))))
    if resampled and (opinion := resampled.second_opinion):
        method = w(f"method_{opinion.method}")
        yield w.paragraph("second_opinion", method=method, index=opinion.adjusted_rand, rows=opinion.rows)
    if found.dependence:
        encoded = state.prepared.encoded
        names = [printable(state.dataset.variables[name].label) for name in encoded.names]
        rows = [
            [
                names[pair.first],
                names[pair.second],
                number(pair.residual, ".2f"),
                p_value(pair.p),
                w("dependent") if pair.flagged else "",
            ]
            for pair in found.dependence.pairs[: PAIRS_FOR_A_PAPER if state.task.for_a_paper else LISTED_PAIRS]
        ]
        yield Table(w("residuals"), w.header("variable", "variable", "residual", "p_pairs", "finding"), rows)
        yield w.paragraph("residuals_explained", "aside", pairs=found.dependence.n_pairs, rows=found.dependence.rows)
        if found.dependence.draws:
            yield w.paragraph("residuals_calibrated", "aside", draws=found.dependence.draws)


def _ratio_test(state: State, test: RatioTest, w: Writer) -> Iterator[str]:
    """With the two models that were compared, which need not both be in the fit table."""
    smaller, larger = test.logliks
    yield w(
        "ratio_test",
        k=test.k,
        fewer=test.k - 1,
        rows=test.rows,
        larger=larger,
        smaller=smaller,
        statistic=test.statistic,
    )
    yield w("ratio_reached" if test.exceeded else "ratio_unreached", exceeded=test.exceeded, draws=test.draws, p=test.p)
    if test.rows < state.prepared.size:
        yield w("ratio_sampled")
    if test.covariance:
        yield w("ratio_structure", structure=w(f"covariance_{test.covariance}"))


def outliers(state: State, w: Writer) -> Iterator[Block]:
    found, prepared = need(state.found.assessment, "assessment"), state.prepared
    total = len(found.outlying_rows)
    yield w.paragraph("outliers_found", rows=total)
    worst, clusters = found.outlying_rows[:LISTED_OUTLIERS], titles(state, w)
    positions, labels = prepared.encoded.rows[worst], state.solution.labels[worst]
    rows: list[list[Cell]] = []
    for name, label, score, row in zip(
        state.dataset.row_labels(positions), labels, found.outlier_scores, worst, strict=False
    ):
        shown = "" if w.quote(name) == name.stand_in else w.quote(name)
        rows.append(
            [count(int(name.stand_in)), shown, clusters[label], number(score, ".1f"), _oddest(state, row, label)]
        )
    yield Table(w("outlier_table"), w.header("row", "name", "cluster", "unusual", "oddest"), rows)
    if total > LISTED_OUTLIERS:
        yield w.paragraph("worst_only", "aside", listed=LISTED_OUTLIERS)


def _oddest(state: State, row: int, cluster: int) -> str:
    """The value of a row that lies farthest from its cluster's mean, or else its least likely answer."""
    encoded, fitted = state.prepared.encoded, state.portrayal.fitted
    apart = ratio(np.abs(encoded.continuous[row] - fitted.means[cluster]), fitted.sds[cluster])
    if np.isfinite(apart).any():
        j = int(np.nanargmax(apart))
        variable = state.dataset.variables[encoded.continuous_names[j]]
        return printable(f"{variable.label} = {exact(variable.amounts()[encoded.rows[row]])}")
    codes = encoded.codes[row]
    chances = [item[cluster, code] if code >= 0 else 2 for code, item in zip(codes, fitted.shares, strict=True)]
    if not chances:
        return ""
    j = int(np.argmin(chances))
    return printable(f"{encoded.categorical_names[j]} = {encoded.levels[j][codes[j]]}")
