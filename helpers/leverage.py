"""Leverage, studentized residuals and Cook's distance (chapters 6 and 7)."""

import math
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from helpers._validation import Column, TableLike, points, varies
from helpers.datasets import make_table
from helpers.regression import least_squares

if TYPE_CHECKING:
    from datascience import Table

# One row to leave out, two to fix a line, and one more to show the scatter about it.
FEWEST_ROWS = 4


class Influence(NamedTuple):
    """Three measures of every row, as `influence` describes them."""

    leverage: Column
    studentized: Column
    cooks_distance: Column


def influence(table: TableLike, x: str, y: str) -> "Table":
    """A Table of three measures of each row. It needs at least four rows.

    `Leverage` runs from 1/n at the mean of x up to 1 far from it.
    `Studentized Residual` is the row's distance from the line through the other rows,
    in SDs of such a distance. `Cook's Distance` is how far the line moves when the row
    is left out.

    Three special cases have answers of their own, and none gives NaN. In a perfect
    fit, studentized residuals and Cook's distances are 0. A row off an otherwise
    perfect line has a studentized residual of inf or -inf. If all the other rows
    share one x, the row has leverage 1: the line goes through it, so its studentized
    residual is 0, and there is no line without it, so its Cook's distance is inf.

    >>> measures = influence(load("dugong"), "Age", "Length")
    >>> print(round(max(measures.column("Leverage")), 2))
    0.3
    """
    measures = influence_measures(*points(table, x, y, at_least=FEWEST_ROWS))
    labels = ["Leverage", "Studentized Residual", "Cook's Distance"]
    return make_table(dict(zip(labels, measures, strict=True)))


def influence_measures(xs: Column, ys: Column) -> Influence:
    """The three measures, for checked columns of at least four rows."""
    n, fit = len(xs), least_squares(xs, ys)
    leverage, total = fit.leverage, float(fit.residuals @ fit.residuals)
    # Algebra says what leaving a row out would do (Belsley, Kuh and Welsch 1980). But
    # it subtracts, and loses its digits for a row that holds nearly all the spread in
    # x or nearly all the sum of squares. Only a few rows can, and those are refitted.
    refit = leverage > 0.9
    remainder = np.where(refit, 1, 1 - leverage)
    saved = fit.residuals**2 / remainder  # The fall in the sum of squares without it.
    refit |= saved > 0.99 * total
    saved[refit] = 0

    studentized, cooks_distance = np.zeros(n), np.zeros(n)
    if total > 0:
        sizes = np.sqrt((n - 3) * saved / (total - saved))
        studentized = np.copysign(sizes, fit.residuals)
        cooks_distance = (n - 2) / (2 * total) * saved * leverage / remainder
    for row in np.flatnonzero(refit):
        measures = _by_refitting(xs, ys, int(row), perfect_fit=total == 0)
        leverage[row], studentized[row], cooks_distance[row] = measures
    return Influence(leverage, studentized, cooks_distance)


def _by_refitting(
    xs: Column, ys: Column, row: int, *, perfect_fit: bool
) -> tuple[float, float, float]:
    """One row's three measures, from the line through the other rows."""
    n, other_xs = len(xs), np.delete(xs, row)
    if not varies(other_xs):
        return 1.0, 0.0, math.inf
    others = least_squares(other_xs, np.delete(ys, row))
    distance = xs[row] - others.x_mean
    odds = 1 / (n - 1) + distance**2 / others.x_sum_of_squares
    leverage = odds / (1 + odds)
    if perfect_fit:
        return leverage, 0.0, 0.0
    error = ys[row] - others.y_mean - others.slope * distance
    saved, left = error**2 / (1 + odds), np.sum(others.residuals**2)
    size = math.sqrt((n - 3) * saved / left) if left > 0 else math.inf
    cooks_distance = (n - 2) / 2 * odds * (saved / (saved + left))
    return leverage, math.copysign(size, error), cooks_distance
