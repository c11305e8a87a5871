"""The plots that go with the report."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from helpers import plots
from helpers._validation import blanks, varies
from helpers.diagnosis.evidence import Evidence
from helpers.diagnosis.sample import MOST_GROUPS
from helpers.plots import draw_line, draw_residuals, label

MOST_POINTS, MOST_RINGS, MOST_CLUSTERS, MOST_JOINED = 5_000, 50, 40, 500
SCALE = 0.85
RING: Any = {"color": "0.1", "markersize": 10, "markerfacecolor": "none"}


def draw_plots(evidence: Evidence) -> Figure:
    """Four plots, and a further row for clusters or order if there are any."""
    sample = evidence.sample
    down = 2 if sample.cluster is None and sample.order is None else 3
    figure, axes = plots.new_figure(down, 2, figsize=(7.2, 0.6 + 2.6 * down))
    marks, texts = _draw_fit(axes[0, 0], axes[0, 1], evidence)
    legend = figure.legend(marks, texts, loc="outside upper center", ncols=4)
    legend.set_frame_on(False)
    plt.setp(legend.get_texts(), parse_math=False)
    plots.draw_qq(axes[1, 0], evidence.fit.residuals, scale=SCALE)
    label(axes[1, 0], "Normal quantile", "Residual", "Normal QQ plot")
    names = np.strings.add("row ", sample.rows.astype(np.dtypes.StringDType()))
    plots.draw_influence(axes[1, 1], evidence.measures, names=names, labelled=1)
    label(axes[1, 1], "Leverage", "Studentized residual", "Influence plot")
    for ax in figure.axes:
        ax.locator_params(nbins=4)
    if down == 3:
        _draw_dependence(axes[2, 0], axes[2, 1], evidence)
    return figure


def _draw_fit(left: Axes, right: Axes, evidence: Evidence) -> tuple[Any, Any]:
    """Draw the data and the residuals. Return what belongs in their one legend."""
    sample, fit, groups = evidence.sample, evidence.fit, None
    # In a crowd, a random sample shows the pattern, and the extreme rows are added.
    shown = np.arange(len(fit.xs)) < MOST_POINTS
    shown[rings := np.flatnonzero(evidence.flagged)[:MOST_RINGS]] = True
    for values in (fit.xs, fit.residuals):
        shown[np.argsort(values, kind="stable")[np.r_[:4, -4:0]]] = True
    if evidence.groups:
        names = np.asarray(sample.groups[evidence.groups.label][shown])
        names = np.where(blanks(names), "(blank)", names.astype(str))
        groups = names if len(set(names)) <= MOST_GROUPS + 1 else None
    xs, residuals = fit.xs[shown], fit.residuals[shown]
    plots.draw_groups(left, xs, fit.ys[shown], groups, lines=True, scale=SCALE)
    draw_line(left, fit.xs, fit.ys, label="Line")
    rest = ~evidence.influential
    if "influence" in evidence.problems and rest.any() and varies(fit.xs[rest]):
        name = "Without influential rows"
        draw_line(left, fit.xs[rest], fit.ys[rest], color="C2", ls="-.", label=name)
    draw_residuals(right, xs, residuals, groups=groups, scale=SCALE)
    plots.draw_smoother(right, xs, residuals, label="Smoother")
    if len(rings):
        left.plot(fit.xs[rings], fit.ys[rings], "o", **RING)
        right.plot(fit.xs[rings], fit.residuals[rings], "o", label="Flagged", **RING)
    title = "Data and line" if shown.all() else f"Line and {len(xs):,} of the rows"
    label(left, f"{sample.x!s:.30}", f"{sample.y!s:.30}", title)
    label(right, f"{sample.x!s:.30}", "Residual", "Residual plot")

    marks = left.get_legend_handles_labels()[0] + right.get_legend_handles_labels()[0]
    texts = [mark.get_label() for mark in marks]
    if (own := left.get_legend()) and (other := right.get_legend()):
        marks += filter(None, own.legend_handles)
        texts += [text.get_text() for text in own.texts]
        plt.setp([own, other], visible=False)
    return marks, texts


def _draw_dependence(left: Axes, right: Any, evidence: Evidence) -> None:
    sample, residuals = evidence.sample, evidence.fit.residuals
    if sample.order is None:
        left.remove()
        right.set_subplotspec(right.get_gridspec()[2, :])
    else:
        ordered = residuals[sample.sequence]
        if len(ordered) <= MOST_JOINED:
            left.plot(ordered, color="C0", linewidth=0.6)
        draw_residuals(left, np.arange(len(ordered), dtype=float), ordered, scale=SCALE)
        label(left, f"Place by {sample.order!s:.20}", "Residual", "Residuals in order")
    if sample.clusters is None:
        draw_residuals(right, ordered[:-1], ordered[1:], scale=SCALE)
        label(right, "Residual before", "Residual", "Lag plot")
        return
    # In order of their names: sorted by their means, any clusters show a pattern.
    shown = sample.clusters < MOST_CLUSTERS
    places, residuals = sample.clusters[shown], residuals[shown]
    draw_residuals(right, places.astype(float) + 1, residuals, scale=SCALE)
    means = np.bincount(places, residuals) / np.bincount(places)
    right.plot(np.arange(len(means)) + 1, means, "_", color="0.1", ms=8, mew=2)
    right.locator_params(axis="x", integer=True, nbins=4)
    which = "numbered" if shown.all() else f"first {MOST_CLUSTERS}"
    x_label = f"{sample.cluster!s:.20} ({which})"
    label(right, x_label, "Residual", "By cluster, with means")
