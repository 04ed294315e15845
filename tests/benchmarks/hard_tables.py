"""Awkward simulated tables whose number of groups is known, and how often the wizard finds it.

    python tests/benchmarks/hard_tables.py [--seed N] [--each N] [--kinds a,b] [--method kmeans]

Columns whose names start with q are items; all others are declared continuous, however coarse they are.
"""

import argparse

import numpy as np
import pandas as pd

SHAPES = {
    "normal": lambda rng, size: rng.normal(size=size),
    "factor": lambda rng, size: 0.6 * rng.normal(size=size) + 0.8 * rng.normal(size=(size[0], 1)),
    "box": lambda rng, size: (rng.random(size) - 0.5) * 12**0.5,
    "exponential": lambda rng, size: rng.exponential(size=size) - 1,
    "income": lambda rng, size: np.exp(SHAPES["factor"](rng, size) * 0.9) / 1.67,
    "student": lambda rng, size: rng.standard_t(3, size) / 1.5,
}


def planted(rng, n=(150, 400, 1200), p=(2, 3, 5, 7), k=(2, 3, 4), gap=6.0, shape="normal", shares=None, spreads=1.0):
    """Values and true groups. Each centre lies `gap` from an earlier one, and no closer to any other."""
    n, p, k = (int(rng.choice(np.atleast_1d(choices))) for choices in (n, p, k))
    centres = np.zeros((1, p))
    while len(centres) < k:
        step = rng.normal(size=p)
        centre = rng.choice(centres) + gap * step / np.linalg.norm(step)
        if np.linalg.norm(centres - centre, axis=1).min() > gap - 1e-9:
            centres = np.vstack([centres, centre])
    shares = np.ones(k) if shares is None else np.array(shares(k), float)
    truth = np.repeat(np.arange(k), np.round(n * shares / shares.sum()).astype(int))
    widths = np.geomspace(1 / spreads, 1, k)[truth, None]
    return centres[truth] + widths * SHAPES[shape](rng, (len(truth), p)), truth


def kind(change=None, **design):
    def draw(rng):
        values, truth = planted(rng, **design)
        return pd.DataFrame(change(rng, values, truth) if change else values).rename(columns=_name), truth

    return draw


def _name(column):
    return column if isinstance(column, str) else f"x{column + 1}"


def with_noise(rng, values, truth):
    return np.hstack([values, rng.normal(size=(len(values), rng.choice((10, 20, 40))))])


def rounded(rng, values, truth):
    return np.round(values / rng.choice((0.5, 1.0, 1.5)))


def rated(rng, values, truth):
    top = rng.choice((5, 7))
    standard = (values - values.mean(0)) / values.std(0)
    return np.round((top + 1) / 2 + rng.uniform(-0.5, 1, values.shape[1]) + standard * top / 4.5).clip(1, top)


def floored(rng, values, truth):
    return np.maximum(values - np.quantile(values, rng.uniform(0.15, 0.4), axis=0), 0)


def with_zeros(rng, values, truth):
    spending = rng.gamma(1.3, size=(len(values), 2)) * (rng.random((len(values), 2)) > rng.uniform(0.2, 0.6))
    return np.hstack([values, spending])


def collinear(rng, values, truth):
    sums = values @ rng.random((values.shape[1], 3))
    return np.hstack([values, sums + rng.normal(size=sums.shape) * [0.01, 0.05, 0.2]])


def incomplete(rng, values, truth):
    lost = rng.random(values.shape) < rng.choice((0.05, 0.15, 0.25))
    lost[lost.all(axis=1)] = False
    return np.where(lost, np.nan, values)


def with_outliers(rng, values, truth):
    wild = rng.permutation(len(values))[: max(1, round(len(values) * rng.choice((0.005, 0.02, 0.05))))]
    values[wild] += rng.normal(size=values[wild].shape) * values.std(0) * rng.choice((4, 8))
    return values


def with_typos(rng, values, truth):
    values += 10 - values.min(0)
    values[rng.integers(len(values), size=2), rng.integers(values.shape[1], size=2)] *= 10
    return values


def bent(rng, values, truth):
    values[:, 1] = 0.6 * values[:, 1] + 0.5 * values[:, 0] ** 2
    return values


def continuum(rng, values, truth):
    return values + rng.uniform(-4, 4, (len(values), 1)) * np.full(values.shape[1], values.shape[1] ** -0.5)


def disc(rng, values, truth):
    return values / np.linalg.norm(values, axis=1, keepdims=True) * rng.random((len(values), 1)) ** 0.5


def in_line(rng, values, truth):
    return rng.normal(size=values.shape) + 4.5 * truth[:, None] / values.shape[1] ** 0.5


def bridged(rng, values, truth):
    between = rng.random(len(values)) < 0.15
    ends = np.array([values[truth == group].mean(0) for group in (0, 1)])
    values[between] += rng.random((between.sum(), 1)) * (ends[1 - truth] - ends[truth])[between]
    return values


