"""Everything that the documents say of varied tables is recomputed from their rows."""

import re
from collections import Counter
from pathlib import Path

import pytest

from tests.truth import of_letters
from tests.truth.claims import Audit, audit
from tests.truth.documents import read_page, read_screen
from tests.truth.tables import CASES, survey

pytestmark = pytest.mark.usefixtures("no_figures", "few_pasted_rows")
EXPORTED = {
    "weighted survey": ("pptx", "docx", "typing"),
    "steps": ("pptx",),
    "by hand": ("pptx",),
    "consent": ("docx",),
    "receipts": ("pptx",),
}
BOTH_LANGUAGES = ("seldom users", "steps")
RUNS = [(name, ("en", "ja")[at % 2]) for at, name in enumerate(CASES) if name not in BOTH_LANGUAGES]
RUNS += [(name, language) for name in BOTH_LANGUAGES for language in ("en", "ja")]
EXPECTED = {
    "weighted paper": {"sample_table", "class_sizes", "means", "ratio test"},
    "consent": {"outlier_table", "members"},
    "by hand": {"by hand"},
    "profiles": {"means", "ratio test", "methods", "gaps", "fit_table"},
    "seldom users": {"comparison_table"},
    "steps": {"bar", "stability", "deck"},
    "weighted survey": {"bar", "hit rate", "points", "page.describing", "letters"},
    "towns": {"page.named_rows"},
}


def run(cli, name, language):
    table, request = CASES[name]
    table().to_csv("table.csv", index=False)
    return cli(
        "run", "table.csv", "--out", "o", "--lang", language, "--set", "resamples=3", "--set", "max_k=5", *request
    )


@pytest.mark.parametrize(("name", "language"), RUNS)
def test_every_claim_holds(cli, name, language):
    printed = run(cli, name, language)
    for kind in EXPORTED.get(name, ()):
        cli("export", "o", "--to", kind)
    found = audit(Path("o"), language).read(read_screen(printed))
    assert found.false == []
    assert found.unknown == []
    assert {"answer", "size", "name", "card", "crosstab", "count", *EXPECTED.get(name, ())} <= found.checked.keys()


def test_the_checker_notices_any_changed_figure_and_a_false_name(cli):
    run(cli, "weighted survey", "en")
    page, noticed = Path("o/report.html").read_text(encoding="utf-8"), Counter()
    cards, crosstab = (
        re.search(part, page, re.DOTALL) for part in ("<article.*?</article>", "<tbody>.*?</tr>.*?</tr>")
    )
    figures = [
        found
        for part in (cards, crosstab)
        for found in re.compile(r"(?<=[ >(])\d+(?=[%.<])").finditer(page, *part.span())
    ]
    changes = [(each.start(), each.end(), str(int(each[0]) + 2)) for each in figures[1::3]]
    changes += [(at := page.index("High", cards.start()), at + 4, "Low")]
    checker = Audit(Path("o"), "en")
    for start, end, text in changes:
        Path("changed.html").write_text(page[:start] + text + page[end : page.index("<b>Table 2")], encoding="utf-8")
        checker.false.clear()
        noticed[bool(checker.read(read_page(Path("changed.html"))).false)] += 1
    assert noticed == {True: len(changes)}
    assert len(changes) > 8


def test_letters_count_frequencies_as_cases_and_the_checker_notices_one_missing_or_added(cli):
    survey(45).eval("weight = weight // 1 + 3").to_csv("table.csv", index=False)
    cli("run", "table.csv", "--out", "o", "--weights", "weight", "--method", "kmeans", "--k", 3, "--set", "resamples=0")
    checker, page = Audit(Path("o"), "en"), Path("o/report.html").read_text(encoding="utf-8")
    of_letters.check(checker, read_page(Path("o/report.html")))
    assert (checker.rows.result["weights"], checker.false) == ("frequency", [])
    for letters in ("", ' <b class="letters">ABC</b>'):
        changed = re.sub(' <b class="letters">[A-C]+</b>', letters, page, count=1)
        Path("changed.html").write_text(changed, encoding="utf-8")
        checker.false.clear()
        of_letters.check(checker, read_page(Path("changed.html")))
        assert len(checker.false) == 1
