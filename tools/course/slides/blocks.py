"""What a slide can hold, and how much room each thing needs. Lengths are in points."""

import re
from dataclasses import dataclass, field
from functools import cache
from io import BytesIO

from matplotlib.font_manager import FontProperties
from matplotlib.mathtext import math_to_image
from PIL import Image
from reportlab.pdfbase.pdfmetrics import stringWidth

from tools.course.slides.rich_text import Run

LINE, GAP, PADDING, INDENT = 1.2, 14, 12, 28
# Programs break lines at slightly different places.
SPARE = 0.97
FORMULA_SIZE, FORMULA_DPI = 30, 300


def width_of(styled: list[Run], size: float) -> float:
    """Arial has the widths of Helvetica, and Courier New those of Courier."""
    return sum(
        stringWidth(
            run.text,
            "Courier" if run.code else "Helvetica-Bold" if run.bold else "Helvetica",
            size,
        )
        for run in styled
    )


def count_lines(styled: list[Run], size: float, width: float) -> int:
    pieces = [[Run("")]]
    for run in styled:
        for part in re.findall(r"[^ \n]+ *| +|\n", run.text):
            if part == "\n" or pieces[-1][-1].text.endswith((" ", "\n")):
                pieces.append([])
            pieces[-1].append(Run(part, run.bold, code=run.code))
    lines, used = 1, 0.0
    for word in pieces:
        if word[0].text == "\n":
            lines, used = lines + 1, 0
            continue
        length = width_of(word, size)
        if used and used + length > SPARE * width:
            lines, used = lines + 1, 0
        used += length
        # A word that is longer than a line is broken.
        lines, used = lines + int(used // width), used % width
    return lines


@dataclass(frozen=True)
class Text:
    """A paragraph. A `panel` is the colour of a box around it."""

    runs: list[Run]
    size: float = 24
    bullet: bool = False
    panel: str = ""

    def height(self, width: float, scale: float) -> float:
        padding, size = 2 * PADDING * bool(self.panel), self.size * scale
        room = width - padding - INDENT * self.bullet
        return count_lines(self.runs, size, room) * size * LINE + padding


@cache
def typeset(tex: str) -> bytes:
    saved = BytesIO()
    display = " ".join(tex.split()).replace(r"\frac", r"\dfrac")
    font = FontProperties(
        size=FORMULA_SIZE, math_fontfamily="stix", family="STIXGeneral"
    )
    math_to_image(rf"$\ {display}\ $", saved, font, FORMULA_DPI, "png")
    return saved.getvalue()


@dataclass(frozen=True)
class Picture:
    """A figure or a formula. It is drawn no wider than `widest`."""

    png: bytes
    alt: str
    widest: float

    def size(self, width: float, scale: float) -> tuple[float, float]:
        image, drawn = Image.open(BytesIO(self.png)), min(width, self.widest * scale)
        return drawn, drawn * image.height / image.width

    def height(self, width: float, scale: float) -> float:
        return self.size(width, scale)[1]


def formula(tex: str, alt: str) -> Picture:
    png = typeset(tex)
    return Picture(png, alt, Image.open(BytesIO(png)).width * 72 / FORMULA_DPI)


@dataclass(frozen=True)
class Grid:
    """A table, whose first row is its heading."""

    rows: list[list[list[Run]]]
    size: float = 20

    def widths(self, width: float, scale: float) -> list[float]:
        """Narrow columns get what they need, and wide ones share the rest."""
        wanted = [
            max(width_of(cell, self.size * scale) for cell in column) / SPARE
            + 2 * PADDING
            + 1
            for column in zip(*self.rows, strict=True)
        ]
        for done, i in enumerate(sorted(range(len(wanted)), key=wanted.__getitem__)):
            wanted[i] = min(wanted[i], width / (len(wanted) - done))
            width -= wanted[i]
        return wanted

    def heights(self, width: float, scale: float) -> list[float]:
        size, rooms = (
            self.size * scale,
            [w - 2 * PADDING for w in self.widths(width, scale)],
        )
        lines = (
            max(map(count_lines, row, [size] * len(row), rooms)) for row in self.rows
        )
        return [count * size * LINE + PADDING for count in lines]

    def height(self, width: float, scale: float) -> float:
        return sum(self.heights(width, scale))


Block = Text | Picture | Grid


def stack_height(blocks: list[Block], width: float, scale: float = 1) -> float:
    return sum(block.height(width, scale) + GAP for block in blocks) - GAP


@dataclass
class Slide:
    """With a figure, the blocks stand beside it or under it."""

    title: str
    blocks: list[Block] = field(default_factory=list)
    figure: Picture | None = None
    notes: list[str] = field(default_factory=list)
