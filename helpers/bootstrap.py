"""Resample, refit and repeat: intervals for the line (chapters 3, 5 and 8)."""

import warnings
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import ndtri, stdtrit
from tqdm import tqdm

from helpers._validation import (
    ROUNDING,
    Column,
    Seed,
    TableLike,
    as_numbers,
    check_level,
    check_repetitions,
    cluster_numbers,
    generator,
    points,
    whole_number,
)
from helpers.regression import Fit, least_squares

REPETITIONS = 10_000
BATCH_VALUES = 30_000  # A batch of this size stays in the processor's cache.
LONG_JOB_VALUES = 400_000_000  # A few seconds of work, which earns a progress bar.
TOO_FEW = 4  # Fewer rows than this pull the line so close that they hide their errors.


class Interval(NamedTuple):
    """The two ends of an interval: floats, or arrays for an array of new x.

    >>> interval = Interval(low=1.5, high=4.0)
    >>> interval.high - interval.low
    2.5
    """

    low: Any
    high: Any


def bootstrap_slopes(
    table: TableLike,
    x: str,
    y: str,
    *,
    repetitions: int = REPETITIONS,
    cluster: str | None = None,
    block_length: int | None = None,
    rng: Seed = None,
) -> Column:
    """The slope of the regression line in each of many resamples.

    Rows are drawn one at a time, with replacement. If rows come in groups, name the
    column of group labels as `cluster`, and whole groups are drawn. If rows are in
    time order, give a `block_length`, and runs of that many rows are drawn.
    A resample whose x are all equal has no slope, and is drawn again.

    >>> slopes = bootstrap_slopes(load("diabetes"), "BMI", "BP")
    >>> print(len(slopes), round(np.std(slopes), 2))
    10000 0.15
    """
    fit = least_squares(*points(table, x, y))
    repetitions = check_repetitions(repetitions, len(fit.xs))
    units = _resampled_units(table, len(fit.xs), cluster, block_length, at_least=2)
    return resample(fit, repetitions, generator(rng), units, block_length)[1]


def slope_interval(
    table: TableLike,
    x: str,
    y: str,
    *,
    level: float = 0.95,
    repetitions: int = REPETITIONS,
    cluster: str | None = None,
    block_length: int | None = None,
    rng: Seed = None,
) -> Interval:
    """A confidence interval for the slope of the true line.

    It is the middle `level` of `bootstrap_slopes`, stretched to allow for a small
    sample. The stretch is slight unless a few rows, clusters or blocks decide the
    slope, and it takes at least three of them. The spread need not be even.
    Blocks follow the order of the rows, so sort them by time first.

    >>> interval = slope_interval(load("diabetes"), "BMI", "BP")
    >>> print(round(interval.low, 1), "to", round(interval.high, 1))
    0.9 to 1.5
    """
    fit = least_squares(*points(table, x, y, at_least=3))
    level = check_level(level, check_repetitions(repetitions, len(fit.xs)))
    units = _resampled_units(table, len(fit.xs), cluster, block_length, at_least=3)
    _, slopes = resample(fit, repetitions, generator(rng), units, block_length)
    weights = fit.x_deviations / fit.x_sum_of_squares
    return _stretch(middle(slopes, level), fit.slope, level, fit, weights, units)


def mean_interval(
    table: TableLike,
    x: str,
    y: str,
    new_x: ArrayLike,
    *,
    level: float = 0.95,
    repetitions: int = REPETITIONS,
    rng: Seed = None,
) -> Interval:
    """A confidence interval for the height of the true line at `new_x`.

    That height is the average y there: for one new y, use `prediction_interval`.
    `new_x` is a number or an array. Rows are resampled and the interval is stretched,
    as in `slope_interval`.

    >>> interval = mean_interval(load("baby"), "Gestational Days", "Birth Weight", 300)
    >>> print(round(interval.low), "to", round(interval.high))
    127 to 131
    """
    fit = least_squares(*points(table, x, y, at_least=3))
    n, rng = len(fit.xs), generator(rng)
    offsets = check_new_x(fit, x, new_x, repetitions, level) - fit.x_mean
    heights, slopes = resample(fit, repetitions, rng, np.arange(n))
    intervals = []
    for offset in offsets:
        ends = middle(heights + slopes * offset, level)
        weights = 1 / n + offset * fit.x_deviations / fit.x_sum_of_squares
        estimate = fit.y_mean + fit.slope * offset
        intervals.append(_stretch(ends, estimate, level, fit, weights, np.arange(n)))
    return one_or_many(intervals, new_x)


