"""Moving a session's walk without ever making the screen wait, and keeping its folder."""

import os
from collections.abc import Callable
from copy import copy
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from textual.app import App

from wizard.analysis.walk import Walk
from wizard.errors import Unwritable, WizardError
from wizard.flow.prompt import Prompt
from wizard.locales import Language
from wizard.session import Session, default_folder, free_folder
from wizard.tui.dialogs import Ask
from wizard.tui.jobs import Job, Tick
from wizard.tui.scout import MOST_CELLS, Scout


class Guide:
    def __init__(self, session: Session, wanted: Path | None) -> None:
        self.session, self.walk, self._wanted = session, session.walk, wanted
        self.job = Job()
        self.saved_in: Language | None = None  # the language of the report, while it matches the trail
        self._put_off = False
        self._scout: Scout | None = None

    async def question(self) -> Prompt | None:
        if not self.walk.node.ask:
            return None
        return await self._on_copy(lambda walk, _: walk.prompt, heavy=False)

    def look_ahead(self) -> None:
        if not self._led() and self.walk.request.table.cells.size <= MOST_CELLS:
            self._scout = Scout(self.walk)

    async def answer(self, value: Any, note: str) -> None:
        scout, prompt = self._led(), self.walk.prompt
        if scout and prompt and value == prompt.offer.recommended and (visit := await scout.next_visit(self.walk)):
            self.walk.adopt(replace(visit, note=note))
        else:
            await self._on_copy(lambda walk, _: walk.answer(value, note), heavy=False)

    async def advance(self) -> None:
        if scout := self._led():
            self.job = scout.job
            if visit := await scout.next_visit(self.walk):
                self.walk.adopt(visit)
                return
        await self._on_copy(Walk.advance, heavy=bool(self.walk.node.do))

    def stop_looking(self) -> None:
        if self._scout:
            self._scout.job.drop()
        self._scout = None

    def _led(self) -> Scout | None:
        if self._scout and not self._scout.leads(self.walk):
            self.stop_looking()
        return self._scout

    async def _on_copy(self, act: Callable[[Walk, Tick], Any], heavy: bool = True) -> Any:
        """A thread that was cancelled may still finish its step, so it works on a copy, which is then ignored."""
        walk, twin = self.walk, copy(self.walk)
        twin.listeners, self.job = [], Job()
        result = await self.job.run(lambda tick: act(twin, tick), heavy)
        for visit in twin.trail[len(walk.trail) :]:
            walk.adopt(visit)
        return result

    async def keep(self, app: App[Any], insist: bool = False, trouble: WizardError | None = None) -> bool:
        """See that the log is on disk, asking for another folder if need be. Only `insist` asks again after a no."""
        session, default = self.session, default_folder(self.walk.request.table)
        if self._put_off and not insist:
            return False
        if insist:
            session.journal.flush()
        trouble = trouble or session.trouble
        folder = None if session.folder or trouble else self._wanted or default
        while folder or trouble:
            if folder:
                try:
                    session.keep_in(folder)
                except WizardError as error:
                    trouble = error
                else:
                    session.remember()
                    break
            if (folder := await _another_folder(app, trouble, default)) is None:
                self._put_off = True
                return False
        self._put_off = False
        return True

    async def save(self, app: App[Any], language: Language) -> bool:
        """False if there was trouble, and the user named no other folder."""
        trouble, self.saved_in = None, None
        while await self.keep(app, insist=True, trouble=trouble):
            self.job, frozen = Job(), copy(self.session)
            frozen.walk = copy(self.walk)
            try:
                await self.job.run(partial(frozen.save, language))
            except Unwritable as error:
                trouble = error
            else:
                self.saved_in = language
                return True
        return False


async def _another_folder(app: App[Any], trouble: WizardError | None, default: Path) -> Path | None:
    assert trouble is not None
    suggested = trouble.message.values.get("free") or free_folder(Path.home() / default.name)
    dialog = Ask("folder_title", lambda look: trouble.text(look.language), str(suggested))
    typed = await app.push_screen_wait(dialog)
    return Path(os.path.expanduser(typed)) if typed else None  # noqa: PTH111 (pathlib's raises for an unknown user)
