"""A PowerPoint deck of each chapter's figures and key points: `make slides`."""

import re
import sys
from io import BytesIO
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from nbformat import NotebookNode
from pptx import Presentation
from pptx.enum.text import PP_ALIGN
from pptx.util import Inches, Pt

from tools import contents
from tools.notebooks.checks import complaints
from tools.notebooks.conventions import CHECK_YOURSELF, KEY_IDEA, caption
from tools.notebooks.figures import alt_text, figures, picture
from tools.notebooks.pieces import expand, lesson
from tools.notebooks.running import execute

TITLE_LAYOUT, BULLET_LAYOUT, FIGURE_LAYOUT = 0, 1, 5
WIDTH, HEIGHT, MARGIN, TOP = Inches(10), Inches(7.5), Inches(0.5), Inches(1.6)
CAPTION, ROOMY_CHARACTERS = Inches(1.3), 500
# The stored figures are too coarse for a projector.
SHARP = "--InlineBackend.figure_formats=retina"


def plain(markdown: str) -> str:
    """The words of some Markdown, without its markup, comments or dollar signs."""
    paragraphs = (
        "".join(
            " " if part.type == "softbreak" else part.content
            for part in block.children
            if part.type != "html_inline"
        )
        for block in MarkdownIt().parse(markdown)
        if block.children
    )
    return "\n".join(paragraphs).replace("$", "")


def bullets(markdown: str) -> list[str]:
    items = map(plain, re.findall(r"^- (.+(?:\n +\S.*)*)$", markdown, re.MULTILINE))
    return [item[0].upper() + item[1:].rstrip(";.") + "." for item in items]


def paragraphs(markdown: str, start: str) -> list[str]:
    """The words of each paragraph or blockquote that has this start, without it."""
    blocks = (block for block in markdown.split("\n\n") if block.startswith(start))
    return [plain(block).removeprefix(plain(start)).strip() for block in blocks]


def add_slide(deck: Any, layout: int, heading: str) -> Any:
    slide = deck.slides.add_slide(deck.slide_layouts[layout])
    slide.shapes.title.text = heading
    if layout != TITLE_LAYOUT:
        first = slide.shapes.title.text_frame.paragraphs[0]
        first.font.size, first.font.bold, first.alignment = Pt(30), True, PP_ALIGN.LEFT
    return slide


def add_bullets(deck: Any, heading: str, items: list[str], notes: str = "") -> None:
    slide = add_slide(deck, BULLET_LAYOUT, heading)
    slide.notes_slide.notes_text_frame.text = notes
    frame = slide.placeholders[1].text_frame
    frame.text = "\n".join(items)
    size = Pt(22 if len(frame.text) < ROOMY_CHARACTERS else 18)
    for paragraph in frame.paragraphs:
        paragraph.font.size, paragraph.space_after = size, Pt(8)


def add_figure(
    deck: Any, heading: str, cell: NotebookNode, after: NotebookNode
) -> None:
    slide = add_slide(deck, FIGURE_LAYOUT, heading)
    image, saved = picture(figures(cell)[0]), BytesIO()
    image.save(saved, "png")
    scale = min(
        (WIDTH - 2 * MARGIN) / image.width, (HEIGHT - TOP - CAPTION) / image.height
    )
    width = round(scale * image.width)
    shape = slide.shapes.add_picture(saved, (WIDTH - width) // 2, TOP, width)
    # python-pptx has no setter for alt text.
    shape.element.nvPicPr.cNvPr.set("descr", alt_text(cell))
    box = slide.shapes.add_textbox(
        MARGIN, TOP + shape.height, WIDTH - 2 * MARGIN, CAPTION
    )
    box.text_frame.word_wrap = True
    words = plain(caption(after)).removeprefix("Figure: ")
    box.text_frame.text = words[:1].upper() + words[1:]
    box.text_frame.paragraphs[0].font.size = Pt(16)
    slide.notes_slide.notes_text_frame.text = plain(after.source)


def add_lesson(deck: Any, notebook: NotebookNode) -> None:
    """A slide for each figure, key idea and question. Answers go in the notes."""
    pieces = expand(notebook)
    for piece, after in zip(lesson(pieces), pieces[1:], strict=False):
        if figures(piece.cell):
            heading = plain(piece.section or contents.title(notebook))
            add_figure(deck, heading, piece.cell, after.cell)
        for idea in paragraphs(piece.source, KEY_IDEA):
            add_bullets(deck, "Key idea", [idea])
        if piece.source.startswith(CHECK_YOURSELF):
            question, _, answer = piece.source.partition("<details>")
            asked = plain(question.replace(CHECK_YOURSELF, ">", 1)).splitlines()
            add_bullets(deck, "Check yourself", asked, plain(f"<details>{answer}"))


def write_deck(notebook: NotebookNode, path: Path) -> None:
    deck, title = Presentation(), contents.title(notebook)
    deck.core_properties.title, deck.core_properties.last_modified_by = title, ""
    opening = add_slide(deck, TITLE_LAYOUT, title)
    opening.placeholders[1].text = "Reading Residuals\nCC BY 4.0"
    opening.notes_slide.notes_text_frame.text = plain(notebook.cells[0].source)
    add_bullets(deck, "What you will be able to do", bullets(notebook.cells[0].source))
    add_lesson(deck, notebook)
    add_bullets(deck, "Summary", bullets(contents.section(notebook, "Summary")))
    deck.save(str(path))


if __name__ == "__main__":
    folder = contents.ROOT / "_build" / "slides"
    folder.mkdir(parents=True, exist_ok=True)
    for chapter in [Path(name) for name in sys.argv[1:]] or contents.chapters():
        print(f"Making _build/slides/{chapter.stem}.pptx", flush=True)
        fresh = execute(contents.read(chapter), SHARP)
        if faults := list(complaints(expand(fresh))):
            sys.exit("\n".join(faults))
        write_deck(fresh, folder / f"{chapter.stem}.pptx")
