"""A wizard that walks a cluster-analysis flowchart: `from wizard import analyze`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from wizard.api import Result, analyze, piecewise, varclus

__all__ = ["Result", "analyze", "piecewise", "varclus"]


def __getattr__(name: str) -> Any:
    # Imported on first use, since the first screen must not wait for pandas.
    if name not in __all__:
        raise AttributeError(f"module 'wizard' has no attribute {name!r}")
    return getattr(import_module("wizard.api"), name)
