"""Using two cores without letting results depend on them, and naming what they do depend on."""

import os
import platform
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from contextvars import copy_context
from functools import cache
from typing import Any, TypeVar

import numpy as np
from threadpoolctl import ThreadpoolController

T = TypeVar("T")
Block = TypeVar("Block")


@cache
def _blas() -> Any:
    return ThreadpoolController().select(user_api="blas")


def steady_rounding() -> AbstractContextManager[Any]:
    """One BLAS thread: more would round differently, and they slow products as small as ours."""
    return _blas().limit(limits=1)


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """One for each process, since a fork inherits the pool but not its threads."""
    return ThreadPoolExecutor(3, "lane")


def in_lanes(work: Callable[[Sequence[Block]], T], blocks: Sequence[Block]) -> list[T]:
    """The work on alternate `blocks` in two threads, if there are enough. The split never depends on the cores."""
    if len(blocks) < 4:
        return [work(blocks)]
    other = _pool(os.getpid()).submit(copy_context().run, work, blocks[1::2])  # NumPy's error settings go with it
    return [work(blocks[::2]), other.result()]


def arithmetic() -> str:
    """The instructions in use. Where they differ, so does rounding, and EM may stop at a slightly different point."""
    kernels = {str(library.get("architecture")) for library in _blas().info()}
    simd = np.lib.introspect.opt_func_info("^exp$", "float32").get("exp", {}).values()
    return " ".join([platform.machine(), *sorted(kernels), *(found["current"] for found in simd)])
