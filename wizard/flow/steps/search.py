"""Steps that raise k: one step fits one k."""

from dataclasses import replace
from typing import Any

import numpy as np

from engines.kmeans import fit_kmeans
from engines.mixture.search import MOST_FULL_VARIABLES, MixtureFit, fit_mixture, pooled
from engines.piecewise import elbow
from engines.progress import Tick, portion
from engines.separation.choice import best_partition
from engines.trust.classification import classification
from wizard.errors import WizardError
from wizard.flow.findings import Search, Trial
from wizard.flow.settings import MOST_CLUSTERS
from wizard.flow.state import State, need
from wizard.flow.steps.groups import gap_settings


def start_search(state: State, tick: Tick) -> State:
    material = need(state.material, "material").standardized(state.settings["standardize"])
    k = state.settings["k"] or 1
    if k > material.encoded.n_used:
        raise WizardError("walk.k_too_large", k=k, rows=material.encoded.n_used)
    return state.afresh("search", material=material, search=Search(k))


def raise_k(state: State, tick: Tick) -> State:
    search = need(state.search, "search")
    if search.k >= MOST_CLUSTERS:
        raise WizardError("walk.k_runs_away", most=MOST_CLUSTERS)
    return replace(state, search=replace(search, k=search.k + 1))


def k_evidence(state: State) -> dict[str, Any]:
    return {"k": need(state.search, "search").k}


def fit_means(state: State, tick: Tick) -> State:
    search = need(state.search, "search")
    return replace(state, search=search.with_trial(_means_trial(state, search.k, tick)))


def fit_classes(state: State, tick: Tick) -> State:
    search = need(state.search, "search")
    fit = _mixture(state, search.k, state.settings["starts"], state.seed, tick)
    return replace(state, search=search.with_trial(_mixture_trial(state, fit, tick)))


def add_starts(state: State, tick: Tick) -> State:
    """As many starts again, pooled with those already made."""
    search = need(state.search, "search")
    old = need(need(search.current, "fit").mixture, "mixture")
    new = _mixture(state, search.k, old.starts, state.seed + 1_000_003 * old.starts, tick)
    fit = pooled(old, new, _criterion(state))
    return replace(state, search=search.with_trial(_mixture_trial(state, fit, tick)))


def fit_evidence(state: State) -> dict[str, Any]:
    return need(need(state.search, "search").current, "fit").figures()


def pick_k(state: State, tick: Tick) -> State:
    """The criterion's choice: its minimum, or its elbow."""
    search = need(state.search, "search")
    k = need(search.best, "fit").k
    if state.settings["stop"] == "elbow":
        k = elbow([trial.k for trial in search.eligible], [trial.score for trial in search.eligible])
    return state.afresh("repair", search=replace(search, criterion_k=k, advised_k=k, chosen_k=k))


def seek_clearer_k(state: State, tick: Tick) -> State:
    """See whether another k clearly shows more distinct groups than the criterion's.

    CIC favours clusters of equal size and may stop far too soon, so k-means goes on to `max_k` for this.
    """
    search, material = need(state.search, "search"), need(state.material, "material")
    need(material.p or None, "continuous variables")
    trials = {trial.k: trial for trial in search.trials}
    means = not any(trial.mixture for trial in search.trials)
    last = min(state.settings["max_k"], material.encoded.n_used) if means else 1
    further = [k for k in range(2, last + 1) if k not in trials]
    for index, k in enumerate(further):
        trials[k] = _means_trial(state, k, portion(tick, index, len(further) + 1))
    candidates = {k: trial.labels(material) for k, trial in trials.items() if trial.usable}
    choice = best_partition(
        material.scaled,
        candidates,
        need(search.criterion_k, "criterion_k"),
        material.encoded.weights,
        prefer_unmerged=means,
        tick=portion(tick, len(further), len(further) + 1),
        **gap_settings(state),
    )
    for k in further:
        if k <= max(choice.k, choice.hint or 0):
            search = search.with_trial(trials[k])
    search = replace(search, advised_k=choice.k, chosen_k=choice.k, groups=choice.groups, hint_k=choice.hint)
    return replace(state, search=search)


def pick_evidence(state: State) -> dict[str, Any]:
    search = need(state.search, "search")
    return {"criterion_k": search.criterion_k, "advised_k": search.advised_k}


def _criterion(state: State) -> str:
    return "aic" if state.settings["criterion"] == "aic" else "bic"


def _means_trial(state: State, k: int, tick: Tick) -> Trial:
    material = need(state.material, "material")
    if not material.all_continuous:
        raise WizardError("walk.needs_numbers")
    fit = fit_kmeans(
        material.scaled,
        k,
        weights=material.encoded.weights,
        starts=state.settings["starts"],
        seed=state.seed,
        tick=tick,
        spectrum=material.spectrum,
    )
    return Trial(fit, "cic")


def _mixture(state: State, k: int, starts: int, seed: int, tick: Tick) -> MixtureFit:
    material, covariance = need(state.material, "material"), state.settings["covariance"]
    if not material.has_variables:
        raise WizardError("walk.no_variables")
    if covariance.startswith("full") and material.p > 2 * MOST_FULL_VARIABLES:
        raise WizardError("walk.too_wide_for_full", variables=material.p, most=2 * MOST_FULL_VARIABLES)
    covariances = None if covariance == "auto" else [covariance]
    best = need(state.search, "search").best
    return fit_mixture(
        material.rows,
        k,
        covariances=covariances,
        criterion=_criterion(state),
        starts=starts,
        seed=seed,
        to_beat=best.score if best else np.inf,
        tick=tick,
    )


def _mixture_trial(state: State, fit: MixtureFit, tick: Tick) -> Trial:
    rows = need(state.material, "material").rows
    membership = fit.model.classify(rows, lambda _: tick(1))[0]
    likeliest = membership.argmax(axis=1).astype(np.int8)
    return Trial(fit, _criterion(state), classification(membership, fit.bic, rows.weights), likeliest)
