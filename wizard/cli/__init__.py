"""The `cluster-wizard` command, and the one place where errors become exit codes."""

import os
import sys
from collections.abc import Sequence

from wizard.cli.parser import language_of, parse
from wizard.errors import WizardError
from wizard.locales import say

MISTAKE, INTERNAL_FAULT, INTERRUPTED, CLOSED_PIPE = 2, 70, 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    language = language_of(words)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # a console's code page may lack characters of the data
            stream.reconfigure(errors="backslashreplace")
    try:
        command, arguments = parse(words, language)
        if command is None:
            from wizard.cli.interactive import open_wizard

            return open_wizard(arguments)
        from wizard.cli.commands import COMMANDS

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
