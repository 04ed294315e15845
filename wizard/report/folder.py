"""Writing a finished walk's folder: all of it, or nothing."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path

import msgspec

from engines.core.progress import Tick
from wizard.analysis.outputs import assignment_of, predictor_of
from wizard.analysis.walk import Walk
from wizard.data.read.files import save_table
from wizard.locales import Language
from wizard.log.model_file import MODEL_NAME
from wizard.log.records import to_json
from wizard.log.sources import COPY_NAME
from wizard.report.assignments import ASSIGNMENTS_NAME, added_columns, write_csv
from wizard.report.result import result_of

FIGURES = "figures"
# result.json is the first to go and the last to come, and so marks a folder as complete.
OUTPUTS = ("result.json", ASSIGNMENTS_NAME, "report.html", "report.xlsx", MODEL_NAME, COPY_NAME, FIGURES)


def write_files(walk: Walk, folder: Path, language: Language, tick: Tick) -> None:
    """Raises OSError, and then leaves what an earlier branch of the same run saved as it was."""
    staging = Path(tempfile.mkdtemp(prefix=".saving-", dir=folder))
    try:
        for name in ("new", "old"):
            (staging / name / FIGURES).mkdir(parents=True)
        _write(walk, staging / "new", language, tick)
        _swap(folder, staging / "new", staging / "old")
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def _write(walk: Walk, folder: Path, language: Language, tick: Tick) -> None:
    from wizard.report.documents import documents  # its libraries are slow to load, and `predict` needs none

    state = walk.state
    added = added_columns(assignment_of(state), state.dataset.output.cells.index, language) if state.result else None

    made = documents(walk, added, FIGURES, language, tick)
    begun = list(islice(made, 1))
    if added is not None:
        with (folder / ASSIGNMENTS_NAME).open("wb") as file:
            write_csv(file, state.dataset.output, added, lambda _: tick(0.5))
        (folder / MODEL_NAME).write_bytes(to_json(predictor_of(state)))
    save_table(walk.request.table, folder / COPY_NAME)
    (folder / "result.json").write_bytes(msgspec.json.format(to_json(result_of(walk, language))) + b"\n")
    for name, content in chain(begun, made):
        (folder / name).write_bytes(content)


def _swap(folder: Path, new: Path, old: Path) -> None:
    """Windows refuses to move a file that Excel has open. Every move made until then is taken back."""
    (folder / FIGURES).mkdir(exist_ok=True)
    moves = [(folder / name, old / name) for name in _saved_in(folder)]
    moves += [(new / name, folder / name) for name in reversed(_saved_in(new))]
    done = []
    try:
        for source, target in moves:
            source.replace(target)
            done.append((source, target))
    except BaseException:
        for source, target in reversed(done):
            target.replace(source)
        raise


def _saved_in(folder: Path) -> list[Path]:
    """Only files that this module writes, whatever else the user keeps there."""
    paths = [*(folder / name for name in OUTPUTS), *(folder / FIGURES).glob("[0-9][0-9]-*")]
    return [path.relative_to(folder) for path in paths if path.is_file()]


@contextmanager
def whole(path: Path) -> Iterator[Path]:
    """Write one file under another name first, so that a full disk never leaves half of it under the real one."""
    partial = path.with_name(f".{path.name}.partial")
    partial.unlink(missing_ok=True)  # in a folder from a stranger, it could be a link to somewhere else
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
