"""Tables, cell by cell."""

import re

import numpy as np
import pandas as pd

from tests.truth.of_cards import gave
from tests.truth.rows import Unknown, fold
from tests.truth.wording import NUMBER, number

MARKS = {"▼": -2, "▽": -1, "△": 1, "▲": 2}


def check(audit, document):
    sampled = audit.words.search("table_sampled", document.lines, rows=NUMBER)
    audit.fitted_rows = number(sampled[0]["rows"])[0] if sampled else audit.rows.size()
    for title, header, rows in document.tables:
        key = next((key for key in TABLES if audit.words.is_title(key, title)), None)
        for row in rows if key else ():
            with audit.claim(key, f"{document.name} {row}"):
                TABLES[key](audit, dict(zip(header, row, strict=True)), header, row)


def _clusters(audit, header, row):
    """Each cell under a cluster's heading, or under the total's, which is cluster None."""
    for heading, cell in zip(header[2:], row[2:], strict=True):
        if heading == audit.words["column_total"]:
            yield None, cell
        else:
            yield int(re.search(r"\d+", heading)[0]), cell


def is_size(words, row):
    return row[0] == words["row_size"] and row[1] in ("n", "%", words["row_weighted_n"], words["row_weighted_share"])


def summed_up(audit, row):
    """The kind of figure on a line of the cross-tabulation, None for a level's share, and the values behind it."""
    rows, name, what = audit.rows, audit.rows.column(row[0]), row[1]
    key, _ = audit.words.first(("row_mean", "row_median", "row_portion", "row_top_two", "row_base"), what)
    if key == "row_base":
        values = rows.answers(name)
        numeric = pd.to_numeric(values, errors="coerce").count() > 0.5 * values.count()
        return key, rows.amounts(name) if numeric else values
    return key, rows.top_two(name) if key == "row_top_two" else rows.amounts(name) if key else gave(audit, name, what)


def _describing(audit, cells, header, row):
    """The figures alone. `of_letters` checks what follows them."""
    _crosstab(audit, cells, header, [*row[:2], *(cell.partition(" ")[0] for cell in row[2:])])


def _crosstab(audit, cells, header, row):
    rows, what = audit.rows, row[1]
    if is_size(audit.words, row):
        audit.holds(what != "%" or not rows.sampling, "a weighted share is not called so")
        for cluster, cell in _clusters(audit, header, row):
            weighted = rows.share(cluster) * (1 if "%" in what else rows.weight.sum())
            audit.equal(cell, rows.size(cluster) if what == "n" else weighted)
        return
    key, values = summed_up(audit, row)

    def portion(values, cluster):
        return (values * rows.weight)[rows.members(cluster)].sum() / (values * rows.weight).sum()

    measure = {"row_median": rows.median, "row_portion": portion, "row_base": rows.answering}.get(key, rows.mean)
    for cluster, cell in _clusters(audit, header, row):
        audit.equal(cell, measure(values, cluster))
        if key in (None, "row_top_two", "row_mean"):
            steps = np.array([0.25, 0.5]) * _sd(rows, values) if key == "row_mean" else np.array([0.05, 0.1])
            gap = np.nan_to_num(rows.mean(values, cluster) - rows.mean(values))
            hidden = key == "row_mean" and cell == row[2]  # the deck shades no figure that reads as the total's
            if np.abs(abs(gap) - steps).min() > 1e-5 * steps[0] and not hidden:
                audit.holds(MARKS.get(cell[0], 0) == np.sign(gap) * (abs(gap) > steps).sum(), f"the shade of {cell}")


def _sd(rows, values):
    return np.sqrt(rows.mean((values - rows.mean(values)) ** 2))


def _by_cluster(audit, cells, header, row):
    rows, cluster = audit.rows, int(re.search(r"\d+", row[0])[0])
    audit.equal(row[1], rows.size(cluster))
    if cell := cells.get(audit.words["column_posterior"]):
        chances = rows.cases[f"{'segment_' * ('segment' in rows.file)}probability_{cluster}"].astype(float)
        audit.equal(cell, rows.mean(chances, cluster), slack=0.02)  # a merged cluster need not be its rows' likeliest


def _class_sizes(audit, cells, header, row):
    own = audit.rows.cases.model_class == re.search(r"\d+", row[0])[0]
    audit.equal(row[-2], audit.rows.count[own].sum())
    audit.equal(row[-1], audit.rows.mean(own.astype(float)))


def _sample(audit, cells, header, row):
    rows, name = audit.rows, audit.rows.column(row[0])
    level = cells.get(audit.words["column_level"])
    if level == audit.words["column_missing"]:
        audit.equal(cells["n"], rows.size() - rows.answering(rows.answers(name)))
    elif level:
        audit.equal(cells["n"], rows.count[rows.gave(name, level) == 1].sum())
        audit.equal(row[3], rows.mean(rows.gave(name, level)))
    else:
        values, n = rows.amounts(name), rows.answering(rows.amounts(name))
        audit.equal(cells["n"], n)
        audit.equal(row[-2], rows.mean(values))
        audit.equal(row[-1], _sd(rows, values) * np.sqrt(n / (n - 1)))


