"""What the terminal UI is opened with."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from wizard.locales import Language


@dataclass(frozen=True)
class Launch:
    language: Language
    file: Path | None = None  # with `resume`, the data to replay the log on
    demo: str | None = None  # the name of an example; "" offers them all
    flow: Path | None = None
    out: Path | None = None
    settings: dict[str, Any] = field(default_factory=dict)
    seed: int | None = None
    resume: Path | None = None  # a log
    reopen: bool = False  # the log's folder, at the result that it holds
    preparing: tuple[list[str], str | None, bool] = ([], None, False)  # --where, --per and --transpose
