"""What each cluster is called: the user's name for it, or one that is suggested from what sets it apart."""

import re
from functools import lru_cache
from itertools import groupby
from textwrap import shorten

import numpy as np

from engines.follow_up.tabulation import Amounts, Trait
from wizard.analysis.portrayal import Portrayal, Tabulated
from wizard.analysis.state import State
from wizard.data.coding import TICKS
from wizard.locales import Message, printable
from wizard.report.views.writer import Writer

LONGEST_LABEL = 44
REMARK = re.compile(r" ?(\([^()]{2,}\)|\([%$€£¥]\)|（[^（）]*）)")  # a unit or a range
SECOND_TRAIT = 0.5  # of the first one's size; a weaker one only blurs the name
NEARLY_ALL, FEWEST_FOR_ALL = 0.8, 5


def titles(state: State, w: Writer) -> list[str]:
    if not state.result:
        return []
    own, advised = state.names or [""] * state.result.k, suggestions(state, w)
    names = (printable(name) or suggestion for name, suggestion in zip(own, advised, strict=True))
    return [f"{c}: {name}" if name else w("cluster", number=c) for c, name in enumerate(names, 1)]


def suggestions(state: State, w: Writer) -> list[str]:
    """Empty where there is nothing to go by."""
    found = state.found.portrayal
    return list(_suggested(found, w)) if found and found.solution.k > 1 and found.defining else [""] * state.solution.k


def is_middling(traits: list[Trait]) -> bool:
    return not any(trait.notable for trait in traits)


def affirmed(column: Tabulated) -> int | None:
    """The level of a yes-or-no variable that says yes."""
    marks = [
        TICKS.get(level.answers[0], 0.0 if not level.answers[0] else None) for level in column.variable.coding.levels
    ]
    plain = all(
        level.label in ("–", "✓") or level.label.casefold() == level.answers[0]
        for level in column.variable.coding.levels
    )
    return marks.index(1) if plain and sorted(marks, key=str) == [0, 1] else None


@lru_cache(maxsize=4)
def _suggested(found: Portrayal, w: Writer) -> tuple[str, ...]:
    parts = [_parts(found, traits, w) for traits in found.traits]
    for twins in {tuple(c for c, other in enumerate(parts) if other == own) for own in parts}:
        if len(twins) > 1 and (column := _telling(found, list(twins))):
            means = column.amounts.even_mean[list(twins)] if column.amounts else np.zeros(len(twins))
            for c, way in ((twins[means.argmax()], "higher"), (twins[means.argmin()], "lower")):
                parts[c] = [*parts[c], w(f"name_{way}", name=_quoted(found, column))]
    names = (w("plain", text=each) for each in parts)
    return tuple(name[:1].upper() + name[1:] for name in names)


def _parts(found: Portrayal, traits: list[Trait], w: Writer) -> list[str]:
    if is_middling(traits):
        return [w("name_middling")]
    notable = [trait for trait in traits if trait.notable]
    ways = {_way(found, trait) for trait in notable}
    if len(notable) >= max(FEWEST_FOR_ALL, NEARLY_ALL * len(traits)) and ways in ({"high"}, {"low"}, {"yes"}, {"no"}):
        return [w(f"name_all_{ways.pop()}")]
    # What a cluster has names it better than what it lacks.
    first, *rest = sorted(
        notable, key=lambda trait: -abs(trait.size) * (0.6 if _way(found, trait) in ("low", "no") else 1)
    )
    chosen = [first, *(trait for trait in rest[:1] if abs(trait.size) >= SECOND_TRAIT * abs(first.size))]
    said = []
    for (way, level), alike in groupby(
        sorted(chosen, key=lambda trait: trait.variable), lambda t: (_way(found, t), _level(found, t))
    ):
        name, *other = (_quoted(found, found.defining[trait.variable]) for trait in alike)
        both = Message("results.name_both", first=name, second=other[0]) if other else name
        said.append(w(f"name_{way}", name=both, level=level))
    return said


def _way(found: Portrayal, trait: Trait) -> str:
    if trait.level is None:
        return "high" if trait.size > 0 else "low"
    if (yes := affirmed(found.defining[trait.variable])) is not None:
        return "yes" if (trait.level == yes) == (trait.size > 0) else "no"
    return "level" if trait.size > 0 else "not_level"


def _level(found: Portrayal, trait: Trait) -> str:
    column = found.defining[trait.variable]
    return "" if trait.level is None or affirmed(column) is not None else _brief(column.variable.levels[trait.level])


def _quoted(found: Portrayal, column: Tabulated) -> Message:
    bare = REMARK.sub("", label := column.variable.label)
    alone = bare and sum(REMARK.sub("", other.variable.label) == bare for other in found.defining) == 1
    return Message("results.quoted", name=_brief(bare if alone else label))


def _telling(found: Portrayal, twins: list[int]) -> Tabulated | None:
    def gap(column: Tabulated) -> float:
        main = column.main
        return (
            float(np.ptp(main.even_mean[twins])) / main.even_sd if isinstance(main, Amounts) and main.even_sd > 0 else 0
        )

    return max((column for column in found.defining if gap(column) > 0), key=gap, default=None)


def _brief(label: str) -> str:
    label = printable(label)
    words = shorten(label, LONGEST_LABEL, placeholder="…")
    return words if len(words) > min(len(label), LONGEST_LABEL) / 2 else label[: LONGEST_LABEL - 1] + "…"
