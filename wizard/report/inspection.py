"""How a file is read and typed, before any analysis."""

from collections.abc import Iterator
from typing import Any

import msgspec

from wizard.analysis.walk import load_flow
from wizard.data.dataset import prepare
from wizard.data.notices import notices
from wizard.data.roles.families import find_families, questionnaire_edits, with_roles
from wizard.data.screen.concerns import find_concerns
from wizard.data.screen.rows import find_reshaping
from wizard.data.table import Table as DataTable
from wizard.data.thresholds import Thresholds
from wizard.data.transforms.edits import describe, role_name, type_name
from wizard.locales import Language, printable
from wizard.report.blocks import Block, Bullets, Cell, Paragraph, Table
from wizard.report.views.writer import Writer, count


def inspection(table: DataTable, language: Language) -> dict[str, Any]:
    dataset = prepare(table, Thresholds.of(load_flow().settings))
    reshaping = find_reshaping(dataset)
    families = find_families(with_roles(dataset.edit(*questionnaire_edits(dataset)), False))
    dataset = families.take(1)
    columns = [
        {
            "name": variable.name,
            "type": variable.type,
            "role": variable.role,
            "n_missing": int(variable.n_missing),
            "levels": list(variable.levels),
            "reason": variable.reason.text(language),
        }
        for variable in dataset.variables.values()
    ]
    return {
        "name": table.name,
        "n_rows": table.n_rows,
        "columns": columns,
        "sheets": list(table.sheets),
        "options": msgspec.to_builtins(table.options),
        "notices": [
            notice.text(language) for notice in (*table.notices, *families.notices(dataset), *notices(dataset))
        ],
        "reshaping": reshaping and describe(reshaping).text(language),
        "concerns": [
            {
                "id": each.id,
                "question": each.question.text(language),
                "default": bool(each.accept) if each.edits else None,
            }
            for each in find_concerns(dataset)
        ],
    }


def inspection_blocks(found: dict[str, Any], language: Language) -> Iterator[Block]:
    w = Writer(language)
    yield w.paragraph("rows_read", name=found["name"], read=found["n_rows"], columns=len(found["columns"]))
    options = [f"{name}={value!r}" for name, value in found["options"].items() if value is not None]
    yield Paragraph(printable(", ".join(options)), "aside")
    rows: list[list[Cell]] = [
        [
            printable(column["name"]),
            w.text(type_name(column["type"])),
            w.text(role_name(column["role"])),
            count(column["n_missing"]),
            column["reason"],
        ]
        for column in found["columns"]
    ]
    yield Table(w("variables"), w.header("variable", "type", "role", "missing", "why"), rows)
    asked = [
        each["question"]
        if each["default"] is None
        else w("item_yes" if each["default"] else "item_no", item=each["question"])
        for each in found["concerns"]
    ]
    advice = [*filter(None, [found["reshaping"]]), *asked]
    for title, items in ((w("section_notes"), found["notices"]), (w("also"), advice)):
        if items:
            yield Bullets(title, list(map(Paragraph, items)))
