"""The letters of the cross-tabulation, from scipy's tests."""

import re
from itertools import combinations
from string import ascii_uppercase

import numpy as np
from scipy import stats

from tests.truth.of_tables import is_size, summed_up
from tests.truth.wording import number


def check(audit, document):
    printed = {}  # a wide table comes in pieces, each with all of its lines
    for title, header, rows in document.tables:
        if audit.words.is_title("page.describing", title):
            for at, row in enumerate(rows):
                cells = printed.setdefault((at, *row[:2]), {})
                columns = (re.search(r"(\d+).* \(([A-Z])\)$", heading) for heading in header)
                cells |= {int(found[1]): cell for found, cell in zip(columns, row, strict=True) if found}
    for note in audit.words.search("page.letters", document.lines):
        with audit.claim("letters", document.name):
            audit.holds(bool(audit.words.search("page.letters_weighted", document.lines)) == audit.rows.sampling)
            _check_table(audit, printed, float(note["percent"]) / 100, int(note["fewest"]))


def _check_table(audit, printed, rate, fewest):
    tests = []
    for line in (line for line in printed if not is_size(audit.words, line[1:])):
        audit.holds(audit.rows.column(line[1]) not in audit.rows.result["variables"], f"{line} made the clusters")
        tests += [(line, *test) for test in _tests(audit.rows, *summed_up(audit, line[1:]), fewest)]
    adjusted = stats.false_discovery_control([test[-1] for test in tests])
    found = {test[:-1] for test, p in zip(tests, adjusted, strict=True) if p <= rate}
    for line, cells in printed.items():
        figures = {c: cell.partition(" ")[0].lstrip("▲△▽▼") for c, cell in cells.items()}
        for c, cell in cells.items():
            lower = [d for d in cells if (line, c, d) in found and number(figures[c])[0] > number(figures[d])[0]]
            expected = "".join(ascii_uppercase[d - 1] for d in lower)
            audit.holds(cell.partition(" ")[2] == expected, f"{line} {cell} should have '{expected}'")


def _tests(rows, kind, values, fewest):
    """The higher cluster, the lower and the p-value of each pair that can be tested."""
    if kind in ("row_base", "row_portion"):
        return
    if kind == "row_median":
        tied = rows.weight.groupby(values).sum()
        values = values.map(tied.cumsum() - tied / 2)
    samples = {c: _sample(rows, values, c) for c in range(1, rows.k + 1) if values[rows.members(c)].count()}
    for (a, first), (b, second) in combinations(samples.items(), 2):
        if kind in ("row_mean", "row_median"):
            testable = min(first[2], second[2]) > fewest - 1e-6 and max(first[1], second[1]) > 1e-9 * abs(first[0])
            p = testable and stats.ttest_ind_from_stats(*first, *second, equal_var=False).pvalue
        else:
            counts = np.array([[share * n, (1 - share) * n] for share, _, n in (first, second)]).clip(0)
            testable = stats.contingency.expected_freq(counts).min() > 5 - 1e-6
            p = testable and stats.chi2_contingency(counts, correction=False).pvalue
        if testable:
            yield (a, b, p) if first[0] > second[0] else (b, a, p)


def _sample(rows, values, cluster):
    """Its mean, standard deviation and effective size."""
    weights = rows.weight[values.notna() & rows.members(cluster)]
    n = weights.sum() ** 2 / (weights**2).sum() if rows.sampling else weights.sum()
    mean = rows.mean(values, cluster)
    return mean, np.sqrt(rows.mean((values - mean) ** 2, cluster) * n / max(n - 1, 1e-9)), n
