"""The decisions to carry to another table: those of a log, or of a file that gives an answer for each node."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec

from wizard.analysis.predictor import EarlierNames
from wizard.analysis.walk import parse_flow
from wizard.data.table import Table
from wizard.data.transforms.edits import Edit, portable
from wizard.errors import WizardError
from wizard.flow.loading import Flow
from wizard.flow.questions import FORM, question_for
from wizard.flow.walk import Answers, Given
from wizard.flow.yaml_text import parse_yaml, read_text
from wizard.locales import Message
from wizard.log.model_file import read_predictor
from wizard.log.reader import Log, read_log
from wizard.log.records import Answer, Step
from wizard.log.sources import same_table


@dataclass(frozen=True)
class Carried:
    answers: Answers = field(default_factory=dict)
    settings: dict[str, Any] = field(default_factory=dict)
    edits: tuple[Edit, ...] = ()
    flow: Flow | None = None
    seed: int = 0
    names: EarlierNames | None = None
    notices: tuple[Message, ...] = ()


def earlier_log(answers: Path | None) -> Log | None:
    """None for a file of answers."""
    return (
        read_log(answers).as_saved() if answers and answers.suffix.lower() not in (".yaml", ".yml", ".json") else None
    )


def from_file(path: Path, flow: Flow) -> Carried:
    content, repeats = parse_yaml(read_text(path))
    if repeats or not isinstance(content, dict):
        raise WizardError("log.bad_answers", path=str(path))
    questions = [name for name, node in flow.nodes.items() if node.ask]
    if unknown := [name for name in content if name not in questions]:
        raise WizardError("log.unknown_questions", path=str(path), names=unknown, known=questions)
    return Carried({node: (Given(value),) for node, value in content.items()})


def from_log(log: Log, table: Table) -> Carried:
    header, same = log.header, same_table(log, table)
    flow = parse_flow(header.flow, logged=True)
    answers: dict[str, tuple[Given | None, ...]] = {}
    numbered = [] if same else [name for name in ("merge", "split") if name in header.settings]  # by cluster
    partial: list[str] = [*numbered]
    for record in log.trail:
        if isinstance(record, Answer):
            given = None
            # An accepted recommendation was about the old table's numbers, so it is worked out again.
            if record.by == "user" and (record.asked or record.node in header.answers) and record.node in flow.nodes:
                value = _carried_value(record, flow, same)
                given = None if value is None else Given(value, record.note, carried=True)
                partial += [record.node] * (value is None or (isinstance(value, list) and value != record.value))
            answers[record.node] = (*answers.get(record.node, ()), given)
    return Carried(
        {node: given for node, given in answers.items() if any(given)},
        {name: value for name, value in header.settings.items() if name != "names" and name not in numbered},
        header.edits if same else portable(header.edits),
        flow,
        header.seed,
        _names(log),
        (Message("log.not_carried", nodes=list(dict.fromkeys(partial))),) if partial else (),
    )


def _carried_value(record: Answer, flow: Flow, same: bool) -> Any:
    node = flow.nodes[record.node]
    if node.ask == FORM and isinstance(record.value, dict):  # names go by profile, not by number
        return {name: value for name, value in record.value.items() if name != "names"}
    if same or not node.ask:
        return record.value
    try:
        return question_for(node, flow.vocabulary).portable(record.value, record.recommended)
    except msgspec.ValidationError as error:
        raise WizardError("walk.bad_answer", question=node.text.filled(str), problem=str(error)) from None


def _names(log: Log) -> EarlierNames | None:
    *_, names = _names_in_turn(log)
    if not (isinstance(names, list) and any(names) and log.end):
        return None
    result = log.end.result
    if len(names) != result.get("k", len(names)):
        return None
    predictor = None
    with contextlib.suppress(WizardError):
        predictor = read_predictor(log.path.parent)
    own = predictor and predictor.names == names  # and not that of another run, put beside the log
    return EarlierNames(list(map(str, names)), result.get("partition"), predictor if own else None)


def _names_in_turn(log: Log) -> Iterator[Any]:
    yield log.header.settings.get("names")
    for record in log.trail:
        said = record.value if isinstance(record, Answer) else record.evidence if isinstance(record, Step) else None
        if isinstance(said, dict) and "names" in said:
            yield said["names"]
