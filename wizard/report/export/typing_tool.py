"""The typing tool: an Excel workbook whose formulas give new respondents their cluster, by the short form's rule."""

from collections.abc import Sequence
from math import ceil
from typing import Any

from rich.cells import cell_len
from xlsxwriter.utility import quote_sheetname, xl_range_abs, xl_rowcol_to_cell

from wizard.analysis.scorecard import Question, Scorecard, obstacle, scorecard
from wizard.analysis.state import State, need
from wizard.analysis.walk import Walk
from wizard.locales import Language, Message, printable
from wizard.report.export import known_answers
from wizard.report.export.formulas import BLANK, Lookup, Ranges, is_percentage, position_of, scoring
from wizard.report.folder import stamp
from wizard.report.views.personas import shared_titles
from wizard.report.views.short_form import hit_rates_in_words, points
from wizard.report.views.writer import Writer, writer_for
from wizard.report.workbook import HEADING, Book

PASTED_ROWS, PASTED_COLUMNS = 2_000, 2_000
TITLE = {"bold": True, "font_size": 14}
WRAPPED = {"text_wrap": True, "valign": "vcenter"}
ENTRY = {"bg_color": "#FFF9E5", "border": 1, "border_color": "#C9CED6", "locked": False, "align": "left", **WRAPPED}
CHANCE = '[>0.99]">99%";[<0.01]"<1%";0%'  # no rule is certain
WARNING = "#B3261E"
WIDTHS = (52, 30, 44)  # of the columns of the sheet for one respondent


def content(walk: Walk, language: Language) -> bytes:
    state = walk.state
    if error := obstacle(state):
        raise error
    tool = _Tool(state, scorecard(state), writer_for(state, language, shared=True))
    tool.book.set_properties({"title": tool.w.text(Message("typing.title")), "keywords": stamp(walk)})
    return tool.content()


