"""Rows that would mislead: totals, copies, one answer to everything, and outliers."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from wizard.data.dataset import Dataset
from wizard.data.screen.question import Concern, concern_about
from wizard.data.screen.shape import far_out
from wizard.data.table import some
from wizard.data.transforms import edits as ed
from wizard.locales import Message

STRAIGHT_ITEMS = 8  # on fewer, honest people give one answer to all
OPPOSED = 0.2  # a negative correlation
FEW_STRAIGHT, MOST_STRAIGHT = 0.03, 0.25  # of the rows: fewer make no class of their own, and more are no accident
MOST_OUTLIERS = 1_000
BEYOND_CHANCE = 100  # times the copies that unrelated columns would give; related ones give more
FEWEST_COPIES = 8  # different rows; that fewer all come an even number of times may be chance


def ask_about_total_rows(dataset: Dataset) -> Iterator[Concern]:
    rows = dataset.totals[dataset.kept_rows()[0][dataset.totals]]
    if len(rows):
        labels = some(dict.fromkeys(dataset.row_labels(rows[:100])))
        question = Message("concerns.total_rows", rows=len(rows), labels=labels)
        yield concern_about("total_rows", None, question, [ed.LeaveOutRows(tuple(rows.tolist()), "total_row")])


def ask_about_copies(dataset: Dataset) -> Iterator[Concern]:
    """Rows that agree in every cell. Among items with no ID that is normal.

    They are left out if an ID is among those cells, or if the whole table came several times.
    """
    rows, measured = dataset.kept_positions(), dataset.measured()
    identified = any(each.type == "id" and 20 * each.n_missing <= len(rows) for each in dataset.variables.values())
    measured = measured or dataset.having("define") * identified
    if not measured or dataset.weight_kind == "frequency":
        return
    rough = pd.Series(sum(np.nan_to_num(each.numbers()[rows]) * np.sqrt(at) for at, each in enumerate(measured, 2)))
    suspects = rows[rough.duplicated(keep=False)]
    digests = pd.util.hash_pandas_object(dataset.table.cells.iloc[suspects].astype("str"), index=False)
    counts, turns = (
        digests.map(digests.value_counts()).to_numpy(),
        digests.groupby(digests.to_numpy()).cumcount().to_numpy(),
    )
    if (repeated := np.count_nonzero(turns == 1)) < (1 if identified else FEWEST_COPIES):
        return
    times = np.gcd.reduce(counts) if len(suspects) == len(rows) else 1
    copies = suspects[turns >= (counts // times if times > 1 and not identified else 1)]
    others = np.setdiff1d(rows, copies)
    shares = (pd.Series(each.numbers()[others]).value_counts(normalize=True, dropna=False) for each in measured)
    sure = identified or times > 1
    if sure or repeated > BEYOND_CHANCE * len(others) ** 2 / 2 * np.prod([each @ each for each in shares]):
        question = Message("concerns.copies", rows=len(copies), labels=some(dataset.row_labels(copies[:6])))
        yield concern_about("copies", None, question, [ed.LeaveOutRows(tuple(copies.tolist()), "copy")], sure)


def ask_about_straight_liners(dataset: Dataset) -> Iterator[Concern]:
    """They are left out only if some items are worded against others, so that one answer to all cannot be meant."""
    rated = [each for each in dataset.having("define") if each.block and each.block.kind == "ratings"]
    battery = [each for each in rated if each.block == rated[0].block and each.type == "ordinal"]
    if len(battery) < STRAIGHT_ITEMS or max(len(variable.levels) for variable in battery) < 4:
        return
    rows, (low, high, given) = dataset.kept_positions(), np.array([[np.inf], [-np.inf], [0]])
    for variable in battery:
        values = variable.numbers()[rows]
        low, high, given = np.fmin(low, values), np.fmax(high, values), given + np.isfinite(values)
    straight = (low == high) & (given >= STRAIGHT_ITEMS)
    if straight.any() and not straight.all():
        others = rows[~straight][:2_000]
        links = pd.DataFrame({variable.name: variable.numbers()[others] for variable in battery[:100]}).corr()
        opposed = bool((links < -OPPOSED).any(axis=None)) and FEW_STRAIGHT <= straight.mean() <= MOST_STRAIGHT
        question = Message(
            "concerns.straight",
            rows=int(straight.sum()),
            items=len(battery),
            labels=some(dataset.row_labels(rows[straight][:6])),
        )
        yield concern_about(
            "straight", None, question, [ed.LeaveOutRows(tuple(rows[straight].tolist()), "straight")], opposed
        )


def ask_about_outliers(dataset: Dataset) -> Iterator[Concern]:
    rows = dataset.kept_positions()
    outlying, wild = np.zeros(len(rows), int), np.zeros(len(rows), bool)
    examples: list[tuple[float, str, int]] = []
    for variable in dataset.measured():
        values = variable.numbers()[rows]
        far, slips = far_out(values, dataset.thresholds.outlier_fence)
        outlying += far
        wild |= slips
        for mask in (slips, far & ~slips):
            if mask.any():
                distance = np.abs(values - np.nanmedian(values))
                at = int(np.argmax(np.where(mask, distance, -1)))
                examples.append((distance[at] / np.nanmean(distance), variable.name, at))
    # A row that is far out in several columns is a giant, such as a capital; and many slips are a trait of the data.
    wild &= (outlying == 1) & (wild.sum() <= max(2, 0.02 * len(rows)))
    for is_slip, mask in ((True, wild), (False, (outlying > 0) & ~wild)):
        shown = [example for example in examples if mask[example[2]]]
        if not shown or mask.sum() > MOST_OUTLIERS:
            continue
        _, name, at = max(shown)
        variable = dataset.variables[name]
        raw = variable.column.spread(variable.column.values) if variable.column.values is not None else None
        values = (variable.numbers() if raw is None else raw)[rows]
        question = Message(
            "concerns.slips" if is_slip else "concerns.outliers",
            rows=int(mask.sum()),
            label=dataset.row_labels(rows[[at]])[0],
            name=name,
            value=float(values[at]),
            median=float(np.nanmedian(values)),
        )
        edit = ed.LeaveOutRows(tuple(rows[mask].tolist()), "outlier")
        yield concern_about("outliers", "wild" if is_slip else None, question, [edit], is_slip)
