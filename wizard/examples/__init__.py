"""Simulated tables that reach each route of the flowchart. No real people or places are in them."""

import tempfile
from pathlib import Path
from typing import Any

from wizard.errors import WizardError
from wizard.locales import Language, Message

# Each with the settings that it is opened with.
EXAMPLES: dict[str, dict[str, Any]] = {
    "towns": {},
    "customers": {},
    "parcels": {"method": "kmeans"},
    "survey": {},
    "small-survey": {},
    "members": {},
    "scores": {},
}


def about(name: str) -> Message:
    return Message(f"examples.about_{name.replace('-', '_')}")


def example_file(name: str, language: Language) -> Path:
    """Written to the user's cache, so that an example is opened, logged and resumed like any other file."""
    from platformdirs import user_cache_path

    from wizard.examples.simulate import simulate

    if name not in EXAMPLES:
        raise WizardError("examples.unknown", name=name, known=list(EXAMPLES))
    content = simulate(name, language).to_csv(index=False, lineterminator="\n").encode("utf-8-sig")
    try:
        return _written(user_cache_path("cluster-wizard") / language, name, content)
    except OSError:
        return _written(Path(tempfile.mkdtemp()), name, content)


def _written(folder: Path, name: str, content: bytes) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"simulated-{name}.csv"
    if not path.exists() or path.read_bytes() != content:
        path.write_bytes(content)
    return path
