"""The steps that a `do` node can name. A step returns a new state, and never picks the next node."""

from collections.abc import Callable
from typing import Any, NamedTuple

from engines.progress import Tick
from wizard.flow.state import State
from wizard.flow.steps import follow_up, groups, repair, search, table, tree, trust, variable_clusters


class Step(NamedTuple):
    run: Callable[[State, Tick], State]
    evidence: Callable[[State], dict[str, Any]] = lambda _: {}


STEPS = {
    "type_variables": Step(table.type_variables, table.types_evidence),
    "screen_table": Step(table.screen_table, table.screen_evidence),
    "encode_table": Step(table.encode_table, table.encoding_evidence),
    "keep_numbers": Step(table.keep_numbers, table.encoding_evidence),
    "keep_items": Step(table.keep_items, table.encoding_evidence),
    "drop_redundant": Step(table.drop_redundant, table.encoding_evidence),
    "take_distances": Step(table.take_distances),
    "leave_out_outliers": Step(table.leave_out_outliers, table.encoding_evidence),
    "cluster_variables": Step(variable_clusters.cluster_variables, variable_clusters.grouping_evidence),
    "keep_representatives": Step(variable_clusters.keep_representatives, table.encoding_evidence),
    "grow_tree": Step(tree.grow_tree, tree.tree_evidence),
    "suggest_cut": Step(tree.suggest_cut, tree.cut_evidence),
    "cut_tree": Step(tree.cut_tree, groups.solution_evidence),
    "compare_linkages": Step(tree.compare_linkages, tree.recurrence_evidence),
    "start_search": Step(search.start_search, search.k_evidence),
    "raise_k": Step(search.raise_k, search.k_evidence),
    "fit_means": Step(search.fit_means, search.fit_evidence),
    "fit_classes": Step(search.fit_classes, search.fit_evidence),
    "add_starts": Step(search.add_starts, search.fit_evidence),
    "pick_k": Step(search.pick_k, search.pick_evidence),
    "seek_clearer_k": Step(search.seek_clearer_k, search.pick_evidence),
    "plan_repair": Step(repair.plan_repair, repair.plan_evidence),
    "merge_levels": Step(repair.merge_levels),
    "drop_variables": Step(repair.drop_variables),
    "encode_repaired": Step(repair.encode_repaired, table.encoding_evidence),
    "undo_repair": Step(repair.undo_repair, table.encoding_evidence),
    "classify": Step(groups.classify, groups.solution_evidence),
    "check_separation": Step(groups.check_separation, groups.separation_evidence),
    "find_split": Step(groups.find_split, groups.split_evidence),
    "use_split": Step(groups.use_split, groups.solution_evidence),
    "merge_classes": Step(groups.merge_classes, groups.solution_evidence),
    "profile_clusters": Step(groups.profile_clusters),
    "assess": Step(trust.assess, trust.assessment_evidence),
    "resample": Step(trust.resample, trust.resampling_evidence),
    "compare_clusters": Step(follow_up.compare_clusters, follow_up.comparison_evidence),
    "explain_membership": Step(follow_up.explain_membership, follow_up.membership_evidence),
    "regress": Step(follow_up.regress, follow_up.regression_evidence),
}


def outcome(state: State) -> dict[str, Any]:
    """The result in brief, for the log's last line and for comparing branches."""
    if state.solution:
        return {"method": state.settings["method"], **groups.solution_evidence(state), "verdict": state.verdict}
    if state.grouping:
        return {"method": "varclus", **variable_clusters.grouping_evidence(state)}
    return {"method": "regression", **follow_up.regression_evidence(state)} if state.regressed else {}
