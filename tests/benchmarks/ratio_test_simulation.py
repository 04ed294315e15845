"""How often the bootstrap likelihood-ratio test rejects a true null, and a false one.

Run from the project's folder: python -m tests.benchmarks.ratio_test_simulation [--tables N] [--draws B] [DESIGN ...]
"""

import argparse

import numpy as np

from engines.mixture.rows import prepare
from engines.mixture.search import fit_mixture
from engines.trust.ratio_test import ratio_test

# name: rows, true classes, classes tested, continuous variables, levels of the items, covariance, share missing
DESIGNS = {
    "lca-1": (300, 1, 2, 0, (3,) * 6, None, 0),
    "lca-2": (300, 2, 3, 0, (2,) * 8, None, 0),
    "gaussian-1": (200, 1, 2, 2, (), "full", 0),
    "gaussian-2": (200, 2, 3, 3, (), "diag_equal", 0),
    "mixed-2": (200, 2, 3, 2, (3,) * 3, "diag", 0.1),
    "lca-power": (300, 3, 3, 0, (2,) * 8, None, 0),
    "gaussian-power": (200, 3, 3, 3, (), "diag_equal", 0),
}


def table(n, k, p, n_levels, missing, rng):
    truth = rng.integers(k, size=n)
    values = rng.normal(size=(n, p)) + 2.5 * np.eye(k, p)[truth]
    favoured = (np.arange(len(n_levels)) % max(k, 2) == truth[:, None]).astype(int)
    guessed = (rng.random(favoured.shape) * n_levels).astype(int)
    codes = np.where(rng.random(favoured.shape) < 0.55, favoured, guessed)
    values[rng.random(values.shape) < missing] = np.nan
    codes[rng.random(codes.shape) < missing] = -1
    return prepare(values, codes, n_levels)[0]


def p_values(design, tables, draws):
    n, true_k, k, p, n_levels, covariance, missing = DESIGNS[design]
    for seed in range(tables):
        rows = table(n, true_k, p, n_levels, missing, np.random.default_rng([seed, n, true_k, p]))
        fits = [fit_mixture(rows, each, covariances=covariance and [covariance], seed=seed) for each in (k, k - 1)]
        if fits[0].sound and (test := ratio_test(rows, *fits, draws=draws, seed=seed)):
            yield test.p


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("designs", nargs="*", default=list(DESIGNS))
    parser.add_argument("--tables", type=int, default=400)
    parser.add_argument("--draws", type=int, default=39)
    arguments = parser.parse_args()
    print("| design | tables tested | p ≤ 0.05 | p ≤ 0.10 | p ≤ 0.50 |\n|---|---|---|---|---|")
    for design in arguments.designs:
        p = np.array(list(p_values(design, arguments.tables, arguments.draws)))
        rates = " | ".join(f"{np.mean(p <= level):.1%}" for level in (0.05, 0.1, 0.5))
        print(f"| {design} | {len(p)} | {rates} |", flush=True)


if __name__ == "__main__":
    main()
