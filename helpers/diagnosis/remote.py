"""Rows that a gap in x cuts off from the rest, where no trend can vouch for them."""

from typing import NamedTuple

import numpy as np

from helpers._validation import Column, varies
from helpers.diagnosis.sample import Mask

LARGEST_GROUP = 0.2
MOST_GROUPS = 10
# A gap this wide, as a share of the range of the other rows, isolates a group.
ISOLATING_GAP = 0.75


class Remote(NamedTuple):
    """Where the rows lie along x."""

    sides: list[list[Mask]]  # Left, then right: the rows beyond each wide gap.
    near: Mask  # In no remote group.
    isolated: Mask
    outermost: Mask  # Isolated, or beyond one of the last two gaps on its side.


def find_remote(xs: Column) -> Remote:
    """Look for wide gaps from each end of x inwards."""
    sides = [_beyond_gaps(xs), _beyond_gaps(-xs)]
    near = ~union([group for side in sides for group in side], len(xs))
    if near.sum() < 4 or not varies(xs[near]):
        sides, near = [[], []], np.ones(len(xs), dtype=bool)
    isolated = union(
        [group for side in sides for group in side if _isolated(xs, group)], len(xs)
    )
    outermost = union([isolated, *sides[0][:2], *sides[1][:2]], len(xs))
    return Remote(sides, near, isolated, outermost)


def union(groups: list[Mask], rows: int) -> Mask:
    """The rows that are in any of the groups."""
    return np.logical_or.reduce([np.zeros(rows, dtype=bool), *groups])


def _beyond_gaps(xs: Column) -> list[Mask]:
    ordered = np.sort(xs)
    gaps = np.diff(ordered)
    low, high = np.quantile(ordered, [0.25, 0.75])
    if low == high:
        return []
    # The middle half of a normal distribution is 1.35 SDs wide. Whole numbers always
    # have gaps, so a wide one must be wider than the usual one too.
    wide = gaps > max((high - low) / 1.35, 1.5 * np.median(gaps[gaps > 0]))
    last_rows = np.flatnonzero(wide[: int(LARGEST_GROUP * len(xs))])
    return [xs <= ordered[row] for row in last_rows[:MOST_GROUPS]]


def _isolated(xs: Column, group: Mask) -> bool:
    rest = xs[~group]
    gap = max(rest.min() - xs[group].max(), xs[group].min() - rest.max())
    return bool(gap > ISOLATING_GAP * np.ptp(rest))
