"""The scatter plot, the residual plot and its table, which most explorers share."""

from helpers._validation import Column
from helpers.explorers.svg import Axis, Plot, axis
from helpers.explorers.widgets import State
from helpers.plots import format_number
from helpers.regression import Line, least_squares, summarise_by_range

X_AXIS, Y_AXIS = axis("x", 0, 10, 2), axis("y", 0, 100, 20)
ZERO = Line(slope=0, intercept=0)
RANGES = 5


def scatter(xs: Column, ys: Column, y_axis: Axis = Y_AXIS) -> Plot:
    plot = Plot("Data and regression line", X_AXIS, y_axis)
    plot.dots(xs, ys)
    plot.line(least_squares(xs, ys).line)
    return plot


def range_table(xs: Column, residuals: Column) -> list[list[str]]:
    """A residual plot in numbers: the mean and SD in each fifth of the rows."""
    table = []
    summary = summarise_by_range(xs, residuals, RANGES)
    for row in zip(*summary.values(), strict=True):
        low, high, rows, mean, sd = map(format_number, row, [1, 1, 0, 1, 1])
        table.append([f"{low} to {high}", rows, mean, sd])
    return table


def with_residuals(xs: Column, ys: Column, limit: int, texts: dict[str, str]) -> State:
    """The scatter beside its residual plot, whose axis runs from -limit to limit."""
    residuals = least_squares(xs, ys).residuals
    plot = Plot("Residual plot", X_AXIS, axis("Residual", -limit, limit, 10))
    plot.dots(xs, residuals)
    plot.line(ZERO)
    tables = {"Residuals by range of x": range_table(xs, residuals)}
    return State([scatter(xs, ys), plot], texts, tables)
