"""Fits through `analyze`, against peers with the same number of starts. Our time is from the table to its labels."""

import io
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from statistics import geometric_mean

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import linkage
from sklearn.cluster import KMeans
from sklearn.mixture import GaussianMixture
from stepmix.bootstrap import blrt
from stepmix.stepmix import StepMix

from engines.core.processor import steady_rounding
from engines.hierarchical.grow import grow_tree
from engines.hierarchical.history import history
from engines.kmeans.search import fit_kmeans
from engines.mixture.rows import prepare
from engines.mixture.search import fit_mixture
from engines.trust.ratio_test import ratio_test
from engines.varclus.correlations import correlations
from tests.benchmarks.harness import RSCRIPT, Row, in_r, timed
from tests.benchmarks.speed_tables import answers, measurements
from wizard import analyze, piecewise, varclus

ELECTION = Path(__file__).resolve().parents[3] / "shared" / "reference" / "data" / "election.csv"
# Rows, items, levels, classes, and the share of cells missing
LCA_TABLES = [
    (100, 7, 2, 3, 0), (300, 6, 3, 3, 0), (1_000, 5, 3, 3, 0), (1_000, 10, 4, 4, 0.05), (3_000, 25, 5, 3, 0),
    (10_000, 8, 3, 3, 0), (20_000, 10, 3, 3, 0.05), (100_000, 8, 3, 2, 0),
]  # fmt: skip


def ours(frame, k, starts, **settings):
    settings = {"resamples": 0, "starts": starts, "max_starts": starts, **settings}

    def labelled():
        result = analyze(frame, k=k, settings=settings)
        return result, result.labels

    seconds, (result, _) = timed(labelled)
    return seconds, result.to_dict()["fits"]


def checked(frame, k, starts, **settings):
    """The seconds until the verdict too is known."""
    settings = {"resamples": 0, "starts": starts, "max_starts": starts, **settings}
    return timed(lambda: analyze(frame, k=k, settings=settings).verdict)[0]


def alone(values, codes, k, starts, covariances=None):
    codes = np.nan_to_num(codes, nan=-1).astype(np.int8)

    def fit():
        rows = prepare(np.ascontiguousarray(values), codes, tuple((codes.max(axis=0) + 1).tolist()))[0]
        return fit_mixture(rows, k, starts=starts, covariances=covariances)

    with steady_rounding():
        return timed(fit)[0]


def stepmix_model(frame, k, starts):
    kind = "categorical_nan" if frame.isna().any(axis=None) else "categorical"
    return StepMix(k, measurement=kind, n_init=starts, random_state=0, progress_bar=0)


def lca(rng):
    tables = [(f"{n:,} x {q}, k = {k}", answers(rng, n, q, v, k, gaps), k) for n, q, v, k, gaps in LCA_TABLES]
    if ELECTION.exists():
        election = pd.read_csv(ELECTION).iloc[:, :12].apply(lambda column: column.str[0].astype(float))
        tables.insert(4, ("election, k = 3", election, 3))
    ratios = {"StepMix": [], "poLCA": []}
    for name, frame, k in tables:
        seconds, (fit,) = ours(frame, k, 20, min_rows_per_parameter=0)
        codes, whole = frame.to_numpy() - 1, checked(frame, k, 20, min_rows_per_parameter=0)
        bare = alone(codes[:, :0].astype(float), codes, k, 20)
        theirs, model = timed(lambda frame=frame, k=k, codes=codes: stepmix_model(frame, k, 20).fit(codes))
        peers = {"StepMix": (theirs, model.score(codes) * len(frame))}
        if RSCRIPT:
            peers["poLCA"] = in_r("polca", frame, k, 20)
        for peer, (theirs, loglik) in peers.items():
            row = Row(f"LCA, {name}", peer, seconds, theirs, fit["loglik"] - loglik, alone=bare, checked=whole)
            ratios[peer] += [(row.ratio, theirs / bare, theirs / whole)] * row.fair
            yield row
    for peer, found in ratios.items():
        if found:
            means = " | ".join(f"{geometric_mean(column):.0f}" for column in zip(*found, strict=True))
            yield f"| LCA, geometric mean of {len(found)} | {peer} | | | {means} | |"


def gmm(rng):
    for n, p, k, starts in [(2_000, 6, 4, 10), (10_000, 4, 3, 10), (30_000, 8, 5, 20), (100_000, 10, 5, 10)]:
        frame = measurements(rng, n, p, k)
        seconds, (fit,) = ours(frame, k, starts, covariance="full")
        bare = alone(frame, np.empty((n, 0)), k, starts, ["full"])
        peer = GaussianMixture(k, n_init=starts, tol=1e-6, max_iter=1000, random_state=0)
        theirs, model = timed(lambda peer=peer, frame=frame: peer.fit(frame))
        work = f"Gaussian mixture, {n:,} x {p}, k = {k}, {starts} starts"
        lead, whole = fit["loglik"] - model.score(frame) * n, checked(frame, k, starts, covariance="full")
        yield Row(work, "scikit-learn", seconds, theirs, lead, alone=bare, checked=whole)


