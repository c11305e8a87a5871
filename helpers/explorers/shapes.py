"""Explorers that bend a scatter, or fan it out, beside its residual plot."""

from statistics import NormalDist

import numpy as np

from helpers._validation import Column
from helpers.explorers.explorer import Slider, SliderExplorer
from helpers.explorers.panels import Axis, Mark, Panel, axis
from helpers.explorers.words import number, percent, table_rows
from helpers.regression import Line, correlation, least_squares

X_AXIS = axis("x", 0, 10, 2)
TABLE = {"table": "Residuals by range of x"}


def paired_panels(y: Axis, residual: Axis, *extra: Mark) -> tuple[Panel, Panel]:
    """A scatter plot with its line, and the residual plot."""
    data = Mark("points", "dots data"), Mark("line", "fit")
    misses = *extra, Mark("misses", "dots data"), Mark("zero", "fit")
    return (
        Panel("Data and regression line", X_AXIS, y, data),
        Panel("Residual plot", X_AXIS, residual, misses),
    )


def paired_state(panels: tuple[Panel, Panel], xs: Column, ys: Column) -> dict[str, str]:
    """The marks of `paired_panels` for one data set, and its table."""
    left, right = panels
    fitted = least_squares(xs, ys)
    return {
        "points": left.dots(xs, ys),
        "line": left.line(fitted.line),
        "misses": right.dots(xs, fitted.residuals),
        "zero": right.line(Line(0, 0)),
        "table": table_rows(xs, fitted.residuals),
    }


def curved_data(bend: float) -> dict[str, Column]:
    """60 points about a curve whose ends lie `bend` above its middle's tangent."""
    xs = np.linspace(0, 10, 60)
    errors = np.random.default_rng(2).normal(0, 2, len(xs))
    return {"x": xs, "y": 20 + 6 * xs + bend * (xs / 5 - 1) ** 2 + errors}


def curvature() -> SliderExplorer:
    """Bend a scatter, and compare what r and the residual plot make of it.

    The reader sees 60 simulated points (x from 0 to 10, errors of SD 2 that stay
    the same throughout) with their regression line, beside the residual plot. One
    slider, "Bend", runs from -15 (an arch) through 0 (straight, where it starts) to
    15 (a U) in steps of 1. The readouts are r, the slope, and the mean residual in
    the left, middle and right thirds. The curve is plain in the residual plot by a
    bend of about 6 either way, yet r never falls below 0.95.

    >>> curvature()
    <Explorer: Bend the data>
    """
    panels = paired_panels(axis("y", 0, 100, 20), axis("Residual", -14, 14, 5))
    bends = range(-15, 16)
    states = []
    for bend in bends:
        data = curved_data(bend)
        fitted = least_squares(data["x"], data["y"])
        left, middle, right = np.split(fitted.residuals, 3)
        states.append(
            paired_state(panels, data["x"], data["y"])
            | {
                "r": number(correlation(data, "x", "y"), 3),
                "slope": number(fitted.slope),
                "left": number(left.mean(), 1),
                "middle": number(middle.mean(), 1),
                "right": number(right.mean(), 1),
            }
        )
    return SliderExplorer(
        title="Bend the data",
        instructions="Move the slider. Only the shape changes: the errors stay put.",
        alt="A rising scatter of 60 points with its regression line, and beside it "
        "the residual plot. With no bend, the residuals form a level band. A "
        "positive bend makes them a U, and a negative bend an arch.",
        panels=panels,
        sliders=[Slider("Bend", [number(bend, 0) for bend in bends], bends.index(0))],
        states=states,
        readouts={
            "r": "Correlation r",
            "slope": "Slope",
            "left": "Mean residual, left third",
            "middle": "Mean residual, middle third",
            "right": "Mean residual, right third",
        },
        tables=TABLE,
    )


def fanned_data(ratio: float) -> dict[str, Column]:
    """150 points whose error SD at x = 10 is `ratio` times that at x = 0."""
    xs = np.linspace(0, 10, 150)
    rng = np.random.default_rng(3)
    # Each third shuffles the same bell of errors, so only the slider sets them apart.
    draws = np.array([NormalDist().inv_cdf((rank + 0.5) / 50) for rank in range(50)])
    errors = np.concatenate([rng.permutation(draws) for _ in range(3)])
    sds = np.linspace(1, ratio, len(xs))
    errors *= 6 / draws.std() * sds / np.sqrt(np.mean(sds**2))
    return {"x": xs, "y": 30 + 4 * xs + errors}


def fan() -> SliderExplorer:
    """Open a fan, and see one error bar fail both ends of the data.

    The reader sees 150 simulated points about a true line of slope 4, with their
    regression line, beside the residual plot. A shaded band there reaches one
    overall residual SD (about 6) either side of 0. One slider, "Error SD, left end
    : right end", runs from 10 : 1 through 1 : 1 (where it starts) to 1 : 10. The
    readouts are the slope and, for the left and right thirds, the SD of the
    residuals and the share of points inside the band. The slope stays near 4. The
    shares start near 68%; at either extreme the band holds nearly all of the
    narrow third and only about half of the wide one.

    >>> fan()
    <Explorer: Open the fan>
    """
    band = Mark("band", "band fix dashed", "One SD either side of 0")
    panels = paired_panels(axis("y", 0, 100, 20), axis("Residual", -25, 25, 10), band)
    steps = [1.25, 1.5, 2, 2.5, 3, 4, 5, 7, 10]
    ratios = {f"{step:g} : 1": 1 / step for step in reversed(steps)}
    ratios |= {f"1 : {step:g}": step for step in [1, *steps]}
    states = []
    for ratio in ratios.values():
        data = fanned_data(ratio)
        fitted = least_squares(data["x"], data["y"])
        sd = fitted.residuals.std()
        left, _, right = np.split(fitted.residuals, 3)
        states.append(
            paired_state(panels, data["x"], data["y"])
            | {
                "band": panels[1].band([-1, 11], [-sd, -sd], [sd, sd]),
                "slope": number(fitted.slope),
                "left_sd": number(left.std(), 1),
                "right_sd": number(right.std(), 1),
                "left_inside": percent(np.mean(abs(left) <= sd)),
                "right_inside": percent(np.mean(abs(right) <= sd)),
            }
        )
    return SliderExplorer(
        title="Open the fan",
        instructions="Move the slider to shift the spread from one end to the other.",
        alt="A rising scatter of 150 points with its regression line, and beside it "
        "the residual plot with a level band one SD either side of 0. At 1 : 1 the "
        "spread is even. Away from it, points spill out of the band at one end and "
        "huddle inside it at the other.",
        panels=panels,
        sliders=[Slider("Error SD, left end : right end", list(ratios), len(steps))],
        states=states,
        readouts={
            "slope": "Slope (truth: 4)",
            "left_sd": "Residual SD, left third",
            "right_sd": "Residual SD, right third",
            "left_inside": "Inside the band, left third",
            "right_inside": "Inside the band, right third",
        },
        tables=TABLE,
    )
