"""The most useful division of a table, whether or not it has groups: no tiny part, reproducible, and well separated."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engines.core.progress import Tick, portion
from engines.trust.classification import silhouettes
from wizard.analysis.methods.base import Task
from wizard.analysis.solution import Solution

RESAMPLES = 12  # their own, with a fixed seed, so that neither the seed nor `resamples` changes the choice
SILHOUETTE_ROWS = 500
AS_SEPARATED = 0.7  # of the best silhouette at that k; a core and its halo have far less


@dataclass(frozen=True, eq=False)
class Option:
    solution: Solution
    smallest: float  # share
    stability: float  # the least of its parts' Jaccard indices
    silhouette: float


@dataclass(frozen=True, eq=False)
class Segments:
    options: tuple[Option, ...]  # one for each k
    advised: Option

    def at(self, k: int) -> Option | None:
        return next((option for option in self.options if option.solution.k == k), None)


def measured(task: Task, solution: Solution, tick: Tick) -> Option:
    table, fit, labels = task.table, solution.fit, solution.labels
    fixed = replace(task, settings={**task.settings, "resamples": RESAMPLES}, seed=0)
    stable = fit.stability(fixed, labels, solution.group, tick)
    widths = silhouettes(lambda rows: fit.distances(table, rows, tick), table.pool(labels), labels, 0, SILHOUETTE_ROWS)
    least = min(each or 0.0 for each in stable.jaccard) if stable else 0.0
    return Option(solution, float(solution.sizes.min() / solution.sizes.sum()), least, widths.mean if widths else 0.0)


def choose_segments(
    task: Task, plain: Sequence[Solution], preferred: Solution | None, fewest: int, tick: Tick
) -> Segments | None:
    """`plain` has a division for each k. The `preferred` one takes the place of its k, and is advised, if it is usable.

    Otherwise one of at least `fewest` parts is advised.
    """
    settings, count = task.settings, len(plain) + 1
    options = {each.k: measured(task, each, portion(tick, at, count)) for at, each in enumerate(plain) if each.k > 1}
    advised, least = None, max(settings["min_share"], settings["min_group_rows"] / task.table.size)
    if preferred and preferred.sizes.min() >= least * preferred.sizes.sum():
        option, rival = measured(task, preferred, portion(tick, count - 1, count)), options.get(preferred.k)
        separated = rival is None or task.table.n_levels or option.silhouette >= AS_SEPARATED * rival.silhouette
        if option.stability >= settings["unstable_jaccard"] and separated:
            advised = options[preferred.k] = option
    if not options:
        return None

    def merit(option: Option) -> tuple[float, ...]:
        """First no tiny part; then stable, or as nearly so as may be; then the best separated."""
        sized, stable = min(option.smallest, least), min(option.stability, settings["stable_jaccard"])
        return option.solution.k >= fewest, sized, stable, option.silhouette

    return Segments(tuple(options[k] for k in sorted(options)), advised or max(options.values(), key=merit))
