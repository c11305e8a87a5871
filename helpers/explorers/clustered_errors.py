"""Chapter 8: errors shared within clusters, and what they do to an interval."""

import numpy as np

from helpers._validation import Column
from helpers.bootstrap import slope_interval
from helpers.explorers.simulation import TRUE_LINE
from helpers.explorers.standard_plots import scatter
from helpers.explorers.svg import Axis, Plot, axis
from helpers.explorers.widgets import Slider, SliderExplorer, State
from helpers.plots import format_number
from helpers.regression import Line, least_squares

CLUSTERS, MEMBERS, ERROR_SD = 30, 4, 10
SHARES = [0, 0.25, 0.5, 0.75, 1]
STUDIES, REPETITIONS = 200, 200
METHOD_AXIS = Axis("What was resampled", 0, 2, {0.5: "Rows", 1.5: "Clusters"})


def study(share: float, seed: int) -> dict[str, Column]:
    """One data set, in which each cluster shares this much of the error variance."""
    rng = np.random.default_rng(seed)
    cluster = np.arange(CLUSTERS).repeat(MEMBERS)
    xs = np.linspace(0, 10, CLUSTERS)[cluster]
    shared, own = rng.normal(size=CLUSTERS)[cluster], rng.normal(size=len(xs))
    errors = ERROR_SD * (share**0.5 * shared + (1 - share) ** 0.5 * own)
    return {"x": xs, "y": TRUE_LINE(xs) + errors, "cluster": cluster.astype(float)}


def _draw(share: float) -> State:
    studies = [study(share, seed) for seed in range(STUDIES)]
    xs, ys = studies[0]["x"], studies[0]["y"]
    first = scatter(xs, ys)
    first.title = f"One study: {CLUSTERS} clusters of {MEMBERS}"
    members = ys.reshape(CLUSTERS, MEMBERS)
    first.stems(xs[::MEMBERS], members.min(1), members.max(1), "data thin faint")

    studies.sort(key=lambda data: least_squares(data["x"], data["y"]).slope)
    title = f"95% intervals from {STUDIES} studies"
    plot, readouts = Plot(title, METHOD_AXIS, axis("Slope", 1, 7, 1)), {}
    rng = np.random.default_rng(STUDIES)
    for side, (unit, cluster) in enumerate([("Rows", None), ("Clusters", "cluster")]):
        intervals = [
            slope_interval(
                s, "x", "y", cluster=cluster, repetitions=REPETITIONS, rng=rng
            )
            for s in studies
        ]
        lows, highs = np.transpose(intervals)
        covers = (lows <= TRUE_LINE.slope) & (highs >= TRUE_LINE.slope)
        places = side + np.linspace(0.04, 0.96, STUDIES)
        for rows, style, key in (
            (covers, "data thin faint", "Holds the true slope"),
            (~covers, "fit", "Does not hold it"),
        ):
            plot.stems(places[rows], lows[rows], highs[rows], style, key)
        readouts[f"{unit} resampled, coverage"] = f"{covers.mean():.0%}"
        readouts[f"{unit} resampled, mean width"] = format_number(
            np.mean(highs - lows), 2
        )
    plot.line(Line(0, TRUE_LINE.slope), "ink thin dashed", "True slope")
    return State([first, plot], readouts)


def clustering() -> SliderExplorer:
    """Make a cluster's rows more alike. Only resampling clusters keeps its coverage."""
    label = "Error variance shared within a cluster"
    return SliderExplorer(
        title="Make the rows of a cluster alike",
        instructions="Move the slider. Each vertical line on the second plot is one "
        "study's interval. Coverage is the share of them that hold the true slope.",
        alt="A rising scatter in which each cluster's four points share an x. Beside "
        "it are two sets of 200 intervals for the slope. As the rows become more "
        "alike, many intervals from resampling rows do not hold the true slope. Those "
        "from resampling clusters grow wider, and most of them hold it.",
        sliders=[Slider(label, SHARES, 0, "{:.0%}".format)],
        draw=_draw,
        printed=[0.75],
    )
