"""Running an engine in a process of its own, for a library call that would hold every other thread still."""

import contextlib
import pickle
import subprocess
import tempfile
from collections.abc import Callable
from typing import TypeVar

from engines.core.progress import Tick
from wizard.helper import child_running

T = TypeVar("T")
CHILD = """
import pickle, sys
from engines.core.processor import steady_rounding
with steady_rounding():
    pickle.dump(pickle.load(sys.stdin.buffer)(), sys.stdout.buffer)
"""


def in_child_process(work: Callable[[], T], tick: Tick) -> T:
    """`work` must be picklable. Raising from `tick` ends the process."""
    with tempfile.TemporaryFile() as question, tempfile.TemporaryFile() as answer:
        pickle.dump(work, question)
        question.seek(0)
        with child_running(CHILD, question, answer) as child:
            try:
                waits = 0
                while child.poll() is None:
                    tick(waits / (waits + 20))
                    waits += 1
                    with contextlib.suppress(subprocess.TimeoutExpired):
                        child.wait(0.1)
            finally:
                child.kill()
        if child.returncode:
            return work()  # here, whatever went wrong is raised where it can be worded
        answer.seek(0)
        return pickle.load(answer)
