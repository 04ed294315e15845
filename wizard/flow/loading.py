"""From the text of a flow file to a Flow, or to a list of everything wrong with it."""

from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import msgspec
import yaml

from wizard.errors import WizardError
from wizard.flow import settings
from wizard.flow.schema import FORMAT, Flow, Node
from wizard.flow.validation import find_faults
from wizard.locales import Message

BUNDLED = Path(__file__).resolve().parents[2] / "flow.yaml"
MOST_BYTES = 1_000_000
MOST_ITEMS = 200_000
MOST_DEPTH = 20
# Every scalar stays text until its place gives it a type; otherwise YAML reads an option named `no` as false.
TextLoader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


class _Document(msgspec.Struct, forbid_unknown_fields=True):
    nodes: dict[str, Any]
    format: int = FORMAT
    start: str | None = None
    settings: dict[str, Any] = {}


def load_flow(path: Path | str | None = None) -> Flow:
    return parse_flow(read_text(Path(path or BUNDLED)))


def read_text(path: Path) -> str:
    """A small text file that a person wrote: a flow, or answers."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise WizardError("flow.unreadable", path=str(path), reason=error.strerror) from None
    except UnicodeDecodeError:
        raise WizardError("flow.not_utf8", path=str(path)) from None


@lru_cache(maxsize=8)
def parse_flow(source: str) -> Flow:
    content, repeats = parse_yaml(source)
    faults = list(repeats)
    try:
        document = msgspec.convert(content, _Document, strict=False)
    except msgspec.ValidationError as error:
        raise _faulty([*faults, Message("flow.malformed", problem=str(error))]) from None
    if document.format > FORMAT:
        raise WizardError("flow.newer", found=document.format, known=FORMAT)

    values = {}
    # A flow names only the settings that it changes, so that it still opens when a release adds one.
    for name, value in {**_bundled_settings(), **document.settings}.items():
        try:
            values[name] = settings.parse(name, value)
        except WizardError as error:
            values[name] = None
            faults.append(error.message)
    nodes: dict[str, Node | None] = {}
    for name, body in document.nodes.items():
        try:
            nodes[name] = msgspec.convert(body, Node, strict=False)
        except msgspec.ValidationError as error:
            nodes[name] = None
            faults.append(Message("flow.malformed_node", node=name, problem=str(error)))
    start = document.start or next(iter(nodes), "")
    if faults := faults + find_faults(start, nodes, values):
        raise _faulty(faults)
    return Flow(source, start, values, {name: node for name, node in nodes.items() if node})


@lru_cache(maxsize=2)
def parse_yaml(source: str) -> tuple[Any, tuple[Message, ...]]:
    """The content, all as text, and a fault for each repeated key, of which PyYAML would silently keep the last."""
    if len(source) > MOST_BYTES:
        raise WizardError("flow.too_large")
    try:
        depth = 0
        for event in yaml.parse(source, TextLoader):  # libyaml's composer recurses without a limit
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > MOST_DEPTH:
                raise WizardError("flow.too_large")
        loader = TextLoader(source)
        root = loader.get_single_node()
        faults = _repeated_keys(root)
        return loader.construct_document(root) if root else None, tuple(faults)
    except (yaml.YAMLError, UnicodeError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", None) or str(error)
        raise WizardError("flow.not_yaml", line=mark.line + 1 if mark else 1, problem=problem) from None


def _faulty(faults: list[Message]) -> WizardError:
    return WizardError("flow.faults", count=len(faults)).with_details(faults)


def _repeated_keys(root: yaml.Node | None) -> list[Message]:
    faults, waiting, items, characters = {}, [root], 1, 0
    while waiting:
        node = waiting.pop()
        children = []
        if isinstance(node, yaml.MappingNode):
            seen = set()
            for key, value in node.value:
                if isinstance(key, yaml.ScalarNode):
                    if key.value in seen:
                        faults[key] = Message("flow.repeated_key", name=key.value, line=key.start_mark.line + 1)
                    seen.add(key.value)
                children += [key, value]
        elif isinstance(node, yaml.SequenceNode):
            children = node.value
        elif node:
            characters += len(node.value)
        # Aliases are counted each time they are used, which is what a few lines could multiply into gigabytes.
        items += len(children)
        if items > MOST_ITEMS or characters > 5 * MOST_BYTES:
            raise WizardError("flow.too_large")
        waiting += children
    return list(faults.values())


@cache
def _bundled_settings() -> dict[str, Any]:
    return parse_yaml(read_text(BUNDLED))[0]["settings"]
