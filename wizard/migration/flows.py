"""Flow files of format 1. Their nodes, edges and texts stand; the steps that they name have successors."""

from typing import Any

STEPS: dict[str, dict[str, Any]] = {
    "fit_means": {"do": "fit", "set": {"method": "kmeans"}},
    "fit_classes": {"do": "fit"},
}


def renamed(node: Any) -> Any:
    if isinstance(node, dict) and isinstance(node.get("do"), str):
        return node | STEPS.get(node["do"], {})
    return node
