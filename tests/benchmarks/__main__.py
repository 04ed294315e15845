"""python -m tests.benchmarks [NAME...] prints the speed table. R peers join when Rscript is on the PATH."""

import argparse
import warnings

import numpy as np

from tests.benchmarks import commands, fits

BENCHMARKS = {
    work.__name__: work
    for work in (
        *(fits.lca, fits.gmm, fits.search, fits.kmeans, fits.ratio, fits.tree, fits.variables, fits.knot),
        *(commands.screen, commands.reading, commands.million),
    )
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("names", nargs="*", help=", ".join(BENCHMARKS))
parser.add_argument("--seed", type=int, default=0, help="of the simulated tables")
arguments = parser.parse_args()
warnings.simplefilter("ignore")
print("| work | peer | ours (s) | peer (s) | ratio | fit alone | with the verdict | our lead in fit |")
print("|---|---" + "|--:" * 6 + "|")
for name in arguments.names or BENCHMARKS:
    for row in BENCHMARKS[name](np.random.default_rng([arguments.seed, *name.encode()])):
        print(row, flush=True)
