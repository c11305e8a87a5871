"""A paper to print, and its key, as PDFs."""

from html import escape
from io import BytesIO
from pathlib import Path
from string import ascii_uppercase

from matplotlib.font_manager import FontProperties, findfont
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import inch
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import (
    Flowable,
    Image,
    KeepTogether,
    Paragraph,
    SimpleDocTemplate,
    Table,
)

from tools.course.quiz.items import Item

# The PDF's built-in fonts have no square root or minus sign. Matplotlib ships this one.
for weight in ("normal", "bold"):
    registerFont(
        TTFont(
            weight, str(findfont(FontProperties(family="DejaVu Sans", weight=weight)))
        )
    )

BODY = ParagraphStyle(
    "body", fontName="normal", bulletFontName="bold", fontSize=10, leading=14
)
TITLE = ParagraphStyle(
    "title", BODY, fontName="bold", fontSize=14, leading=19, spaceAfter=12
)
ASKED = ParagraphStyle("asked", BODY, leftIndent=28, spaceBefore=16, spaceAfter=4)
OPTION = ParagraphStyle("option", BODY, leftIndent=48, bulletIndent=28, spaceAfter=1)
RIGHT = ParagraphStyle("right", OPTION, fontName="bold")
WHY = ParagraphStyle("why", OPTION, fontSize=8.5, leading=11, spaceAfter=3)
MARGIN, PLOT_SCALE, KEY_COLUMNS = 0.75 * inch, 0.78 * inch, 8


def _question(number: int, item: Item, explained: bool) -> Flowable:
    text = item.question.text.replace(" = ", "\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}")
    text += f" [{item.name}]" if explained else ""
    parts: list[Flowable] = [Paragraph(escape(text), ASKED, f"{number}.")]
    if item.image:
        width, height = (PLOT_SCALE * side for side in item.image.inches)
        parts.append(Image(BytesIO(item.image.png), width, height))
    for letter, option in zip(ascii_uppercase, item.question.options, strict=False):
        style = RIGHT if explained and option.right else OPTION
        parts.append(Paragraph(escape(option.text), style, f"{letter}."))
        if explained:
            parts.append(Paragraph(escape(option.feedback), WHY))
    return KeepTogether(parts)


def _write(
    title: str, opening: list[Flowable], items: list[Item], explained: bool, path: Path
) -> None:
    def footer(page: Canvas, _: SimpleDocTemplate) -> None:
        page.setFont("normal", 8)
        page.drawString(MARGIN, MARGIN * 0.7, f"{title}. Page {page.getPageNumber()}")

    margins = {f"{side}Margin": MARGIN for side in ("left", "right", "top", "bottom")}
    asked = [_question(n, item, explained) for n, item in enumerate(items, start=1)]
    SimpleDocTemplate(str(path), pagesize=A4, title=title, author="", **margins).build(
        [Paragraph(escape(title), TITLE), *opening, *asked], footer, footer
    )


def write_paper(title: str, items: list[Item], path: Path) -> None:
    opening = [
        Paragraph(f"Name: {'_' * 44} Student number: {'_' * 18}", BODY),
        Paragraph(
            "<br/>Circle one letter for each question. You may use a calculator.", BODY
        ),
    ]
    _write(title, opening, items, False, path)


def write_key(title: str, items: list[Item], path: Path) -> None:
    """The right letters in a grid for marking, then every option explained."""
    letters = [
        f"{number}."
        f" {ascii_uppercase[item.question.options.index(item.question.answer)]}"
        for number, item in enumerate(items, start=1)
    ]
    rows = [letters[i : i + KEY_COLUMNS] for i in range(0, len(letters), KEY_COLUMNS)]
    style = [
        ("FONT", (0, 0), (-1, -1), "bold"),
        ("GRID", (0, 0), (-1, -1), 0.5, "grey"),
    ]
    _write(f"Key to {title}", [Table(rows, 0.8 * inch, style=style)], items, True, path)
