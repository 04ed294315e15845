import numpy as np
import pandas as pd
import pytest

from tests.tables import typed_table
from wizard.data.read.files import from_frame
from wizard.data.screen.concerns import find_concerns


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture
def write(tmp_path):
    def write(text, name="table.csv", encoding="utf-8"):
        path = tmp_path / name
        path.write_bytes(text.encode(encoding))
        return path

    return write


@pytest.fixture
def typed():
    return lambda columns, **frame: typed_table(from_frame(pd.DataFrame(columns, **frame)))


@pytest.fixture
def by_default():
    """The dataset once every concern has its default answer."""
    return lambda dataset: dataset.edit(*(e for c in find_concerns(dataset) if c.accept for e in c.edits))
