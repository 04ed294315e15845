"""`flow check`, `flow show` and `flow export`."""

import sys
from argparse import Namespace
from collections.abc import Iterator

from wizard.analysis.walk import load_flow
from wizard.errors import WizardError
from wizard.flow.loading import Flow
from wizard.locales import Language, printable, say


def flow(arguments: Namespace) -> int:
    found = load_flow(arguments.flow_file or arguments.flow)
    if arguments.action == "check":
        edges = sum(1 for node in found.nodes.values() for _ in node.edges())
        text = say("cli.flow_sound", arguments.lang, nodes=len(found.nodes), edges=edges) + "\n"
    else:
        text = found.source if arguments.action == "export" else "\n".join(_outline(found, arguments.lang)) + "\n"
    if arguments.out:
        try:
            with arguments.out.open("x", encoding="utf-8") as file:
                file.write(text)
        except OSError as error:
            raise WizardError("cli.cannot_create", path=str(arguments.out), reason=error.strerror) from None
    elif arguments.action == "export":
        sys.stdout.buffer.write(text.encode())  # a flow file is UTF-8, whatever the console is
    else:
        print(text, end="")
    return 0


def _outline(found: Flow, language: Language) -> Iterator[str]:
    yield from (printable(f"{name} = {value}") for name, value in found.settings.items())
    for name, node in found.nodes.items():
        action = node.kind if node.kind in ("check", "rules") else f"{node.kind} {getattr(node, node.kind)}"
        chart = f"  [{', '.join(node.charts)}]" if node.charts else ""
        yield ""
        yield printable(f"{name}: {getattr(node.text, language)}  ({action}){chart}")
        for rule, cases in (node.rules or {}).items():
            yield from (printable(f"    {rule}: {each.condition or ''} → {each.trust or '–'}") for each in cases)
        yield from (printable(f"    {label + ' ' if label else ''}→ {to}") for label, to in node.edges())
    yield ""
    yield say("cli.flow_names", language, steps=sorted(found.vocabulary.steps), facts=sorted(found.vocabulary.facts))
