"""Reading model.json."""

import contextlib
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from wizard.analysis.predictor import FORMAT, Predictor
from wizard.data.read.files import read_table
from wizard.data.table import Table
from wizard.errors import WizardError
from wizard.log.reader import read_log
from wizard.log.sources import COPY_NAME
from wizard.migration.models import migrate

MODEL_NAME = "model.json"


def read_predictor(folder: Path) -> Predictor:
    try:
        content = msgspec.json.decode((folder / MODEL_NAME).read_bytes(), type=dict[str, Any])
        if content["format"] > FORMAT:
            raise WizardError("session.newer_model", found=content["format"], known=FORMAT)
        return msgspec.convert(migrate(content, _source(folder)) if content["format"] < FORMAT else content, Predictor)
    except OSError:
        raise WizardError("session.nothing_to_predict") from None
    except (msgspec.DecodeError, ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise WizardError("session.damaged_model", problem=str(error)) from None


def stored_table(folder: Path, predictor: Predictor) -> Table | None:
    """The cells that the model was made from, unless they were taken out of the folder."""
    if not (folder / COPY_NAME).is_file():
        return None
    return replace(read_table(folder / COPY_NAME), options=predictor.recipe.reading.settled)


def _source(folder: Path) -> dict[str, Any]:
    with contextlib.suppress(WizardError):
        return msgspec.to_builtins(read_log(folder).header.data)
    return {}
