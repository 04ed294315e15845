"""A second process, which the command starts first, so that it loads its libraries while this one loads its own.

Work that is handed to it gives the same result here, and is done here if the helper is absent, busy or broken.
"""

import atexit
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import Future, wait
from queue import SimpleQueue
from threading import Event, Thread
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:  # no engine is loaded before the first screen
    from engines.core.progress import Pending, Tick

T = TypeVar("T")
MOST_ROWS = 12_000  # a longer table takes too long to send, and its fits use both cores as it is
CHILD = """
import gc, pickle, sys
gc.disable()
import scipy.cluster.hierarchy, engines.structure.vote, engines.trust.ratio_test, engines.trust.goodness
import engines.trust.agreement, engines.trust.stability
from engines.core.processor import steady_rounding
from wizard.report import figures, html
figures.warm_up()
html.template()
gc.freeze()
gc.enable()
with steady_rounding():
    pickle.dump(None, sys.stdout.buffer)
    while not sys.stdout.flush():
        pickle.dump(pickle.load(sys.stdin.buffer)(), sys.stdout.buffer)
"""
_waiting: "SimpleQueue[tuple[Future[Any], Callable[[], Any]]] | None" = None
_idle = Event()  # an idle helper is about to take the work, and has the libraries loaded


def child_running(code: str, stdin: Any, stdout: Any) -> "subprocess.Popen[bytes]":
    """Not multiprocessing, whose spawn start method fails inside Textual and reruns the caller's main module."""
    command = [sys.executable, "-P", "-c", code]  # -P: nothing is imported from the folder of the data
    return subprocess.Popen(command, stdin=stdin, stdout=stdout, stderr=subprocess.DEVNULL)


def start() -> None:
    global _waiting
    if _waiting is None and (os.cpu_count() or 1) > 1:
        child = child_running(CHILD, subprocess.PIPE, subprocess.PIPE)
        _waiting = SimpleQueue()
        atexit.register(child.kill)
        Thread(target=_serve, args=(child, _waiting), name="wizard-helper", daemon=True).start()


def is_running() -> bool:
    return _waiting is not None


def beside(work: "Pending[T]", rows: int = 0) -> "Pending[T]":
    """Offer `work`, which must be picklable and need no argument. Calling what is returned gives its result."""
    if _waiting is None or rows > MOST_ROWS:
        return work
    future: Future[T] = Future()
    _waiting.put((future, work))

    def result(*, tick: "Tick" = lambda done: None) -> T:
        while not future.done() and (_idle.is_set() or not future.cancel()):
            wait([future], 0.01)
            tick(0.5)
        # Work that failed there is done again, so that whatever went wrong is raised here.
        return work(tick=tick) if future.cancelled() or future.exception() else future.result()

    return result


def _serve(child: subprocess.Popen[bytes], waiting: "SimpleQueue[tuple[Future[Any], Callable[[], Any]]]") -> None:
    assert child.stdin and child.stdout
    future: Future[Any] = Future()
    try:
        pickle.load(child.stdout)
        while True:
            _idle.set()
            future, work = waiting.get()
            _idle.clear()
            if future.set_running_or_notify_cancel():
                pickle.dump(work, child.stdin)
                child.stdin.flush()
                future.set_result(pickle.load(child.stdout))
    except Exception as error:  # noqa: BLE001 (the worker boundary)
        child.kill()
        future.set_exception(error)
