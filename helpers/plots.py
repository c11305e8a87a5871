"""The plots. The public ones come first, and then the marks that they share."""

from dataclasses import dataclass
from itertools import cycle
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray
from scipy.special import ndtri

from helpers._validation import (
    Column,
    Seed,
    TableLike,
    blanks,
    column,
    generator,
    points,
    same_rows,
    varies,
    whole_number,
)
from helpers.leverage import FEWEST_ROWS, Influence, influence_measures
from helpers.regression import least_squares

# The units of x and of y, such as make_array("days", "oz"). Use "" for none.
Units = tuple[str, str] | list[str] | NDArray[np.str_] | None
# Each group has a shape as well as a colour. C1 is kept for the line through them all.
GROUP_COLOURS, GROUP_MARKERS = ["C0", "C5", "C2", "C4", "C3"], "o^sDvPX*<>ph"
SMOOTHER_SPAN = 2 / 3


def scatter_fit(
    table: TableLike,
    x: str,
    y: str,
    *,
    group: str | None = None,
    smooth: bool = False,
    units: Units = None,
    title: str = "Data and regression line",
    ax: Axes | None = None,
) -> None:
    """Draw the scatter plot and its regression line, on `ax` if one is given.

    `group`, a column label, gives each group its own colour, shape and line.
    `smooth=True` adds a dashed curve that follows the middle of the points.
    `units` names the units of x and y for the axis labels.

    >>> scatter_fit(load("dugong"), "Age", "Length", units=make_array("years", "m"))
    """
    xs, ys = points(table, x, y)
    groups, labels = _groups(table, group, x), _axis_labels(x, y, units)
    ax = ax or new_figure()[1]
    draw_groups(ax, xs, ys, groups, lines=True)
    draw_line(ax, xs, ys)
    if smooth:
        draw_smoother(ax, xs, ys)
    label(ax, *labels, title)


def residual_plot(
    table: TableLike,
    x: str,
    y: str,
    *,
    group: str | None = None,
    smooth: bool = False,
    units: Units = None,
    title: str = "Residual plot",
    ax: Axes | None = None,
) -> None:
    """Draw the residuals against x. `residual_table` gives the same in numbers.

    The options are those of `scatter_fit`. With `group`, the residuals are still
    from the one line through all the rows.

    >>> residual_plot(load("dugong"), "Age", "Length", smooth=True)
    """
    xs, ys = points(table, x, y)
    groups, labels = _groups(table, group, x), _axis_labels(x, "Residual", units)
    ax, residuals = ax or new_figure()[1], least_squares(xs, ys).residuals
    draw_residuals(ax, xs, residuals, groups=groups)
    if smooth:
        draw_smoother(ax, xs, residuals)
    label(ax, *labels, title)


def regression_diagnostic_plots(
    table: TableLike, x: str, y: str, *, units: Units = None
) -> None:
    """Draw the scatter plot with its line, and the residual plot beside it.

    >>> regression_diagnostic_plots(load("dugong"), "Age", "Length")
    """
    points(table, x, y), _axis_labels(x, y, units)  # Refuse before a figure appears.
    _, (left, right) = new_figure(1, 2, figsize=(7.2, 3.3))
    scatter_fit(table, x, y, units=units, ax=left)
    residual_plot(table, x, y, units=units, ax=right)


def qq_plot(
    table: TableLike,
    x: str,
    y: str,
    *,
    units: Units = None,
    title: str = "Normal QQ plot",
    ax: Axes | None = None,
) -> None:
    """Draw the sorted residuals against the same quantiles of the normal curve.

    Normal errors lie near the line, which goes through the two quartiles. A bow
    shows skew, and two ends that leave the line in opposite ways show heavy tails.

    >>> qq_plot(load("baby"), "Gestational Days", "Birth Weight")
    """
    fit = least_squares(*points(table, x, y, at_least=3))
    _, y_label = _axis_labels(x, "Residual", units)
    ax = ax or new_figure()[1]
    draw_qq(ax, fit.residuals)
    label(ax, "Normal quantile", y_label, title)


