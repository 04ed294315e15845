"""Writing a finished walk's folder: all of it, or nothing."""

import hashlib
import os
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain, count, islice
from pathlib import Path

import msgspec

from engines.core.progress import Tick
from wizard.analysis.outputs import assignment_of, predictor_of
from wizard.analysis.walk import Walk, outcome
from wizard.data.read.files import save_table
from wizard.locales import LANGUAGES, Language
from wizard.log.model_file import MODEL_NAME
from wizard.log.records import to_json
from wizard.log.sources import COPY_NAME
from wizard.report.assignments import ASSIGNMENTS_NAME, added_columns, write_csv
from wizard.report.result import result_of

FIGURES, EARLIER = "figures", "earlier-results"
STAGING, STAMP = ".saving-", "cluster-wizard result "
# result.json is the first to go and the last to come, and so marks a folder as complete.
OUTPUTS = ("result.json", ASSIGNMENTS_NAME, "report.html", "report.xlsx", MODEL_NAME, COPY_NAME, FIGURES)


def write_files(walk: Walk, folder: Path, language: Language, tick: Tick) -> None:
    """Raises OSError, and then leaves what an earlier branch of the same run saved as it was."""
    staging = Path(tempfile.mkdtemp(prefix=STAGING, dir=folder))
    try:
        for name in ("new", "old"):
            (staging / name / FIGURES).mkdir(parents=True)
        _write(walk, staging / "new", language, tick)
        _swap(folder, staging / "new", staging / "old", _outdated(folder, stamp(walk)))
    finally:
        shutil.rmtree(staging, ignore_errors=True)
    for left in folder.glob(f"{STAGING}*"):  # by a process that was killed
        shutil.rmtree(left, ignore_errors=True)


def stamp(walk: Walk) -> str:
    """Written into the properties of each export, to say which result they show."""
    return STAMP + hashlib.sha256(to_json([outcome(walk.state), walk.state.names])).hexdigest()[:16]


def saved_language(folder: Path) -> Language | None:
    """The language that a folder was written in. Before result.json gave it, only the page did."""
    for name, mark in (("result.json", '\n  "language": "{}"'), ("report.html", '<html lang="{}">')):
        with suppress(OSError):
            content = (folder / name).read_bytes()
            for language in LANGUAGES:
                if mark.format(language).encode() in content:
                    return language
    return None


def _outdated(folder: Path, present: str) -> list[Path]:
    """The exports of another result, under whatever name. They may have been edited, so they are only ever moved."""
    found = []
    for path in (*folder.glob("*.pptx"), *folder.glob("*.docx"), *folder.glob("*.xlsx")):
        with suppress(OSError, KeyError, zipfile.BadZipFile), zipfile.ZipFile(path) as package:
            properties = package.read("docProps/core.xml")
            if STAMP.encode() in properties and present.encode() not in properties:
                found.append(path)
    return found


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


def _swap(folder: Path, new: Path, old: Path, outdated: list[Path]) -> None:
    """Windows refuses to move a file that Excel has open. Every move made until then is taken back."""
    (folder / FIGURES).mkdir(exist_ok=True)
    earlier = next(path for number in count(1) if not (path := folder / EARLIER / str(number)).exists())
    if outdated:
        earlier.mkdir(parents=True)
    moves = [(folder / name, old / name) for name in _saved_in(folder)]
    moves += [(path, earlier / path.name) for path in outdated]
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


def free_name(wanted: Path) -> Path:
    """An earlier export may have been edited, so it is never replaced."""
    numbered = (wanted.with_stem(f"{wanted.stem}-{number}") for number in count(2))
    return next(path for path in chain([wanted], numbered) if not os.path.lexists(path))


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
