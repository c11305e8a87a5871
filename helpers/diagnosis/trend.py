"""The line or curve that most rows follow, and the rows too remote to judge by it."""

from typing import NamedTuple

import numpy as np
from scipy.interpolate import CubicSpline

from helpers._validation import SMALLEST, Column, varies
from helpers.diagnosis.sample import Mask
from helpers.quantile_lines import least_loss_line
from helpers.regression import least_squares

FAR = 3.5  # A residual of more SDs than this is set aside while the rest are measured.
NORMAL_MAD, NORMAL_IQR = 0.6745, 1.35  # In SDs.
STRAIGHT = 2  # The knots of a spline that is a line.
MOST_REMOTE_SHARE, MOST_REMOTE_GROUPS = 0.2, 10  # At each end of x.
ISOLATING_GAP = 0.75  # As a share of the range of the other rows.


class Trend(NamedTuple):
    """A least squares fit to the `used` rows, and how it does on every row."""

    knots: int
    used: Mask
    fitted: Column
    residuals: Column
    leverage: Column  # The variance of a fitted value, as a multiple of an error's.
    rounding_error: float

    @property
    def scaled(self) -> Column:
        """The residuals, rescaled so that each has the SD of one error."""
        variance = np.where(self.used, 1 - self.leverage, 1 + self.leverage)
        return self.residuals / np.sqrt(variance.clip(1e-9))


def robust_sd(residuals: Column, tolerated: float = 0) -> float:
    """The SD about 0, by sigma clipping. Nothing up to `tolerated` is clipped."""
    sizes = np.abs(residuals)
    sd = float(np.median(sizes)) / NORMAL_MAD or float(sizes.max())
    for _ in range(3):
        sd = float(np.sqrt(np.mean(sizes[sizes <= max(FAR * sd, tolerated)] ** 2)))
    return sd


def spline_basis(xs: Column, knots: int, used: Mask | slice = slice(None)) -> Column:
    """A natural cubic spline: three knots give one bend, and the ends are straight."""
    if knots == STRAIGHT:
        share = (xs - xs[used].min()) / np.ptp(xs[used])
        return np.column_stack([1 - share, share])
    distinct = np.unique(xs[used])
    places = np.quantile(distinct, np.linspace(0, 1, min(knots, len(distinct))))
    spline = CubicSpline(places, np.eye(len(places)), bc_type="natural")
    inside = xs.clip(places[0], places[-1])
    basis, beyond = spline(inside), xs != inside
    basis[beyond] += spline(inside[beyond], 1) * (xs - inside)[beyond, None]
    return basis


def fit_trend(xs: Column, ys: Column, used: Mask, knots: int) -> Trend:
    """Fit to the used rows, which must hold at least two different values of x."""
    line, basis = least_squares(xs[used], ys[used]), spline_basis(xs, knots, used)
    # Once the basis is orthonormal over the used rows, fitting is a product.
    eigenvalues, eigenvectors = np.linalg.eigh(basis.T * used @ basis)
    kept = eigenvalues > 1e-13 * eigenvalues[-1]
    basis = basis @ (eigenvectors[:, kept] / np.sqrt(eigenvalues[kept]))
    fitted = line.y_mean + basis @ ((ys - line.y_mean) * used @ basis)
    leverage, residuals = np.vecdot(basis, basis), ys - fitted
    rounding = 4 * line.rounding_error + 1e-9 * line.y_deviations.std() + SMALLEST**2
    residuals[np.abs(residuals) <= rounding * np.sqrt(1 + leverage)] = 0
    return Trend(int(kept.sum()), used, fitted, residuals, leverage, float(rounding))


def resistant_trend(
    xs: Column, ys: Column, allowed: Mask, knots: int, tolerated: float = 0
) -> Trend:
    """Fit to the allowed rows, less those far off. Up to `tolerated` is never far."""

    def close(residuals: Column) -> Mask:
        limit = max(FAR * robust_sd(residuals[allowed]), tolerated)
        rows = allowed & (np.abs(residuals) <= limit)
        return rows if rows.sum() >= knots + 6 and varies(xs[rows]) else allowed

    if mostly_one_value(ys):
        return fit_trend(xs, ys, allowed, knots)
    used = allowed
    if knots == STRAIGHT:
        # Least squares is a poor start: a clump of outliers pulls it towards them.
        used = close(ys - least_loss_line(xs[allowed], ys[allowed])(xs))
    for _ in range(4):
        trend = fit_trend(xs, ys, used, knots)
        if np.array_equal(used := close(trend.scaled), trend.used):
            break
    return trend


def mostly_one_value(ys: Column) -> bool:
    """Whether half the rows share one y, so that the rest would all seem wild."""
    return bool(2 * np.unique(ys, return_counts=True)[1].max() >= len(ys))


class Remote(NamedTuple):
    """Rows that a gap in x cuts off from the rest."""

    sides: list[list[Mask]]  # Left, then right: the rows beyond each wide gap.
    near: Mask  # In no remote group.
    isolated: Mask
    outermost: Mask  # Isolated, or beyond one of the last two gaps on its side.


def find_remote(xs: Column) -> Remote:
    """Look for wide gaps from each end of x inwards."""
    left, right, nobody = _beyond_gaps(xs), _beyond_gaps(-xs), np.zeros(len(xs), bool)
    near = ~np.any([nobody, *left, *right], axis=0)
    if near.sum() < 4 or not varies(xs[near]):
        return Remote([[], []], ~nobody, nobody, nobody)
    isolated = nobody.copy()
    for group in left + right:
        rest = xs[~group]
        gap = max(rest.min() - xs[group].max(), xs[group].min() - rest.max())
        isolated |= group & (gap > ISOLATING_GAP * np.ptp(rest))
    outermost = np.any([isolated, *left[:2], *right[:2]], axis=0)
    return Remote([left, right], near, isolated, outermost)


def _beyond_gaps(xs: Column) -> list[Mask]:
    ordered = np.sort(xs)
    gaps, sd = np.diff(ordered), np.ptp(np.quantile(xs, [0.25, 0.75])) / NORMAL_IQR
    if sd == 0:
        return []
    # Whole numbers always have gaps, so a wide one must beat the usual one too.
    wide = gaps > max(sd, 1.5 * np.median(gaps[gaps > 0]))
    last_rows = np.flatnonzero(wide[: int(MOST_REMOTE_SHARE * len(xs))])
    return [xs <= ordered[row] for row in last_rows[:MOST_REMOTE_GROUPS]]
