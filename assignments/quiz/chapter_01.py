"""Residuals, the regression model and the healthy plot."""

import numpy as np
from numpy.random import Generator

from assignments.quiz.questions import (
    Question,
    ask,
    ask_number,
    ask_plot,
    ask_point,
    between,
    require,
)
from assignments.quiz.scatters import (
    CURVES,
    FANS,
    described,
    even_x,
    residuals_of,
    scatter,
)


def residual(rng: Generator) -> Question:
    a, b, x = between(rng, 10, 30), between(rng, 2, 6), between(rng, 4, 12)
    fitted = a + b * x
    y = fitted + rng.choice([-1, 1]) * between(rng, 3, 9)
    return ask_number(
        f"The fitted line is y = {a} + {b}x. One point has x = {x} and y = {y}. What is"
        " its residual?",
        (
            y - fitted,
            f"The fitted value is {fitted}. A residual is observed minus fitted.",
        ),
        (
            fitted - y,
            (
                "This is fitted minus observed. A point above the line has a positive"
                " residual."
            ),
        ),
        (fitted, "This is the fitted value. Subtract it from the observed y."),
        (y - b * x, "This leaves out the intercept. The fitted value is a + bx."),
    )


def slope_from_r(rng: Generator) -> Question:
    r, sd_x, sd_y = between(rng, 0.3, 0.8, 0.1), between(rng, 2, 5), between(rng, 6, 20)
    return ask_number(
        f"The correlation is {r}. The SD of x is {sd_x}, and the SD of y is {sd_y}."
        " What is the slope of the regression line?",
        (r * sd_y / sd_x, "The slope is r × SD of y / SD of x."),
        (
            r * sd_x / sd_y,
            (
                "The SDs are the wrong way round. The slope is in units of y for each"
                " unit of x."
            ),
        ),
        (r, "The slope equals r only when x and y have the same SD."),
        (
            sd_y / sd_x,
            (
                "This leaves out r. It would be the slope if all the points were on the"
                " line."
            ),
        ),
        digits=2,
    )


def intercept_from_means(rng: Generator) -> Question:
    b, x, y = between(rng, 2, 5), between(rng, 4, 12), between(rng, 70, 99)
    return ask_number(
        f"A regression line has a slope of {b}. The mean of x is {x}, and the mean of y"
        f" is {y}. What is the intercept?",
        (
            y - b * x,
            "The line goes through the two means, so a = mean of y − b × mean of x.",
        ),
        (y + b * x, "To go from the mean of x back to 0, subtract b × mean of x."),
        (
            y,
            (
                "This is the height of the line at the mean of x. The intercept is its"
                " height at 0."
            ),
        ),
        (x - b * y, "Here x and y have changed places. Start from the mean of y."),
    )


def find_the_healthy_plot(rng: Generator) -> Question:
    return ask_plot(
        rng,
        "Which residual plot is healthy?",
        described(rng, "healthy"),
        described(rng, *CURVES),
        described(rng, *FANS),
        described(rng, "outlier"),
    )


def error_of_a_point(rng: Generator) -> Question:
    a, b, x = between(rng, 5, 15), between(rng, 2, 4), between(rng, 3, 8)
    fitted_a = a + between(rng, 1, 4)
    y = fitted_a + b * x + between(rng, 2, 7)
    error, left_over = y - a - b * x, y - fitted_a - b * x
    return ask_number(
        f"In a simulation, the true line is y = {a} + {b}x and the fitted line is y ="
        f" {fitted_a} + {b}x. One point has x = {x} and y = {y}. What is its error?",
        (error, "An error is the point's y minus the height of the true line."),
        (left_over, "This is the residual. An error is measured from the true line."),
        (
            fitted_a - a,
            "This is the gap between the two lines. An error belongs to a point.",
        ),
        (-error, "The point is above the true line, so its error is positive."),
    )


def most_negative_residual(rng: Generator) -> Question:
    x = even_x(rng, 20)
    plot = scatter(x, 10 + 2 * x + rng.normal(0, 2, len(x)))
    gaps = residuals_of(x, plot.y)
    lowest, second = np.sort(gaps)[:2]
    require(lowest < second - 1.5 and gaps.max() > -lowest)
    return ask_point(
        rng,
        "Which of the numbered points has the most negative residual?",
        plot,
        (gaps.argmin(), "It lies furthest below the line."),
        (
            plot.y.argmin(),
            (
                "This point has the lowest y, but the line is low there too. Measure"
                " from the line."
            ),
        ),
        (gaps.argmax(), "This point is above the line, so its residual is positive."),
        (
            abs(gaps).argmin(),
            "This point is almost on the line, so its residual is close to 0.",
        ),
    )


def lineup(rng: Generator) -> Question:
    plots = rng.choice([6, 9, 12, 16, 20])
    return ask(
        f"Your residual plot is hidden in a lineup of {plots} plots. The others were"
        " simulated from the regression model. A friend cannot tell which is yours."
        " What does that show?",
        (
            "Chance could have made its pattern.",
            "Your plot looks like plots for which the model is true.",
        ),
        (
            "The regression model is proved to be true.",
            "A lineup can miss a small problem. It gives no proof.",
        ),
        (
            "There is no relation between x and y.",
            "The line was removed before the residuals were plotted. It may be steep.",
        ),
        (
            "The regression model does not fit.",
            "That is what we would suspect if your plot were easy to find.",
        ),
    )


def same_summaries(rng: Generator) -> Question:
    return ask(
        "Two data sets have the same regression line and the same correlation. A line"
        " suits the first one. Does a line suit the second?",
        (
            "We cannot tell without a plot.",
            "Anscombe's four data sets share these numbers, and a line suits only one.",
        ),
        (
            "Yes, because the correlation is the same.",
            "A curve or an outlier can give the same correlation.",
        ),
        (
            "Yes, if its residuals have a mean of 0.",
            "Least squares residuals always have a mean of 0.",
        ),
        (
            "Yes, because the line is the same.",
            "Least squares gives a line for any data, even for a curve.",
        ),
    )
