"""Nonlinearity: does a smooth curve fit much better than the line?"""

import numpy as np

from helpers._validation import Column, varies
from helpers.diagnosis.sample import Mask, Sample, enough_of
from helpers.diagnosis.significance import ALPHA_TO_LOOK, nested_p_value
from helpers.diagnosis.trend import (
    STRAIGHT,
    Remote,
    Trend,
    fit_trend,
    resistant_trend,
    robust_sd,
    spline_basis,
)
from helpers.regression import least_squares

ALPHAS = {3: 0.012, 6: 0.003, 13: 0.001}  # By knots: one bend, a few, and many.
LENIENCE = 3  # How much larger the p-value may be without the doubtful rows.
# The typical gap between curve and line, in SDs of the errors. Ignoring a gap of
# this size makes the typical prediction error 2% larger.
LEAST_GAP = 0.2
# HC3 has little power in a dozen rows, so a glaring curve needs only the F test.
GLARING_GAP, GLARING_ALPHA = 1.5, 0.005
KNOTS = (3, 4, 6, 9, 13)


def find_curve(
    sample: Sample, line: Trend, remote: Remote, relative_sd: Column
) -> tuple[Trend | None, bool]:
    """The curve that the rows follow, if any, and whether one is suspected.

    A few stray rows can fake a bend. So rows far off the line do not count, and the
    bend must still show without the outermost.
    """

    def test(allowed: Mask, knots: int, robust: bool = True) -> tuple[float, float]:
        rows = enough_of(allowed)
        part, sds = sample.part(rows), relative_sd[rows, None]
        residuals = least_squares(part.xs, part.ys).residuals
        straight, bent = (spline_basis(part.xs, k) / sds for k in (STRAIGHT, knots))
        p_value = nested_p_value(residuals / sds[:, 0], straight, bent, part, robust)
        if p_value > LENIENCE * ALPHAS[3]:
            return p_value, 0  # Its size cannot matter, and takes time to measure.
        curve = fit_trend(part.xs, residuals, np.ones(len(rows), bool), knots)
        noise = curve.residuals.std() + curve.rounding_error
        return p_value, float(curve.fitted.std() / noise)

    following = line.used | _turning_away(sample.xs, line, remote.near)
    trusted = following | ~(remote.near | remote.outermost)
    plausible = following | ~(remote.near | remote.isolated)
    p_value, gap = test(trusted, 4, robust=False)
    glaring = p_value < GLARING_ALPHA and gap > GLARING_GAP
    for knots, alpha in ALPHAS.items():
        if trusted.sum() < max(5, 6 * (knots - 3)):
            break
        p_value, gap = test(trusted, knots, robust=not glaring)
        if p_value >= LENIENCE * alpha:
            continue
        if p_value >= alpha or gap < LEAST_GAP:
            p_value, gap = test(plausible, knots, robust=not glaring)
        if p_value < alpha and gap >= LEAST_GAP:
            curve = _simplest_curve(sample, line, ~remote.outermost)
            if _bends_with_every_row(sample, curve, ~remote.isolated):
                return curve, True
    # An outlier can hide a bend, and be far off only when it is measured from one.
    close = resistant_trend(sample.xs, sample.ys, ~remote.isolated, 3).used
    p_value, gap = test(close, 3, robust=len(close) > 50 and varies(relative_sd))
    return None, p_value < ALPHA_TO_LOOK and gap >= LEAST_GAP


def explained_by_curve(xs: Column, line: Trend, curve: Trend, remote: Remote) -> Mask:
    """The rows whose residual may be the curve's fault, for its shape is a guess."""
    bend, residuals = curve.fitted - line.fitted, curve.residuals
    low, high = np.quantile(xs[remote.near], [0.025, 0.975])
    at_an_end = (xs <= low) | (xs >= high)
    if bend[curve.used].std() < 0.5 * residuals[curve.used].std():
        at_an_end &= ~remote.isolated  # A slight bend does not excuse a far-off row.
    bends_further = at_an_end & (line.residuals * bend > 0)
    # Close to other rows, the guess cannot be out by more than a few times.
    bends_further &= ~remote.near | (np.abs(residuals) < 3 * np.abs(bend))
    # Where a curve fits badly, neighbours share a residual. A stray row is alone.
    rows = np.flatnonzero(curve.used)[np.argsort(xs[curve.used], kind="stable")]
    shared = ~curve.used * np.interp(xs, xs[rows], residuals[rows])
    own = np.minimum(np.abs(residuals), np.abs(residuals - shared))
    limit = np.maximum(2 * robust_sd(line.residuals[remote.near]), np.abs(bend))
    return bends_further | (own < limit)


def _bends_with_every_row(sample: Sample, curve: Trend, rows: Mask) -> bool:
    """Whether some bend is left once the rows that were set aside are put back."""
    residuals = least_squares(sample.xs[rows], sample.ys[rows]).residuals
    bend = fit_trend(sample.xs[rows], residuals, rows[rows], curve.knots).fitted
    return bool(bend.std() >= LEAST_GAP / 2 * curve.residuals[curve.used].std())


def _turning_away(xs: Column, line: Trend, near: Mask) -> Mask:
    """Runs of far rows at an end of x, each further off than the last: a sharp bend."""
    turning = np.zeros(len(xs), bool)
    order = np.flatnonzero(near)[np.argsort(xs[near], kind="stable")]
    for inwards in (order, order[::-1]):
        run = inwards[: line.used[inwards].argmax()]
        sizes = line.residuals[run] * np.sign(line.residuals[inwards[0]])
        turning[run] = len(run) > 1 and (np.diff(sizes, append=0) < 0).all()
    return turning


def _simplest_curve(sample: Sample, line: Trend, allowed: Mask) -> Trend:
    """The curve with the least BIC (Schwarz 1978)."""
    rows = enough_of(allowed)
    xs, ys = sample.xs[rows], sample.ys[rows]
    choices = [knots for knots in KNOTS if knots <= max(3, len(rows) / 5)]
    # On precise data the ends fit worst, and are still part of the curve.
    tolerated = 2 * robust_sd(line.residuals[rows])
    used = resistant_trend(xs, ys, allowed[rows], choices[-1], tolerated).used

    def bic(knots: int) -> float:
        curve = fit_trend(xs, ys, used, knots)
        squares = np.sum(curve.residuals[used] ** 2) + curve.rounding_error**2
        return used.sum() * np.log(squares) + curve.knots * np.log(used.sum())

    best = min(choices, key=bic)
    return resistant_trend(sample.xs, sample.ys, allowed, best, tolerated)
