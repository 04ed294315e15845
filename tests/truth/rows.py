"""The rows of a result folder, with pandas alone: assignments.csv holds the input's cells beside their clusters.

result.json and model.json are read only for what was decided: the weights, the codes that mean "missing", and the
order of a scale's words.
"""

import json
import re
import unicodedata
from functools import cache, cached_property

import numpy as np
import pandas as pd

BLANKS = {"", "na", "n/a", "nan", "null", "none", "-", "--", ".", "?", "#n/a", "無回答", "欠損", "no answer"}


class Unknown(Exception):
    """The claim is about something that these files do not spell out."""


def fold(text):
    text = " ".join(unicodedata.normalize("NFKC", re.sub("<br ?/?>", " ", str(text))).casefold().split())
    return re.sub(r"^(-?\d+)\.0+$", r"\1", text)


class Rows:
    def __init__(self, folder):
        self.result = json.loads((folder / "result.json").read_bytes())
        model = json.loads((folder / "model.json").read_bytes())
        self.edits, recipe, self.n_fitted = self.result["edits"], model["recipe"], len(self.result["variables"])
        if space := model["clusters"].get("space"):
            self.n_fitted = len(space["centre"]) - len(space["item"]) + len(set(space["item"]))
        self.codings = {each["coding"]["name"]: each["coding"] for each in recipe["ingredients"]}
        self.decimal = recipe["reading"]["settled"].get("decimal") or "."
        self.file = pd.read_csv(folder / "assignments.csv", dtype=str, na_filter=False, skip_blank_lines=False)
        self.division = self.file["cluster"]
        cases = self.file[self.division != ""]
        self.reshaping = next((edit for edit in self.edits if "key" in edit), None)
        if self.reshaping:
            if period := self.reshaping.get("period"):
                cases = cases[cases[period].map(fold) == fold(self.reshaping["at"])]
            cases = cases[~cases[self.reshaping["key"]].map(fold).duplicated()]
        self.cases, self.cluster = cases, self.division[cases.index].astype(int)
        self.k = self.cluster.max()
        self.amounts, self.column = cache(self._amounts), cache(self._column)
        weighing = [edit["variable"] for edit in self.edits if edit["op"] == "set_weights"]
        ones = pd.Series(1.0, cases.index)
        self.sampling = self.result["weights"] == "sampling"
        self.weight = self.amounts(weighing[-1]) if self.result["weights"] else ones
        self.count = ones if self.sampling else self.weight
        if self.sampling:
            self.weight = self.weight / self.weight.mean()

    @cached_property
    def folded(self):
        return self.cases.map(fold)

    def members(self, cluster):
        """Of all clusters, for None."""
        return self.cluster == cluster if cluster else self.cluster > 0

    def _column(self, label):
        """A label may be a shortened name, or the part of a question that its neighbours lack."""
        names = [name for name in self.file if fold(name).lstrip("'") == fold(label)]
        if f"[{label}]" in "".join(self.codings):
            names = []
        elif label in self.file:
            names = [f"{label}_input" if f"{label}_input" in self.file else label]
        names = names or [name for name in self.file if fold(name).endswith(f"[{fold(label)}]")]
        pattern = re.compile(".*".join(re.escape(word) for word in re.findall(r"\w+", fold(label))))
        for among in (self.codings, self.file):
            names = names or [name for name in among if pattern.search(fold(name)) and name in self.file]
        if len(names) != 1:
            raise Unknown(label)
        return names[0]

    def answers(self, name):
        """Folded, and NaN where missing."""
        cells = self.cases[name].str.lstrip("'").map(fold)
        codes = [edit["values"] for edit in self.edits if edit["op"] == "missing_codes" and edit["variable"] == name]
        coding = self.codings.get(name, {})
        missing = {fold(code) for each in (*codes, coding.get("missing", ())) for code in each}
        if known := {answer for level in coding.get("levels", ()) for answer in level["answers"]}:
            if not cells.isin(known).any():
                raise Unknown(name)
            return cells.where(cells.isin(known))
        levels = {fold(each) for each in self.result.get("comparisons", {}).get(name, {}).get("levels", ())}
        if "✓" in levels:
            return cells.mask(cells == "") if (cells == "0").any() else cells
        return cells.mask(cells.isin(missing | BLANKS - levels))

    def gave(self, name, level):
        """1, 0, or NaN for no answer."""
        cells, levels = self.answers(name), self.codings.get(name, {}).get("levels", ())
        wanted = [each["answers"] for each in levels if each["label"] == level] or [[fold(level)]]
        if level.endswith("…"):
            wanted = [[each for each in cells.dropna().unique() if each.startswith(fold(level[:-1]))]]
        elif level == "✓" and not levels:
            wanted = [[each for each in cells.dropna().unique() if each not in ("", "0")]]
        if not cells.isin(wanted[0]).any():
            raise Unknown(level)
        return cells.isin(wanted[0]).astype(float).where(cells.notna())

    def said_yes(self, name):
        cells = self.answers(name)
        return (~cells.isin(["", "0", "no", "false", "いいえ"])).astype(float).where(cells.notna())

    def _amounts(self, name):
        cells, levels = self.answers(name), self.codings.get(name, {}).get("levels", ())
        if levels:
            return cells.map({answer: each["score"] for each in levels for answer in each["answers"]}).astype(float)
        plain = cells.str.replace("." if self.decimal == "," else ",", "").str.replace(",", ".")
        parts = plain.str.extract(
            r"^(?P<minus>[-(▲△]?)[$¥€£]?(?P<bracket>[-(]?)(?P<digits>[\d.]+(?:e[-+]?\d+)?)(?P<unit>\D*)$"
        )
        values = pd.to_numeric(parts.digits, errors="coerce") * np.where(parts.minus + parts.bracket != "", -1, 1)
        if parts.unit.str.strip(" )").nunique() > 1 or parts.unit.str.contains("°.*[sw]", case=False).any():
            raise Unknown(f"the units of {name}")
        if values.count() < 0.9 * cells.count():
            raise Unknown(name)
        return values.replace([np.inf, -np.inf], np.nan)

    def mean(self, values, cluster=None):
        seen = values.notna() & self.members(cluster)
        return np.average(values[seen], weights=self.weight[seen]) if seen.any() else np.nan

    def median(self, values, cluster=None):
        values = values[self.members(cluster)].dropna().sort_values()
        below = self.weight[values.index].cumsum() / self.weight[values.index].sum()
        return (values[below >= 0.5 - 1e-9].iloc[0] + values[below > 0.5 + 1e-9].iloc[0]) / 2 if len(values) else np.nan

    def answering(self, values, cluster=None):
        return self.count[values.notna() & self.members(cluster)].sum()

    def size(self, cluster=None):
        return self.count[self.members(cluster)].sum()

    def share(self, cluster):
        return self.weight[self.members(cluster)].sum() / self.weight.sum()

    def most(self, holds, cluster):
        own = self.members(cluster)
        return all(np.average(holds[own], weights=each[own]) > 0.5 for each in (self.count, self.weight))

    def top_two(self, name):
        values, levels = self.amounts(name), self.codings.get(name, {}).get("levels", ())
        points = sorted({each["score"] for each in levels} or values.dropna().unique())
        points = [point for point in points if point - values.max() <= 1]
        return (values >= points[-2:][0]).astype(float).where(values.notna())
