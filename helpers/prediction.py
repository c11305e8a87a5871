"""Prediction intervals: where one new y is likely to fall (chapter 5)."""

from collections.abc import Callable
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from helpers._validation import (
    Column,
    Seed,
    TableLike,
    generator,
    points,
    values_needed,
)
from helpers.bootstrap import (
    REPETITIONS,
    Interval,
    check_new_x,
    draw_rows,
    middle,
    one_or_many,
    refit,
    repeat,
)
from helpers.regression import Fit, least_squares

# A spread that changes with x is believed when its t statistic is beyond this.
CLEAR_FAN = 2
# A line of spreads could reach 0. It stops at this share of its wide end.
NARROWEST = 0.03
FEWEST_FOR_A_FAN = 10
NEGLIGIBLE = 1e-6


def prediction_interval(
    table: TableLike,
    x: str,
    y: str,
    new_x: ArrayLike,
    *,
    level: float = 0.95,
    method: Literal["studentized", "pairs"] = "studentized",
    repetitions: int = REPETITIONS,
    rng: Seed = None,
) -> Interval:
    """An interval for the y of one new individual at `new_x`, a number or an array.

    The default method resamples residuals, and measures each simulated prediction's
    error against the spread in its own resample. It follows a fan, if the residuals
    show one, and is lopsided if they are. `method="pairs"` is the plain method:
    resample rows, refit, and add one of the refit's residuals. That ignores a fan,
    and is too narrow in small samples. Both assume independent errors.

    >>> interval = prediction_interval(load("diabetes"), "BMI", "BP", 20.5)
    >>> print(round(interval.low), "to", round(interval.high))
    69 to 108
    """
    if method not in ("studentized", "pairs"):
        raise ValueError(f"method must be 'studentized' or 'pairs', not {method!r}.")
    fit, rng = least_squares(*points(table, x, y, at_least=3)), generator(rng)
    offsets = check_new_x(fit, x, new_x, repetitions, level) - fit.x_mean
    if not fit.residuals.any():
        errors = np.zeros((len(offsets), 2))
    elif method == "pairs":
        errors = _pairs(fit, offsets, level, repetitions, rng)
    else:
        errors = _studentized(fit, offsets, level, repetitions, rng)
    predictions = fit.y_mean + fit.slope * offsets
    return one_or_many(predictions[:, np.newaxis] + errors, new_x)


def _pairs(
    fit: Fit, offsets: Column, level: float, repetitions: int, rng: np.random.Generator
) -> Column:
    """The middle of many refitted lines, each moved by one of its own residuals."""

    def attempt(count: int) -> Column:
        rows = draw_rows(rng, len(fit.xs), count)
        heights, slopes = refit(fit, rows)
        chosen = rows[:, 0]
        residuals = fit.ys[chosen] - (heights + slopes * fit.x_deviations[chosen])
        return np.array([heights + residuals - fit.y_mean, slopes - fit.slope])

    lifts, tilts = repeat(attempt, repetitions, len(fit.xs))
    return np.array([middle(lifts + tilts * offset, level) for offset in offsets])


def _studentized(
    fit: Fit, offsets: Column, level: float, repetitions: int, rng: np.random.Generator
) -> Column:
    """The middle of the prediction's errors (Davison and Hinkley 1997, section 6.3)."""
    n, dx, sizes = len(fit.xs), fit.x_deviations, np.abs(fit.residuals)
    end_weights = _spread_estimator(fit)

    def spread(ends: Column, offset: Any) -> Any:
        """Typical size of a residual, on the line between its sizes at the two ends."""
        left, right = np.maximum(ends, NARROWEST * ends.max(axis=0))
        between = left + (right - left) * (offset - dx.min()) / np.ptp(dx)
        return np.maximum(between, np.minimum(left, right))

    observed = end_weights @ sizes
    row_spreads = spread(observed, dx)
    design = np.array([np.ones(n), dx])
    line_weights = design / [[n], [fit.x_sum_of_squares]]

    def simulate(draw: Callable[..., Column]) -> Column:
        def attempt(count: int) -> Column:
            errors = draw((count, n)) * row_spreads
            line_errors = errors @ line_weights.T
            ends = end_weights @ np.abs(errors - line_errors @ design).T
            # A resample that lies on a line has no spread to measure against.
            ends[:, ends.max(axis=0) < NEGLIGIBLE * observed.max()] = np.nan
            return np.vstack([draw(count), line_errors.T, ends])

        new_errors, lifts, tilts, *ends = repeat(attempt, repetitions, n)
        intervals = []
        for offset in offsets:
            here = spread(observed, offset)
            prediction_errors = new_errors * here - (lifts + tilts * offset)
            studentized = prediction_errors / spread(np.array(ends), offset)
            intervals.append(middle(studentized, level) * here)
        return np.array(intervals)

    # The box of tickets: each residual over its spread, enlarged to undo the line's
    # pull. The line goes through a row with leverage 1, whatever its error was.
    usable = fit.leverage < 1 - NEGLIGIBLE
    box = (fit.residuals / row_spreads)[usable] / np.sqrt(1 - fit.leverage[usable])
    box -= box.mean()
    intervals = simulate(lambda size: box.take(rng.integers(len(box), size=size)))
    if n >= values_needed(level):
        return intervals
    # So few residuals cannot show the tails: be at least as wide as for normal errors.
    both = np.array([intervals, simulate(rng.standard_normal)])
    return np.column_stack([both[..., 0].min(axis=0), both[..., 1].max(axis=0)])


def _spread_estimator(fit: Fit) -> Column:
    """Weights that turn absolute residuals into their typical size at each end of x.

    They fit a line to the absolute residuals (Glejser 1969), which is level unless a
    fan is clear. It is reweighted, so that the narrow end is not lost in the wide one.
    """
    n, sizes = len(fit.xs), np.abs(fit.residuals)
    trend = least_squares(fit.x_deviations, sizes)
    explained = trend.slope**2 * trend.x_sum_of_squares * (n - 2)
    if n < FEWEST_FOR_A_FAN or explained <= CLEAR_FAN**2 * np.sum(trend.residuals**2):
        return np.full((2, n), 1 / n)
    place = (fit.xs - fit.xs.min()) / np.ptp(fit.xs)
    design, spreads = np.column_stack([1 - place, place]), np.ones(n)
    for _ in range(3):
        weights = np.linalg.pinv(design / spreads[:, np.newaxis]) / spreads
        ends = weights @ sizes
        spreads = design @ np.maximum(ends, NARROWEST * ends.max())
    return weights
