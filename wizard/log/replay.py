"""Taking a new walk along a log, and comparing the evidence. Resuming is the same thing.

On the same table, all that the log decided stands, whatever this release would advise: its answers, its turns, and what
its steps settled. The arithmetic is done again. On a changed table only the answers stand.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from engines.core.progress import Tick
from wizard.analysis.state import Request
from wizard.analysis.walk import Walk, parse_flow
from wizard.data.table import Table
from wizard.errors import WizardError
from wizard.flow.settings import within_bounds
from wizard.flow.walk import Event
from wizard.locales import Message
from wizard.log.reader import Log
from wizard.log.records import Answer, Back, Check, End, Note, Record, Rules, Skip, Step, record_of, to_json, versions

RELATIVE_TOLERANCE, TOLERANCE = 1e-6, 1e-3  # what the order of a sum can change, and nobody would report


def walk_for(log: Log, table: Table) -> Walk:
    """A walk at its start, as the log's was."""
    header = log.header
    flow = parse_flow(header.flow, logged=True)
    settings = {name: within_bounds(name, value, flow.vocabulary) for name, value in header.settings.items()}
    return Walk(flow, Request(table, settings, header.edits, header.seed, header.answers))


@dataclass(frozen=True)
class Difference:
    text: Message
    decisive: bool  # an answer no longer fits, or the result is another
    in_reading: bool = False  # the table itself is read differently


def replay(
    records: Sequence[Record], walk: Walk, same_table: bool, progress: Callable[[Walk], Tick]
) -> list[Difference]:
    """Take `walk` as far along the records as they fit. Gives the first difference of each kind."""
    events: list[Event] = []
    found: dict[tuple[bool, bool], Difference] = {}

    def differs(decisive: bool, key: str, in_reading: bool = False, **values: Any) -> None:
        found.setdefault((decisive, in_reading), Difference(Message(key, **values), decisive, in_reading))

    walk.listeners.append(events.append)
    try:
        for line, logged in enumerate(records, 2):
            node = getattr(logged, "node", walk.node_id)
            if not isinstance(logged, Back | Note) and (walk.finished or node != walk.node_id):
                differs(False, "log.route_differs", line=line, logged=node, found=walk.node_id)
                # A detour, such as one more round of starts, need not cost the answers that follow it.
                if not (isinstance(logged, Skip | End) or getattr(logged, "asked", False)):
                    continue
                while node != walk.node_id and not (walk.finished or walk.prompt):
                    walk.advance(progress(walk))
                if walk.finished or node != walk.node_id:
                    differs(True, "log.route_differs", line=line, logged=node, found=walk.node_id)
                    break
            step = walk.flow.vocabulary.steps.get(walk.node.do or "")
            reads = bool(step and step.reads and isinstance(logged, Step))
            _feed(walk, logged, same_table, progress)
            for name, was, now in differences(_plain(logged), _plain(record_of(walk, events[-1]))):
                decisive = isinstance(logged, End) and name not in ("result.verdict", "result.finding")
                differs(decisive, "log.differs", reads, line=line, node=node, name=name, logged=was, found=now)
    except WizardError as error:
        differs(True, "log.cannot_repeat", line=line, node=walk.node_id, reason=error.message)
    finally:
        walk.listeners.remove(events.append)
    return list(found.values())


def changed_versions(log: Log) -> list[Message]:
    return [
        Message("log.version_differs", name=name, logged=logged, found=versions()[name])
        for name, logged in log.header.versions.items()
        if versions().get(name, logged) != logged
    ]


def differences(logged: Any, found: Any, name: str = "") -> Iterator[tuple[str, str, str]]:
    """The name and both values of each place where two pieces of JSON differ. `found` may have further keys."""
    if isinstance(logged, dict) and isinstance(found, dict):
        for inner, value in logged.items():
            yield from differences(value, found.get(inner), f"{name}.{inner}" if name else inner)
    elif isinstance(logged, list) and isinstance(found, list) and len(logged) == len(found):
        for place, pair in enumerate(zip(logged, found, strict=True), 1):
            yield from differences(pair[0], pair[1], f"{name}[{place}]")
    elif logged != found and not _close(logged, found):
        yield name, to_json(logged).decode()[:200], to_json(found).decode()[:200]


def _close(logged: Any, found: Any) -> bool:
    floats = isinstance(logged, float) and isinstance(found, float)
    return floats and math.isclose(logged, found, rel_tol=RELATIVE_TOLERANCE, abs_tol=TOLERANCE)


def _plain(record: Record) -> Any:
    return msgspec.json.decode(to_json(record))


def _place(walk: Walk, decision: int) -> int:
    if decision >= len(walk.decisions):
        raise WizardError("walk.no_decision", index=decision)
    return walk.decisions[decision]


def _feed(walk: Walk, logged: Record, same_table: bool, progress: Callable[[Walk], Tick]) -> None:
    match logged:
        case Back():
            walk.go_back(_place(walk, logged.decision))
        case Note():
            walk.annotate(_place(walk, logged.decision), logged.note)
        case Skip():
            walk.skip()
        case Answer() if same_table:
            walk.retrace_answer(logged.value, logged.by, logged.asked, logged.note)
        case Step() if same_table and walk.node.do:
            walk.retrace(logged.evidence, progress(walk))
        case Check() if same_table and walk.node.check:
            walk.retrace({"": sum(not test.held for test in logged.tests)})
        case Rules() if same_table and walk.node.rules:
            walk.retrace(logged.cases)
        case Answer(asked=True):
            walk.answer(logged.value, logged.note)
        case _:
            walk.advance(progress(walk))
