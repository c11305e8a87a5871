"""Chapters 6, 7 and 9: the reader drags one point among others that stay fixed."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from helpers._validation import Column
from helpers.explorers.simulation import uncorrelated
from helpers.explorers.svg import Plot, axis
from helpers.explorers.widgets import Slider, SliderExplorer, State
from helpers.leverage import influence_measures
from helpers.plots import format_number
from helpers.quantile_lines import least_loss_line
from helpers.regression import Line, least_squares

# Draws on the plot and gives the readouts. The last row is the reader's point.
Measure = Callable[[Plot, Column, Column], dict[str, str]]


class Scene(NamedTuple):
    """Fixed points near a line, the x axis's end, and two places for the reader's."""

    line: Line
    xs: Column
    error_sd: float
    seed: int
    x_end: int
    start: tuple[float, float]
    printed: tuple[float, float]

    def ys(self) -> Column:
        noise = np.random.default_rng(self.seed).normal(size=len(self.xs))
        return self.line(self.xs) + self.error_sd * uncorrelated(noise, self.xs)


OUTLIER = Scene(Line(0.6, 3), np.linspace(0.5, 9.5, 20), 0.7, 6, 10, (5, 6), (9, 12))
LEVERAGE = Scene(Line(0.4, 3), np.linspace(1, 7, 20), 0.7, 7, 20, (4, 8), (20, 0))
# Evenly spaced x would let many lines tie for the least absolute deviations.
LAD = Scene(Line(0.4, 3), np.geomspace(1.5, 6.5, 10), 0.4, 9, 20, (6, 7), (6, 12))


def _draggable(
    title: str, scene: Scene, measure: Measure, dashed: str
) -> SliderExplorer:
    axes = axis("x", 0, scene.x_end, scene.x_end // 5), axis("y", 0, 12, 2)
    fixed_xs, fixed_ys, (start_x, start_y) = scene.xs, scene.ys(), scene.start

    def draw(x: float, y: float) -> State:
        plot = Plot(f"{len(fixed_xs)} fixed points, and yours", *axes)
        plot.dots(fixed_xs, fixed_ys)
        readouts = measure(plot, np.append(fixed_xs, x), np.append(fixed_ys, y))
        plot.dots(x, y, "big ink")
        return State([plot], readouts)

    return SliderExplorer(
        title=title,
        instructions="Drag the circled point, or use the sliders or the arrow keys.",
        alt=f"{len(fixed_xs)} points lie near the line y = 3 + {scene.line.slope}x, "
        f"from x = {fixed_xs[0]:g} to {fixed_xs[-1]:g}, on an axis that runs to "
        f"{scene.x_end}. One more point can be moved. The solid line is the least "
        f"squares line of all the points. The dashed line is {dashed}.",
        sliders=[
            Slider("Your point's x", [*np.linspace(0, scene.x_end, 41)], start_x),
            Slider("Your point's y", [*np.linspace(0, 12, 25)], start_y),
        ],
        draw=draw,
        printed=scene.printed,
        draggable=True,
    )


def _influence(plot: Plot, xs: Column, ys: Column) -> dict[str, str]:
    fit, without = least_squares(xs, ys), least_squares(xs[:-1], ys[:-1])
    plot.line(fit.line, "fit", "Least squares line")
    plot.line(without.line, "fix dashed", "Without your point")
    plot.stems(xs[-1], fit.fitted[-1], ys[-1], "ink dotted", "Your point's residual")
    measures = influence_measures(xs, ys)
    return {
        "Slope": format_number(fit.slope),
        "Slope without your point": format_number(without.slope),
        "Residual": format_number(fit.residuals[-1]),
        "Studentized residual": format_number(measures.studentized[-1], 1),
        "Leverage": format_number(measures.leverage[-1]),
        "Cook's distance": format_number(measures.cooks_distance[-1]),
    }


def _two_lines(plot: Plot, xs: Column, ys: Column) -> dict[str, str]:
    readouts = {}
    for name, style, line in (
        ("Least squares", "fit", least_squares(xs, ys).line),
        ("LAD", "fix dashed", least_loss_line(xs, ys)),
    ):
        plot.line(line, style, f"{name} line")
        readouts[f"{name} slope"] = format_number(line.slope)
        readouts[f"{name} residual"] = format_number(ys[-1] - line(xs[-1]))
    return readouts


def drag_outlier() -> SliderExplorer:
    """Drag a point off the line. At the mean of x, no height changes the slope."""
    return _draggable("Make an outlier", OUTLIER, _influence, "fitted without yours")


def drag_leverage() -> SliderExplorer:
    """Drag a point far out in x, where it can turn the line with a small residual."""
    title = "Give a point high leverage"
    return _draggable(title, LEVERAGE, _influence, "fitted without yours")


def drag_lad() -> SliderExplorer:
    """Drag a point. The LAD line resists a large residual, but not high leverage."""
    dashed = "the least absolute deviations line"
    return _draggable("Compare least squares with LAD", LAD, _two_lines, dashed)
