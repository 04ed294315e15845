"""The `cluster-wizard` command, and the one place where errors become exit codes."""

import atexit
import gc
import os
import signal
import sys
from collections.abc import Sequence
from typing import NoReturn

from wizard import helper
from wizard.cli.parser import language_of, parse
from wizard.cli.streams import prepare_streams
from wizard.errors import WizardError
from wizard.locales import say

MISTAKE, INTERNAL_FAULT, INTERRUPTED, CLOSED_PIPE = 2, 70, 130, 141


def program() -> NoReturn:
    """The installed command. It spares the 0.3 s of collecting garbage during imports, and of unloading them."""
    gc.disable()
    codes: list[int] = []
    atexit.register(_leave, codes)  # the first to be registered is the last to run
    codes.append(main(helped=True))
    sys.exit(codes[0])


def _leave(codes: list[int]) -> None:
    """At once, if the command has given its code."""
    for code in codes:
        for stream in (sys.stdout, sys.stderr):
            try:
                stream.flush()
            except OSError:
                code = code or CLOSED_PIPE
        os._exit(code)


def main(argv: Sequence[str] | None = None, helped: bool = False) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    language = language_of(words)
    _spare_address_space()
    prepare_streams()
    try:
        command, arguments = parse(words, language)
        if helped and command in (None, "run", "resume", "replay", "export", "why"):
            helper.start()
        if helped and command and (command != "resume" or arguments.defaults):  # tidy up after it, as after Ctrl-C
            signal.signal(signal.SIGTERM, signal.default_int_handler)
        if command is None:
            from wizard.cli.interactive import open_wizard

            _collect_from_now()
            return open_wizard(arguments)
        from wizard.cli.commands import COMMANDS

        _collect_from_now()
        return COMMANDS[command](arguments)
    except WizardError as error:
        print(error.text(language), file=sys.stderr)
        return MISTAKE
    except MemoryError:
        print(say("cli.out_of_memory", language), file=sys.stderr)
        return MISTAKE
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again as it exits
        return CLOSED_PIPE
    except Exception as error:
        if os.environ.get("CLUSTER_WIZARD_DEBUG"):
            raise
        print(say("cli.internal", language, error=repr(error)), file=sys.stderr)
        return INTERNAL_FAULT


def _collect_from_now() -> None:
    if not gc.isenabled():
        gc.freeze()
        gc.set_threshold(20_000)
        gc.enable()


def _spare_address_space() -> None:
    """Under `ulimit -v`, what libraries merely reserve counts against the limit: about 500 MB of it here."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the steps use one BLAS thread anyway
    if sys.platform == "linux":
        import resource

        if resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY:
            import ctypes

            if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
                mallopt(-8, 2)  # M_ARENA_MAX: glibc reserves 64 MB for each thread that allocates
