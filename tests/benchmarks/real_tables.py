"""Score the default path on real tables whose kinds are known, beside the peers' scores in their index.

    python -m tests.benchmarks.real_tables

Columns named kind* are hidden from the wizard; where there are several, the best match counts. The advice was designed
on every other source, in the order of their names' digests. The rest were set aside.
"""

import hashlib
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pandas as pd
from sklearn.metrics import adjusted_rand_score

from wizard import analyze

REAL = Path(__file__).parents[3] / "shared" / "real"
PEERS = ["wizard_0_2", "kmeans_silhouette", "mclust_bic", "mclust_icl"]


def score(table):
    frame = pd.read_csv(REAL / f"{table}.csv")
    kinds = frame.filter(regex="^kind").astype(str)

    def agreement(alternative):
        result = analyze(frame.drop(columns=list(kinds)), settings={"resamples": 0, "alternative": alternative})
        return result, max(adjusted_rand_score(kinds[name], result.labels.astype(float).fillna(0)) for name in kinds)

    result, first = agreement(1)
    offered = len(result.to_dict()["alternatives"]) if (kinds.nunique() > 1).any() else 1
    best = max([first, *(agreement(at)[1] for at in range(2, offered + 1))])
    return {"agreement": first, "shortlist": best, "groups seen": result.finding != "continuum"}


def summary(scores):
    several, single = scores[scores.what == "kinds"], scores[scores.what == "one"]
    means = several[["agreement", "shortlist", "groups seen", *PEERS]].astype(float).mean()
    return {"tables": len(several), **means, "of one kind": len(single), "one kind": 1 - single["groups seen"].mean()}


def main():
    index = pd.read_csv(REAL / "index.tsv", sep="\t")
    with ProcessPoolExecutor() as pool:
        scores = index.join(pd.DataFrame(pool.map(score, index.table)))
    sources = sorted(set(index.parent), key=lambda name: hashlib.sha256(name.encode()).hexdigest())
    aside = scores.parent.isin(sources[1::2])
    parts = {
        "all": scores,
        "designed on": scores[~aside],
        "set aside, never tuned": scores[aside & (scores.tuned != "yes")],
    }
    print(pd.DataFrame({name: summary(part) for name, part in parts.items()}).round(3))


if __name__ == "__main__":
    main()
