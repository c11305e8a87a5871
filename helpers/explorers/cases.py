"""Simulated data sets that each show one trouble, or none, with the reason."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from helpers._validation import Column
from helpers.explorers.symptoms import (
    CURVE,
    FAN,
    HEALTHY,
    INFLUENCE,
    OUTLIER,
    RUNS,
    Symptoms,
    measure,
    shows_only,
)
from helpers.explorers.words import number
from helpers.regression import least_squares

ROWS = 60
# Every case is scaled to fit the same axes.
LARGEST_RESIDUAL = 18
EVEN = np.linspace(0, 1, ROWS)
CROWDED = EVEN**2.2
FAR_RIGHT = np.append(np.linspace(0, 0.3, 29), 1)
FAR_LEFT = 1 - FAR_RIGHT[::-1]


class Recipe(NamedTuple):
    """Places from 0 to 1, and a function from them and normal noise to errors."""

    trouble: str
    places: Column
    errors: Callable[[Column, Column], Column]
    remark: str


def _wander(noise: Column) -> Column:
    return np.convolve(noise, np.hanning(9), "same") + 0.2 * noise


def _spike(places: Column, noise: Column) -> Column:
    # The largest noise in the middle half of x is as good as a random place.
    chosen = noise == noise[abs(places - 0.5) < 0.25].max()
    return noise + 4 * chosen


RECIPES = {
    "even": Recipe(HEALTHY, EVEN, lambda u, z: z, "Small clumps and gaps are chance."),
    "few": Recipe(
        HEALTHY, EVEN[::2], lambda u, z: z, "Few points always look a little ragged."
    ),
    "crowded": Recipe(
        HEALTHY,
        CROWDED,
        lambda u, z: z,
        "The left has more points, which is not the same as more spread.",
    ),
    "far on the line": Recipe(
        HEALTHY,
        FAR_RIGHT,
        lambda u, z: z,
        "The far point has leverage, but it agrees with the others.",
    ),
    "U": Recipe(CURVE, EVEN, lambda u, z: z + 20 * (u - 0.5) ** 2, "They make a U."),
    "arch": Recipe(
        CURVE, EVEN, lambda u, z: z - 16 * (u - 0.5) ** 2, "They make an arch."
    ),
    "plateau": Recipe(
        CURVE,
        EVEN,
        lambda u, z: z - 14 * np.exp(-4 * u),
        "They climb quickly and then sink slowly, as a logarithm's would.",
    ),
    "widening": Recipe(
        FAN, EVEN, lambda u, z: z * (0.1 + u), "The fan opens to the right."
    ),
    "narrowing": Recipe(
        FAN, EVEN, lambda u, z: z * (1.1 - u), "The fan opens to the left."
    ),
    "late fan": Recipe(
        FAN, EVEN, lambda u, z: z * 7**u, "The spread grows slowly, then quickly."
    ),
    "high point": Recipe(OUTLIER, EVEN, _spike, "It is far above the line."),
    "low point": Recipe(
        OUTLIER, EVEN, lambda u, z: -_spike(u, z), "It is far below the line."
    ),
    "far right": Recipe(
        INFLUENCE,
        FAR_RIGHT,
        lambda u, z: z - 14 * (u == 1),
        "It pulls its end of the line down.",
    ),
    "far left": Recipe(
        INFLUENCE,
        FAR_LEFT,
        lambda u, z: z + 14 * (u == 0),
        "It pulls its end of the line up.",
    ),
    "waves": Recipe(
        RUNS, EVEN, lambda u, z: _wander(z), "No single bend would follow them."
    ),
    "drift": Recipe(
        RUNS, EVEN, lambda u, z: z.cumsum(), "Each error starts from the one before."
    ),
}


class Case(NamedTuple):
    """A data set in order of x, its trouble, and why that is the answer."""

    xs: Column
    ys: Column
    trouble: str
    reason: str


def make_case(name: str, rng: np.random.Generator) -> Case:
    """Follow a recipe again and again until `shows_only` accepts the result."""
    trouble, places, errors, remark = RECIPES[name]
    while True:
        xs = np.sort(0.15 + 9.7 * places + rng.uniform(-0.08, 0.08, len(places)))
        misses = least_squares(xs, errors(places, rng.normal(size=len(xs)))).residuals
        slope = rng.choice([-1, 1]) * rng.uniform(2, 6)
        ys = 50 + slope * (xs - 5) + LARGEST_RESIDUAL * misses / abs(misses).max()
        symptoms = measure(xs, ys)
        if shows_only(trouble, symptoms):
            return Case(xs, ys, trouble, _reason(trouble, remark, xs, ys, symptoms))


def _reason(trouble: str, remark: str, xs: Column, ys: Column, s: Symptoms) -> str:
    fitted = least_squares(xs, ys)
    far, worst = abs(fitted.x_deviations).argmax(), abs(fitted.residuals).argmax()
    without = least_squares(np.delete(xs, far), np.delete(ys, far))
    first, middle, last = (number(mean, 1) for mean in s.means[::2])
    return {
        HEALTHY: "The residuals stay level, their SD stays between "
        f"{number(s.sds.min(), 1)} and {number(s.sds.max(), 1)} from one fifth of the "
        f"rows to the next, and none stands apart. {remark}",
        CURVE: f"The residuals average {first} on the left, {middle} in the middle "
        f"and {last} on the right. {remark} A line is the wrong shape (chapter 2).",
        FAN: f"The residuals stay centred on 0, but their SD is {number(s.sds[0], 1)} "
        f"on the left and {number(s.sds[-1], 1)} on the right. {remark} One error bar "
        "cannot serve both ends (chapter 3).",
        OUTLIER: f"The point at x = {number(xs[worst], 1)} has a residual of "
        f"{number(fitted.residuals[worst], 1)}, and no other is beyond "
        f"{number(np.sort(abs(fitted.residuals))[-2], 1)} either way. {remark} Near "
        "the middle of x it hardly tilts the line, but it needs explaining "
        "(chapter 6).",
        INFLUENCE: f"One point stands alone at x = {number(xs[far], 1)}. {remark} The "
        f"slope is {number(fitted.slope, 1)} with it and {number(without.slope, 1)} "
        "without, so the other points' residuals tilt (chapter 7).",
        RUNS: f"The residuals cross 0 only {s.crossings} times, where independent "
        f"errors would cross about {len(xs) // 2} times. {remark} Neighbours miss "
        "together, so intervals will be too narrow (chapter 8).",
    }[trouble]
