"""Columns that were computed from others: bins, ranks, totals, scores and earlier labels."""

from collections.abc import Iterator, Sequence
from itertools import combinations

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


def computed(variables: Sequence[Variable], rows: Ints) -> dict[str, Message]:
    """The reason for each that defines the groups and need not."""
    variables, rows = variables[:MOST_COLUMNS], rows[:: len(rows) // SAMPLE + 1]
    found = {
        v.name: Message("variables.earlier_label") for v in variables if "label" in hints(v.name) and v.categorical
    }
    if len(rows) >= FEWEST_ROWS and len(variables) > 1:
        frame = pd.DataFrame({variable.name: variable.amounts()[rows] for variable in variables})
        sizes = frame.abs().max()
        frame /= sizes.where((sizes > 0) & ~sizes.between(*SQUARABLE), 1)
        ordered = [v.name for v in variables if v.type != "nominal" and v.reason.key != "variables.year"]
        measured = [v.name for v in variables if v.type == "continuous" and v.role == "define"]
        found |= _bins(frame, ordered)
        found |= _combinations(frame, [name for name in frame if name in found])
        found |= _sums(
            frame[[v.name for v in variables if v.name in ordered and v.name not in found and v.role == "define"]]
        )
        labels = [v.name for v in variables if v.categorical and v.name not in found]
        found |= _labels(frame, labels, [name for name in measured if name not in found])
    return {
        variable.name: found[variable.name]
        for variable in variables
        if variable.name in found and variable.role == "define"
    }


def _bins(frame: pd.DataFrame, ordered: list[str]) -> Iterator[tuple[str, Message]]:
    """Each of whose values is one stretch of a finer column; and those that are its ranks."""
    sizes, values = frame.nunique(), frame[ordered].to_numpy()
    ranks = frame[ordered].rank().to_numpy()
    ranks = (
        np.nan_to_num(ranks - np.nanmean(ranks, axis=0))
        if np.isfinite(ranks).any(axis=0).all()
        else np.zeros_like(ranks)
    )
    ranks /= np.linalg.norm(ranks, axis=0).clip(1e-300)
    for name in frame:
        own = frame[name].to_numpy()
        agreement = np.abs(ranks[:, ordered.index(name)] @ ranks) if name in ordered else np.zeros(len(ordered))
        if 1 < sizes[name] <= MOST_BINS:
            finer = sizes[ordered].to_numpy() >= 2 * sizes[name]
            strict, touching = _are_stretches(own, values)
            finer &= np.isfinite(values[np.isfinite(own)]).mean(axis=0) > COMPLETE
            # Quantiles of a count cut through its ties.
            sources, reason = finer & (strict | (touching & (agreement > 0.93))), "binned"
        else:
            sources, reason = (agreement > 0.999) & (np.array(ordered) != name) & _are_ranks(own), "ranked"
            sources &= np.array(
                [not _are_ranks(each) if source else False for each, source in zip(values.T, sources, strict=True)],
                bool,
            )
        if sources.any():
            yield name, Message(f"variables.{reason}", source=ordered[int(sources.argmax())])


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


def _combinations(frame: pd.DataFrame, made: list[str]) -> Iterator[tuple[str, Message]]:
    """Labels and codes that follow from one, two or three of the columns that were `made` from others."""
    few = [name for name in frame if 1 < frame[name].nunique() <= MOST_LABELS]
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


def _sums(frame: pd.DataFrame) -> Iterator[tuple[str, Message]]:
    """In an exact linear relation, the total or score is the member with the largest standardised weight."""
    frame = frame.loc[:, frame.notna().mean() > 0.8].dropna()
    frame = frame.loc[:, frame.nunique() > 1]
    if frame.shape[1] < 3 or len(frame) < max(FEWEST_ROWS, 1.5 * frame.shape[1]):
        return
    links, names, basis = np.corrcoef(frame.to_numpy().T), list(frame), list[int]()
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


def _labels(frame: pd.DataFrame, labels: list[str], measured: list[str]) -> Iterator[tuple[str, Message]]:
    """Those that send each row to its nearest centre, in the columns' own units or in standard ones."""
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
