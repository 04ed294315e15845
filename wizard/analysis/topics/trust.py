"""Measuring how far the clusters can be trusted. The flow's rules turn the measures into a verdict."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

import numpy as np

from engines.core.arrays import Ints
from engines.core.progress import Tick, portion
from engines.trust.classification import Silhouettes, average_posterior, silhouettes
from engines.trust.stability import Stability, stability
from engines.trust.styles import style_twins
from wizard.analysis.findings import Assessment, Resampling
from wizard.analysis.methods.base import Fit
from wizard.analysis.state import State, need
from wizard.analysis.topics.by_hand import refits_by_hand
from wizard.analysis.topics.declaring import facts_of
from wizard.flow.settings import SHARE, number, whole
from wizard.flow.vocabulary import Evidence, Fact, Setting, Step, Vocabulary
from wizard.locales import Message

STYLE_ROWS = 5_000
USUAL_ROWS, ROWS_PER_CLUSTER = 2_000, 50  # of a resample; with fewer, a cluster would be unstable for its size alone


def silhouettes_of(state: State, fit: Fit, labels: Ints, tick: Tick) -> Silhouettes | None:
    table = state.prepared
    return silhouettes(lambda rows: fit.distances(table, rows, tick), table.pool(labels, tick), labels, state.seed)


def assess(state: State, tick: Tick) -> State:
    table, solution = state.prepared, state.solution
    fit, membership, rest = solution.fit, solution.membership, portion(tick, 1, 2)
    rows, scores = fit.outliers(state.task, solution.labels, portion(tick, 0, 2))
    strays = np.setdiff1d(solution.strays, rows)
    rows, scores = np.r_[rows, strays], np.r_[scores, np.full(len(strays), np.nan)]
    widths = silhouettes_of(state, fit, solution.labels, rest) if membership is None else None
    doubtful = widths.borderline if widths else None
    posterior = None
    if membership is not None:
        # By the rows' own clusters: once classes are joined, those are not always the likeliest.
        posterior = average_posterior(membership, solution.labels, table.encoded.weights)
        unsure = membership.max(axis=1) < state.settings["clear_posterior"]
        doubtful = float(np.average(unsure, weights=table.frequencies))
    assessment = Assessment(
        doubtful,
        posterior,
        widths,
        fit.dependence(state.task, rest)
        if state.finding != "continuum" or fit.k == 1 or state.task.for_a_paper
        else None,
        None if solution.merged or solution.changes else fit.slices(table),
        rows,
        scores,
    )
    return state.with_found(assessment=assessment)


def assessment_evidence(state: State) -> Evidence:
    found = need(state.found.assessment, "assessment")
    return {
        "doubtful_share": found.doubtful_share,
        "average_posterior": found.average_posterior,
        "silhouette": found.silhouettes and found.silhouettes.by_cluster,
        "dependent_pairs": found.dependence and len(found.dependence.flagged),
        "ordered_slices": found.slices and found.slices.ordered,
        "outliers": len(found.outlying_rows),
    }


def resample(state: State, tick: Tick) -> State:
    solution, task = state.solution, state.task
    if solution.k == 1 or not state.settings["resamples"]:
        return state.with_found(resampling=Resampling(None, None, None))
    fit, found = solution.fit, state.found.assessment
    asking = fit.second_opinion(task, solution.labels)
    calibrating = fit.calibrated(task, found.dependence if found else None)
    testing = fit.ratio_test(task, state.search.at(fit.k - 1) if state.candidates.search else None)
    stable = _stability(state, portion(tick, 0, 2))
    # The last to be begun is the likeliest to be waiting still, and so to be done here.
    test, dependence = testing(tick=portion(tick, 2, 4)), calibrating(tick=portion(tick, 6, 8))
    resampling = Resampling(stable, test, asking(tick=portion(tick, 7, 8)))
    return state.with_found(resampling=resampling, assessment=found and replace(found, dependence=dependence))


def _stability(state: State, tick: Tick) -> Stability:
    solution, task, settings = state.solution, state.task, state.settings
    needed = ROWS_PER_CLUSTER * solution.sizes.sum() / solution.sizes.min()
    size = min(max(USUAL_ROWS, round(needed)), solution.fit.resampled_rows)
    rows = task.table.pool(solution.labels, tick).draw(2 * size, np.random.default_rng(state.seed))
    # To join a refit's classes as ours were joined is kind to it, so where it can, a refit does without joining.
    unjoined = (solution.merged and state.candidates.search and state.search.at(solution.as_made.k)) or solution.fit
    return stability(
        solution.labels[rows],
        partial(refits_by_hand, state, unjoined, rows),
        size=size,
        resamples=settings["resamples"],
        bars=() if task.for_a_paper else (settings["weak_repeats"], settings["solid_repeats"]),  # a paper gets them all
        seed=state.seed,
        tick=tick,
    )


def repeats_of(state: State) -> float | None:
    found = state.found.resampling
    if found is None or not state.settings["resamples"]:
        return None
    return found.stability.repeats if found.stability else 1.0


def _repeats_in_words(state: State) -> Message:
    tenths = round(10 * (repeats_of(state) or 0))
    return Message("walk.nearly_all") if tenths == 10 else Message("walk.in_ten", tenths=tenths)


def resampling_evidence(state: State) -> Evidence:
    found = need(state.found.resampling, "resampling")
    test, opinion = found.ratio_test, found.second_opinion
    return {
        "repeats": repeats_of(state),
        "jaccard": found.stability and found.stability.jaccard,
        "ratio_test": test and {"statistic": test.statistic, "p": test.p, "draws": test.draws, "rows": test.rows},
        "second_opinion": opinion and {"method": opinion.method, "adjusted_rand": opinion.adjusted_rand},
    }


def _least(values: Iterable[float | None] | None) -> float | None:
    """A cluster that no resample held has no value, and counts as the worst possible."""
    return min((value or 0.0 for value in values), default=None) if values else None


def _style_twins(state: State) -> str | None:
    """The numbers of two clusters that differ only in response style, if one battery of ratings defines them all."""
    if not (state.result and state.data.dataset):
        return None
    encoded, used = state.prepared.encoded, state.dataset.selection[0]
    variables = [state.dataset.variables[name] for name in used]
    if not all(each.content == "rating" for each in variables) or not variables:
        return None
    taken = slice(None, None, encoded.n_used // STYLE_ROWS + 1)
    ratings = np.column_stack([variable.numbers()[encoded.rows[taken]] for variable in variables])
    ends = np.array([np.fmin.reduce(ratings), np.fmax.reduce(ratings)])
    one_scale = 3 <= np.ptp(ends) <= 10 and np.ptp(ends, axis=1).max() <= np.ptp(ends) / 2
    if not one_scale or "nominal" in {each.type for each in variables}:
        return None
    twins = style_twins(
        ratings, state.solution.labels[taken], None if encoded.weights is None else encoded.weights[taken]
    )
    return twins and f"{twins[0] + 1}, {twins[1] + 1}"


def dissolving(state: State) -> list[int]:
    """The numbers of the clusters that mostly fail to come back."""
    stability = state.found.resampling and state.found.resampling.stability
    overlaps = enumerate(stability.jaccard if stability else (), 1)
    return [c for c, overlap in overlaps if (overlap or 0) < state.settings["dissolved_jaccard"]]


def _doubtful_rows(state: State) -> int | None:
    share = state.found.assessment.doubtful_share if state.found.assessment else None
    return None if share is None else round(share * state.prepared.size)


def _of_worst_pair(side: str) -> Fact[State]:
    def name(state: State) -> str | None:
        found = state.found.assessment and state.found.assessment.dependence
        return state.prepared.encoded.names[getattr(found.pairs[0], side)] if found else None

    return Fact(str, name)


assessed, resampled = facts_of("found.assessment"), facts_of("found.resampling")
TOPIC: Vocabulary[State] = Vocabulary(
    settings={
        "resamples": Setting(whole(0, 5000)),
        "solid_repeats": Setting(SHARE),
        "weak_repeats": Setting(SHARE),
        "dissolved_jaccard": Setting(SHARE),
        "clear_lead": Setting(number(0)),
        "clear_posterior": Setting(SHARE),
        "small_cluster": Setting(number(0)),
        "significance": Setting(SHARE),
    },
    steps={"assess": Step(assess, assessment_evidence), "resample": Step(resample, resampling_evidence)},
    facts={
        "repeats": Fact(float, repeats_of),
        "repeats_in_words": Fact(str, _repeats_in_words),
        "style_twins": Fact(str, _style_twins),
        "doubtful_share": assessed(float, lambda found: found.doubtful_share),
        "doubtful_rows": Fact(int, _doubtful_rows),
        "least_posterior": assessed(float, lambda found: _least(found.average_posterior)),
        "silhouette": assessed(float, lambda found: found.silhouettes and found.silhouettes.mean),
        "dependent_pairs": assessed(int, lambda found: found.dependence and len(found.dependence.flagged)),
        "dependent_first": _of_worst_pair("first"),
        "dependent_second": _of_worst_pair("second"),
        "ordered_slices": assessed(bool, lambda found: found.slices and found.slices.ordered),
        "outliers": assessed(int, lambda found: len(found.outlying_rows)),
        "least_jaccard": resampled(float, lambda found: found.stability and _least(found.stability.jaccard)),
        "dissolving": Fact(str, lambda state: ", ".join(map(str, dissolving(state))) or None),
        "ratio_p": resampled(float, lambda found: found.ratio_test and found.ratio_test.p),
        "least_ratio_p": resampled(float, lambda found: found.ratio_test and 1 / (found.ratio_test.draws + 1)),
        "agreement": resampled(float, lambda found: found.second_opinion and found.second_opinion.adjusted_rand),
    },
    sections={
        "trust": lambda state: state.found.assessment,
        "outliers": lambda s: s.found.portrayal and s.found.assessment and len(s.found.assessment.outlying_rows),
    },
)
