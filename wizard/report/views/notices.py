"""What the reader should know beside the result, in one line for each kind."""

from collections.abc import Mapping

from engines.core.arrays import Ints
from wizard.analysis.outputs import assignment_of
from wizard.analysis.state import State
from wizard.analysis.walk import Walk
from wizard.data.dataset import Dataset
from wizard.data.notices import notices as set_aside
from wizard.data.table import some
from wizard.data.transforms import edits
from wizard.locales import Message


def notices(walk: Walk) -> list[Message]:
    """Everything that was done to the data, or that qualifies the result, which the user did not ask for by name."""
    state = walk.state
    found = list(walk.request.table.notices)
    if state.data.dataset:
        asked = (edits.SetRole, edits.SetType, edits.LeaveOutRows, edits.KeepRows, edits.DropVariable)
        found += [
            *edits.summarise(e for e in state.dataset.edits if not isinstance(e, asked)),
            *(state.data.families.notices(state.dataset) if state.data.families else ()),
            *set_aside(state.dataset),
        ]
        asked_about = (
            edit for concern in state.data.concerns for edit in concern.edits if isinstance(edit, edits.DropVariable)
        )
        found += edits.summarise(edit for edit in asked_about if edit in state.dataset.edits)
        found += [concern.question for concern in state.data.concerns if not concern.edits]
    found += [*left_out(state), *state.notices, *(remark.text for remark in state.remarks if remark.notice)]
    if walk.unused_answers:
        found.append(Message("walk.unused_answers", nodes=walk.unused_answers))
    return found


def excluded(state: State) -> list[tuple[Message, Ints, bool]]:
    """The cases in no cluster: why, which, and whether they may be named. Those who were filtered out may not.

    A row with a frequency of 0 is an empty cell of a table, and stands for nobody.
    """
    return _excluded(state.dataset, state.prepared.encoded.left_out)


def excluded_before_reshaping(state: State) -> list[tuple[Message, Ints, bool]]:
    origin = state.dataset.origin
    return _excluded(origin.before, origin.before.kept_rows()[1]) if origin else []


def _excluded(dataset: Dataset, left_out: Mapping[str, Ints]) -> list[tuple[Message, Ints, bool]]:
    empty = "zero_weight" if dataset.weight_kind == "frequency" else None
    unmet = [(edits.why_unmet(condition), rows, False) for condition, rows in dataset.unmet]
    others = ((reason, rows) for reason, rows in left_out.items() if reason not in (empty, "where"))
    return unmet + [(edits.why_left_out(reason), rows, reason != "hidden") for reason, rows in others]


def unassigned_rows(state: State) -> int:
    """Of the rows that come out."""
    if state.dataset.output is state.dataset.table:
        return sum(len(rows) for _, rows, _ in excluded(state))
    return state.dataset.output.n_rows - len(assignment_of(state).rows)


def left_out(state: State) -> list[Message]:
    if not state.data.prepared:
        return []
    dataset, constant = state.dataset, state.prepared.encoded.constant
    found = [
        Message("results.rows_uncounted", rows=len(rows), reason=why)
        for why, rows, _ in excluded_before_reshaping(state)
    ]
    for why, rows, named in excluded(state):
        if not named:
            key = "results.cases_uncounted" if dataset.origin else "results.rows_uncounted"
        else:
            key = "results.cases_left_out" if dataset.origin else "results.rows_left_out"
        found.append(Message(key, rows=len(rows), reason=why, labels=some(dataset.row_labels(rows[: 6 * named]))))
    return found + ([Message("results.constant", names=some(constant))] if constant else [])
