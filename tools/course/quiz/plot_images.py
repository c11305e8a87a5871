"""A question's plots as one image, which prints well in black and white."""

from dataclasses import dataclass
from hashlib import sha256
from io import BytesIO

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from assignments.quiz.questions import Panel

DPI, SCREEN_DPI = 160, 100
ONE_PLOT, FOUR_PLOTS = (4.8, 2.9), (6.4, 4.3)
MARKERS = "o^x"


@dataclass(frozen=True)
class PlotImage:
    """Neither its name nor its description depends on what the plot shows."""

    png: bytes
    alt: str
    inches: tuple[float, float]

    @property
    def name(self) -> str:
        return f"plot-{sha256(self.png).hexdigest()[:12]}.png"

    @property
    def screen_width(self) -> int:
        return round(self.inches[0] * SCREEN_DPI)


def _draw(ax: Axes, panel: Panel) -> None:
    groups = np.zeros(len(panel.x)) if panel.groups is None else panel.groups
    for group, marker in zip(np.unique(groups), MARKERS, strict=False):
        x, y = panel.x[groups == group], panel.y[groups == group]
        ax.plot(x, y, marker + ("-" if panel.joined else ""), ms=3.2, lw=0.8)
    ends = np.array([panel.x.min(), panel.x.max()])
    if panel.line:
        ax.plot(ends, panel.line(ends), color="C3", lw=1.2)
    for name, row in panel.marks.items():
        point = panel.x[row], panel.y[row]
        ax.plot(*point, "o", ms=12, mfc="white", mec="black")
        ax.text(*point, name, ha="center", va="center_baseline", size=9, weight="bold")
    ax.margins(0.05, 0.08)
    ax.set(xlabel=panel.x_label, ylabel=panel.y_label)


def plot_image(panels: tuple[Panel, ...]) -> PlotImage:
    several, saved = len(panels) > 1, BytesIO()
    inches = FOUR_PLOTS if several else ONE_PLOT
    with matplotlib.style.context("helpers.book"):
        figure = Figure(figsize=inches)
        side = int(np.ceil(np.sqrt(len(panels))))
        for number, panel in enumerate(panels, start=1):
            ax = figure.add_subplot(side, side, number)
            _draw(ax, panel)
            ax.set_title(f"Plot {number}" if several else "")
        figure.savefig(saved, format="png", dpi=DPI)
    plots = f"{len(panels)} numbered plots" if several else "A plot"
    alt = f"{plots} of {panels[0].y_label} against {panels[0].x_label}."
    return PlotImage(saved.getvalue(), alt, inches)
