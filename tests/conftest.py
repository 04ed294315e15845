import os
from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"

# The tests run in one process per core, where further threads only get in each other's way.
os.environ.setdefault("OMP_NUM_THREADS", "1")


@pytest.fixture(scope="session")
def shared():
    """The folder of public files and reference values, which is kept outside the project."""
    if not SHARED.is_dir():
        pytest.skip("the public reference files (../shared) are absent")
    return SHARED
