"""What a row is, and which columns define the groups."""

from contextlib import suppress
from typing import Any, Literal

import msgspec

from engines.core.progress import Tick
from wizard.analysis.state import State, need
from wizard.analysis.topics.declaring import facts_of
from wizard.analysis.topics.table import keep_types, types_evidence, with_given
from wizard.data.dataset import Dataset
from wizard.data.roles.families import find_families, questionnaire_edits, with_roles
from wizard.data.screen.rows import find_reshaping
from wizard.data.transforms import edits as ed
from wizard.data.transforms.reshaping import NoCases
from wizard.errors import WizardError
from wizard.flow.prompt import Choice, Offer
from wizard.flow.questions import one_of
from wizard.flow.schema import Node
from wizard.flow.settings import whole
from wizard.flow.vocabulary import Evidence, Fact, Question, Setting, Step, Vocabulary
from wizard.locales import Message

NEEDED = {"lca": (True,), "mixed": (True, False)}  # whether a method needs categorical variables, or continuous ones


def look_at_rows(state: State, tick: Tick) -> State:
    """A matrix has no cases, and the columns that the user has named must outlast the reshaping."""
    return _previewing(state, None if state.data.matrix else find_reshaping(state.dataset))


def _previewing(state: State, edit: ed.Reshaping | None) -> State:
    reshaped = None
    with suppress(NoCases):
        reshaped = state.dataset.edit(edit) if edit else None
    given = state.settings["variables"]
    if reshaped and not _has(reshaped, given) and _has(state.dataset, given):
        return state.with_data(Message("variables.not_reshaped", remedy=ed.describe(reshaped.edits[-1])), reshaped=None)
    return state.with_data(reshaped=reshaped)


def _has(dataset: Dataset, names: list[str]) -> bool:
    try:
        return all(map(dataset.variable, names))
    except WizardError:
        return False


def rows_evidence(state: State) -> Evidence:
    reshaped = state.data.reshaped
    return {"reshaping": reshaped and reshaped.edits[-1], "cases": reshaped and reshaped.table.n_rows}


def keep_reshaping(state: State, logged: Evidence, tick: Tick) -> State:
    edit = msgspec.convert(logged["reshaping"], ed.Reshaping | None)
    return state if edit == rows_evidence(state)["reshaping"] else _previewing(state, edit)


def reshape_table(state: State, tick: Tick) -> State:
    return state.with_data(dataset=need(state.data.reshaped, "reshaping"), reshaped=None)


def propose_roles(state: State, tick: Tick) -> State:
    given, before = state.settings["variables"], state.dataset
    dataset = with_given(before.edit(*questionnaire_edits(before)), given)
    tick(0.5)
    dataset, number = with_roles(dataset, bool(given)), state.settings["family"]
    families = None if given else find_families(dataset, NEEDED.get(state.settings["method"], ()))
    if families and number > max(len(families.choices), 1):
        raise WizardError("variables.no_such_family", number=number, families=[each.title for each in families.choices])
    dataset = families.take(number) if families else dataset
    return state.with_data(dataset=dataset, unproposed=before, families=families, reshaped=None)


def offer_families(state: State, node: Node) -> Offer:
    families, number = need(state.data.families, "families").choices, state.settings["family"]
    choices = tuple(
        Choice(str(at), Message("variables.family_choice", family=each.title), each.examples)
        for at, each in enumerate(families, 1)
    )
    return Offer(
        "choice", str(number), Message("variables.family_given" if number > 1 else "variables.family_first"), choices
    )


def take_family(state: State, node: Node, offer: Offer, value: Any) -> tuple[Any, State]:
    number = one_of(offer, node, value)
    if number == offer.recommended:
        return number, state
    return number, state.with_data(dataset=need(state.data.families, "families").take(int(number)))


def roles_evidence(state: State) -> Evidence:
    before = need(state.data.unproposed, "dataset")
    return {"edits": state.dataset.edits[len(before.edits) :], "columns": types_evidence(state)["columns"]}


def keep_roles(state: State, logged: Evidence, tick: Tick) -> State:
    edits = msgspec.convert(logged["edits"], tuple[ed.Edit, ...])
    if edits != roles_evidence(state)["edits"]:
        state = state.with_data(dataset=with_roles(need(state.data.unproposed, "dataset").edit(*edits), True))
    return keep_types(state, logged, tick)


of_reshaped = facts_of("data.reshaped")
TOPIC: Vocabulary[State] = Vocabulary(
    settings={"family": Setting(whole(1, 1_000))},
    steps={
        "look_at_rows": Step(look_at_rows, rows_evidence, keep_reshaping),
        "reshape_table": Step(reshape_table, types_evidence, keep_types),
        "propose_roles": Step(propose_roles, roles_evidence, keep_roles),
    },
    facts={
        "reshaping": of_reshaped(
            Literal["spread", "repeated", "one_period", "summarise"], lambda data: data.edits[-1].__struct_config__.tag
        ),
        "cases": of_reshaped(int, lambda dataset: dataset.table.n_rows),
        "case_column": of_reshaped(str, lambda dataset: dataset.edits[-1].key),
        "remedy": of_reshaped(str, lambda dataset: ed.describe(dataset.edits[-1])),
        "families": Fact(int, lambda state: len(state.data.families.choices) if state.data.families else 0),
    },
    questions={"families": Question(offer_families, take_family)},
    sections={"reshaped": lambda state: state.data.reshaped},
)
