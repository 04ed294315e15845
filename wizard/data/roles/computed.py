"""Columns that were computed from others: bins, ranks, totals, scores and earlier labels."""

from collections.abc import Iterator, Sequence
from itertools import combinations, compress

import numpy as np
import pandas as pd

from engines.core.arrays import Floats, Ints
from wizard.data.infer.headings import hints
from wizard.data.table import some
from wizard.data.variable import Variable
from wizard.locales import Message

SAMPLE = 1_000
FEWEST_ROWS = 30  # fewer rows fall into such patterns by chance
MOST_COLUMNS = 300
MOST_BINS, MOST_LABELS = 12, 130  # a code of three five-point scores has 125 values
UNEXPLAINED = 2e-4  # of the variance: what rounding leaves of an exact sum, and less than any two measurements share
SQUARABLE = 1e-100, 1e100
COMPLETE = 0.95  # of a column's rows, must its source have too
NEAREST = 0.97  # the share of rows that an earlier k-means label puts with their nearest centre


Columns = dict[str, Floats]


def computed(variables: Sequence[Variable], rows: Ints) -> dict[str, Message]:
    """The reason for each that defines the groups and need not."""
    variables, rows = variables[:MOST_COLUMNS], rows[:: len(rows) // SAMPLE + 1]
    found = {
        v.name: Message("variables.earlier_label") for v in variables if "label" in hints(v.name) and v.categorical
    }
    if len(rows) >= FEWEST_ROWS and len(variables) > 1:
        columns = {variable.name: _squarable(variable.amounts()[rows]) for variable in variables}
        ordered = [v.name for v in variables if v.type != "nominal" and v.reason.key != "variables.year"]
        measured = [v.name for v in variables if v.type == "continuous" and v.role == "define"]
        found |= _bins(columns, ordered)
        found |= _combinations(columns, [name for name in columns if name in found])
        found |= _sums(
            columns, [v.name for v in variables if v.name in ordered and v.name not in found and v.role == "define"]
        )
        labels = [v.name for v in variables if v.categorical and v.name not in found]
        found |= _labels(columns, labels, [name for name in measured if name not in found])
    return {
        variable.name: found[variable.name]
        for variable in variables
        if variable.name in found and variable.role == "define"
    }


def _squarable(values: Floats) -> Floats:
    size = np.fmax.reduce(np.abs(values))
    return values / size if size > 0 and not SQUARABLE[0] < size < SQUARABLE[1] else values


def _distinct(values: Floats) -> int:
    return len(np.unique(values[~np.isnan(values)]))


def _bins(columns: Columns, ordered: list[str]) -> Iterator[tuple[str, Message]]:
    """Each of whose values is one stretch of a finer column; and those that are its ranks."""
    sizes = {name: _distinct(values) for name, values in columns.items()}
    fineness = np.array([sizes[name] for name in ordered])
    if fineness.max(initial=0) <= min(MOST_BINS, 2 * min(sizes.values()) - 1) or not ordered:
        return
    values = np.column_stack([columns[name] for name in ordered])
    ranks = pd.DataFrame(values).rank().to_numpy()
    ranks = np.nan_to_num(ranks - (np.isfinite(ranks).sum(axis=0) + 1) / 2)
    ranks /= np.linalg.norm(ranks, axis=0).clip(1e-300)
    for name, own in columns.items():
        agreement = np.abs(ranks[:, ordered.index(name)] @ ranks) if name in ordered else np.zeros(len(ordered))
        if 1 < sizes[name] <= MOST_BINS:
            strict, touching = _are_stretches(own, values)
            finer = (fineness >= 2 * sizes[name]) & (np.isfinite(values[np.isfinite(own)]).mean(axis=0) > COMPLETE)
            # Quantiles of a count cut through its ties.
            sources, reason = np.flatnonzero(finer & (strict | (touching & (agreement > 0.93)))).tolist(), "binned"
        else:
            alike = (at for at in np.flatnonzero(agreement > 0.999).tolist() if ordered[at] != name)
            sources, reason = [at for at in alike if _are_ranks(own) and not _are_ranks(values[:, at])], "ranked"
        if sources:
            yield name, Message(f"variables.{reason}", source=ordered[sources[0]])


def _are_ranks(values: Floats) -> bool:
    """Or percentiles. Either is as good as a straight line of its own rank, even in a sample of the rows."""
    given = pd.Series(values).dropna()
    return given.nunique() > MOST_BINS and abs(given.corr(given.rank())) > 0.999


def _are_stretches(labels: Floats, values: Floats) -> tuple[np.ndarray, np.ndarray]:
    """For each column of `values` (n, p), whether the labels' ranges are apart, and whether they at most touch."""
    order = np.argsort(labels)[: np.isfinite(labels).sum()]
    _, firsts, counts = np.unique(labels[order], return_index=True, return_counts=True)
    low, high = (each.reduceat(values[order], firsts) for each in (np.fmin, np.fmax))
    rising = np.argsort(low + high, axis=0)
    gaps = np.take_along_axis(low, rising, 0)[1:] - np.take_along_axis(high, rising, 0)[:-1]
    enough = counts.sum() - counts.max() >= FEWEST_ROWS / 3
    return (gaps > 0).all(axis=0) & enough, (gaps >= 0).all(axis=0) & enough


def _combinations(columns: Columns, made: list[str]) -> Iterator[tuple[str, Message]]:
    """Labels and codes that follow from one, two or three of the columns that were `made` from others."""
    if not made:
        return
    frame, few = (
        pd.DataFrame(columns),
        [name for name, values in columns.items() if 1 < _distinct(values) <= MOST_LABELS],
    )
    made = [name for name in made if name in few][:8]
    waiting = [name for name in few if name not in made]

    def varies(name: str, sources: list[str]) -> bool:
        counts = frame[[name, *sources]].dropna()[name].value_counts()
        return bool(counts.iloc[1:].sum() >= max(FEWEST_ROWS, 2 * len(counts)))

    for sources in (list(each) for count in (1, 2, 3) for each in combinations(made, count)):
        groups = frame.groupby(sources)
        if waiting and 0 < 3 * groups.ngroups <= len(frame):
            for name in [
                name for name, most in groups[waiting].nunique().max().items() if most == 1 and varies(name, sources)
            ]:
                waiting.remove(name)
                yield name, Message("variables.combination", sources=sources)


def _sums(columns: Columns, names: list[str]) -> Iterator[tuple[str, Message]]:
    """In an exact linear relation, the total or score is the member with the largest standardised weight."""
    names = [name for name in names if np.isfinite(columns[name]).mean() > 0.8]
    if len(names) < 3:
        return
    values = np.array([columns[name] for name in names])
    values = values[:, np.isfinite(values).all(axis=0)]
    varies = (values != values[:, :1]).any(axis=1)
    if varies.sum() < 3 or values.shape[1] < max(FEWEST_ROWS, 1.5 * varies.sum()):
        return
    links, names, basis = np.corrcoef(values[varies]), list(compress(names, varies)), list[int]()
    for at in range(len(names)):
        weights = np.linalg.solve(links[np.ix_(basis, basis)], links[basis, at])
        if 1 - weights @ links[basis, at] > UNEXPLAINED:
            basis.append(at)
            continue
        members, weights = np.array([*basis, at]), np.r_[weights, -1.0001]
        top, taking = int(np.abs(weights).argmax()), np.abs(weights) > 0.03 * np.abs(weights).max()
        # Two members are copies, which are asked about later. Shares of a whole all have one sign, and no total.
        if taking.sum() > 2 and len(set(np.sign(weights[taking]))) > 1:
            basis = np.delete(members, top).tolist()
            yield (
                names[members[top]],
                Message("variables.summed", sources=some(names[j] for j in members[taking] if j != members[top])),
            )


def _labels(columns: Columns, labels: list[str], measured: list[str]) -> Iterator[tuple[str, Message]]:
    """Those that send each row to its nearest centre, in the columns' own units or in standard ones."""
    if not labels or len(measured) < 2:
        return
    frame = pd.DataFrame(columns)
    values = frame[measured].dropna()
    values = values.loc[:, values.nunique() > 1]
    for name in labels if values.shape[1] > 1 else ():
        own = frame.loc[values.index, name].dropna()
        counts = own.value_counts()
        if 1 < len(counts) <= MOST_BINS and counts.iloc[1:].sum() >= FEWEST_ROWS:
            for points in (values.loc[own.index], values.loc[own.index] / values.std()):
                centres = points.groupby(own).mean()
                nearest = (points.to_numpy() @ centres.T.to_numpy() - (centres**2).sum(axis=1).to_numpy() / 2).argmax(
                    axis=1
                )
                if (centres.index[nearest] != own).sum() <= (1 - NEAREST) * counts.iloc[1:].sum():
                    yield name, Message("variables.earlier_label")
