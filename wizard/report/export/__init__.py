"""PowerPoint and Word, from the same blocks as the report."""

import os
from importlib import import_module
from pathlib import Path

from wizard.analysis.walk import Walk
from wizard.errors import WizardError
from wizard.locales import Language
from wizard.report.folder import free_name, whole

FORMATS = {"pptx": "slides", "docx": "word"}  # the module whose `content` makes each; their libraries load slowly


def export(walk: Walk, kind: str, path: Path, language: Language) -> None:
    if kind not in FORMATS:
        raise WizardError("session.unknown_export", kind=kind)
    check_free(path)
    content = import_module(f"{__name__}.{FORMATS[kind]}").content(walk, language)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with whole(path) as partial:
            partial.write_bytes(content)
    except OSError as error:
        raise WizardError("session.unwritable", folder=str(path), reason=error.strerror) from None


def check_free(path: Path) -> None:
    if os.path.lexists(path):
        raise WizardError("session.exists", path=str(path), free=free_name(path).name)
