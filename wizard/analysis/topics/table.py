"""Getting the table ready."""

from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace
from typing import Any, Literal

import msgspec
import numpy as np

from engines.core.progress import Tick
from engines.mixture.rows import redundant_columns
from wizard.analysis.matrices import Matrix, find_matrix
from wizard.analysis.prepared import Prepared
from wizard.analysis.state import State, need
from wizard.analysis.topics.declaring import facts_of
from wizard.data.dataset import Dataset, prepare
from wizard.data.screen.concerns import find_concerns
from wizard.data.screen.question import Concern
from wizard.data.screen.rows import find_reshaping
from wizard.data.table import some
from wizard.data.thresholds import Thresholds
from wizard.data.transforms.edits import (
    Divide,
    DropVariable,
    Edit,
    LeaveOutRows,
    SetRole,
    SetType,
    describe,
    portable,
    subjects,
)
from wizard.errors import WizardError
from wizard.flow.prompt import Choice, Offer
from wizard.flow.questions import departures, read_answer, ticked
from wizard.flow.schema import Node
from wizard.flow.settings import SHARE, number, whole
from wizard.flow.vocabulary import Evidence, Fact, Question, Setting, Step, Vocabulary
from wizard.locales import Message

FEWEST_ROWS = 3  # two rows divide only one way


def type_variables(state: State, tick: Tick) -> State:
    table = state.request.table
    if table.n_rows < FEWEST_ROWS:
        raise WizardError("walk.too_few_rows", rows=table.n_rows, fewest=FEWEST_ROWS)
    edits, settings = state.request.edits, state.settings
    dataset = prepare(table, Thresholds.of(settings)).edit(*(edit for edit in edits if not isinstance(edit, Divide)))
    tick(0.9)
    # The variables that were given may be those of the reshaped table.
    with (
        suppress(WizardError) if state.request.settings.get("variables") and find_reshaping(dataset) else nullcontext()
    ):
        dataset = with_given(dataset, settings["variables"])
    dataset = dataset.edit(*(edit for edit in edits if isinstance(edit, Divide)))
    found = None if settings["variables"] else find_matrix(dataset)
    notices, matrix = [found] if isinstance(found, Message) else [], found if isinstance(found, Matrix) else None
    return state.with_data(*notices, dataset=dataset, matrix=matrix, concerns=(), prepared=None, grouping=None)


def with_given(dataset: Dataset, names: Sequence[str]) -> Dataset:
    """Only these define the groups, or what was made from them."""
    chosen = {dataset.variable(name).name for name in names}
    for step in dataset.derivations:
        if sources := chosen & {each.coding.name for each in step.inputs}:
            chosen = chosen - sources | set(step.names)
    roles = {name: variable.role for name, variable in dataset.variables.items()} if chosen else {}
    return dataset.edit(
        *(DropVariable(name) for name, role in roles.items() if role == "define" and name not in chosen),
        *(
            SetRole(name, "define")
            for name, role in roles.items()
            if role not in ("define", "weight") and name in chosen
        ),
    )


def types_evidence(state: State) -> Evidence:
    columns = {name: f"{variable.type}, {variable.role}" for name, variable in state.dataset.variables.items()}
    return {"n_rows": state.request.table.n_rows, "columns": columns}


def keep_types(state: State, logged: Evidence, tick: Tick) -> State:
    """A column that is gone, or can no longer take its type, is left to show as a difference."""
    dataset = state.dataset
    for name, both in dict(logged["columns"]).items():
        kind, role = str(both).split(", ")
        if name in dataset.variables and (
            kind == dataset.variables[name].type or kind in dataset.variables[name].types
        ):
            dataset = dataset.retyped(name, kind, role)  # type: ignore[arg-type]
    return state.with_data(dataset=dataset)


def offer_variables(state: State, node: Node) -> Offer:
    dataset = state.dataset
    kinds = [dataset.variables[name].type for name in dataset.names("define")]
    counts = {kind: kinds.count(kind) for kind in ("continuous", "ordinal", "nominal")}
    others = len(dataset.variables) - len(kinds)
    return Offer("variables", [], Message("walk.proposed_variables", defining=len(kinds), others=others, **counts))


def take_variables(state: State, node: Node, offer: Offer, value: Any) -> tuple[Any, State]:
    edits = read_answer(value, list[Edit], node)
    plain = msgspec.json.decode(msgspec.json.encode(edits))
    return plain, state.with_data(dataset=state.dataset.edit(*edits), concerns=(), prepared=None)


def portable_edits(value: Any, recommended: Any) -> Any:
    return msgspec.json.decode(msgspec.json.encode(portable(msgspec.convert(value, list[Edit]))))


def screen_table(state: State, tick: Tick) -> State:
    return state.with_data(concerns=find_concerns(state.dataset))


