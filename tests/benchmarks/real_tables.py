"""Score the default path on real tables whose kinds are known, beside the peers' scores in their index.

    python -m tests.benchmarks.real_tables [--folder F] [--true-k] [--tune]

Columns named kind* are hidden from the wizard; where there are several, the best match counts. With --tune, each source
is scored under the thresholds that did best on all the other sources.
"""

import argparse
from itertools import product
from pathlib import Path

import pandas as pd
from sklearn.metrics import adjusted_rand_score

from wizard import analyze

REAL = Path(__file__).parents[3] / "shared" / "real"
PEERS = ["mclust_bic", "mclust_icl", "kmeans_silhouette"]
GRID = {"likely_gap_z": (0.7, 1.0, 1.3), "gap_votes": (0.15, 0.3, 0.5)}


def score(folder, true_k=False, **settings):
    index, rows = pd.read_csv(folder / "index.tsv", sep="\t"), []
    index = index[index.what == "kinds"] if true_k else index
    for entry in index.itertuples():
        frame = pd.read_csv(folder / f"{entry.table}.csv")
        kinds = frame.filter(regex="^kind").astype(str)
        k = entry.kinds if true_k else None
        result = analyze(frame.drop(columns=list(kinds)), k=k, settings={"resamples": 0, **settings})
        shown = result.labels.astype(float).fillna(0)
        rows.append((result.k, max(adjusted_rand_score(kinds[name], shown) for name in kinds)))
    return index.join(pd.DataFrame(rows, index.index, ["k", "agreement"]))


def summary(scores):
    several, single = scores[scores.what == "kinds"], scores[scores.what == "one"]
    return pd.Series(
        {
            "agreement": several.agreement.mean(),
            "groups seen": (several.k > 1).mean(),
            "one kind": (single.k == 1).mean(),
        }
    )


def tuned_without_each_source(folder):
    runs = [score(folder, **dict(zip(GRID, values, strict=True))) for values in product(*GRID.values())]
    best = {name: max(runs, key=lambda run: summary(run[run.parent != name]).sum()) for name in runs[0].parent}
    return pd.concat(run[run.parent == name] for name, run in best.items())


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--folder", type=Path, default=REAL)
    parser.add_argument("--true-k", action="store_true", help="tell the wizard the number of kinds")
    parser.add_argument("--tune", action="store_true")
    args = parser.parse_args()
    scores = tuned_without_each_source(args.folder) if args.tune else score(args.folder, args.true_k)
    print(scores[["table", "kinds", "k", "agreement"]].round(2).to_string(index=False))
    print(summary(scores).dropna().round(3).to_string())
    print(scores.loc[scores.what == "kinds", PEERS].astype(float).mean().round(3).to_string())


if __name__ == "__main__":
    main()
