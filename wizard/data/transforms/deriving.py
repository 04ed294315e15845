"""The edits that make new variables: each fits its rule to the rows that are kept."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

import numpy as np

from engines.core.arrays import Bools, Floats
from engines.core.factors import Scoring, factors, principal_components
from wizard.data.cells.column import Column
from wizard.data.cells.dates import days, days_of
from wizard.data.cells.marks import fold, spell
from wizard.data.coding import Coding, Level, as_dummy, dummy_labels
from wizard.data.levels import NO_ROWS, levels_of
from wizard.data.limits import MAX_CELLS, MAX_OPTIONS
from wizard.data.options import Role, VariableType
from wizard.data.table import Declared, some
from wizard.data.transforms import derived
from wizard.data.transforms import edits as ed
from wizard.data.variable import Block, Content, Variable
from wizard.errors import WizardError
from wizard.locales import Message

TIMES = (1, 100, 1_000, 100_000, 10_000_000)  # a ratio is given per the first of these that brings it to 1 or more
MOST_SCORED = 1_000  # variables; a factor analysis of more takes minutes
CONTENTS: dict[str, Content] = {"continuous": "amount", "ordinal": "rating", "nominal": "category"}
YES_NO = (Level("–", ("0",), 0.0), Level("✓", ("1",), 1.0))


@dataclass(frozen=True)
class _Plan:
    rule: derived.Rule
    names: list[str]
    shorts: list[str]
    type: VariableType = "continuous"
    labels: Sequence[str] = ()  # of the codes 1, 2, ...
    block: Block | None = None


def derive(edit: ed.Deriving, sources: Sequence[Variable], kept: Bools) -> tuple[derived.Rule, list[Variable]]:
    """The new variables define the groups, unless all their sources only described them."""
    if not isinstance(edit, ed.CombineDummies | ed.SplitList | ed.DaysSince):
        for source in sources:
            if not (source.coding.numeric or source.coding.levels) or (
                source.type == "nominal" and len(source.levels) > 2
            ):
                raise WizardError("variables.not_numbers", name=source.name)
    plan = _plan(edit, sources, kept)
    describes = isinstance(edit, ed.CombineDummies | ed.SplitList) and all(s.role != "define" for s in sources)
    role: Role = "describe" if describes else "define"
    columns = plan.rule.columns([(source.coding, source.column) for source in sources])
    reason = Message("variables.made_from", names=some(source.label for source in sources))
    made = partial(Variable, role=role, reason=reason, content=CONTENTS[plan.type], block=plan.block, made=True)
    return plan.rule, [
        made(_coding(name, plan, column), column=column, short=short)
        for name, short, column in zip(plan.names, plan.shorts, columns, strict=True)
    ]


def _coding(name: str, plan: _Plan, column: Column) -> Coding:
    coding, first = Coding(name, plan.type, column.values is not None), int(column.values is not None)
    if isinstance(plan.rule, derived.Ticked):
        return Coding(name, plan.type, True, YES_NO)
    if not plan.labels:
        return levels_of(column, Declared(), coding)
    seen = column.answer_counts(NO_ROWS)
    levels = [
        Level(label, (str(at + first),), at + 1.0) for at, label in enumerate(plan.labels) if str(at + first) in seen
    ]
    return Coding(name, plan.type, coding.numeric, tuple(levels))


def _plan(edit: ed.Deriving, sources: Sequence[Variable], kept: Bools) -> _Plan:
    def each(form: str) -> tuple[list[str], list[str]]:
        return [form.format(source.name) for source in sources], [form.format(source.label) for source in sources]

    first = sources[0]
    match edit:
        case ed.CombineDummies():
            names = [source.name for source in sources]
            marks = [as_dummy(source.name, source.column) for source in sources]
            if len(set(names)) < 2 or (np.nansum(marks, axis=0) > 1).any():
                raise WizardError("variables.dummies_overlap", names=some(names))
            return _Plan(derived.Combined(), [edit.name], [""], "nominal", dummy_labels(names))
        case ed.SplitList():
            if not (0 < len(edit.options) <= min(MAX_OPTIONS, MAX_CELLS // len(kept)) and edit.separator):
                raise WizardError(
                    "variables.too_many_options", name=first.name, limit=min(MAX_OPTIONS, MAX_CELLS // len(kept))
                )
            names = [f"{first.name} [{option}]" for option in edit.options]
            ticked = derived.Ticked(edit.separator, edit.options)
            return _Plan(ticked, names, [""] * len(names), "nominal", block=Block("items", names[0]))
        case ed.Divide():
            return _ratios(sources, edit.by is not None, kept)
        case ed.DaysSince():
            found = days(first.column, first.name)[kept]
            day = days_of([fold(edit.date)], first.name)[0] if edit.date else np.fmax.reduce(found, initial=np.nan)
            if np.isnan(found).all() or np.isnan(day):
                raise WizardError("variables.not_dates", name=edit.date if np.isfinite(found).any() else first.name)
            return _Plan(
                derived.DaysBefore(float(day)), *each("{} (日数)" if not first.name.isascii() else "{} (days)")
            )
        case ed.PastMidnight():
            hours = derived.Hours(edit.start, 1 if np.nanmax(first.amounts()) <= 24 else 60)
            return _Plan(hours, *each("{} [h]"))
        case ed.Centre():
            _at_least(sources, 2)
            return _Plan(derived.Centred(), *each("{} (±)"))
        case ed.Reverse():
            values = first.amounts()
            rule = derived.Mirrored(float(np.fmin.reduce(values) + np.fmax.reduce(values)))
            return _Plan(rule, *each("{} (R)"), first.type if first.categorical else "continuous")
        case ed.Band():
            edges = sorted(set(edit.edges))
            if not (0 < len(edges) < MAX_OPTIONS and np.isfinite(edges).all()):
                raise WizardError("variables.bad_edges", limit=MAX_OPTIONS - 1)
            spelt = [spell(float(edge)) for edge in edges]
            labels = [f"< {spelt[0]}", *(f"{low} – <{high}" for low, high in pairwise(spelt)), f"≥ {spelt[-1]}"]
            return _Plan(derived.Banded(tuple(edges)), *each("{} (≥)"), "ordinal", labels)
        case ed.Scores():
            return _scores(edit, sources, kept)


def _at_least(sources: Sequence[Variable], count: int) -> None:
    if len({source.name for source in sources}) < count:
        raise WizardError("variables.too_few_chosen", count=count)


def _ratios(sources: Sequence[Variable], by_last: bool, kept: Bools) -> _Plan:
    _at_least(sources, 2)
    parts, inputs = sources[:-1] if by_last else sources, [(source.coding, source.column) for source in sources]
    ratios = derived.Ratios((1.0,) * len(parts)).columns(inputs)
    plain = np.column_stack([np.asarray(each.values) for each in ratios])[kept]
    usual = np.nansum(np.abs(plain).clip(max=1e100), axis=0) / (~np.isnan(plain)).sum(axis=0).clip(1)
    times = [next((each for each in TIMES if each * size >= 1), 1) for size in usual]
    names, shorts = (
        [
            f"{getattr(part, text)} / {getattr(sources[-1], text) if by_last else 'Σ'}"
            + ("" if each == 1 else " (%)" if each == 100 and within else f" (×{each:,})")
            for part, each, within in zip(parts, times, np.fmax.reduce(np.abs(plain), initial=0) <= 1, strict=True)
        ]
        for text in ("name", "label")
    )
    return _Plan(derived.Ratios(tuple(map(float, times))), names, shorts)


def _scores(edit: ed.Scores, sources: Sequence[Variable], kept: Bools) -> _Plan:
    _at_least(sources, 2)
    if len(sources) > MOST_SCORED:
        raise WizardError("variables.too_many_scored", limit=MOST_SCORED)
    values = np.column_stack([source.numbers()[kept] for source in sources])
    seen = (~np.isnan(values)).sum(axis=0).clip(1)
    means = np.nansum(values, axis=0) / seen
    centred = np.nan_to_num(values - means)
    spreads = np.sqrt((centred**2).sum(axis=0) / seen)
    z = centred / np.where(spreads > 0, spreads, np.inf)
    correlations = z.T @ z / max(len(z), 1)
    sizes = np.linalg.eigvalsh(correlations)
    count, most = edit.count or max(int((sizes > 1).sum()), 1), int((sizes > 1e-8).sum()) - (edit.kind != "components")
    if not 1 <= count <= most:
        raise WizardError("variables.bad_count", most=max(most, 0))
    if edit.kind == "raw_factors":
        scoring = _raw_factors(z, count)
    else:
        scoring = (factors if edit.kind == "factors" else principal_components)(correlations, count)
    loadings, weights = scoring.loadings, scoring.weights
    signs = np.sign(loadings[np.abs(loadings).argmax(axis=0), range(count)])
    weights = weights * signs / np.where(spreads > 0, spreads, np.inf)[:, None]
    # Each is named after the variable that it follows most closely.
    leaders = [sources[at] for at in np.abs(loadings).argmax(axis=0)]
    stem = "PC" if edit.kind == "components" else "F"
    names, shorts = (
        [f"{stem}{c} ({getattr(each, text)})" for c, each in enumerate(leaders, 1)] for text in ("name", "label")
    )
    return _Plan(derived.Scored(means.tolist(), weights.tolist(), (loadings * signs).tolist()), names, shorts)


def _raw_factors(z: Floats, count: int) -> Scoring:
    """The scores that logs of format 2 were made with: scikit-learn's, whose varimax is raw and stops early."""
    from sklearn.decomposition import FactorAnalysis

    model = FactorAnalysis(count, rotation="varimax", svd_method="lapack").fit(z)
    return Scoring(model.components_.T, model.transform(np.eye(z.shape[1])) - model.transform(0 * z[:1]))


def stood_down(edit: ed.Deriving, source: Variable) -> Variable:
    """A source gives way to what was made from it. A divisor still describes, since size is worth knowing."""
    kept = source.analysed and (
        isinstance(edit, ed.Scores | ed.Centre | ed.Band) or source.name == getattr(edit, "by", None)
    )
    if source.role in ("label", "weight"):
        return source
    return replace(source, role="describe" if kept else "none", aside="replaced", reason=Message("variables.replaced"))
