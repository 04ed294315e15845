"""The rules that give each column its type and role. docs/preparing.md shows them, and a test keeps it so.

A column takes its type from the first of TYPES that holds. If that lets it define the groups, the first of UNFIT and
ROLES that holds sets it aside. A rule's `name` is that of its reason, and of its line in the manual.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from wizard.data.cells.marks import fold, spell
from wizard.data.cells.numerals import CLOCK
from wizard.data.infer.evidence import MANY_LEVELS, Evidence
from wizard.data.infer.headings import hints
from wizard.data.infer.privacy import names_people
from wizard.data.infer.relations import Relation, Relations
from wizard.data.levels import LONGEST_SCALE
from wizard.data.limits import MAX_LEVELS
from wizard.data.options import VariableType
from wizard.data.table import some
from wizard.data.thresholds import Thresholds
from wizard.data.variable import Aside, Content, Variable
from wizard.locales import Quote

SEXES_AND_AGES = re.compile(r"(fe)?male|wom[ae]n|m[ae]n|[男女]性?|(\d0歳?代|\d\d ?歳).*")
AMOUNTS = ("count", "money", "price", "income", "population", "rank")
BESIDE_PLACE = 5  # measurements, the two coordinates among them; with fewer, place is what the table is about


@dataclass(frozen=True)
class TypeRule:
    name: str
    type: VariableType
    content: Content
    holds: Callable[[Evidence], object]
    aside: Aside | None = None


@dataclass(frozen=True)
class RoleRule:
    """`holds` takes a variable and the `Thresholds` (in UNFIT) or the `Relations` (in ROLES)."""

    name: str
    aside: Aside
    holds: Callable[[Variable, Any], object]


def _in(kind: str) -> Callable[[Evidence], bool]:
    return lambda e: e.numeric and e.block is not None and e.block.kind == kind


def _declared_order(e: Evidence) -> bool:
    ordered = e.column.categories is not None and e.column.categories.ordered and e.levels <= MAX_LEVELS
    return bool(ordered or (e.numeric and e.declared.measure == "ordinal" and e.levels <= LONGEST_SCALE))


def _is_id(e: Evidence) -> bool:
    many = e.levels > min(e.n / 2, MANY_LEVELS if e.named("id") else MAX_LEVELS)
    return (e.is_coded and many) or (e.is_varied and e.named("id", "code", "serial"))


def _is_key(e: Evidence) -> bool:
    """Answers are coded 1, 2, 3; long codes stand for places, periods or products."""
    named = (e.named("site") or (e.named("id") and e.levels > 2)) and (e.whole or not e.numeric)
    return (named and e.levels <= min(e.n / 2, MAX_LEVELS)) or (e.is_coded and e.high >= 1000)


def _are_named_codes(e: Evidence) -> bool:
    if not (e.whole and e.named("category") and 2 < len(e.points[0]) <= e.n / 2):
        return False
    return bool(e.low in (0, 1) and e.points[0][-1] < (50 if e.low else 10))


TYPES = (
    TypeRule("date", "unused", "date", lambda e: e.declared.measure == "date" or (e.levels > 1 and e.is_date)),
    TypeRule("empty", "unused", "nothing", lambda e: e.levels == 0),
    TypeRule("tick_box", "nominal", "category", lambda e: e.is_ticked),
    TypeRule("constant", "unused", "nothing", lambda e: e.levels == 1),
    TypeRule("summary", "continuous", "amount", lambda e: e.declared.measure == "summary"),
    TypeRule("clock", "continuous", "amount", lambda e: e.column.unit == CLOCK and e.named("clock", "date"), "record"),
    TypeRule("abundance", "continuous", "abundance", _in("abundances")),
    TypeRule("ranking", "continuous", "rank", _in("rankings")),
    TypeRule("share", "continuous", "amount", _in("shares")),
    TypeRule("small_counts", "continuous", "amount", _in("counts")),
    TypeRule("ranks", "continuous", "amount", _in("ranks")),
    TypeRule("declared_order", "ordinal", "rating", _declared_order),
    TypeRule("declared", "nominal", "code", lambda e: e.numeric and e.column.categories and e.levels <= MAX_LEVELS),
    TypeRule("year", "ordinal", "year", lambda e: e.is_year and e.levels <= MANY_LEVELS and not e.is_coded, "record"),
    TypeRule("words", "ordinal", "rating", lambda e: e.order[1] == "words"),
    TypeRule("bands", "ordinal", "bands", lambda e: e.order[1] == "bands"),
    TypeRule("labelled", "nominal", "code", lambda e: e.value_labels),
    TypeRule("battery", "ordinal", "rating", _in("ratings")),
    TypeRule("cases", "continuous", "amount", lambda e: e.numeric and e.named("frequency", "cases", "sampling")),
    TypeRule("free_text", "unused", "text", lambda e: e.is_prose),
    TypeRule("named_id", "id", "id", _is_id),
    TypeRule("key", "nominal", "code", _is_key, "record"),
    TypeRule("years", "continuous", "year", lambda e: e.is_year and e.numeric, "record"),
    TypeRule("row_number", "id", "position", lambda e: e.is_consecutive and not e.named(*AMOUNTS)),
    TypeRule("serial", "id", "id", lambda e: e.low > 2**53 or (e.is_serial and not e.named(*AMOUNTS))),
    TypeRule("all_different", "id", "id", lambda e: e.is_varied and e.is_mostly_digits),
    TypeRule("names", "id", "name", lambda e: e.is_varied),
    TypeRule("count", "continuous", "amount", lambda e: e.whole and e.named("count") and not e.is_rating),
    TypeRule("binary", "nominal", "category", lambda e: len(e.answers or e.points[0]) == 2 and e.n > 3),
    TypeRule("categories", "nominal", "category", lambda e: not e.numeric),
    TypeRule("codes", "nominal", "code", lambda e: e.is_coded or _are_named_codes(e)),
    TypeRule("digits", "ordinal", "rating", lambda e: e.is_rating),
    TypeRule("measurement", "continuous", "amount", lambda e: True),
)


def type_values(e: Evidence) -> dict[str, object]:
    """What the reason for a type may quote."""
    ends = e.order[0] if e.order[1] else [spell(point) for point in e.points[0][[0, -1]]] if len(e.distinct) else [""]
    only = Quote(e.label(e.answers[0])[:40], e.name) if len(e.answers) == 1 else ends[0]
    return {"low": ends[0], "high": ends[-1], "levels": e.levels, "value": only}


def _has_many_levels(v: Variable, thresholds: Thresholds) -> bool:
    return v.type == "nominal" and len(v.levels) > thresholds.many_levels // (2 if "name" in hints(v.name) else 1)


UNFIT = (
    RoleRule("personal", "personal", lambda v, _: names_people(v)),
    RoleRule("paradata", "fieldwork", lambda v, _: "paradata" in hints(v.name) and not v.block),
    RoleRule("many_levels", "unfit", _has_many_levels),
    RoleRule("mostly_missing", "unfit", lambda v, limits: v.n_missing > limits.mostly_missing * len(v.column)),
)


def _computed(how: Relation) -> Callable[[Variable, Relations], bool]:
    return lambda v, table: v in table.computed and table.computed[v][0] == how


def _is_weight(v: Variable, table: Relations) -> bool:
    """Not if it goes with the measurements, or stands beside another weight, as a body weight would."""
    alone = table.hinted(v, "sampling") and set(table.named["weight"]) <= set(table.named["sampling"])
    return alone and not table.goes_with_measurements(v)


def _is_outcome(v: Variable, table: Relations) -> bool:
    return v in table.events or table.hinted(v, "outcome") or table.hinted(v, "rank")


def _is_design(v: Variable, table: Relations) -> bool:
    if v.block or v.column.n_entries > MANY_LEVELS:
        return False
    counts = np.unique(v.numbers()[table.rows], return_counts=True)[1]
    return len(counts) > 2 and counts.min() == counts.max() > 2


def _is_demographic(v: Variable, table: Relations) -> bool:
    answered = sum(bool(SEXES_AND_AGES.fullmatch(fold(label))) for label in v.levels) > max(len(v.levels) / 2, 1)
    named = "demographic" in hints(v.name) or ("income" in hints(v.name) and v.categorical)
    if named and v.type == "continuous" and "count" not in hints(v.name):  # "education" may be a town's rate
        named = len(table.named["demographic"]) > 1 and not (v.numbers() % 1 > 0).any()
    return not v.block and (answered or named)


ROLES = (
    RoleRule("error", "computed", lambda v, table: table.hinted(v, "error")),
    RoleRule("copy", "copy", _computed("copy")),
    RoleRule("binned", "copy", _computed("bands")),
    RoleRule("ranked", "copy", _computed("ranks")),
    RoleRule("summed", "computed", _computed("total")),
    RoleRule("scored", "computed", lambda v, table: table.hinted(v, "score") and table.is_predicted(v)),
    RoleRule("named_weight", "fieldwork", _is_weight),
    RoleRule("demographic", "demographic", _is_demographic),
    RoleRule("background", "demographic", lambda v, table: table.among_demographics(v)),
    RoleRule("outcome", "outcome", _is_outcome),
    RoleRule("follow_up", "outcome", lambda v, table: table.hinted(v, "time") and table.events),
    RoleRule("given_label", "outcome", lambda v, table: v.categorical and table.hinted(v, "label")),
    RoleRule("group_codes", "outcome", lambda v, table: table.codes_groups(v)),
    RoleRule("design", "record", _is_design),
    RoleRule("when", "record", lambda v, table: table.hinted(v, "when")),
    RoleRule("place", "record", lambda v, table: table.hinted(v, "place") and len(table.measurements) >= BESIDE_PLACE),
)


def role_values(v: Variable, table: Relations | None) -> dict[str, object]:
    """What the reason for a role may quote."""
    sources = table.computed[v][1] if table and v in table.computed else []
    missing = v.n_missing / len(v.column)
    return {"levels": len(v.levels), "share": missing, "sources": some(each.name for each in sources)}
