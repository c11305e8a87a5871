"""Heteroscedasticity: are the residuals larger in one range of x than in another?"""

from typing import NamedTuple

import numpy as np
from scipy.special import ndtri
from scipy.stats import rankdata

from helpers._validation import Column
from helpers.diagnosis.sample import Indices, Mask, Sample, enough_of
from helpers.diagnosis.significance import ALPHA_TO_LOOK, nested_p_value
from helpers.diagnosis.trend import robust_sd

ALPHAS = {1: 0.011, 2: 0.004}  # By degree: a steady fan, and a bulge or a waist.
ALPHA_TO_ALLOW = 0.05  # Enough to excuse the large residuals at the wide end.
# The widest third's SD over the narrowest's. At this ratio a 95% band of one width
# still holds about 92% of the widest third.
LEAST_RATIO = 1.3
# A pattern about a curve may be only a flaw in the curve, unless it is this large as
# a share of the residuals from the line.
LEAST_SHARE = 0.15
LEAST_RELATIVE_SD = 0.5
FEWEST_ROWS_IF_CURVED = 25  # In fewer, a bend at one end passes for a fan.


class Spread(NamedTuple):
    found: bool
    suspected: bool
    relative_sd: Column  # Each row's SD over the usual one: all 1 if they are even.


def check_spread(
    sample: Sample, residuals: Column, near: Mask, line_sd: float, curved: bool
) -> Spread:
    """Test the sizes of the residuals against x, in the rows that are not remote."""
    xs, tolerated = sample.xs, 1.5 * sample.step  # The next rounded y is never wild.

    def test(rows: Indices, values: Column) -> tuple[dict[int, float], bool]:
        # Normal scores (Fligner and Killeen 1976) keep a few outliers from passing
        # for a fan. Rounding keeps ties tied.
        sizes = np.abs(values - np.median(values)) / (line_sd or 1)
        scores = ndtri((1 + _ranks(sizes.round(9))) / 2)
        ranks, part = _ranks(xs[rows]), sample.part(rows)
        powers = np.vander(ranks, min(3, len(np.unique(ranks))), increasing=True)
        p_values = {
            degree: nested_p_value(scores, powers[:, :1], powers[:, : 1 + degree], part)
            for degree in ALPHAS
        }
        sds = [robust_sd(values[each], tolerated) for each in bands(xs[rows], 3)]
        # Rounding y gives an SD of half a step between two values, and none at them.
        explained = np.hypot(LEAST_RATIO * min(sds), sample.step / 2)
        return p_values, max(sds) >= explained and np.ptp(sds) > LEAST_SHARE * line_sd

    rows = enough_of(near)
    p_values, uneven = test(rows, residuals[rows])
    least = min(p_values.values())
    if uneven and curved and least < ALPHA_TO_LOOK:
        # Neighbours share the error of a badly fitted curve, so their differences
        # are free of it (Rice 1984). A real fan shows in them too.
        rows = rows[np.argsort(xs[rows], kind="stable")]
        confirmation, uneven = test(rows[1:], np.diff(residuals[rows]) / 2**0.5)
        uneven = uneven and min(confirmation.values()) < ALPHA_TO_ALLOW
    found = uneven and any(p_values[degree] < ALPHAS[degree] for degree in ALPHAS)
    found = found and (not curved or len(rows) >= FEWEST_ROWS_IF_CURVED)
    relative_sd = np.ones(len(xs))
    if least < ALPHA_TO_ALLOW:
        members = bands(xs[near], int(np.clip(near.sum() // 40, 3, 20)))
        middles = np.array([xs[near][each].mean() for each in members])
        sds = np.array(
            [robust_sd(residuals[near][each], tolerated) for each in members]
        )
        if len(sds) > 1 and sds.any():
            relative_sd = _interpolate(xs, middles, sds / np.sqrt(np.mean(sds**2)))
    return Spread(bool(found), bool(uneven and least < ALPHA_TO_LOOK), relative_sd)


def bands(xs: Column, count: int) -> list[Indices]:
    """The rows in each of about `count` ranges of x. Rows that tie stay together."""
    numbers = (_ranks(xs) * count).astype(int)
    return [np.flatnonzero(numbers == number) for number in np.unique(numbers)]


def _ranks(values: Column) -> Column:
    return (rankdata(values) - 0.5) / len(values)


def _interpolate(xs: Column, middles: Column, sds: Column) -> Column:
    """Join the bands' SDs, and let a fan go on widening past the last of them."""
    local = np.interp(xs, middles, sds)
    for end, inner in [(0, len(sds) // 2), (-1, (len(sds) - 1) // 2)]:
        steps = (xs - middles[end]) / (middles[end] - middles[inner])
        local += steps.clip(0) * max(sds[end] - sds[inner], 0)
    return np.maximum(local, LEAST_RELATIVE_SD)
