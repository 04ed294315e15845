"""The presentation that a deck is made on: the user's own, emptied of its slides, or a plain one in 16:9."""

import zipfile
import zlib
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

from lxml import etree
from pptx import Presentation
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.enum.shapes import PP_PLACEHOLDER as KIND
from pptx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import qn
from pptx.util import Pt

from wizard.errors import WizardError
from wizard.report.blocks import COLOURS
from wizard.report.export.lettering import element, theme_fill

WIDTH, HEIGHT = 960, 540  # points
JAPANESE_FONT = "Yu Gothic"
TITLES, BODIES = (KIND.TITLE, KIND.CENTER_TITLE), (KIND.OBJECT, KIND.BODY)
FOOTERS = (KIND.DATE, KIND.FOOTER, KIND.SLIDE_NUMBER)
ON_A_COVER = (KIND.CENTER_TITLE, KIND.SUBTITLE)
LEAST_ROOM = 0.4  # of the slide's height and width, for what stands under a title
DAMAGED = (zipfile.BadZipFile, zlib.error, etree.LxmlError, LookupError, ValueError, AttributeError, RuntimeError)


class Box(NamedTuple):
    """In points."""

    left: float
    top: float
    width: float
    height: float

    @classmethod
    def of(cls, shape: Any) -> "Box":
        return cls(*((length or 0) / Pt(1) for length in (shape.left, shape.top, shape.width, shape.height)))

    @property
    def lengths(self) -> list[int]:
        return [Pt(each) for each in self]

    def hold(self, shape: Any) -> None:
        shape.left, shape.top, shape.width, shape.height = self.lengths


@dataclass(frozen=True)
class Template:
    presentation: Any
    cover: Any  # a layout
    content: Any  # the layout of every other slide,
    room: Box  # and its room under the title

    @property
    def scale(self) -> float:
        """Of type sizes. Some 16:9 templates are 10 inches wide, and others 13⅓."""
        return (self.presentation.slide_width.pt * self.presentation.slide_height.pt / (WIDTH * HEIGHT)) ** 0.5


def open_template(path: Path | None) -> Template:
    """Layouts are known by their placeholders, since their names are in the language of whoever made them."""
    try:
        presentation = _emptied(path.read_bytes()) if path else _plain()
        layouts = [layout for master in presentation.slide_masters for layout in master.slide_layouts]
        usable = [(layout, room) for layout in layouts if (room := _room(presentation, layout))]
        for master in presentation.slide_masters:
            _give_japanese_font(master)
    except OSError as error:
        raise WizardError("deck.template_unreadable", path=str(path), reason=error.strerror) from None
    except DAMAGED:
        raise WizardError("deck.template_not_powerpoint", path=str(path)) from None
    if not usable:
        raise WizardError("deck.template_no_layout", path=str(path))
    content, room = min(usable, key=lambda each: _unlikeness(each[0]))
    covers = [each for each in layouts if placeholder(each, TITLES) and placeholder(each, ON_A_COVER)]
    return Template(presentation, covers[0] if covers else content, content, room)


def placeholder(holder: Any, kinds: tuple[KIND, ...]) -> Any:
    """The first of these kinds on a slide, layout or master; None if it has none."""
    return next((each for each in holder.placeholders if each.placeholder_format.type in kinds), None)


def title_size(layout: Any) -> float | None:
    """The type size that the layout gives its title, in points, if it gives one."""
    master = layout.slide_master
    holders = [each.element for each in (placeholder(layout, TITLES), placeholder(master, TITLES)) if each]
    sizes = [size for each in holders for size in each.xpath(".//a:lvl1pPr/a:defRPr/@sz")]
    sizes += master.element.xpath(".//p:titleStyle/a:lvl1pPr/a:defRPr/@sz")
    return int(sizes[0]) / 100 if sizes else None


def _unlikeness(layout: Any) -> int:
    """0 for a title over one body, 1 for a title alone, and 2 for any other layout."""
    kinds = [each.placeholder_format.type for each in layout.placeholders]
    others = [kind for kind in kinds if kind not in (KIND.TITLE, *FOOTERS)]
    return 1 if not others else 0 if len(others) == 1 and others[0] in BODIES else 2


def _room(presentation: Any, layout: Any) -> Box | None:
    """The layout's one body, or else what lies under its title. None if it has no title, or too little room."""
    if not (heading := placeholder(layout, TITLES)):
        return None
    title, width, height = Box.of(heading), presentation.slide_width.pt, presentation.slide_height.pt
    top = title.top + title.height + 0.02 * height
    room = Box(title.left, top, title.width, 0.9 * height - top)
    if _unlikeness(layout) == 0:
        room = Box.of(placeholder(layout, BODIES))
    footers = (Box.of(each).top for each in layout.placeholders if each.placeholder_format.type in FOOTERS)
    room = room._replace(height=min([room.height, *(top - room.top for top in footers if top > 0.75 * height)]))
    return room if room.height >= LEAST_ROOM * height and room.width >= LEAST_ROOM * width else None


