"""Chapter 4: r decides the SD of the fitted values and the SD of the residuals."""

import numpy as np

from helpers._validation import Column
from helpers.explorers.simulation import uncorrelated
from helpers.explorers.standard_plots import scatter
from helpers.explorers.svg import Axis, Plot, axis
from helpers.explorers.widgets import Slider, SliderExplorer, State
from helpers.plots import format_number
from helpers.regression import least_squares, standard_units

R_AXIS = Axis("Correlation r", -1, 1, {r: format_number(r, 0) for r in [-1, 0, 1]})


def correlated_data(r: float, shape: str) -> tuple[Column, Column]:
    """50 points with exactly this correlation, and y of mean 50 and SD 10."""
    xs = np.linspace(0, 10, 50)
    noise = np.random.default_rng(4).normal(size=len(xs))
    pattern = {"cloud": noise, "curve": noise + (xs - 5) ** 2 / 2, "fan": noise * xs}
    errors = (1 - r**2) ** 0.5 * uncorrelated(pattern[shape], xs)
    return xs, 50 + 10 * (r * standard_units(xs) + errors)


def _draw(r: float, shape: str) -> State:
    xs, ys = correlated_data(r, shape)
    fit = least_squares(xs, ys)
    fitted_sd, residual_sd = fit.fitted.std(), fit.residuals.std()
    sds = Plot("The two SDs", R_AXIS, axis("SD", 0, 10, 2))
    sds.stems(r, 0, 10, "ink thin dotted")
    sds.curve([-1, 0, 1], [10, 0, 10], "fit", "Fitted values")
    angles = np.linspace(0, np.pi, 61)
    sds.curve(np.cos(angles), 10 * np.sin(angles), "data dashed", "Residuals")
    sds.dots(r, fitted_sd, "huge fit")
    sds.dots(r, residual_sd, "big data")
    readouts = {
        "SD of y": format_number(ys.std()),
        "SD of fitted values": format_number(fitted_sd),
        "SD of residuals": format_number(residual_sd),
        "Those two, squared and added": format_number(fitted_sd**2 + residual_sd**2),
    }
    return State([scatter(xs, ys, axis("y", 10, 90, 20)), sds], readouts)


def correlation_facts() -> SliderExplorer:
    """Set r and the scatter's shape. Only r changes the two SDs."""
    # At 0.87 the SD of the residuals is half the SD of y, as the chapter says.
    rs = sorted([-0.87, 0.87, *(step / 20 for step in range(-20, 21))])
    return SliderExplorer(
        title="Split the spread of y",
        instructions="Set r, then change the shape. The two large dots are measured "
        "from the points. The curves are |r| × 10 and √(1 − r²) × 10.",
        alt="A scatter of 50 points with its regression line. Beside it, against r, "
        "the SD of the fitted values is a V with its lowest point at r = 0. The SD of "
        "the residuals is a half circle that falls to 0 at r = −1 and r = 1.",
        sliders=[
            Slider("Correlation r", rs, 0.5, format_number),
            Slider("Shape", ["cloud", "curve", "fan"], "cloud", str),
        ],
        draw=_draw,
        printed=[0.87, "cloud"],
    )
