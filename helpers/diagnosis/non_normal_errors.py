"""Non-normal errors: skew, heavy tails, and kinds of y that rule normal errors out."""

from typing import NamedTuple

import numpy as np
from scipy.special import ndtr
from scipy.stats import lmoment

from helpers._validation import Column

ALPHA, FEWEST_ROWS = 0.003, 15
NORMAL_L_KURTOSIS = 0.1226
# The least departures that matter: those of a gamma distribution with shape 10, and
# of Student's t with 7 degrees of freedom.
LEAST_L_SKEWNESS, LEAST_EXCESS = 0.1, 0.045
# The shares of rows at a limit of y that are worth a look, and that are a finding.
CAPPED_SHARE, HEAVILY_CAPPED_SHARE = 0.02, 0.1


class Shape(NamedTuple):
    name: str = ""  # "right", "left", "heavy", "binary", "capped", or "" for normal.
    p_value: float = 1

    @property
    def found(self) -> bool:
        return self.p_value < ALPHA


def check_shape(residuals: Column, inflation: float) -> Shape:
    """Test the L-moments (Hosking 1990), without the most extreme residual."""
    n = len(residuals) / inflation
    if n < FEWEST_ROWS:
        return Shape()
    others = np.delete(residuals, np.abs(residuals).argmax())
    skewness, kurtosis = lmoment(others, [3, 4]) if np.ptp(others) else (0, 0)
    # Their variances for normal data: Harri and Coble (2011).
    skew_p = 2 * ndtr(-abs(skewness) / np.sqrt(0.1866 / n + 0.8 / n**2))
    excess = kurtosis - NORMAL_L_KURTOSIS
    tails_p = ndtr(-excess / np.sqrt(0.0883 / n + 0.68 / n**2 + 4.9 / n**3))
    skew = Shape("right" if skewness > 0 else "left", skew_p)
    skew = skew if abs(skewness) >= LEAST_L_SKEWNESS else Shape()
    if skew.found or skew.p_value <= tails_p or excess < LEAST_EXCESS:
        return skew
    return Shape("heavy", tails_p)


def shape_of_y(ys: Column) -> Shape:
    """Whether y has only two values, or piles up at a limit."""
    levels, counts = np.unique(ys, return_counts=True)
    if len(levels) == 2 and counts.min() > 1:
        return Shape("binary", 0)
    if (limit := find_limit(ys)) is not None:
        heavily = np.mean(ys == limit) >= HEAVILY_CAPPED_SHARE
        return Shape("capped", 0 if heavily else ALPHA)
    return Shape()


def find_limit(ys: Column) -> float | None:
    """The largest or smallest y, if far more rows have it than the next values."""
    levels, counts = np.unique(ys, return_counts=True)
    for end, beside in [(-1, counts[-6:-1]), (0, counts[1:6])]:
        least = max(5, CAPPED_SHARE * len(ys), 4 * beside.max(initial=0))
        if len(levels) > 5 and counts[end] >= least:
            return float(levels[end])
    return None


def looks_like_counts(ys: Column) -> bool:
    """Whether y holds whole numbers that are small and start at 0 or 1."""
    is_whole = not (ys % 1).any() and len(np.unique(ys)) > 2
    starts_low = ys.min() == 0 or (ys.min() == 1 and ys.max() > 10)  # Not a rating.
    return bool(is_whole and starts_low and np.median(ys) < 30)
