"""Influence: rows far out in x that disagree with the rest and move the line."""

import numpy as np

from helpers._validation import Column, varies
from helpers.diagnosis.outliers import Studentized
from helpers.diagnosis.sample import Mask
from helpers.diagnosis.trend import Remote
from helpers.leverage import Influence
from helpers.regression import Fit, least_squares

ALPHA = 0.008  # Once for single rows, and once for groups.
HIGH_LEVERAGE = 3  # As a multiple of the average leverage, 2/n.
TOTAL_LEVERAGE = 0.99  # Such a row sets the slope alone, whatever its y.
# Cook's distances: the least for a finding, the most that goes unnamed, and the most
# that a fan can excuse.
LEAST_COOKS, LARGE_COOKS, HUGE_COOKS = 0.25, 1, 4
LEAST_MOVE = 0.02  # Of the line, in SDs of the errors.


def find_influence(
    fit: Fit, measures: Influence, residuals: Studentized, strays: Mask, remote: Remote
) -> Mask:
    """The rows that move the line, looked for one at a time and in remote groups."""
    leverage, p_values = measures.leverage, residuals.p_values
    # Weighted Bonferroni: the rows that can do the most harm get most of the alpha.
    alphas = ALPHA * leverage**2 / np.sum(leverage**2)
    huge = measures.cooks_distance > HUGE_COOKS
    suspects = strays | (p_values(residuals.values) < alphas)
    suspects |= huge & (p_values(measures.studentized) < alphas)
    suspects &= ~residuals.excused
    suspects &= leverage > min(HIGH_LEVERAGE * 2 / len(leverage), 0.7)

    # Rows in a group mask each other: leave out one, and the rest hold the line.
    sides = [[group for group in side if group.sum() > 1] for side in remote.sides]
    for side in filter(None, sides):
        sizes = np.array([_shared_residual(group, residuals) for group in side])
        if p_values(sizes).min() < ALPHA / sum(map(len, sides)):
            suspects |= side[sizes.argmax()]
    return (suspects & _moves_line(fit, suspects)) | (leverage > TOTAL_LEVERAGE)


def _shared_residual(group: Mask, residuals: Studentized) -> float:
    """The residual that the whole group shares, in SDs of such a residual."""
    sizes: Column = np.where(residuals.excused[group], 0, residuals.values[group])
    shared = max(sizes.min(), -sizes.max(), 0)
    # Its rows' own errors average out, but the error in the trend is common to all.
    leverage = float(np.median(residuals.leverage[group]))
    own = min(residuals.inflation / group.sum(), 1)
    return float(shared * np.sqrt((1 + leverage) / (own + leverage)))


def _moves_line(fit: Fit, rows: Mask) -> bool:
    if not rows.any() or rows.sum() > len(rows) - 3 or not varies(fit.xs[~rows]):
        return False
    rest = least_squares(fit.xs[~rows], fit.ys[~rows])
    moves = fit.fitted - rest.y_mean - rest.slope * (fit.xs - rest.x_mean)
    least = max(2 * LEAST_COOKS / len(rows), LEAST_MOVE**2)
    return bool(np.mean(moves**2) > least * np.mean(rest.residuals**2))
