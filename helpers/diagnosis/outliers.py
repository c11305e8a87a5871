"""Outliers: rows further from the trend than chance and the other rows can explain."""

from typing import NamedTuple

import numpy as np

from helpers._validation import Column
from helpers.diagnosis.sample import Mask
from helpers.diagnosis.spread import Spread
from helpers.diagnosis.trend import FAR, Trend, mostly_one_value

# For the whole data set, not for each row.
CHANCE = 0.015
# Rows past the fence are just the thin end of a long tail, unless they hold this
# share of the squared misses or stand apart.
LEAST_SHARE = 0.2
# To stand apart is to be this many times as far out as any other row. The more rows
# there are, the less one of them matters.
LEAST_GAP = {20: 1.0, 200: 1.25, 5_000: 1.75, 100_000: 2.0}
# The SD at one place in a fan is only roughly known.
FAN_ALLOWANCE = 1.4


class Misses(NamedTuple):
    """Every row's miss in SDs, with the trend and the SD measured without that row."""

    studentized: Column
    excused: Mask  # The rows whose miss a curve may explain.
    spare_rows: int
    leverage: Column  # The variance of the trend's height, as a multiple of an error's.
    inflation: float  # 1, or more if the errors are correlated.


def studentize(
    trend: Trend, spread: Spread, inflation: float, excused: Mask, step: float
) -> Misses:
    """Judge each row by the trend of the others and by the spread at its own x."""
    leverage = np.where(trend.used, 1, inflation) * trend.leverage
    scaled = trend._replace(leverage=leverage).scaled / spread.relative
    total = np.sum((trend.misses / spread.relative)[trend.used] ** 2)
    spare = max(trend.spare_rows - 1, 1)
    without = np.where(trend.used, (total - scaled**2) / spare, total / (spare + 1))
    studentized = scaled / np.sqrt(without.clip(trend.noise**2))
    if step:
        # Rounding y can give an SD of half a step, however small it is elsewhere.
        most = np.abs(trend.misses) / (step / 2)
        studentized = studentized.clip(-most, most)
    if spread.found:
        studentized /= FAN_ALLOWANCE
    return Misses(studentized, excused, spare, leverage, inflation)


def fence(rows: int, spare_rows: int) -> float:
    """The studentized residual that healthy data of this size will seldom reach."""
    from scipy.special import stdtrit

    return float(-stdtrit(spare_rows, CHANCE / (2 * rows)))


def find_outliers(misses: Misses, ys: Column) -> Mask:
    """The rows past the fence, if they are enough to matter or stand apart."""
    sizes = np.abs(misses.studentized)
    limit = fence(len(sizes), misses.spare_rows)
    # Skewed errors reach further on one side, by Cornish and Fisher's formula.
    skew = np.sign(misses.studentized) * _clear_skew(misses.studentized[sizes < FAR])
    sizes = np.where(misses.excused, sizes.clip(max=FAR), sizes)
    past = sizes > limit + skew.clip(0) * (limit**2 - 1) / 6
    past &= ~misses.excused
    heavy = np.sum(sizes[past] ** 2) >= LEAST_SHARE * np.sum(sizes**2)
    if heavy and not mostly_one_value(ys):
        return past
    rows, gaps = zip(*LEAST_GAP.items(), strict=True)
    gap = np.interp(np.log(len(sizes)), np.log(rows), gaps)
    ranked = np.append(np.sort(sizes[past])[::-1], sizes[~past].max(initial=0))
    apart = ranked[:-1][ranked[:-1] >= gap * ranked[1:]]
    return past & (sizes >= apart.min(initial=np.inf))


def _clear_skew(values: Column) -> float:
    """The skewness, less as much of it as chance usually brings."""
    if len(values) < 30 or values.std() == 0:
        return 0.0
    skew = np.mean(((values - values.mean()) / values.std()) ** 3)
    return float(np.sign(skew) * max(abs(skew) - np.sqrt(6 / len(values)), 0))
