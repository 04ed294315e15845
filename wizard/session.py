"""A walk together with its folder: the log as it goes, and the other files at the end."""

import contextlib
import os
from collections.abc import Callable, Mapping, Sequence
from itertools import count
from numbers import Integral
from pathlib import Path

import msgspec

from engines.core.progress import Tick, silent
from wizard.analysis.state import Request
from wizard.analysis.walk import Walk, load_flow, outcome
from wizard.data.options import ReadOptions
from wizard.data.read.files import read_alike, read_table
from wizard.data.table import Table
from wizard.data.transforms.edits import Divide, Edit, Transpose
from wizard.data.transforms.filters import conditions
from wizard.errors import Unwritable, WizardError
from wizard.flow.settings import Settings
from wizard.locales import Language, Message
from wizard.log import sources, unfinished
from wizard.log.answers import Carried, earlier_log, from_file, from_log
from wizard.log.journal import Journal
from wizard.log.reader import Log
from wizard.log.records import FORMAT, LOG_NAME, Record
from wizard.log.replay import changed_versions, replay, walk_for
from wizard.report.folder import OUTPUTS, saved_language, write_files

Progress = Callable[[Walk], Tick]
"""Called before each step, to give the tick for that step."""


def unwatched(walk: Walk) -> Tick:
    return silent


class Session:
    """Nothing is written until `keep_in` has named a folder. If writing fails, nothing is lost: name another."""

    def __init__(self, walk: Walk, earlier: Sequence[Record] = ()) -> None:
        """`earlier` is the trail of a log of this very table, which `finish` will follow."""
        self.walk, self.journal, self._earlier = walk, Journal(walk), earlier

    @classmethod
    def resume(cls, log: Log, table: Table, progress: Progress = unwatched) -> tuple["Session", list[Message]]:
        """Replay a log, and say whether the data have changed and what the first difference is.

        Another processor or release rounds and advises differently, so there only the result must agree. The session
        goes on in the log's own folder if it is the same unfinished run; otherwise it has no folder.
        """
        session, changed = cls(walk_for(log, table)), sources.changed(log, table)
        found = replay(log.records, session.walk, not changed, progress)
        differences = []
        if changed:
            differences.append(
                Message("session.data_changed" if table.path else "session.copy_changed", name=table.name)
            )
        elif changed_versions(log):
            found = found if any(each.decisive for each in found) else []
            if any(each.in_reading for each in found):
                differences.append(Message("session.read_differently", name=table.name))
                found = [each for each in found if each.in_reading or each.decisive]
        differences += dict.fromkeys(each.text for each in found)
        if not differences and not is_taken(log.path.parent, OUTPUTS):
            session.journal.take_over(log)
        return session, differences

    def reopen(self, log: Log) -> Language | None:
        """After a faithful `resume`, go on in a finished folder at the result that it holds. Gives its language.

        A folder of an earlier format is left as it is.
        """
        end, folder = log.as_saved().end, log.path.parent
        if not (end and log.header.format == FORMAT and (folder / "result.json").exists()):
            return None
        self.journal.take_over(log)
        if end is not log.end:
            finished = (trail for trail in self.walk.branches[::-1] if trail[-1].to is None)
            held = (
                trail for trail in finished if outcome(trail[-1].after).get("partition") == end.result.get("partition")
            )
            self.walk.return_to(next(held, self.walk.trail))
        return saved_language(folder) if self.walk.finished else None

    @property
    def folder(self) -> Path | None:
        return self.journal.path and self.journal.path.parent

    @property
    def trouble(self) -> WizardError | None:
        """Why the log on disk has fallen behind, if it has."""
        return _unwritable(self.folder, self.journal.failure) if self.journal.failure else None

    def keep_in(self, folder: Path) -> None:
        if is_taken(folder):
            raise WizardError("session.taken", folder=str(folder), free=str(free_folder(folder)))
        try:
            self.journal.create(folder)
        except OSError as error:
            raise _unwritable(folder, error) from None

    def remember(self) -> None:
        """Offer to resume this session the next time its file is opened, unless it has been saved by then."""
        if self.journal.path:
            unfinished.remember(self.walk.request.table, self.journal.path)

    def finish(self, progress: Progress = unwatched, before: str | None = None) -> None:
        """Take the recommendation at every question that is left; or stop `before` the step of that name."""
        walk = self.walk
        if not walk.trail:
            replay(self._earlier, walk, True, progress)
        while not walk.finished and not (before and walk.node.do == before):
            if prompt := walk.prompt:
                walk.answer(prompt.offer.recommended)
            else:
                walk.advance(progress(walk))

    def complete(
        self, language: Language, progress: Progress = unwatched, saving: Callable[[], Tick] = lambda: silent
    ) -> None:
        """Finish and save. A new log that comes to nothing is taken back, to leave its folder free."""
        new = not self.walk.trail
        try:
            self.finish(progress)
        except WizardError:
            if new and (path := self.journal.path):
                with contextlib.suppress(OSError):
                    path.unlink()
                    path.parent.rmdir()
            raise
        self.save(language, saving())

    def save(self, language: Language, tick: Tick = silent) -> None:
        self.journal.flush(durable=True)
        if self.folder is None or self.journal.failure:
            raise self.trouble or WizardError("session.no_folder")
        try:
            write_files(self.walk, self.folder, language, tick)
        except OSError as error:
            raise _unwritable(self.folder, error) from None