def resample(
    fit: Fit,
    repetitions: int,
    rng: np.random.Generator,
    units: NDArray[np.intp],
    block_length: int | None = None,
) -> Column:
    """The height and slope of each resample. Rows that share a unit stay together."""
    n, are_clusters = len(units), units.max() + 1 < len(units)

    def attempt(count: int) -> Column:
        if block_length is not None:
            return refit(fit, draw_blocks(rng, n, block_length, count))
        if are_clusters:
            return refit(fit, np.arange(n), draw_clusters(rng, units, count))
        return refit(fit, draw_rows(rng, n, count))

    return repeat(attempt, repetitions, n)


def draw_rows(rng: np.random.Generator, n: int, count: int) -> NDArray[np.intp]:
    """The row numbers of `count` resamples, drawn with replacement."""
    return rng.integers(n, size=(count, n))


def draw_blocks(
    rng: np.random.Generator, n: int, length: int, count: int
) -> NDArray[np.intp]:
    """The same, in runs of neighbouring rows (Politis and Romano 1992)."""
    starts = rng.integers(n, size=(count, -(-n // length), 1))
    # A block may wrap from the last row to the first, so all rows are equally likely.
    return (starts + np.arange(length)).reshape(count, -1)[:, :n] % n


def draw_clusters(
    rng: np.random.Generator, clusters: NDArray[np.intp], count: int
) -> NDArray[np.intp]:
    """How many times each row is in each resample, when whole clusters are drawn."""
    k = int(clusters.max()) + 1
    # Resample i numbers its clusters from i * k, so that one tally counts them all.
    drawn = draw_rows(rng, k, count) + k * np.arange(count)[:, np.newaxis]
    times = np.bincount(drawn.ravel(), minlength=count * k).reshape(count, k)
    return times[:, clusters]


def refit(fit: Fit, rows: NDArray[np.intp], times: Any = None) -> Column:
    """Each resample's height at the original mean of x, and its slope."""
    x, y = fit.xs.take(rows), fit.y_deviations.take(rows)
    x_mean, y_mean = (
        values.mean(axis=1) if times is None else times @ values / times.sum(axis=1)
        for values in (x, y)
    )
    dx = x - x_mean[:, np.newaxis]
    counted_dx = dx if times is None else times * dx
    sum_of_squares = np.vecdot(counted_dx, dx)
    x_all_equal = sum_of_squares <= len(fit.xs) * (16 * ROUNDING * x_mean) ** 2
    slopes = np.vecdot(counted_dx, y) / np.where(x_all_equal, np.nan, sum_of_squares)
    return np.array([fit.y_mean + y_mean + slopes * (fit.x_mean - x_mean), slopes])


def repeat(attempt: Callable[[int], Column], repetitions: int, n: int) -> Column:
    """Call `attempt(count)` in batches, to get one column for each repetition.

    A repetition whose result holds NaN has failed, and is made again.
    """
    size = max(1, BATCH_VALUES // n)
    counts: Any = [min(size, left) for left in range(repetitions, 0, -size)]
    if repetitions * n >= LONG_JOB_VALUES:
        counts = tqdm(counts, "Resampling", leave=False)
    results = np.hstack([attempt(count) for count in counts])
    failed = np.flatnonzero(np.isnan(results).any(axis=0))
    if len(failed):
        results[:, failed] = repeat(attempt, len(failed), n)
    return results


def middle(values: Column, level: float) -> Column:
    """The two ends of the middle `level` of the values."""
    # B sorted values cut the number line into B + 1 equally likely pieces, which is
    # the "weibull" rule. The default rule would make every interval a little short.
    return np.quantile(values, [(1 - level) / 2, (1 + level) / 2], method="weibull")


def _stretch(
    ends: Column, estimate: float, level: float, fit: Fit, weights: Column, units: Any
) -> Interval:
    """Widen a bootstrap interval for an estimate that is the sum of weights * y."""
    n, upper, squares = len(weights), (1 + level) / 2, fit.residuals**2
    # The bootstrap takes the sample's spread for the population's. Student's t curve
    # allows for the luck in that. Its degrees of freedom are the effective number of
    # rows, clusters or blocks behind the estimate (Satterthwaite 1946).
    shares = np.bincount(units, weights**2) / (weights @ weights)
    effective_count = 1 / (shares @ shares)
    degrees_of_freedom = min(len(shares) - 2, effective_count)
    low, high = (ends - estimate) * stdtrit(degrees_of_freedom, upper) / ndtri(upper)

    # The rows that matter most can have small residuals by luck, as when a small group
    # sees no rare event. So be at least as wide as the usual formula, unless they are
    # quieter than the other rows by more than two standard errors (Koenker 1981).
    excess = np.mean((shares[units] - shares.mean()) * squares)
    quieter = excess < -2 * shares.std() * squares.std() / np.sqrt(n)
    if effective_count < TOO_FEW or (len(shares) == n and not quieter):
        standard_error = np.sqrt(weights @ weights * squares.sum() / (n - 2))
        usual = stdtrit(n - 2, upper) * standard_error
        low, high = min(low, -usual), max(high, usual)
    return Interval(float(estimate + low), float(estimate + high))


def _resampled_units(
    table: TableLike, n: int, cluster: Any, block_length: Any, *, at_least: int
) -> NDArray[np.intp]:
    """Number each row by what it is drawn with: itself, its cluster or its block."""
    if cluster is not None and block_length is not None:
        raise ValueError(
            "Give cluster or block_length, not both. If each cluster is a series in "
            "time, cluster alone is enough: it keeps each series whole."
        )
    if block_length is not None:
        name = f"To fit {at_least} blocks into {n:,} rows, block_length"
        return np.arange(n) // whole_number(block_length, name, 1, n // at_least)
    units = np.arange(n) if cluster is None else cluster_numbers(table, cluster, n)
    if units.max() + 1 < at_least:
        raise ValueError(
            f"This needs at least {at_least} clusters, and column {cluster!r} has "
            f"{units.max() + 1}. Choose the column that says which group each row "
            "belongs to, or collect more groups."
        )
    return units


def check_new_x(
    fit: Fit, x: str, new_x: ArrayLike, repetitions: int, level: float
) -> Column:
    """Check the options of an interval at `new_x`, and warn of extrapolation."""
    places = as_numbers(np.atleast_1d(new_x), "new_x")
    check_level(level, check_repetitions(repetitions, max(len(fit.xs), len(places))))
    outside = places[(places < fit.xs.min()) | (places > fit.xs.max())]
    if len(outside):
        warnings.warn(
            f"new_x = {outside[0]:.12g} is an extrapolation: column {x!r} runs from "
            f"{fit.xs.min():.12g} to {fit.xs.max():.12g}. The interval assumes that "
            "the line carries on beyond the data, and the data cannot check that.",
            stacklevel=3,
        )
    return places


def one_or_many(intervals: ArrayLike, new_x: ArrayLike) -> Interval:
    """Floats for one new x, and arrays for an array of them."""
    lows, highs = np.transpose(intervals)
    return (
        Interval(lows, highs)
        if np.ndim(new_x)
        else Interval(*map(float, [*lows, *highs]))
    )
