"""PowerPoint and Word, from the same blocks as the report."""

from importlib import import_module
from itertools import chain, count
from pathlib import Path

from wizard.analysis.walk import Walk
from wizard.errors import WizardError
from wizard.locales import Language
from wizard.report.folder import whole

FORMATS = {"pptx": "slides", "docx": "word"}  # the module whose `content` makes each; their libraries load slowly


def export(walk: Walk, kind: str, path: Path, language: Language) -> None:
    if kind not in FORMATS:
        raise WizardError("session.unknown_export", kind=kind)
    content = import_module(f"{__name__}.{FORMATS[kind]}").content(walk, language)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with whole(path) as partial:
            partial.write_bytes(content)
    except OSError as error:
        raise WizardError("session.unwritable", folder=str(path), reason=error.strerror) from None


def free_name(wanted: Path) -> Path:
    """An earlier export may have been edited, so it is never replaced."""
    numbered = (wanted.with_stem(f"{wanted.stem}-{number}") for number in count(2))
    return next(path for path in chain([wanted], numbered) if not path.exists())
