"""The client's deck as a PowerPoint file. Its fonts, colours and places are the template's."""

from collections.abc import Sequence
from copy import deepcopy
from io import BytesIO
from pathlib import Path
from typing import Any

from pptx.enum.shapes import PP_PLACEHOLDER as KIND
from pptx.enum.text import MSO_ANCHOR
from pptx.util import Pt

from wizard.analysis.walk import Walk
from wizard.locales import Language, printable
from wizard.report.blocks import Figure, Table
from wizard.report.export.exhibits import add_bars, add_table
from wizard.report.export.lettering import element, fitting, text_height, write
from wizard.report.export.template import BODIES, TITLES, Box, Template, open_template, placeholder, title_size
from wizard.report.folder import stamp
from wizard.report.slide import Bars, Part, Slide
from wizard.report.views import deck
from wizard.report.views.writer import writer_for

COVER_TITLE, TITLE, TEXT, FOOTNOTE = 48, 28, 18, 11  # points, at most
SMALLEST_TITLE, SMALLEST_TEXT = 14, 10
EXHIBIT_SHARE, GUTTER = 0.62, 0.03  # of the width, where words stand beside a chart or table
INDENT, TITLE_INSETS = 24, 7  # points
RAGGED = 2  # ems that a wrapped line leaves unused


def content(walk: Walk, language: Language, template: Path | None = None) -> bytes:
    on, w = open_template(template), writer_for(walk.state, language, shared=True)
    title, subtitle = deck.cover(walk.state, w)
    _add_cover(on, title, subtitle)
    for slide in deck.slides(walk.state, w):
        _add_slide(on, slide, language)
    about = on.presentation.core_properties
    about.title, about.identifier, about.last_modified_by = title, stamp(walk), ""
    on.presentation.save(buffer := BytesIO())
    return buffer.getvalue()


def _add_cover(on: Template, title: str, subtitle: str) -> None:
    page = _titled_page(on, on.cover, title, COVER_TITLE * on.scale)
    if holder := placeholder(page, (KIND.SUBTITLE, *BODIES)):
        write(holder.text_frame.paragraphs[0], subtitle)
    _drop_empty(page)


def _add_slide(on: Template, slide: Slide, language: Language) -> None:
    page, room = _titled_page(on, on.content, slide.title, TITLE * on.scale), on.room
    if slide.footnote:
        room = _add_footnote(page, slide.footnote, room, on.scale)
    beside = room
    if slide.exhibit and slide.parts:
        words = EXHIBIT_SHARE + GUTTER
        beside = room._replace(left=room.left + words * room.width, width=(1 - words) * room.width)
        room = room._replace(width=EXHIBIT_SHARE * room.width)
    if slide.exhibit:
        _add_exhibit(page.shapes, slide.exhibit, room, on.scale, language)
    if slide.parts:
        _add_words(page, slide.parts, beside, on.scale)
    if slide.spoken:
        notes = page.notes_slide.notes_text_frame
        for at, sentence in enumerate(slide.spoken if notes else ()):
            write(notes.add_paragraph() if at else notes.paragraphs[0], sentence)
    _drop_empty(page)
    for holder in on.content.placeholders:  # python-pptx leaves these off a new slide
        if holder.placeholder_format.type in (KIND.FOOTER, KIND.SLIDE_NUMBER):
            copy = deepcopy(holder.element)
            copy.xpath(".//p:cNvPr")[0].set("id", str(max(shape.shape_id for shape in page.shapes) + 1))
            page.shapes._spTree.append(copy)


def _titled_page(on: Template, layout: Any, title: str, largest: float) -> Any:
    """A title is a sentence, so it is set smaller than the template's where that is large, or would not fit."""
    page = on.presentation.slides.add_slide(layout)
    holder, own = placeholder(page, TITLES), title_size(layout)
    box = Box.of(holder)

    def fits(size: float) -> bool:
        return text_height(title, size, box.width - size * RAGGED) + TITLE_INSETS <= box.height

    size = fitting(min(own or largest, largest), SMALLEST_TITLE * on.scale, fits)
    write(holder.text_frame.paragraphs[0], title, None if size == own else size)
    return page


def _add_footnote(page: Any, text: str, room: Box, scale: float) -> Box:
    """Put it at the foot of the room, and give what is left."""
    height = text_height(text, FOOTNOTE * scale, room.width) + 8
    frame = page.shapes.add_textbox(
        *room._replace(top=room.top + room.height - height, height=height).lengths
    ).text_frame
    frame.word_wrap, frame.vertical_anchor = True, MSO_ANCHOR.BOTTOM
    write(frame.paragraphs[0], text, FOOTNOTE * scale)
    return room._replace(height=room.height - height - 4)


def _add_exhibit(shapes: Any, exhibit: Bars | Table | Figure, box: Box, scale: float, language: Language) -> None:
    if isinstance(exhibit, Bars):
        shape = add_bars(shapes, exhibit, box, scale)
    elif isinstance(exhibit, Table):
        shape = add_table(shapes, exhibit, box, scale)
    else:
        from wizard.report.figures.drawing import png, raster, sheet_of

        shape = shapes.add_picture(BytesIO(png(raster(sheet_of(exhibit, language)))), *box.lengths[:3])
        shrink = min(Pt(box.height) / shape.height, 1)
        shape.width, shape.height = int(shape.width * shrink), int(shape.height * shrink)
    shape.element.xpath(".//p:cNvPr")[0].set("descr", printable(exhibit.title))  # for a screen reader


def _add_words(page: Any, parts: Sequence[Part], box: Box, scale: float) -> None:
    """Headings and bullets, in the layout's body if it has one."""
    holder = placeholder(page, BODIES) or page.shapes.add_textbox(*box.lengths)
    box.hold(holder)
    lines = [(text, at == 0) for heading, sentences in parts for at, text in enumerate([heading, *sentences]) if text]

    def fits(size: float) -> bool:
        heights = (
            text_height(text, size, box.width - INDENT - size * RAGGED) + size * _space(heading)
            for text, heading in lines
        )
        return sum(heights) <= box.height

    size, frame = fitting(TEXT * scale, SMALLEST_TEXT * scale, fits), holder.text_frame
    frame.word_wrap, frame.vertical_anchor = True, MSO_ANCHOR.TOP
    for at, (text, heading) in enumerate(lines):
        paragraph = frame.add_paragraph() if at else frame.paragraphs[0]
        paragraph.space_before, paragraph.space_after = Pt(size * _space(heading) if at else 0), Pt(0)
        write(paragraph, text, size, bold=heading or None)
        if heading:
            paragraph._pPr.attrib.update({"marL": "0", "indent": "0"})
            paragraph._pPr.append(element("a:buNone"))


def _space(heading: bool) -> float:
    """Above a paragraph, in ems."""
    return 1.0 if heading else 0.45


def _drop_empty(page: Any) -> None:
    """An empty placeholder would show its prompt to whoever opens the deck."""
    for holder in list(page.placeholders):
        if not (holder.has_text_frame and holder.text_frame.text):
            holder.element.getparent().remove(holder.element)
