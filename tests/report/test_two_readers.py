"""What stands in the client's part of the report, and what is left to the appendix."""

import re

import numpy as np

from tests.tables import QUICK, blobs
from tests.truth.tables import towns
from wizard import analyze
from wizard.report.blocks import Table, text_of
from wizard.report.views import named_rows
from wizard.report.views.sections import report_sections, section

FOR_THE_ANALYST = re.compile(r"\b([ABC]IC|ln\(|logarithm|likelihood|p = |Jaccard|[Ss]ilhouette|Holm|η²)")


def front_and_appendix(walk):
    sections = report_sections(walk, "en")
    at = [each.id for each in sections].index("appendix")
    return [{each.id: each.blocks for each in part} for part in (sections[:at], sections[at + 1 :])]


def test_the_client_meets_no_criterion_logarithm_or_test_statistic(routes):
    for name in routes.keys() - {"paper", "regression", "variables"}:
        front, appendix = front_and_appendix(routes[name])
        assert not FOR_THE_ANALYST.search(repr(front)), name
        assert "trust" in appendix
        assert re.search(r"Next, [^.]+\.$", front["summary"][0].items[-1].text), name
    assert list(front_and_appendix(routes["paper"])[0])[:4] == ["summary", "sample", "criterion", "model"]


def test_a_scoring_rule_that_takes_logarithms_is_in_the_appendix(walked):
    skewed = np.exp(blobs(60, p=6, gap=3) + 5).round(2).add_prefix("sales ")
    front, appendix = front_and_appendix(walked(skewed, k=3))
    assert "ln(" in repr(appendix["short_form"])
    assert "ln(" not in repr(front)


def test_only_the_describing_variables_get_letters(walked):
    frame = blobs(60, k=2, gap=9).assign(age=20 + 30 * (np.arange(60) % 2) + np.arange(60) % 7)
    state = walked(frame, variables=["x1", "x2", "x3"], k=2).state
    defining, describing = (each for each in section("crosstab", state, "en").blocks if isinstance(each, Table))
    assert not any(cell.letters for row in defining.rows for cell in row[2:])
    assert [heading[-3:] for heading in describing.header[3:]] == ["(A)", "(B)"]
    assert list(map(text_of, describing.rows[-1])) == ["age", "Mean", "38", "▲53 B", "▼23"]


def test_named_rows_are_listed_up_to_a_limit_and_without_those_filtered_out(monkeypatch):
    frame = towns()
    walk = analyze(frame, where=[f"prefecture!={frame.prefecture[1]}"], settings=QUICK)._walk
    monkeypatch.setattr(named_rows, "MOST_ROWS", 20)
    note, *_, table = front_and_appendix(walk)[0]["named_rows"]
    assert [row[0] for row in table.rows] == frame.prefecture.drop(1).head(20).tolist()
    assert "Only the first 20 of 35 are listed." in note.text


def test_rows_without_names_are_not_listed(routes):
    assert "named_rows" not in front_and_appendix(routes["survey"])[0]
