"""result.json."""

from dataclasses import asdict
from typing import Any

import msgspec
import numpy as np

from engines.core.estimates import Estimates
from engines.follow_up.comparison import contrasts
from engines.mixture.inference import Inference
from engines.regression.piecewise import Regression
from wizard.analysis.findings import Regressed
from wizard.analysis.methods.base import Fit
from wizard.analysis.portrayal import Portrayal
from wizard.analysis.solution import Solution
from wizard.analysis.state import Grouping, State
from wizard.analysis.topics import trust
from wizard.analysis.walk import Walk, outcome
from wizard.data.transforms.edits import Edit, KeepRows
from wizard.locales import Language
from wizard.log.records import to_json
from wizard.report.views.cards import description
from wizard.report.views.naming import suggestions
from wizard.report.views.notices import notices
from wizard.report.views.writer import Writer, writer_for

FORMAT = 3
GOODNESS = {"g2": "g2", "df": "df", "chi2": "pearson", "g2_simulated_p": "simulated_p"}
HISTORY = ("ncl", "freq", "height", "normalised", "sprsq", "rsq", "ersq", "ccc", "psf", "pst2")


def result_of(walk: Walk, language: Language) -> dict[str, Any]:
    """Plain JSON values; a number that is undefined is None."""
    state = walk.state
    content: dict[str, Any] = {"format": FORMAT, **outcome(state), "n_rows": walk.request.table.n_rows}
    content["language"] = language
    if state.data.prepared:
        encoded = state.data.prepared.encoded
        used = set(encoded.names)
        content["n_cases"] = state.dataset.table.n_rows
        content["n_used"] = encoded.n_used
        content["weights"] = encoded.weight_kind
        content["variables"] = {name: each.type for name, each in state.dataset.variables.items() if name in used}
        content["left_out"] = {reason: len(rows) for reason, rows in encoded.left_out.items()}
    if state.data.dataset:
        content["edits"] = [_shared(edit, state.withheld or frozenset()) for edit in state.dataset.edits]
    w = writer_for(state, language, shared=True)
    content["notices"] = [w.text(notice) for notice in notices(walk)]
    if state.candidates.search:
        content["criterion"] = state.search.fits[0].criterion if state.search.fits else None
        content["criterion_k"] = state.search.criterion_k
        content["fits"] = [_fit(state, fit) for fit in state.search.fits]
        if state.result and (inferred := state.solution.fit.inference(state.task)):
            content["model"] = _model(state, inferred)
    if state.candidates.grown:
        tree = state.grown.tree
        content["tree"] = {name: getattr(tree, name) for name in ("linkage", "metric", "convention", "height_scale")}
        content["threshold"] = state.candidates.threshold and state.candidates.threshold.height
        columns = [getattr(state.grown.history, name).tolist() for name in HISTORY]
        content["history"] = [dict(zip(HISTORY, row, strict=True)) for row in zip(*columns, strict=True)]
    if state.found.portrayal:
        content["clusters"] = _clusters(state.portrayal, state.names, suggestions(state, w), w)
        content["alternatives"] = list(map(_division, state.alternatives))
        if questions := state.portrayal.questions:
            content["short_form"] = {"variables": questions.names, "hit_rate": questions.form.hit_rates[-1]}
    if state.found.assessment:
        content["trust"] = {
            "reasons": [{"trust": each.trust, "text": w.text(each.text)} for each in state.remarks if each.trust],
            "next_step": next((w.text(each.text) for each in reversed(state.remarks) if each.closing), None),
            "repeats": None,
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
    for name, _, each in state.found.compared.by_variable() if state.found.compared and state.task.for_a_paper else ():
        content["comparisons"][name]["contrasts"] = [
            {**asdict(pair), "first": pair.first + 1, "second": pair.second + 1} for pair in contrasts(each)
        ]
    if state.found.predicted:
        content["reference_class"] = state.found.predicted.model.reference + 1
    if state.found.regressed:
        content["regression"] = _regressions(state.found.regressed)
    if state.data.grouping:
        content["variable_clusters"] = _grouping(state.data.grouping)
    return msgspec.json.decode(to_json(content))


def _shared(edit: Edit, private: frozenset[str]) -> Edit:
    """A condition on a private column may name a person."""
    return (
        KeepRows(edit.variable, edit.sign, ("…",)) if isinstance(edit, KeepRows) and edit.variable in private else edit
    )


def _fit(state: State, fit: Fit) -> dict[str, Any]:
    if "loglik" not in fit.figures():
        return dict(fit.figures())
    found, test = fit.goodness(state.prepared), state.found.resampling and state.found.resampling.ratio_test
    reported = test.p if test and state.solution.fit.method == fit.method and test.k == fit.k else None
    fitness = {key: found and getattr(found, name) for key, name in GOODNESS.items()}
    return {**fit.figures(), **fitness, "ratio_p": fit.ratio_p or reported, "structures": fit.by_structure() or None}


def _model(state: State, found: Inference) -> dict[str, Any]:
    def by_class(estimates: Estimates, *at: int) -> list[dict[str, float]]:
        parts = {name: values[:, *at].tolist() for name, values in vars(estimates).items()}
        return [dict(zip(parts, each, strict=True)) for each in zip(*parts.values(), strict=True)]

    encoded = state.prepared.encoded
    items = zip(encoded.categorical_names, encoded.levels, found.items, strict=True)
    return {
        "shares": by_class(found.shares),
        "items": {name: {level: by_class(each, at) for at, level in enumerate(levels)} for name, levels, each in items},
        "means": {name: by_class(found.means, at) for at, name in enumerate(encoded.continuous_names)},
        "variances": {name: by_class(found.variances, at) for at, name in enumerate(encoded.continuous_names)},
    }


def _division(solution: Solution) -> dict[str, Any]:
    return {"method": solution.fit.method, "k": solution.k, "model_k": solution.model_k, "sizes": solution.whole_sizes}


def _clusters(portrayal: Portrayal, names: list[str] | None, suggested: list[str], w: Writer) -> list[dict[str, Any]]:
    encoded, fitted, solution = portrayal.table.encoded, portrayal.fitted, portrayal.solution
    measured, items = (
        encoded.continuous_names,
        list(zip(encoded.categorical_names, encoded.levels, fitted.shares, strict=True)),
    )
    means = fitted.model and fitted.model.means
    ends = np.stack([means.low, means.high], axis=-1) if means else np.full((*fitted.means.shape, 2), np.nan)
    return [
        {
            "cluster": c + 1,
            "name": (names and names[c]) or None,
            "size": solution.whole_sizes[c],
            "count": round(portrayal.counts[c]),
            "suggested_name": suggested[c] or None,
            "description": w.sentences(description(portrayal, c, w)) if solution.k > 1 else "",
            "mean": dict(zip(measured, fitted.means[c], strict=True)),
            "sd": dict(zip(measured, fitted.sds[c], strict=True)),
            "mean_interval": dict(zip(measured, ends[c], strict=True)),
            "shares": {name: dict(zip(levels, shares[c], strict=True)) for name, levels, shares in items},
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