def _fitted(audit, cells, header, row):
    """A model's figures are those of result.json; any others are counted, by probability where there is one."""
    rows, result, is_mean = audit.rows, audit.rows.result, row[1] == audit.words["row_mean"]
    logged = re.fullmatch(r"ln\((.*)\)", row[0])
    name = rows.column(logged[1] if logged and row[0] not in rows.file else row[0])
    values, shift = rows.amounts(name), rows.codings[name].get("log_shift")
    values = values if shift is None else np.log(values + shift)
    one_class_each = rows.cases.groupby(rows.cluster).model_class.nunique().max() == 1
    of_model = "model" in result and result["model_k"] == rows.k and one_class_each
    for cluster, cell in _clusters(audit, header, row):
        chances = f"{'segment_' * ('segment' in rows.file)}probability_{cluster}"
        if cluster and of_model:
            estimate = result["model"]["means" if is_mean else "variances"][name][cluster - 1]["value"]
            audit.equal(cell, estimate if is_mean else estimate**0.5)
        elif is_mean:
            part = rows.cases[chances].astype(float) if chances in rows.cases else rows.members(cluster) * 1.0
            seen = values.notna()
            mean = (values * part * rows.weight)[seen].sum() / ((part * rows.weight)[seen].sum() or np.nan)
            audit.equal(cell, mean, slack=1e-4 * _sd(rows, values))
        elif chances not in rows.cases and not result["weights"]:
            audit.equal(cell, values[rows.members(cluster)].std())


def _fit(audit, cells, header, row):
    fit = next(each for each in audit.rows.result["fits"] if str(each["k"]) == cells["k"])
    if "loglik" in fit:
        n, parameters = audit.fitted_rows, fit["n_parameters"]
        costs = {"LL": None, "AIC": 2, "BIC": np.log(n), "SABIC": np.log((n + 2) / 24), "CAIC": np.log(n) + 1}
        for name, cost in costs.items():
            if name in cells:
                audit.equal(cells[name], fit["loglik"] if cost is None else cost * parameters - 2 * fit["loglik"])


def _outlier(audit, cells, header, row):
    rows, words, at = audit.rows, audit.words, int(number(row[0])[0]) - 1
    audit.holds(re.search(r"\d+", row[-3])[0] == rows.division[at])
    label, _, value = cells[words["column_oddest"]].rpartition(" = ")
    name = rows.column(label)
    if at not in rows.cases.index:
        raise Unknown("a case of several rows")
    if rows.result["variables"][name] == "continuous":
        audit.equal(value, rows.amounts(name)[at])
    else:
        audit.holds(rows.gave(name, value)[at] == 1 or fold(rows.cases[name][at]) in fold(value))


def _named_row(audit, cells, header, row):
    """Some row of that name is in that cluster and has the values quoted. A model's runner-up is its next best."""
    rows, words = audit.rows, audit.words
    own, second = (int(re.search(r"\d+", cell)[0]) for cell in row[1:3])
    named = rows.folded.eq(fold(row[0])).any(axis=1)
    if not named.any():
        raise Unknown("a name that is in no cell")
    fitting = named & rows.members(own)
    audit.holds(fitting.any() and own != second <= rows.k, "the cluster")
    if "probability_1" in rows.cases:
        others = rows.cases[[f"probability_{c}" for c in range(1, rows.k + 1) if c != own]].astype(float)
        fitting &= others[f"probability_{second}"] >= others.max(axis=1) - 1e-5
        audit.holds(fitting.any(), "the runner-up")
    opening = words["value_is"][0]
    for reason in filter(None, re.split(f"{words.comma}(?={opening})", cells.get(words["column_reasons"], ""))):
        found = words.search("value_is", [reason], value=".+")[0]
        name = rows.column(found["name"])
        if rows.result["variables"].get(name) == "continuous" and re.fullmatch(NUMBER, found["value"]):
            value, half = number(found["value"])
            fitting &= (rows.amounts(name) - value).abs() <= half * 1.001
        else:
            fitting &= rows.gave(name, found["value"]) == 1
        audit.holds(fitting.any(), reason)


def _comparison(audit, cells, header, row):
    """The effect, where it is not corrected for the error of classifying."""
    rows, name = audit.rows, audit.rows.column(row[0])
    if rows.result["comparisons"].get(name, {"corrected": True})["corrected"] or row[2] == "–":
        return
    if row[1] == "η²":
        values = rows.amounts(name)
        if f"ln({name})" in str(rows.edits) or any(e["op"] == "take_log" and e["variable"] == name for e in rows.edits):
            raise Unknown("logged")
        means = rows.cluster.map({c: rows.mean(values, c) for c in range(1, rows.k + 1)}).where(values.notna())
        audit.equal(row[2], (_sd(rows, means) / _sd(rows, values)) ** 2)
    elif pd.to_numeric(rows.answers(name), errors="coerce").notna().any() or rows.answers(name).nunique() == 2:
        counts = pd.crosstab(rows.cluster, rows.answers(name), rows.weight, aggfunc="sum").fillna(0).to_numpy()
        expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
        audit.equal(
            row[2], np.sqrt(((counts - expected) ** 2 / expected).sum() / counts.sum() / (min(counts.shape) - 1))
        )


TABLES = {
    "crosstab": _crosstab,
    "page.describing": _describing,
    "page.named_rows": _named_row,
    "by_cluster": _by_cluster,
    "class_sizes": _class_sizes,
    "sample_table": _sample,
    "means": _fitted,
    "fit_table": _fit,
    "outlier_table": _outlier,
    "comparison_table": _comparison,
}
