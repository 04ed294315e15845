"""Where the last log of each data file is, so that opening the file again can offer to resume it."""

import contextlib
import os
from pathlib import Path

from platformdirs import user_state_path

from wizard.data.table import Table
from wizard.errors import WizardError
from wizard.log.reader import Log, read_log
from wizard.log.records import Answer


def remember(table: Table, log: Path) -> None:
    with contextlib.suppress(OSError):  # `resume LOG` works without it
        pointer = _pointer(table)
        pointer.parent.mkdir(parents=True, exist_ok=True)
        pointer.write_bytes(os.fsencode(log.resolve()))


def find(table: Table) -> Log | None:
    """The log of a run on this file that holds an answer, and whose results were never written."""
    try:
        log = read_log(Path(os.fsdecode(_pointer(table).read_bytes())))
        saved = log.as_saved().end and (log.path.parent / "result.json").exists()
    except (OSError, WizardError):
        return None
    answered = any(isinstance(record, Answer) and record.asked for record in log.records)
    return log if answered and not saved and log.header.data.sha256 == table.sha256 else None


def _pointer(table: Table) -> Path:
    return user_state_path("cluster-wizard") / table.sha256
