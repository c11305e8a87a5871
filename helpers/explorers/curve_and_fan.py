"""Chapters 2 and 3: bend a scatter, or make its spread uneven."""

import numpy as np

from helpers._validation import Column
from helpers.explorers.simulation import TRUE_LINE
from helpers.explorers.standard_plots import with_residuals
from helpers.explorers.widgets import Slider, SliderExplorer, State
from helpers.plots import format_number, normal_quantiles
from helpers.regression import least_squares


def curved_data(bend: float) -> tuple[Column, Column]:
    """60 points about a curve whose ends lie `bend` above its middle's tangent."""
    xs = np.linspace(0, 10, 60)
    errors = np.random.default_rng(2).normal(0, 2, len(xs))
    return xs, 20 + 6 * xs + bend * (xs / 5 - 1) ** 2 + errors


def _draw_curve(bend: float) -> State:
    xs, ys = curved_data(bend)
    fit = least_squares(xs, ys)
    readouts = {
        "Correlation r": format_number(np.corrcoef(xs, ys)[0, 1], 3),
        "Slope": format_number(fit.slope),
    }
    thirds = zip(["left", "middle", "right"], np.split(fit.residuals, 3), strict=True)
    for side, residuals in thirds:
        readouts[f"Mean residual, {side} third"] = format_number(residuals.mean(), 1)
    return with_residuals(xs, ys, 14, readouts)


def curvature() -> SliderExplorer:
    """Bend a scatter. The residual plot soon shows it, and r stays above 0.95."""
    return SliderExplorer(
        title="Bend the data",
        instructions="Move the slider. The shape changes, and the errors do not.",
        alt="A rising scatter of 60 points with its regression line, and beside it "
        "the residual plot. With no bend, the residuals form a level band. A "
        "positive bend makes them a U, and a negative bend an upside-down U.",
        sliders=[Slider("Bend", range(-15, 16), 0)],
        draw=_draw_curve,
        printed=[10],
    )


def fanned_data(ratio: float) -> tuple[Column, Column]:
    """150 points whose error SD at x = 10 is `ratio` times that at x = 0."""
    xs = np.linspace(0, 10, 150)
    # Each third shuffles the same errors, so only the slider sets the thirds apart.
    thirds = np.random.default_rng(3).permuted([normal_quantiles(50)] * 3, axis=1)
    sds = np.linspace(1, ratio, len(xs))
    sds *= 6 / thirds.std() / np.sqrt(np.mean(sds**2))
    return xs, TRUE_LINE(xs) + sds * thirds.ravel()


def _draw_fan(sds: tuple[float, float]) -> State:
    xs, ys = fanned_data(sds[1] / sds[0])
    fit = least_squares(xs, ys)
    sd = fit.residuals.std()
    readouts = {"Slope": format_number(fit.slope)}
    for side, third in ("left", fit.residuals[:50]), ("right", fit.residuals[-50:]):
        readouts[f"Residual SD, {side} third"] = format_number(third.std(), 1)
        readouts[f"Inside the band, {side} third"] = f"{np.mean(abs(third) <= sd):.0%}"
    state = with_residuals(xs, ys, 25, readouts)
    key = "One SD on each side of 0"
    state.plots[1].band([-1, 11], [-sd, -sd], [sd, sd], "fix dashed", key)
    return state


def fan() -> SliderExplorer:
    """Open a fan. The slope stays near 4, and one error bar fails at both ends."""
    steps = [1.25, 1.5, 2, 2.5, 3, 4, 5, 7, 10]
    ratios = [(step, 1.0) for step in steps[::-1]] + [(1, step) for step in [1, *steps]]
    label = "Error SD, left end : right end"
    return SliderExplorer(
        title="Open the fan",
        instructions="Move the slider to make the errors larger at one end. The true "
        "slope is always 4.",
        alt="A rising scatter of 150 points with its regression line, and beside it "
        "the residual plot with a level band one SD on each side of 0. At 1 : 1 the "
        "spread is even. At other settings, many points are outside the band at one "
        "end, and almost all are inside it at the other.",
        sliders=[Slider(label, ratios, (1, 1), "{0[0]:g} : {0[1]:g}".format)],
        draw=_draw_fan,
        printed=[(1, 10)],
    )