def search(rng):
    for _ in range(3 if RSCRIPT else 0):
        frame = measurements(rng, 2_000, 6, 4)
        frame = (frame - frame.mean()) / frame.std()  # so that both mean the same by spherical
        seconds, fits = ours(frame, None, 20, max_k=9, patience=9)
        theirs, bic = in_r("search", frame)
        lead = (-min(fit["bic"] for fit in fits) - bic) / 2
        yield Row("k = 1 to 9 by six structures, 2,000 x 6", "mclust (one start)", seconds, theirs, lead)


def kmeans(rng):
    frame = measurements(rng, 1_000_000, 10, 6, apart=6)
    theirs, model = timed(lambda: KMeans(6, n_init=10, random_state=0).fit(frame))
    values = np.ascontiguousarray(frame)
    with steady_rounding():
        bare, _ = timed(lambda: fit_kmeans(values, 6, starts=10))
    seconds, (fit,) = ours(frame, 6, 10, method="kmeans", standardize=False)
    lead = 1 - fit["within_ss"] / model.inertia_
    yield Row("k-means, 1,000,000 x 10, 10 starts", "scikit-learn", seconds, theirs, lead, 1e-3, bare)


def ratio(rng):
    """StepMix refits each draw from one start, and mclust from the fitted parameters; we use seven starts."""

    def test(rows, k, covariances):
        with steady_rounding():
            return ratio_test(rows, fit_mixture(rows, k, covariances=covariances), draws=100)

    frame = answers(rng, 1_000, 8, 3, 3)
    codes = frame.to_numpy() - 1
    rows = prepare(np.empty((len(frame), 0)), codes, tuple(frame.max()))[0]
    seconds, _ = timed(lambda: test(rows, 3, None))
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        models = [stepmix_model(frame, k, 1) for k in (2, 3)]
        theirs, _ = timed(lambda: blrt(*models, codes, n_repetitions=100, random_state=0))
    yield Row("Ratio test, 100 draws, LCA 1,000 x 8, 3 against 2", "StepMix", seconds, theirs)
    if RSCRIPT:
        frame = measurements(rng, 1_000, 4, 2)
        rows = prepare(frame.to_numpy(), codes[:, :0], ())[0]
        seconds, _ = timed(lambda: test(rows, 2, ["full"]))
        yield Row(
            "Ratio test, 100 draws, Gaussian 1,000 x 4, 2 against 1",
            "mclust",
            seconds,
            in_r("ratio_test", frame, 100)[0],
        )


def tree(rng):
    values = measurements(rng, 5_000, 8, 4).to_numpy()
    for method in ("ward", "complete"):
        seconds, _ = timed(lambda method=method: history(grow_tree(values, linkage=method)))
        theirs, _ = timed(lambda method=method: linkage(values, method))
        yield Row(f"Tree with its history, 5,000 x 8, {method}", "SciPy's linkage alone", seconds, theirs)


def variables(rng):
    from varclushi import VarClusHi

    factors = rng.normal(size=(1_000, 20))
    frame = pd.DataFrame(factors[:, np.arange(200) % 20] + rng.normal(size=(1_000, 200))).add_prefix("v")
    seconds, found = timed(lambda: varclus(frame))
    theirs, peer = timed(lambda: VarClusHi(frame).varclus())
    matrix = correlations(frame.to_numpy()).matrix
    members = [frame.columns.get_indexer(cluster.clus) for cluster in peer.clusters.values()]
    explained = sum(np.linalg.eigvalsh(matrix[np.ix_(each, each)])[-1] for each in members) / 200
    work = f"VARCLUS, 1,000 x 200: {found['k']} clusters explain {found['proportion']:.1%}"
    yield Row(work, f"varclushi: {len(members)} explain {explained:.1%}", seconds, theirs)


def knot(rng):
    from pwlf import PiecewiseLinFit

    for n, knots in [(200, 1), (5_000, 1), (2_000, 2)]:
        x = rng.uniform(0, 10, n)
        y = x - 2 * np.maximum(x - 4, 0) + 2 * (knots - 1) * np.maximum(x - 7, 0) + rng.normal(size=n)
        frame = pd.DataFrame({"x": x, "y": y})
        seconds, found = timed(lambda frame=frame, knots=knots: piecewise(frame, "y", "x", knots))
        peer = PiecewiseLinFit(x, y, seed=0)
        theirs, _ = timed(lambda peer=peer, knots=knots: peer.fit(knots + 1))
        lead = 1 - found["regression"]["overall"]["fits"]["piecewise"]["sse"] / peer.ssr
        yield Row(f"Estimated knots: {knots}, {n:,} rows", "pwlf", seconds, theirs, lead, 1e-9)
