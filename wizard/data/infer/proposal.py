"""Apply the rules: a type and a role for every column, each with its reason."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from engines.core.arrays import Ints
from wizard.data.cells.column import Column
from wizard.data.cells.marks import OFF_SCALE, fold
from wizard.data.coding import Coding
from wizard.data.infer import rules
from wizard.data.infer.blocks import mark_blocks
from wizard.data.infer.evidence import Evidence
from wizard.data.infer.headings import hints
from wizard.data.infer.relations import Relations
from wizard.data.levels import levels_of
from wizard.data.table import Declared
from wizard.data.thresholds import Thresholds
from wizard.data.variable import Variable
from wizard.locales import Message

ENOUGH = 3  # variables; demographics and records define too, unless so many others are left, or as many as they


def propose(
    columns: Mapping[str, Column], codebook: Mapping[str, Declared], totals: Ints, thresholds: Thresholds
) -> list[Variable]:
    """By what each column and its block show. One that names the rows is their label."""
    evidence = [
        Evidence(name, column, codebook.get(name) or Declared(), totals, first=at == 0)
        for at, (name, column) in enumerate(columns.items())
    ]
    mark_blocks(evidence)
    variables = [_unless_unfit(_typed(each), thresholds) for each in evidence]
    label = max(variables, key=_merit_as_label)
    return [replace(each, role="label") if each is label and _merit_as_label(each) else each for each in variables]


def set_aside(variables: Sequence[Variable], rows: Ints) -> list[Variable]:
    """Those that the rules for roles take out. A rule that would leave too little to group by is passed over."""
    table, changed = Relations(variables, rows), list[Variable]()
    waiting = {each for each in variables if each.role == "define" and not each.chosen}
    left = sum(each.role == "define" for each in variables)
    for rule in rules.ROLES:
        taken = {each for each in waiting if rule.holds(each, table)}
        waiting -= taken
        needed = np.clip(len(taken), 2, ENOUGH) if rule.aside in ("demographic", "record") else 1
        if left - len(taken) >= needed:
            changed += [_by_rule(each, rule, table) for each in taken]
            left -= len(taken)
    return changed


def _typed(evidence: Evidence) -> Variable:
    rule, declared = next(rule for rule in rules.TYPES if rule.holds(evidence)), evidence.declared
    missing = evidence.missing
    if rule.type == "ordinal" and evidence.numeric:
        missing += tuple(float(code) for code, label in declared.labels.items() if OFF_SCALE.fullmatch(fold(label)))
    coding = Coding(evidence.name, rule.type, evidence.numeric, missing=missing, missing_ranges=declared.missing_ranges)
    unused = rule.type in ("id", "unused")
    return Variable(
        levels_of(evidence.column, declared, coding, evidence.totals),
        "none" if unused else "describe" if rule.aside else "define",
        Message(f"variables.{rule.name}", **rules.type_values(evidence)),
        evidence.column,
        declared,
        content=rule.content,
        aside="unused" if unused else rule.aside,
        block=None if unused else evidence.block,
    )


def _unless_unfit(variable: Variable, thresholds: Thresholds) -> Variable:
    """Only privacy counts against a variable that already just describes."""
    tried = rules.UNFIT if variable.role == "define" else rules.UNFIT[: variable.analysed]
    rule = next((rule for rule in tried if rule.holds(variable, thresholds)), None)
    return _by_rule(variable, rule, None) if rule else variable


def _by_rule(variable: Variable, rule: rules.RoleRule, table: Relations | None) -> Variable:
    return variable.set_aside(rule.aside, Message(f"variables.{rule.name}", **rules.role_values(variable, table)))


def _merit_as_label(variable: Variable) -> int:
    """A real name if there is one, then a code, then a name that recurs, as in one row a year for each town."""
    named, counts = "name" in hints(variable.name), variable.column.counts
    if variable.aside in ("unfit", "personal") and not variable.coding.numeric and len(variable.levels) > 10:
        return int(named or counts.max() <= 1.2 * np.median(counts))
    return {"name": 3 + named, "id": 2}.get(variable.content, 0)
