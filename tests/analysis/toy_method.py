"""A whole method in one file: it cuts the first variable into k bands of equal size."""

from dataclasses import dataclass, replace

import numpy as np

from wizard.analysis.methods.base import Fit, Method, Rule
from wizard.flow.schema import Text


def words(en, ja):
    return Text(en, ja).filled(str)


class Bands(Rule, frozen=True):
    edges: list[float]
    classes: list[int]  # of each band, from low to high

    def place(self, rows):
        return np.array(self.classes)[np.searchsorted(self.edges, rows.continuous[:, 0])], None


@dataclass(frozen=True, eq=False)
class Banded(Fit):
    bands: Bands
    method = "bands"
    criteria = ("oddness",)

    @property
    def k(self):
        return len(self.bands.classes)

    def figures(self):
        return {"k": self.k, "oddness": abs(self.k - 4)}

    def classify(self, table, tick):
        return self.bands.place(table.encoded)

    def reordered(self, order):
        return replace(self, bands=Bands(self.bands.edges, np.argsort(order)[self.bands.classes].tolist()))

    def refits(self, task, rows, counts, seed):
        values = task.table.encoded.continuous[rows, 0]
        return [np.searchsorted(edges_of(values.repeat(each.astype(int)), self.k), values) for each in counts]

    def rule(self, table):
        return self.bands

    def describe(self, task):
        yield words("The first variable was cut into equal bands.", "最初の変数を等分しました。")


def edges_of(values, k):
    return np.quantile(values, np.arange(1, k) / k).tolist()


def fit(task, k, tick):
    return Banded(Bands(edges_of(task.table.encoded.continuous[:, 0], k), list(range(k))))


METHOD = Method(words("equal bands", "等分"), fit, Bands)
