"""What the reader should know beside the result, in one line for each kind."""

from engines.core.arrays import Ints
from wizard.analysis.state import State
from wizard.analysis.walk import Walk
from wizard.data.notices import notices as set_aside
from wizard.data.table import some
from wizard.data.transforms import edits
from wizard.locales import Message


def notices(walk: Walk) -> list[Message]:
    """Everything that was done to the data, or that qualifies the result, which the user did not ask for by name."""
    state = walk.state
    found = list(walk.request.table.notices)
    if state.data.dataset:
        asked = (edits.SetRole, edits.SetType, edits.LeaveOutRows, edits.DropVariable)
        found += [
            *edits.summarise(e for e in state.dataset.edits if not isinstance(e, asked)),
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


def excluded(state: State) -> dict[str, Ints]:
    """By reason. A row with a frequency of 0 is an empty cell of a table, and stands for nobody."""
    encoded = state.prepared.encoded
    empty = "zero_weight" if encoded.weight_kind == "frequency" else None
    return {reason: rows for reason, rows in encoded.left_out.items() if reason != empty}


def left_out(state: State) -> list[Message]:
    if not state.data.prepared:
        return []
    encoded = state.data.prepared.encoded
    found = [
        Message(
            "results.rows_left_out",
            rows=len(rows),
            reason=edits.why_left_out(reason),
            labels=some(state.dataset.row_labels(rows[:6])),
        )
        for reason, rows in excluded(state).items()
    ]
    return found + ([Message("results.constant", names=some(encoded.constant))] if encoded.constant else [])
