"""Feeding a log's answers to a new walk, and comparing the evidence. Resuming is the same thing."""

import math
from collections.abc import Callable, Iterator
from typing import Any

import msgspec

from engines.progress import Tick, silent
from wizard.data.table import Table
from wizard.errors import WizardError
from wizard.flow.loading import parse_flow
from wizard.flow.state import Request
from wizard.flow.walk import Event, Walk
from wizard.locales import Message
from wizard.log.reader import Log
from wizard.log.records import Answer, Back, Note, Record, Skip, record_of, to_json, versions

# EM stops within a hair of the optimum, and where it stops depends on the processor's rounding.
RELATIVE_TOLERANCE = 1e-6
TOLERANCE = 1e-3
LIKELIHOOD_TOLERANCE = 0.05
LIKELIHOODS = frozenset({"loglik", "aic", "bic", "statistic", "value"})


def walk_for(log: Log, table: Table) -> Walk:
    """A walk at its start, as the log's was."""
    header = log.header
    return Walk(parse_flow(header.flow), Request(table, header.settings, header.edits, header.seed, header.answers))


def replay(log: Log, walk: Walk, progress: Callable[[Walk], Tick] = lambda _: silent) -> Message | None:
    """Take `walk` as far along the log as its route stays the same, and name the first difference, if any."""
    events: list[Event] = []
    walk.listeners.append(events.append)
    first = None
    try:
        for line, logged in enumerate(log.records, 2):
            if not isinstance(logged, Back | Note) and (walk.finished or logged.node != walk.node_id):
                return first or Message("log.route_differs", line=line, logged=logged.node, found=walk.node_id)
            try:
                _feed(walk, logged, progress)
            except WizardError as error:
                return first or Message("log.cannot_repeat", line=line, node=walk.node_id, reason=error.message)
            found = record_of(walk, events[-1])
            for name, was, now in differences(_plain(logged), _plain(found)):
                node = getattr(logged, "node", walk.node_id)
                first = first or Message("log.differs", line=line, node=node, name=name, logged=was, found=now)
    finally:
        walk.listeners.remove(events.append)
    return first


def changed_versions(log: Log) -> list[Message]:
    return [
        Message("log.version_differs", name=name, logged=logged, found=versions()[name])
        for name, logged in log.header.versions.items()
        if versions().get(name, logged) != logged
    ]


def differences(logged: Any, found: Any, name: str = "", key: str = "") -> Iterator[tuple[str, str, str]]:
    """The name and both values of each place where two pieces of JSON differ. `found` may have further keys."""
    if isinstance(logged, dict) and isinstance(found, dict):
        for inner, value in logged.items():
            yield from differences(value, found.get(inner), f"{name}.{inner}" if name else inner, inner)
    elif isinstance(logged, list) and isinstance(found, list) and len(logged) == len(found):
        for place, pair in enumerate(zip(logged, found, strict=True), 1):
            yield from differences(pair[0], pair[1], f"{name}[{place}]", key)
    elif logged != found and not _close(logged, found, key):
        yield name, to_json(logged).decode()[:200], to_json(found).decode()[:200]


def _close(logged: Any, found: Any, key: str) -> bool:
    tolerance = LIKELIHOOD_TOLERANCE if key in LIKELIHOODS else TOLERANCE
    floats = isinstance(logged, float) and isinstance(found, float)
    return floats and math.isclose(logged, found, rel_tol=RELATIVE_TOLERANCE, abs_tol=tolerance)


def _plain(record: Record) -> Any:
    return msgspec.json.decode(to_json(record))


def _feed(walk: Walk, logged: Record, progress: Callable[[Walk], Tick]) -> None:
    match logged:
        case Back():
            walk.go_back(logged.index)
        case Note():
            walk.annotate(logged.index, logged.note)
        case Skip():
            walk.skip()
        case Answer(asked=True):
            walk.answer(logged.value, logged.note)
        case _:
            walk.advance(progress(walk))
