"""Sentences outside the cards: their figures, and their agreement with one another."""

import re

import numpy as np

from tests.truth.of_cards import check_count, check_size
from tests.truth.wording import NUMBER, number

OPENINGS = [f"line_{why}" for why in ("distinct", "overlapping", "continuum", "segmented", "untested", "untested_cut")]
OPENINGS += [f"line_one_{why}" for why in ("untested", "group", "by_choice", "class")]
ADDRESS = re.compile(r"[\w.+-]+@[\w-]+\.[\w.]+")
NOTHING = re.compile(
    r"(?<![\d.,=/–-])(?<![=>] )\b0 (rows?|cases?|people|checks?|pairs?|of |left out|行|件|人|通り|組)|\(0%\) could"
)


def check(audit, document):
    lines = [
        *document.lines,
        *(cell for _, _, rows in document.tables for row in rows for cell in row if len(cell) > 25),
    ]
    for each in (_answer, _route, _dissolving, _counts, _methods, _ratio_test, _gaps):
        each(audit, document, lines)
    for text in document.texts:
        if found := ADDRESS.search(text) or NOTHING.search(text):
            with audit.claim("nothing to say, or a leak", text):
                audit.holds(False, found[0])


def _answer(audit, document, lines):
    rows, words = audit.rows, audit.words
    for line in document.lines[:9]:
        key, found = words.first([*OPENINGS, "line_sizes", "line_size_range", "line_traits"], line)
        with audit.claim("answer", line):
            if key in OPENINGS:
                check_count(audit, found["rows"], rows.size())
                audit.equal(found.get("k", "1"), rows.k)
                finding = {"line_segmented": "continuum", "line_one_group": "continuum"}.get(key, key[5:])
                audit.holds(
                    finding == rows.result["finding"] or finding not in ("distinct", "overlapping", "continuum")
                )
            elif key == "line_sizes":
                sizes = re.split(f"(?<=[)）]){words.comma}", found["sizes"])
                audit.holds(len(sizes) == rows.k)
                for cluster, size in enumerate(sizes, 1):
                    check_size(audit, size, cluster)
            elif key == "line_size_range":
                check_size(audit, found["largest"], 1)
                check_size(audit, found["smallest"], rows.k)
            elif key == "line_traits":
                _differ_most(audit, found["names"])


def _route(audit, document, lines):
    """The method that is named, and its classes, are those of the result."""
    words, result = audit.words, audit.rows.result
    for found in words.search("line_method", lines, variables=NUMBER):
        with audit.claim("method", str(found)):
            names = [result["method"], *["robust"] * (result["method"] == "gmm")]
            audit.holds(any(words[f"method_{name}"] in found["method"] for name in names))
    joins = list(words.search("paper_hand_joined", lines, count=NUMBER, k=NUMBER))
    splits = list(words.search("paper_hand_split", lines, k=NUMBER))
    made = result["k"] + sum(int(found["count"]) - 1 for found in joins) - len(splits)
    if by_hand := joins + splits:
        with audit.claim("by hand", str(by_hand)):
            audit.holds(result["k"] in [int(found["k"]) for found in by_hand])
    for key, value in (
        ("paper_cut", result["model_k"]),
        ("paper_k_advised", result["model_k"]),
        ("paper_merged", made),
        ("paper_k_fixed", made),
    ):
        for found in words.search(key, lines, k=NUMBER):
            with audit.claim("method", str(found)):
                audit.equal(found["k"], value)


def check_dissolving(audit, text):
    lost = [c for c, overlap in enumerate(audit.rows.result["trust"]["jaccard"], 1) if (overlap or 0) < 0.5]
    audit.holds(list(map(int, re.findall(r"\d+", text))) == lost)


def _dissolving(audit, document, lines):
    for found in audit.words.search("flow.dissolves", lines, dissolving=r"[\d, ]+"):
        with audit.claim("dissolving", str(found)):
            check_dissolving(audit, found["dissolving"])


def _differ_most(audit, text):
    """No variable that goes unnamed has clearly more of its variance between the clusters. Skewed ones go by rank."""
    rows, (opening, closing) = audit.rows, audit.words["quoted"].split("{name}")
    named = [rows.column(label) for label in text[1:-1].split(f"{closing}{audit.words.comma}{opening}")]
    measured = [name for name, kind in rows.result["variables"].items() if kind == "continuous" and name in rows.file]

    def between(values):
        seen = values.notna()
        means = rows.cluster.map({c: rows.mean(values, c) for c in range(1, rows.k + 1)}).where(seen)
        return rows.mean((means - rows.mean(values)) ** 2) / rows.mean((values - rows.mean(values)) ** 2)

    if len(measured) <= 40 and set(named) <= set(measured):
        shares = {
            name: [between(each) for each in (rows.amounts(name), rows.amounts(name).rank())] for name in measured
        }
        least = min(max(shares[name]) for name in named)
        audit.holds(all(min(each) <= least + 0.05 for name, each in shares.items() if name not in named), shares)


