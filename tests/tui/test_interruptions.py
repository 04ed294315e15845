import threading
from dataclasses import replace
from pathlib import Path

import pytest

from wizard.analysis.walk import load_flow
from wizard.errors import WizardError
from wizard.log.reader import read_log


@pytest.fixture
def instead(monkeypatch):
    """Run `before(state)` ahead of a step, which then does its usual work without a tick."""

    def patch(name, before):
        steps = load_flow().vocabulary.steps
        step = steps[name]

        def run(state, tick):
            before(state)
            return step.run(state, lambda done: None)

        monkeypatch.setitem(steps, name, replace(step, run=run))

    return patch


def test_esc_returns_while_the_step_is_still_stuck(drive, instead):
    gate = threading.Event()
    instead("fit", lambda state: len(state.search.fits) == 2 and gate.wait(30))

    async def script(user):
        await user.enter_until("Which criterion")
        trail = user.walk.trail
        user.app.simulate_key("enter")
        await user.until(lambda: user.sees("Esc Cancel") and user.sees("(k = 2)"))
        assert not user.sees("Skip")
        user.app.simulate_key("escape")
        await user.until(lambda: user.sees("Which criterion") and user.sees("Enter Choose"))
        gate.set()
        await user.settle()
        assert user.walk.trail == trail

    drive(script, demo="survey")


def test_one_key_skips_an_optional_check(drive, instead):
    gate = threading.Event()
    instead("resample", lambda state: gate.wait(30))

    async def script(user):
        await user.enter_until("This cut gives")
        user.app.simulate_key("enter")
        await user.until(lambda: user.sees("s Skip") and user.sees("resampled rows"))
        await user.pilot.press("s")
        await user.until("Finish and write the report")
        gate.set()
        await user.settle()
        assert sum(visit.skipped for visit in user.walk.trail) == 1
        assert user.walk.state.found.resampling is None

    drive(script, demo="towns")


@pytest.mark.parametrize(
    ("error", "said"), [(WizardError("walk.tree_weights"), "cannot use weights"), (KeyError("[/]"), "KeyError('[/]')")]
)
def test_a_failed_step_is_a_dialog_and_then_the_last_question(drive, instead, error, said):
    def fail(state):
        raise error

    instead("grow_tree", fail)

    async def script(user):
        await user.enter_until("The analysis cannot go on this way")
        user.expect(said)
        await user.press("enter")
        user.expect("❯ ★ Ward's method")

    drive(script, demo="towns")


def test_keys_that_outrun_the_screen_do_no_harm(drive, no_report):
    async def script(user):
        for keys in (["enter"] * 3, ["enter", "enter", "space", "enter"], ["enter", "escape", "escape", "enter"]):
            for key in keys:
                user.app.simulate_key(key)
            await user.settle()
        await user.enter_until("Open the report")

    drive(script, demo="")


def test_an_unwritable_folder_is_replaced(drive, no_report, tmp_path):
    (tmp_path / "file").touch()

    async def script(user):
        await user.enter_until("Cannot write to")
        await user.press("ctrl+u")
        await user.type("elsewhere")
        await user.enter_until("are in elsewhere")

    drive(script, demo="towns", out=Path("file/out"))
    assert read_log(tmp_path / "elsewhere").end


def test_a_full_disk_at_the_end_loses_nothing(drive, monkeypatch, tmp_path):
    def write_files(walk, folder, language, tick):
        if folder.name == "full":
            raise OSError(28, "No space left on device")

    monkeypatch.setattr("wizard.session.write_files", write_files)

    async def script(user):
        await user.enter_until("No space left on device")
        await user.press("escape")
        user.expect("Finish and write the report")
        await user.press("enter", "ctrl+u")
        await user.type("roomy")
        await user.enter_until("are in roomy")

    drive(script, demo="towns", out=Path("full"))
    assert read_log(tmp_path / "roomy").end


def test_ctrl_c_leaves_a_log_that_the_next_opening_resumes(drive):
    async def interrupt(user):
        await user.enter_until("How should clusters be joined?")
        await user.press("down", "enter", "h")
        await user.pilot.press("ctrl+c")

    async def resume(user):
        user.expect("after 4 answers")
        await user.press("enter")
        user.expect("Where should the tree be cut?")
        assert user.walk.state.grown.tree.linkage == "complete"

    app = drive(interrupt, demo="towns")
    assert app.return_code == 130
    assert app.farewell() == ['Interrupted. To go on: cluster-wizard resume "simulated-towns-clusters"']
    assert drive(resume, demo="towns").guides[0].session.folder.samefile("simulated-towns-clusters")
