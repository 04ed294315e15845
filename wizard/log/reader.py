"""Reading a log, which may be cut short by a crash or may come from a stranger."""

from dataclasses import dataclass
from pathlib import Path

import msgspec

from wizard.errors import WizardError
from wizard.log.records import FORMAT, LOG_NAME, Answer, Back, End, Header, Note, Passed, Record

MOST_BYTES = 20_000_000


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
    def end(self) -> End | None:
        return next((record for record in self.trail[-1:] if isinstance(record, End)), None)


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
    first, *lines = content.split(b"\n")
    records: list[Record] = []
    number, whole, decoder = 1, len(content), msgspec.json.Decoder(Record)
    try:
        if (found := msgspec.json.decode(first, type=_Version).format) > FORMAT:
            raise WizardError("log.newer", found=found, known=FORMAT)
        header = msgspec.json.decode(first, type=Header)
        for number, line in enumerate(lines, 2):  # noqa: B007 (the number is for the message)
            if line.strip():
                records.append(decoder.decode(line))
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        if number == 1:
            raise WizardError("log.not_a_log", path=str(path), problem=str(error)) from None
        # A last line with no line end was being written when the program stopped.
        if number <= len(lines):
            raise WizardError("log.damaged", path=str(path), line=number, problem=str(error)) from None
        whole -= len(lines[-1])
    return Log(path, header, tuple(records), whole)
