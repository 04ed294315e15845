"""What was set aside or counted as missing without the user's asking, in one line for each kind."""

from collections.abc import Iterator

import numpy as np

from wizard.data.dataset import Dataset
from wizard.data.levels import off_scale
from wizard.data.table import some
from wizard.locales import Message

LISTED = 8


def notices(dataset: Dataset) -> list[Message]:
    return [*_set_aside(dataset), *_counted_as_missing(dataset)]


def _set_aside(dataset: Dataset) -> Iterator[Message]:
    chosen = {
        getattr(edit, "variable", None)
        for edit in dataset.edits
        if edit.__struct_config__.tag in ("set_role", "drop_variable")
    }
    kinds: dict[str, list[str]] = {}
    for variable in dataset.having("describe", "none"):
        if variable.name not in chosen and variable.aside and variable.aside != "replaced":
            kinds.setdefault(variable.aside, []).append(variable.label)
    yield from (Message(f"variables.aside_{kind}", names=some(names, LISTED)) for kind, names in kinds.items())
    gates = {(each.gate, each.answers): None for variable in dataset.having("define") if (each := variable.asked)}
    yield from (Message("variables.only_asked", gate=gate, answers=answers) for gate, answers in gates if gate)


def _counted_as_missing(dataset: Dataset) -> Iterator[Message]:
    """Cells that were not empty."""
    found: dict[str, dict[str, tuple[int, list[str]]]] = {"infinite": {}, "words_among_numbers": {}, "off_scale": {}}
    unused = np.unique(np.concatenate([dataset.totals, *(rows for _, rows in dataset.unmet)]))
    for variable in dataset.having("define", "describe", "weight"):
        column, name = variable.column, variable.label
        if column.infinite:
            found["infinite"][name] = column.infinite, []
        counts = column.counts_without(unused) if column.words else column.counts
        if words := {at: word for at, word in column.words.items() if counts[at]}:
            found["words_among_numbers"][name] = sum(counts[at] for at in words), [w[:30] for w in words.values()]
        if unsure := [code for code in variable.coding.missing if isinstance(code, str) and off_scale(code)]:
            labels = dict(zip(column.answers.keys, column.answers.labels, strict=True))
            found["off_scale"][name] = 0, [labels.get(key, key) for key in unsure]
    for kind, columns in found.items():
        if columns:
            examples = some(sorted({word for _, words in columns.values() for word in words}), 3)
            cells = sum(count for count, _ in columns.values())
            yield Message(f"variables.{kind}", name=some(columns, LISTED), cells=cells, examples=examples)