def influence_plot(
    table: TableLike,
    x: str,
    y: str,
    *,
    names: str | None = None,
    labelled: int = 3,
    units: Units = None,
    title: str = "Influence plot",
    ax: Axes | None = None,
) -> None:
    """Draw studentized residuals against leverage. `influence` gives the numbers.

    Rows beyond the dashed curves have a Cook's distance above 0.5. The `labelled`
    rows with the largest Cook's distances are ringed, and labelled with their row
    numbers, or from the column `names`. An infinite studentized residual is drawn
    as a triangle at the edge.

    >>> influence_plot(load("florida_2000"), "Bush", "Buchanan", names="County")
    """
    measures = influence_measures(*points(table, x, y, at_least=FEWEST_ROWS))
    labelled = whole_number(labelled, "labelled", 0, 10)
    row_names, (x_label, _) = _names(table, names, x), _axis_labels(x, y, units)
    ax = ax or new_figure()[1]
    draw_influence(ax, measures, names=row_names, labelled=labelled)
    label(ax, f"Leverage, from {x_label}", "Studentized residual", title)


@dataclass(frozen=True)
class Lineup:
    """The answer to a lineup: `position` is the number of the real panel."""

    position: int

    def _ipython_display_(self) -> None:
        """Show nothing in a notebook, so as not to give the answer away."""


