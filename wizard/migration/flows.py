"""Flow files of earlier formats. Their nodes, edges and texts stand; some steps and facts have successors."""

import re
from typing import Any

STEPS: dict[str, dict[str, Any]] = {
    "fit_means": {"do": "fit", "set": {"method": "kmeans"}},
    "fit_classes": {"do": "fit"},
    "seek_clearer_k": {"do": "pick_k"},
    "check_separation": {"do": "weigh_divisions", "set": {"rivals": "false"}},
    "merge_classes": {"do": "use_segments"},
    "take_groups": {"do": "use_segments"},
    "find_split": {"do": "find_segments"},
    "use_split": {"do": "use_segments"},
}
# Such a flow asks for no advice, and may leave any of the thresholds of its own verdict unsaid.
EARLIER_SETTINGS = {
    "advice": False, "file_order": True, "hellinger": False, "rivals": True, "most_segments": 5, "ample_rows": 4,
    "same_division": 0.95, "fewest_checks": 3, "clear_support": 0.8, "hint_votes": 0.15, "clear_gap_margin": 0.5,
    "clear_silhouette": 0.25, "stable_jaccard": 0.75, "unstable_jaccard": 0.6, "fair_agreement": 0.4,
}  # fmt: skip
FACTS = {"hint_k": "runner_up_k", "split_k": "segments"}
FACT = re.compile(rf"\b({'|'.join(FACTS)})\b")


def renamed(node: Any) -> Any:
    node = _with_new_facts(node)
    if isinstance(node, dict) and isinstance(node.get("do"), str):
        return node | STEPS.get(node["do"], {})
    return node


def _with_new_facts(part: Any, key: str = "") -> Any:
    if isinstance(part, dict):
        return {name: _with_new_facts(value, name) for name, value in part.items()}
    if isinstance(part, list):
        return [_with_new_facts(each) for each in part]
    return FACT.sub(lambda found: FACTS[found[0]], part) if key in ("if", "en", "ja") else part
