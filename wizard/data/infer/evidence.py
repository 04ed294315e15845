"""What one column's name and values show. Each fact is worked out when a rule first asks for it."""

import re
from dataclasses import dataclass
from functools import cached_property
from statistics import mean

import numpy as np

from engines.core.arrays import Floats, Ints
from wizard.data.cells.column import Column
from wizard.data.cells.dates import are_dates
from wizard.data.cells.marks import fold, missing_answers, spell
from wizard.data.cells.numerals import CLOCK
from wizard.data.cells.scales import true_order
from wizard.data.infer.headings import hints
from wizard.data.infer.sentinels import suspect_codes
from wizard.data.levels import LONGEST_SCALE, declared_missing, is_worded, off_scale, order_of
from wizard.data.limits import MAX_LEVELS
from wizard.data.table import Declared
from wizard.data.variable import Block

JUDGED_NUMBERS, JUDGED_TEXTS = 20_000, 500  # of a column whose cells nearly all differ
MANY_LEVELS = 20  # more different codes than this stand for things, not for answers
TOP_RATING = 10
YEARS, RECENT_YEARS = (1800, 2100), (1940, 2035)  # with and without a name that says so
SURPRISE = 5  # so many gaps or ties expected by chance, and none seen, is no chance (p < 0.01)
LONG_NUMBER = 100_000  # measurements of six digits are seldom spread flat, or met again
FLAT = 1.4  # Kolmogorov's statistic at about 5%
PROSE_BYTES, PROSE_SPACES = 36, 3.5  # a Japanese character says about as much as three letters, and takes three bytes
TICK = re.compile(r"[○◯〇●✓✔☑レ]|checked|selected")
WRITTEN_YEAR = re.compile(r"(fy ?)?(19|20)\d\d(年度?)?|(令和|平成|昭和)(\d\d?|元)年度?")


