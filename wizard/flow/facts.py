"""The facts that conditions compare and texts quote. A fact that has not been measured yet is None."""

from collections.abc import Callable, Iterable
from typing import Any

from engines.hierarchical.grow import ROW_LIMITS
from engines.mixture.identification import unidentified_parameters
from wizard.flow.findings import Assessment, Repair, Resampling, Search, Trial
from wizard.flow.material import Material
from wizard.flow.schema import LookUp
from wizard.flow.state import State
from wizard.flow.steps.follow_up import describing_names
from wizard.flow.steps.repair import parameters_at

Fact = Callable[[State], Any]


def look_up(state: State) -> LookUp:
    return lambda name: FACTS[name](state) if name in FACTS else state.settings[name]


def _of(part: str, measure: Callable[[Any], Any]) -> Fact:
    return lambda state: None if getattr(state, part) is None else measure(getattr(state, part))


def _table(measure: Callable[[Material], Any]) -> Fact:
    return _of("material", measure)


def _search(measure: Callable[[Search], Any]) -> Fact:
    return _of("search", measure)


def _repair(measure: Callable[[Repair], Any]) -> Fact:
    return _of("repair", measure)


def _assessed(measure: Callable[[Assessment], Any]) -> Fact:
    return _of("assessment", measure)


def _resampled(measure: Callable[[Resampling], Any]) -> Fact:
    return _of("resampling", measure)


def _next_fit(measure: Callable[[Material, int], Any]) -> Fact:
    return lambda state: measure(state.material, state.search.k) if state.material and state.search else None


def _least(values: Iterable[float | None] | None) -> float | None:
    """A cluster with no rows has no value, and counts as the worst possible."""
    return min((value or 0.0 for value in values), default=None) if values else None


def _numeric_variables(state: State) -> int | None:
    if state.dataset is None:
        return None
    return sum(state.dataset.variables[name].type != "nominal" for name in state.dataset.names("define"))


def _reference_trial(search: Search) -> Trial | None:
    return search.trial(search.chosen_k) or search.best


def _lead(search: Search) -> float | None:
    """How far the criterion at the chosen k lies below that at the best other k."""
    chosen = _reference_trial(search)
    others = [trial.score for trial in search.eligible if trial is not chosen]
    return min(others) - chosen.score if chosen and chosen.mixture and others else None


def _search_end(state: State) -> str | None:
    search = state.search
    if not (search and search.trials):
        return None
    if state.settings["k"]:
        return "given"
    if all(trial.k == 1 for trial in search.eligible):
        return "untested"
    return "decreasing" if search.still_decreasing else "minimum"


def _needless_repair(state: State) -> bool:
    before, search = state.unrepaired, state.search
    if not (before and before.search and before.search.best and search and search.best):
        return False
    return before.material is not state.material and 1 < before.search.best.k >= search.best.k


def _distinct_groups(state: State) -> int | None:
    return state.separation.k if state.separation else state.solution.model_k if state.solution else None


def _surplus_clusters(state: State) -> int | None:
    return state.solution.k - state.separation.k if state.solution and state.separation else None


def _of_worst_pair(state: State, side: str) -> str | None:
    if not (state.material and state.assessment and state.assessment.dependence):
        return None
    names = state.material.encoded.continuous_names + state.material.encoded.categorical_names
    return next((names[getattr(pair, side)] for pair in state.assessment.dependence.pairs), None)


