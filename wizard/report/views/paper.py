"""A methods paragraph that says what was done."""

from collections.abc import Iterator

import numpy as np

from wizard.analysis.state import State
from wizard.analysis.walk import Walk, fact
from wizard.data.cells.marks import spell
from wizard.data.transforms import edits
from wizard.locales import Reported
from wizard.log.records import versions
from wizard.report.blocks import Block, Paragraph
from wizard.report.views.notices import excluded, excluded_before_reshaping
from wizard.report.views.writer import Writer

MOST_NAMED_VARIABLES = 12


def methods(walk: Walk, w: Writer) -> Iterator[Block]:
    state = walk.state
    sentences = list(_clustering(state, w)) if state.result else []
    if state.data.grouping:
        sentences.insert(
            0, w("paper_varclus", variables=len(state.data.grouping.names), k=state.data.grouping.clusters.k)
        )
    if state.found.regressed:
        sentences.append(w("paper_regression", y=state.found.regressed.y_name, x=state.found.regressed.x_name))
    sentences.append(w("paper_software", version=versions()["cluster-wizard"], seed=str(state.seed)))
    yield Paragraph(w.sentences(sentences))


def _clustering(state: State, w: Writer) -> Iterator[str]:
    prepared, solution, encoded = state.prepared, state.solution, state.prepared.encoded
    counts = {"rows": prepared.size, "continuous": prepared.p, "categorical": len(prepared.n_levels)}
    kinds = ("matrix", "continuous", "categorical", "data")[bool(prepared.p) + 2 * bool(prepared.n_levels)]
    yield w(f"paper_{kinds}", **counts)
    if 0 < len(names := encoded.names) <= MOST_NAMED_VARIABLES:
        yield w("paper_variables", names=names)
    yield from _preparation(state, w)
    if encoded.weight_kind:
        yield w(f"paper_{encoded.weight_kind}")
    yield from map(w.text, solution.fit.describe(state.task))
    yield from () if state.off_route else _number(state, w)
    yield from by_hand(state, w)
    if fact(state, "tested") is False:
        yield w("paper_untested")
    elif state.finding and (solution.k > 1 or state.finding == "continuum"):
        yield w(f"paper_{state.finding}")
    if (traits := state.candidates.structure and state.structure.traits) and traits.bic_lead > 0:
        yield w("paper_traits_ahead", count=traits.count, lead=traits.bic_lead)
    if state.found.resampling and (stability := state.found.resampling.stability):
        overlaps = [value or 0.0 for value in stability.jaccard]
        yield w("paper_stability", resamples=stability.resamples, low=min(overlaps))
        yield w("paper_repeats", repeats=stability.repeats)
        yield from _sampled(state, stability.rows, w)
    if state.found.resampling and (test := state.found.resampling.ratio_test):
        yield w("paper_ratio_test", k=test.k, fewer=test.k - 1, draws=test.draws, p=test.p)
        yield from _sampled(state, test.rows, w)
    if state.found.compared:
        yield w("paper_bch" if state.found.compared.corrected else "paper_comparisons")
    if state.found.predicted:
        yield w("paper_three_step" if state.found.predicted.corrected else "paper_logit")


def by_hand(state: State, w: Writer) -> Iterator[str]:
    for change in state.solution.changes:
        k = max(change.group) + 1
        yield w("paper_hand_split", k=k) if change.space else w("paper_hand_joined", count=len(change.changed), k=k)


def _number(state: State, w: Writer) -> Iterator[str]:
    """How the number of classes was settled, and where it was not by the criterion, what that said."""
    search, k, fixed = state.candidates.search, state.solution.model_k, state.chosen.fixed
    made = state.solution.as_made.k
    advised = state.candidates.taken and not state.settings["k"]
    if not search:
        yield w("paper_cut_fixed" if fixed and not advised else "paper_cut", k=k)
    elif own := search.at(search.criterion_k):
        how = state.settings["stop"]
        if how == "minimum" and search.at_last_fit:
            how = "decreasing" if search.still_decreasing else "exhausted"
        yield w(f"paper_k_{how}", k=own.k, tried=search.fits[-1].k, criterion=str(own.criterion).upper())
        best = {name.upper(): each for name in ("aic", "bic", "sabic", "caic") if (each := search.best_by(name))}
        if len(set(best.values())) > 1:
            yield w("paper_disagreed", choices=[f"{name} k = {each}" for name, each in best.items()])
    if search and fixed:
        yield w("paper_k_fixed", k=made)
    if search and k != (made if fixed else search.criterion_k):
        yield w("paper_k_advised", k=k)
    if state.solution.merged:
        yield w("paper_merged", k=made)
    if strays := len(state.solution.strays):
        yield w("paper_strays", rows=strays)
    if advised and not (search and state.structure.by_items and k == search.criterion_k):
        yield w("paper_shortlist" if state.structure.kinds else "paper_segments")
    if state.task.for_a_paper and (found := state.solution.fit.inference(state.task)) and found.rows:
        yield w("paper_errors")
        yield from _sampled(state, found.rows, w)


def _sampled(state: State, rows: int, w: Writer) -> list[str]:
    return [w("paper_sampled", rows=rows, all=state.prepared.size)] * (rows < state.prepared.size)


def _preparation(state: State, w: Writer) -> Iterator[str]:
    dataset, encoded = state.dataset, state.prepared.encoded
    said_elsewhere = (
        edits.SetRole,
        edits.SetType,
        edits.SetWeights,
        edits.LeaveOutRows,
        edits.KeepRows,
        edits.TakeLog,
        edits.Rename,
        edits.LabelLevels,
    )
    for done in edits.summarise(edit for edit in dataset.edits if not isinstance(edit, said_elsewhere)):
        yield w.text(Reported(done.key, **done.values))
    shifts: dict[float, list[str]] = {}
    for variable in map(dataset.variable, encoded.continuous_names):
        if variable.coding.log_shift is not None:
            shifts.setdefault(variable.coding.log_shift, []).append(variable.label)
    for shift, names in shifts.items():
        yield w("paper_logged", names=names, formula=f"ln(x + {spell(shift)})" if shift else "ln(x)")
    for reason, rows, _ in excluded_before_reshaping(state):
        yield w("paper_rows_left_out", rows=len(rows), reason=reason)
    for reason, rows, _ in excluded(state):
        counts = dataset.numbers(dataset.names("weight")[0])[rows] if encoded.weight_kind == "frequency" else None
        yield w(
            "paper_left_out",
            rows=len(rows) if counts is None else round(np.nan_to_num(counts, nan=1).sum()),
            reason=reason,
        )
