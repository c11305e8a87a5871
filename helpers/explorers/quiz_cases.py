"""Simulated data sets that show known troubles, or none, and the reason to give."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.special import log_ndtr

from helpers._validation import Column
from helpers.explorers import quiz_rules as rules
from helpers.explorers.quiz_rules import CURVE, FAN, OUTLIER, RUNS, SKEW, Case
from helpers.plots import format_number
from helpers.regression import least_squares

# Every case is scaled to fit the same axes.
LARGEST_RESIDUAL = 18
EVEN, MANY = np.linspace(0, 1, 60), np.linspace(0, 1, 100)
FAR_RIGHT = np.append(np.linspace(0, 0.3, 29), 1)
FARTHER = np.append(np.linspace(0, 0.15, 29), 1)
FITS = "The far point has leverage, but fits the others."
number = partial(format_number, decimals=1)


class Recipe(NamedTuple):
    """A function from places (0 to 1) and normal noise to errors, and what to say."""

    errors: Callable[[Column, Column], Column]
    remark: str
    places: Column = EVEN


def _noise(places: Column, noise: Column) -> Column:
    return noise


def _spike(places: Column, noise: Column, size: float = 4) -> Column:
    # The largest noise in the middle half of x is as good as a random place.
    return noise + size * (noise == noise[abs(places - 0.5) < 0.25].max())


def _waves(places: Column, noise: Column) -> Column:
    return np.convolve(noise, np.hanning(9), "same") + 0.2 * noise


def _skewed(places: Column, noise: Column) -> Column:
    return -log_ndtr(-noise)  # Turns normal noise into exponential noise.


def _groups(places: Column, noise: Column, link: float) -> Column:
    """Two groups. With a `link` to x, the upper one is more common on the right."""
    # The noise in reverse order serves as a second, independent draw.
    return noise + 9 * (noise[::-1] + link * (places - 0.5) > 0)


RECIPES = {
    rules.HEALTHY: [
        Recipe(_noise, "Small clumps and gaps come from chance.", MANY),
        Recipe(_noise, "With few points, a plot always looks uneven.", EVEN[::2]),
        Recipe(_noise, "The left has more points, but not more spread.", EVEN**2.2),
        Recipe(_noise, FITS, FAR_RIGHT),
    ],
    CURVE: [
        Recipe(lambda u, z: z + 20 * (u - 0.5) ** 2, "The plot is a U."),
        Recipe(lambda u, z: z - 16 * (u - 0.5) ** 2, "The U is upside down."),
        Recipe(lambda u, z: z - 14 * np.exp(-4 * u), "The bend is mostly on the left."),
    ],
    FAN: [
        Recipe(lambda u, z: z * (0.1 + u), "The fan opens to the right."),
        Recipe(lambda u, z: z * (1.1 - u), "The fan opens to the left."),
        Recipe(lambda u, z: z * 7**u, "The spread grows slowly, then quickly.", MANY),
    ],
    OUTLIER: [
        Recipe(_spike, "It is far above the line."),
        Recipe(lambda u, z: -_spike(u, z), "It is far below the line."),
    ],
    rules.INFLUENCE: [
        Recipe(lambda u, z: z - 14 * (u == 1), "It pulls the line down.", FAR_RIGHT),
        Recipe(lambda u, z: z + 14 * (u == 0), "It pulls the line up.", 1 - FAR_RIGHT),
    ],
    RUNS: [
        Recipe(_waves, "The points go up and down in waves."),
        Recipe(lambda u, z: z.cumsum(), "Each error starts from the one before."),
    ],
    SKEW: [
        Recipe(_skewed, "The long tail is above 0.", MANY),
        Recipe(lambda u, z: -_skewed(u, z), "The long tail is below 0.", MANY),
    ],
    rules.GROUPS: [
        Recipe(partial(_groups, link=0), "Each group needs its own line."),
        Recipe(partial(_groups, link=2), "One group is mostly on the right.", MANY),
    ],
}
SMALL = "Its own residual is small, because it has pulled the line to itself."
FAINT = {
    rules.HEALTHY: [*RECIPES[rules.HEALTHY][:2], Recipe(_noise, FITS, FARTHER)],
    CURVE: [Recipe(lambda u, z: z + 6 * (u - 0.5) ** 2, "The U is shallow.", MANY)],
    FAN: [Recipe(lambda u, z: z * (1.5 - u), "The fan is narrow.", MANY)],
    OUTLIER: [Recipe(lambda u, z: -_spike(u, z, 2), "It is below the line.")],
    rules.INFLUENCE: [Recipe(lambda u, z: z + 20 * (u == 1), SMALL, FARTHER)],
    RUNS: [Recipe(lambda u, z: _waves(u, z) + 2 * z[::-1], "Runs are short.", MANY)],
    SKEW: [Recipe(lambda u, z: _skewed(u, z) + z / 2, "The tail is on top.", MANY)],
}
PAIRS = {
    (CURVE, FAN): lambda u, z: z * (0.15 + u) - 8 * (u - 0.5) ** 2,
    (CURVE, OUTLIER): lambda u, z: _spike(u, z, 8) + 14 * (u - 0.5) ** 2,
    (CURVE, SKEW): lambda u, z: _skewed(u, z) + 12 * (u - 0.5) ** 2,
    (FAN, OUTLIER): lambda u, z: _spike(u, z * (1.15 - u), 3),
    (FAN, RUNS): lambda u, z: _waves(u, z) * (0.15 + u),
}


def is_fair(troubles: list[str], case: Case, clear: bool) -> bool:
    """Whether the case shows these troubles alone, as clearly or faintly as asked."""
    if clear or troubles == [rules.HEALTHY]:
        return case.fair_answers() == troubles
    if troubles == [rules.INFLUENCE]:
        small = abs(case.residuals[-1]) < case.residuals.std()
        return small and case.fair_answers() == troubles
    return case.shows_only(troubles) and case.fair_answers() != troubles


def make_case(
    troubles: list[str], recipe: Recipe, rng: np.random.Generator, clear: bool = True
) -> Case:
    """Follow the recipe again and again, until its troubles are the fair answer."""
    places = np.sort(recipe.places)
    while True:
        xs = np.sort(0.15 + 9.7 * places + rng.uniform(-0.08, 0.08, len(places)))
        errors = recipe.errors(places, rng.normal(size=len(xs)))
        residuals = least_squares(xs, errors).residuals
        line = 50 + rng.choice([-1, 1]) * rng.uniform(2, 6) * (xs - 5)
        case = Case(xs, line + LARGEST_RESIDUAL * residuals / abs(residuals).max())
        if is_fair(troubles, case, clear):
            return case


def reason(trouble: str, recipe: Recipe, case: Case) -> str:
    """Why the trouble is the answer, in the case's own numbers."""
    xs, residuals, remark = case.xs, case.residuals, recipe.remark
    suspect = abs(xs - xs.mean() if trouble == rules.INFLUENCE else residuals).argmax()
    upper = case.empty_strip()[1]
    slope, without, lower_slope, upper_slope = (
        number(least_squares(xs[rows], case.ys[rows]).slope)
        for rows in (slice(None), xs != xs[suspect], ~upper, upper)
    )
    left, middle, right = map(number, case.means[::2])
    return {
        rules.HEALTHY: "The residuals form one level band, and no point is far from "
        f"it. In each fifth of the rows, their SD is between {number(case.sds.min())} "
        f"and {number(case.sds.max())}. {remark}",
        CURVE: f"The mean residual is {left} on the left, {middle} in the middle "
        f"and {right} on the right. {remark} A line is the wrong shape (chapter 2).",
        FAN: f"The SD of the residuals is {number(case.sds[0])} on the left and "
        f"{number(case.sds[-1])} on the right. {remark} One SD cannot describe both "
        "ends (chapter 3).",
        OUTLIER: f"The point at x = {number(xs[suspect])} has a much larger "
        f"residual than any other. {remark} Its leverage is low, so the slope changes "
        f"little: it is {slope} with the point and {without} without (chapter 6).",
        rules.INFLUENCE: f"One point is alone at x = {number(xs[suspect])}, so it "
        f"has high leverage. {remark} The slope is {slope} with it and {without} "
        "without it (chapter 7).",
        RUNS: f"The residuals change sign only {case.crossings} times. The "
        f"correlation between neighbours is {format_number(case.autocorrelation)}. "
        f"{remark} So the usual intervals are too narrow (chapter 8).",
        SKEW: f"The residuals run from {number(residuals.min())} to "
        f"{number(residuals.max())}. {remark} A tail of many points is not one "
        "outlier. A symmetric prediction interval would fit badly (chapter 11).",
        rules.GROUPS: "The points form two bands, with an empty strip between them. "
        f"{remark} The slope is {slope} for all rows together, {lower_slope} in the "
        f"lower band and {upper_slope} in the upper band (chapter 12).",
    }[trouble]


def notes(case: Case) -> str:
    """What a table of ranges hides, and an eye would see at once."""
    ordered = [number(residual) for residual in np.sort(case.residuals)]
    return (
        f"The lowest residuals are {', '.join(ordered[:3])}, and the highest are "
        f"{', '.join(ordered[-3:])}. From left to right, the {len(ordered)} residuals "
        f"change sign {case.crossings} times. The widest gap in x is "
        f"{number(np.diff(case.xs).max())}. The tallest empty strip along the middle "
        f"of the points is {number(case.empty_strip()[0])} high."
    )
