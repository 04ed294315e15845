"""Every message key that the source can ask for, found in its syntax. A key that cannot be worked out is an error."""

import ast
import re
from itertools import product
from pathlib import Path

import wizard

# What takes a key: the text that it puts before the key, and the key's place among its arguments.
CALLERS = dict.fromkeys(("Message", "WizardError", "NoCases", "Unwritable", "say", "_notice"), ("", 0))
CALLERS |= dict.fromkeys(("w", "paragraph", "bullets"), ("results.", 0))
CALLERS |= dict.fromkeys(("look", "Dialog", "Problem", "Ask", "Pick", "PickSome", "_pick", "Reading"), ("tui.", 0))
CALLERS |= {"header": ("results.column_", slice(None)), "differs": ("", 1), "listed": ("", 1)}
CALLERS |= {"terms": ("tui.", 0)}
ADDED = {"_notice": {"names"}, "listed": {"count", "k"}}  # the values that a caller supplies itself


class Unresolved(Exception):
    pass


def uses(domains):
    """Each call's place, the keys that it can name or else None, and the names of the values that it passes.

    `domains` gives what the holes of an f-string can hold, by its text, or by its text with `{}` for each hole.
    """
    for path in sorted(Path(wizard.__file__).parent.rglob("*.py")):
        tree = ast.parse(path.read_text(encoding="utf-8"))
        for scope, call in _calls(tree, tree):
            name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
            if name == "plain" and path.parent.name == "views":
                name = "w"
            if (
                name == "__init__"
                and "tui" in path.parts
                and any(isinstance(each, ast.Constant) for each in call.args[:1])
            ):
                name = "Dialog"
            if name not in CALLERS or (CALLERS[name][0] == "tui." and "tui" not in path.parts):
                continue
            prefix, at = CALLERS[name]
            for argument in call.args[at] if isinstance(at, slice) else call.args[at : at + 1]:
                place = f"{path.name}: {prefix}{ast.unparse(argument)}"
                try:
                    keys = _strings(argument, scope, tree, prefix, domains.get(place), domains)
                except Unresolved:
                    keys = None
                yield place, keys, {keyword.arg for keyword in call.keywords} | ADDED.get(name, set())


def _calls(node, scope):
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Call):
            yield scope, child
        yield from _calls(
            child, child if isinstance(child, ast.FunctionDef) and isinstance(scope, ast.Module) else scope
        )


def _strings(node, scope, module, prefix, listed, domains):
    def of(inner, before=prefix):
        return _strings(inner, scope, module, before, None, domains)

    if listed is not None:
        return [prefix + each for each in listed]
    match node:
        case ast.Constant(value=str() as text):
            return [prefix + text]
        case ast.IfExp():
            return of(node.body) + of(node.orelse)
        case ast.JoinedStr():
            shape = prefix + "".join(each.value if isinstance(each, ast.Constant) else "{}" for each in node.values)
            shape = spelt if (spelt := prefix + ast.unparse(node)[2:-1]) in domains else shape
            if shape in domains:
                holes = re.sub(r"\{.*?\}", "{}", shape)
                return [holes.format(*(each if isinstance(each, tuple) else [each])) for each in domains[shape]]
            return [prefix + "".join(parts) for parts in product(*(of(each, "") for each in node.values))]
        case ast.FormattedValue():
            return of(node.value)
        case ast.Name() if bound := list(_bindings(node.id, scope, module)):
            return [text for each in bound for text in of(each)]
    raise Unresolved


def _bindings(name, scope, module):
    """What is assigned to a name within a function, or looped over by it."""
    for node in ast.walk(scope):
        if isinstance(node, ast.Assign):
            yield from _unpacked(name, node.targets[0], node.value)
        elif isinstance(node, ast.For | ast.comprehension) and name in _names(node.target):
            items = node.iter
            if isinstance(items, ast.Name):
                items = next(_bindings(items.id, module, module), items)
            if not isinstance(items, ast.Tuple | ast.List | ast.Dict):
                raise Unresolved
            for item in items.keys if isinstance(items, ast.Dict) else items.elts:
                yield from _unpacked(name, node.target, item)


def _unpacked(name, target, value):
    if name not in _names(target):
        return
    if isinstance(target, ast.Name):
        yield value
    elif isinstance(value, ast.IfExp):
        yield from (*_unpacked(name, target, value.body), *_unpacked(name, target, value.orelse))
    elif isinstance(value, ast.Tuple) and isinstance(target, ast.Tuple):
        for pair in zip(target.elts, value.elts, strict=True):
            yield from _unpacked(name, *pair)
    else:
        raise Unresolved


def _names(target):
    return {each.id for each in ast.walk(target) if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)}
