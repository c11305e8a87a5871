"""Least absolute deviations and quantile lines, found exactly (chapter 9).

For any one slope, the best intercept is the median (or quantile) of y - slope * x.
That leaves only the slope to find, and the loss plotted against the slope is a valley
made of straight pieces. Extend one piece from each wall, try the slope at which they
cross, and let the piece found there replace the one on its side. The pieces close in
until they meet at a corner, which is the bottom.
"""

import math
from numbers import Real

import numpy as np

from helpers._validation import ROUNDING, Column, TableLike, points, varies
from helpers.regression import Line

# A piece of the valley this much less steep than its walls counts as level.
LEVEL = 1e-12


def lad_line(table: TableLike, x: str, y: str) -> Line:
    """The line with the least sum of absolute residuals.

    Several lines can tie. As with the median of an even number of values, the answer
    is then the middle one: the slope halfway between the smallest and the largest
    that tie, and the intercept halfway between the best ones for that slope. The
    order of the rows plays no part.

    >>> round(lad_line(load("engel"), "Income", "Food Spending").slope, 3)
    0.56
    """
    return quantile_line(table, x, y, 0.5)


def quantile_line(table: TableLike, x: str, y: str, q: float) -> Line:
    """The line that estimates quantile `q` of y at each x, if that is straight.

    It has the least loss when a point costs q times its distance if above the line,
    and 1 - q times its distance if below. Ties are settled as in `lad_line`, which
    is the case q = 0.5.

    >>> round(quantile_line(load("engel"), "Income", "Food Spending", 0.9).slope, 3)
    0.686
    """
    if not (isinstance(q, Real) and 0 < float(q) < 1):
        raise ValueError(
            f"q must be a number between 0 and 1, not {q!r}. "
            "For the 90th percentile, use 0.9."
        )
    return least_loss_line(*points(table, x, y), float(q))


def least_loss_line(xs: Column, ys: Column, q: float = 0.5) -> Line:
    """The quantile line of checked columns."""
    if not varies(ys):
        return Line(0.0, ys.item(0))
    # Every q that leaves less than one point on a side gives the same line.
    below = min(max(q * len(xs), 0.5), len(xs) - 0.5)
    if math.isclose(below, round(below), rel_tol=ROUNDING):
        below = round(below)
    # Deviations keep their digits, and an outlier cannot drag a quantile far away.
    x_centre, y_centre = _cut(xs, len(xs) / 2), _cut(ys, below)
    dx, dy = xs - x_centre, ys - y_centre

    slope, level_beyond = _smallest_best_slope(dx, dy, below)
    if level_beyond:
        # In a mirror, the largest of the best slopes is the smallest.
        slope = (slope - _smallest_best_slope(-dx, dy, below)[0]) / 2
    residuals = dy - slope * dx
    height = (_cut(residuals, below) + _cut(residuals, math.ceil(below) - 1)) / 2
    # Adding 0 turns -0.0 into 0.0.
    return Line(slope + 0.0, y_centre + height - slope * x_centre)


def _smallest_best_slope(xs: Column, ys: Column, below: float) -> tuple[float, bool]:
    """The slope at which the loss stops falling, and whether it then stays level."""
    # A piece of the valley is known by which points lie below the line. The loss
    # falls along it if the x of those points add up to less than their fair share.
    q = below / len(xs)
    fair_share = q * xs.sum()
    nearly_level = LEVEL * min(q, 1 - q) * np.abs(xs).sum()

    # Under a line that plunges lie the smallest x; under one that soars, the largest.
    low, left = -math.inf, _lowest(xs, below)
    high, right = math.inf, _lowest(-xs, below)
    level_beyond = False
    while True:
        changed_sides = right - left
        crossing = float(changed_sides.dot(ys) / changed_sides.dot(xs))
        if not low < crossing < high:
            return min(max(crossing, low), high), level_beyond
        piece = _lowest(ys - crossing * xs, below)
        rise = piece.dot(xs) - fair_share
        if rise < -nearly_level:
            low, left = crossing, piece
        else:
            high, right, level_beyond = crossing, piece, rise <= nearly_level


def _cut(values: Column, count: float) -> float:
    """The value that has `count` others before it in order, found without sorting."""
    return np.partition(values, int(count)).item(int(count))


def _lowest(values: Column, count: float) -> Column:
    """Mark the `count` lowest values with 1 and the rest with 0.

    If `count` is 2.5, the third lowest is marked 0.5.
    """
    cut = _cut(values, count)
    under, tied = values < cut, np.flatnonzero(values == cut)
    marks = under.astype(float)
    marks[tied] = (count - np.count_nonzero(under) - np.arange(len(tied))).clip(0, 1)
    return marks
