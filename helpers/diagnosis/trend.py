"""The line or smooth curve that most of the rows follow."""

from typing import NamedTuple

import numpy as np

from helpers._validation import SMALLEST, Column, varies
from helpers.diagnosis.sample import Mask
from helpers.quantile_lines import least_loss_line
from helpers.regression import least_squares

# A miss of more than this many SDs is set aside while the rest are measured.
FAR = 3.5
# The median size of a normal error, in SDs.
MEDIAN_MISS = 0.6745
STRAIGHT = 2


class Trend(NamedTuple):
    """A least squares fit to the `used` rows, and how it does on every row."""

    knots: int
    used: Mask
    heights: Column
    misses: Column
    leverage: Column  # The variance of the height, as a multiple of an error's.
    noise: float  # The size of miss that rounding alone could cause.

    @property
    def scaled(self) -> Column:
        """The misses, rescaled so that each has the SD of one error."""
        variance = np.where(self.used, 1 - self.leverage, 1 + self.leverage)
        return self.misses / np.sqrt(variance.clip(1e-9))

    @property
    def spare_rows(self) -> int:
        """The degrees of freedom that are left for measuring the spread."""
        return int(self.used.sum()) - self.knots


def typical_size(misses: Column, tolerated: float = 0) -> float:
    """The SD of the misses about 0, leaving out wild ones beyond `tolerated`."""
    sizes = np.abs(misses)
    size = float(np.median(sizes)) / MEDIAN_MISS or float(sizes.max())
    for _ in range(3):
        size = float(np.sqrt(np.mean(sizes[sizes <= max(FAR * size, tolerated)] ** 2)))
    return size


def shapes(xs: Column, used: Mask, knots: int) -> Column:
    """Columns that add up to any smooth curve with this many knots: a natural spline.

    Two knots give a straight line and three give one bend. Past the last knots the
    curve carries straight on.
    """
    from scipy.interpolate import CubicSpline

    if knots == STRAIGHT:
        share = (xs - xs[used].min()) / np.ptp(xs[used])
        return np.column_stack([1 - share, share])
    distinct = np.unique(xs[used])
    places = np.quantile(distinct, np.linspace(0, 1, min(knots, len(distinct))))
    spline = CubicSpline(places, np.eye(len(places)), bc_type="natural")
    inside = xs.clip(places[0], places[-1])
    columns = spline(inside)
    beyond = xs != inside
    columns[beyond] += spline(inside[beyond], 1) * (xs - inside)[beyond, None]
    return columns


def fit_trend(xs: Column, ys: Column, used: Mask, knots: int) -> Trend:
    """Fit to the used rows, which must hold at least two different values of x."""
    line = least_squares(xs[used], ys[used])
    columns = shapes(xs, used, knots)
    # In these units the used columns are at right angles, and fitting is a product.
    sizes, directions = np.linalg.eigh(columns.T * used @ columns)
    real = sizes > 1e-13 * sizes[-1]
    columns = columns @ (directions[:, real] / np.sqrt(sizes[real]))
    heights = line.y_mean + columns @ ((ys - line.y_mean) * used @ columns)
    leverage = np.einsum("ij,ij->i", columns, columns)
    noise = 4 * line.rounding_error + 1e-9 * line.y_deviations.std() + SMALLEST
    misses = ys - heights
    misses[np.abs(misses) <= noise * np.sqrt(1 + leverage)] = 0
    return Trend(int(real.sum()), used, heights, misses, leverage, float(noise))


def resistant_trend(
    xs: Column, ys: Column, allowed: Mask, knots: int, tolerated: float = 0
) -> Trend:
    """Fit to the allowed rows, less those that are far from the trend of the rest.

    A miss of up to `tolerated` never counts as far.
    """
    if mostly_one_value(ys):
        return fit_trend(xs, ys, allowed, knots)
    used = allowed
    if knots == STRAIGHT:
        # Least squares is a poor start: a clump of outliers pulls it towards them.
        misses = ys - least_loss_line(xs[allowed], ys[allowed])(xs)
        used = _near(xs, misses, allowed, knots, tolerated)
    trend = fit_trend(xs, ys, used, knots)
    for _ in range(3):
        used = _near(xs, trend.scaled, allowed, knots, tolerated)
        if np.array_equal(used, trend.used):
            break
        trend = fit_trend(xs, ys, used, knots)
    return trend


def mostly_one_value(ys: Column) -> bool:
    """Whether half the rows share one y, so that the rest would all seem wild."""
    return bool(2 * np.unique(ys, return_counts=True)[1].max() >= len(ys))


def _near(xs: Column, misses: Column, allowed: Mask, knots: int, least: float) -> Mask:
    near = allowed & (np.abs(misses) <= max(FAR * typical_size(misses[allowed]), least))
    enough = near.sum() >= knots + 6 and varies(xs[near])
    return near if enough else allowed
