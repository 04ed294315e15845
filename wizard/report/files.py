"""Writing a finished walk's folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from engines.progress import Tick, portion
from wizard.data.reading import save_table
from wizard.errors import WizardError
from wizard.flow.predictor import FORMAT, Predictor, assignment_of, predictor_of
from wizard.flow.walk import Walk
from wizard.locales import Language
from wizard.log.records import to_json
from wizard.log.sources import COPY_NAME
from wizard.report.assignments import added_columns, write_csv
from wizard.report.result import result_of

MODEL_NAME = "model.json"


def write_files(walk: Walk, folder: Path, language: Language, tick: Tick) -> None:
    """Raises OSError. result.json comes last, and so marks a folder as complete."""
    from wizard.report.documents import FIGURES, documents  # matplotlib is slow to load, and `predict` needs none

    state, table = walk.state, walk.request.table
    # What an earlier branch of the same run left must not pass for this one's.
    for name in ("result.json", "assignments.csv", "report.html", "report.xlsx", MODEL_NAME):
        (folder / name).unlink(missing_ok=True)
    for figure in (folder / FIGURES).glob("[0-9][0-9]-*"):
        figure.unlink()
    added = None
    if state.solution:
        added = added_columns(assignment_of(state), table.cells.index, language)
        with whole(folder / "assignments.csv") as path, path.open("wb") as file:
            write_csv(file, table, added, portion(tick, 0, 3))
    if state.solution or table.path is None:
        with whole(folder / COPY_NAME) as path:
            save_table(table, path)
    if predictor := predictor_of(state):
        with whole(folder / MODEL_NAME) as path:
            path.write_bytes(to_json(predictor))
    (folder / FIGURES).mkdir(exist_ok=True)
    for name, content in documents(walk, added, language, lambda done: tick((1 + 2 * done) / 3)):
        with whole(folder / name) as path:
            path.write_bytes(content)
    with whole(folder / "result.json") as path:
        path.write_bytes(msgspec.json.format(to_json(result_of(walk, language))) + b"\n")


def read_predictor(folder: Path) -> Predictor:
    try:
        predictor = msgspec.json.decode((folder / MODEL_NAME).read_bytes(), type=Predictor)
    except OSError:
        raise WizardError("session.nothing_to_predict") from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise WizardError("session.damaged_model", problem=str(error)) from None
    if predictor.format > FORMAT:
        raise WizardError("session.newer_model", found=predictor.format, known=FORMAT)
    return predictor


@contextmanager
def whole(path: Path) -> Iterator[Path]:
    """Write under another name first, so that a full disk never leaves half a file under the real one."""
    partial = path.with_name(f".{path.name}.partial")
    partial.unlink(missing_ok=True)  # in a folder from a stranger, it could be a link to somewhere else
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