def lineup(
    table: TableLike,
    x: str,
    y: str,
    *,
    panels: int = 9,
    units: Units = None,
    rng: Seed = None,
) -> Lineup:
    """Hide the residual plot among others simulated from the regression model.

    Make your pick, then read `.position` of the result to see if you were right.

    >>> answer = lineup(load("dugong"), "Age", "Length")
    >>> 1 <= answer.position <= 9
    True
    """
    xs, ys = points(table, x, y, at_least=3)
    panels = whole_number(panels, "panels", 2, 24)
    x_label, y_label = _axis_labels(x, "Residual", units)
    shown, position = lineup_residuals(xs, ys, panels, rng)
    across = 2 if panels in (2, 4) else 3 if panels <= 12 else 4
    down = -(-panels // across)
    size = (7.2, 0.6 + 5.1 * down / across)
    figure, _ = new_figure(down, across, sharex=True, sharey=True, figsize=size)
    for ax in figure.axes[panels:]:
        ax.remove()
    for number, (ax, residuals) in enumerate(zip(figure.axes, shown, strict=True), 1):
        draw_residuals(ax, xs, residuals, scale=0.8)
        ax.set_title(str(number))
    figure.supxlabel(x_label, parse_math=False)
    figure.supylabel(y_label, parse_math=False)
    return Lineup(position + 1)


def lineup_residuals(
    xs: Column, ys: Column, panels: int, rng: Seed
) -> tuple[list[Column], int]:
    """The residuals of every panel, and the index of the real ones (Buja 2009)."""
    rng, real = generator(rng), least_squares(xs, ys).residuals
    position = int(rng.integers(panels))
    errors = rng.normal(size=(panels - 1, len(xs)))
    decoys = [least_squares(xs, each).residuals for each in errors]
    # With the real SD, a decoy can differ from the real plot only in pattern.
    shown = [decoy * real.std() / decoy.std() for decoy in decoys]
    shown.insert(position, real)
    return shown, position


def new_figure(*shape: int, **options: Any) -> tuple[Figure, Any]:
    return plt.subplots(*shape, layout="constrained", **options)


def label(ax: Axes, x_label: str, y_label: str, title: str) -> None:
    """Write the labels as they are: a $ in a column's name is not mathematics."""
    ax.set_xlabel(x_label, parse_math=False)
    ax.set_ylabel(y_label, parse_math=False)
    ax.set_title(title, parse_math=False)


def format_number(value: float, decimals: int = 2) -> str:
    """The value to so many decimal places, with a true minus sign, and never as -0."""
    # Rounding twice stops a last-digit difference between computers deciding a tie.
    rounded = round(round(float(value), decimals + 7), decimals)
    comma = "," if abs(rounded) >= 10_000 else ""  # Years read best without one.
    return f"{rounded:z{comma}.{max(decimals, 0)}f}".replace("-", "−")


def draw_points(
    ax: Axes, xs: Column, ys: Column, *, scale: float = 1, **style: Any
) -> Any:
    """Scatter the points, smaller and fainter the more of them there are."""
    crowding = len(xs) ** 0.5
    size = scale * float(np.clip(2.6 + 30 / crowding, 2.6, 6))
    opacity = float(np.clip(19 / crowding, 0.5, 0.9))
    usual: Any = {"marker": "o", "color": "C0", "ms": size, "alpha": opacity}
    return ax.plot(xs, ys, linestyle="", mew=0, **usual | style)[0]


def draw_line(
    ax: Axes, xs: Column, ys: Column, color: str = "C1", **style: Any
) -> None:
    """The regression line, from the smallest x to the largest."""
    ends = [xs.argmin(), xs.argmax()]
    ax.plot(xs[ends], least_squares(xs, ys).fitted[ends], color=color, **style)


def draw_groups(
    ax: Axes, xs: Column, ys: Column, groups: Any, *, lines: bool, scale: float = 1
) -> None:
    """The points, in a colour and shape for each group if there are any groups."""
    if groups is None:
        draw_points(ax, xs, ys, scale=scale)
        return
    names, marks = np.unique(groups), []
    for name, colour, marker in zip(names, cycle(GROUP_COLOURS), cycle(GROUP_MARKERS)):
        x, y = xs[groups == name], ys[groups == name]
        marks.append(draw_points(ax, x, y, scale=scale, color=colour, marker=marker))
        if lines and varies(x):
            draw_line(ax, x, y, color=colour, zorder=3)
    legend = ax.legend(marks, [f"{name!s:.24}" for name in names], fontsize="small")
    plt.setp(legend.get_texts(), parse_math=False)


def draw_residuals(
    ax: Axes, xs: Column, residuals: Column, *, groups: Any = None, scale: float = 1
) -> None:
    """The residuals about a level line at 0, with equal room above and below."""
    draw_groups(ax, xs, residuals, groups, lines=False, scale=scale)
    ax.axhline(0, color="C1", linewidth=2 * scale)
    reach = 1.1 * float(np.abs(residuals).max()) or 1
    # Limits stay automatic, so that panels which share an axis all fit.
    ax.update_datalim([(xs[0], -reach), (xs[0], reach)])
    ax.margins(y=0)


def draw_smoother(ax: Axes, xs: Column, ys: Column, **style: Any) -> None:
    """Loess (Cleveland 1979): at each place, a line weighted towards nearby rows."""
    places = np.unique(np.quantile(xs, np.linspace(0, 1, 41), method="nearest"))
    heights = []
    for place in places:
        distances = np.abs(xs - place)
        reach = 1.001 * np.quantile(distances, SMOOTHER_SPAN) or np.inf
        near = distances < reach
        weights = (1 - (distances[near] / reach) ** 3) ** 3
        if varies(xs[near]) and reach < np.inf:
            heights.append(least_squares(xs[near] - place, ys[near], weights).line(0))
        else:
            heights.append(ys[xs == place].mean())
    ax.plot(places, heights, "--", color="0.1", linewidth=1.8, **style)


def normal_quantiles(n: int) -> Column:
    """Where n sorted draws from the standard normal curve tend to fall."""
    return ndtri((np.arange(n) + 0.5) / n)


def draw_qq(ax: Axes, residuals: Column, *, scale: float = 1) -> None:
    """The marks of a normal QQ plot, with a line through the quartiles."""
    normal = normal_quantiles(len(residuals))
    draw_points(ax, normal, np.sort(residuals), scale=scale)
    quartiles = np.quantile(residuals, [0.25, 0.75])
    line = least_squares(ndtri(np.array([0.25, 0.75])), quartiles).line
    ax.plot(normal[[0, -1]], line(normal[[0, -1]]), color="C1")


def draw_influence(
    ax: Axes, measures: Influence, *, names: Any = None, labelled: int = 3
) -> None:
    """The marks of an influence plot. `names`, one for each row, label the rings."""
    leverage, studentized, cooks_distance = measures
    finite = np.isfinite(studentized)
    reach = 1.3 * max(2.5, np.abs(studentized[finite]).max())
    heights = studentized.clip(-0.92 * reach, 0.92 * reach)
    # The strip above `reach` is kept for the legend, which then covers no label.
    ax.set(xlim=(0, 1.12 * leverage.max()), ylim=(-reach, 1.2 * reach))
    ax.locator_params(axis="x", nbins=4)
    ax.axhline(0, color="0.6", linewidth=1)
    draw_points(ax, leverage[finite], heights[finite])
    for row in np.flatnonzero(~finite):
        ax.plot(leverage[row], heights[row], "^" if heights[row] > 0 else "v", c="C0")
    _draw_cooks_curves(ax, len(leverage), reach)

    # Rounding, so that rows which tie are chosen alike on every computer.
    order = np.argsort(-cooks_distance.astype(np.float32), kind="stable")
    rows = [row for row in order[:labelled] if cooks_distance[row] > 0]
    ax.plot(leverage[rows], heights[rows], "o", color="C1", ms=10, mfc="none", mew=1.5)
    texts = [f"row {row}" if names is None else f"{names[row]!s:.24}" for row in rows]
    _write_beside(ax, leverage[rows], heights[rows], texts)


def _draw_cooks_curves(ax: Axes, n: int, reach: float) -> None:
    """Where Cook's distance is 0.5, if any of that is in view."""
    heights = np.geomspace(0.01, reach, 200)
    leverage = 1 / (1 + (n - 2) * heights**2 / (n - 3 + heights**2))
    if leverage[-1] < ax.get_xlim()[1]:
        (curve,) = ax.plot(leverage, heights, "--", color="0.35", linewidth=1)
        ax.plot(leverage, -heights, "--", color="0.35", linewidth=1)
        style: Any = {"borderaxespad": 0, "frameon": False, "fontsize": "small"}
        ax.legend([curve], ["Cook's distance 0.5"], loc="upper right", **style)


def _write_beside(ax: Axes, xs: Column, ys: Column, texts: list[str]) -> None:
    """Label points, on the side with more room and clear of each other's labels."""
    width, reach = ax.get_xlim()[1], -ax.get_ylim()[0]
    line_height = min(0.16, 1.8 / max(len(texts), 1)) * reach
    ceiling = 0.92 * reach
    for place, i in enumerate(np.argsort(-ys, kind="stable"), start=1):
        floor = -0.92 * reach + (len(texts) - place) * line_height
        height = max(min(ys[i], ceiling), floor)
        ceiling = height - line_height
        leftward = xs[i] > 0.55 * width
        ax.annotate(
            texts[i],
            (xs[i], ys[i]),
            xytext=(-18 if leftward else 18, height),
            textcoords=("offset points", "data"),
            ha="right" if leftward else "left",
            va="center",
            fontsize="small",
            parse_math=False,
            bbox={"facecolor": "white", "alpha": 0.7, "linewidth": 0, "pad": 1},
            arrowprops={"arrowstyle": "-", "color": "0.4", "shrinkB": 5},
        )


def _axis_labels(x: str, y: str, units: Units) -> tuple[str, str]:
    """Two labels such as 'Length (m)'."""
    units = ("", "") if units is None else units
    if np.shape(units) != (2,):
        raise ValueError(
            f"units must name the unit of x and the unit of y, not {units!r}. Write "
            'units=make_array("years", "cm"), with "" for a column that has none.'
        )
    x_unit, y_unit = (f" ({unit})" if unit else "" for unit in units)
    return f"{x}{x_unit}", f"{y}{y_unit}"


def _names(table: TableLike, name: str | None, x: str) -> NDArray[Any] | None:
    """The cells of a column that labels the rows, if one was asked for."""
    if name is None:
        return None
    cells = column(table, name)
    same_rows(table[name], f"Column {name!r}", table[x])
    return np.where(blanks(cells), "(blank)", cells.astype(str))


def _groups(table: TableLike, group: str | None, x: str) -> NDArray[Any] | None:
    groups = _names(table, group, x)
    if groups is not None and len(set(groups)) > len(GROUP_MARKERS):
        raise ValueError(
            f"Column {group!r} has {len(set(groups)):,} different values, and a plot "
            f"can tell {len(GROUP_MARKERS)} groups apart. Choose a few with .where."
        )
    return groups
