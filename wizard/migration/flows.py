"""Flow files of format 1. Their nodes, edges and texts stand; the steps and facts that they name have successors."""

import re
from typing import Any

STEPS: dict[str, dict[str, Any]] = {
    "fit_means": {"do": "fit", "set": {"method": "kmeans"}},
    "fit_classes": {"do": "fit"},
    "seek_clearer_k": {"do": "pick_k"},
    "check_separation": {"do": "weigh_divisions", "set": {"rivals": "false"}},
    "merge_classes": {"do": "take_groups"},
    "find_split": {"do": "find_segments"},
    "use_split": {"do": "use_segments"},
}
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