def with_items(rng, values, truth):
    favourite = np.array([rng.permutation(4) for _ in range(5)]).T[truth]
    answers = np.where(rng.random(favourite.shape) < 0.6, favourite, rng.integers(4, size=favourite.shape))
    return pd.DataFrame(values).join(pd.DataFrame(np.array(list("abcd"))[answers]).add_prefix("q"))


SMALL = (25, 50, 90)
KINDS = {
    "none-exponential": kind(k=1, shape="exponential"),
    "none-income": kind(k=1, shape="income"),
    "none-student": kind(k=1, shape="student"),
    "none-bent": kind(bent, k=1),
    "none-continuum": kind(continuum, k=1),
    "none-disc": kind(disc, k=1, p=2, n=(400, 1200, 5000)),
    "none-outliers": kind(with_outliers, k=1, shape="factor"),
    "none-rounded": kind(rounded, k=1, shape="factor"),
    "none-ratings": kind(rated, k=1, shape="factor"),
    "none-floored": kind(floored, k=1, shape="factor"),
    "none-zeros": kind(with_zeros, k=1),
    "none-collinear": kind(collinear, k=1, shape="exponential"),
    "none-incomplete": kind(incomplete, k=1, shape="income"),
    "none-one-column": kind(k=1, p=1, shape="income"),
    "none-one-flat-column": kind(k=1, p=1, shape="box"),
    "none-wide": kind(k=1, n=(30, 60, 120), p=(80, 300), shape="factor"),
    "none-wide-noise": kind(k=1, n=(30, 60, 120), p=(20, 80, 300)),
    "none-small-skewed": kind(k=1, n=SMALL, shape="income"),
    "none-small-flat": kind(k=1, n=SMALL, shape="box"),
    "none-small-outliers": kind(with_outliers, k=1, n=SMALL),
    "none-large-skewed": kind(k=1, n=100_000, p=(2, 4), shape="income"),
    "none-large-heavy": kind(k=1, n=100_000, p=(2, 4), shape="student"),
    "none-mixed-skewed": kind(with_items, k=1, n=(400, 1200), p=3, shape="income"),
    "rare-group": kind(n=(500, 1500, 4000), gap=7, shares=lambda k: [0.02, *[0.98 / (k - 1)] * (k - 1)]),
    "noise-columns": kind(with_noise, n=(400, 1200), p=(3, 5)),
    "wide": kind(n=(40, 60, 120), p=(80, 300), k=(2, 3), gap=12),
    "rounded": kind(rounded),
    "ratings": kind(rated, p=(4, 6, 8)),
    "zeros": kind(with_zeros),
    "collinear": kind(collinear),
    "incomplete": kind(incomplete, p=(3, 5, 7)),
    "one-column": kind(p=1, gap=5),
    "eight-groups": kind(k=8, n=(400, 1200)),
    "in-line": kind(in_line, k=(3, 4)),
    "bridged": kind(bridged, k=2, gap=8, n=(400, 1200)),
    "touching": kind(gap=4),
    "boxes": kind(shape="box"),
    "heavy-tails": kind(shape="student", gap=7),
    "exponential": kind(shape="exponential", gap=7),
    "unequal-spreads": kind(spreads=4, gap=5),
    "many-outliers": kind(with_outliers),
    "typos": kind(with_typos),
    "small-unbalanced": kind(n=(50, 90), k=(2, 3), gap=7, shares=lambda k: [4, *[1] * (k - 1)]),
    "small-outliers": kind(with_outliers, n=(50, 90), k=(2, 3), gap=7),
    "mixed-skewed": kind(with_items, n=(400, 1200), p=3, gap=3, shape="exponential"),
    "mixed-items-only": kind(with_items, n=(400, 1200), p=2, gap=0.01),
}


def tables(seed, each, kinds=KINDS):
    for name in kinds:
        for draw in range(each):
            yield name, draw, KINDS[name](np.random.default_rng([*name.encode(), seed, draw]))


def main():
    from wizard import analyze

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--each", type=int, default=10, help="tables of each kind")
    parser.add_argument("--kinds", type=lambda text: text.split(","), default=list(KINDS))
    parser.add_argument("--method", help="a method to use in place of the recommended one")
    args = parser.parse_args()
    rows = []
    for name, _, (frame, truth) in tables(args.seed, args.each, args.kinds):
        types = {column: "nominal" if column.startswith("q") else "continuous" for column in frame}
        result = analyze(frame, variables=list(frame), types=types, method=args.method, settings={"resamples": 0})
        rows.append(
            (
                name,
                result.to_dict()["model_k"] == truth.max() + 1,
                (1 if result.finding == "continuum" else result.k) == truth.max() + 1,
            )
        )
    scores = pd.DataFrame(rows, columns=["kind", "before_merging", "right_k"])
    print(scores.groupby("kind", sort=False).mean().round(2).to_string())
    print(
        f"right k in {scores.right_k.mean():.1%} of {len(scores)} tables, {scores.before_merging.mean():.1%} unmerged"
    )


if __name__ == "__main__":
    main()
