"""One column's cells, parsed once and shared by every copy of the dataset."""

import math
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from engines.core.arrays import Floats, Ints
from wizard.data.cells.marks import fold, is_mark, spell, tidy
from wizard.data.cells.numerals import LIST, SYMBOLS, YEN, plain_numbers, written_numbers
from wizard.data.cells.series import plain_series

SAMPLE = 2_000
VARIED = 0.75  # where more than this share of the first cells differ, each row is its own entry
FEW_NUMBERS = 10
FEW_TEXTS = 30
HUGE = 1e150  # as good as infinite, since a sum of such squares overflows
# Written like units, but they make a band, a rank or a date of the number.
NOT_UNITS = ("代", "歳代", "以上", "以下", "未満", "年度", "月")


@dataclass(frozen=True, eq=False)
class Column:
    """Row i holds entry `index[i]`; where nearly all cells differ, `index` is None and each row is its own entry.

    A column of numbers has `values`, NaN where missing, and any other has `texts`.
    """

    index: Ints | None
    values: Floats | None = None
    texts: pa.Array | None = None
    words: dict[int, str] = field(default_factory=dict)  # entries that were words among the numbers
    padded: bool = False  # whole numbers with leading zeros
    infinite: int = 0
    unit: str = ""  # what was typed beside the numbers, such as kg or %
    decimal: str | None = None  # the mark that they were read with, if they were text
    categories: pd.CategoricalDtype | None = None

    def __len__(self) -> int:
        return len(self.index) if self.index is not None else self.n_entries

    @property
    def n_entries(self) -> int:
        return len(self.values if self.values is not None else self.texts or ())

    @cached_property
    def counts(self) -> Ints:
        if self.index is None:
            return np.broadcast_to(1, self.n_entries)
        return np.bincount(self.index, minlength=self.n_entries)

    def counts_without(self, rows: Ints) -> Ints:
        if not len(rows):
            return self.counts
        return self.counts - np.bincount(rows if self.index is None else self.index[rows], minlength=self.n_entries)

    def spread(self, per_entry: np.ndarray) -> np.ndarray:
        return per_entry if self.index is None else per_entry.take(self.index, axis=0)

    def first_values(self, count: int) -> Floats:
        values = np.asarray(self.values)
        return values[:count] if self.index is None else values[self.index[:count]]

    def rows_of(self, entries: list[int]) -> Ints:
        return np.array(entries, int) if self.index is None else np.flatnonzero(np.isin(self.index, entries))

    def tally(self, without: Ints) -> tuple[Floats, Ints]:
        """The distinct numbers in rising order, and how often each occurs outside the given rows."""
        return (
            self._whole_tally
            if self.n_entries <= SAMPLE and not len(without)
            else self._tally(self.counts_without(without))
        )

    @cached_property
    def _whole_tally(self) -> tuple[Floats, Ints]:
        return self._tally(self.counts)

    def _tally(self, counts: Ints) -> tuple[Floats, Ints]:
        assert self.values is not None
        present = ~np.isnan(self.values) & (counts > 0)
        if self.index is None:
            return np.unique(self.values[present], return_counts=True)
        distinct, inverse = np.unique(self.values[present], return_inverse=True)
        return distinct, np.bincount(inverse, counts[present]).astype(int)

    @cached_property
    def answers(self) -> "Answers":
        if self.values is not None:
            distinct, inverse = np.unique(self.values, return_inverse=True)
            keys = ["" if math.isnan(value) else spell(value) for value in distinct.tolist()]
            return Answers(keys, keys, inverse.astype(np.min_scalar_type(len(keys))))
        assert self.texts is not None
        spellings: dict[str, Counter[str]] = {}
        texts = self.texts.to_pylist()
        folded = [fold(text) for text in texts]
        for key, text, count in zip(folded, texts, self.counts.tolist(), strict=True):
            spellings.setdefault(key, Counter())[" ".join(text.split())] += count
        keys = sorted(spellings)
        labels = [min(spellings[key].items(), key=lambda pair: (-pair[1], len(pair[0]), pair[0]))[0] for key in keys]
        position = {key: i for i, key in enumerate(keys)}
        return Answers(keys, labels, np.array([position[key] for key in folded], int))

    def answer_counts(self, without: Ints) -> dict[str, int]:
        keys = self.answers.keys
        counts = np.bincount(self.answers.of_entry, self.counts_without(without), len(keys)).tolist()
        return {key: int(count) for key, count in zip(keys, counts, strict=True) if count}


@dataclass(frozen=True)
class Answers:
    """A column's distinct answers once spelling is evened out, each labelled with its commonest spelling."""

    keys: list[str]
    labels: list[str]
    of_entry: Ints


