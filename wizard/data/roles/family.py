"""Proposing the roles."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from wizard.data.cells.lists import ticked_options
from wizard.data.cells.marks import fold
from wizard.data.dataset import Dataset
from wizard.data.infer.batteries import FEWEST_POINTS, batteries, is_one_scale, scale_of
from wizard.data.infer.headings import hints
from wizard.data.limits import MAX_CELLS
from wizard.data.roles.computed import computed
from wizard.data.roles.skips import skipped
from wizard.data.transforms.edits import Edit, MissingCodes, SplitList
from wizard.data.variable import Variable
from wizard.locales import Message

SEXES = re.compile(r"(fe)?male|wom[ae]n|m[ae]n|[男女]性?")
AGES = re.compile(r"\d0(代|歳代)|\d\d ?歳")
FEWEST_LEFT = 2  # variables; rather than leave fewer, those that would only describe define the groups too
MOSTLY = 0.5


def questionnaire_edits(dataset: Dataset) -> list[Edit]:
    """Lists of ticked boxes become items, and codes for "not asked" become missing."""
    lists = [
        v
        for v in dataset.variables.values()
        if v.type != "ordinal" and v.reason.key not in ("variables.date", "variables.replaced")
    ]
    edits: list[Edit] = [
        SplitList(variable.name, found[0], tuple(found[1]))
        for variable in lists
        if not _is_chosen(variable)
        and (found := ticked_options(variable.column))
        and len(found[1]) * dataset.table.n_rows <= MAX_CELLS
    ]
    coded = skipped(dataset.having("define", "describe"), dataset.kept_positions(with_totals=False))
    return [*edits, *(MissingCodes(variable.name, (label,)) for variable, label, _ in coded if label is not None)]


def with_roles(dataset: Dataset, given: bool) -> Dataset:
    """After the `questionnaire_edits`. If the variables were `given`, they stand."""
    rows = dataset.kept_positions(with_totals=False)
    dataset = dataset.with_variables(
        replace(v, asked=asked) for v, _, asked in skipped(dataset.having("define", "describe"), rows)
    )
    if not given:
        # A list's own column may have been taken for names or prose.
        lists = {
            name for step in dataset.derivations if step.rule.__struct_config__.tag == "ticks" for name in step.names
        }
        dataset = dataset.with_variables(
            replace(v, role="define") for v in dataset.having("describe") if v.name in lists
        )
        dataset = _describing(dataset, computed(dataset.having("define", "describe"), rows).items())
        for rule in (_weights, _demographics, _other_families, _conditional):
            dataset = _describing(dataset, rule(dataset))
    blocks = [
        (run[0].block or run[0].name if len(run) > 1 else "", run)
        for run in _runs(dataset.having("define", "describe"))
    ]
    return dataset.with_variables(
        replace(v, block=name or v.block or v.reason.key) for name, run in blocks for v in run
    )


def _is_chosen(variable: Variable) -> bool:
    return variable.reason.key == "variables.chosen"


def _describing(dataset: Dataset, reasons: Iterable[tuple[str, Message]]) -> Dataset:
    changed = [
        replace(v, role="describe", reason=why) for name, why in reasons if not _is_chosen(v := dataset.variables[name])
    ]
    left = len(dataset.names("define")) - len({variable.name for variable in changed})
    alone = left == 1 and all(
        each.reason.key not in ("variables.demographic", "variables.conditional") for each in changed
    )
    return dataset.with_variables(changed) if left >= FEWEST_LEFT or alone else dataset


def _runs(variables: Sequence[Variable]) -> list[list[Variable]]:
    """Batteries, parted where the people who were asked change, or the question that was split."""
    runs: list[list[Variable]] = []
    for battery in batteries(variables):
        for at, variable in enumerate(battery):
            same = at and (variable.block, bool(variable.asked)) == (battery[at - 1].block, bool(battery[at - 1].asked))
            runs[-1].append(variable) if same else runs.append([variable])
    return runs


def _weights(dataset: Dataset) -> Iterable[tuple[str, Message]]:
    """Named as sampling weights, unless it goes with the measurements as a body weight would."""
    measured, rows = dataset.measured(), dataset.kept_positions(with_totals=False)[:5_000]
    for variable in (v for v in measured if "sampling" in hints(v.name)):
        others = [other for other in measured[:100] if other is not variable]
        values = np.nan_to_num(
            [each.numbers()[rows] - np.nanmean(each.numbers()[rows]) for each in (variable, *others)]
        )
        lengths = np.linalg.norm(values, axis=1).clip(1e-300)
        related = (np.abs(values[1:] @ values[0]) > 0.3 * lengths[0] * lengths[1:]).any()
        if not (
            related
            or any("maybe_sampling" in hints(other.name) and "sampling" not in hints(other.name) for other in others)
        ):
            yield variable.name, Message("variables.named_weight")


def _demographics(dataset: Dataset) -> Iterable[tuple[str, Message]]:
    for run in batteries(dataset.having("define")):
        rated = len(run) >= dataset.thresholds.battery_items and run[0].type == "ordinal"
        for variable in () if rated else run:
            named, labels = hints(variable.name), [fold(label) for label in variable.levels]
            told = sum(bool(SEXES.fullmatch(label) or AGES.match(label)) for label in labels) > max(len(labels) / 2, 1)
            if told or "demographic" in named or ("income" in named and variable.reason.key == "variables.bands"):
                yield variable.name, Message("variables.demographic")


def _other_families(dataset: Dataset) -> Iterable[tuple[str, Message]]:
    """The largest battery, with any others on its scale, is the family; unless other columns outnumber it."""
    defining, fewest = dataset.having("define"), dataset.thresholds.battery_items
    runs = [run for run in _runs(defining) if len(run) >= FEWEST_POINTS]

    def family(lead: list[Variable]) -> list[Variable]:
        scale, asked = max(map(scale_of, lead), key=len), bool(lead[0].asked)
        alike = [
            run for run in runs if is_one_scale(scale, max(map(scale_of, run), key=len)) and bool(run[0].asked) == asked
        ]
        return [variable for run in alike for variable in run]

    def merit(members: list[Variable]) -> tuple[bool, bool, int]:
        return max(len(each.levels) for each in members) > FEWEST_POINTS, not members[0].asked, len(members)

    families = [family(run) for run in runs[:200]]
    best = max((each for each in families if len(each) >= fewest), key=merit, default=[])
    measured = sum(variable.type == "continuous" for variable in defining)
    if best and measured < len(best) and (merit(best)[0] or len(best) > MOSTLY * len(defining)):
        names = {variable.name for variable in best}
        for variable in (each for each in defining if each.name not in names):
            gate = variable.asked and variable.asked.gate and not best[0].asked
            yield (
                variable.name,
                _only_some(variable)
                if gate
                else Message("variables.other_family", first=best[0].label, last=best[-1].label),
            )


def _conditional(dataset: Dataset) -> Iterable[tuple[str, Message]]:
    """Their gaps are no accident. Either they describe, or they define the groups of those who were asked."""
    defining = dataset.having("define")
    gates = {variable.asked.gate for variable in defining if variable.asked}
    conditional = [variable for variable in defining if variable.asked]
    plain = [variable for variable in defining if not variable.asked and variable.name not in gates]
    if len(plain) >= max(FEWEST_LEFT, len(conditional) / 2):
        return [(variable.name, _only_some(variable)) for variable in conditional]
    others = [variable for variable in defining if conditional and not variable.asked]
    return [
        (v.name, Message("variables.other_family", first=conditional[0].label, last=conditional[-1].label))
        for v in others
    ]


def _only_some(variable: Variable) -> Message:
    return Message("variables.conditional", share=float(variable.asked.rows.mean()) if variable.asked else 1)
