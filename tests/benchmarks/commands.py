"""Whole commands, each in a process of its own. These need a POSIX system."""

import os
import pty
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

from tests.benchmarks.harness import Row, timed
from tests.benchmarks.speed_tables import answers, measurements
from tests.tables import typed_table
from wizard.data.read.files import read_table

WIZARD = [sys.executable, "-m", "wizard"]
EMPTY_APP = """
from textual.app import App
from textual.widgets import Label
class Empty(App):
    def compose(self):
        yield Label("simulated")
Empty().run()
"""
# A child's peak memory starts from its parent's, so a small process in between does the measuring.
MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, capture_output=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}


def until_painted(words):
    parent, child = pty.openpty()
    start, seen = time.perf_counter(), b""
    with subprocess.Popen(
        words, stdin=child, stdout=child, stderr=child, env=ENVIRONMENT | {"LC_ALL": "C.UTF-8"}, process_group=0
    ) as app:
        os.close(child)
        while b"simulated" not in seen:
            seen += os.read(parent, 65536)
        seconds = time.perf_counter() - start
        os.killpg(app.pid, signal.SIGKILL)  # or its helper would slow the next start
    os.close(parent)
    return seconds


def screen(rng):
    ours, theirs = (
        sorted(until_painted(words) for _ in range(9))[4] for words in (WIZARD, [sys.executable, "-c", EMPTY_APP])
    )
    yield Row("First screen", "an empty Textual app", ours, theirs)


def run(path, *words):
    """The seconds and the peak gigabytes of a `run`."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-c", MEASURE, *WIZARD, "run", path, "--out", folder, *words]
        start = time.perf_counter()
        done = subprocess.run(command, check=True, capture_output=True, env=ENVIRONMENT | {"XDG_STATE_HOME": folder})
        return time.perf_counter() - start, int(done.stdout) * (1 if sys.platform == "darwin" else 1024) / 1e9


def reading(rng):
    tables = {"numbers": measurements(rng, 1_000_000, 20, 4).round(4), "ratings": answers(rng, 1_000_000, 20, 5, 4)}
    for name, frame in tables.items():
        with tempfile.TemporaryDirectory() as folder:
            frame.to_csv(path := Path(folder) / "large.csv", index=False)
            ours, theirs = (
                timed(lambda path=path: typed_table(read_table(path)))[0],
                timed(lambda path=path: pd.read_csv(path))[0],
            )
        yield Row(f"Read and type 1,000,000 x 20 {name}", "pandas.read_csv", ours, theirs)


def million(rng):
    # Two generators in the same state draw the same classes, so that the mixed table has four too.
    seed = rng.integers(2**32)
    numbers = measurements(np.random.default_rng(seed), 1_000_000, 20, 4, apart=7).round(4)
    ratings = answers(np.random.default_rng(seed), 1_000_000, 20, 5, 4)
    blank = rng.random(numbers.shape) < 0.1
    tables = {
        "gmm": numbers,
        "kmeans": numbers,
        "lca": ratings,
        "mixed": numbers.iloc[:, :10].join(ratings.iloc[:, :10]),
        "gmm with 14 groups": measurements(rng, 1_000_000, 20, 14, apart=7).round(4),
        "lca with 14 groups": answers(rng, 1_000_000, 20, 5, 14),
        "gmm with 10% missing": numbers.mask(blank),
        "lca with 10% missing": ratings.mask(blank),
    }
    for method in ("gmm", "lca"):
        tables[f"{method} with 14 groups and 10% missing"] = tables[f"{method} with 14 groups"].mask(blank)
    for method, frame in tables.items():
        with tempfile.TemporaryDirectory() as folder:
            found = []
            for rows in (100_000, 1_000_000):
                frame.head(rows).to_csv(path := Path(folder) / "large.csv", index=False)
                found.append(run(path, "--method", method.split()[0]))
        (tenth, _), (whole, memory) = found
        yield f"| `run`, {method}, 1,000,000 x 20: {memory:.2f} GB | a tenth of the rows | {whole:.1f} | {tenth:.1f} | {tenth / whole:.2f} | | |"  # noqa: E501
