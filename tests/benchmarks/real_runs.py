"""Time a default `run` on real tables, beside another checkout's in the same run.

git worktree add ../v0.1 1d5b9fa && python -m venv ../v0.1/.venv && ../v0.1/.venv/bin/pip install ../v0.1
python -m tests.benchmarks.real_runs ../v0.1/.venv/bin/cluster-wizard [FILE...]
"""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import geometric_mean, median

import pandas as pd

from tests.benchmarks.commands import ENVIRONMENT

SHARED = Path(__file__).parents[3] / "shared"
TABLES = """files/SSDSE-E-2023.csv files/mall.csv files/electric.sav files/steak-risk-survey.csv files/credit-cards.csv
published/pisa_usa15_500.csv published/crdc_bully.csv published/lsay_three_step.csv reference/data/election.csv
real/wdbc.csv"""


def seconds(program, table):
    with tempfile.TemporaryDirectory() as folder:
        if table.parent.name == "real":  # without the known kinds
            pd.read_csv(table).filter(regex="^(?!kind)").to_csv(table := Path(folder) / table.name, index=False)
        start, words = time.perf_counter(), [program, "run", table.resolve(), "--out", "out"]
        subprocess.run(words, check=True, capture_output=True, cwd=folder, env=ENVIRONMENT | {"XDG_STATE_HOME": folder})
        return time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("other", type=Path)
    parser.add_argument("tables", type=Path, nargs="*", default=[SHARED / name for name in TABLES.split()])
    parser.add_argument("--repeats", type=int, default=3)
    arguments, ratios = parser.parse_args(), []
    programs = (Path(sys.executable).with_name("cluster-wizard"), arguments.other.absolute())
    for table in arguments.tables:
        times = [[seconds(program, table) for program in programs] for _ in range(arguments.repeats)]
        ours, theirs = map(median, zip(*times, strict=True))
        ratios.append(theirs / ours)
        print(f"| {table.stem} | {ours:.1f} | {theirs:.1f} | {ratios[-1]:.2f} |", flush=True)
    print(f"| geometric mean | | | {geometric_mean(ratios):.2f} |")


if __name__ == "__main__":
    main()
