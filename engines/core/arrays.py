"""The array types that the engines exchange, and how a long array is walked."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]

BLOCK_CELLS = 1 << 17  # a megabyte of doubles


def row_blocks(rows: int, width: int) -> Iterator[slice]:
    """Runs of rows small enough that temporary arrays of `width` columns stay in the processor's cache."""
    step = max(64, BLOCK_CELLS // max(width, 1))
    return (slice(start, start + step) for start in range(0, rows, step))