class _Tool(Book):
    """Sheets for one respondent, for pasted rows and for the rule; and a hidden one of the lists that they look up."""

    def __init__(self, state: State, card: Scorecard, w: Writer) -> None:
        super().__init__(w.language)
        self.state, self.card, self.w = state, card, w
        one, many, rule, self.lists = (
            self.book.add_worksheet(self.w.text(Message(f"typing.sheet_{name}")))
            for name in ("one", "many", "rule", "lists")
        )
        self.lists.hide()
        self.listed = 0  # columns of that sheet
        self.ranges = self._ranges(self._rule(rule))
        self._one(one)
        self._many(many)
        for sheet in (one, rule):
            sheet.hide_gridlines(2)
            sheet.fit_to_pages(1, 0)
            sheet.protect(options={"format_columns": True, "format_rows": True})  # against slips; it has no password

    def _rule(self, sheet: Any) -> list[str]:
        """Write the table of points, and give each cluster's range in it."""
        table, top, k = points(self.card, self.w), 3, self.state.solution.k
        widths = [WIDTHS[0], WIDTHS[1], *[14] * k]
        self._head(sheet, Message("typing.sheet_rule"), Message("typing.rule"), widths)
        self._table(sheet, top, table)
        return [_range(sheet, top + 2, 2 + c, len(table.rows)) for c in range(k)]

    def _ranges(self, columns: list[str]) -> Ranges:
        lookups, first_row = [], BLANK + 1
        for question in self.card.questions:
            known = known_answers.spellings(self.state, question)
            rows = [BLANK if level is None else first_row + level for level in known.values()]
            usual = known_answers.usual_range(self.state, question)
            lookups.append(Lookup(question, first_row, self._list(list(known)), self._list(rows), usual))
            first_row += len(question.points)
        unknown = [
            Message("typing.unknown" if each.coding.levels else "typing.not_an_amount", name=each.variable.label)
            for each in self.card.questions
        ]
        far = [Message("typing.far", name=each.variable.label) for each in self.card.questions]
        names, some_blank = self._list(shared_titles(self.state, self.w)), self._list([Message("typing.some_blank")])
        return Ranges(columns, names, self._list(unknown), self._list(far), some_blank, lookups)

    def _one(self, sheet: Any) -> None:
        w, questions, top = self.w, self.card.questions, 3
        self._head(sheet, Message("typing.title"), Message("typing.how_one"), WIDTHS)
        self._headings(sheet, top, [Message("typing.question"), Message("typing.answer"), Message("typing.hint")])
        for row, question in enumerate(questions, top + 1):
            label, choices = printable(question.variable.label), known_answers.choices(self.state, question)
            hint = self.w.sentences([w.text(each) for each in known_answers.hints(self.state, question)])
            self._text(sheet, row, 0, label, **WRAPPED)
            self._text(sheet, row, 1, "", **ENTRY, num_format=_entry_format(question))
            self._text(sheet, row, 2, hint, indent=1, font_color="#56616E", **WRAPPED)
            sheet.set_row(row, max(_height(label, WIDTHS[0]), _height(hint, WIDTHS[2])))
            if choices:  # other spellings are known too, and the formula answers what is not
                sheet.data_validation(
                    row, 1, row, 1, {"validate": "list", "source": f"={self._list(choices)}", "show_error": False}
                )
        answers = [xl_rowcol_to_cell(row, 1) for row in range(top + 1, top + 1 + len(questions))]
        scored = scoring(self.ranges, answers, top, len(WIDTHS))
        self._working(sheet, top, len(WIDTHS), scored.working)
        sheet.set_column(len(WIDTHS), len(WIDTHS) + len(scored.working) - 1, None, None, {"hidden": True})
        sheet.set_selection(top + 1, 1, top + 1, 1)

        row, shown = top + len(questions) + 2, {"bold": True, "bg_color": HEADING["bg_color"], "align": "left"}
        outcome: list[tuple[str, str, int, dict[str, Any]]] = [
            (self.w("column_cluster"), scored.name, 42, shown | {"font_size": 13}),
            (w.text(Message("typing.sure")), scored.sure, 24, shown | {"num_format": CHANCE}),
            ("", scored.note, 36, {"font_color": WARNING}),
        ]
        for at, (label, formula, height, style) in enumerate(outcome, row):
            self._text(sheet, at, 0, label, **style, **WRAPPED)
            sheet.merge_range(at, 1, at, 2, "", self._format(**style, **WRAPPED))
            self._formula(sheet, at, 1, formula, **style, **WRAPPED)
            sheet.set_row(at, height)
        self._clusters(sheet, row + len(outcome), scored.chances)

    def _clusters(self, sheet: Any, top: int, chances: list[str]) -> None:
        """Each cluster's chance for the respondent above, beside its hit rate."""
        rates = need(self.state.portrayal.questions, "short form").form.by_cluster
        self._headings(
            sheet, top, [Message("results.column_cluster"), Message("typing.chance"), Message("typing.hit_rate")]
        )
        for row, (name, chance, rate) in enumerate(
            zip(shared_titles(self.state, self.w), chances, rates, strict=True), top + 1
        ):
            self._text(sheet, row, 0, name, **WRAPPED)
            self._formula(sheet, row, 1, chance, num_format=CHANCE, align="left", **WRAPPED)
            sheet.write_number(row, 2, rate, self._format(num_format="0%", align="left", **WRAPPED))
            sheet.set_row(row, _height(name, WIDTHS[0]))
        notes = [hit_rates_in_words(self.state, self.w), self.w.text(Message("typing.hit_rate_explained"))]
        self._prose(sheet, top + len(chances) + 2, self.w.sentences(notes), list(WIDTHS))

    def _many(self, sheet: Any) -> None:
        """The outcome stands to the left of the answers, so that a pasted table of any width covers no formula."""
        questions, top, widths = self.card.questions, 3, [12, 44, 12, 48]
        self._head(sheet, Message("typing.sheet_many"), Message("typing.how_many", rows=PASTED_ROWS), widths)
        outcome = [
            Message("results.column_cluster"),
            Message("results.column_name"),
            Message("typing.sure"),
            Message("typing.note"),
        ]
        self._headings(sheet, top, outcome)
        first = len(widths) + len(scoring(self.ranges, ["A1"] * len(questions), 0, 0).working)
        last = first + PASTED_COLUMNS - 1
        sheet.set_column(len(widths), first - 1, None, None, {"hidden": True})

        headings = [known_answers.heading(question) for question in questions]
        pasted, wanted = xl_range_abs(top, first, top, last), self._list(headings)
        for at, question in enumerate(questions):
            sheet.set_column(first + at, first + at, 18, self._format(num_format=_entry_format(question)))
            self._text(sheet, top, first + at, headings[at], **HEADING | ENTRY)
            self._formula(sheet, top, len(widths) + at, position_of(f"INDEX({wanted},{at + 1})", pasted))
        sheet.set_row(top, min(max(_height(each, 18) for each in headings), 90))
        positions = [xl_rowcol_to_cell(top, len(widths) + at, True, True) for at in range(len(questions))]
        found = f"{positions[0]}:{positions[-1]}"
        absent = self._list([Message("typing.no_column", name=each) for each in headings])
        self._formula(
            sheet,
            top - 1,
            0,
            f'IF(MIN({found})=0,INDEX({absent},MATCH(0,{found},0)),"")',
            font_color=WARNING,
            bold=True,
        )

        for row in range(top + 1, top + 1 + PASTED_ROWS):
            cells = f"{xl_rowcol_to_cell(row, first)}:{xl_rowcol_to_cell(row, last)}"
            answers = [f"INDEX({cells},IF({position}>0,{position},NA()))" for position in positions]
            scored = scoring(self.ranges, answers, row, len(widths))
            self._formula(sheet, row, 0, scored.cluster, align="left")
            self._formula(sheet, row, 1, scored.name)
            self._formula(sheet, row, 2, scored.sure, num_format=CHANCE, align="left")
            self._formula(sheet, row, 3, f'IF(MIN({found})=0,"",{scored.note})', font_color=WARNING)
            self._working(sheet, row, len(widths), scored.working)
        sheet.freeze_panes(top + 1, 0)
        sheet.set_selection(top, first, top, first)

    def _head(self, sheet: Any, title: Message, about: Message, widths: Sequence[int]) -> None:
        for column, width in enumerate(widths):
            sheet.set_column(column, column, width)
        self._text(sheet, 0, 0, self.w.text(title), **TITLE)
        self._prose(sheet, 1, self.w.text(about), list(widths))

    def _headings(self, sheet: Any, row: int, headings: list[Message]) -> None:
        for column, heading in enumerate(headings):
            self._text(sheet, row, column, self.w.text(heading), **HEADING)

    def _working(self, sheet: Any, row: int, first: int, formulas: list[str]) -> None:
        for column, formula in enumerate(formulas, first):
            self._formula(sheet, row, column, formula)

    def _formula(self, sheet: Any, row: int, column: int, formula: str, **style: Any) -> None:
        """With no stored result, where XlsxWriter's 0 would be shown until the sheet is recalculated."""
        sheet.write_formula(row, column, formula, self._format(**style) if style else None, "")

    def _list(self, values: Sequence[Message | str | float]) -> str:
        """Write a column of the hidden sheet, and give its range."""
        column, self.listed = self.listed, self.listed + 1
        for row, value in enumerate(values):
            if isinstance(value, Message | str):
                self._text(self.lists, row, column, self.w.text(value) if isinstance(value, Message) else value)
            else:
                self.lists.write_number(row, column, value)
        return _range(self.lists, 0, column, len(values))


def _range(sheet: Any, top: int, column: int, rows: int) -> str:
    return f"{quote_sheetname(sheet.name)}!{xl_range_abs(top, column, top + rows - 1, column)}"


def _entry_format(question: Question) -> str:
    """Words are entered as text, or a spreadsheet would take "1-2" for a date and "=1+1" for a formula."""
    return "@" if question.coding.levels else "0.0%" if is_percentage(question) else "General"


def _height(text: str, width: int) -> float:
    return 6 + 16 * max(ceil(1.1 * cell_len(text) / width), 1)