def parse(series: pd.Series, decimal: str = ".", numeric: bool | None = None) -> Column:
    """`numeric` forces the cells to be read as numbers or as text, so that new rows are read as the old ones were."""
    series = plain_series(series)
    if series.dtype.kind in "iuf":
        if numeric is not False:
            return _of_values(np.asarray(series.array, float))
        series = plain_series(series.astype(object))
    if isinstance(series.dtype, pd.CategoricalDtype):
        return replace(parse(series.astype("str"), decimal, numeric), categories=series.dtype)
    cells = pa.array(series)
    cells = cells.fill_null("") if cells.null_count else cells
    varied = len(cells) > SAMPLE and len(pc.unique(cells.slice(0, SAMPLE))) > VARIED * SAMPLE
    if varied and numeric is not False and plain_numbers(cells.slice(0, SAMPLE), decimal) is not None:
        values = plain_numbers(cells, decimal)
        if values is not None:
            return replace(_numbers(values, None, cells), decimal=decimal)
    coded = pc.dictionary_encode(cells)
    coded = coded.combine_chunks() if isinstance(coded, pa.ChunkedArray) else coded
    texts = coded.dictionary
    index = coded.indices.to_numpy().astype(np.min_scalar_type(len(texts)))
    text = Column(index, texts=texts)
    return text if numeric is False else _as_numbers(text, decimal, bool(numeric)) or text


def _of_values(values: Floats) -> Column:
    if len(np.unique(first := values[:SAMPLE])) > VARIED * len(first):
        return _numbers(values, None)
    index, distinct = pd.factorize(values, use_na_sentinel=False)
    return _numbers(distinct, index.astype(np.min_scalar_type(len(distinct))))


def _as_numbers(column: Column, decimal: str, forced: bool) -> Column | None:
    texts = column.texts
    assert texts is not None
    sample = texts.slice(0, SAMPLE).to_pylist()
    with_digits = [text for text in sample if any(map(str.isdigit, text))]
    if not forced and not with_digits:
        return None
    values = plain_numbers(texts.slice(0, SAMPLE), decimal)
    if values is not None and (len(texts) <= SAMPLE or (values := plain_numbers(texts, decimal)) is not None):
        return replace(_numbers(values, column.index, texts), decimal=decimal)
    if not forced and any(LIST.fullmatch(tidy(text)) for text in with_digits):
        return None  # "1,3,4" lists the boxes that were ticked
    if not forced and len(sample) <= FEW_TEXTS and _are_words(frozenset(with_digits)):
        return None
    # A column that plainly uses the other decimal mark is read with that one.
    tried = {mark: written_numbers(texts.slice(0, SAMPLE), mark) for mark in (decimal, "," if decimal == "." else ".")}
    decimal = max(tried, key=lambda mark: np.isfinite(tried[mark][0]).sum())
    if not forced and np.isfinite(tried[decimal][0]).sum() < len(with_digits) / 2:
        return None
    values, unit = tried[decimal] if len(texts) <= SAMPLE else written_numbers(texts, decimal)
    failed = np.flatnonzero(np.isnan(values))
    others = dict(zip(failed.tolist(), texts.take(failed).to_pylist(), strict=True))
    words = {entry: text.strip() for entry, text in others.items() if not is_mark(fold(text))}
    if not forced and not _mostly_numbers(values, column.counts, list(words), "" if unit in (*SYMBOLS, *YEN) else unit):
        return None
    infinite = sum(int(column.counts[entry]) for entry, text in others.items() if "inf" in text.lower()[:4])
    return replace(_numbers(values, column.index, texts, infinite), words=words, unit=unit, decimal=decimal)


@lru_cache(maxsize=64)  # the columns of a questionnaire share a few sets of answers, such as "1 Very well"
def _are_words(texts: frozenset[str]) -> bool:
    return all(np.isfinite(written_numbers(pa.array(sorted(texts)), mark)[0]).sum() < len(texts) / 2 for mark in ".,")


def _mostly_numbers(values: Floats, counts: Ints, words: list[int], unit: str) -> bool:
    distinct = np.unique(values[~np.isnan(values)])
    n_numbers, n_words = counts[~np.isnan(values)].sum(), counts[words].sum()
    whole = bool((distinct == np.floor(distinct)).all())
    if not len(distinct) or unit in NOT_UNITS:
        return False
    if len(distinct) > FEW_NUMBERS or not whole:
        return bool(n_words <= (n_numbers if len(words) <= 3 else n_numbers / 4))
    # Among a few numbers, a word that recurs, such as "5+" or "None", is one more answer.
    return bool(not unit and n_words == len(words) <= max(n_numbers / 20, n_numbers >= 5))


def _numbers(values: Floats, index: Ints | None, texts: pa.Array | None = None, infinite: int = 0) -> Column:
    endless = (values > HUGE) | (values < -HUGE)
    if endless.any():
        infinite += int((endless if index is None else endless[index]).sum())
        values = np.where(endless, np.nan, values)
    values = values.view()
    values.flags.writeable = False
    padded = False
    if texts is not None and not (values[:SAMPLE] % 1 > 0).any():
        zero_first = pc.starts_with(texts, "0").to_numpy(zero_copy_only=False)
        padded = bool((values[zero_first] >= 1).any())
    return Column(index, values, padded=padded, infinite=infinite)
