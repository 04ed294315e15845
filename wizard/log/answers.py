"""The decisions to carry to another table: those of a log, or of a file that gives an answer for each node."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from wizard.data.edits import Edit
from wizard.errors import WizardError
from wizard.flow.loading import parse_yaml, read_text
from wizard.flow.state import Given
from wizard.log.reader import read_log
from wizard.log.records import Answer


@dataclass(frozen=True)
class Carried:
    answers: dict[str, tuple[Given | None, ...]] = field(default_factory=dict)
    settings: dict[str, Any] = field(default_factory=dict)
    edits: tuple[Edit, ...] = ()
    flow: str | None = None
    seed: int = 0


def read_answers(path: Path) -> Carried:
    if path.suffix.lower() in (".yaml", ".yml", ".json"):
        content, repeats = parse_yaml(read_text(path))
        if repeats or not isinstance(content, dict):
            raise WizardError("log.bad_answers", path=str(path))
        return Carried({node: (Given(value),) for node, value in content.items()})
    log = read_log(path)
    answers: dict[str, tuple[Given | None, ...]] = {}
    for record in log.trail:
        if isinstance(record, Answer):
            # An accepted recommendation was about the old table's numbers, so it is worked out again.
            binding = record.by == "user" and (record.asked or record.node in log.header.answers)
            given = Given(record.value, record.note) if binding else None
            answers[record.node] = (*answers.get(record.node, ()), given)
    kept = {node: given for node, given in answers.items() if any(given)}
    return Carried(kept, log.header.settings, log.header.edits, log.header.flow, log.header.seed)
