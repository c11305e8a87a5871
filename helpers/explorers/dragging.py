"""Explorers in which the reader drags one point among others that stay still."""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

import numpy as np

from helpers._validation import Column
from helpers.explorers.explorer import Slider, SliderExplorer
from helpers.explorers.panels import Mark, Panel, axis
from helpers.explorers.words import number
from helpers.leverage import influence_measures
from helpers.quantile_lines import least_loss_line
from helpers.regression import Fit, Line, least_squares

X_STOPS = 41
Y_STOPS = np.linspace(0, 12, 25)
INSTRUCTIONS = "Drag the ringed point, or move it with the sliders or the arrow keys."


class Scene(NamedTuple):
    """The still points, the end of the x axis, and where the reader's point starts."""

    xs: Column
    ys: Column
    x_end: int
    start: tuple[float, float]

    def with_point(self, x: float, y: float) -> tuple[Column, Column]:
        return np.append(self.xs, x), np.append(self.ys, y)


def _around(line: Line, xs: Column, sd: float, seed: int) -> tuple[Column, Column]:
    """Points whose own least squares line is exactly `line`."""
    noise = np.random.default_rng(seed).normal(size=len(xs))
    misses = least_squares(xs, noise).residuals
    return xs, line(xs) + sd * misses / misses.std()


OUTLIER = Scene(*_around(Line(0.6, 3), np.linspace(0.5, 9.5, 20), 0.7, 6), 10, (5, 6))
LEVERAGE = Scene(*_around(Line(0.4, 3), np.linspace(1, 7, 20), 0.7, 7), 20, (4, 8))
# Evenly spaced x would let many lines tie for the least absolute deviations.
LAD = Scene(*_around(Line(0.4, 3), np.geomspace(1.5, 6.5, 10), 0.4, 9), 20, (6, 7))