def screen_evidence(state: State) -> Evidence:
    concerns = state.data.concerns
    return {"concerns": [each.id for each in concerns], "edits": {each.id: each.edits for each in concerns}}


def keep_concerns(state: State, logged: Evidence, tick: Tick) -> State:
    """The logged questions, with the logged edits. Where a log lacks those, they are today's."""
    today, concerns = {each.id: each for each in state.data.concerns}, []
    for name in map(str, logged["concerns"]):
        concern = today.get(name) or Concern(name, Message("walk.plain", text=name), (), False)
        edits = msgspec.convert(dict(logged["edits"]).get(name, concern.edits), tuple[Edit, ...])
        as_logged = Concern(name, Message("concerns.as_logged", edits=some(map(describe, edits))), edits, True)
        concerns.append(concern if edits == concern.edits else as_logged)
    return state.with_data(concerns=tuple(concerns))


def offer_concerns(state: State, node: Node) -> Offer:
    choices = tuple(
        Choice(each.id, each.question, blocked=None if each.edits else Message("walk.only_informs"))
        for each in state.data.concerns
    )
    defaults = {each.id: bool(each.accept) for each in state.data.concerns if each.edits}
    return Offer("checklist", defaults, Message("walk.safe_defaults"), choices)


def take_concerns(state: State, node: Node, offer: Offer, value: Any) -> tuple[Any, State]:
    answers = ticked(offer, node, value)
    dataset = state.dataset
    for concern in (each for each in state.data.concerns if answers.get(each.id)):
        # One may be about a variable that an earlier one, which was declined, would have made.
        dataset = dataset.edit(*(edit for edit in concern.edits if set(subjects(edit)) <= dataset.variables.keys()))
    return answers, state.with_data(dataset=dataset)


def encode_table(state: State, tick: Tick) -> State:
    return encoded(state, state.dataset).with_data(unrepaired=None)


def encoded(state: State, dataset: Dataset) -> State:
    """The state with this dataset encoded. Every fit goes, since criteria of different tables do not compare."""
    settings = state.settings
    species = all(each.content == "abundance" and each.type == "continuous" for each in dataset.having("define"))
    abundances = species and settings["hellinger"] and len(dataset.selection[0]) > 1
    table = Prepared(
        dataset.encode(), settings["standardize"], by_content=not settings["file_order"], abundances=abundances
    )
    if not table.has_variables:
        if table.encoded.constant:
            raise WizardError("walk.constant", names=some(table.encoded.constant))
        reasons = [Message("walk.left_because", name=name, reason=v.reason) for name, v in dataset.variables.items()]
        raise WizardError("walk.no_variables").with_details(reasons[:10])
    if table.encoded.n_used < FEWEST_ROWS and table.size < FEWEST_ROWS:
        raise WizardError("walk.too_few_rows", rows=table.encoded.n_used, fewest=FEWEST_ROWS)
    return state.without_advice().with_data(dataset=dataset, prepared=table)


def edited(state: State, edits: list[Edit]) -> State:
    return encoded(state, state.dataset.edit(*edits)) if edits else state


def encoding_evidence(state: State) -> Evidence:
    """Enough of each variable for a replay to name the one that has changed."""
    table = state.prepared.encoded
    counts = [np.bincount(column[column >= 0]) for column in table.codes.T]
    return {
        "n_used": table.n_used,
        "left_out": {reason: len(rows) for reason, rows in table.left_out.items()},
        "mean": dict(zip(table.continuous_names, state.prepared.scaling.centre, strict=True)),
        "level_counts": dict(zip(table.categorical_names, counts, strict=True)),
    }


def keep_numbers(state: State, tick: Tick) -> State:
    """Ratings count as scores, and nominal variables only describe. With nothing else, two answers count as scores."""
    items, variables = state.prepared.encoded.categorical_names, state.dataset.variables
    scored = [name for name in items if variables[name].type == "ordinal" and "continuous" in variables[name].types]
    paired = [] if scored or state.prepared.p else [name for name in items if len(variables[name].levels) == 2]
    ordering = [SetType(name, "ordinal") for name in paired if "continuous" not in variables[name].types]
    scored += paired
    dropped = [name for name in items if name not in scored]
    state = edited(state, [*ordering, *(SetType(name, "continuous") for name in scored), *map(DropVariable, dropped)])
    return state.with_data(*_notice("walk.scored", scored), *_notice("walk.only_describe", dropped))


def keep_items(state: State, tick: Tick) -> State:
    dropped = state.prepared.encoded.continuous_names
    return edited(state, [*map(DropVariable, dropped)]).with_data(*_notice("walk.only_describe", list(dropped)))


def drop_redundant(state: State, tick: Tick) -> State:
    table = state.prepared.encoded
    names = [table.continuous_names[j] for j in np.flatnonzero(redundant_columns(table.continuous))]
    return edited(state, [SetRole(name, "none") for name in names]).with_data(*_notice("walk.redundant", names))


