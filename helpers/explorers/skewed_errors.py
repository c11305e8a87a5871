"""Chapter 11: skewed errors, in a histogram and in a normal QQ plot."""

import numpy as np
from scipy import stats

from helpers._validation import Column
from helpers.explorers.svg import Plot, axis
from helpers.explorers.widgets import Slider, SliderExplorer, State
from helpers.plots import normal_quantiles
from helpers.regression import least_squares, standard_units

ROWS = 200
ERROR_AXIS = axis("Error (standard units)", -6, 6, 2)


def skewed_errors(skew: float) -> Column:
    """Evenly spaced percentiles of a gamma distribution, so that chance has no part."""
    shares = stats.norm.cdf(normal_quantiles(ROWS))
    return standard_units(stats.pearson3.ppf(shares, skew))


def _draw(skew: float) -> State:
    errors = skewed_errors(skew)
    histogram = Plot(
        f"Histogram of {ROWS} errors", ERROR_AXIS, axis("Count", 0, 90, 20)
    )
    counts, edges = np.histogram(errors, np.linspace(-6, 6, 25))
    steps = counts.repeat(2)
    histogram.band(edges.repeat(2)[1:-1], 0 * steps, steps, "data strong")
    places = np.linspace(-4, 4, 65)
    bell = ROWS * (edges[1] - edges[0]) * stats.norm.pdf(places)
    histogram.curve(places, bell, "fit", "Normal curve")
    qq = Plot("Normal QQ plot", axis("Normal quantile", -3, 3, 1), ERROR_AXIS)
    quartiles = stats.norm.ppf([0.25, 0.75]), np.quantile(errors, [0.25, 0.75])
    qq.line(least_squares(*quartiles).line, "fit", "Line through the quartiles")
    qq.dots(normal_quantiles(ROWS), errors)
    readouts = {
        "Below −1.96 SDs": f"{np.mean(errors < -1.96):.1%}",
        "Within 1.96 SDs": f"{np.mean(abs(errors) <= 1.96):.1%}",
        "Above 1.96 SDs": f"{np.mean(errors > 1.96):.1%}",
    }
    return State([histogram, qq], readouts)


def skewness() -> SliderExplorer:
    """Skew the errors. The QQ plot bends, while about 95% stay within 1.96 SDs."""
    return SliderExplorer(
        title="Skew the errors",
        instructions="Move the slider to give the errors a long tail on one side. "
        "Their mean stays 0 and their SD stays 1. A real sample would be less smooth.",
        alt="A histogram of 200 errors, and beside it their normal QQ plot. With no "
        "skew, the histogram follows the normal curve and the points follow a straight "
        "line. With a long right tail, both ends of the QQ plot are above the line. "
        "With a long left tail, both ends are below it.",
        sliders=[Slider("Skewness", [step / 4 for step in range(-8, 9)], 0)],
        draw=_draw,
        printed=[1.5],
    )