FACTS: dict[str, Fact] = {
    # The table
    "file_rows": lambda state: state.request.table.n_rows,
    "file_columns": lambda state: len(state.request.table.names),
    "matrix": lambda state: state.matrix.kind if state.matrix else "none",
    "numeric_variables": _numeric_variables,
    "describing_variables": lambda state: len(describing_names(state)) if state.dataset else None,
    "concerns": lambda state: len(state.concerns),
    "weights": _of("dataset", lambda dataset: dataset.weight_kind or "none"),
    "rows": _table(lambda table: table.size),
    "continuous_variables": _table(lambda table: table.p),
    "categorical_variables": _table(lambda table: len(table.n_levels)),
    "usable_as_numbers": _table(lambda table: table.p + sum(table.encoded.ordinal)),
    "rows_per_two_class_parameter": _table(lambda table: table.size / max(parameters_at(table, 2), 1)),
    "tree_row_limit": lambda state: ROW_LIMITS[state.settings["linkage"]],
    "variable_clusters": _of("grouping", lambda grouping: grouping.clusters.k),
    # The search for k
    "trial_k": _search(lambda search: search.k),
    "largest_k": _table(lambda table: table.encoded.n_used),
    "parameters": _next_fit(parameters_at),
    "rows_per_parameter": _next_fit(lambda table, k: table.size / max(parameters_at(table, k), 1)),
    "unidentified_parameters": _next_fit(lambda table, k: 0 if table.p else unidentified_parameters(table.n_levels, k)),
    "fit_usable": _search(lambda search: search.current and search.current.usable),
    "starts_run": _search(lambda search: search.current and search.current.fit.starts),
    "starts_at_best": _search(lambda search: search.current and search.current.fit.starts_at_best),
    "behind_best": _search(lambda s: min(s.current.score - s.best.score, 1e300) if s.current and s.best else None),
    "best_k": _search(lambda search: search.best and search.best.k),
    "steps_since_best": _search(lambda search: search.best and search.trials[-1].k - search.best.k),
    "search_end": _search_end,
    "aic_k": _search(lambda search: search.best_by("aic")),
    "bic_k": _search(lambda search: search.best_by("bic")),
    "hint_k": _search(lambda search: search.hint_k),
    "sabic_k": _search(lambda search: search.best_by("sabic")),
    "criterion_lead": _search(_lead),
    "chosen_repeats": _search(lambda search: (trial := _reference_trial(search)) and trial.fit.starts_at_best),
    "plan_steps": _repair(lambda repair: len(repair.plan)),
    "plan_loss": _repair(lambda repair: sum(step.loss for step in repair.plan)),
    "plan_parameters": _repair(lambda repair: repair.plan[-1].parameters_after if repair.plan else None),
    "remedies": _repair(lambda repair: len(repair.plan) + len(repair.others)),
    "chosen_merges": _repair(lambda repair: sum(step.action == "merge" for step in repair.chosen)),
    "chosen_drops": _repair(lambda repair: sum(step.action == "drop" for step in repair.chosen)),
    "needless_repair": _needless_repair,
    # The clusters
    "cut_k": _of("cut", lambda cut: cut.k),
    "cut_height": _of("cut", lambda cut: cut.height),
    "fixed": lambda state: state.fixed,
    "model_k": _of("solution", lambda solution: solution.model_k),
    "clusters": _of("solution", lambda solution: solution.k),
    "merged": _of("solution", lambda solution: solution.merged),
    "distinct_groups": _distinct_groups,
    "surplus_clusters": _surplus_clusters,
    "gap_margin": _of("separation", lambda separation: min(float(separation.margin), 1e300)),
    "split_k": _of("split", lambda split: split[0].k),
    "smallest_cluster": _of("solution", lambda solution: round(float(solution.sizes.min()))),
    "given_names": lambda state: len(state.settings["names"]),
    "given_predictors": lambda state: len(state.settings["predictors"]),
    # How far to trust them
    "least_posterior": _assessed(lambda found: _least(found.average_posterior)),
    "silhouette": _assessed(lambda found: found.silhouettes and found.silhouettes.mean),
    "dependent_pairs": _assessed(lambda found: found.dependence and len(found.dependence.flagged)),
    "dependent_first": lambda state: _of_worst_pair(state, "first"),
    "dependent_second": lambda state: _of_worst_pair(state, "second"),
    "ordered_slices": _assessed(lambda found: found.slices and found.slices.ordered),
    "outliers": _assessed(lambda found: len(found.outlying_rows)),
    "least_jaccard": _resampled(lambda found: found.stability and _least(found.stability.jaccard)),
    "ratio_p": _resampled(lambda found: found.ratio_test and found.ratio_test.p),
    "least_ratio_p": _resampled(lambda found: found.ratio_test and 1 / (found.ratio_test.draws + 1)),
    "agreement": _resampled(lambda found: found.second_opinion and found.second_opinion.adjusted_rand),
}
