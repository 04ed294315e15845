"""Questions that only some people were asked."""

from collections.abc import Iterator, Sequence

import numpy as np

from engines.core.arrays import Bools, Ints
from wizard.data.levels import off_scale
from wizard.data.variable import Asked, Variable

SAMPLE = 5_000
FEWEST_SKIPPED = 10
STRAYS = 0.03  # of those who should have skipped: some answer all the same
UNANSWERED = 0.25  # of those who were asked
MOST_PATTERNS, MOST_GATE_LEVELS = 60, 12
FEWEST_TOGETHER = 3  # questions that the very same people skipped, to show a gate that the file lacks
NOT_ASKED = ("0", "-1", "-2", "-7", "-8", "-9", "-66", "-77", "-99", "7", "8", "9", "88", "97", "98", "99")


def skipped(variables: Sequence[Variable], rows: Ints) -> Iterator[tuple[Variable, str | None, Asked]]:
    """Each such question, the label of any level that stands for "not asked", and who was asked."""
    rows, patterns = rows[:: len(rows) // SAMPLE + 1], dict[tuple[bool, bytes], list[tuple[Variable, str | None]]]()
    for variable in variables:
        for label in (None, *_marks(variable)):
            blank = _blank(variable, label, rows)
            if FEWEST_SKIPPED <= blank.sum() <= len(rows) - FEWEST_SKIPPED and 20 * blank.sum() >= len(rows):
                patterns.setdefault((label is None, np.packbits(blank).tobytes()), []).append((variable, label))
    if not patterns:
        return
    gates = {v: v.codes()[rows].astype(np.intp) + 1 for v in variables if 1 < len(v.levels) <= MOST_GATE_LEVELS}
    place, done = {variable: at for at, variable in enumerate(variables)}, set[Variable]()
    for members in sorted(patterns.values(), key=len, reverse=True)[:MOST_PATTERNS]:
        first, label = members[0]
        blank, rated = _blank(first, label, rows), all(len(variable.levels) > 3 for variable, _ in members)
        if label is not None and not (rated or off_scale(label.casefold())):
            continue
        earlier = [gate for gate in gates if place[gate] < place[first]]
        earlier = [gate for gate in earlier if label is None or gate.levels != first.levels]
        asked = next(
            filter(None, (_through(gate, gates[gate], blank, label is not None) for gate in earlier[::-1])), None
        )
        if asked is None and len(members) >= FEWEST_TOGETHER and 5 * blank.sum() >= len(rows):
            asked = Asked(None, (), ~_blank(first, label, slice(None)))
        for variable, label in members if asked else ():
            if asked and variable not in done:
                done.add(variable)
                yield variable, label, asked


def _marks(variable: Variable) -> list[str]:
    """The levels at either end that could stand for "not asked"."""
    ends = variable.coding.levels[:1] + variable.coding.levels[-1:] if variable.categorical else ()
    named = [
        level.label for level in variable.coding.levels if variable.categorical and off_scale(level.label.casefold())
    ]
    return list(dict.fromkeys([*named, *(level.label for level in ends if level.answers[0] in NOT_ASKED)]))


def _blank(variable: Variable, label: str | None, rows: Ints | slice) -> Bools:
    if label is not None:
        return variable.codes()[rows] == variable.levels.index(label)
    return np.isnan(variable.numbers()[rows]) if variable.n_missing else np.zeros(len(variable.column), bool)[rows]


def _through(gate: Variable, codes: Ints, blank: Bools, coded: bool) -> Asked | None:
    """`codes` count from 1, with 0 for missing. A code that some of those asked gave too is a real answer."""
    counts, blanks = (np.bincount(each, minlength=len(gate.levels) + 1) for each in (codes, codes[blank]))
    shares = blanks / counts.clip(1)
    skips = shares >= 1 - STRAYS
    if not skips[1:].any():
        return None
    asks = shares <= (0 if coded else UNANSWERED)
    if not ((skips | asks)[1:].all() and blanks[1:][skips[1:]].sum() >= FEWEST_SKIPPED and counts[asks].any()):
        return None
    answers = tuple(label for label, ask, count in zip(gate.levels, asks[1:], counts[1:], strict=True) if ask and count)
    return Asked(gate.name, answers, ~skips[gate.codes() + 1])
