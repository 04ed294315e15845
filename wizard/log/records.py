"""The lines of decisions.jsonl. They hold ids and numbers, never the wizard's sentences or rows of data."""

import os
import platform
from datetime import UTC, datetime
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from engines.core.processor import arithmetic
from wizard.analysis.walk import Walk, outcome
from wizard.data.options import ReadOptions
from wizard.data.transforms.edits import Edit
from wizard.flow.walk import Chooser, Event, Given, Noted, WentBack
from wizard.locales import legible

FORMAT = 3
LOG_NAME = "decisions.jsonl"
PACKAGES = ("cluster-wizard", "numpy", "scipy", "pandas", "scikit-learn", "stepmix")


class Source(Struct, frozen=True):
    name: str
    path: str | None  # from the log's folder; None for a table that came from Python
    sha256: str
    options: ReadOptions  # as they were settled
    given: ReadOptions  # those that the user set
    cells: str | None = None  # the digest of the cells, which data.parquet has too


class _Line(Struct, frozen=True, tag_field="type", tag=str.lower, omit_defaults=True):
    pass


class Header(_Line, frozen=True):
    format: int
    started: str
    data: Source
    seed: Annotated[int, Meta(ge=0)]
    settings: dict[str, Any]
    edits: tuple[Edit, ...]
    answers: dict[str, tuple[Given | None, ...]]
    versions: dict[str, str]
    flow: str


class Answer(_Line, frozen=True):
    node: str
    value: Any
    by: Chooser
    recommended: Any
    asked: bool
    note: str = ""


class Compared(Struct, frozen=True):
    fact: str
    value: Any
    sign: str
    against: Any
    held: bool


class Check(_Line, frozen=True):
    node: str
    to: str
    tests: tuple[Compared, ...]


class Rules(_Line, frozen=True):
    node: str
    cases: dict[str, int | None]
    tests: tuple[Compared, ...]


class Step(_Line, frozen=True):
    node: str
    evidence: dict[str, Any]


class Skip(_Line, frozen=True):
    node: str


class End(_Line, frozen=True):
    node: str
    result: dict[str, Any]


class Back(_Line, frozen=True):
    decision: Annotated[int, Meta(ge=0)]


class Note(_Line, frozen=True):
    decision: Annotated[int, Meta(ge=0)]
    note: str


Passed = Answer | Check | Rules | Step | Skip | End
Record = Passed | Back | Note


@cache
def versions() -> dict[str, str]:
    return {"python": platform.python_version(), **{name: version(name) for name in PACKAGES}, "cpu": arithmetic()}


def header_of(walk: Walk, folder: Path) -> Header:
    request, table = walk.request, walk.request.table
    path = path_from(folder, table.path) if table.path else None
    source = Source(table.name, path, table.sha256, table.options, table.given, table.cells_digest)
    settings = {name: walk.first.settings[name] for name in request.settings}
    started = datetime.now(UTC).isoformat(timespec="seconds")
    answers = dict(request.answers)
    return Header(FORMAT, started, source, request.seed, settings, request.edits, answers, versions(), walk.flow.source)


def path_from(folder: Path, path: Path) -> str:
    """A relative path, which survives moving a project, and names no home folder when both lie inside one."""
    path, folder = path.resolve(), folder.resolve()
    return legible((Path(os.path.relpath(path, folder)) if path.anchor == folder.anchor else path).as_posix())


def record_of(walk: Walk, event: Event) -> Record:
    if isinstance(event, WentBack):
        return Back(event.decision)
    if isinstance(event, Noted):
        return Note(event.decision, event.note)
    if event.prompt:
        return Answer(event.node, event.value, event.by, event.prompt.offer.recommended, event.asked, event.note)
    if event.skipped:
        return Skip(event.node)
    if event.to is None:
        return End(event.node, outcome(event.after))
    tests = tuple(Compared(t.condition.left, t.left, t.condition.sign, t.right, t.held) for t in event.tests)
    if walk.flow.nodes[event.node].check:
        return Check(event.node, event.to, tests)
    if walk.flow.nodes[event.node].rules is not None:
        return Rules(event.node, dict(event.cases), tests)
    return Step(event.node, dict(walk.evidence(event)))


def to_json(content: Any) -> bytes:
    """NumPy's arrays and numbers become plain ones, and NaN becomes null."""
    return msgspec.json.encode(content, enc_hook=lambda value: value.tolist())
