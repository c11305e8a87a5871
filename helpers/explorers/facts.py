"""The explorer of r and the two facts about SDs."""

import numpy as np

from helpers._validation import Column
from helpers.explorers.explorer import Slider, SliderExplorer
from helpers.explorers.panels import Axis, Mark, Panel, axis
from helpers.explorers.shapes import X_AXIS
from helpers.explorers.words import number
from helpers.regression import least_squares, standard_units

SHAPES = ["cloud", "curve", "fan"]


def correlated_data(r: float, shape: str) -> dict[str, Column]:
    """50 points with exactly this correlation, and y of mean 50 and SD 10."""
    xs = np.linspace(0, 10, 50)
    noise = np.random.default_rng(4).normal(size=len(xs))
    pattern = {"cloud": noise, "curve": noise + (xs - 5) ** 2 / 2, "fan": noise * xs}
    unrelated = standard_units(least_squares(xs, pattern[shape]).residuals)
    mixed = r * standard_units(xs) + (1 - r**2) ** 0.5 * unrelated
    return {"x": xs, "y": 50 + 10 * mixed}


def correlation_facts() -> SliderExplorer:
    """Set r, and watch the SD of y divide between fitted values and residuals.

    On the left are 50 simulated points whose y always has SD 10, with their
    regression line. On the right, against r, are the curves |r| x 10 and
    sqrt(1 - r^2) x 10; the two SDs measured from the points ride on them. The slider
    "Correlation r" runs from -1 to 1 in steps of 0.05 and starts at 0.5. The slider
    "Shape" makes the scatter a cloud, a curve or a fan, and changes no readout. The
    readouts are the SD of y, the SD of the fitted values, the SD of the residuals,
    and the sum of the last two's squares (always 100). At r = 0.5 the residuals' SD
    is still 8.66; it first drops under 5 at r = 0.9.

    >>> correlation_facts()
    <Explorer: Share out the spread>
    """
    marks = Mark("points", "dots data"), Mark("line", "fit")
    scatter = Panel("Data and regression line", X_AXIS, axis("y", 10, 90, 20), marks)
    ticks = {tick: number(tick, 1) for tick in [-1, -0.5, 0, 0.5, 1]}
    rules = Panel(
        "The two SDs",
        Axis("Correlation r", -1, 1, ticks),
        axis("SD", 0, 10, 2),
        (
            Mark("here", "ink thin dotted"),
            Mark("fitted_rule", "fit", "Fitted values"),
            Mark("residual_rule", "data dashed", "Residuals"),
            Mark("fitted_dot", "dots huge fit"),
            Mark("residual_dot", "dots big data"),
        ),
    )
    angles = np.linspace(0, np.pi, 61)
    curves = {
        "fitted_rule": rules.curve([-1, 0, 1], [10, 0, 10]),
        "residual_rule": rules.curve(np.cos(angles), 10 * np.sin(angles)),
    }
    rs = [step / 20 for step in range(-20, 21)]
    states = []
    for r in rs:
        for shape in SHAPES:
            xs, ys = correlated_data(r, shape).values()
            fitted = least_squares(xs, ys)
            fitted_sd, residual_sd = fitted.fitted.std(), fitted.residuals.std()
            states.append(
                curves
                | {
                    "points": scatter.dots(xs, ys),
                    "line": scatter.line(fitted.line),
                    "here": rules.uprights(r, 0, 10),
                    "fitted_dot": rules.dots(r, fitted_sd),
                    "residual_dot": rules.dots(r, residual_sd),
                    "y_sd": number(ys.std()),
                    "fitted_sd": number(fitted_sd),
                    "residual_sd": number(residual_sd),
                    "squares": number(fitted_sd**2 + residual_sd**2),
                }
            )
    return SliderExplorer(
        title="Share out the spread",
        instructions="Set r, then change the shape. The two large dots are measured "
        "from the points; the curves are |r| × 10 and √(1 − r²) × 10.",
        alt="A scatter of 50 points with its regression line. Beside it, against r, "
        "the SD of the fitted values is a V with its tip at r = 0, and the SD of the "
        "residuals is a dome that falls to 0 at r = −1 and r = 1.",
        panels=[scatter, rules],
        sliders=[
            Slider("Correlation r", [number(r) for r in rs], rs.index(0.5)),
            Slider("Shape", SHAPES, 0),
        ],
        states=states,
        readouts={
            "y_sd": "SD of y",
            "fitted_sd": "SD of fitted values",
            "residual_sd": "SD of residuals",
            "squares": "Those two, squared and added",
        },
    )
