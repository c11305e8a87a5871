"""Outliers: rows further from the trend than chance and the other rows can explain."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.special import stdtr

from helpers._validation import Column
from helpers.diagnosis.heteroscedasticity import Spread
from helpers.diagnosis.non_normal_errors import Shape
from helpers.diagnosis.sample import Mask
from helpers.diagnosis.trend import FAR, Trend

ALPHA = 0.015  # For the whole data set, by Bonferroni's correction.
# Given any sign of a long tail, the gap to the next row must be unlikely in one.
TAIL_ALPHA, GAP_ALPHA, TAIL_ROWS, MOST_GAPS = 0.05, 0.03, 12, 20
# An outlier must be this many times as far out as the next row. The more rows there
# are for each outlier, the less it matters.
LEAST_RATIO = {20: 1.0, 200: 1.25, 5_000: 1.75, 100_000: 2.0}
FAN_ALLOWANCE = 1.4  # The SD at one place in a fan is only roughly known.


class Studentized(NamedTuple):
    """Every residual in SDs, with the trend and the SD measured without that row."""

    values: Column
    excused: Mask  # The rows whose residual a curve may explain.
    df: int
    leverage: Column
    inflation: float  # 1, or more if the errors are correlated.

    def p_values(self, values: Column) -> Column:
        # Nothing within 2 SDs is unlikely, and most rows are: that saves much time.
        result, far = np.ones(len(values)), np.abs(values) > 2
        result[far] = 2 * stdtr(self.df, -np.abs(values[far]))
        return result

    def beyond(self, alpha: float) -> Mask:
        """The rows that fail the Bonferroni outlier test (Cook and Weisberg 1982)."""
        return (self.p_values(self.values) < alpha / len(self.values)) & ~self.excused


def studentize(
    trend: Trend, spread: Spread, inflation: float, excused: Mask, step: float
) -> Studentized:
    """Judge each row by the trend of the others and by the spread at its own x."""
    leverage = np.where(trend.used, 1, inflation) * trend.leverage
    scaled = trend._replace(leverage=leverage).scaled / spread.relative_sd
    total = np.sum((trend.residuals / spread.relative_sd)[trend.used] ** 2)
    df = max(int(trend.used.sum()) - trend.knots - 1, 1)
    variance = np.where(trend.used, (total - scaled**2) / df, total / (df + 1))
    values = scaled / np.sqrt(variance.clip(trend.rounding_error**2))
    if step:
        # Rounding y can give an SD of half a step, however small it is elsewhere.
        most = np.abs(trend.residuals) / (step / 2)
        values = values.clip(-most, most)
    values /= FAN_ALLOWANCE if spread.found else 1
    return Studentized(values, excused, df, leverage, inflation)


def find_outliers(studentized: Studentized, shape: Callable[[Mask], Shape]) -> Mask:
    """The rows that fail the test and stand apart. `shape` is that of chosen rows."""
    sizes, beyond = np.abs(studentized.values), studentized.beyond(ALPHA)
    sizes = np.where(studentized.excused, sizes.clip(max=FAR), sizes)
    ranked, (rows, ratios) = (
        np.sort(sizes)[::-1],
        zip(*LEAST_RATIO.items(), strict=True),
    )
    counts = np.arange(min(beyond.sum(), len(sizes) - 2), 0, -1)
    least = np.interp(np.log(len(sizes) / counts), np.log(rows), ratios)
    for count in counts[ranked[counts - 1] >= least * ranked[counts]][:MOST_GAPS]:
        rest, top = sizes < ranked[count - 1], ranked[: count + TAIL_ROWS + 1]
        # In an exponential tail these spacings share one distribution (Rényi 1953).
        # Errors that are clearly not normal may have a Pareto tail, whose log is one.
        top = np.log(top + 1e-9) if shape(rest).found else top
        spacings = -np.diff(top) * np.arange(1, len(top))
        gap, tail = spacings[count - 1], spacings[count:]
        p_value = (tail.sum() / (tail.sum() + gap) if gap else 1) ** len(tail)
        if p_value < GAP_ALPHA / count or shape(sizes >= 0).p_value > TAIL_ALPHA:
            return beyond & ~rest
    return np.zeros(len(sizes), dtype=bool)
