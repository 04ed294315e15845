"""The longest waits in the terminal UI, for someone who presses Enter two seconds after each question appears.

python -m tests.benchmarks.waits [FILE...]

Each table gets a process of its own, with the real app on a screen that is not shown.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.commands import EMPTY_APP, ENVIRONMENT, until_painted
from tests.benchmarks.real_runs import SHARED, TABLES

USER = """
import asyncio, json, os, sys, time
from pathlib import Path
from wizard import helper
helper.start()
from wizard.tui.app import WizardApp
from wizard.tui.launch import Launch

app, waits = WizardApp(Launch("en", file=Path(sys.argv[1]))), []

def waiting():
    return not app.keys.idle or type(app.screen).__name__ in ("Screen", "Waiting") or getattr(app.screen, "busy", False)

async def user(pilot):
    while not (app.guides and app.guides[-1].walk.state.verdict):
        await asyncio.sleep(2)
        start = time.perf_counter()
        app.simulate_key("enter")
        await asyncio.sleep(0.05)
        while waiting():
            await asyncio.sleep(0.01)
        waits.append(time.perf_counter() - start)
    app.exit()

app.run(headless=True, size=(120, 40), auto_pilot=user)
print(json.dumps(waits), flush=True)
os._exit(0)  # as the command does: a thread that is still drawing can abort an ordinary exit
"""


def waits(table):
    with tempfile.TemporaryDirectory() as folder:
        words, environment = [sys.executable, "-c", USER, table.resolve()], ENVIRONMENT | {"XDG_STATE_HOME": folder}
        done = subprocess.run(words, check=True, capture_output=True, cwd=folder, env=environment, timeout=120)
    return json.loads(done.stdout)


def main():
    empty = sorted(until_painted([sys.executable, "-c", EMPTY_APP]) for _ in range(9))[4]
    print(f"An empty app starts in {empty:.2f} s")
    usual = [SHARED / name for name in TABLES.split() if "credit-cards" not in name and "real/" not in name]
    for table in map(Path, sys.argv[1:] or usual):
        found = waits(table)
        print(f"| {table.stem} | {' '.join(f'{each:.2f}' for each in found)} | {max(found) / empty:.1f} |", flush=True)


if __name__ == "__main__":
    main()
