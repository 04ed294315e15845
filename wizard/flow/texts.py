"""Putting the entries of a flow's `texts` in their places, so that the routing can be read without them."""

from collections.abc import Mapping
from typing import Any

from wizard.errors import WizardError

Texts = Mapping[str, Mapping[str, Any]]
TEXT_KEYS = ("text", "about", "means", "because", "otherwise")


def with_texts(name: str, node: Any, texts: Texts) -> Any:
    """A node as it was read. Its own entry has its id, and an option's is named as in `method.gmm`."""
    if not isinstance(node, dict):
        return node
    node = _titled(node, name, "about", texts)
    if isinstance(options := node.get("options"), dict):
        node["options"] = {
            key: _titled(option, f"{node.get('ask')}.{key}", "means", texts) if isinstance(option, dict) else option
            for key, option in options.items()
        }
    return _filled(node, texts)


def _titled(part: dict[str, Any], default: str, longer: str, texts: Texts) -> dict[str, Any]:
    """The entry that gives a title gives the `longer` text too."""
    name = part.get("text", default)
    if not isinstance(name, str):
        return dict(part)
    entry = texts.get(name, {})
    return {"text": name, **({longer: entry["about"]} if "about" in entry else {}), **part}


def _filled(part: Any, texts: Texts) -> Any:
    if isinstance(part, list):
        return [_filled(each, texts) for each in part]
    if not isinstance(part, dict):
        return part
    return {
        key: _entry(value, texts) if key in TEXT_KEYS and isinstance(value, str) else _filled(value, texts)
        for key, value in part.items()
    }


def _entry(name: str, texts: Texts) -> dict[str, Any]:
    if name not in texts:
        raise WizardError("flow.unknown_text", name=name)
    return {key: value for key, value in texts[name].items() if key != "about"}