@dataclass(eq=False)
class Evidence:
    """Total rows and the missing codes that the file declares are passed over."""

    name: str
    column: Column
    declared: Declared
    totals: Ints
    first: bool  # of the table's columns
    block: Block | None = None

    def __post_init__(self) -> None:
        self.numeric, self.hints = self.column.values is not None, hints(self.name)
        self.missing = declared_missing(self.declared, self.numeric)
        self.distinct: Floats = np.empty(0)  # the numbers in rising order; none for text
        self.answers: list[str] = []  # the folded texts; none for numbers
        self.counts = self._count_numbers() if self.numeric else self._count_answers()
        self.n, self.levels = int(self.counts.sum()), len(self.counts)
        self.low: float = self.distinct[0] if len(self.distinct) else np.nan
        self.high: float = self.distinct[-1] if len(self.distinct) else np.nan
        self.whole = self.numeric and self.column.unit != CLOCK and not (self.distinct % 1).any()

    def _count_numbers(self) -> Ints:
        column, totals = self.column, self.totals
        if column.index is None and len(column) > JUDGED_NUMBERS:
            column, totals = Column(None, np.asarray(column.values)[:JUDGED_NUMBERS]), totals[totals < JUDGED_NUMBERS]
        distinct, counts = column.tally(totals)
        kept = ~np.isin(distinct, [code for code in self.missing if not isinstance(code, str)])
        self.distinct = distinct[kept]
        return counts[kept]

    def _count_answers(self) -> Ints:
        if self.column.texts is not None and self.column.n_entries > 2 * MAX_LEVELS:
            self.answers = [fold(text) for text in self.column.texts.slice(0, JUDGED_TEXTS).to_pylist()]
            return self.column.counts
        counts = self.column.answer_counts(self.totals)
        missing = missing_answers(set(counts)) | set(self.missing)
        self.answers = [answer for answer in counts if answer not in missing]
        return np.array([counts[answer] for answer in self.answers], int)

    def named(self, *hinted: str) -> bool:
        return not self.hints.isdisjoint(hinted)

    def label(self, answer: str) -> str:
        return self.column.answers.labels[self.column.answers.keys.index(answer)]

    @cached_property
    def points(self) -> tuple[Floats, Ints]:
        """The distinct numbers and their counts, without any that look like codes for "no answer"."""
        kept = ~np.isin(self.distinct, suspect_codes(self.distinct, self.counts))
        return self.distinct[kept], self.counts[: len(kept)][kept]

    @cached_property
    def scale(self) -> frozenset[str]:
        """The answers, if they are few enough to be those of a closed question."""
        if self.numeric:
            few = self.whole and self.levels <= MANY_LEVELS and len(self.points[0]) <= TOP_RATING + 1
            labels = {code: fold(self.declared.labels.get(code, "")) for code in map(spell, self.points[0][: 99 * few])}
            return frozenset(code for code, label in labels.items() if not off_scale(label))
        return frozenset(answer for answer in self.answers if self.levels <= MANY_LEVELS and not off_scale(answer))

    @cached_property
    def value_labels(self) -> list[str]:
        """Those of a statistical file, unless only the ends of a scale or a special value have one."""
        codes = map(spell, self.distinct) if self.declared.labels and self.levels <= MAX_LEVELS else ()
        labels = [fold(self.declared.labels[code]) for code in codes if code in self.declared.labels]
        worded = sum(map(is_worded, labels)) >= 0.8 * self.levels
        return [label for label in labels if worded and not off_scale(label)]

    @cached_property
    def order(self) -> tuple[list[str], str | None]:
        """The worded answers from low to high, and "words" or "bands" if they have an order."""
        if self.numeric:
            labels = self.value_labels
            return labels, "words" if 2 < len(labels) <= LONGEST_SCALE and true_order(labels)[1] else None
        ordered, kind = order_of(self.column, self.answers)
        ordered = [self.label(answer) for answer in ordered[:LONGEST_SCALE] if kind and not off_scale(answer)]
        numbered_names = kind == "bands" and self.levels == self.n >= 8
        return ordered, kind if len(ordered) > 2 and not numbered_names else None

    @property
    def is_ticked(self) -> bool:
        if self.levels != 1 or self.numeric or "" not in self.column.answers.keys:
            return False
        return bool(TICK.fullmatch(self.answers[0])) or fold(self.name).endswith(self.answers[0])

    @cached_property
    def is_date(self) -> bool:
        if not self.whole:
            return are_dates(self.answers)
        month, day = self.distinct // 100 % 100, self.distinct % 100
        real_days = ((month >= 1) & (month <= 12) & (day >= 1) & (day <= 31)).all()
        in_years = YEARS[0] <= self.low // 10_000 and self.high // 10_000 <= YEARS[1]
        return bool((real_days and in_years) or (self.named("date") and self.low > 10_000))

    @property
    def is_year(self) -> bool:
        if not self.whole:
            return not self.numeric and all(map(WRITTEN_YEAR.fullmatch, self.answers))
        (first, last), years = YEARS if self.named("year") else RECENT_YEARS, self.points[0]
        short = self.named("year") and not self.named("count", "demographic") and years[0] >= RECENT_YEARS[0] % 100
        return bool((first <= years[0] and years[-1] <= last) or (short and years[-1] < 100))

    @cached_property
    def is_rating(self) -> bool:
        """Whole numbers on a short scale that is used up to its end, where a count from 0 thins out."""
        if not self.whole or not self.levels:
            return False
        points, counts = self.points
        low, high, n = points[0], points[-1], counts.sum()
        if low < 0:
            return bool(low >= -3 and high <= 3 and n >= 3 * len(points))
        if high > TOP_RATING or self.named("rating", "count"):
            return bool(high <= TOP_RATING and (self.named("rating") or (high <= 2 and len(points) == 2)))
        if low == 0 and high >= 5 and counts[-1] <= max(0.02 * n, 1) and counts[-2] <= 0.06 * n:
            return False
        customary = len(points) >= 6 and (high == TOP_RATING or (low, high) == (1, 9))
        return bool(n >= 2 * len(points) if high <= 7 else n >= 5 * len(points) and customary)

    @property
    def is_coded(self) -> bool:
        """Whole numbers that have leading zeros, or the name of an ID or a code."""
        named = self.named("id", "code") or (self.named("serial", "site") and self.levels > 0.8 * self.n)
        return self.whole and self.low >= 0 and (named or self.column.padded)

    @property
    def is_consecutive(self) -> bool:
        """No whole number is skipped, though a measurement with so few rows to a value would have skipped some."""
        if not self.whole or self.low < 0 or self.high - self.low + 1 != self.levels:
            return False
        if self.levels == self.n:
            return self.n >= (4 if self.low <= 1 else 8)
        gaps = self.levels * np.exp(-self.n / self.levels)
        return bool(gaps > SURPRISE or (self.levels > MANY_LEVELS and np.ptp(self.counts) == 0))

    @property
    def is_serial(self) -> bool:
        """Unrounded whole numbers that meet far less or far more often than measurements would, or are spread flat."""
        if not self.whole or self.low < 0 or self.levels <= MANY_LEVELS / 2 or (self.distinct % 10 == 0).mean() > 0.3:
            return False
        span, repeats = self.high - self.low, self.n - self.levels
        ties = self.n**2 / 2 / span  # by chance
        if not repeats and (ties > 3 * SURPRISE or (self.low >= 1e8 and span < self.low / 20)):
            return True
        if self.levels <= MANY_LEVELS or len(spell(self.low)) != len(spell(self.high)):
            return False
        steps = np.linspace(0, 1, self.levels)
        flat = np.abs((self.distinct - self.low) / span - steps).max() * np.sqrt(self.levels) < FLAT
        wide = (self.high > 5 * self.low and self.levels >= 100) or self.low >= 100 * LONG_NUMBER
        if self.low < LONG_NUMBER:
            return bool(flat and wide and not repeats and (self.first or self.named("customer")))
        return bool((flat and wide) or repeats > max(0.1 * self.n, 20 * ties))

    @property
    def is_varied(self) -> bool:
        """Text that differs from row to row."""
        most = 0.5 * self.n if self.levels > 10 else max(0.85 * self.n, 2)
        named = self.levels > MANY_LEVELS and self.named("id", "comment")
        return not self.numeric and (named or self.levels > min(most, MAX_LEVELS))

    @cached_property
    def is_prose(self) -> bool:
        """Long or often left empty, unless its name says that it is a name or a code."""
        sparse = 2 * self.n < len(self.column)
        if self.named("comment") and not self.numeric and not self.named("id", "code"):
            return sparse or self.is_varied or self.levels > 7
        if not self.is_varied or sparse or self.named("id", "code", "serial", "name"):
            return self.is_varied and sparse
        lengths, spaces = zip(*((len(each.encode()), each.count(" ")) for each in self.answers), strict=True)
        return bool(mean(lengths) > PROSE_BYTES or mean(spaces) >= PROSE_SPACES)

    @property
    def is_mostly_digits(self) -> bool:
        return mean(sum(map(str.isdigit, answer)) / max(len(answer), 1) for answer in self.answers) > 0.3
