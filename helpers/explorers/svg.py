"""Draw a plot as SVG paths, so that the whole of a state is a few short strings."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike as Values

from helpers.plots import format_number
from helpers.regression import Line

# Room between the end of an axis and the frame, so that a point there is whole.
PADDING = 16


class Axis(NamedTuple):
    """An axis from `low` to `high`. `ticks` maps values to their labels."""

    label: str
    low: float
    high: float
    ticks: Mapping[float, str]

    def pixels(self, values: Values, start: int, end: int) -> list[int]:
        share = (np.ravel(values) - self.low) / (self.high - self.low)
        # Rounding twice stops a last-digit difference between computers deciding a tie.
        return (start + share * (end - start)).round(6).round().astype(int).tolist()


def axis(label: str, low: int, high: int, step: int) -> Axis:
    """An axis with a tick at every multiple of `step`."""
    values = [value for value in range(low, high + 1) if value % step == 0]
    return Axis(label, low, high, {value: format_number(value, 0) for value in values})


class Mark(NamedTuple):
    """An SVG path, its classes in marks.css, and its words in the plot's key."""

    path: str
    style: str
    key: str


@dataclass
class Plot:
    """Axes and the marks drawn on them, back to front. A `small` one has no labels."""

    title: str
    x: Axis
    y: Axis
    small: bool = False
    marks: list[Mark] = field(default_factory=list)

    @property
    def frame(self) -> tuple[int, int, int, int]:
        """Left, top, right and bottom of the plotting area."""
        return (20, 110, 700, 590) if self.small else (92, 50, 706, 450)

    @property
    def key(self) -> dict[str, str]:
        """The style of each entry in the key, by its words."""
        return {mark.key: mark.style for mark in self.marks if mark.key}

    @property
    def height(self) -> int:
        return 610 if self.small else 534 + 38 * ((len(self.key) + 1) // 2)

    def across(self, xs: Values) -> list[int]:
        return self.x.pixels(xs, self.frame[0] + PADDING, self.frame[2] - PADDING)

    def down(self, ys: Values) -> list[int]:
        return self.y.pixels(ys, self.frame[3] - PADDING, self.frame[1] + PADDING)

    def _points(self, xs: Values, ys: Values) -> Iterable[str]:
        return map("{} {}".format, self.across(xs), self.down(ys))

    def dots(self, xs: Values, ys: Values, style: str = "data", key: str = "") -> None:
        """A point at each x and y: a stroke of no length, with round or square ends."""
        path = "".join(f"M{point}h0" for point in self._points(xs, ys))
        self.marks.append(Mark(path, f"dots {style}", key))

    def curve(self, xs: Values, ys: Values, style: str, key: str = "") -> None:
        """Straight pieces through the points, in the order given."""
        self.marks.append(Mark("M" + " ".join(self._points(xs, ys)), style, key))

    def line(self, line: Line, style: str = "fit", key: str = "") -> None:
        """The line, from one end of the x axis to the other."""
        ends = np.array([self.x.low, self.x.high], dtype=float)
        self.curve(ends, line(ends), style, key)

    def stems(
        self, xs: Values, starts: Values, ends: Values, style: str, key: str = ""
    ) -> None:
        """A vertical segment at each x."""
        path = "".join(map("M{}V{}".format, self._points(xs, starts), self.down(ends)))
        self.marks.append(Mark(path, style, key))

    def band(
        self, xs: Values, lows: Values, highs: Values, style: str, key: str = ""
    ) -> None:
        """The closed region between two curves."""
        around = self._points(np.r_[xs, np.flip(xs)], np.r_[lows, np.flip(highs)])
        self.marks.append(Mark(f"M{' '.join(around)}Z", f"band {style}", key))
