"""Keeping results independent of the number of threads, and naming what they do depend on."""

import platform
from contextlib import AbstractContextManager
from functools import cache
from typing import Any

import numpy as np
from threadpoolctl import ThreadpoolController


@cache
def _blas() -> Any:
    return ThreadpoolController().select(user_api="blas")


def steady_rounding() -> AbstractContextManager[Any]:
    """One BLAS thread: more would round differently, and they slow products as small as ours."""
    return _blas().limit(limits=1)


def arithmetic() -> str:
    """The instructions in use. Where they differ, so does rounding, and EM may stop at a slightly different point."""
    kernels = {str(library.get("architecture")) for library in _blas().info()}
    simd = np.lib.introspect.opt_func_info("^exp$", "float32").get("exp", {}).values()
    return " ".join([platform.machine(), *sorted(kernels), *(found["current"] for found in simd)])
