"""How often other tools find the planted number of groups in a folder of tables named KIND_DRAW_K.csv.

    python tests/benchmarks/peer_accuracy.py FOLDER [--rscript PATH]

Columns whose names start with q are items, the others continuous. Continuous tables go to R's mclust (its defaults,
on standardised columns; BIC and ICL), tables of items to R's poLCA and mixed ones to StepMix (both by BIC, with k
raised until it has not improved twice).
"""

import argparse
import subprocess
import warnings
from pathlib import Path

import numpy as np
import pandas as pd

STARTS = 5
MAX_K = 10
PATIENCE = 2
R_PROGRAM = f"""
suppressMessages({{library(mclust); library(poLCA)}})
set.seed(0)
table <- read.csv(commandArgs(TRUE)[1], na.strings = "")
if (startsWith(names(table)[1], "q")) {{
  table[] <- lapply(table, function(item) as.integer(factor(item)))
  items <- as.formula(paste0("cbind(", paste(names(table), collapse = ","), ") ~ 1"))
  bic <- c()
  for (k in 1:{MAX_K}) {{
    bic[k] <- poLCA(items, table, k, nrep = {STARTS}, na.rm = FALSE, calc.se = FALSE, verbose = FALSE)$bic
    if (k - which.min(bic) >= {PATIENCE}) break
  }}
  cat("poLCA", which.min(bic), "\\n")
}} else {{
  values <- scale(table)
  fits <- mclustBIC(values, verbose = FALSE)
  bic <- unclass(fits)
  best <- -Inf
  # The same choice as mclustICL's, sooner: ICL never exceeds BIC, so most models need not be fitted again.
  for (cell in order(bic, decreasing = TRUE, na.last = NA)) {{
    if (bic[cell] < best) break
    fit <- summary(fits, values, G = row(bic)[cell], modelNames = colnames(bic)[col(bic)[cell]])
    icl <- mclust:::icl.Mclust(fit)
    if (isTRUE(icl > best)) {{ best <- icl; k <- fit$G }}
  }}
  cat("mclust-BIC", row(bic)[which.max(bic)], "\\n")
  cat("mclust-ICL", k, "\\n")
}}
"""


def r_choices(path, rscript):
    done = subprocess.run([rscript, "-", str(path)], input=R_PROGRAM, capture_output=True, text=True, check=True)
    return {peer: int(k) for peer, k in map(str.split, done.stdout.splitlines())}


def stepmix_choices(frame, items):
    from stepmix import StepMix
    from stepmix.utils import get_mixed_descriptor

    frame = frame.assign(**{item: pd.factorize(frame[item])[0] for item in items})
    data, measurement = get_mixed_descriptor(frame, continuous=list(frame.columns.drop(items)), categorical=items)
    bic = []
    while len(bic) < MAX_K and (not bic or len(bic) - 1 - np.argmin(bic) < PATIENCE):
        model = StepMix(
            len(bic) + 1, measurement=measurement, n_init=STARTS, abs_tol=1e-6, random_state=0, progress_bar=0
        )
        with warnings.catch_warnings(action="ignore"):
            bic.append(model.fit(data).bic(data))
    return {"StepMix": int(np.argmin(bic)) + 1}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rscript", default="Rscript")
    args = parser.parse_args()
    rows = []
    for path in sorted(args.folder.glob("*.csv")):
        kind, _, planted = path.stem.rsplit("_", 2)
        frame = pd.read_csv(path)
        items = [name for name in frame if name.startswith("q")]
        choices = stepmix_choices(frame, items) if 0 < len(items) < frame.shape[1] else r_choices(path, args.rscript)
        print(path.name, choices, flush=True)
        rows += [(kind, peer, k == int(planted)) for peer, k in choices.items()]
    scores = pd.DataFrame(rows, columns=["kind", "peer", "right"])
    print(scores.pivot_table("right", "kind", "peer").round(2).to_string(na_rep=""))
    print(scores.groupby("peer").right.agg(["sum", "count"]))


if __name__ == "__main__":
    main()
