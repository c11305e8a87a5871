"""Heteroscedasticity: are the misses larger in one range of x than in another?"""

from typing import NamedTuple

import numpy as np

from helpers._validation import Column
from helpers.diagnosis.chance import chance_of_gain
from helpers.diagnosis.sample import Mask, Sample, enough_of
from helpers.diagnosis.trend import STRAIGHT, Trend, typical_size

# For a steady fan, and for a bulge or a waist.
CHANCES = {1: 0.011, 2: 0.004}
# Weaker evidence than it takes to report a fan is enough to excuse its widest rows.
CHANCE_TO_ALLOW = 0.05
# The widest third's SD over the narrowest's. At this ratio a 95% band of one width
# still holds about 92% of the widest third.
LEAST_RATIO = 1.3
# The least that a pattern about a curve must be, as a share of the misses from the
# line. Anything smaller may be no more than a flaw in the curve.
LEAST_SHARE = 0.15


class Band(NamedTuple):
    """A range of x, and the SD of the misses in it."""

    low: float
    high: float
    middle: float
    size: float


class Spread(NamedTuple):
    narrow: Band
    wide: Band
    found: bool
    relative: Column  # Each row's SD over the usual one: all 1 if the spread is even.


def check_spread(sample: Sample, trend: Trend, near: Mask, line_sd: float) -> Spread:
    """Compare the ranks of the misses' sizes with the ranks of x."""
    from scipy.special import ndtri

    xs, misses = sample.xs, trend.scaled
    rows = enough_of(near)
    # Ranks keep a few outliers from passing for a fan. Rounding keeps ties tied.
    sizes = np.abs(misses[rows] / (line_sd or 1)).round(9)
    scores = ndtri((1 + _fractional_ranks(sizes)) / 2)
    places, part = _fractional_ranks(xs[rows]), sample.part(rows)
    powers = np.vander(places, min(3, len(np.unique(places))), increasing=True)
    chances = {
        degree: chance_of_gain(scores, powers[:, :1], powers[:, : 1 + degree], part)
        for degree in CHANCES
    }
    thirds = _bands(xs[near], misses[near], 3, sample.step)
    narrow = min(thirds, key=lambda band: band.size)
    wide = max(thirds, key=lambda band: band.size)
    found = any(chances[degree] < limit for degree, limit in CHANCES.items())
    found = found and _uneven(thirds, line_sd, sample.step)
    if found and trend.knots > STRAIGHT:
        # Where a curve fits badly, neighbours miss it together. In a fan they differ.
        rows = np.flatnonzero(near)[np.argsort(xs[near], kind="stable")]
        steps = np.diff(misses[rows]) / 2**0.5
        found = _uneven(
            _bands(xs[rows[1:]], steps, 3, sample.step), line_sd, sample.step
        )
    relative = np.ones(len(xs))
    if min(chances.values()) < CHANCE_TO_ALLOW and wide.size > 0:
        count = int(np.clip(near.sum() // 40, 3, 20))
        relative = _local_sizes(xs, _bands(xs[near], misses[near], count, sample.step))
    return Spread(narrow, wide, found, relative)


def _uneven(bands: list[Band], line_sd: float, step: float) -> bool:
    least, most = min(band.size for band in bands), max(band.size for band in bands)
    # Rounding y gives an SD of half a step midway between two values, and none at them.
    explained = np.hypot(LEAST_RATIO * least, step / 2)
    return most >= explained and most - least > LEAST_SHARE * line_sd


def _fractional_ranks(values: Column) -> Column:
    """Each value's place from 0 to 1, with ties sharing one."""
    _, which, counts = np.unique(values, return_inverse=True, return_counts=True)
    return ((counts.cumsum() - counts / 2) / len(values))[which]


def _bands(xs: Column, misses: Column, count: int, step: float) -> list[Band]:
    numbers = (_fractional_ranks(xs) * count).astype(int)
    members = (numbers == number for number in np.unique(numbers))
    bands = []
    for rows in members:
        # Where most rows share one rounded y, the next value up or down is not wild.
        size = typical_size(misses[rows], tolerated=1.5 * step)
        bands.append(Band(xs[rows].min(), xs[rows].max(), xs[rows].mean(), size))
    return bands


def _local_sizes(xs: Column, bands: list[Band]) -> Column:
    """Join the bands' SDs, and let a fan go on widening past the last of them."""
    middles = np.array([band.middle for band in bands])
    sizes = np.array([band.size for band in bands])
    usual = np.sqrt(np.mean(sizes**2))
    if len(bands) < 2 or usual == 0:
        return np.ones(len(xs))
    local = np.interp(xs, middles, sizes)
    for end, inner in [(0, len(bands) // 2), (-1, (len(bands) - 1) // 2)]:
        steps = (xs - middles[end]) / (middles[end] - middles[inner])
        local += steps.clip(0) * max(sizes[end] - sizes[inner], 0)
    return np.maximum(local / usual, 0.5)
