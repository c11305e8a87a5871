"""Chapter 5: what a larger sample does to the two kinds of interval."""

import numpy as np
from scipy import stats

from helpers._validation import Column
from helpers.explorers.simulation import TRUE_LINE
from helpers.explorers.standard_plots import X_AXIS, Y_AXIS
from helpers.explorers.svg import Axis, Plot, axis
from helpers.explorers.widgets import Slider, SliderExplorer, State
from helpers.plots import format_number
from helpers.regression import least_squares, standard_units

ERROR_SD, MEAN_X = 8, 5
SIZES = [10, 14, 20, 30, 50, 70, 100, 150, 200, 300, 500, 1000]
SIZE_TICKS = {np.log10(size): str(size) for size in [10, 30, 100, 300, 1000]}
SIZE_AXIS = Axis("Sample size (log scale)", 1, 3.05, SIZE_TICKS)
# The style of each band, and whether it allows for a new point's own error.
BANDS = {"Prediction band": ("fix dashed", True), "Line's band": ("fit strong", False)}


def first_rows(size: int) -> tuple[Column, Column]:
    """The start of one long sample, so that a larger size only adds points."""
    rng = np.random.default_rng(5)
    # Each x is followed by its mirror image, so the mean of x is 5 at every size.
    # With a point at each end, no part of a band is an extrapolation.
    distances = np.append(5, rng.uniform(0, 5, SIZES[-1] // 2 - 1))
    xs = MEAN_X + np.outer(distances, [-1, 1]).ravel()
    # Each step's new errors have the same SD, so only the size moves the bands.
    steps = np.split(rng.normal(size=len(xs)), SIZES[:-1])
    errors = ERROR_SD * np.concatenate([standard_units(step) for step in steps])
    return xs[:size], (TRUE_LINE(xs) + errors)[:size]


def _half_width(size: int, new_x: Column | int, new_point: bool) -> Column:
    """By the t formula, which is exact for these errors and narrowest at the mean.

    A bootstrap band is narrowest wherever its sample's residuals happen to be small.
    """
    xs, ys = first_rows(size)
    error_variance = least_squares(xs, ys).residuals.var(ddof=2)
    leverage = (1 + (new_x - xs.mean()) ** 2 / xs.var()) / size
    standard_error = np.sqrt(error_variance * (leverage + new_point))
    return stats.t.ppf(0.975, size - 2) * standard_error


def _draw(size: int) -> State:
    xs, ys = first_rows(size)
    line, places = least_squares(xs, ys).line, np.linspace(0, 10, 21)
    bands = Plot("The two 95% bands", X_AXIS, Y_AXIS)
    bands.dots(xs, ys, "fine data")
    widths = Plot("Their widths at x = 5", SIZE_AXIS, axis("Width", 0, 60, 10))
    widths.stems(np.log10(size), 0, 60, "ink thin dotted")
    readouts = {}
    for name, (style, new_point) in BANDS.items():
        half = _half_width(size, places, new_point)
        bands.band(places, line(places) - half, line(places) + half, style, name)
        spans = [2 * _half_width(n, MEAN_X, new_point) for n in SIZES]
        widths.curve(np.log10(SIZES), spans, style, name)
        span = spans[SIZES.index(size)]
        widths.dots(np.log10(size), span, "big " + style.split()[0])
        ends = line(MEAN_X) + span * np.array([-0.5, 0.5])
        inside = np.ptp(stats.norm.cdf(ends, TRUE_LINE(MEAN_X), ERROR_SD))
        readouts[f"{name}, width"] = format_number(float(span), 1)
        readouts[f"{name}, new points inside"] = f"{inside:.0%}"
    bands.line(line, "fit thin", "Regression line")
    bands.stems(MEAN_X, 0, 100, "ink thin dotted", "Mean of x")
    return State([bands, widths], readouts)


def two_bands() -> SliderExplorer:
    """Add data. The line's band shrinks towards 0, and the prediction band does not."""
    return SliderExplorer(
        title="Collect more data",
        instructions="Move the slider to add points. The errors are normal, with an "
        f"SD of {ERROR_SD}. The numbers describe the bands at the mean of x, which "
        f"is {MEAN_X}.",
        alt="A scatter with a narrow band around its line, inside a wide prediction "
        "band. The narrow band is thinnest at the mean of x. Beside it are their "
        "widths against sample size: the narrow band's falls towards 0, and the "
        "prediction band's settles near 31, which is about four error SDs.",
        sliders=[Slider("Sample size", SIZES, 20)],
        draw=_draw,
        printed=[100],
    )
