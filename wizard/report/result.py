"""result.json."""

from dataclasses import asdict
from typing import Any

import msgspec
import numpy as np

from engines.piecewise import Regression
from engines.profiles import Profiles
from wizard.data import edits
from wizard.flow.findings import Grouping, Regressed
from wizard.flow.state import State, need
from wizard.flow.steps import outcome, trust
from wizard.flow.walk import Walk
from wizard.locales import Language, Message
from wizard.log.records import to_json
from wizard.report.views.clusters import descriptions
from wizard.report.views.data import left_out
from wizard.report.views.writer import Writer

FORMAT = 1
HISTORY = ("ncl", "freq", "height", "normalised", "sprsq", "rsq", "ersq", "ccc", "psf", "pst2")


def notices(walk: Walk) -> list[Message]:
    """Everything that was done to the data, or that qualifies the result, which the user did not ask for by name."""
    state = walk.state
    found = list(walk.request.table.notices)
    if state.dataset:
        asked = (edits.SetRole, edits.SetType, edits.LeaveOutRows, edits.DropVariable)
        found += [*state.dataset.notices, *(edits.describe(e) for e in state.dataset.edits if not isinstance(e, asked))]
        found += [concern.question for concern in state.concerns if not concern.edits]
    found += [*left_out(state), *state.notices, *(remark.text for remark in state.remarks if remark.notice)]
    if walk.unused_answers:
        found.append(Message("walk.unused_answers", nodes=walk.unused_answers))
    return found


def result_of(walk: Walk, language: Language) -> dict[str, Any]:
    """Plain JSON values; a number that is undefined is None."""
    state = walk.state
    content: dict[str, Any] = {"format": FORMAT, **outcome(state), "n_rows": walk.request.table.n_rows}
    if state.material and state.dataset:
        encoded = state.material.encoded
        used = {*encoded.continuous_names, *encoded.categorical_names}
        content["n_used"] = encoded.n_used
        content["variables"] = {name: each.type for name, each in state.dataset.variables.items() if name in used}
        content["left_out"] = {reason: len(rows) for reason, rows in encoded.left_out.items()}
    if state.dataset:
        content["edits"] = state.dataset.edits
    content["notices"] = [notice.text(language) for notice in notices(walk)]
    if state.search:
        content["criterion"] = state.search.trials[0].criterion if state.search.trials else None
        content["criterion_k"] = state.search.criterion_k
        content["fits"] = [trial.figures() for trial in state.search.trials]
    if state.tree and state.history:
        tree = state.tree
        content["tree"] = {name: getattr(tree, name) for name in ("linkage", "metric", "convention", "height_scale")}
        content["threshold"] = state.cut and state.cut.height
        columns = [getattr(state.history, name).tolist() for name in HISTORY]
        content["history"] = [dict(zip(HISTORY, row, strict=True)) for row in zip(*columns, strict=True)]
    if state.profiles:
        content["clusters"] = _clusters(state, state.profiles, Writer(language))
    if state.assessment:
        content["trust"] = {
            "reasons": [
                {"trust": each.trust, "text": each.text.text(language)} for each in state.remarks if each.trust
            ],
            **trust.assessment_evidence(state),
            **(trust.resampling_evidence(state) if state.resampling else {}),
        }
    if state.recurrence:
        content["recurrence"] = state.recurrence
    for key, found in (("comparisons", state.compared), ("predictors", state.predicted)):
        if found:
            content[key] = {
                name: {"levels": levels, "corrected": found.corrected, **asdict(each)}
                for name, levels, each in found.by_variable()
            }
    if state.regressed:
        content["regression"] = _regressions(state.regressed)
    if state.grouping:
        content["variable_clusters"] = _grouping(state.grouping)
    return msgspec.json.decode(to_json(content))


def _clusters(state: State, profiles: Profiles, w: Writer) -> list[dict[str, Any]]:
    encoded, each = need(state.material, "material").encoded, profiles.clusters
    measured = dict(zip(encoded.continuous_names, each.continuous, strict=True))
    items = list(zip(encoded.categorical_names, encoded.levels, each.shares, strict=True))
    return [
        {
            "cluster": c + 1,
            "name": (state.names and state.names[c]) or None,
            "description": description,
            "mean": {name: found.mean.value[c] for name, found in measured.items()},
            "sd": {name: found.sd[c] for name, found in measured.items()},
            "mean_interval": {name: [found.mean.low[c], found.mean.high[c]] for name, found in measured.items()},
            "shares": {name: dict(zip(levels, found.value[c].tolist(), strict=True)) for name, levels, found in items},
        }
        for c, description in enumerate(descriptions(state, w, profiles))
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
