"""Columns that belong together: a battery on one scale, a ranking, abundances, and the parts of a whole."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from engines.core.arrays import Floats
from wizard.data.infer.evidence import Evidence
from wizard.data.variable import Block

JUDGED_ROWS, FEW_ROWS = 1_000, 100
FEWEST = 3  # columns of a block, and points of a rating scale
FEWEST_SPECIES, FEWEST_RATED_SPECIES = 10, 20
SPARSE = 0.4  # the share of zeros in a table of abundances; a column with half as many may begin or end it
ROWS_PER_ITEM = 4  # with fewer, no model of two latent classes can be fitted
MOST_ROWS = 0.9  # some people rank or add up wrongly
ADDS_UP = 0.01  # what rounding leaves between a whole and its parts
NOT_ITEMS = ("demographic", "income", "label", "outcome", "id", "code")
NUMBERED = re.compile(r"\d")


def mark_blocks(columns: Sequence[Evidence]) -> None:
    """Give each column the first block that it is in. Prose and empty columns do not part a block."""
    columns = [each for each in columns if each.levels > 1 and not each.is_prose]
    numbers = [each for each in columns if each.numeric and not (each.is_coded or each.is_consecutive or each.is_year)]
    if species := _abundances(numbers):
        _mark(species, Block("abundances", species[0].name))
    elif _are_small_counts(numbers) and any(each.is_varied for each in columns):
        _mark(numbers, Block("counts", numbers[0].name))
    if len(orders := [each for each in columns if each.is_consecutive and not each.is_coded]) > FEWEST:
        _mark(
            [each for each in orders if not each.named("serial") and not each.name.startswith("column_")],
            Block("ranks", orders[0].name),
        )
    known: list[tuple[frozenset[str], Block]] = []
    for run in _batteries([each for each in columns if not each.block]):
        scale = max((each.scale for each in run), key=len)
        if _is_ranking(run):
            _mark(run, Block("rankings", run[0].name))
            continue
        ordered = len(scale) >= FEWEST and any(each.numeric or each.order[1] for each in run)
        own = Block("ratings" if ordered else "items", run[0].name)
        known.append((scale, next((block for other, block in known if is_one_scale(scale, other)), own)))
        _mark(run, known[-1][1])
    others = [each for each in numbers if not each.block]
    amounts = [each for each in others if each.low >= 0]
    for whole in (1.0, 100.0) if len(amounts) >= FEWEST else ():
        shares = amounts[parts_of(_cells(amounts), np.full(1, whole))]
        if len(shares) >= FEWEST and 2 * len(shares) > len(others):
            _mark(shares, Block("shares", shares[0].name))


def is_one_scale(first: frozenset[str], second: frozenset[str]) -> bool:
    """In a small sample an item may miss a point or two. But two answers are no part of a longer scale."""
    longer = max(len(first), len(second))
    if min(len(first), len(second)) < FEWEST:
        return bool(first) and first == second
    return len(first | second) <= longer + 1 and len(first & second) > longer / 2


def parts_of(values: Floats, whole: Floats) -> slice:
    """The longest run of the columns of `values` (n, p) that adds up to `whole` (n,) in nearly every row."""
    sums = np.cumsum(np.c_[np.zeros(len(values)), np.nan_to_num(values)], axis=1)
    means, found = sums.mean(axis=0), slice(0, 0)
    for start in np.flatnonzero(means[-1] - means >= MOST_ROWS * whole.mean()).tolist():
        end = int(np.abs(means - means[start] - whole.mean()).argmin())
        close = np.abs(sums[:, end] - sums[:, start] - whole) <= 2 * ADDS_UP * whole
        if end - start > max(found.stop - found.start, 1) and close.mean() >= MOST_ROWS:
            found = slice(start, end)
    return found


def _mark(columns: Sequence[Evidence], block: Block) -> None:
    for each in columns:
        each.block = block


def _cells(columns: Sequence[Evidence]) -> Floats:
    return np.column_stack([each.column.first_values(JUDGED_ROWS) for each in columns])


def _batteries(columns: Sequence[Evidence]) -> Iterator[Sequence[Evidence]]:
    """Runs of columns with the same answers. A rating that has only two of them stays with those around it."""
    start = 0
    while start < len(columns):
        scale, end = columns[start].scale, start + 1
        for at in range(start + 1, len(columns)):
            other = columns[at].scale
            if is_one_scale(scale, other):
                scale, end = max(scale, other, key=len), at + 1
            elif not (other and other < scale):
                break
        run, start = _trimmed(columns[start:end]), end
        answers = sum(each.is_rating or len(each.scale) == 2 or not each.numeric for each in run)
        if answers >= max(FEWEST, len(run) / 2):
            yield run


def _trimmed(run: Sequence[Evidence]) -> Sequence[Evidence]:
    """Without the columns at either end that only happen to have its codes, as their names show."""
    numbered, scale = [bool(NUMBERED.search(each.name)) for each in run], max((each.scale for each in run), key=len)

    def is_item(each: Evidence, has_number: bool) -> bool:
        if 2 * sum(numbered) <= len(run):
            return not each.named(*NOT_ITEMS)
        return has_number or (each.scale == scale and len(scale) >= FEWEST and not each.named(*NOT_ITEMS))

    items = [at for at, pair in enumerate(zip(run, numbered, strict=True)) if is_item(*pair)]
    return run[items[0] : items[-1] + 1] if items else []


def _is_ranking(run: Sequence[Evidence]) -> bool:
    if not all(each.numeric for each in run):
        return False
    ranked = (np.sort(_cells(run), axis=1) == np.arange(1, len(run) + 1)).all(axis=1)
    return bool(ranked.mean() >= MOST_ROWS)


def _are_small_counts(numbers: Sequence[Evidence]) -> bool:
    """A short list of things, all of whose numbers are small, often start at 0, and have no common top."""
    if not all(each.scale and each.n < FEW_ROWS for each in numbers) or len({each.high for each in numbers}) < FEWEST:
        return False
    return (
        3 * sum(each.low == 0 and each.levels > 2 for each in numbers) >= sum(each.levels > 2 for each in numbers) > 0
    )


def _abundances(numbers: Sequence[Evidence]) -> Sequence[Evidence]:
    """Nearly all the table's numbers, with many zeros. If they share a top they are answers, unless too many."""
    zeros = np.array([each.counts[0] / each.n if each.low == 0 else 0 for each in numbers])
    sparse = np.flatnonzero(zeros >= SPARSE / 2)
    if len(sparse) < FEWEST_SPECIES:
        return []
    run = numbers[sparse[0] : sparse[-1] + 1]
    if zeros[sparse[0] : sparse[-1] + 1].mean() < SPARSE or len(run) < 0.75 * len(numbers):
        return []
    rated = 2 * max(Counter(each.high for each in run).values()) > len(run)
    too_many = len(run) >= max(FEWEST_RATED_SPECIES, len(run[0].column) / ROWS_PER_ITEM)
    # No species is met so often and always alone, so these are flags beside amounts.
    flags = sum(each.levels == 2 and each.counts[-1] >= FEWEST_RATED_SPECIES for each in run)
    return run if all(each.low >= 0 for each in run) and (too_many if rated else not flags) else []
