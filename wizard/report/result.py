"""result.json."""

from dataclasses import asdict, replace
from typing import Any

import msgspec
import numpy as np

from engines.regression.piecewise import Regression
from wizard.analysis.findings import Regressed
from wizard.analysis.portrayal import Portrayal
from wizard.analysis.solution import Solution
from wizard.analysis.state import Grouping
from wizard.analysis.topics import trust
from wizard.analysis.walk import Walk, outcome
from wizard.locales import Language
from wizard.log.records import to_json
from wizard.report.views.cards import description
from wizard.report.views.naming import suggestions
from wizard.report.views.notices import notices
from wizard.report.views.writer import Writer, writer_for

FORMAT = 2
HISTORY = ("ncl", "freq", "height", "normalised", "sprsq", "rsq", "ersq", "ccc", "psf", "pst2")


def result_of(walk: Walk, language: Language) -> dict[str, Any]:
    """Plain JSON values; a number that is undefined is None."""
    state = walk.state
    content: dict[str, Any] = {"format": FORMAT, **outcome(state), "n_rows": walk.request.table.n_rows}
    if state.data.prepared:
        encoded = state.data.prepared.encoded
        used = set(encoded.names)
        content["n_cases"] = state.dataset.table.n_rows
        content["n_used"] = encoded.n_used
        content["variables"] = {name: each.type for name, each in state.dataset.variables.items() if name in used}
        content["left_out"] = {reason: len(rows) for reason, rows in encoded.left_out.items()}
    if state.data.dataset:
        content["edits"] = state.dataset.edits
    w = writer_for(state, language)
    content["notices"] = [w.text(notice) for notice in notices(walk)]
    if state.candidates.search:
        content["criterion"] = state.search.fits[0].criterion if state.search.fits else None
        content["criterion_k"] = state.search.criterion_k
        content["fits"] = [fit.figures() for fit in state.search.fits]
    if state.candidates.grown:
        tree = state.grown.tree
        content["tree"] = {name: getattr(tree, name) for name in ("linkage", "metric", "convention", "height_scale")}
        content["threshold"] = state.candidates.threshold and state.candidates.threshold.height
        columns = [getattr(state.grown.history, name).tolist() for name in HISTORY]
        content["history"] = [dict(zip(HISTORY, row, strict=True)) for row in zip(*columns, strict=True)]
    if state.found.portrayal:
        parts = _clusters(state.portrayal, state.names, suggestions(state, w), w)
        content["clusters"], content["division"] = parts, _division(state.solution)
        if whole := state.chosen.whole:
            content["clusters"] = _clusters(replace(state.portrayal, solution=whole), None, [""], Writer(language))
            content["segments"] = parts
        if questions := state.portrayal.questions:
            content["short_form"] = {"variables": questions.names, "hit_rate": questions.form.hit_rates[-1]}
    if state.found.assessment:
        content["trust"] = {
            "reasons": [{"trust": each.trust, "text": w.text(each.text)} for each in state.remarks if each.trust],
            **trust.assessment_evidence(state),
            **(trust.resampling_evidence(state) if state.found.resampling else {}),
        }
    if state.found.recurrence:
        content["recurrence"] = state.found.recurrence
    for key, found in (("comparisons", state.found.compared), ("predictors", state.found.predicted)):
        if found:
            content[key] = {
                name: {"levels": levels, "corrected": found.corrected, **asdict(each)}
                for name, levels, each in found.by_variable()
            }
    if state.found.regressed:
        content["regression"] = _regressions(state.found.regressed)
    if state.data.grouping:
        content["variable_clusters"] = _grouping(state.data.grouping)
    return msgspec.json.decode(to_json(content))


def _division(solution: Solution) -> dict[str, Any]:
    return {"method": solution.fit.method, "classes": solution.model_k, "sizes": solution.whole_sizes}


def _clusters(portrayal: Portrayal, names: list[str] | None, suggested: list[str], w: Writer) -> list[dict[str, Any]]:
    encoded, each, solution = portrayal.table.encoded, portrayal.profiles.clusters, portrayal.solution
    measured = dict(zip(encoded.continuous_names, each.continuous, strict=True))
    items = list(zip(encoded.categorical_names, encoded.levels, each.shares, strict=True))
    return [
        {
            "cluster": c + 1,
            "name": (names and names[c]) or None,
            "size": solution.whole_sizes[c],
            "suggested_name": suggested[c] or None,
            "description": w.sentences(description(portrayal, c, w)),
            "mean": {name: found.mean.value[c] for name, found in measured.items()},
            "sd": {name: found.sd[c] for name, found in measured.items()},
            "mean_interval": {name: [found.mean.low[c], found.mean.high[c]] for name, found in measured.items()},
            "shares": {name: dict(zip(levels, found.value[c].tolist(), strict=True)) for name, levels, found in items},
        }
        for c in range(solution.k)
    ]


def _regressions(regressed: Regressed) -> dict[str, Any]:
    def plain(part: Regression) -> dict[str, Any]:
        kept = ("coefficients", "segments", "n_parameters", "df", "sse", "r_squared", "aic", "bic")
        fits = {model: {name: getattr(fit, name) for name in kept} for model, fit in part.fits.items()}
        return {"n": part.n, "preferred": part.preferred, "fits": fits, "problems": part.problems}

    found = regressed.found
    parts = {"overall": plain(found.overall), "clusters": list(map(plain, found.clusters))}
    return {"y": regressed.y_name, "x": regressed.x_name, **parts}


def _grouping(grouping: Grouping) -> dict[str, Any]:
    found, names = grouping.clusters, np.array(grouping.names, object)
    levels = [
        {
            "k": level.k,
            "explained": level.explained,
            "proportion": level.proportion,
            "first_eigenvalues": level.first_eigenvalues,
            "second_eigenvalues": level.second_eigenvalues,
            "clusters": [names[level.labels == c] for c in range(level.k)],
        }
        for level in found.levels
    ]
    measures = {name: getattr(found, name) for name in ("r_squared_own", "r_squared_next", "ratio", "scoring")}
    variables = {
        name: {"cluster": found.labels[j] + 1, **{key: values[j] for key, values in measures.items()}}
        for j, name in enumerate(names)
    }
    summary = {"clusters": levels[-1]["clusters"], "representatives": grouping.representatives}
    return {**summary, "levels": levels, "variables": variables}
