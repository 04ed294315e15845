"""A question that shows some settings as a form."""

from wizard.flow.prompt import Field, Offer
from wizard.flow.schema import Node
from wizard.flow.settings import TYPES, choices
from wizard.flow.state import State, need
from wizard.flow.steps.follow_up import describing_names
from wizard.locales import Message, catalogue


def offer(state: State, node: Node) -> Offer:
    values = {name: state.settings[name] for name in node.fields}
    fields = tuple(_field(state, name) for name in node.fields)
    return Offer("form", values, Message("walk.form_unchanged"), fields=fields)


def _field(state: State, name: str) -> Field:
    known = name in catalogue("en", "settings")
    label = Message(f"settings.{name}") if known else Message("walk.plain", text=name)
    if name == "names":
        return Field(name, "texts", label, tuple(str(c + 1) for c in range(need(state.solution, "solution").k)))
    if name == "predictors":
        return Field(name, "several", label, tuple(describing_names(state)))
    if name in ("regression_y", "regression_x"):
        variables = need(state.dataset, "dataset").variables.values()
        return Field(name, "one", label, tuple(v.name for v in variables if v.type in ("continuous", "ordinal")))
    if choices(name):
        return Field(name, "one", label, choices(name))
    return Field(name, "flag" if TYPES.get(name) is bool else "text", label)
