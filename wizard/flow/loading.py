"""From the text of a flow file to a Flow, or to a list of everything wrong with it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import msgspec

from wizard.errors import WizardError
from wizard.flow import settings
from wizard.flow.schema import FORMAT, Node
from wizard.flow.texts import with_texts
from wizard.flow.validation import find_faults
from wizard.flow.vocabulary import Vocabulary, joined
from wizard.flow.yaml_text import parse_yaml, read_text
from wizard.locales import Message
from wizard.migration.flows import EARLIER_SETTINGS, renamed

BUNDLED = Path(__file__).resolve().parents[2] / "flow.yaml"


@dataclass(frozen=True, eq=False)
class Flow:
    source: str
    start: str
    settings: Mapping[str, Any]
    nodes: Mapping[str, Node]
    vocabulary: Vocabulary[Any]


class _Document(msgspec.Struct, forbid_unknown_fields=True):
    nodes: dict[str, Any]
    format: int = 1
    start: str | None = None
    settings: dict[str, Any] = {}
    texts: dict[str, dict[str, Any]] = {}


@lru_cache(maxsize=8)
def parse(source: str, vocabulary: Vocabulary[Any], logged: bool, earlier: Vocabulary[Any]) -> Flow:
    """A flow that was `logged` has been walked already, so a condition in it that can never hold is let pass.

    One of an `earlier` format may name those words too.
    """
    content, repeats = parse_yaml(source)
    faults = list(repeats)
    try:
        document = msgspec.convert(content, _Document, strict=False)
    except msgspec.ValidationError as error:
        raise _faulty([*faults, Message("flow.malformed", problem=str(error))]) from None
    if document.format > FORMAT:
        raise WizardError("flow.newer", found=document.format, known=FORMAT)
    values, defaults = {}, _bundled_settings()
    if document.format < FORMAT:
        vocabulary, defaults = joined([vocabulary, earlier]), defaults | EARLIER_SETTINGS
    # A flow names only the settings that it changes, so that it still opens when a release adds one.
    for name, value in {**defaults, **document.settings}.items():
        try:
            given = settings.within_bounds(name, value, vocabulary) if logged else value
            values[name] = settings.parse(name, given, vocabulary)
        except WizardError as error:
            values[name] = None
            faults.append(error.message)
    nodes: dict[str, Node | None] = {}
    for name, body in document.nodes.items():
        nodes[name] = None
        try:
            current = renamed(body) if document.format < FORMAT else body
            nodes[name] = msgspec.convert(with_texts(name, current, document.texts), Node, strict=False)
        except msgspec.ValidationError as error:
            faults.append(Message("flow.malformed_node", node=name, problem=str(error)))
        except WizardError as error:
            faults.append(Message("flow.at_node", node=name, fault=error.message))
    start = document.start or next(iter(nodes), "")
    if faults := faults + find_faults(start, nodes, values, vocabulary, strict=not logged):
        raise _faulty(faults)
    return Flow(source, start, values, {name: node for name, node in nodes.items() if node}, vocabulary)


def _faulty(faults: list[Message]) -> WizardError:
    return WizardError("flow.faults", count=len(faults)).with_details(faults)


@cache
def _bundled_settings() -> dict[str, Any]:
    return parse_yaml(read_text(BUNDLED))[0]["settings"]
