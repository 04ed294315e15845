"""The command line's arguments, with help in the user's language."""

import argparse
import csv
from itertools import pairwise
from pathlib import Path
from typing import Any, NoReturn

from wizard.errors import WizardError
from wizard.locales import LANGUAGES, Language, say, system_language

PROGRAM = "cluster-wizard"


def _names(text: str) -> list[str]:
    """Names between commas; one that holds a comma goes in double quotes."""
    return [name.strip() for name in next(csv.reader([text], skipinitialspace=True), []) if name.strip()]


def _pair(text: str, last: bool) -> tuple[str, str]:
    name, sign, value = text.rpartition("=") if last else text.partition("=")
    if not sign or not name:
        raise WizardError("cli.not_a_pair", text=text)
    return name, value.strip().lower() if last else value


PATH: dict[str, Any] = {"type": Path}
OPTIONS: dict[str, dict[str, Any]] = {
    "FILE": PATH,
    "[FILE]": {**PATH, "nargs": "?"},
    "LOG": PATH,
    "OTHER": PATH,
    "DIR": PATH,
    "ROW": {},
    "--to": {"type": str.lower, "choices": ("pptx", "docx", "typing"), "required": True},
    "--template": {**PATH, "metavar": "FILE"},
    "ACTION": {"choices": ("check", "show", "export")},
    "[FLOW_FILE]": {**PATH, "nargs": "?"},
    "--demo": {"nargs": "?", "const": "", "metavar": "NAME"},
    "--out": {**PATH, "metavar": "PATH"},
    "--flow": {**PATH, "metavar": "F"},
    "--vars": {"type": _names, "action": "extend", "metavar": "A,B"},
    "--type": {"type": lambda text: _pair(text, True), "action": "append", "default": [], "metavar": "NAME=TYPE"},
    "--where": {"action": "append", "default": [], "metavar": "NAME=VALUE"},
    "--lift": {"action": "append", "default": [], "metavar": "COL"},
    "--per": {"metavar": "COL"},
    "--transpose": {"action": "store_true"},
    "--method": {"type": str.lower, "metavar": "M"},
    "--k": {"metavar": "N"},
    "--weights": {"metavar": "COL"},
    "--weight-kind": {"choices": ("frequency", "sampling")},
    "--seed": {"type": int, "metavar": "N"},
    "--set": {"type": lambda text: _pair(text, False), "action": "append", "default": [], "metavar": "NAME=VALUE"},
    "--answers": {**PATH, "metavar": "F"},
    "--data": {**PATH, "metavar": "FILE"},
    "--defaults": {"action": "store_true"},
    "--json": {"action": "store_true"},
    "--maxeigen": {"metavar": "X"},
    "--proportion": {"metavar": "X"},
    "--maxclusters": {"metavar": "N"},
    "--y": {"required": True},
    "--x": {"required": True},
    "--knot": {"action": "append", "default": [], "metavar": "X0"},
    "--knots": {"metavar": "N"},
    "--sheet": {"metavar": "NAME"},
    "--header-row": {"type": int, "metavar": "N"},
    "--header-rows": {"type": int, "metavar": "N"},
    "--encoding": {"metavar": "NAME"},
    "--separator": {"metavar": "C"},
    "--decimal": {"metavar": "C"},
    "--lang": {"type": str.lower, "choices": LANGUAGES},
}
READING = "--sheet --header-row --header-rows --encoding --separator --decimal"
PREPARING = "--where --per --transpose"
WEIGHTS = "--weights --weight-kind"
ARGUMENTS: dict[str | None, str] = {
    None: f"[FILE] --demo --flow --out --set --seed {PREPARING}",
    "run": f"[FILE] --demo --out --vars --type {PREPARING} --method --k {WEIGHTS} --seed --set --answers --flow "
    + READING,
    "inspect": f"FILE --json {READING}",
    "replay": "LOG --data",
    "resume": "LOG --data --defaults --out",
    "diff": "LOG OTHER",
    "predict": f"DIR FILE --out --lift {READING}",
    "export": "DIR --to --template --out --data",
    "why": "DIR ROW --data",
    "flow": "ACTION [FLOW_FILE] --flow --out",
    "varclus": f"FILE --json --vars --weights --maxeigen --proportion --maxclusters --out {READING}",
    "piecewise": f"FILE --y --x --knot --knots --json --weights --out {READING}",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise WizardError("cli.usage", problem=message, command=self.prog)


def language_of(words: list[str]) -> Language:
    """Known before the arguments are parsed, so that help and mistakes are in it."""
    split = [part for word in words for part in (word.split("=", 1) if word.startswith("--lang=") else [word])]
    asked = [value.lower() for flag, value in pairwise(split) if flag == "--lang"]
    return next((language for language in LANGUAGES if language in asked[-1:]), system_language())


def parse(words: list[str], language: Language) -> tuple[str | None, argparse.Namespace]:
    """The command, or None for the wizard itself, and its arguments."""
    at = 2 if words[:1] == ["--lang"] else int(bool(words) and words[0].startswith("--lang="))
    command = words[at] if words[at:] and words[at] in ARGUMENTS else None
    commands = [f"  {name:<11}{say(f'cli.command_{name}', language)}" for name in ARGUMENTS if name]
    parser = _Parser(
        prog=f"{PROGRAM} {command}" if command else PROGRAM,
        description=say(f"cli.command_{command or 'wizard'}", language),
        epilog=None if command else "\n".join([say("cli.commands", language), *commands]),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        add_help=False,
        allow_abbrev=False,
    )
    group = parser.add_argument_group(say("cli.arguments", language))
    for name in [*ARGUMENTS[command].split(), "--lang"]:
        key = name.strip("[]-").lower().replace("-", "_")
        about = say(
            f"cli.out_{command}" if key == "out" and command in ("predict", "flow", "export") else f"cli.{key}",
            language,
        )
        spelling: dict[str, Any] = {} if name.startswith("-") or name == "ACTION" else {"metavar": key.upper()}
        group.add_argument(name if name.startswith("-") else key, help=about, **OPTIONS[name], **spelling)
    group.add_argument("-h", "--help", action="help", help=say("cli.help", language))
    if "--version" in words:
        from importlib.metadata import version

        group.add_argument("--version", action="version", version=f"{PROGRAM} {version(PROGRAM)}")
    arguments = parser.parse_intermixed_args(words[:at] + words[at + 1 :] if command else words)
    arguments.given_lang, arguments.lang = arguments.lang, language
    return command, arguments
