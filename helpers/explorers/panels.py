"""One plot of an explorer, as SVG.

Every mark is an SVG path, so the whole of a state is a few short strings.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from html import escape
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from helpers.regression import Line

# The path of each mark and the text of each readout, by name.
State = Mapping[str, str]

WIDTH = 720
# Room between the end of an axis and the frame, so that a point there is whole.
PADDING = 16
KEY_ROW = 38


class Axis(NamedTuple):
    """An axis from `low` to `high`. `ticks` maps values to their labels."""

    label: str
    low: float
    high: float
    ticks: Mapping[float, str]


def axis(label: str, low: int, high: int, step: int) -> Axis:
    """An axis with a tick at every multiple of `step`."""
    values = [value for value in range(low, high + 1) if value % step == 0]
    return Axis(label, low, high, {v: str(v).replace("-", "−") for v in values})


class Mark(NamedTuple):
    """A path: its name in a state, its classes in marks.css, its line in the key."""

    name: str
    style: str
    key: str = ""


def _place(values: ArrayLike, scale: Axis, start: int, end: int) -> list[int]:
    share = (np.ravel(values) - scale.low) / (scale.high - scale.low)
    # Rounding twice stops a last-digit difference between computers deciding a tie.
    return (start + share * (end - start)).round(6).round().astype(int).tolist()


def _text(words: str, x: int, y: int, style: str) -> str:
    return f'<text x="{x}" y="{y}" class="{style}">{escape(words)}</text>'


@dataclass(frozen=True)
class Panel:
    """Axes and the marks on them, back to front. A `small` one has no labels."""

    title: str
    x: Axis
    y: Axis
    marks: tuple[Mark, ...]
    small: bool = False

    @property
    def frame(self) -> tuple[int, int, int, int]:
        """Left, top, right and bottom of the plotting area."""
        return (20, 110, 700, 590) if self.small else (92, 50, 706, 450)

    @property
    def reach(self) -> tuple[int, int, int, int]:
        """Left, top, right and bottom of the part that the axes span."""
        left, top, right, bottom = self.frame
        return left + PADDING, top + PADDING, right - PADDING, bottom - PADDING

    @property
    def height(self) -> int:
        keys = sum(bool(mark.key) for mark in self.marks)
        return 610 if self.small else 534 + KEY_ROW * -(-keys // 2)

    def across(self, xs: ArrayLike) -> list[int]:
        return _place(xs, self.x, self.reach[0], self.reach[2])

    def down(self, ys: ArrayLike) -> list[int]:
        return _place(ys, self.y, self.reach[3], self.reach[1])

    def _pairs(self, xs: ArrayLike, ys: ArrayLike) -> Iterable[tuple[int, int]]:
        return zip(self.across(xs), self.down(ys), strict=True)

    def dots(self, xs: ArrayLike, ys: ArrayLike) -> str:
        """A point at each x and y: a stroke of no length, with round ends."""
        return "".join(f"M{x} {y}h0" for x, y in self._pairs(xs, ys))

    def curve(self, xs: ArrayLike, ys: ArrayLike) -> str:
        """Straight pieces through the points, in the order given."""
        return "M" + " ".join(f"{x} {y}" for x, y in self._pairs(xs, ys))

    def line(self, line: Line) -> str:
        """The line, from one end of the x axis to the other."""
        ends = np.array([self.x.low, self.x.high], dtype=float)
        return self.curve(ends, line(ends))

    def uprights(self, xs: ArrayLike, starts: ArrayLike, ends: ArrayLike) -> str:
        """A vertical segment at each x."""
        pieces = zip(self._pairs(xs, starts), self.down(ends), strict=True)
        return "".join(f"M{x} {start}V{end}" for (x, start), end in pieces)

    def band(self, xs: ArrayLike, lows: ArrayLike, highs: ArrayLike) -> str:
        """The closed region between two curves."""
        around = np.append(xs, np.flip(xs)), np.append(lows, np.flip(highs))
        return self.curve(*around) + "Z"

    def svg(self, state: State) -> str:
        """The panel as it looks in one state."""
        left, top, right, bottom = self.frame
        width, height = right - left, bottom - top
        paths = "".join(
            f'<path data-slot="{name}" class="{style}" d="{state[name]}"/>'
            for name, style, _ in self.marks
        )
        title = _text(self.title, left, 90 if self.small else 30, "title")
        return (
            f'<svg class="plot{" small" * self.small}" aria-hidden="true" '
            f'viewBox="0 0 {WIDTH} {self.height}">{title}'
            f"{'' if self.small else self._axes() + self._key()}"
            # An inner svg clips its marks without an id that two plots could share.
            f'<svg x="{left}" y="{top}" width="{width}" height="{height}" '
            f'viewBox="{left} {top} {width} {height}">{paths}</svg></svg>'
        )

    def _axes(self) -> str:
        left, top, right, bottom = self.frame
        spines = f"M{left} {top}V{bottom}H{right}"
        words = _text(self.x.label, (left + right) // 2, bottom + 72, "middle")
        upright = _text(self.y.label, -(top + bottom) // 2, 22, "middle")
        words += f'<g transform="rotate(-90)">{upright}</g>'
        for value, label in self.x.ticks.items():
            (x,) = self.across(value)
            spines += f"M{x} {bottom}v8"
            words += _text(label, x, bottom + 36, "tick middle")
        for value, label in self.y.ticks.items():
            (y,) = self.down(value)
            spines += f"M{left} {y}h-8"
            words += _text(label, left - 13, y + 8, "tick end")
        return f'<path class="spine" d="{spines}"/>{words}'

    def _key(self) -> str:
        entries = ""
        for place, mark in enumerate(mark for mark in self.marks if mark.key):
            x, y = 30 + 350 * (place % 2), 553 + KEY_ROW * (place // 2)
            shapes = {"dots": f"M{x + 24} {y}h0", "band": f"M{x} {y - 10}h48v20h-48Z"}
            sample = shapes.get(mark.style.split()[0], f"M{x} {y}h48")
            entries += f'<path class="{mark.style}" d="{sample}"/>'
            entries += _text(mark.key, x + 60, y + 8, "tick")
        return entries