def take_distances(state: State, tick: Tick) -> State:
    """The table is a distance matrix: every row is a case, and no column is a variable."""
    matrix = need(state.data.matrix, "matrix")
    if state.dataset.weight_kind:
        raise WizardError("walk.tree_weights")
    dataset = replace(state.dataset.edit(*(SetRole(name, "none") for name in matrix.names)), edits=())
    n = dataset.table.n_rows
    nothing = replace(
        dataset.encode(), continuous=np.empty((n, 0)), codes=np.empty((n, 0), np.int8), rows=np.arange(n), left_out={}
    )
    state = state.with_data(dataset=dataset, prepared=Prepared(nothing, False, matrix.values))
    return state.with_settings(method="hierarchical")


def leave_out_outliers(state: State, tick: Tick) -> State:
    rows = state.prepared.encoded.rows[need(state.found.assessment, "assessment").outlying_rows]
    return encode_table(state.with_data(dataset=state.dataset.edit(_outliers(rows.tolist()))), tick)


def outlier_evidence(state: State) -> Evidence:
    return {**encoding_evidence(state), "rows": getattr(state.dataset.edits[-1], "rows", ())}


def keep_outliers(state: State, logged: Evidence, tick: Tick) -> State:
    if "rows" not in logged:
        return state
    before = replace(state.dataset, edits=state.dataset.edits[:-1])
    return encoded(state, before.edit(_outliers(msgspec.convert(logged["rows"], list[int]))))


def _outliers(rows: list[int]) -> LeaveOutRows:
    return LeaveOutRows(tuple(sorted(rows)), "outlier")


def _notice(key: str, names: list[str]) -> list[Message]:
    return [Message(key, names=some(names, 8))] if names else []


def _numeric_variables(dataset: Dataset) -> int:
    return sum(dataset.variables[name].type != "nominal" for name in dataset.names("define"))


of_dataset, of_table = facts_of("data.dataset"), facts_of("data.prepared")
TOPIC: Vocabulary[State] = Vocabulary(
    settings={
        "goal": Setting(Literal["auto", "rows", "distances", "variables", "regression"]),
        "variables": Setting(list[str]),
        "standardize": Setting(bool),
        "file_order": Setting(bool),
        "hellinger": Setting(bool),
        "battery_share": Setting(SHARE),
        "many_levels": Setting(whole(2, 1_000)),
        "mostly_missing": Setting(SHARE),
        "battery_items": Setting(whole(3, 20_000)),
        "log_spread": Setting(number(0)),
        "outlier_fence": Setting(number(2)),
        "large_n": Setting(whole(0, 10**9)),
    },
    steps={
        "type_variables": Step(type_variables, types_evidence, keep_types, reads=True),
        "screen_table": Step(screen_table, screen_evidence, keep_concerns),
        "encode_table": Step(encode_table, encoding_evidence, reads=True),
        "keep_numbers": Step(keep_numbers, encoding_evidence),
        "keep_items": Step(keep_items, encoding_evidence),
        "drop_redundant": Step(drop_redundant, encoding_evidence),
        "take_distances": Step(take_distances),
        "leave_out_outliers": Step(leave_out_outliers, outlier_evidence, keep_outliers),
    },
    facts={
        "file_rows": Fact(int, lambda state: state.request.table.n_rows),
        "file_columns": Fact(int, lambda state: len(state.request.table.names)),
        "matrix": Fact(
            Literal["none", "distances", "correlations"], lambda s: s.data.matrix.kind if s.data.matrix else "none"
        ),
        "concerns": Fact(int, lambda state: len(state.data.concerns)),
        "numeric_variables": of_dataset(int, _numeric_variables),
        "weights": of_dataset(Literal["none", "frequency", "sampling"], lambda data: data.weight_kind or "none"),
        "rows": of_table(int, lambda table: table.size),
        "abundances": of_table(bool, lambda table: table.abundances),
        "incomplete_share": of_table(float, lambda table: float(np.isnan(table.encoded.continuous).any(axis=1).mean())),
        "continuous_variables": of_table(int, lambda table: table.p),
        "categorical_variables": of_table(int, lambda table: len(table.n_levels)),
        "rating_share": of_table(float, lambda table: sum(table.encoded.ordinal) / max(len(table.encoded.names), 1)),
        "usable_as_scores": of_table(int, lambda table: table.p + sum(table.encoded.ordinal) + table.n_levels.count(2)),
        "usable_as_numbers": of_table(int, lambda table: table.p + sum(table.encoded.ordinal)),
    },
    questions={
        "variables": Question(offer_variables, take_variables, portable_edits),
        "concerns": Question(offer_concerns, take_concerns, departures),
    },
    sections={"data": lambda state: state.data.dataset},
)
