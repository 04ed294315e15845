"""The deck's own titles, cautions and charts."""

import re

import numpy as np

from tests.truth.of_cards import check_count, check_figures, check_size
from tests.truth.of_prose import check_dissolving


def check(audit, document):
    for line in document.lines:
        key, found = audit.words.first(SENTENCES, line)
        if key:
            with audit.claim("deck", line):
                SENTENCES[key](audit, found)
    for chart in document.charts:
        if chart.cluster:
            for label, value in zip(chart.labels, chart.values, strict=True):
                with audit.claim("bar", label):
                    _bar(audit, label, value, chart.cluster)
        else:
            _by_cluster(audit, chart)
    for title, _, rows in document.tables:
        for cluster, (name, size) in enumerate(rows if audit.words.is_title("deck.clusters", title) else (), 1):
            with audit.claim("size", name):
                check_size(audit, size, cluster)
    _footnotes(audit, document)


def _bar(audit, label, drawn, cluster):
    """Its figures, and its length in standard deviations. A skewed amount goes by its ranks, roughly."""
    rows = audit.rows
    values, skewed = check_figures(audit, *label.strip().split("\n"), cluster)
    values = values.rank() if skewed else values
    length = (rows.mean(values, cluster) - rows.mean(values)) / np.sqrt(rows.mean((values - rows.mean(values)) ** 2))
    audit.holds(abs(drawn - length) < (0.25 + 0.25 * abs(length) if skewed else 1e-3), f"{drawn} is {length}")


def _by_cluster(audit, chart):
    rows, clusters = audit.rows, range(1, audit.rows.k + 1)
    with audit.claim("chart", chart.title):
        audit.holds([int(re.search(r"\d+", label)[0]) for label in chart.labels] == list(clusters))
        if audit.words.is_title("size_chart", chart.title):
            audit.holds(np.allclose(chart.values, [rows.share(c) for c in clusters]))
            for cluster, text in zip(clusters, chart.texts, strict=True):
                check_size(audit, text, cluster)
    if audit.words.is_title("deck.stability", chart.title):
        with audit.claim("stability", chart.title):
            drawn, overlaps = np.array([chart.values, rows.result["trust"]["jaccard"]], float)
            audit.holds(np.allclose(drawn, overlaps, equal_nan=True))


def _footnotes(audit, document):
    for found in audit.words.search("deck.most_compared", document.lines, shown=r"\d+"):
        with audit.claim("deck", str(found)):
            audit.equal(found["all"], len(audit.rows.result["variables"]))
            (compared,) = (rows for title, _, rows in document.tables if audit.words.is_title("crosstab", title))
            audit.equal(found["shown"], len(compared))
    if audit.words.search("deck.shades", document.lines):
        with audit.claim("weights", "the heat map"):
            audit.holds(bool(audit.words.search("deck.weighted", document.lines)) == audit.rows.sampling)


def _cover(audit, found):
    check_count(audit, found["rows"], audit.rows.size())
    audit.equal(found["k"], audit.rows.k)


def _sizes(audit, found):
    shares = [audit.rows.share(c + 1) for c in range(audit.rows.k)]
    check_size(audit, found.get("largest") or found["size"], np.argmax(np.round(shares, 9)) + 1)
    check_size(audit, found.get("smallest") or found["size"], len(shares) - np.argmin(np.round(shares[::-1], 9)))


def _dissolves(audit, found):
    check_dissolving(audit, found["clusters"])


def _small(audit, found):
    small = [c for c in range(1, audit.rows.k + 1) if audit.rows.size(c) < float(found["fewest"])]
    audit.holds(list(map(int, re.findall(r"\d+", found["clusters"]))) == small)


def _finding(*findings):
    return lambda audit, found: audit.holds(audit.rows.result["finding"] in findings)


SENTENCES = {
    "deck.cover": _cover,
    "deck.sizes": _sizes,
    "deck.same_size": _sizes,
    "deck.dissolves": _dissolves,
    "deck.small": _small,
    "deck.distinct": _finding("distinct"),
    "deck.overlapping": _finding("overlapping"),
    "deck.continuum": _finding("continuum"),
    "deck.slices": lambda audit, found: audit.holds(audit.rows.result["verdict"] != "solid"),
    "deck.all_variables": lambda audit, found: audit.equal(found["count"], len(audit.rows.result["variables"])),
}
