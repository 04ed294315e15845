"""Steps that make an over-parameterised latent class model fit."""

from dataclasses import replace
from typing import Any

from engines.mixture.family import count_parameters
from engines.mixture.repair import Design, Step, plan, remedies
from engines.progress import Tick, portion
from wizard.data.edits import DropVariable, MergeLevels
from wizard.flow.findings import Repair
from wizard.flow.material import Material
from wizard.flow.state import State, need
from wizard.flow.steps.table import encoded
from wizard.locales import Message


def parameters_at(material: Material, k: int) -> int:
    """Of the simplest model that will be compared at this k: continuous variables have one variance each."""
    return count_parameters(k, material.n_levels, material.p, "diag_equal" if material.p else None)


def plan_repair(state: State, tick: Tick) -> State:
    material, k = need(state.material, "material"), need(state.search, "search").k
    table = material.encoded
    design = Design(
        table.codes,
        material.n_levels,
        table.ordinal,
        k,
        state.settings["min_rows_per_parameter"],
        table.weights,
        parameters_at(material, k) - count_parameters(k, material.n_levels),
        material.scaled if material.p else None,
    )
    found = plan(design, portion(tick, 0, 2))
    steps = found.steps if found else ()
    planned = set(map(step_id, steps))
    others = tuple(step for step in remedies(design, tick=portion(tick, 1, 2)).steps if step_id(step) not in planned)
    return replace(state, repair=Repair(steps, others, steps), unrepaired=replace(state, unrepaired=None))


def plan_evidence(state: State) -> dict[str, Any]:
    return {"plan": list(map(step_id, need(state.repair, "repair").plan))}


def step_id(step: Step) -> str:
    return f"drop:{step.item}" if step.action == "drop" else f"merge:{step.item}:{step.level}:{step.into}"


def describe_step(material: Material, step: Step) -> Message:
    table = material.encoded
    facts = {
        "variable": table.categorical_names[step.item],
        "before": step.parameters_before,
        "after": step.parameters_after,
        "loss": step.loss,
    }
    if step.level is None or step.into is None:
        return Message("walk.remedy_drop", **facts)
    levels = table.levels[step.item]
    return Message("walk.remedy_merge", level=levels[step.level], into=levels[step.into], share=step.share, **facts)


def merge_levels(state: State, tick: Tick) -> State:
    dataset, table = need(state.dataset, "dataset"), need(state.material, "material").encoded
    before = dataset
    for step in need(state.repair, "repair").chosen:
        if step.level is not None and step.into is not None:
            name = table.categorical_names[step.item]
            # A level's label changes when it is merged, but the answers that it stands for do not.
            answer = {level.label: level.answers[0] for level in before.variables[name].coding.levels}
            label = {key: level.label for level in dataset.variables[name].coding.levels for key in level.answers}
            level, into = (label[answer[table.levels[step.item][index]]] for index in (step.level, step.into))
            if level != into:
                dataset = dataset.edit(MergeLevels(name, level, into))
    return replace(state, dataset=dataset)


def drop_variables(state: State, tick: Tick) -> State:
    names = need(state.material, "material").encoded.categorical_names
    drops = [DropVariable(names[step.item]) for step in need(state.repair, "repair").chosen if step.action == "drop"]
    state = replace(state, dataset=need(state.dataset, "dataset").edit(*drops))
    return state.noticing(Message("walk.dropped", names=[drop.variable for drop in drops]))


def encode_repaired(state: State, tick: Tick) -> State:
    return encoded(state, need(state.dataset, "dataset"))


def undo_repair(state: State, tick: Tick) -> State:
    """The repaired table wanted no more classes than the whole one could hold, so nothing need be lost."""
    before = need(state.unrepaired, "repair")
    return replace(before, search=replace(need(before.search, "search"), confirmed=True), repair=None)
