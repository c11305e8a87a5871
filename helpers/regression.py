"""Correlation, the regression line and its residuals (chapters 1 to 4)."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from helpers._validation import (
    ROUNDING,
    Column,
    TableLike,
    as_numbers,
    numbers,
    points,
    same_rows,
    varies,
    whole_number,
)
from helpers.datasets import make_table

if TYPE_CHECKING:
    from datascience import Table

FLOAT32_ROUNDING = 2.0**-24


def standard_units(values: ArrayLike) -> Column:
    """How many SDs each value lies above the mean. The SD divides by n.

    >>> print(standard_units(make_array(1, 1, 5, 5)))
    [-1. -1.  1.  1.]
    """
    values = as_numbers(values, "The array of values")
    if not varies(values) or np.std(values) == 0:
        raise ValueError(
            "The array of values does not vary, so its SD is 0 and it has no "
            "standard units. Give at least two different values."
        )
    return (values - np.mean(values)) / np.std(values)


def correlation(table: TableLike, x: str, y: str) -> float:
    """The correlation r, from -1 to 1. An error if either column is constant.

    >>> round(correlation(load("dugong"), "Age", "Length"), 3)
    0.83
    """
    xs, ys = points(table, x, y)
    if not varies(ys):
        raise ValueError(
            f"Column {y!r} does not vary, so it has no correlation with anything. "
            "Choose a y that takes at least two different values."
        )
    r = np.mean(standard_units(xs) * standard_units(ys))
    return float(np.clip(r, -1, 1))


def slope(table: TableLike, x: str, y: str) -> float:
    """The slope of the regression line, in units of y per unit of x.

    >>> round(slope(load("dugong"), "Age", "Length"), 3)
    0.029
    """
    xs, ys = points(table, x, y)
    if not varies(ys):
        return 0.0
    return float(correlation(table, x, y) * np.std(ys) / np.std(xs))


def intercept(table: TableLike, x: str, y: str) -> float:
    """The height of the regression line at x = 0.

    >>> round(intercept(load("dugong"), "Age", "Length"), 2)
    2.02
    """
    xs, ys = points(table, x, y)
    return float(np.mean(ys) - slope(table, x, y) * np.mean(xs))


@dataclass(frozen=True)
class Line:
    """The line y = intercept + slope * x. Call it on x to get its height there.

    >>> line = Line(slope=2.0, intercept=1.0)
    >>> line(10)
    21.0
    """

    slope: float
    intercept: float

    def __call__(self, x: ArrayLike) -> Any:
        xs = as_numbers(np.atleast_1d(x), "The x given to the line")
        heights = self.intercept + self.slope * xs
        return heights if np.ndim(x) else heights.item()


def regression_line(
    table: TableLike, x: str, y: str, *, weights: str | ArrayLike | None = None
) -> Line:
    """The least squares line.

    `weights`, a column label or an array, makes each squared residual count that
    many times. For uneven spread, use 1 / (the SD of the errors at that row) ** 2.

    >>> line = regression_line(load("dugong"), "Age", "Length")
    >>> print(round(line.slope, 3), round(line(10), 2))
    0.029 2.31
    """
    xs, ys = points(table, x, y)
    if weights is None:
        return least_squares(xs, ys).line
    if isinstance(weights, str):
        name, amounts = f"Column {weights!r}", numbers(table, weights)
        weights = table[weights]
    else:
        name, amounts = "weights", as_numbers(weights, "weights")
    same_rows(weights, name, table[x])
    used = amounts > 0
    if amounts.min() < 0 or not used.any() or not varies(xs[used]):
        raise ValueError(
            f"{name} must have no negative values, and must be above 0 for at least "
            f"two different values of {x!r}."
        )
    return least_squares(xs[used], ys[used], amounts[used] / amounts.max()).line


def fitted_value(table: TableLike, x: str, y: str, given_x: ArrayLike) -> Any:
    """The height of the regression line at `given_x`, a number or an array.

    >>> round(fitted_value(load("dugong"), "Age", "Length", 10), 2)
    2.31
    """
    return regression_line(table, x, y)(given_x)


def fit(table: TableLike, x: str, y: str) -> Column:
    """The fitted value of every row.

    >>> round(fit(load("dugong"), "Age", "Length").item(0), 2)
    2.05
    """
    return least_squares(*points(table, x, y)).fitted


def residuals(table: TableLike, x: str, y: str) -> Column:
    """Observed minus fitted, for every row. All exactly 0 for a perfect fit.

    >>> round(residuals(load("dugong"), "Age", "Length").item(0), 2)
    -0.25
    """
    return least_squares(*points(table, x, y)).residuals


def residual_table(table: TableLike, x: str, y: str, *, groups: int = 5) -> "Table":
    """The residual plot as a Table: mean and SD of the residuals by range of x.

    The ranges hold about equal numbers of rows. Means that rise and fall show a
    curve, and SDs that grow or shrink show a fan. Means and SDs are rounded to
    three digits of the residuals' overall size, to suit a screen reader.

    >>> thirds = residual_table(load("dugong"), "Age", "Length", groups=3)
    >>> print(thirds.column("Mean Residual"))
    [-0.074  0.065  0.014]
    """
    xs, ys = points(table, x, y)
    values = least_squares(xs, ys).residuals
    summary = summarise_by_range(xs, values, whole_number(groups, "groups", 1, 100))
    for label in ["Mean Residual", "SD of Residuals"]:
        # Adding 0 turns -0.0 into 0.0.
        summary[label] = summary[label].round(decimals(values.std())) + 0
    return make_table(summary)


def summarise_by_range(xs: Column, values: Column, groups: int) -> dict[str, Column]:
    """Count, mean and SD of the values in ranges of x with about equal counts."""
    distinct, ranges, counts = np.unique(xs, return_inverse=True, return_counts=True)
    if len(distinct) > groups:
        # Rows with the same x stay together, in the range of their middle rank.
        middle_rank = np.cumsum(counts) - counts / 2
        ranges = (groups * middle_rank / len(xs)).astype(int)[ranges]
    members = [ranges == each for each in np.unique(ranges)]
    return {
        "From": np.array([xs[rows].min() for rows in members]),
        "To": np.array([xs[rows].max() for rows in members]),
        "Rows": np.array([np.count_nonzero(rows) for rows in members]),
        "Mean Residual": np.array([values[rows].mean() for rows in members]),
        "SD of Residuals": np.array([values[rows].std() for rows in members]),
    }


def decimals(size: float) -> int:
    """How many decimal places show three digits of a number of this size."""
    # The nudge keeps 99.99999999999999 and 100.0 alike, on every computer.
    return 2 - math.floor(math.log10(abs(size) or 1) + 1e-9)


@dataclass(frozen=True)
class Fit:
    """A least squares line, with the pieces that the other helpers need."""

    xs: Column
    ys: Column
    x_mean: float
    y_mean: float
    x_deviations: Column
    y_deviations: Column
    x_sum_of_squares: float
    slope: float

    @property
    def line(self) -> Line:
        return Line(self.slope, self.y_mean - self.slope * self.x_mean)

    @property
    def fitted(self) -> Column:
        return self.y_mean + self.slope * self.x_deviations

    @cached_property
    def residuals(self) -> Column:
        values = self.y_deviations - self.slope * self.x_deviations
        is_perfect = values @ values <= len(values) * self.rounding_error**2
        return np.zeros(len(values)) if is_perfect else values

    @property
    def leverage(self) -> Column:
        return 1 / len(self.xs) + self.x_deviations**2 / self.x_sum_of_squares

    @property
    def rounding_error(self) -> float:
        """The root mean square of residuals that rounding alone could leave."""
        return _rounding_error(self.ys) + abs(self.slope) * _rounding_error(self.xs)


def least_squares(xs: Column, ys: Column, weights: Column | None = None) -> Fit:
    """Fit checked columns. With equal weights, the slope is r * SD of y / SD of x."""
    x_mean = float(np.average(xs, weights=weights))
    y_mean = float(np.average(ys, weights=weights) if varies(ys) else ys[0])
    dx, dy = xs - x_mean, ys - y_mean if varies(ys) else np.zeros(len(ys))
    weighted_dx = dx if weights is None else weights * dx
    x_sum_of_squares = float(weighted_dx @ dx)
    slope = float(weighted_dx @ dy) / x_sum_of_squares
    return Fit(xs, ys, x_mean, y_mean, dx, dy, x_sum_of_squares, slope)


def _rounding_error(values: Column) -> float:
    """How far storing these values may have moved them."""
    # Fractions that all fit in 24 binary digits were probably stored as float32.
    some = values[:: len(values) // 100 + 1]
    was_float32 = not (np.frexp(some)[0] % FLOAT32_ROUNDING).any() and (some % 1).any()
    size = math.sqrt(values @ values / len(values))
    return 2 * size * (FLOAT32_ROUNDING if was_float32 else ROUNDING)
