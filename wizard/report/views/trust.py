"""How far to trust the clusters, and the rows that fit none of them."""

from collections.abc import Iterator

import numpy as np

from wizard.analysis.state import WORST_FIRST, State, need
from wizard.locales import printable
from wizard.report.blocks import Block, Bullets, Cell, Paragraph, Table
from wizard.report.views.clusters import TONES
from wizard.report.views.naming import titles
from wizard.report.views.writer import Writer, count, exact, number, p_value

LISTED_PAIRS, PAIRS_FOR_A_PAPER = 10, 45
LISTED_OUTLIERS = 50


def trust(state: State, w: Writer) -> Iterator[Block]:
    if state.verdict:
        yield w.paragraph(f"verdict_{state.verdict}", TONES[state.verdict])
        reasons = [remark for trust in WORST_FIRST for remark in state.remarks if remark.trust == trust]
        yield Bullets(w("reasons"), [Paragraph(w.text(remark.text), TONES[remark.trust]) for remark in reasons])
    yield from w.bullets("also", [remark.text for remark in state.remarks if not (remark.trust or remark.notice)])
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
                count(solution.sizes[c]),
                *(number(values[c] if c < len(values) else None, ".2f") for values in known.values()),
            ]
            for c, name in enumerate(titles(state, w))
        ]
        yield Table(w("by_cluster"), w.header("cluster", "rows", *known), rows)
    if found.silhouettes:
        yield w.paragraph("silhouette_explained", "aside", rows=found.silhouettes.rows)
    if stability:
        limits = {name: state.settings[f"{name}_jaccard"] for name in ("stable", "unstable")}
        yield w.paragraph("jaccard_explained", "aside", resamples=stability.resamples, rows=stability.rows, **limits)
    if resampled and (test := resampled.ratio_test):
        figures = {name: getattr(test, name) for name in ("k", "statistic", "exceeded", "draws", "rows", "p")}
        yield w.paragraph("ratio_test", fewer=test.k - 1, **figures)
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


def outliers(state: State, w: Writer) -> Iterator[Block]:
    found, prepared = need(state.found.assessment, "assessment"), state.prepared
    total = len(found.outlying_rows)
    yield w.paragraph("outliers_found", rows=total)
    worst, clusters = found.outlying_rows[:LISTED_OUTLIERS], titles(state, w)
    positions, labels = prepared.encoded.rows[worst], state.solution.labels[worst]
    names = state.dataset.row_labels(positions)
    rows: list[list[Cell]] = [
        [count(position + 1), printable(name), clusters[label], number(score, ".1f"), _oddest(state, row, label)]
        for position, name, label, score, row in zip(
            positions, names, labels, found.outlier_scores, worst, strict=False
        )
    ]
    yield Table(w("outlier_table"), w.header("row", "name", "cluster", "unusual", "oddest"), rows)
    if total > LISTED_OUTLIERS:
        yield w.paragraph("worst_only", "aside", listed=LISTED_OUTLIERS)


def _oddest(state: State, row: int, cluster: int) -> str:
    """The value of a row that lies farthest from its cluster's mean, or else its least likely answer."""
    encoded, profile = state.prepared.encoded, state.profiles.clusters
    apart = [
        abs(x - m.mean.value[cluster]) / (m.sd[cluster] or np.nan)
        for x, m in zip(encoded.continuous[row], profile.continuous, strict=True)
    ]
    if np.isfinite(apart).any():
        j = int(np.nanargmax(apart))
        variable = state.dataset.variables[encoded.continuous_names[j]]
        return printable(f"{variable.label} = {exact(variable.amounts()[encoded.rows[row]])}")
    codes = encoded.codes[row]
    chances = [item.value[cluster, code] if code >= 0 else 2 for code, item in zip(codes, profile.shares, strict=True)]
    if not chances:
        return ""
    j = int(np.argmin(chances))
    return printable(f"{encoded.categorical_names[j]} = {encoded.levels[j][codes[j]]}")
