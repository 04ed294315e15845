"""Where two logs part, and what that did to the result."""

from collections.abc import Iterator
from typing import Any

from wizard.locales import Message
from wizard.log.reader import Log
from wizard.log.records import Answer, Check, End, Passed, Step, to_json
from wizard.log.replay import differences


def compare(a: Log, b: Log) -> list[Message]:
    return [*_starts(a, b), _parting(a.trail, b.trail), *_results(a.end, b.end)]


def _starts(a: Log, b: Log) -> Iterator[Message]:
    first, second = a.header, b.header
    if first.data.sha256 != second.data.sha256:
        yield Message("log.diff_data", a=first.data.name, b=second.data.name)
    if first.flow != second.flow:
        yield Message("log.diff_flow")
    pairs: dict[str, tuple[Any, Any]] = {"seed": (first.seed, second.seed), "edits": (first.edits, second.edits)}
    pairs["options"] = (first.data.options, second.data.options)
    for one, other in ((first.settings, second.settings), (first.versions, second.versions)):
        pairs |= {name: (one.get(name), other.get(name)) for name in {**one, **other}}
    for name, (left, right) in pairs.items():
        if left != right:
            yield Message("log.diff_start", name=name, a=_short(left), b=_short(right))


def _parting(a: list[Passed], b: list[Passed]) -> Message:
    """The first different answer or turn; failing that, the first different evidence."""
    evidence = None
    for left, right in zip(a, b, strict=False):
        if (left.node, type(left)) != (right.node, type(right)):
            return Message("log.diff_route", a=left.node, b=right.node)
        if isinstance(left, Answer) and isinstance(right, Answer) and left.value != right.value:
            return Message("log.diff_answer", node=left.node, a=_chosen(left), b=_chosen(right))
        if isinstance(left, Check) and isinstance(right, Check) and left.to != right.to:
            return Message("log.diff_check", node=left.node, a=_turn(left), b=_turn(right))
        if isinstance(left, Step) and isinstance(right, Step) and not evidence:
            for name, one, other in differences(left.evidence, right.evidence):
                evidence = evidence or Message("log.diff_evidence", node=left.node, name=name, a=one, b=other)
    if len(a) != len(b):
        return Message("log.diff_shorter", which="A" if len(a) < len(b) else "B", steps=min(len(a), len(b)))
    return evidence or Message("log.diff_none")


def _chosen(answer: Answer) -> Message:
    chosen = Message(f"log.chosen_by_{answer.by}", value=_short(answer.value))
    return Message("log.with_note", chosen=chosen, note=answer.note) if answer.note else chosen


def _turn(check: Check) -> Message:
    tests = [Message("log.tested", fact=t.fact, value=t.value, sign=t.sign, against=t.against) for t in check.tests]
    return Message("log.turn", to=check.to, tests=tests)


def _results(a: End | None, b: End | None) -> Iterator[Message]:
    if not (a and b):
        yield Message("log.diff_unfinished")
        return
    shared = [name for name in a.result if name in b.result]  # a later release may say more
    alike = bool(a.result) == bool(b.result) and ("partition" in a.result) == ("partition" in b.result)
    if alike and all(a.result[name] == b.result[name] for name in shared):
        yield Message("log.diff_same_result")
    else:
        for name in {**a.result, **b.result}:
            left, right = a.result.get(name), b.result.get(name)
            if name == "partition":
                yield Message("log.diff_same_partition" if left == right else "log.diff_partition")
            elif left != right:
                yield Message("log.diff_result", name=name, a=_short(left), b=_short(right))


def _short(value: Any) -> Any:
    return value if value is None or isinstance(value, str) else to_json(value).decode()[:300]
