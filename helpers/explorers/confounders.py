"""Chapters 12 and 13: a third variable that changes the slope of y on x."""

import numpy as np

from helpers._validation import Column
from helpers.explorers.simulation import TRUE_LINE, uncorrelated
from helpers.explorers.standard_plots import X_AXIS, ZERO
from helpers.explorers.svg import Plot, axis
from helpers.explorers.widgets import Slider, SliderExplorer, State
from helpers.plots import format_number
from helpers.regression import Line, least_squares, standard_units

ROWS, ERROR_SD = 60, 2
IN_A = np.arange(ROWS) < ROWS // 2


def grouped_data(distance: float) -> tuple[Column, Column]:
    """Two groups of slope 4. B lies `distance` right of A, and 4 times that lower."""
    spread = standard_units(np.arange(ROWS // 2))
    noise = np.random.default_rng(12).normal(size=(2, len(spread)))
    errors = ERROR_SD * np.concatenate([uncorrelated(row, spread) for row in noise])
    within, shift = np.tile(spread, 2), np.where(IN_A, -distance, distance) / 2
    return 5 + within + shift, TRUE_LINE(5 + within - shift) + errors


def _draw_groups(distance: float) -> State:
    xs, ys = grouped_data(distance)
    fit = least_squares(xs, ys)
    data = Plot("Data and regression lines", X_AXIS, axis("y", 25, 75, 10))
    residuals = Plot(
        "Residuals from the one line", X_AXIS, axis("Residual", -20, 20, 10)
    )
    readouts = {"Slope of all rows together": format_number(fit.slope)}
    for name, rows, style in ("A", IN_A, "data"), ("B", ~IN_A, "fix square"):
        data.dots(xs[rows], ys[rows], style, f"Group {name}")
        residuals.dots(xs[rows], fit.residuals[rows], style, f"Group {name}")
        own, ends = least_squares(xs[rows], ys[rows]).line, xs[rows][[0, -1]]
        data.curve(ends, own(ends), "ink thin dashed", "One group's line")
        readouts[f"Slope within group {name}"] = format_number(own.slope)
    data.line(fit.line, "fit", "One line for all rows")
    residuals.line(ZERO)
    return State([data, residuals], readouts)


def hidden_groups() -> SliderExplorer:
    """Move two groups apart. Each keeps its slope of 4, but the joint slope turns."""
    distances = [step / 4 for step in range(21)]
    return SliderExplorer(
        title="Move the groups apart",
        instructions="The slider moves group A up and left, and group B down and "
        "right. Nothing changes inside a group.",
        alt="A scatter of two groups, circles and squares, and beside it the residual "
        "plot. Each group's own line rises. As the groups move apart, the one line for "
        "all rows becomes flat and then falls. The residuals form two rising bands.",
        sliders=[Slider("Distance between the groups in x", distances, 0)],
        draw=_draw_groups,
        printed=[4],
    )


def confounded_data(effect: float, r: float) -> tuple[Column, Column, Column]:
    """x, z and y = 50 + 4x + effect * z + error. x and z are in standard units."""
    rng = np.random.default_rng(13)
    xs = standard_units(np.arange(ROWS))
    rest = uncorrelated(rng.uniform(size=ROWS), xs)
    zs = r * xs + (1 - r**2) ** 0.5 * rest
    errors = ERROR_SD * uncorrelated(rng.normal(size=ROWS), xs, rest)
    return xs, zs, 50 + TRUE_LINE.slope * xs + effect * zs + errors


def _draw_confounder(effect: float, r: float) -> State:
    xs, zs, ys = confounded_data(effect, r)
    x_residuals, y_residuals = (least_squares(zs, v).residuals for v in (xs, ys))
    alone, adjusted = least_squares(xs, ys), least_squares(x_residuals, y_residuals)
    data = Plot("y against x", axis("x", -2, 2, 1), axis("y", 15, 85, 10))
    axes = axis("Residual of x on z", -2, 2, 1), axis("Residual of y on z", -15, 15, 10)
    added = Plot("Added-variable plot", *axes)
    for key, rows, style in (
        ("Low z", zs < 0, "data"),
        ("High z", zs >= 0, "fix square"),
    ):
        data.dots(xs[rows], ys[rows], style, key)
        added.dots(x_residuals[rows], y_residuals[rows], style, key)
    data.line(alone.line, "fit", "Slope ignoring z")
    data.line(Line(adjusted.slope, ys.mean()), "ink dashed", "Slope with z held fixed")
    added.line(adjusted.line, "ink dashed", "Slope with z held fixed")
    readouts = {
        "Slope ignoring z": format_number(alone.slope),
        "Slope with z held fixed": format_number(adjusted.slope),
    }
    return State([data, added], readouts)


def confounding() -> SliderExplorer:
    """Strengthen a confounder, z. Only the slope that holds z fixed stays true."""
    return SliderExplorer(
        title="Make a confounder stronger",
        instructions="The true effect of x on y is always 4. Give a second variable, "
        "z, its own effect on y. Then change how closely z is related to x.",
        alt="A scatter of y against x with two lines, and beside it the added-variable "
        "plot. When z has no effect, the lines are the same. When z affects y and is "
        "related to x, the line that ignores z turns. The added-variable plot keeps "
        "its slope of 4.",
        sliders=[
            Slider("Effect of z on y", range(-10, 11), 0),
            Slider("Correlation of z with x", [0, 0.4, 0.8], 0.8),
        ],
        draw=_draw_confounder,
        printed=[10, 0.8],
    )
