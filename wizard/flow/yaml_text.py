"""Small YAML files that a person wrote: a flow, or answers."""

from functools import lru_cache
from pathlib import Path
from typing import Any

import yaml

from wizard.errors import WizardError
from wizard.locales import Message

# Each is over ten times what the bundled flow needs.
MOST_BYTES = 1_000_000
MOST_ITEMS = 200_000
MOST_DEPTH = 20
# Every scalar stays text until its place gives it a type; otherwise YAML reads an option named `no` as false.
TextLoader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def read_text(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise WizardError("flow.unreadable", path=str(path), reason=error.strerror) from None
    except UnicodeDecodeError:
        raise WizardError("flow.not_utf8", path=str(path)) from None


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
