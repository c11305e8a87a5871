"""Influence: rows far out in x that disagree with the rest and drag the line."""

import numpy as np

from helpers._validation import Column, varies
from helpers.diagnosis.outliers import Misses
from helpers.diagnosis.remote import Remote
from helpers.diagnosis.sample import Mask, Sample
from helpers.leverage import Influence
from helpers.regression import least_squares

# Once for single rows, and once for groups.
CHANCE = 0.008
# As a multiple of the average leverage, 2/n.
HIGH_LEVERAGE = 3
# A row with this leverage sets the slope alone, whatever its y.
TOTAL_LEVERAGE = 0.99
LEAST_COOKS_DISTANCE = 0.25
# A fan excuses a wide miss, but not a pull as great as this.
HUGE_COOKS_DISTANCE = 4
# The least movement of the line that matters, in SDs of the errors.
LEAST_MOVE = 0.02


def find_influence(
    sample: Sample, measures: Influence, misses: Misses, outliers: Mask, remote: Remote
) -> Mask:
    """The rows that move the line, looked for one at a time and in remote groups."""
    leverage = measures.leverage
    # The rows that can do the most harm get most of the allowance for chance.
    allowance = CHANCE * leverage**2 / np.sum(leverage**2)
    suspects = outliers | (_chance(misses.studentized, misses) < allowance)
    suspects |= (measures.cooks_distance > HUGE_COOKS_DISTANCE) & (
        _chance(measures.studentized, misses) < allowance
    )
    suspects &= ~misses.excused
    suspects &= leverage > min(HIGH_LEVERAGE * 2 / len(leverage), 0.7)

    # Rows in a group hide each other: leave out one, and the rest hold the line.
    sides = [[group for group in side if group.sum() > 1] for side in remote.sides]
    for side in filter(None, sides):
        sizes = np.array([_disagreement(group, misses) for group in side])
        if _chance(sizes, misses).min() < CHANCE / sum(map(len, sides)):
            suspects |= side[sizes.argmax()]

    if not _moves_line(sample.xs, sample.ys, suspects):
        suspects[:] = False
    return suspects | (leverage > TOTAL_LEVERAGE)


def _chance(studentized: Column, misses: Misses) -> Column:
    from scipy.special import stdtr

    # Nothing within 2 SDs is unlikely, and most rows are: that saves a lot of time.
    chance, far = np.ones(len(studentized)), np.abs(studentized) > 2
    chance[far] = 2 * stdtr(misses.spare_rows, -np.abs(studentized[far]))
    return chance


def _disagreement(group: Mask, misses: Misses) -> float:
    """The miss that the whole group shares, in SDs of such a miss."""
    sizes = np.where(misses.excused[group], 0, misses.studentized[group])
    shared = max(sizes.min(), -sizes.max(), 0)
    # Its rows' own errors average out, but the error in the trend is common to all.
    leverage = float(np.median(misses.leverage[group]))
    own = min(misses.inflation / group.sum(), 1)
    return float(shared * np.sqrt((1 + leverage) / (own + leverage)))


def _moves_line(xs: Column, ys: Column, rows: Mask) -> bool:
    if not rows.any() or rows.sum() > len(xs) - 3 or not varies(xs[~rows]):
        return False
    everyone, rest = least_squares(xs, ys), least_squares(xs[~rows], ys[~rows])
    moves = everyone.fitted - rest.y_mean - rest.slope * (xs - rest.x_mean)
    least = max(2 * LEAST_COOKS_DISTANCE / len(xs), LEAST_MOVE**2)
    return bool(np.mean(moves**2) > least * np.mean(rest.residuals**2))
