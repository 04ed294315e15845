"""From the command line's arguments to a session on the screen. Whatever is heavy is imported in a job."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from wizard.data.options import ReadOptions
from wizard.errors import WizardError
from wizard.examples import EXAMPLES, example_file
from wizard.tui.dialogs import Pick, Problem, Say, Waiting
from wizard.tui.jobs import Tick, load_the_walk
from wizard.tui.launch import Launch
from wizard.tui.look import Look
from wizard.tui.screens.welcome import Welcome
from wizard.tui.widgets.menu import Entry

if TYPE_CHECKING:
    from wizard.data.table import Table
    from wizard.locales import Language
    from wizard.log.reader import Log
    from wizard.session import Session
    from wizard.tui.app import WizardApp

T = TypeVar("T")


class TurnedBack(Exception):
    """The user cancelled, or was told why the work failed."""


class Opening:
    def __init__(self, app: WizardApp, launch: Launch) -> None:
        self.app, self.launch = app, launch

    async def run(self) -> None:
        """Until the user quits."""
        launch = self.launch
        source: Path | str | None = launch.file or launch.demo
        if launch.resume:
            await self._attempt(self._resume_named(launch.resume))
            source = None
        while True:
            source = source or await self.app.push_screen_wait(Welcome(examples_first=launch.demo is not None))
            if isinstance(source, Path):
                await self._file(source)
            elif source:
                await self._attempt(self._example(source))
            source = None

    async def _attempt(self, path: Any) -> str | None:
        try:
            return await path
        except TurnedBack:
            return None

    async def _wait(self, label: Say, work: Callable[[Tick], T]) -> T:
        def loaded(tick: Tick) -> T:
            load_the_walk()
            return work(tick)

        result = await self.app.push_screen_wait(Waiting(label, loaded))
        if isinstance(result, WizardError):
            await self.app.push_screen_wait(Problem("cannot_open", result))
        if result is None or isinstance(result, WizardError):
            raise TurnedBack
        return result

    async def _file(self, path: Path) -> None:
        from wizard.tui.screens.preview import PreviewScreen

        given: ReadOptions | None = ReadOptions()
        while given and (given := await self.app.push_screen_wait(PreviewScreen(path, given))):
            if await self._attempt(self._open(path.name, lambda: path, given, {})) == "another":
                return

    async def _example(self, name: str) -> str:
        language = self.app.look.language
        return await self._open(name, lambda: example_file(name, language), ReadOptions(), EXAMPLES.get(name, {}))

    async def _open(self, name: str, path: Callable[[], Path], given: ReadOptions, settings: dict[str, Any]) -> str:
        launch = self.launch

        def read(tick: Tick) -> tuple[Session, Log | None]:
            from wizard.data.read.files import read_table
            from wizard.log import unfinished
            from wizard.session import begin, preparing

            table = read_table(path(), given)
            edits = preparing(table, *launch.preparing)
            session = begin(table, settings | launch.settings, seed=launch.seed, flow=launch.flow, prepared=edits)
            return session, unfinished.find(table)

        session, log = await self._wait(lambda look: look("reading", name=name), read)
        if log:
            choice = await self.app.push_screen_wait(_resume_offer(log))
            if choice is None:
                raise TurnedBack
            if choice == "resume":
                return await self._resume(log, session.walk.request.table)
        return await self._walk(session, launch.out)

    async def _resume_named(self, path: Path) -> str:
        def read(tick: Tick) -> tuple[Log, Table]:
            from wizard.log.reader import read_log
            from wizard.log.sources import open_source

            log = read_log(path)
            return log, open_source(log, self.launch.file)

        log, table = await self._wait(lambda look: look("reading", name=path.name), read)
        return await self._resume(log, table, self.launch.out)

    async def _resume(self, log: Log, table: Table, move_to: Path | None = None) -> str:
        from wizard.log.replay import changed_versions
        from wizard.log.sources import open_source
        from wizard.session import Session, free_folder

        def replay(tick: Tick) -> tuple[Session, list[Any]]:
            same = table.options == log.header.data.options or table.path is None
            steps = max(len(log.records), 1)
            return Session.resume(
                log,
                table if same else open_source(log, table.path),
                lambda walk: lambda done: tick(min((len(walk.trail) + done) / steps, 1)),
            )

        session, differences = await self._wait(lambda look: look("replaying"), replay)
        if differences:
            told = WizardError("tui.differs").with_details([*differences, *changed_versions(log)])
            await self.app.push_screen_wait(Problem("differs_title", told))
        saved_in = session.reopen(log) if self.launch.reopen and not (differences or move_to) else None
        if move_to:
            session.journal.path = None
        session.remember()
        return await self._walk(session, move_to or self.launch.out or free_folder(log.path.resolve().parent), saved_in)

    async def _walk(self, session: Session, folder: Path | None, saved_in: Language | None = None) -> str:
        from wizard.tui.guide import Guide
        from wizard.tui.screens.walk import WalkScreen

        guide = Guide(session, folder)
        guide.saved_in = saved_in
        self.app.guides.append(guide)
        leaving = await self.app.push_screen_wait(WalkScreen(guide))
        if leaving == "another":  # what was given on the command line was meant for the first file
            self.launch = replace(self.launch, out=None, settings={}, reopen=False)
        return leaving


def _resume_offer(log: Log) -> Pick:
    answers = sum(getattr(record, "asked", False) for record in log.trail)

    def entries(look: Look) -> list[Entry]:
        return [
            Entry("resume", look("resume"), look("resume_means"), "★"),
            Entry("afresh", look("afresh"), look("afresh_means")),
        ]

    folder = log.path.parent.name
    return Pick("resume_title", entries, about=lambda look: look("resume_about", answers=answers, folder=folder))
