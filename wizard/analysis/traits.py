"""What can truly be said of a cluster, as typed claims. A name and its card are worded from the same ones."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal

import numpy as np

from engines.core.arrays import Bools, Floats
from engines.follow_up.tabulation import SMALL_EFFECT, Trait
from wizard.analysis.prepared import Prepared
from wizard.analysis.solution import Solution
from wizard.analysis.tabulated import Tabulated

Way = Literal["high", "low", "yes", "no", "level", "more_often", "less_often", "middling", "plain"]

MEDIUM_EFFECT, LARGE_EFFECT = 0.5, 0.8  # Cohen's bounds, in standard deviations
BESIDE_STRONGEST = 1 / 3  # of the largest difference in the table: a much smaller one did not make the clusters
LACKING = 0.6  # what a cluster has names it better than what it lacks, so the latter counts for so much
SECOND_TRAIT = 0.5  # of the first one's size; a weaker one only blurs the name
CONSIDERED, ON_A_CARD = 8, 3
NEARLY_ALL, FEWEST_FOR_ALL = 0.8, 5  # of the variables


@dataclass(frozen=True, eq=False)
class Claim:
    """About one cluster and one variable.

    The first five ways, and `middling` of an amount, are true of most members. `more_often` and `less_often` compare
    the share who gave the level, or who lie above the usual amount of all rows. `plain` only gives the figures.
    """

    column: Tabulated
    way: Way
    level: int | None = None  # the one whose share is quoted
    size: float = 0.0
    members: Bools | None = None  # of the cluster's rows, those of whom it is true
    above: tuple[float, float] | None = None  # the shares of the cluster and of all rows, for an amount
    figured: bool = False  # a name gives its figure too, to tell it from another cluster's

    @property
    def strength(self) -> float:
        return round(abs(self.size) * (LACKING if self.way in ("low", "no", "less_often") else 1), 9)

    @property
    def wording(self) -> str:
        """A low rank is put first."""
        ranked = {"low": "first", "high": "last"} if self.column.variable.content == "rank" else {}
        return ranked.get(self.way, self.way)


@dataclass(frozen=True)
class Sweep:
    """The cluster goes the same way on `count` of the variables, and most members do on more than half of them."""

    way: Way
    count: int
    of: int


@dataclass(frozen=True, eq=False)
class Sketch:
    named: tuple[Claim, ...]
    others: tuple[Claim, ...]  # the card shows these after the named ones
    sweep: Sweep | None = None  # the name begins with it


class Members:
    """The rows of one cluster."""

    def __init__(self, table: Prepared, solution: Solution, cluster: int) -> None:
        own, weights = solution.labels == cluster, table.encoded.weights
        self.cluster, self.rows = cluster, table.encoded.rows[own]
        self._weights = None if weights is None else weights[own]
        self._counts = None if table.sampling else self._weights

    def most(self, holds: Bools) -> bool:
        """By their number, and by their weight. A member who did not answer counts against."""
        return all(np.average(holds, weights=each) > 0.5 + 1e-9 for each in (self._counts, self._weights))

    def claim(self, column: Tabulated, trait: Trait) -> Claim | None:
        """The most that a difference allows one to say; None if it would not show in the digits printed."""
        return self._of_amount(column, trait) if trait.level is None else self._of_level(column, trait.level, trait)

    def middling(self, column: Tabulated, trait: Trait) -> Claim | None:
        """If some cluster's printed figure lies below this one's, and another's above."""
        level = trait.level if column.yes is None else column.yes
        figures = (
            column.printed if column.amounts or not column.answers else _percent(column.answers.shares[:, level])
        )[:-1]
        low, high = np.nanmin(figures), np.nanmax(figures)
        if not low < figures[self.cluster] < high:
            return None
        if not column.amounts:
            return Claim(column, "middling", level, trait.size)
        cells = column.cells(self.rows)
        between = (low <= cells) & (cells <= high)
        return Claim(column, "middling", None, trait.size, between) if self.most(between) else None

    def _of_amount(self, column: Tabulated, trait: Trait) -> Claim | None:
        assert column.amounts
        sign, overall, cells = np.sign(trait.size), column.printed[-1], column.cells(self.rows)
        beyond = (sign * cells > sign * overall) & (sign * cells > sign * column.amounts.usual[-1])
        if sign * column.printed[self.cluster] > sign * overall and self.most(beyond):
            return Claim(column, "high" if sign > 0 else "low", None, trait.size, beyond)
        encoded = column.table.encoded
        shares = _above(cells, overall, self._weights), _above(column.cells(encoded.rows), overall, encoded.weights)
        if sign * np.subtract(*_percent(np.array(shares))) <= 0:
            return None
        return Claim(column, "more_often" if sign > 0 else "less_often", None, trait.size, above=shares)

    def _of_level(self, column: Tabulated, level: int, trait: Trait) -> Claim | None:
        assert column.answers
        quoted = level if column.yes is None else column.yes
        own, overall = _percent(column.answers.shares[[self.cluster, -1], quoted])
        if own == overall:
            return None
        if trait.size > 0 and self.most(gave := column.cells(self.rows) == level):
            way: Way = "level" if column.yes is None else "yes" if level == column.yes else "no"
            return Claim(column, way, quoted, trait.size, gave)
        return Claim(column, "more_often" if own > overall else "less_often", quoted, trait.size)


