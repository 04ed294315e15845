"""Reading a log, which may be cut short by a crash or may come from a stranger."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import msgspec

from wizard.data.options import Reading
from wizard.errors import WizardError
from wizard.log.records import FORMAT, LOG_NAME, Answer, Back, End, Header, Note, Passed, Record, Step
from wizard.migration.logs import migrate

MOST_BYTES = 20_000_000  # a hundred times an ordinary log


@dataclass(frozen=True)
class Log:
    path: Path
    header: Header
    records: tuple[Record, ...]
    whole_bytes: int  # the length of the file without any half-written last line

    @property
    def trail(self) -> list[Passed]:
        """The route that stood at the end, with its notes, without the branches that were undone."""
        trail: list[Passed] = []
        decisions: list[int] = []
        for record in self.records:
            if not isinstance(record, Back | Note):
                decisions += [len(trail)] * (isinstance(record, Answer) and record.asked)
                trail.append(record)
            elif record.decision < len(decisions):
                at = decisions[record.decision]
                if isinstance(record, Note):
                    trail[at] = msgspec.structs.replace(trail[at], note=record.note)
                else:
                    del trail[at:], decisions[record.decision :]
        return trail

    @property
    def reading(self) -> Reading:
        source = self.header.data
        typed = (record.evidence.get("columns") for record in self.records if isinstance(record, Step))
        columns = next((found for found in typed if isinstance(found, dict)), {})
        return Reading(source.given, source.options, source.sha256, tuple(columns))

    @property
    def end(self) -> End | None:
        return next((record for record in self.trail[-1:] if isinstance(record, End)), None)

    def as_saved(self) -> "Log":
        """Up to the end whose result the folder holds. Whatever was tried after that is not part of it."""
        saved = _result_beside(self.path)
        ends = [(at, each.result) for at, each in enumerate(self.records, 1) if isinstance(each, End) and saved]
        held = [at for at, result in ends if result.get("sizes") == saved.get("sizes")] or [at for at, _ in ends]
        later = self.records[held[-1] :] if held else ()
        return replace(self, records=self.records[: held[-1]]) if any(isinstance(x, Back) for x in later) else self


class _Version(msgspec.Struct):
    format: int


def read_log(path: Path) -> Log:
    """`path` is a log, or the folder that holds one."""
    try:
        path = path / LOG_NAME if path.is_dir() else path
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise WizardError("log.unreadable", path=str(path), reason=error.strerror) from None
    if len(content) > MOST_BYTES:
        raise WizardError("log.too_large", path=str(path), megabytes=MOST_BYTES // 10**6)
    texts = content.split(b"\n")
    lines, whole = _decoded(path, texts), len(content)
    if len(texts) not in lines:  # a last line with no line end was being written when the program stopped
        whole -= len(texts[-1])
    number = 1
    try:
        if (found := msgspec.convert(lines[1], _Version).format) > FORMAT:
            raise WizardError("log.newer", found=found, known=FORMAT)
        if found < FORMAT:
            migrate(lines[1], list(lines.values())[1:], _result_beside(path))
        header, records = msgspec.convert(lines.pop(1), Header), []
        for number, line in lines.items():  # noqa: B007 (the number is for the message)
            records.append(msgspec.convert(line, Record))
    except (msgspec.ValidationError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise _unreadable(path, number, error) from None
    return Log(path, header, tuple(records), whole)


def _decoded(path: Path, texts: list[bytes]) -> dict[int, Any]:
    """By the number of the line, from 1."""
    lines = {}
    for number, text in enumerate(texts, 1):
        try:
            if text.strip() or number == 1:
                lines[number] = msgspec.json.decode(text)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            if number == 1 or number < len(texts):
                raise _unreadable(path, number, error) from None
    return lines


def _unreadable(path: Path, line: int, error: Exception) -> WizardError:
    if line == 1:
        return WizardError("log.not_a_log", path=str(path), problem=str(error))
    return WizardError("log.damaged", path=str(path), line=line, problem=str(error))


def _result_beside(log: Path) -> dict[str, Any]:
    try:
        return msgspec.json.decode((log.parent / "result.json").read_bytes(), type=dict[str, Any])
    except (OSError, msgspec.DecodeError, UnicodeError, RecursionError):
        return {}
