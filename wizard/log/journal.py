"""Writing the log as the walk goes."""

import os
from pathlib import Path

from wizard.analysis.walk import Walk
from wizard.flow.walk import Event, Noted, Visit
from wizard.log.reader import Log
from wizard.log.records import LOG_NAME, header_of, record_of, to_json


class Journal:
    """Keeps every event in memory too, so that a full disk loses nothing and the log can be saved elsewhere."""

    def __init__(self, walk: Walk) -> None:
        self.walk = walk
        self.path: Path | None = None
        self.failure: OSError | None = None  # why the file is behind the walk
        self._events: list[Event] = []
        self._written = self._size = 0
        walk.listeners.append(self._hear)

    def create(self, folder: Path) -> None:
        """Write the log so far into `folder`, which must not hold one, and keep it up there. Raises OSError."""
        folder.mkdir(parents=True, exist_ok=True)
        content = to_json(header_of(self.walk, folder)) + b"\n" + self._lines(0)
        path = folder / LOG_NAME
        file = path.open("xb")
        try:
            with file:
                file.write(content)
        except OSError:
            path.unlink()
            raise
        self.path, self.failure, self._written, self._size = path, None, len(self._events), len(content)

    def take_over(self, log: Log) -> None:
        """Go on writing the log that the walk was replayed from."""
        self.path, self._written, self._size = log.path, len(self._events), log.whole_bytes

    def flush(self, durable: bool = False) -> None:
        if self.path is None:
            return
        try:
            with self.path.open("r+b") as file:
                file.truncate(self._size)  # whatever a failed write left
                file.seek(self._size - 1)
                ending = b"" if file.read(1) == b"\n" else b"\n"
                size = self._size + file.write(ending + self._lines(self._written))
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
        except OSError as error:
            self.failure = error
        else:
            self.failure, self._written, self._size = None, len(self._events), size

    def _hear(self, event: Event) -> None:
        self._events.append(event)
        # Evidence can be computed again after a power cut; what a person decided cannot.
        self.flush(durable=isinstance(event, Noted) or (isinstance(event, Visit) and event.by == "user"))

    def _lines(self, first: int) -> bytes:
        return b"".join(to_json(record_of(self.walk, event)) + b"\n" for event in self._events[first:])
