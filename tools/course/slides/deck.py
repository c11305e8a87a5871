"""Draw slides into a 16:9 PowerPoint file. Lengths are in points."""

from dataclasses import replace
from io import BytesIO
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE, PP_ALIGN
from pptx.oxml.ns import qn
from pptx.util import Pt

from tools.course.slides.blocks import (
    GAP,
    INDENT,
    PADDING,
    Block,
    Grid,
    Picture,
    Slide,
    Text,
    stack_height,
)
from tools.course.slides.rich_text import Run


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def lengths(self) -> list[Pt]:
        return [Pt(side) for side in self]


WIDTH, HEIGHT = 960, 540
TITLE, BODY = Box(48, 22, 864, 62), Box(48, 98, 864, 404)
FIGURE, BESIDE = Box(30, 98, 640, 404), Box(684, 98, 246, 404)
FOOTER = Box(48, 512, 864, 16)
INK, BLUE, GREY = "222222", "005A8C", "666666"
IDEA, DEFINITION, PRINTED = "FDEFD3", "E1EFF8", "F1F1F1"
TITLE_LAYOUT, TITLE_ONLY_LAYOUT = 0, 5
SCALES = [percent / 100 for percent in range(100, 59, -5)]
BASELINES = {"^": "30000", "_": "-25000"}


class Overflow(ValueError):
    """Some text is too long for a slide, even in the smallest readable type."""


def _scale(blocks: list[Block], box: Box, title: str) -> float:
    for scale in SCALES:
        if stack_height(blocks, box.width, scale) <= box.height:
            return scale
    raise Overflow(f"A paragraph or table in {title!r} is too long for a slide.")


def _write(paragraph: Any, runs: list[Run], size: float, colour: str = INK) -> None:
    paragraph.alignment, paragraph.font.size = PP_ALIGN.LEFT, Pt(size)
    for run in runs:
        for number, line in enumerate(run.text.split("\n")):
            if number:
                # A break has a size too, which python-pptx cannot set.
                paragraph._p.add_br().get_or_add_rPr().sz = Pt(size).centipoints
            drawn = paragraph.add_run()
            drawn.text, font = line, drawn.font
            font.name = "Courier New" if run.code else "Arial"
            font.size, font.bold, font.italic = Pt(size), run.bold, run.italic
            font.color.rgb = RGBColor.from_string(BLUE if run.bold else colour)
            if run.script:
                font._element.set("baseline", BASELINES[run.script])


def _frame(shape: Any, padding: float = 0) -> Any:
    frame = shape.text_frame
    frame.word_wrap, frame.auto_size = True, MSO_AUTO_SIZE.NONE
    frame.margin_left = frame.margin_right = Pt(padding)
    frame.margin_top = frame.margin_bottom = Pt(padding)
    return frame


def _fill(shape: Any, colour: str) -> None:
    shape.fill.solid()
    shape.fill.fore_color.rgb = RGBColor.from_string(colour)


def _add_texts(page: Any, texts: list[Text], box: Box, scale: float) -> None:
    shape, panel = page.shapes.add_textbox(*box.lengths), texts[0].panel
    frame = _frame(shape, PADDING if panel else 0)
    if panel:
        _fill(shape, panel)
        frame.vertical_anchor = MSO_ANCHOR.MIDDLE
    for number, text in enumerate(texts):
        paragraph = frame.add_paragraph() if number else frame.paragraphs[0]
        paragraph.space_before = Pt(GAP if number else 0)
        if text.bullet:
            # python-pptx has no setter for bullets.
            style = paragraph._pPr
            style.attrib.update({"marL": str(Pt(INDENT)), "indent": str(-Pt(INDENT))})
            style.append(style.makeelement(qn("a:buChar"), char="•"))
        _write(paragraph, text.runs, text.size * scale)


def _add_picture(page: Any, picture: Picture, box: Box, scale: float) -> None:
    width, height = picture.size(box.width, scale)
    shrink = min(1, box.height / height)
    left = box.left + (box.width - shrink * width) / 2
    place = Box(left, box.top, shrink * width, shrink * height)
    shape = page.shapes.add_picture(BytesIO(picture.png), *place.lengths)
    # python-pptx has no setter for alt text.
    shape.element.nvPicPr.cNvPr.set("descr", picture.alt)


