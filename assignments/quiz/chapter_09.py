"""Least absolute deviations and quantile lines."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from assignments.quiz.questions import (
    Question,
    ask,
    ask_number,
    ask_plot,
    between,
    require,
    shown,
)
from assignments.quiz.scatters import (
    columns,
    line_of,
    with_points,
)
from helpers import Line, lad_line


def absolute_loss(rng: Generator) -> Question:
    gaps = rng.choice(np.arange(1, 10), 4, replace=False) * np.array([1, -1, -1, 1])
    return ask_number(
        f"A line has four residuals: {', '.join(map(shown, gaps))}. What is the loss"
        " that the LAD line makes as small as possible?",
        (abs(gaps).sum(), "It is the sum of the absolute residuals."),
        ((gaps**2).sum(), "This is the loss for least squares."),
        (
            gaps.sum(),
            (
                "Positive and negative residuals must not cancel. Take absolute values"
                " first."
            ),
        ),
        (abs(gaps).max(), "Every residual counts, and not only the largest."),
    )


def best_constant(rng: Generator) -> Question:
    values = rng.permutation(
        np.append(rng.choice(np.arange(2, 20), 4, replace=False), between(rng, 60, 99))
    )
    return ask_number(
        "You must predict all of these values with one number:"
        f" {', '.join(map(str, values))}. Which number gives the smallest sum of"
        " absolute residuals?",
        (
            float(np.median(values)),
            "The median makes the sum of absolute residuals smallest.",
        ),
        (values.mean(), "The mean makes the sum of squared residuals smallest."),
        (
            (values.min() + values.max()) / 2,
            "This makes the largest residual smallest, but not the sum.",
        ),
        (
            np.sort(values)[:-1].mean(),
            "This is the mean without the largest value. LAD deletes nothing.",
        ),
        digits=1,
    )


def find_the_lad_line(rng: Generator) -> Question:
    side = rng.choice([-1, 1])
    plot, _ = with_points(
        rng, *((x, side * rng.uniform(16, 22)) for x in (7.5, 8.5, 9.5))
    )
    lad, squares = lad_line(columns(plot.x, plot.y), "x", "y"), line_of(plot.x, plot.y)
    require(abs(lad.slope - squares.slope) > 0.6)
    lines = [
        (lad, "It follows most of the points. The three wild values hardly move it."),
        (
            squares,
            (
                "This is the least squares line. The three wild values pull it towards"
                " them."
            ),
        ),
        (
            Line(slope=0, intercept=float(np.median(plot.y))),
            "This is the median of all y. The LAD line follows the median at each x.",
        ),
        (
            Line(slope=lad.slope, intercept=lad.intercept - 4 * side),
            (
                "Almost all the points are on one side. The LAD line has about half on"
                " each side."
            ),
        ),
    ]
    return ask_plot(
        rng,
        "The four plots show the same points. Which shows the LAD line?",
        *((replace(plot, line=line), why) for line, why in lines),
    )


def points_above(rng: Generator) -> Question:
    n, percent = between(rng, 200, 900, 100), rng.choice([10, 20, 25, 75, 80, 90])
    return ask_number(
        f"You fit the {percent / 100} quantile line to {n} points. About how many"
        " points lie above it?",
        (
            n * (100 - percent) / 100,
            f"About {percent}% lie below the line, and the rest lie above.",
        ),
        (n * percent / 100, "About this many lie below it."),
        (n / 2, "That is true of the 0.5 quantile line, which is the LAD line."),
        (0, "A quantile line runs through the cloud, and not along its top."),
    )


def read_a_quantile_slope(rng: Generator) -> Question:
    b = between(rng, 30, 45)
    return ask(
        "For food spending against income, the 0.1 quantile line has a slope of"
        f" {b / 100}. What is {b} francs higher when income is 100 francs higher?",
        (
            "The 10th percentile of spending.",
            "The line compares the same percentile at different incomes.",
        ),
        (
            "The spending of each frugal household.",
            (
                "The line does not follow fixed households. One may change its rank"
                " when its income changes."
            ),
        ),
        (
            "The spending of the poorest 10%.",
            (
                "The quantile is of spending at each income. It is not a quantile of"
                " income."
            ),
        ),
        ("The mean of spending.", "The least squares line describes the mean."),
    )


def move_a_point(rng: Generator) -> Question:
    return ask(
        "A point near the mean of x lies well above the LAD line. You move it up by"
        f" another {between(rng, 100, 900, 100)} units. What does the LAD line do?",
        (
            "It stays where it is.",
            "As with a median, what matters is the side that the point is on.",
        ),
        (
            "It rises, as least squares would.",
            "Least squares follows the mean. LAD follows the median.",
        ),
        (
            "It tilts towards the point.",
            "The point pulls no harder when it is further away.",
        ),
        ("It falls, to balance the point.", "LAD residuals need not have a mean of 0."),
    )


def weakness(rng: Generator) -> Question:
    return ask(
        "Which kind of point can still pull the LAD line far from the other points?",
        (
            "A wrong point with a very extreme x.",
            "LAD resists wild values of y, but not high leverage.",
        ),
        ("A very high y at the mean of x.", "LAD resists this, as a median does."),
        (
            "A far point on the others' line.",
            "It has high leverage, but it agrees with the others.",
        ),
        (
            "None, since the LAD line is robust.",
            "It is robust only against wild values of y.",
        ),
    )


def price(rng: Generator) -> Question:
    return ask(
        "The errors are normal, with no outliers. Over many samples, how does the LAD"
        " slope compare with the least squares slope?",
        (
            "It is right on average, but varies more.",
            "That is the price of resisting outliers.",
        ),
        (
            "It is right on average, and varies less.",
            "With normal errors, least squares is the more precise.",
        ),
        (
            "It is too flat on average.",
            "With symmetric errors, both estimate the same true slope.",
        ),
        (
            "It is the same in every sample.",
            "The two losses differ, so the two lines differ a little.",
        ),
    )
