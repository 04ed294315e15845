import asyncio
import threading

import pytest
from rich.cells import cell_len

from wizard.tui.app import WizardApp
from wizard.tui.jobs import THREAD_NAME
from wizard.tui.launch import Launch

QUICK = {"resamples": 5, "starts": 6, "max_k": 5}


class User:
    """Presses keys and reads the screen."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def screen(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def walk(self):
        return self.app.guides[-1].walk

    def sees(self, text):
        """Whether the text shows, however it is wrapped inside a frame."""
        return _packed(text) in _packed(self.screen)

    def expect(self, text):
        assert self.sees(text), f"no {text!r} on\n{self.screen}"

    async def until(self, condition):
        holds = condition if callable(condition) else lambda: self.sees(condition)
        for _ in range(3000):
            await self.pilot.pause(0.01)
            if holds():
                return
        pytest.fail(f"waited in vain for {condition!r} on\n{self.screen}")

    async def settle(self):
        """Wait until no work is running, and the screen has stopped changing."""
        seen = []

        def calm():
            screen = self.app.screen
            working = not self.app.keys.idle or THREAD_NAME in (thread.name for thread in threading.enumerate())
            waiting = type(screen).__name__ in ("Screen", "Waiting") or getattr(screen, "busy", False)
            seen.append(None if working or waiting else (screen, self.screen))
            return len(seen) > 1 and seen[-1] is not None and seen[-1] == seen[-2]

        await self.until(calm)

    async def press(self, *keys):
        for key in keys:
            self.app.simulate_key(key)
            await self.settle()

    async def type(self, text):
        self.app.focused.insert_text_at_cursor(text)
        await self.settle()

    async def enter_until(self, text):
        """The number of presses that it took."""
        for presses in range(15):
            if self.sees(text):
                return presses
            await self.press("enter")
        pytest.fail(f"Enter never led to {text!r}, but to\n{self.screen}")

    async def click(self, text):
        row, line = next((row, line) for row, line in enumerate(self.screen.splitlines()) if text in line)
        await self.pilot.click(offset=(cell_len(line[: line.index(text)]), row))
        await self.settle()


def _packed(text):
    return "".join(text.replace("│", " ").split())


@pytest.fixture
def drive(tmp_path, monkeypatch):
    """`drive(script, ...)` opens the real app in an empty folder, and runs `await script(user)`."""
    monkeypatch.chdir(tmp_path)

    def run(script, language="en", size=(80, 24), settings=None, **launch):
        app = WizardApp(Launch(language, settings=QUICK | (settings or {}), **launch))

        async def session():
            async with app.run_test(size=size, notifications=True) as pilot:
                user = User(pilot)
                await user.settle()
                await script(user)

        asyncio.run(session())
        return app

    return run


@pytest.fixture
def no_report(monkeypatch):
    """Leave out the slow files, for a test that does not read them."""

    def write_files(walk, folder, language, tick):
        (folder / "result.json").write_text("{}", encoding="utf-8")

    monkeypatch.setattr("wizard.report.folder.write_files", write_files)
