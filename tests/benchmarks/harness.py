"""Timing, and calling the peers that live in R."""

import json
import shutil
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

RSCRIPT = shutil.which("Rscript")


@dataclass
class Row:
    """One comparison. `lead` is our fit less the peer's, where higher is better; a ratio counts only if `fair`."""

    work: str
    peer: str
    ours: float
    theirs: float
    lead: float | None = None
    allowance: float = 0.01
    alone: float | None = None  # our seconds for the fit alone, without typing, checks and summaries
    checked: float | None = None  # and until the verdict

    @property
    def ratio(self):
        return self.theirs / self.ours

    @property
    def fair(self):
        return self.lead is None or bool(self.lead >= -self.allowance)

    def __str__(self):
        lead = "" if self.lead is None else f"{self.lead:+.3g}" + ("" if self.fair else " (worse: does not count)")
        ratios = " | ".join(
            f"{self.theirs / each:.2f}" if each else "" for each in (self.ours, self.alone, self.checked)
        )
        return f"| {self.work} | {self.peer} | {self.ours:.3f} | {self.theirs:.3f} | {ratios} | {lead} |"


def timed(work):
    """The seconds that `work` takes, and its result. Quick work is warmed up, and gets the median of up to five."""
    seconds = []
    while len(seconds) < 6 and sum(seconds) < 5:
        start = time.perf_counter()
        result = work()
        seconds.append(time.perf_counter() - start)
    warm = sorted(seconds[1:] or seconds)
    return warm[(len(warm) - 1) // 2], result


def in_r(task, frame, *numbers):
    """The seconds that a task of peers.R takes, loading and reading aside, and the number that it gives."""
    with tempfile.TemporaryDirectory() as folder:
        frame.to_csv(Path(folder) / "data.csv", index=False)
        words = [RSCRIPT, Path(__file__).with_name("peers.R"), task, Path(folder) / "data.csv", *numbers]
        printed = subprocess.run(list(map(str, words)), capture_output=True, text=True, check=True).stdout
    return json.loads(printed.splitlines()[-1])
