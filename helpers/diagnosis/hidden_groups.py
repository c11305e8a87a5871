"""Hidden groups: does the slope within groups differ from that of all the rows?"""

from typing import NamedTuple

import numpy as np
from scipy.special import fdtrc, stdtr

from helpers._validation import Column, varies
from helpers.diagnosis.correlated_errors import intraclass_correlation
from helpers.diagnosis.sample import MOST_GROUPS, Indices, Sample
from helpers.diagnosis.significance import ALPHA_TO_LOOK, MAX_LEVERAGE
from helpers.diagnosis.trend import STRAIGHT, spline_basis
from helpers.regression import Fit, least_squares

ALPHA = 0.004  # Shared among the columns.
# The least change of slope: as a share of the steeper slope, and in SDs of the
# residuals for each SD of x.
LEAST_CHANGE, LEAST_MOVE = 0.25, 0.1
LEAST_GAIN = 0.25  # Separate lines that remove this share of the variance get a look.


class Groups(NamedTuple):
    """What a column of groups does to the regression."""

    found: bool
    gain: float  # The share of the residuals' variance that separate lines remove.
    label: str
    within_slope: float
    residuals: Column  # From a separate line for each group, all scaled to one SD.


def find_groups(sample: Sample, knots: int, inflation: float) -> Groups | None:
    """The column that changes the story most, if any is at least worth a look."""
    if not sample.groups or len(sample.xs) < 6 or not varies(sample.xs):
        return None
    fit, results, tests = least_squares(sample.xs, sample.ys), [], len(sample.groups)
    for label, column in sample.groups.items():
        codes = np.unique(column.codes, return_inverse=True)[1]
        dx, dy = _centred(fit.x_deviations, codes), _centred(fit.y_deviations, codes)
        count = len(sizes := np.bincount(codes))
        testable = len(codes) - count > 3 and dx @ dx > 1e-9 * fit.x_sum_of_squares
        if count < 2 or not testable or not fit.residuals.any():
            continue
        within, few = float(dx @ dy / (dx @ dx)), count <= MOST_GROUPS
        is_reversed = within * fit.slope < -(fit.slope**2) / 2
        if few and not is_reversed and _made_from(fit.ys, codes):
            continue
        p_value = tests * _slopes_p_value(fit, codes, dx, dy, inflation)
        squares = np.bincount(codes, dx**2).clip(1e-12 * (dx @ dx))
        residuals = dy - (np.bincount(codes, dx * dy) / squares)[codes] * dx
        gain, df = 1 - residuals.var() / fit.residuals.var(), len(dx) - 2 * count
        f_ratio = gain / max(1 - gain, 1e-9) * df / (2 * count - 2) / inflation
        separate = df > 0 and tests * fdtrc(2 * count - 2, df, f_ratio) < ALPHA
        if p_value >= ALPHA_TO_LOOK and not (few and separate and gain >= LEAST_GAIN):
            continue
        if knots == STRAIGHT or not _curve_is_enough(fit, codes, knots):
            sds = np.sqrt(np.bincount(codes, residuals**2) / sizes)
            residuals *= residuals.std() / (sds + (sds == 0))[codes] if few else 1
            results.append(Groups(p_value < ALPHA, gain, label, within, residuals))
    return max(results, key=lambda each: each[:2], default=None)


def _slopes_p_value(
    fit: Fit, codes: Indices, dx: Column, dy: Column, inflation: float
) -> float:
    """Hausman's (1978) test of the two slopes, or 1 if they are too close to matter."""
    within, count = float(dx @ dy / (dx @ dx)), codes.max() + 1
    change, residuals = abs(within - fit.slope), dy - within * dx
    least = LEAST_MOVE * fit.residuals.std() / fit.x_deviations.std()
    least = max(least, LEAST_CHANGE * max(abs(within), abs(fit.slope)))
    # To confound the slope, the groups must differ in x as well as in y.
    in_x = intraclass_correlation(fit.x_deviations, codes)
    if change < least or not in_x or in_x.p_value > ALPHA_TO_LOOK:
        return 1
    weights = dx / (dx @ dx) - fit.x_deviations / fit.x_sum_of_squares
    leverage = 1 / np.bincount(codes)[codes] + dx**2 / (dx @ dx)
    scores = weights * residuals / (1 - leverage.clip(0, MAX_LEVERAGE))
    if count > MOST_GROUPS:
        # Many clusters are a sample of clusters, and chance alone can tilt their means.
        residuals += least_squares(fit.xs - dx, fit.ys - dy).residuals
        scores = np.bincount(codes, weights * residuals) / (1 - 2 / count)
    df = count - 2 if count > MOST_GROUPS else len(dx) - count - 1
    error = np.sqrt(inflation * scores @ scores) + 1e-9 * change
    return float(2 * stdtr(df, -change / error))


def _centred(values: Column, codes: Indices) -> Column:
    return values - (np.bincount(codes, values) / np.bincount(codes))[codes]


def _made_from(ys: Column, codes: Indices) -> bool:
    """Whether the groups only cut y into ranges, as "pass" and "fail" cut a mark."""
    ends = [np.quantile(ys[codes == code], [0, 1]) for code in range(codes.max() + 1)]
    gaps = np.diff(np.ravel(sorted(ends, key=min)))[1::2]
    sd = _centred(ys, codes).std()
    touching = (gaps >= 0) & (gaps < sd * (0.3 + 25 / len(ys)))
    return bool(touching.all() or sd <= 1e-9 * ys.std())


def _curve_is_enough(fit: Fit, codes: Indices, knots: int) -> bool:
    """Whether a curve alone has a lower BIC than the groups with a line or a curve."""
    n = len(codes)

    def bic(groups: Indices, knots: int) -> float:
        basis = spline_basis(fit.xs, knots)[:, 1:]
        basis = np.apply_along_axis(_centred, 0, basis, groups)
        dy, count = _centred(fit.y_deviations, groups), groups.max() + 1
        left = dy - basis @ np.linalg.lstsq(basis, dy)[0]
        variance = (left @ left + fit.rounding_error**2) / max(n - count - knots, 1)
        return n * np.log(variance) + (min(count, 30) + knots) * np.log(n)

    return bic(0 * codes, knots) < min(bic(codes, STRAIGHT), bic(codes, knots))
