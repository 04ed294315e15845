"""Opening the terminal UI."""

import sys
from argparse import Namespace

from wizard.errors import WizardError
from wizard.tui.launch import Launch


def has_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty()) and sys.stdout.isatty()


def open_wizard(arguments: Namespace) -> int:
    if arguments.file and not arguments.file.exists():
        raise WizardError("cli.no_file_or_command", name=str(arguments.file))
    if arguments.file and arguments.file.is_dir():
        return show(Launch(arguments.lang, out=arguments.out, resume=arguments.file, reopen=True))
    given = (arguments.file, arguments.demo, arguments.flow, arguments.out, dict(arguments.set), arguments.seed)
    return show(Launch(arguments.lang, *given, preparing=(arguments.where, arguments.per, arguments.transpose)))


def show(launch: Launch) -> int:
    if not has_terminal():
        raise WizardError("cli.no_terminal")
    from wizard.tui.app import run

    return run(launch)
