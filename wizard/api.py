"""The Python interface. It walks the same flow as the wizard, taking every recommendation that is not overridden."""

import os
import warnings
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from wizard.analysis.outputs import assignment_of, predictor_of
from wizard.analysis.state import State
from wizard.analysis.walk import Walk
from wizard.data.options import ReadOptions
from wizard.data.read.files import FIND_OUT, from_frame, read_alike
from wizard.data.table import Table
from wizard.errors import WizardError
from wizard.locales import Language
from wizard.report.assignments import added_columns, numbered
from wizard.report.export import export
from wizard.report.result import result_of
from wizard.report.views import cards
from wizard.report.views.writer import writer_for
from wizard.session import Session, begin, open_table, preparing

Data: TypeAlias = pd.DataFrame | str | os.PathLike[str]
AnyPath = str | os.PathLike[str]
FOLLOW_UP = ("predictors", "regression_y", "regression_x")


class Result:
    """An analysis. Clusters are numbered from 1 by falling size.

    The checks move no row, so they may wait until something that needs them is asked for.
    """

    def __init__(self, session: Session, language: Language) -> None:
        self._session, self._divided, self._language = session, session.walk.state, language

    @property
    def _walk(self) -> Walk:
        self._session.finish()
        return self._session.walk

    @property
    def _state(self) -> State:
        return self._walk.state

    @property
    def method(self) -> str:
        return self._divided.solution.fit.method

    @property
    def k(self) -> int:
        """The number of clusters, or for a continuum, of segments."""
        return self._divided.solution.k

    @property
    def model_k(self) -> int:
        """The number of the model's classes, before any were joined."""
        return self._divided.solution.model_k

    @property
    def finding(self) -> str | None:
        """distinct, overlapping or continuum."""
        return self._state.finding

    @property
    def verdict(self) -> str | None:
        return self._state.verdict

    @cached_property
    def assignments(self) -> pd.DataFrame:
        """The columns that assignments.csv adds, on the input's index."""
        return added_columns(assignment_of(self._divided), self._divided.dataset.output.cells.index, self._language)

    @property
    def labels(self) -> pd.Series:
        """Each row's cluster; missing where the row is unassigned."""
        found, index = assignment_of(self._divided), self._divided.dataset.output.cells.index
        return pd.Series(numbered(found, found.labels, len(index)), index, name="cluster")

    @property
    def encoded(self) -> pd.DataFrame:
        """The used rows as the exported estimators take them: continuous variables, then items as codes from 0."""
        table = self._divided.prepared.encoded
        values = np.c_[table.continuous, np.where(table.codes < 0, np.nan, table.codes)]
        index = self._divided.dataset.table.cells.index[table.rows]
        return pd.DataFrame(values, index, list(table.names))

    def to_dict(self) -> dict[str, Any]:
        """The contents of result.json."""
        return result_of(self._walk, self._language)

    def predict(self, data: Data, lift: Iterable[str] = ()) -> pd.Series:
        """The clusters of new rows. Answers never seen, and values far outside those trained on, give a warning.

        The conditions of `where` hold here too, but for those on the columns in `lift`.
        """
        return self.assign(data, lift)["cluster"]

    def assign(self, data: Data, lift: Iterable[str] = ()) -> pd.DataFrame:
        """As `predict`, with all the columns of `assignments`."""
        predictor = predictor_of(self._state)
        if isinstance(data, str | os.PathLike):
            table = read_alike(Path(data), FIND_OUT, predictor.recipe.reading)
        else:
            table = _table(data, FIND_OUT)
        assignment, cases, notices = predictor.apply(table, lambda: self._divided.request.table, _names(lift) or [])
        for notice in notices:
            warnings.warn(notice.text(self._language), stacklevel=2)
        return added_columns(assignment.of_rows(cases), cases.output.cells.index, self._language)

    def why(self, row: str | int) -> str:
        """Why the row with this name, or with this number from 1, is in its cluster, and which is the runner-up."""
        w = writer_for(self._state, self._language)
        return w.sentences(cards.why(self._state, str(row), w))

    def export(self, path: AnyPath, template: AnyPath | None = None) -> None:
        """Write the deck, the Word report or the typing tool, as the path ends in .pptx, .docx or .xlsx.

        The deck is made on the PowerPoint file `template`, if one is given. No file is replaced.
        """
        ending = Path(path).suffix[1:].lower()
        export(self._walk, "typing" if ending == "xlsx" else ending, Path(path), self._language, _path(template))

    def to_sklearn(self) -> Any:
        """A fitted mixture, or a pipeline ending in KMeans. It predicts `model_class` less 1."""
        return self._divided.solution.fit.to_sklearn(self._divided.prepared)

    def to_stepmix(self) -> Any:
        """A fitted StepMix. It predicts `model_class` less 1."""
        return self._divided.solution.fit.to_stepmix()

    def __repr__(self) -> str:
        return f"Result(method={self.method!r}, k={self.k}, finding={self.finding!r}, verdict={self.verdict!r})"


