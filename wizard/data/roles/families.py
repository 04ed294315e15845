"""The families of columns that could define the groups, the likeliest first."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from wizard.data.cells.lists import ticked_options
from wizard.data.dataset import Dataset
from wizard.data.infer.blocks import FEWEST
from wizard.data.infer.proposal import set_aside
from wizard.data.infer.relations import Relations
from wizard.data.limits import MAX_CELLS
from wizard.data.roles.skips import skipped
from wizard.data.table import some
from wizard.data.transforms.edits import Edit, MissingCodes, SplitList
from wizard.data.variable import BlockKind, Variable
from wizard.locales import Message

Kind = BlockKind | Literal["amounts", "categories", "mixed", "all"]
LOOSE = ("amounts", "items", "categories")  # the families that may be mixed
WORTH = {"items": 0.5, "categories": 0.25}  # of a measurement or a rating
SOME_ASKED_WORTH = 0.5  # of a question that was put to everyone
AMPLE = 4  # a family of this worth is a choice beside any other
MIXED = 2 / 3  # categories to a measurement, from which both define; fewer are labels of what was measured
ALONE = 3  # yes-or-no items to each other column, from which they define by themselves
FEWEST_AMOUNTS = 5  # different whole numbers; fewer, from 0 or 1, may as well be codes


@dataclass(frozen=True, eq=False)
class Family:
    kind: Kind
    members: Sequence[Variable]

    @property
    def worth(self) -> float:
        return WORTH.get(self.kind, 1) * sum(SOME_ASKED_WORTH if member.asked else 1 for member in self.members)

    @property
    def title(self) -> Message:
        first, middle, last = (self.members[at].label for at in (0, len(self.members) // 2, -1))
        return Message(f"variables.family_{self.kind}", count=len(self.members), first=first, middle=middle, last=last)

    @property
    def examples(self) -> Message:
        return Message("walk.plain", text=some(each.label for each in self.members))


@dataclass(frozen=True, eq=False)
class Families:
    """The `dataset` before any is chosen. The best comes first; if there are others, the last is all together."""

    dataset: Dataset
    choices: Sequence[Family]

    def take(self, number: int) -> Dataset:
        """From 1. The other columns only describe, but for those whose type the user chose."""
        if not self.choices:
            return self.dataset
        family = self.choices[number - 1]
        members, of_some, changed = set(family.members), all(each.asked for each in family.members), []
        for variable in (each for each in self.dataset.having("define") if each not in members and not each.chosen):
            if variable.asked and variable.asked.gate and not of_some:
                reason = Message("variables.conditional", share=float(variable.asked.rows.mean()))
                changed.append(variable.set_aside("conditional", reason))
            else:
                changed.append(
                    variable.set_aside("other_family", Message("variables.other_family", family=family.title))
                )
        return self.dataset.with_variables(changed)

    def notices(self, dataset: Dataset) -> list[Message]:
        """Which one defines the groups in that `dataset`, and how to take each of the others."""
        defining = set(dataset.names("define"))
        used = [each for each in self.choices[:-1] if defining & {member.name for member in each.members}]
        others = [(number, each.title) for number, each in enumerate(self.choices, 1) if each not in used]
        ways = [Message("variables.family_way", family=title, number=number) for number, title in others]
        return [Message("variables.family_taken", family=used[0].title, ways=ways)] if len(used) == 1 else []


def questionnaire_edits(dataset: Dataset) -> list[Edit]:
    """Lists of ticked boxes become items, and codes for "not asked" become missing."""
    texts = (v for v in dataset.variables.values() if v.content in ("category", "name", "id", "text"))
    lists = ((v.name, ticked_options(v.column)) for v in texts if not v.chosen and v.aside != "replaced")
    edits: list[Edit] = [
        SplitList(name, found[0], tuple(found[1]))
        for name, found in lists
        if found and len(found[1]) * dataset.table.n_rows <= MAX_CELLS
    ]
    coded = skipped(dataset.having("define", "describe"), dataset.kept_positions(with_totals=False))
    return [*edits, *(MissingCodes(variable.name, (label,)) for variable, label, _ in coded if label is not None)]


def with_roles(dataset: Dataset, given: bool) -> Dataset:
    """Note who was asked each question. Unless the variables were `given`, apply the rules for roles."""
    rows = dataset.kept_positions(with_totals=False)
    asked = skipped(dataset.having("define", "describe"), rows)
    dataset = dataset.with_variables(replace(variable, asked=who) for variable, _, who in asked)
    if given:
        return dataset
    # The column of a list may have been taken for names or prose, and its items would then only describe.
    ticks = (each for each in dataset.having("describe") if each.made and each.block and each.block.kind == "items")
    dataset = dataset.with_variables(replace(each, role="define") for each in ticks)
    return dataset.with_variables(set_aside(dataset.having("define", "describe"), rows))


def find_families(dataset: Dataset, needed: Sequence[bool] = ()) -> Families:
    """A method may have `needed` categorical variables (True) or continuous ones; a family without them is widened."""
    found = sorted(_families(dataset), key=lambda family: (-family.worth, family.kind == "amounts"))
    if not found:
        return Families(dataset, [])
    best, loose = found[0], [each for each in found if each.kind in LOOSE]
    loose = [each for each in loose if bool(each.members[0].asked) <= bool(best.members[0].asked)]
    if best in loose and _are_mixed(*(sum(len(each.members) for each in loose if each.kind == kind) for kind in LOOSE)):
        best, found = _together(dataset, loose), [each for each in found if each not in loose]
    if not set(needed) <= {each.categorical for each in best.members}:
        return Families(dataset, [Family("mixed", dataset.having("define"))])
    bar = float(np.clip(best.worth / 2, FEWEST, AMPLE))
    rivals = [each for each in found if each is not best and each.worth >= bar and _holds_together(dataset, each)]
    everything = replace(_together(dataset, [best, *rivals]), kind="all")
    return Families(dataset, [best, *rivals, everything] if rivals else [best])


def _are_mixed(amounts: int, items: int, others: int) -> bool:
    """Whether so many amounts, items and other categories define the groups together."""
    if items >= ALONE * (amounts + others):
        return False
    categories = items + others
    return amounts < 2 or categories >= amounts or categories >= max(FEWEST, MIXED * amounts)


def _holds_together(dataset: Dataset, family: Family) -> bool:
    """Whether it is about one thing, and not only what is left over."""
    if family.kind != "amounts":
        return family.kind != "categories"
    table = Relations(family.members, dataset.kept_positions(with_totals=False))
    return 2 * sum(map(table.goes_with_measurements, family.members)) > len(family.members)


def _together(dataset: Dataset, families: Sequence[Family]) -> Family:
    members = {member for each in families for member in each.members}
    return Family("mixed", [each for each in dataset.having("define") if each in members])


def _families(dataset: Dataset) -> list[Family]:
    """Each block, the other numbers and the other categories; parted by whether everyone was asked."""
    defining = dataset.having("define")
    gates = {each.asked.gate for each in defining if each.asked}
    blocks, found = [each.block for each in defining], dict[tuple[Kind, object, bool], list[Variable]]()
    few = {block for block in set(blocks) if block and blocks.count(block) < dataset.thresholds.battery_items}
    for variable in defining:
        block, gated = variable.block, bool(variable.asked and (variable.block or variable.asked.gate))
        kind: Kind = "amounts" if _is_number(variable) else "categories"
        if block and not (block in few and block.kind in ("ratings", "items") and not variable.made):
            kind = block.kind
        if variable.name not in gates or kind != "categories":
            found.setdefault((kind, block if kind == "ratings" else None, gated), []).append(variable)
    return [Family(kind, members) for (kind, *_), members in found.items()]


def _is_number(variable: Variable) -> bool:
    if variable.type != "ordinal" or not (variable.coding.numeric or variable.block):
        return variable.type == "continuous"
    return bool(variable.block) or len(variable.levels) >= FEWEST_AMOUNTS or variable.coding.levels[0].score > 1