def sketches(columns: Sequence[Tabulated], traits: list[list[Trait]], members: Sequence[Members]) -> list[Sketch]:
    """`traits` are each cluster's, on the `columns` that define the groups."""
    strongest = max((abs(trait.size) for each in traits for trait in each), default=0)
    bar = float(np.clip(BESIDE_STRONGEST * strongest, SMALL_EFFECT, MEDIUM_EFFECT))
    dividing = set(telling(columns))

    def is_marked(trait: Trait) -> bool:
        return abs(trait.size) >= (bar if columns[trait.variable] in dividing else LARGE_EFFECT) and not trait.middle

    marked = [list(filter(is_marked, each)) for each in traits]
    found = [
        _marked(columns, own, among) or _unmarked(columns, [t for t in every if columns[t.variable] in dividing], among)
        for own, every, among in zip(marked, traits, members, strict=True)
    ]
    return _told_apart(found, columns)


def telling(columns: Sequence[Tabulated]) -> list[Tabulated]:
    """The variables that made the clusters, those with the most of their variance between the clusters first."""
    ranked = sorted(columns, key=lambda column: -column.between)
    return [column for column in ranked if column.between > BESIDE_STRONGEST**2 * ranked[0].between]


def plain(column: Tabulated, trait: Trait) -> Claim:
    return Claim(column, "plain", trait.level if column.yes is None else column.yes, trait.size)


def _marked(columns: Sequence[Tabulated], traits: list[Trait], members: Members) -> Sketch | None:
    claims: Iterator[Claim] = filter(None, (members.claim(columns[trait.variable], trait) for trait in traits))
    sweeping = len(traits) >= max(FEWEST_FOR_ALL, NEARLY_ALL * len(columns))
    found = list(claims if sweeping else islice(claims, CONSIDERED))
    if not found:
        return None
    if sweeping and (sweep := _sweep(found, len(columns), members)):
        return Sketch((), tuple(found[:ON_A_CARD]), sweep)
    of_most = [claim for claim in found if claim.members is not None]
    of_most = [claim for claim in of_most if claim.wording == "first"] or of_most
    named = _named(sorted(of_most or found, key=lambda claim: -claim.strength), members)
    return Sketch(named, tuple(claim for claim in found if claim not in named)[: ON_A_CARD - len(named)])


def _named(claims: list[Claim], members: Members) -> tuple[Claim, ...]:
    """The first, and the next that is about as strong and leaves the whole name true of most members."""
    first, *rest = claims

    def adds(claim: Claim) -> bool:
        if first.way != "middling" and abs(claim.size) < SECOND_TRAIT * abs(first.size):
            return False
        if first.members is None or claim.members is None:
            return first.way == claim.way == "middling"  # a name with figures in it has room for one variable
        return members.most(first.members & claim.members)

    return first, *islice(filter(adds, rest), 1)


def _sweep(claims: list[Claim], variables: int, members: Members) -> Sweep | None:
    for way in ("high", "low", "yes", "no"):
        holding = [claim.members for claim in claims if claim.way == way and claim.members is not None]
        if len(holding) >= NEARLY_ALL * variables and members.most(2 * np.sum(holding, axis=0) > variables):
            return Sweep(way, len(holding), variables)
    return None


def _unmarked(columns: Sequence[Tabulated], traits: list[Trait], members: Members) -> Sketch:
    """A cluster with no trait of its own is placed on the variables that tell the others apart."""
    traits = sorted(traits, key=lambda trait: -columns[trait.variable].between)[:ON_A_CARD]
    claims = [members.middling(columns[t.variable], t) or plain(columns[t.variable], t) for t in traits]
    middling = [claim for claim in claims if claim.way == "middling"]
    named = _named(middling, members) if middling else ()
    return Sketch(named, tuple(claim for claim in claims if claim not in named))


def _told_apart(found: list[Sketch], columns: Sequence[Tabulated]) -> list[Sketch]:
    """Clusters that would have one name also get their figures on the variable that parts them most."""
    alike: dict[object, list[int]] = {}
    for c, sketch in enumerate(found):
        said = frozenset((claim.column, claim.way, claim.level) for claim in sketch.named)
        alike.setdefault((sketch.sweep and sketch.sweep.way, said), []).append(c)
    for twins in (each for each in alike.values() if len(each) > 1 and columns):
        column = max(columns, key=lambda column: round(np.nan_to_num(np.ptp(column.standing[1][twins])), 9))
        if np.ptp(column.standing[1][twins]) > 0:
            found = [_with_figure(sketch, column) if c in twins else sketch for c, sketch in enumerate(found)]
    return found


def _with_figure(sketch: Sketch, column: Tabulated) -> Sketch:
    said = next((claim for claim in sketch.named if claim.column is column), None)
    if said and said.way in ("more_often", "less_often"):
        return sketch
    claim = replace(said or Claim(column, "plain", column.standing[0]), figured=True)
    named = (*(each for each in sketch.named if each is not said), claim)
    return replace(sketch, named=named, others=tuple(each for each in sketch.others if each.column is not column))


def _above(values: np.ndarray, bound: float, weights: Floats | None) -> float:
    seen = np.isfinite(values)
    return float(np.average(values[seen] > bound, weights=None if weights is None else weights[seen]))


def _percent(shares: Floats) -> Floats:
    return np.round(100 * shares)
