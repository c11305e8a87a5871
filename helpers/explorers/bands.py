"""The explorer of sample size and the two kinds of interval."""

import numpy as np

from helpers._validation import Column
from helpers.bootstrap import Interval, mean_interval
from helpers.explorers.explorer import Slider, SliderExplorer
from helpers.explorers.panels import Axis, Mark, Panel, axis
from helpers.explorers.shapes import X_AXIS
from helpers.explorers.words import number, percent
from helpers.prediction import prediction_interval
from helpers.regression import Line, least_squares

TRUTH, ERROR_SD = Line(slope=4, intercept=30), 8
SIZES = [10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 1000]
PLACES, MIDDLE = np.linspace(0, 10, 21), 10
SEED = 5


def first_rows(size: int) -> dict[str, Column]:
    """The start of one long sample, so that a larger size only adds points."""
    rng = np.random.default_rng(SEED)
    # With a point at each end, no part of a band is an extrapolation.
    xs = np.append([0, 10], rng.uniform(0, 10, SIZES[-1] - 2))
    ys = TRUTH(xs) + rng.normal(0, ERROR_SD, len(xs))
    return {"x": xs[:size], "y": ys[:size]}


def _share_inside(band: Interval, new_ys: Column) -> str:
    return percent(
        np.mean((band.low[MIDDLE] <= new_ys) & (new_ys <= band.high[MIDDLE]))
    )


def two_bands() -> SliderExplorer:
    """Add data, and see which of the two intervals shrinks to nothing.

    On the left is a sample from the true line y = 30 + 4x with errors of SD 8, with
    its regression line, the 95% band for the line's height (dark, solid edges) and
    the 95% prediction band (pale, dashed edges). On the right are the two bands'
    widths at x = 5, against sample size. The slider "Sample size" has 12 stops from
    10 to 1,000 and starts at 20; moving it up adds points to the same sample. The
    readouts are each band's width at x = 5, and the share of 10,000 new points at
    x = 5 that each holds. The line's band narrows to about 1, and holds ever fewer
    new points. The prediction band settles near 30, and always holds 90% or more.

    >>> two_bands()
    <Explorer: Collect more data>
    """
    scatter = Panel(
        "The two 95% bands",
        X_AXIS,
        axis("y", 0, 100, 20),
        (
            Mark("points", "dots fine data"),
            Mark("prediction", "band fix dashed", "For one new y"),
            Mark("height", "band strong fit", "For the line's height"),
            Mark("line", "fit thin"),
        ),
    )
    logs = np.log10(SIZES)
    ticks = {np.log10(size): str(size) for size in [10, 30, 100, 300, 1000]}
    widths = Panel(
        "Their widths at x = 5",
        Axis("Sample size (log scale)", 1, 3.05, ticks),
        axis("Width", 0, 50, 10),
        (
            Mark("here", "ink thin dotted"),
            Mark("prediction_widths", "fix dashed", "For one new y"),
            Mark("height_widths", "fit", "For the line's height"),
            Mark("prediction_dot", "dots big fix"),
            Mark("height_dot", "dots big fit"),
        ),
    )
    new_ys = np.random.default_rng(SEED + 1).normal(TRUTH(5), ERROR_SD, 10_000)
    samples = [first_rows(size) for size in SIZES]
    states = [
        {
            "points": scatter.dots(sample["x"], sample["y"]),
            "line": scatter.line(least_squares(sample["x"], sample["y"]).line),
            "here": widths.uprights(log, 0, 50),
        }
        for log, sample in zip(logs, samples, strict=True)
    ]
    for name, interval in (
        ("height", mean_interval),
        ("prediction", prediction_interval),
    ):
        bands = [interval(sample, "x", "y", PLACES, rng=SEED) for sample in samples]
        spans = [(high - low)[MIDDLE] for low, high in bands]
        for state, band, log, span in zip(states, bands, logs, spans, strict=True):
            state[name] = scatter.band(PLACES, *band)
            state[f"{name}_widths"] = widths.curve(logs, spans)
            state[f"{name}_dot"] = widths.dots(log, span)
            state[f"{name}_width"] = number(span, 1)
            state[f"{name}_holds"] = _share_inside(band, new_ys)
    return SliderExplorer(
        title="Collect more data",
        instructions="Move the slider to add points to the sample. The numbers "
        "describe the two bands at x = 5.",
        alt="A scatter with a narrow band about its line, inside a wide prediction "
        "band. Beside it are their widths against sample size: the narrow band's "
        "falls towards 0, and the prediction band's levels off near 30.",
        panels=[scatter, widths],
        sliders=[Slider("Sample size", [f"{n:,}" for n in SIZES], SIZES.index(20))],
        states=states,
        readouts={
            "height_width": "Width, for the line's height",
            "prediction_width": "Width, for one new y",
            "height_holds": "New points in the line's band",
            "prediction_holds": "New points in the prediction band",
        },
    )