def begin(
    table: Table,
    settings: Settings | None = None,
    types: Mapping[str, str] | None = None,
    weights: str | None = None,
    weight_kind: str | None = None,
    seed: int | None = None,
    answers: Path | None = None,
    flow: Path | None = None,
    prepared: tuple[Edit, ...] = (),
) -> Session:
    """A session at its start. What is given here comes before what `answers` carries; None is not given."""
    changes: list[dict[str, str | None]] = [
        {"op": "set_type", "variable": str(name), "type": kind} for name, kind in (types or {}).items()
    ]
    if weights is not None:
        changes.append({"op": "set_weights", "variable": weights, "kind": weight_kind})
    try:
        edits = prepared + msgspec.convert(changes, tuple[Edit, ...])
    except msgspec.ValidationError as error:
        raise WizardError("session.bad_edit", problem=str(error)) from None
    if seed is not None and not (isinstance(seed, Integral) and 0 <= seed < 2**32):
        raise WizardError("session.bad_seed", seed=str(seed))
    given = {name: value for name, value in (settings or {}).items() if value is not None}
    log = earlier_log(answers)
    if log and sources.same_table(log, table) and not (given or edits or flow) and seed in (None, log.header.seed):
        return Session(walk_for(log, table), log.trail)  # the same analysis, so its recommendations stand too
    carried = from_log(log, table) if log else Carried()
    walked = carried.flow if carried.flow and not flow else load_flow(flow)
    if answers and not log:
        carried = from_file(answers, walked)
    request = Request(
        table,
        carried.settings | given,
        carried.edits + tuple(edit for edit in edits if edit not in carried.edits),
        carried.seed if seed is None else int(seed),
        carried.answers,
        carried.names,
        carried.notices,
    )
    return Session(Walk(walked, request))


def preparing(table: Table, where: list[str], per: str | None, transpose: bool) -> tuple[Edit, ...]:
    """The table is turned first, so the other two name its new columns."""
    return (
        *[Transpose()] * transpose,
        *conditions(where, table.names),
        *([Divide(by=str(per))] if per is not None else []),
    )


def open_table(path: Path, options: ReadOptions, answers: Path | None = None) -> Table:
    """If `answers` is a log, the file is read as that log's was."""
    log = earlier_log(answers)
    return read_alike(path, options, log.reading) if log else read_table(path, options)


def is_taken(folder: Path, names: tuple[str, ...] = (LOG_NAME, *OUTPUTS)) -> bool:
    """Whether writing there would overwrite anything."""
    return any(os.path.lexists(folder / name) for name in names)


def free_folder(wanted: Path) -> Path:
    """`wanted`, or the first of wanted-2, wanted-3, ... that holds no earlier run."""
    numbered = (Path(f"{wanted if wanted.name else wanted / 'run'}-{number}") for number in count(2))
    return next(folder for folder in numbered if not is_taken(folder)) if is_taken(wanted) else wanted


def default_folder(table: Table) -> Path:
    return free_folder(Path(f"{Path(table.name).stem}-clusters"))


def _unwritable(folder: Path | None, error: OSError) -> WizardError:
    return Unwritable("session.unwritable", folder=str(folder), reason=error.strerror or str(error))
