"""The explorer of clustered errors, and of what they do to an interval."""

import numpy as np

from helpers._validation import Column
from helpers.bootstrap import slope_interval
from helpers.explorers.explorer import Slider, SliderExplorer
from helpers.explorers.panels import Axis, Mark, Panel, axis
from helpers.explorers.shapes import X_AXIS
from helpers.explorers.words import number, percent
from helpers.regression import Line, least_squares

TRUTH, ERROR_SD = Line(slope=4, intercept=30), 10
CLUSTERS, MEMBERS = 30, 4
SHARES = [0, 0.2, 0.4, 0.6, 0.8, 1]
STUDIES, REPETITIONS = 200, 200
# The cluster option of slope_interval for each way to resample.
METHODS = {"rows": None, "clusters": "cluster"}


def study(share: float, seed: int) -> dict[str, Column]:
    """One data set, in which each cluster shares this much of the error variance."""
    rng = np.random.default_rng(seed)
    cluster = np.arange(CLUSTERS).repeat(MEMBERS)
    xs = np.linspace(0, 10, CLUSTERS)[cluster]
    shared, own = rng.normal(size=CLUSTERS)[cluster], rng.normal(size=len(xs))
    errors = ERROR_SD * (share**0.5 * shared + (1 - share) ** 0.5 * own)
    return {"x": xs, "y": TRUTH(xs) + errors, "cluster": cluster.astype(float)}


def _interval_state(panel: Panel, studies: list[dict[str, Column]]) -> dict[str, str]:
    """Draw and count both kinds of interval, lowest slope first."""
    order = np.argsort([least_squares(s["x"], s["y"]).slope for s in studies])
    state = {"truth": panel.line(Line(0, TRUTH.slope)), "hits": "", "misses": ""}
    for side, (name, cluster) in enumerate(METHODS.items()):
        rng = np.random.default_rng(STUDIES)
        lows, highs = np.transpose(
            [
                slope_interval(
                    s, "x", "y", cluster=cluster, repetitions=REPETITIONS, rng=rng
                )
                for s in studies
            ]
        )[:, order]
        places = side + np.linspace(0.04, 0.96, STUDIES)
        hit = (lows <= TRUTH.slope) & (highs >= TRUTH.slope)
        state["hits"] += panel.uprights(places[hit], lows[hit], highs[hit])
        state["misses"] += panel.uprights(places[~hit], lows[~hit], highs[~hit])
        state[f"{name}_cover"] = percent(hit.mean())
        state[f"{name}_width"] = number(np.mean(highs - lows))
    return state


def clustering() -> SliderExplorer:
    """Make rows more alike within clusters, and count the intervals that still cover.

    On the left is one simulated study: 30 clusters of 4 rows, each cluster with one
    x and joined by a stem, about a true line of slope 4 (errors of SD 10). On the
    right are the 95% intervals for the slope from 200 such studies, by resampling
    rows and by resampling clusters; those that miss the true slope are drawn heavy.
    The slider "Error variance shared within a cluster" runs from 0% (independent
    rows, where it starts) to 100% (four copies of each point) in steps of 20%. The
    readouts are, for each method, the share of the intervals that cover and their mean
    width. Row intervals keep about the same width and fall from about 95% to under
    70%; cluster intervals double in width and stay above 90%. With 200 studies, a
    share is good only to within a few points either way.

    >>> clustering()
    <Explorer: Tighten the clusters>
    """
    marks = Mark("stems", "data thin faint"), Mark("points", "dots data")
    scatter = Panel(
        f"One study: {CLUSTERS} clusters of {MEMBERS}",
        X_AXIS,
        axis("y", 0, 100, 20),
        (*marks, Mark("line", "fit", "Regression line")),
    )
    intervals = Panel(
        f"95% intervals from {STUDIES} studies",
        Axis("What was resampled", 0, 2, {0.5: "Rows", 1.5: "Clusters"}),
        axis("Slope", 1, 7, 1),
        (
            Mark("hits", "data thin faint", "Covers the true slope"),
            Mark("misses", "fit", "Misses it"),
            Mark("truth", "ink thin dashed", "True slope"),
        ),
    )
    states = []
    for share in SHARES:
        studies = [study(share, seed) for seed in range(STUDIES)]
        xs, ys = studies[0]["x"], studies[0]["y"]
        members = ys.reshape(CLUSTERS, MEMBERS)
        states.append(
            _interval_state(intervals, studies)
            | {
                "stems": scatter.uprights(
                    xs[::MEMBERS], members.min(1), members.max(1)
                ),
                "points": scatter.dots(xs, ys),
                "line": scatter.line(least_squares(xs, ys).line),
            }
        )
    stops = [percent(share) for share in SHARES]
    return SliderExplorer(
        title="Tighten the clusters",
        instructions="Move the slider to make the rows of each cluster more alike. "
        "Each thin upright line on the second plot is one study's interval.",
        alt="A rising scatter in which each cluster's four points share an x. Beside "
        "it are two sets of 200 intervals for the slope. As the clusters tighten, "
        "many intervals from resampling rows miss the true slope, while those from "
        "resampling clusters grow longer and mostly reach it.",
        panels=[scatter, intervals],
        sliders=[Slider("Error variance shared within a cluster", stops, 0)],
        states=states,
        readouts={
            "rows_cover": "Row intervals that cover",
            "rows_width": "Mean width of a row interval",
            "clusters_cover": "Cluster intervals that cover",
            "clusters_width": "Mean width of a cluster interval",
        },
    )