def _draggable(
    scene: Scene,
    title: str,
    alt: str,
    marks: list[Mark],
    readouts: dict[str, str],
    measure: Callable[[Panel, Column, Column, Fit], dict[str, str]],
) -> SliderExplorer:
    """Measure the scene with the reader's point at each place on the grid."""
    panel = Panel(
        f"{len(scene.xs)} still points, and yours",
        axis("x", 0, scene.x_end, scene.x_end // 5),
        axis("y", 0, 12, 2),
        (
            Mark("points", "dots data"),
            Mark("line", "fit", "Least squares line"),
            *marks,
            Mark("point", "dots big ink"),
        ),
    )
    points = panel.dots(scene.xs, scene.ys)
    x_stops = np.linspace(0, scene.x_end, X_STOPS)
    states = []
    for x, y in product(x_stops, Y_STOPS):
        xs, ys = scene.with_point(x, y)
        fitted = least_squares(xs, ys)
        states.append(
            measure(panel, xs, ys, fitted)
            | {
                "points": points,
                "point": panel.dots(x, y),
                "line": panel.line(fitted.line),
                "slope": number(fitted.slope),
            }
        )
    sliders = [
        Slider(f"Your point's {name}", [f"{s:g}" for s in stops], [*stops].index(at))
        for name, stops, at in zip("xy", [x_stops, Y_STOPS], scene.start, strict=True)
    ]
    return SliderExplorer(
        title=title,
        instructions=INSTRUCTIONS,
        alt=alt,
        panels=[panel],
        sliders=sliders,
        states=states,
        readouts=readouts,
        draggable=True,
    )


def _influence_explorer(scene: Scene, title: str, alt: str) -> SliderExplorer:
    without = least_squares(scene.xs, scene.ys).line

    def measure(panel: Panel, xs: Column, ys: Column, fitted: Fit) -> dict[str, str]:
        measures = influence_measures(xs, ys)
        return {
            "without": panel.line(without),
            "miss": panel.uprights(xs[-1], fitted.fitted[-1], ys[-1]),
            "slope_without": number(without.slope),
            "residual": number(fitted.residuals[-1]),
            "studentized": number(measures.studentized[-1], 1),
            "leverage": number(measures.leverage[-1]),
            "cook": number(measures.cooks_distance[-1]),
        }

    marks = [
        Mark("without", "fix dashed", "Without your point"),
        Mark("miss", "ink dotted", "Your point's residual"),
    ]
    readouts = {
        "slope": "Slope",
        "slope_without": "Slope without your point",
        "residual": "Residual",
        "studentized": "Studentized residual",
        "leverage": "Leverage",
        "cook": "Cook's distance",
    }
    return _draggable(scene, title, alt, marks, readouts, measure)


def drag_outlier() -> SliderExplorer:
    """Drag one point off the line, in the middle of the data and at its ends.

    Twenty still points, with x from 0.5 to 9.5 (mean 5), lie about their own line
    y = 3 + 0.6x, drawn dashed. The reader's point starts on that line at (5, 6), and
    goes anywhere from x = 0 to 10 (steps of 0.25) and y = 0 to 12 (steps of 0.5).
    The solid line is fitted to all 21. The readouts are the slope with and without
    the point, and its residual, studentized residual, leverage and Cook's distance.
    At x = 5 no height changes the slope. The same miss of 6 at (0, 9) flattens it.

    >>> drag_outlier()
    <Explorer: Make an outlier>
    """
    return _influence_explorer(
        OUTLIER,
        "Make an outlier",
        "Twenty points lie close to the line y = 3 + 0.6x, from x = 0.5 to 9.5. One "
        "more can be moved. A solid line is fitted with it and a dashed line without.",
    )


def drag_leverage() -> SliderExplorer:
    """Drag one point far out in x, where the line has to follow it.

    Twenty still points, with x from 1 to 7 (mean 4), lie about their own line
    y = 3 + 0.4x, drawn dashed. The reader's point starts above them at (4, 8), and
    goes anywhere from x = 0 to 20 and y = 0 to 12, in steps of 0.5. The solid line
    is fitted to all 21. The readouts are the slope with and without the point, and
    its residual, studentized residual, leverage and Cook's distance. Leverage changes
    with x alone. At (20, 11) it is high but Cook's distance is 0; at (20, 0) the
    slope turns negative, while the residual is smaller than it was at the start.

    >>> drag_leverage()
    <Explorer: Take hold of the lever>
    """
    return _influence_explorer(
        LEVERAGE,
        "Take hold of the lever",
        "Twenty points lie close to the line y = 3 + 0.4x, from x = 1 to 7, on an axis "
        "that runs to 20. One more can be moved. A solid line is fitted with it and "
        "a dashed line without.",
    )


def drag_lad() -> SliderExplorer:
    """Drag one point, and race the least squares line against the LAD line.

    Ten still points, with x from 1.5 to 6.5, lie about y = 3 + 0.4x. The reader's
    point starts at (6, 7), and goes anywhere from x = 0 to 20 and y = 0 to 12, in
    steps of 0.5. The least squares line is solid and the LAD line dashed. The
    readouts are each line's slope and the point's residual from each. From (6, 7)
    up to (6, 12), least squares follows and LAD does not move at all. But at x = 20
    the LAD line passes through the point wherever it is: its residual is 0.

    >>> drag_lad()
    <Explorer: Pull on two lines at once>
    """

    def measure(panel: Panel, xs: Column, ys: Column, fitted: Fit) -> dict[str, str]:
        lad = least_loss_line(xs, ys)
        return {
            "lad": panel.line(lad),
            "lad_slope": number(lad.slope),
            "residual": number(fitted.residuals[-1]),
            "lad_residual": number(ys[-1] - lad(xs[-1])),
        }

    return _draggable(
        LAD,
        "Pull on two lines at once",
        "Ten points lie close to the line y = 3 + 0.4x, from x = 1.5 to 6.5, on an "
        "axis that runs to 20. One more can be moved. The least squares line is solid "
        "and the least absolute deviations line is dashed.",
        [Mark("lad", "fix dashed", "LAD line")],
        {
            "slope": "Least squares slope",
            "lad_slope": "LAD slope",
            "residual": "Residual from least squares",
            "lad_residual": "Residual from LAD",
        },
        measure,
    )
