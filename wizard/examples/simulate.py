"""The examples' rows, drawn from known groups."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd
from numpy.random import Generator

from engines.core.arrays import Ints
from wizard.locales import Language, say

Words = Callable[[str], list[str]]


def simulate(name: str, language: Language) -> pd.DataFrame:
    def words(key: str) -> list[str]:
        return say(f"examples.{key}", language).split("; ")

    columns = TABLES[name](np.random.default_rng(7), words)
    return pd.DataFrame(dict(zip(words(f"columns_{name.replace('-', '_')}"), columns, strict=True)))


def _groups(rng: Generator, *sizes: int) -> Ints:
    return rng.permutation(np.repeat(np.arange(len(sizes)), sizes))


def _measures(rng: Generator, group: Ints, *variables: tuple[Sequence[float], float, int]) -> list[np.ndarray]:
    """Each variable is given by its mean in each group, its standard deviation, and its decimals."""
    return [np.abs(rng.normal(np.take(means, group), sd)).round(decimals) for means, sd, decimals in variables]


def _answers(rng: Generator, group: Ints, levels: list[str], *items: Sequence[int]) -> list[np.ndarray]:
    """Each item is given by the favourite level of each group; nearby levels are the next most likely."""
    found = []
    for favourites in items:
        odds = np.exp(
            -(1.9 if len(levels) < 4 else 1.4) * np.abs(np.arange(len(levels)) - np.array(favourites)[:, None])
        )
        limits = (odds.cumsum(axis=1) / odds.sum(axis=1, keepdims=True))[group, :-1]
        found.append(np.array(levels, object)[(rng.random((len(group), 1)) > limits).sum(axis=1)])
    return found


def _towns(rng: Generator, words: Words) -> list[np.ndarray]:
    group = _groups(rng, 13, 12, 11)
    names = np.array([f"{words('town')[0]} {a}{b}" for a in "ABCDEF" for b in "KLMNOP"])
    variables = ((41, 46, 56), 1.7, 1), ((2, 4, 19), 1.4, 1), ((24, 52, 20), 3.5, 1), ((95, 62, 41), 6, 1)
    return [names, *_measures(rng, group, *variables)]


def _customers(rng: Generator, words: Words) -> list[np.ndarray]:
    group = _groups(rng, 300, 200, 100)
    variables = ((4, 12, 5), 1.2, 1), ((32, 24, 85), 7, 2), ((38, 14, 12), 5, 1), ((21, 35, 72), 8, 1)
    return [np.arange(1001, 1001 + len(group)), *_measures(rng, group, *variables)]


def _parcels(rng: Generator, words: Words) -> list[np.ndarray]:
    variables = ((22, 60, 30, 62), 3.5, 1), ((16, 18, 44, 46), 3, 1), ((2.5, 4, 9, 15), 0.7, 2)
    return _measures(rng, _groups(rng, 110, 100, 100, 90), *variables)


def _survey(rng: Generator, words: Words) -> list[np.ndarray]:
    group = _groups(rng, 400, 300, 200)
    items = _answers(rng, group, words("agreement"), (4, 1, 1), (3, 0, 2), (1, 4, 1), (0, 3, 2), (2, 1, 4), (1, 2, 4))
    return [np.arange(1, len(group) + 1), *(np.where(rng.random(len(group)) < 0.03, None, item) for item in items)]  # type: ignore[call-overload]


def _small_survey(rng: Generator, words: Words) -> list[np.ndarray]:
    return _answers(rng, _groups(rng, 50, 40), words("agreement"), (4, 1), (3, 0), (1, 4), (0, 3), (3, 1), (1, 4))


def _members(rng: Generator, words: Words) -> list[np.ndarray]:
    group = _groups(rng, 220, 170, 110)
    measures = _measures(rng, group, ((29, 44, 66), 4.5, 0), ((75, 42, 55), 8, 0), ((11, 4, 15), 1.8, 1))
    return [
        *measures,
        *_answers(rng, group, words("times"), (2, 1, 0)),
        *_answers(rng, group, words("yes_no"), (0, 1, 0), (1, 0, 0)),
    ]


def _scores(rng: Generator, words: Words) -> list[np.ndarray]:
    ability = rng.gamma(4, 5, (400, 1))
    return list((30 + ability + rng.normal(0, 5, (400, 3))).round(1).T)


TABLES = {
    "towns": _towns,
    "customers": _customers,
    "parcels": _parcels,
    "survey": _survey,
    "small-survey": _small_survey,
    "members": _members,
    "scores": _scores,
}
