"""Each variable's type and role. The answer is the list of edits."""

from collections.abc import Callable
from typing import Any, ClassVar, get_args

import msgspec
from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from wizard.data.dataset import Dataset
from wizard.data.options import VariableType, WeightKind
from wizard.data.transforms.edits import Edit, SetRole, SetType, SetWeights, type_name
from wizard.data.variable import Variable
from wizard.errors import WizardError
from wizard.locales import printable
from wizard.tui.answers.base import ACCEPT, Answer
from wizard.tui.answers.preparing import ask_to_prepare
from wizard.tui.answers.variable_table import ROLE_MARKS, VariableTable, bars_of, family_of
from wizard.tui.dialogs import Ask, Pick, Problem
from wizard.tui.jobs import aside
from wizard.tui.lines import beside, clip, wrap
from wizard.tui.look import Look
from wizard.tui.plots.bars import histogram
from wizard.tui.widgets.menu import ROOMY_HEIGHT, Entry
from wizard.tui.widgets.text import Prose

ROLES = ("define", "describe", "label", *get_args(WeightKind), "none")
NEXT_ROLE: dict[str, Any] = {"define": "describe", "describe": "none"}


class VariablesAnswer(Answer):
    FILLS_SCREEN = True
    BINDINGS: ClassVar[list[BindingType]] = [
        ACCEPT,
        Binding("space", "next_role", "key_use", key_display="Space"),
        Binding("w", "whole_block", "key_block"),
        Binding("t", "type", "key_type"),
        Binding("r", "role", "key_role"),
        Binding("p", "prepare", "key_prepare"),
        Binding("z", "take_back", "key_take_back"),
        Binding("slash", "find", "key_find"),
    ]

    def compose(self) -> ComposeResult:
        self._proposed = self.state.dataset
        self._table, self._sought = VariableTable(self._proposed), ""
        self._edits: list[Edit] = []
        self._earlier: list[tuple[Dataset, list[Edit]]] = []
        self._editing = False
        yield self.preamble()
        yield Prose(self._table.heading, "heading")
        yield self._table
        yield Prose(self._detail, "detail")

    def on_mount(self) -> None:
        if self.start:
            self._apply(msgspec.convert(self.start, list[Edit]))

    def advice(self, look: Look) -> str:
        if not self._edits:
            return super().advice(look)
        dataset = self._table.dataset
        return look("variables_now", define=len(dataset.names("define")), describe=len(dataset.names("describe")))

    def value(self) -> list[Edit]:
        return self._edits

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not self._editing and (action != "take_back" or bool(self._earlier))

    def on_variable_table_moved(self) -> None:
        self.query("#heading, #detail").refresh()

    def on_variable_table_clicked(self, event: VariableTable.Clicked) -> None:
        self.action_type() if event.column == "type" else self.action_role()

    def action_next_role(self) -> None:
        role = NEXT_ROLE.get(self._table.current.role, "define")
        self._apply([SetRole(variable.name, role) for variable in self._table.selected])

    def action_whole_block(self) -> None:
        current, variables = self._table.current, self._table.dataset.variables.values()
        block = [each for each in variables if family_of(each) == family_of(current)]
        self._apply(
            [SetRole(variable.name, "describe" if current.role == "define" else "define") for variable in block]
        )

    @work
    async def action_prepare(self) -> None:
        try:
            if edits := await ask_to_prepare(self.app, self._table.dataset, self._table.selected):
                self._apply(edits)
        except WizardError as error:
            self.app.push_screen(Problem("cannot_change", error))

    def action_take_back(self) -> None:
        self._show(*self._earlier.pop())

    def action_type(self) -> None:
        def entries(look: Look) -> list[Entry]:
            kinds = get_args(VariableType)
            return [Entry(kind, type_name(kind).text(look.language), look(f"means_{kind}")) for kind in kinds]

        self._pick("pick_type", entries, self._table.current.type, SetType)

    def action_role(self) -> None:
        def entries(look: Look) -> list[Entry]:
            return [Entry(r, look(f"role_{r}"), look(f"means_{r}"), ROLE_MARKS.get(r, "×")) for r in ROLES]

        def edit(name: str, role: Any) -> Edit:
            return SetWeights(name, role) if role in get_args(WeightKind) else SetRole(name, role)

        role = self._table.current.role
        self._pick("pick_role", entries, self._table.dataset.weight_kind if role == "weight" else role, edit)

    def action_find(self) -> None:
        self.app.push_screen(Ask("find_title", lambda look: look("find_about"), self._sought), self._find)

    def _find(self, text: str | None) -> None:
        if not (text and self.is_attached):
            return
        self._sought, table = text, self._table
        variables = list(table.dataset.variables.values())
        after = variables.index(table.current) + (len(table.lines[table.cursor]) == 1)
        if found := [each for each in variables[after:] + variables[:after] if text.casefold() in each.name.casefold()]:
            table.reveal(found[0])
        else:
            self.notify(self.look("not_found", text=text), severity="warning", markup=False)

    def _pick(
        self, title: str, entries: Callable[[Look], list[Entry]], first: str | None, edit: Callable[[str, Any], Edit]
    ) -> None:
        def picked(value: str | None) -> None:
            if value and self.is_attached:
                self._apply([edit(variable.name, value) for variable in self._table.selected])

        self.app.push_screen(Pick(title, entries, first), picked)

    def _apply(self, edits: list[Edit]) -> None:
        self._editing = True
        self._edit(edits)

    @work
    async def _edit(self, edits: list[Edit]) -> None:
        try:
            dataset, refusals = await aside(lambda: _edited(self._table.dataset, edits))
        except WizardError as error:
            dataset, refusals = self._table.dataset, [error]
        self._editing = False
        if len(dataset.edits) > len(self._table.dataset.edits):
            self._earlier.append((self._table.dataset, self._edits))
            self._show(dataset, _needed(dataset, self._proposed))
        if refusals and len(refusals) >= len(edits):
            self.app.push_screen(Problem("cannot_change", refusals[0]))
        elif refusals:
            self.notify(self.look("some_unchanged", count=len(refusals)), severity="warning", markup=False)

    def _show(self, dataset: Dataset, edits: list[Edit]) -> None:
        self._edits = edits
        self._table.show(dataset)
        self.query(".preamble").refresh(layout=True)
        self.app.refresh_bindings()

    def _detail(self, width: int, look: Look) -> list[Text]:
        table, rows = self._table, 7 if self.app.size.height >= ROOMY_HEIGHT else 4
        variable, plot = table.current, width * 2 // 5
        rest = width - plot - 3
        place = f"{table.cursor + 1}/{len(table.lines)}  "
        if len(family := table.lines[table.cursor]) > 1:
            names = clip(look("family_members", names=[each.label for each in family[:100]]), width * rows)
            lines = wrap(place + look("family_folded", count=len(family)), width, "bold")
            lines += wrap(variable.reason.text(look.language), width) + wrap(names, width, look.ink.aside)
            return (lines + [Text()] * rows)[:rows]
        lines = wrap(
            place
            + printable(
                "  ".join(filter(None, (variable.short, variable.declared.alias, variable.name, variable.description)))
            ),
            rest,
            "bold",
        )[: rows // 2]
        lines += wrap(variable.reason.text(look.language), rest)
        lines += wrap(
            clip(_levels(variable, look) if variable in table.measured else "", rest * rows), rest, look.ink.aside
        )
        bars = bars_of(variable) if variable in table.measured else []
        drawn = beside([lines[:rows], histogram(bars, plot, look, rows)], (rest, plot), 3)
        return drawn + [Text()] * (rows - len(drawn))

    def words(self) -> str:
        return self.look("variable_terms")


def _levels(variable: Variable, look: Look) -> str:
    if not variable.levels:
        examples = [] if bars_of(variable) else variable.examples
        return look("for_example", values=examples) if examples else ""
    if variable.type == "ordinal":
        return look("level_order", levels=" < ".join(variable.levels))
    return look("levels", levels=variable.levels)


def _edited(dataset: Dataset, edits: list[Edit]) -> tuple[Dataset, list[WizardError]]:
    """With every edit that the data allow."""
    refusals = []
    for edit in edits:
        try:
            dataset = dataset.edit(edit)
        except WizardError as error:
            refusals.append(error)
    return dataset, refusals


def _needed(dataset: Dataset, proposed: Dataset) -> list[Edit]:
    """A variable that is back as it was proposed needs no edit, unless its own displaced another's role."""
    made: list[Any] = list(dataset.edits[len(proposed.edits) :])
    weighting = [edit for edit in made if isinstance(edit, SetWeights)]
    plain = all(
        isinstance(edit, SetType | SetRole | SetWeights) and getattr(edit, "role", "") != "label" for edit in made
    )
    if not plain or (weighting and proposed.names("weight")) or len({edit.variable for edit in weighting}) > 1:
        return made
    return [edit for edit in made if not _same(dataset, proposed, edit.variable)]


def _same(first: Dataset, second: Dataset, name: str) -> bool:
    one, other = first.variables[name], second.variables[name]
    return (one.coding, one.role) == (other.coding, other.role)