def _counts(audit, document, lines):
    rows, result = audit.rows, audit.rows.result
    used, read = len(rows.cases), result["n_rows"]
    in_file = read if any(edit["op"] == "transpose" for edit in rows.edits) else len(rows.file)
    unassigned, cases = (rows.division == "").sum(), result["n_cases"]
    if result["weights"] == "frequency":
        unassigned -= result["left_out"].get("zero_weight", 0)
    smallest = min(rows.size(c) for c in range(1, rows.k + 1))
    expected = {
        "rows_used": {"read": in_file, "used": used, "out": len(rows.file) - used},
        "rows_all_used": {"read": used},
        "rows_made_cases": {"read": in_file, "cases": cases, "used": used},
        "rows_made_customers": {"read": in_file, "cases": cases, "used": used},
        "counts_are_cases": {"rows": used, "cases": rows.size()},
        "page.first_rows": {"all": used},
        "line_left_out": {"rows": unassigned},
        "line_method": {"variables": rows.n_fitted},
        "flow.next_small_cluster": {"smallest_cluster": smallest},
        **{f"paper_{kinds}": {"rows": rows.size()} for kinds in ("data", "continuous", "categorical", "matrix")},
    }
    if repeats := result.get("trust", {}).get("repeats"):
        expected |= {key: {"repeats": repeats} for key in ("flow.forecast", "paper_repeats")}
    if "probability_1" in rows.cases:
        unsure = rows.cases[[f"probability_{c + 1}" for c in range(rows.k)]].astype(float).max(axis=1) < 0.8
        doubtful = rows.count[unsure].sum()
        expected["flow.doubtful_rows"] = {"doubtful_rows": doubtful, "doubtful_share": doubtful / rows.size()}
    for key, values in expected.items():
        every = audit.words.search(key, lines, **dict.fromkeys(values, NUMBER))
        if key == "flow.forecast":  # the list of decisions also has those from before a change by hand
            every = audit.words.search(key, document.lines, repeats=NUMBER) + every[-1:]
        for found in every:
            with audit.claim("count", f"{key} {found}"):
                for name, value in values.items():
                    audit.equal(found[name], value)
    reasons = rows.file.unassigned_reason.value_counts()
    for key in ("rows_left_out", "rows_uncounted") if not rows.reshaping else ():
        for found in (audit.words.match(key, line) for line in lines):
            if found and "…" not in found["reason"] and re.fullmatch(NUMBER, found["rows"]):
                with audit.claim("count", f"{key} {found}"):
                    audit.equal(found["rows"], reasons.get(found["reason"], 0))


def _methods(audit, document, lines):
    """What was tested, and what a criterion chose."""
    words, result = audit.words, audit.rows.result
    for found in words.search("paper_k_minimum", lines, criterion="[A-Z]{3}"):
        name = found["criterion"].lower()
        sound = [
            fit
            for fit in result["fits"]
            if fit.get("converged", True) and not fit.get("collapsed") and fit[name] is not None
        ]
        with audit.claim("methods", str(found)):
            audit.equal(found["k"], min(sound, key=lambda fit: fit[name])["k"])
            audit.equal(found["tried"], result["fits"][-1]["k"])
            audit.holds(result["fits"][0]["k"] == 1)
    if any(words.search(key, lines) for key in ("flow.untested", "line_untested", "line_one_untested")):
        tests = ("paper_continuum", "flow.cuts", "ground_none")
        with audit.claim("methods", "a test that was not made"):
            audit.holds(not any(words.search(key, lines) for key in tests))
    if words.search("traits_ahead", lines) and result["finding"] != "continuum":
        with audit.claim("methods", "traits fit better"):
            audit.holds(result["verdict"] != "solid" and words.search("paper_traits_ahead", lines))


def _ratio_test(audit, document, lines):
    words, result = audit.words, audit.rows.result
    for found in words.search("ratio_test", lines, rows=NUMBER):
        with audit.claim("ratio test", str(found)):
            larger, smaller = (number(found[each])[0] for each in ("larger", "smaller"))
            audit.equal(found["statistic"], max(2 * (larger - smaller), 0), slack=0.2)
            fits = {fit["k"]: fit for fit in result["fits"]}
            model, null = (fits.get(int(found[each])) for each in ("k", "fewer"))
            if model and not words.search("ratio_sampled", lines):
                audit.equal(found["larger"], model["loglik"])
                if null and null["covariance"] == model["covariance"] and null["converged"] and not null["collapsed"]:
                    audit.equal(found["smaller"], null["loglik"])
    for found in (*words.search("ratio_reached", lines), *words.search("ratio_unreached", lines)):
        with audit.claim("ratio test", str(found)):
            audit.equal(found["p"], (int(found.get("exceeded", 0)) + 1) / (number(found["draws"])[0] + 1))


def _gaps(audit, document, lines):
    words = audit.words
    for title, _, rows in document.tables:
        if words.is_title("pairs", title):
            gaps = np.array([row[-1] == words["pair_kept"] for row in rows])
            said = {key: words.search(key, lines) for key in ("gaps_all", "gaps_small", "gaps_some", "gaps_none")}
            with audit.claim("gaps", f"{said} {gaps}"):
                audit.holds(sum(map(len, said.values())) == 1)
                audit.holds(gaps.all() or not (said["gaps_all"] or said["gaps_small"]))
                audit.holds(not gaps.any() or not said["gaps_none"])
                for found in said["gaps_some"]:
                    audit.equal(
                        str(int(found["pairs"]) - int(found["gaps"])), (~gaps).sum(), slack=99 * (not gaps.any())
                    )
