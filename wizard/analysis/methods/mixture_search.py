"""A task's search for the best mixture at one k, with the next search begun beside it."""

from functools import partial

from engines.core.progress import Pending, Tick
from engines.mixture.search import MOST_FULL_VARIABLES, MixtureFit, fit_mixture
from wizard import helper
from wizard.analysis.methods.base import Task
from wizard.errors import WizardError

Searching = tuple[int, int, int]  # k, the starts and the seed


def searched(task: Task, now: Searching, next_likely: Searching | None, tick: Tick) -> MixtureFit:
    """The helper takes every other search of a series."""
    table, alike = task.table, (task.settings["covariance"], criterion_of(task))
    search = table.begun.pop((now, alike), None)
    if search is None and next_likely and len(table.rows) <= helper.MOST_ROWS:  # so `to_beat` plays no part
        table.begun[next_likely, alike] = helper.beside(_search(task, *next_likely))
    return (search or _search(task, *now))(tick=tick)


def criterion_of(task: Task) -> str:
    return "aic" if task.settings["criterion"] == "aic" else "bic"


def _search(task: Task, k: int, starts: int, seed: int) -> Pending[MixtureFit]:
    table, covariance = task.table, task.settings["covariance"]
    if not table.has_variables:
        raise WizardError("walk.no_variables")
    if covariance.startswith("full") and table.p > 2 * MOST_FULL_VARIABLES:
        raise WizardError("walk.too_wide_for_full", variables=table.p, most=2 * MOST_FULL_VARIABLES)
    return partial(
        fit_mixture,
        table.rows,
        k,
        covariances=None if covariance == "auto" else [covariance],
        criterion=criterion_of(task),
        starts=starts,
        seed=seed,
        to_beat=task.to_beat,
    )
