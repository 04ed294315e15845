"""python -m tests.benchmarks.verdicts FOLDER: how often k is right under each verdict, on files KIND_DRAW_K.csv."""

import sys
from pathlib import Path

import pandas as pd

from wizard import analyze

found = []
for path in sorted(Path(sys.argv[1]).glob("*.csv")):
    result = analyze(path)
    found.append((result.verdict, result.k == int(path.stem.rsplit("_", 1)[1])))
    if not found[-1][1]:
        print(f"{path.name}: k = {result.k}, {result.verdict}", flush=True)
print(pd.DataFrame(found, columns=["verdict", "right"]).groupby("verdict").right.agg(["size", "sum", "mean"]))