def _emptied(content: bytes) -> Any:
    """A .pptx or .potx file without its slides, and without all that refers to them or pictures them."""
    with zipfile.ZipFile(BytesIO(content)) as given, zipfile.ZipFile(buffer := BytesIO(), "w") as copy:
        for name in given.namelist():
            part = given.read(name)
            if name == "[Content_Types].xml":  # python-pptx refuses a .potx, which differs only in this
                part = part.replace(
                    CONTENT_TYPE.PML_TEMPLATE_MAIN.encode(), CONTENT_TYPE.PML_PRESENTATION_MAIN.encode()
                )
            copy.writestr(name, part)
    presentation = Presentation(buffer)
    lists = "./p:sldIdLst/* | ./p:custShowLst | ./p:extLst/p:ext[*[local-name()='sectionLst']]"
    for each in presentation.element.xpath(lists):
        each.getparent().remove(each)
    _drop_leftovers(presentation)
    return presentation


def _drop_leftovers(presentation: Any) -> None:
    """By the last word of their kind, since LibreOffice spells the rest of some in its own way."""
    unwanted = ("/slide", "/viewProps", "/thumbnail", "/core-properties", "/extended-properties")
    for relationships in (presentation.part.rels, presentation.part.package._rels):
        for key in [key for key, each in relationships.items() if each.reltype.endswith(unwanted)]:
            relationships.pop(key)


def _plain() -> Any:
    """python-pptx's own template is 4:3, so its master and the layouts that are kept are laid out afresh."""
    presentation: Any = Presentation()
    _drop_leftovers(presentation)
    presentation.slide_width, presentation.slide_height = Pt(WIDTH), Pt(HEIGHT)
    del presentation.element.sldSz.attrib["type"]
    master, layouts = presentation.slide_master, presentation.slide_layouts
    for layout in list(layouts):
        if layout.name not in ("Title Slide", "Title and Content", "Title Only", "Blank"):
            layouts.remove(layout)
    places = {
        KIND.TITLE: Box(40, 22, 880, 76),
        KIND.BODY: Box(40, 106, 880, 398),
        KIND.DATE: Box(40, 508, 200, 22),
        KIND.FOOTER: Box(280, 508, 400, 22),
        KIND.SLIDE_NUMBER: Box(720, 508, 200, 22),
        KIND.CENTER_TITLE: Box(80, 150, 800, 130),
        KIND.SUBTITLE: Box(80, 284, 800, 70),
    }
    for holder in (*master.placeholders, *list(layouts[0].placeholders)[:2]):
        places[holder.placeholder_format.type].hold(holder)
    (title,) = master.element.xpath(".//p:titleStyle/a:lvl1pPr")
    title.set("algn", "l")
    title.find(qn("a:defRPr")).attrib.update({"sz": "2600", "b": "1"})
    title.find(f".//{qn('a:schemeClr')}").set("val", "tx2")
    for level, style in enumerate(master.element.xpath(".//p:bodyStyle/*/a:defRPr")):
        style.set("sz", "1600" if level else "1800")
    master.element.xpath(".//p:bodyStyle/a:lvl1pPr")[0].attrib.update({"marL": str(Pt(16)), "indent": str(-Pt(16))})
    _style_cover(layouts[0])
    _set_theme(master)
    return presentation


def _style_cover(layout: Any) -> None:
    """White on the theme's dark colour."""
    layout.background.fill.solid()
    layout.background.fill.fore_color.theme_color = MSO_THEME_COLOR.TEXT_2
    for holder, size in zip(layout.placeholders, (4000, 2000), strict=False):
        white = element("a:defRPr", theme_fill("bg1"), sz=size)
        (styles,) = holder.element.xpath(".//a:lstStyle")
        styles[:] = [element("a:lvl1pPr", element("a:buNone"), white, marL=0, indent=0, algn="l")]


def _set_theme(master: Any) -> None:
    """The report's colours, and a Japanese font of today."""
    part = master.part.part_related_by(RELATIONSHIP_TYPE.THEME)
    theme = parse_xml(part.blob)
    colours = {"dk2": "#16324a", "lt2": "#eef5fa"} | {f"accent{at}": each for at, each in enumerate(COLOURS[:6], 1)}
    for name, colour in colours.items():
        theme.find(f".//{qn(f'a:{name}')}")[0].set("val", colour[1:].upper())
    for font in theme.iterfind(f".//{qn('a:font')}[@script='Jpan']"):
        font.set("typeface", JAPANESE_FONT)
    part._blob = etree.tostring(theme, encoding="UTF-8", standalone=True)


def _give_japanese_font(master: Any) -> None:
    """Where the theme names no East Asian font, name its Japanese one, or else ours."""
    part = master.part.part_related_by(RELATIONSHIP_TYPE.THEME)
    theme = parse_xml(part.blob)
    for east_asian in theme.iterfind(f".//{qn('a:fontScheme')}/*/{qn('a:ea')}[@typeface='']"):
        own = east_asian.getparent().find(f"{qn('a:font')}[@script='Jpan']")
        east_asian.set("typeface", JAPANESE_FONT if own is None else own.get("typeface"))
    part._blob = etree.tostring(theme, encoding="UTF-8", standalone=True)