def _add_grid(page: Any, grid: Grid, box: Box, scale: float) -> None:
    widths, heights = grid.widths(box.width, scale), grid.heights(box.width, scale)
    table = page.shapes.add_table(len(heights), len(widths), *box.lengths).table
    for column, width in zip(table.columns, widths, strict=True):
        column.width = Pt(width)
    for number, row in enumerate(table.rows):
        row.height = Pt(heights[number])
        for cell, runs in zip(row.cells, grid.rows[number], strict=True):
            cell.margin_left = cell.margin_right = Pt(PADDING)
            cell.vertical_anchor = MSO_ANCHOR.MIDDLE
            _fill(cell, PRINTED if number else DEFINITION)
            _write(cell.text_frame.paragraphs[0], runs, grid.size * scale)


def _is_plain(block: Block) -> bool:
    return isinstance(block, Text) and not block.panel


def _add_stack(page: Any, slide: Slide, box: Box) -> None:
    """Neighbouring paragraphs share a text box, so that they are easy to edit."""
    scale, top = _scale(slide.blocks, box, slide.title), box.top
    for plain, group in groupby(slide.blocks, _is_plain):
        for blocks in [list(group)] if plain else [[block] for block in group]:
            place = box._replace(top=top, height=stack_height(blocks, box.width, scale))
            if isinstance(blocks[0], Picture):
                _add_picture(page, blocks[0], place, scale)
            elif isinstance(blocks[0], Grid):
                _add_grid(page, blocks[0], place, scale)
            else:
                _add_texts(
                    page, [b for b in blocks if isinstance(b, Text)], place, scale
                )
            top += place.height + GAP


def _share(figure: Picture, blocks: list[Block]) -> tuple[Box, Box]:
    """The words go under a figure or beside it: whichever leaves it larger."""
    words = stack_height(blocks, BODY.width)
    tall = min(figure.height(BODY.width, 1), BODY.height - words - GAP)
    if tall <= figure.height(FIGURE.width, 1):
        return FIGURE, BESIDE
    under = BODY._replace(top=BODY.top + tall + GAP, height=words)
    return BODY._replace(height=tall), under


def _set_heading(shape: Any, text: Text, box: Box) -> None:
    shape.left, shape.top, shape.width, shape.height = box.lengths
    size = text.size * _scale([text], box, text.runs[0].text)
    _write(_frame(shape).paragraphs[0], text.runs, size)


def _widescreen() -> Any:
    """The default template is 4:3. Stretch it, so that added slides fit too."""
    deck = Presentation()
    stretch = Pt(WIDTH) / (deck.slide_width or 1)
    deck.slide_width, deck.slide_height = Pt(WIDTH), Pt(HEIGHT)
    for page in [deck.slide_master, *deck.slide_layouts]:
        for placed in page.element.xpath(".//p:sp/p:spPr/a:xfrm"):
            placed.x, placed.cx = round(placed.x * stretch), round(placed.cx * stretch)
    return deck


def write_deck(title: str, slides: list[Slide], path: Path) -> None:
    deck = _widescreen()
    about = deck.core_properties
    about.title, about.author, about.last_modified_by, about.comments = (
        title,
        "",
        "",
        "",
    )
    cover = deck.slides.add_slide(deck.slide_layouts[TITLE_LAYOUT])
    heading = Text([Run(title, bold=True)], 32)
    _set_heading(cover.shapes.title, replace(heading, size=48), Box(48, 150, 864, 130))
    book = Text([Run("Reading Residuals. CC BY 4.0")])
    _set_heading(cover.placeholders[1], book, Box(48, 290, 864, 60))
    for number, slide in enumerate(slides, start=2):
        page = deck.slides.add_slide(deck.slide_layouts[TITLE_ONLY_LAYOUT])
        _set_heading(
            page.shapes.title,
            replace(heading, runs=[Run(slide.title, bold=True)]),
            TITLE,
        )
        room = BODY
        if slide.figure:
            place, room = _share(slide.figure, slide.blocks)
            _add_picture(page, slide.figure, place, 1)
        _add_stack(page, slide, room)
        footer = _frame(page.shapes.add_textbox(*FOOTER.lengths)).paragraphs[0]
        _write(footer, [Run(f"{title}  |  {number}")], 12, GREY)
        page.notes_slide.notes_text_frame.text = "\n\n".join(slide.notes)
    deck.save(str(path))
