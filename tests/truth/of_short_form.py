"""The short form's hit rates, and its table of points, which is added up here as a reader would."""

import re

import numpy as np
import pandas as pd

from tests.truth.wording import NUMBER, number

MULTIPLIER = re.compile(rf"× \((?P<log>ln\()?\w+(?: (?P<shift>[+−] {NUMBER}))?\)? (?P<centre>[+−] {NUMBER})\)")
DRAWN_ROWS = 4_000  # the hit rates of a longer table are those of a sample


def check(audit, document):
    rows, words, form = audit.rows, audit.words, audit.rows.result.get("short_form")
    for key in ("short_form_found", "deck.hit_rate"):
        for found in words.search(key, document.lines):
            with audit.claim("hit rate", str(found)):
                audit.equal(found["count"], len(form["variables"]))
                audit.equal(found["rate"], form["hit_rate"])
    by_cluster = [each.values for each in document.charts if words.is_title("typing.hit_rates", each.title)]
    for title, _, lines in document.tables:
        if words.is_title("typing.hit_rates", title):
            by_cluster.append([number(line[1])[0] for line in lines])
        elif words.is_title("typing.points", title) and len(lines[0]) == rows.k + 2:  # not a piece of a wide one
            with audit.claim("points", document.name):
                _points(audit, lines, form["hit_rate"])
    for rates in by_cluster:
        with audit.claim("hit rate", str(rates)):
            overall = sum(rate * rows.share(c) for c, rate in enumerate(rates, 1))
            audit.holds(abs(overall - form["hit_rate"]) < (0.0051 if len(rows.cases) <= DRAWN_ROWS else 0.02), overall)


def _points(audit, lines, hit_rate):
    """The rule does about as well on the rows that it was made from as is said of others, or better."""
    rows = audit.rows
    agreeing = rows.mean((placed(rows, lines) == rows.cluster).astype(float))
    audit.holds(agreeing > hit_rate - 0.02 - 2 / len(rows.cases), f"{agreeing} agree")


def placed(rows, lines):
    """The cluster that a printed table of points gives each row."""
    start, _, *answers = [(label, answer, [number(each)[0] for each in points]) for label, answer, *points in lines]
    totals = np.tile(start[2], (len(rows.cases), 1))
    for label, answer, points in answers:
        name = rows.column(label)
        if found := MULTIPLIER.fullmatch(answer):
            values = rows.amounts(name) + _signed(found["shift"])
            factor = (np.log(values.where(values > 0)) if found["log"] else values) + _signed(found["centre"])
        else:
            factor = rows.gave(name, answer)
        totals += np.outer(factor.fillna(0), points)
    return pd.Series(totals.argmax(axis=1) + 1, rows.cases.index)


def _signed(text):
    return number(text.replace(" ", "").lstrip("+"))[0] if text else 0
