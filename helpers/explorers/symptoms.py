"""What a residual plot shows, measured, and the rule for calling it plain to see."""

from typing import NamedTuple

import numpy as np

from helpers._validation import Column
from helpers.explorers.words import RANGES
from helpers.leverage import influence_measures
from helpers.regression import correlation, least_squares, summarise_by_range

HEALTHY, CURVE, FAN = "Nothing wrong", "A curve", "Uneven spread"
OUTLIER, INFLUENCE, RUNS = "An outlier", "An influential point", "Correlated errors"
TROUBLES = [HEALTHY, CURVE, FAN, OUTLIER, INFLUENCE, RUNS]


class Symptoms(NamedTuple):
    """Measures of one data set, whose rows are in order of x."""

    means: Column  # Of the residuals in each fifth of the rows.
    sds: Column
    bend: float  # The share of the residuals' variance that a parabola explains.
    s_bend: float  # The same for a cubic, which can also make an S.
    swing: float  # From the lowest of the means to the highest, in residual SDs.
    studentized: Column  # Sizes, largest first.
    cook: float
    leverage: float
    neighbours: float  # The correlation of each residual with the next.
    crossings: int  # How often the next residual is on the other side of 0.


def _explained(xs: Column, misses: Column, degree: int) -> float:
    return np.polyval(np.polyfit(xs, misses, degree), xs).var() / misses.var()


def measure(xs: Column, ys: Column) -> Symptoms:
    misses = least_squares(xs, ys).residuals
    ranges = summarise_by_range(xs, misses, RANGES)
    influence = influence_measures(xs, ys)
    return Symptoms(
        means=ranges["Mean Residual"],
        sds=ranges["SD of Residuals"],
        bend=_explained(xs, misses, 2),
        s_bend=_explained(xs, misses, 3),
        swing=np.ptp(ranges["Mean Residual"]) / misses.std(),
        studentized=np.sort(abs(influence.studentized))[::-1],
        cook=influence.cooks_distance.max(),
        leverage=influence.leverage.max(),
        neighbours=correlation({"a": misses[:-1], "b": misses[1:]}, "a", "b"),
        crossings=int(np.count_nonzero(np.diff(misses > 0))),
    )


def shows_only(trouble: str, s: Symptoms) -> bool:
    """Whether this trouble is plain to see, and no other answer would be fair."""
    straight = s.bend < 0.05
    even = s.sds.max() < 1.7 * s.sds.min()
    unrelated = abs(s.neighbours) < 0.25
    no_outlier = s.studentized[0] < 3
    calm = straight and unrelated and s.swing < 0.9
    lone_miss = s.studentized[0] > 5 and s.studentized[1] < 2.2
    ends = sorted(s.sds[[0, -1]])
    rules = {
        HEALTHY: calm and even and s.studentized[0] < 2.6 and s.cook < 0.25,
        CURVE: s.bend > 0.5 and s.swing > 1.5 and no_outlier and s.cook < 0.5,
        FAN: calm and ends[1] > 3.5 * ends[0] and s.studentized[0] < 3.3,
        OUTLIER: calm and lone_miss and s.cook < 0.5 and s.leverage < 0.1,
        INFLUENCE: s.leverage > 0.5 and s.cook > 5 and s.studentized[1] < 2.6,
        RUNS: s.s_bend < 0.1 and s.neighbours > 0.8 and s.crossings >= 5 and no_outlier,
    }
    return bool(rules[trouble])
