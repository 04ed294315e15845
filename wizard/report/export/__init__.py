"""What is handed over: a PowerPoint deck, the report in Word, and the typing tool in Excel."""

import os
from importlib import import_module
from pathlib import Path

from wizard.analysis.walk import Walk
from wizard.errors import WizardError
from wizard.locales import Language
from wizard.report.folder import free_name, whole

# The module whose `content` makes each; their libraries load slowly.
FORMATS = {"pptx": "slides", "docx": "word", "typing": "typing_tool"}
FILE_NAMES = {"pptx": "report.pptx", "docx": "report.docx", "typing": "typing-tool.xlsx"}


def export(walk: Walk, kind: str, path: Path, language: Language, template: Path | None = None) -> None:
    check_request(kind, path, template)
    options = {"template": template} if template else {}
    content = import_module(f"{__name__}.{FORMATS[kind]}").content(walk, language, **options)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with whole(path) as partial:
            partial.write_bytes(content)
    except OSError as error:
        raise WizardError("session.unwritable", folder=str(path), reason=error.strerror) from None


def check_request(kind: str, path: Path, template: Path | None) -> None:
    """Refuse what can be refused without the result."""
    if kind not in FORMATS:
        raise WizardError("session.unknown_export", kind=kind)
    if os.path.lexists(path):
        raise WizardError("session.exists", path=str(path), free=free_name(path).name)
    if template and kind != "pptx":
        raise WizardError("deck.template_unused")
    if template:
        from wizard.report.export.template import open_template

        open_template(template)
