"""Steps that measure how far the clusters can be trusted. The flow file turns the measures into a verdict."""

from dataclasses import replace
from typing import Any

import numpy as np

from engines.arrays import Floats, Ints
from engines.hierarchical.tree import cut
from engines.kmeans import fit_kmeans
from engines.progress import Tick, portion
from engines.trust.agreement import second_opinion
from engines.trust.classification import classification
from engines.trust.dependence import bivariate_residuals
from engines.trust.outliers import distant_rows, improbable_rows
from engines.trust.ratio_test import ratio_test
from engines.trust.slices import ordered_slices
from engines.trust.stability import Stability, mixture_stability, stability
from wizard.flow.findings import Assessment, Resampling
from wizard.flow.state import State, need
from wizard.flow.steps.groups import silhouettes_of
from wizard.flow.steps.tree import grower, row_features

RESAMPLED_TREE_ROWS = 600
RESAMPLED_MEANS_ROWS = 2_000
RESAMPLED_MEANS_STARTS = 3


def assess(state: State, tick: Tick) -> State:
    material, solution = need(state.material, "material"), need(state.solution, "solution")
    table, model, membership = material.encoded, solution.model, solution.membership
    rows: Ints = np.empty(0, np.intp)
    scores: Floats = np.empty(0)
    if model and material.n_levels:
        found = improbable_rows(material.rows, model, tick=portion(tick, 0, 2))
        by_row = np.zeros(len(material.rows))
        by_row[found.index] = found.scores
        rows = np.flatnonzero(by_row[material.position])
        rows = rows[np.argsort(-by_row[material.position[rows]], kind="stable")]
        scores = by_row[material.position[rows]]
    elif material.p:
        found = distant_rows(
            material.scaled, solution.labels, weights=table.weights, seed=state.seed, tick=portion(tick, 0, 2)
        )
        rows, scores = found.index, found.scores
    rest = portion(tick, 1, 2)
    assessment = Assessment(
        None if membership is None else classification(membership, 0, table.weights).average_posterior,
        None if model else silhouettes_of(state, solution.labels, rest),
        bivariate_residuals(material.rows, model, seed=state.seed, tick=rest) if model and material.n_levels else None,
        ordered_slices(model, table.ordinal) if model and material.n_levels and not solution.merged else None,
        rows,
        scores,
    )
    return replace(state, assessment=assessment)


def assessment_evidence(state: State) -> dict[str, Any]:
    found = need(state.assessment, "assessment")
    return {
        "average_posterior": found.average_posterior,
        "silhouette": found.silhouettes and found.silhouettes.by_cluster,
        "dependent_pairs": found.dependence and len(found.dependence.flagged),
        "ordered_slices": found.slices and found.slices.ordered,
        "outliers": len(found.outlying_rows),
    }


def resample(state: State, tick: Tick) -> State:
    material, solution = need(state.material, "material"), need(state.solution, "solution")
    table, model, draws, seed = material.encoded, solution.model, state.settings["resamples"], state.seed
    if solution.k == 1 or not draws:
        return replace(state, resampling=Resampling(None, None, None))
    test = opinion = None
    if model:
        group = solution.group if solution.merged else None
        stable = mixture_stability(
            material.rows, model, group=group, resamples=draws, seed=seed, tick=lambda done: tick(0.45 * done)
        )
        test = ratio_test(material.rows, model, draws=draws, seed=seed, tick=lambda done: tick(0.45 + 0.5 * done))
    else:
        stable = _refitted_stability(state, lambda done: tick(0.95 * done))
    if material.has_variables:
        opinion = second_opinion(
            material.scaled,
            table.codes,
            solution.labels,
            from_tree=state.tree is not None,
            weights=table.weights,
            seed=seed,
            tick=portion(tick, 19, 20),
        )
    return replace(state, resampling=Resampling(stable, test, opinion))


def resampling_evidence(state: State) -> dict[str, Any]:
    found = need(state.resampling, "resampling")
    test, opinion = found.ratio_test, found.second_opinion
    return {
        "jaccard": found.stability and found.stability.jaccard,
        "ratio_test": test and {"statistic": test.statistic, "p": test.p, "draws": test.draws, "rows": test.rows},
        "second_opinion": opinion and {"method": opinion.method, "adjusted_rand": opinion.adjusted_rand},
    }


def _refitted_stability(state: State, tick: Tick) -> Stability | None:
    material, solution, tree = need(state.material, "material"), need(state.solution, "solution"), state.tree

    def refit(rows: Ints, seed: int) -> Ints:
        k = min(solution.model_k, len(rows))
        if tree:
            return cut(grower(state, tree.linkage, rows)(), k)
        return fit_kmeans(material.scaled[rows], k, starts=RESAMPLED_MEANS_STARTS, seed=seed).labels

    return stability(
        row_features(state),
        material.encoded.codes,
        solution.labels,
        refit,
        pooled=solution.merged,
        weights=material.encoded.weights,
        resamples=state.settings["resamples"],
        size=RESAMPLED_TREE_ROWS if tree else RESAMPLED_MEANS_ROWS,
        seed=state.seed,
        tick=tick,
    )
