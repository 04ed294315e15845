"""Classifying a file by a result folder."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from wizard.data.options import ReadOptions
from wizard.data.read.files import read_alike
from wizard.errors import WizardError
from wizard.locales import Language, Message
from wizard.log.model_file import read_predictor, stored_table
from wizard.report.assignments import added_columns, write_csv
from wizard.report.folder import whole


def predict_file(
    folder: Path, file: Path, out: Path, language: Language, options: ReadOptions, lifted: Sequence[str] = ()
) -> tuple[Message, list[Message]]:
    """Write the file's rows with their clusters to `out`. Gives what was done, and what in the file is unusual."""
    predictor = read_predictor(folder)
    table = read_alike(file, options, predictor.recipe.reading)
    assignment, cases, said = predictor.apply(table, partial(stored_table, folder, predictor), lifted)
    assignment, table = assignment.of_rows(cases), cases.output
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        with whole(out) as path, path.open("wb") as written:
            write_csv(written, table, added_columns(assignment, table.cells.index, language))
    except OSError as error:
        raise WizardError("session.unwritable", folder=str(out), reason=error.strerror) from None
    done = Message("cli.predicted", placed=len(assignment.rows), rows=table.n_rows, path=str(out))
    return done, [*table.notices, *said]