def analyze(
    frame_or_path: Data,
    variables: Iterable[str] | None = None,
    types: Mapping[str, str] | None = None,
    method: str | None = None,
    k: int | None = None,
    weights: str | None = None,
    seed: int | None = None,
    settings: Mapping[str, Any] | None = None,
    out: AnyPath | None = None,
    *,
    where: Iterable[str] = (),
    per: str | None = None,
    transpose: bool = False,
    weight_kind: str | None = None,
    answers: AnyPath | None = None,
    flow: AnyPath | None = None,
    options: ReadOptions = FIND_OUT,
    language: Language = "en",
) -> Result:
    """Cluster the rows of a table. Files are written only if `out` is given. Raises WizardError on bad input.

    `where` holds conditions such as `age>20`; `per` and `weights` each name a column.
    `settings` overrides flow.yaml's. `seed` is 0, unless `answers` carries another.
    """
    given = {"variables": _names(variables), "method": method, "k": k, **(settings or {})}
    table = _table(frame_or_path, options, _path(answers))
    session = begin(
        table,
        given,
        types,
        weights,
        weight_kind,
        seed,
        _path(answers),
        _path(flow),
        preparing(table, _names(where) or [], per, transpose),
    )
    # Whatever could still be refused, or could change the clusters, is not put off.
    if out is None and not (answers or flow or any(map(given.get, FOLLOW_UP))):
        session.finish(before="profile_clusters")
    else:
        _run(session, out, language)
    if session.walk.state.result is None:
        raise WizardError("session.no_clusters")
    return Result(session, language)


def varclus(
    frame_or_path: Data,
    variables: Iterable[str] | None = None,
    *,
    maxeigen: float | None = None,
    proportion: float | None = None,
    maxclusters: int | None = None,
    weights: str | None = None,
    out: AnyPath | None = None,
    language: Language = "en",
) -> dict[str, Any]:
    """Cluster the variables of a table or of a correlation matrix. Gives the contents of result.json."""
    limits = {"maxeigen": maxeigen, "proportion": proportion, "maxclusters": maxclusters}
    given = {"goal": "variables", "variables": _names(variables), **limits}
    return result_of(_run(begin(_table(frame_or_path, FIND_OUT), given, weights=weights), out, language), language)


def piecewise(
    frame_or_path: Data,
    y: str,
    x: str,
    knots: int | Iterable[float] = 1,
    *,
    weights: str | None = None,
    out: AnyPath | None = None,
    language: Language = "en",
) -> dict[str, Any]:
    """Regress y on x. `knots` is how many to estimate, or a list of where they are. Gives result.json's contents."""
    bends = {"knots": [float(knot) for knot in knots]} if isinstance(knots, Iterable) else {"knot_count": knots}
    given = {"goal": "regression", "regression_y": str(y), "regression_x": str(x), **bends}
    return result_of(_run(begin(_table(frame_or_path, FIND_OUT), given, weights=weights), out, language), language)


def _run(session: Session, out: AnyPath | None, language: Language) -> Walk:
    if out is None:
        session.finish()
    else:
        session.keep_in(Path(out))
        session.complete(language)
    return session.walk


def _table(data: Data, options: ReadOptions, answers: Path | None = None) -> Table:
    if isinstance(data, str | os.PathLike):
        return open_table(Path(data), options, answers)
    return from_frame(pd.DataFrame(data))


def _names(variables: Iterable[str] | None) -> list[str] | None:
    return None if variables is None else [variables] if isinstance(variables, str) else list(map(str, variables))


def _path(path: AnyPath | None) -> Path | None:
    return None if path is None else Path(path)
