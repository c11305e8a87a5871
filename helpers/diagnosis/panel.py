"""The panel of plots that goes with the report."""

from typing import TYPE_CHECKING

import numpy as np

from helpers._validation import Column
from helpers.diagnosis.checks import Evidence
from helpers.diagnosis.dependence import neighbours
from helpers.diagnosis.sample import enough_of
from helpers.plots import draw_influence, draw_points, label, new_figure
from helpers.regression import least_squares

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# Beyond this many, points hide each other, and shading shows where they crowd.
MOST_POINTS = 5_000
MOST_RINGS = 50
MOST_CLUSTERS = 40
MOST_JOINED = 500
LONGEST_LABEL = 30


def draw_panel(evidence: Evidence) -> "Figure":
    """Four plots, and a further row for clusters or order if there are any."""
    sample = evidence.sample
    down = 2 if sample.clusters is None and sample.sequence is None else 3
    figure, axes = new_figure(down, 2, figsize=(7.2, 2.8 * down))
    _data(axes[0, 0], evidence)
    _residuals(axes[0, 1], evidence)
    _histogram(axes[1, 0], evidence.fit.residuals)
    names = np.strings.add("row ", sample.rows.astype(np.dtypes.StringDType()))
    draw_influence(axes[1, 1], evidence.measures, names=names, labelled=1)
    label(axes[1, 1], "Leverage", "Studentized residual", "Influence plot")
    if sample.sequence is not None:
        _in_order(axes[2, 0], evidence)
        (_lag if sample.clusters is None else _by_cluster)(axes[2, 1], evidence)
    elif sample.clusters is not None:
        axes[2, 1].remove()
        axes[2, 0].set_subplotspec(axes[2, 0].get_gridspec()[2, :])
        _by_cluster(axes[2, 0], evidence)
    for ax in figure.axes:
        ax.locator_params(nbins=4)
    handles, texts = axes[0, 0].get_legend_handles_labels()
    if len(handles) > 1:
        figure.legend(
            handles, texts, loc="outside upper center", ncols=4, frameon=False
        )
    return figure


def _short(name: object) -> str:
    text = str(name)
    return text if len(text) <= LONGEST_LABEL else text[: LONGEST_LABEL - 3] + "..."


def _cloud(ax: "Axes", xs: Column, ys: Column) -> None:
    from matplotlib.colors import LinearSegmentedColormap

    if len(xs) <= MOST_POINTS or np.ptp(ys) == 0:
        draw_points(ax, xs, ys, scale=0.85)
    else:
        # Even the palest shade must show, for it may be a lone outlier.
        blues = LinearSegmentedColormap.from_list("", ["#9CC8E4", "#0072B2", "#002B45"])
        ax.hexbin(xs, ys, gridsize=45, bins="log", mincnt=1, cmap=blues, linewidths=0.2)


def _mark_findings(ax: "Axes", evidence: Evidence, baseline: Column) -> None:
    """Ring the stray rows and draw the curve, as heights above the baseline."""
    xs, trend = evidence.sample.xs, evidence.trend
    heights = evidence.sample.ys - baseline
    if evidence.curved:
        rows = enough_of(trend.used)
        rows = rows[np.argsort(xs[rows])]
        curve = (trend.heights - baseline)[rows]
        ax.plot(xs[rows], curve, "--", color="0.1", lw=1.5, label="Smooth curve")
    rows = np.flatnonzero(evidence.outliers | evidence.influential)
    rows = rows[np.argsort(-np.abs(trend.misses[rows]))[:MOST_RINGS]]
    if len(rows):
        ring = {"color": "0.1", "ms": 10, "mfc": "none", "label": "Flagged"}
        ax.plot(xs[rows], heights[rows], "o", **ring)  # type: ignore[arg-type]


def _data(ax: "Axes", evidence: Evidence) -> None:
    xs, ys, rest = evidence.sample.xs, evidence.sample.ys, ~evidence.influential
    _cloud(ax, xs, ys)
    ends = [xs.argmin(), xs.argmax()]
    ax.plot(xs[ends], evidence.fit.fitted[ends], color="C1", label="Line")
    _mark_findings(ax, evidence, np.zeros(len(xs)))
    if not rest.all() and np.ptp(xs[rest]) > 0:
        ax.set_ylim(ax.get_ylim())  # The second line may leave the plot.
        heights = least_squares(xs[rest], ys[rest]).line(xs[ends])
        ax.plot(xs[ends], heights, "-.", color="C2", label="Without influential rows")
    label(ax, _short(evidence.sample.x), _short(evidence.sample.y), "Data and line")


def _about_zero(ax: "Axes", xs: Column, misses: Column) -> None:
    _cloud(ax, xs, misses)
    ax.axhline(0, color="C1")
    reach = 1.15 * np.abs(misses).max() or 1
    ax.set_ylim(-reach, reach)


def _residuals(ax: "Axes", evidence: Evidence) -> None:
    _about_zero(ax, evidence.sample.xs, evidence.fit.residuals)
    _mark_findings(ax, evidence, evidence.fit.fitted)
    label(ax, _short(evidence.sample.x), "Residual", "Residual plot")


def _histogram(ax: "Axes", misses: Column) -> None:
    bins = int(np.clip(1.5 * len(misses) ** 0.5, 5, 40))
    ax.hist(misses, bins=bins, color="C0", edgecolor="white", linewidth=0.3)
    ax.locator_params(axis="y", integer=True)
    label(ax, "Residual", "Rows", "Histogram of residuals")


def _in_order(ax: "Axes", evidence: Evidence) -> None:
    sample = evidence.sample
    misses = evidence.fit.residuals[sample.sequence]
    places = np.arange(len(misses), dtype=float)
    if len(misses) <= MOST_JOINED:
        ax.plot(places, misses, color="C0", linewidth=0.6)
    _about_zero(ax, places, misses)
    keys = (
        sample.order if sample.cluster is None else f"{sample.cluster}, {sample.order}"
    )
    label(ax, _short(f"Place by {keys}"), "Residual", "Residuals in order")


def _lag(ax: "Axes", evidence: Evidence) -> None:
    misses = evidence.fit.residuals
    earlier, later = neighbours(evidence.sample, np.ones(len(misses), dtype=bool))
    _about_zero(ax, misses[earlier], misses[later])
    label(ax, "Residual before", "Residual", "Lag plot")


def _by_cluster(ax: "Axes", evidence: Evidence) -> None:
    """In the table's order: sorted by their means, any clusters show a pattern."""
    clusters, misses = evidence.sample.clusters, evidence.fit.residuals
    assert clusters is not None
    shown = clusters < MOST_CLUSTERS
    places, misses = clusters[shown], misses[shown]
    _about_zero(ax, places.astype(float) + 1, misses)
    means = np.bincount(places, misses) / np.bincount(places)
    ax.plot(np.arange(len(means)) + 1, means, "_", color="0.1", ms=8, mew=2)
    ax.locator_params(axis="x", integer=True)
    which = " (numbered)" if shown.all() else f" (first {MOST_CLUSTERS})"
    x_label = _short(evidence.sample.cluster) + which
    label(ax, x_label, "Residual", "By cluster, with means")
