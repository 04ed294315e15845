"""The thresholds of the flow that typing and screening go by. flow.yaml explains each."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any


@dataclass(frozen=True)
class Thresholds:
    many_levels: int
    mostly_missing: float
    battery_items: int
    log_spread: float
    outlier_fence: float

    @classmethod
    def of(cls, settings: Mapping[str, Any]) -> "Thresholds":
        return cls(*(settings[each.name] for each in fields(cls)))
