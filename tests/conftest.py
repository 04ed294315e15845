import gc
import os
from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"

# The tests run in one process per core, where further threads only get in each other's way.
os.environ.setdefault("MPLCONFIGDIR", str(Path(__file__).resolve().parents[1] / ".matplotlib_cache"))
os.environ.setdefault("OMP_NUM_THREADS", "1")
gc.set_threshold(50_000)  # the libraries' objects are many, and are never garbage


@pytest.fixture(scope="session")
def shared():
    """The folder of public files and reference values, which is kept outside the project."""
    if not SHARED.is_dir():
        pytest.skip("the public reference files (../shared) are absent")
    return SHARED


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """Keep the examples' cache and the list of unfinished runs out of the real home folder, and speak English."""
    home = tmp_path_factory.mktemp("home")
    for name in ("HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(home))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setenv("CLUSTER_WIZARD_DEBUG", "1")


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Runs a command in an empty folder, and gives what it printed: its errors, if it is meant to be refused."""
    from tests.tables import blobs
    from wizard.cli import main

    monkeypatch.chdir(tmp_path)
    blobs(40).round(3).assign(code=[f"{i:04}" for i in range(40)]).to_csv("small.csv", index=False)

    def call(*words, code=0):
        assert main([str(word) for word in words]) == code, capsys.readouterr()
        captured = capsys.readouterr()
        call.errors = captured.err
        return captured.err if code == 2 else captured.out

    return call


@pytest.fixture
def no_report(monkeypatch):
    """Results are saved without the report and its figures, which take seconds to draw."""
    monkeypatch.setattr("wizard.report.documents.documents", lambda *arguments: iter(()))


@pytest.fixture
def no_figures(monkeypatch):
    """Documents are whole, but each figure is a dot, since drawing takes most of their time."""
    import io

    from PIL import Image

    Image.new("L", (1, 1)).save(dot := io.BytesIO(), "png")
    drawn = (b"<svg></svg>", dot.getvalue())
    monkeypatch.setattr("wizard.report.documents.files", lambda subjects, language, tick=None: [drawn] * len(subjects))
    for name, made in (("sheet_of", None), ("raster", None), ("png", dot.getvalue())):
        monkeypatch.setattr(f"wizard.report.export.word.{name}", lambda *arguments, made=made: made)


@pytest.fixture
def few_pasted_rows(monkeypatch):
    """The typing tool has formulas for two rows, since thousands take seconds to write and to read."""
    monkeypatch.setattr("wizard.report.export.typing_tool.PASTED_ROWS", 2)
