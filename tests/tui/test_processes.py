"""What only a process of its own can show."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from wizard.examples import example_file

PRELUDE = f"""
import asyncio, os, runpy, signal, sys
from pathlib import Path
from wizard.tui.app import WizardApp
from wizard.tui.launch import Launch

def drive(script, **launch):
    shared = runpy.run_path({str(Path(__file__).with_name("conftest.py"))!r})
    app = WizardApp(Launch("en", settings=shared["QUICK"], **launch))
    async def pilot(pilot):
        user = shared["User"](pilot)
        await user.settle()
        await script(user)
        app.exit()
    app.run(headless=True, size=(80, 24), auto_pilot=pilot)
    sys.exit(app.return_code)
"""


def python(source, folder):
    return subprocess.run([sys.executable, "-c", source], cwd=folder, capture_output=True, text=True, timeout=120)


@pytest.mark.parametrize("arguments", [[], ["data.csv"], ["--demo", "towns"]])
def test_nothing_heavy_is_loaded_before_the_first_paint(tmp_path, arguments):
    (tmp_path / "data.csv").write_text("a,b\n1,2\n", encoding="utf-8")
    source = f"""
import os, sys
from wizard.cli import interactive, main
from wizard.tui.app import WizardApp

def painted(app, screen, renderable):
    if renderable is not None and screen is app.screen and screen.children:
        os.write(1, " ".join(sorted({{name.split(".")[0] for name in sys.modules}})).encode())
        os._exit(0)

interactive.has_terminal = lambda: True
WizardApp._display = painted
run = WizardApp.run
WizardApp.run = lambda app: run(app, headless=True)
main({arguments!r})
"""
    loaded = set(python(source, tmp_path).stdout.split())
    assert "textual" in loaded
    assert not loaded & {"numpy", "pandas", "pyarrow", "scipy", "sklearn", "matplotlib", "engines", "textual_fspicker"}


def test_a_whole_walk_runs_under_the_spawn_start_method(tmp_path):
    source = f"""{PRELUDE}
import multiprocessing
multiprocessing.set_start_method("spawn")

async def script(user):
    await user.enter_until("Which variables define")
    await user.press("end", "space")
    await user.enter_until("Open the report")
    assert user.walk.state.found.compared.corrected

drive(script, demo="customers", out=Path("out"))
"""
    done = python(source, tmp_path)
    assert done.returncode == 0, done.stderr
    assert json.loads((tmp_path / "out" / "result.json").read_bytes())["k"] > 1


@pytest.mark.skipif(sys.platform == "win32", reason="there is no SIGKILL")
def test_no_answer_is_lost_to_a_kill(drive, tmp_path):
    path = example_file("towns", "en")
    source = f"""{PRELUDE}
async def script(user):
    await user.enter_until("How should clusters be joined?")
    await user.press("n")
    await user.type("before the kill")
    await user.press("enter", "down", "enter")
    os.kill(os.getpid(), signal.SIGKILL)

drive(script, file=Path({str(path)!r}))
"""
    assert python(source, tmp_path).returncode == -9

    async def script(user):
        await user.press("enter")
        user.expect("Go on where you left off?")
        await user.press("enter", "b")
        user.expect("Complete linkage ✎ before the kill")

    drive(script, file=path)


def test_the_helper_changes_no_file(tmp_path):
    for name, helped in (("alone", False), ("helped", True)):
        source = f"""
import os, sys
from wizard import helper
from wizard.cli import main
if {helped}:
    os.cpu_count = lambda: 2
    helper.start()
    helper._idle.wait(60)
    assert helper.beside(os.getpid)() != os.getpid()
sys.exit(main(["run", "--demo", "members", "--out", "{name}"]))
"""
        assert python(source, tmp_path).returncode == 0
    for path in [
        *(tmp_path / "alone/figures").iterdir(),
        tmp_path / "alone/result.json",
        tmp_path / "alone/model.json",
    ]:
        assert path.read_bytes() == (tmp_path / "helped" / path.relative_to(tmp_path / "alone")).read_bytes()


def test_work_that_breaks_the_helper_is_done_without_it(tmp_path):
    source = """
import os
from wizard import helper
os.cpu_count = lambda: 2
helper.start()
helper._idle.wait(60)
print(helper.beside(lambda tick: 1)(), helper.beside(lambda tick: os.getpid())() == os.getpid())
"""
    assert python(source, tmp_path).stdout.split() == ["1", "True"]
