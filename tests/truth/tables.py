"""Simulated tables, each with something that has made a sentence untrue."""

import numpy as np
import pandas as pd

from tests.tables import blobs, items, ordered_ratings, ratings, receipts


def survey(n=180):
    """Ratings with gaps, beside demographics, a skewed amount, and sampling weights that depend on the group."""
    rng, group = np.random.default_rng(0), np.arange(n) % 3
    keen = 2.2 + 2 * (group[:, None] == np.arange(6) // 2) + rng.normal(0, 0.6, (n, 6))
    frame = pd.DataFrame(keen.round().clip(1, 5), columns=[f"q{j}" for j in range(1, 7)]).mask(
        rng.random((n, 6)) < 0.04
    )
    return frame.assign(
        sex=np.where(rng.random(n) < 0.3 + 0.2 * group, "Female", "Male"),
        age=rng.integers(20, 50, n) + 8 * group,
        region=rng.choice(["North", "South", "East"], n),
        spend=rng.lognormal(4 + group, 1).round(),
        weight=(rng.uniform(0.5, 1.5, n) * (1 + 2 * (group == 0))).round(2),
    )


def rare_yes(n=240):
    """The quiet half says no to nearly all, and a tenth of it has complained, which nobody else has."""
    rng, group = np.random.default_rng(0), np.arange(n) % 4
    likes = rng.random((n, 4)) < np.where(group[:, None] == np.arange(4) // 2, 0.95, 0.05)
    frame = pd.DataFrame(likes, columns=["app", "online", "cash", "coupons"])
    return frame.assign(complained=(group > 1) & (np.arange(n) % 20 < 4)).map({True: "yes", False: "no"}.get)


def seldom_users(n=200):
    """Two kinds by a measurement. One of them more often, though not mostly, borrows and takes the bus."""
    rng, group = np.random.default_rng(0), np.arange(n) % 2
    frame = blobs(n, k=2, p=2).round(2)
    borrows, travel = rng.random(n) < 0.02 + 0.4 * group, rng.random(n) + 0.35 * group
    return frame.assign(
        loan=(borrows * rng.lognormal(6, 0.5, n)).round(),
        travel=np.where(travel > 0.95, "bus", rng.choice(["car", "foot"], n)),
    )


def steps(n=200):
    """Five groups in a row on one variable, beside one that differs by a hair, and an age that is nearly always 20."""
    rng, group = np.random.default_rng(0), np.arange(n) % 5
    hair = (3 + 0.12 * (group == 2) + rng.normal(0, 0.4, n)).round(2)
    age = 20 + (rng.random(n) < 0.1 + 0.15 * (group == 0)) * rng.integers(1, 15, n)
    return pd.DataFrame({"visits": (20 * group + rng.normal(0, 1, n) + 10).round(1), "liking": hair, "Age": age})


def tallied():
    counted = items(600, q=4, levels=2).value_counts().rename("freq").reset_index()
    return pd.concat([counted, counted.head(1).assign(freq=0, q1="c")], ignore_index=True)


def with_consent(n=60):
    refused = np.arange(n) % 10 == 0
    names = [f"{'refused' if no else 'person'}{at}@example.com" for at, no in enumerate(refused)]
    frame = blobs(n).round(2).assign(email=names, consent=np.where(refused, "no", "yes"))
    frame.loc[7, "x3"] = 30
    return frame


def towns(n=36):
    frame = np.exp(blobs(n, gap=6) / 2 + 3).round(1).add_prefix("rate ")
    return frame.assign(prefecture=[f"{chr(0x5C71 + at)}野県" for at in range(n)])


def lopsided():
    return (np.exp(0.6 * blobs(300, k=1, p=2)) + 30 * (np.arange(300) % 2)[:, None]).round(2)


FEW = ["--set", "max_k=4", "--set", "starts=5"]
# The table, and what is asked of it.
CASES = {
    "weighted survey": (survey, ["--weights", "weight", *FEW]),
    "weighted paper": (survey, ["--weights", "weight", "--vars", "age,spend", "--k", 2, "--set", "purpose=model"]),
    "scored survey": (survey, ["--method", "kmeans", "--k", 3]),
    "rare yes": (rare_yes, FEW),
    "yes as a score": (rare_yes, ["--method", "kmeans", "--k", 3]),
    "seldom users": (seldom_users, ["--vars", "x1,x2", "--method", "kmeans", "--k", 2]),
    "steps": (steps, ["--method", "kmeans", "--k", 5, "--set", "standardize=false"]),
    "frequencies": (tallied, ["--weights", "freq", "--set", "purpose=model", "--k", 2]),
    "consent": (with_consent, ["--where", "consent=yes"]),
    "towns": (towns, []),
    "receipts": (lambda: receipts(50), ["--where", "paid>700"]),
    "continuum": (lambda: ratings(150, traits=1, each=6), FEW),
    "ordered": (lambda: ordered_ratings(90, q=9)[0], ["--k", 3]),
    "merged": (lopsided, FEW),
    "by hand": (survey, ["--k", 4, "--set", "merge=2+3", "--set", "split=1"]),
    "profiles": (lambda: blobs(120, gap=5).round(2) * [1, 10, 100], ["--set", "covariance=diag_equal", *FEW]),
}
