"""Curves, bias and logarithms."""

import numpy as np
from numpy.random import Generator

from assignments.quiz.questions import (
    Question,
    ask,
    ask_case,
    ask_number,
    ask_plot,
    between,
    require,
)
from assignments.quiz.scatters import (
    CURVES,
    FANS,
    POINTS,
    columns,
    described,
    even_x,
    pattern,
    residual_panel,
    showing,
)
from helpers import correlation


def find_the_curve(rng: Generator) -> Question:
    return ask_plot(
        rng,
        "Which residual plot shows that the trend is not straight?",
        described(rng, *CURVES),
        described(rng, "healthy"),
        described(rng, *FANS),
        described(rng, "outlier"),
    )


def where_the_line_is_too_high(rng: Generator) -> Question:
    plot = showing(rng, *CURVES)
    rule = "The line is too high where the residuals are negative."
    return ask_case(
        "Here is a residual plot. Where does the line usually predict too high?",
        pattern(plot),
        {
            "arch": (
                "At both ends.",
                f"{rule} Look at which side of 0 the two ends are on.",
            ),
            "U": (
                "In the middle.",
                f"{rule} Look at which side of 0 the middle is on.",
            ),
            "tilt": (
                "Only on the right.",
                "The two ends of this plot are on the same side of 0.",
            ),
            "healthy": (
                "Nowhere, as the residuals average 0.",
                (
                    "They always average 0 over all the points. Look at one range of x"
                    " at a time."
                ),
            ),
        },
        plot,
    )


def high_correlation(rng: Generator) -> Question:
    x = even_x(rng)
    y = (
        between(rng, 6, 12) * x
        + rng.choice([-0.3, 0.3]) * (x - 5) ** 2
        + rng.normal(0, 1, POINTS)
    )
    plot, r = residual_panel(x, y), correlation(columns(x, y), "x", "y")
    require(pattern(plot) in CURVES and r < 0.994)
    return ask(
        f"The correlation between x and y is {r:.2f}. Here is the residual plot. What"
        " should you conclude?",
        (
            "The trend is strong, and it is curved.",
            (
                "The residuals are small compared with the trend, but they have a clear"
                " pattern."
            ),
        ),
        (
            "The trend is straight, since r is near 1.",
            "A high correlation can hide a curve. The plot shows one.",
        ),
        (
            "The correlation was computed wrongly.",
            "A gentle curve can have a correlation very close to 1.",
        ),
        (
            "There is no trend, since the plot has no tilt.",
            "A residual plot never has a tilt. The line has taken it away.",
        ),
        plot=plot,
    )


def convert_back(rng: Generator) -> Question:
    a, b, x = between(rng, 1, 2, 0.1), between(rng, 0.2, 0.4, 0.1), between(rng, 3, 6)
    log = a + b * x
    return ask_number(
        f"The fitted line is log y = {a:g} + {b}x, with natural logs. What does it"
        f" predict for y when x = {x}?",
        (np.exp(log), f"The fitted log is {log:.1f}, and exp converts it back."),
        (log, "This is the fitted log. Convert it back with exp."),
        (
            np.exp(a) + b * x,
            "Take exp of the whole fitted value, and not only of the intercept.",
        ),
        (np.log(log), "This takes the log a second time. The opposite of log is exp."),
        digits=1,
    )


def doubling_x(rng: Generator) -> Question:
    a, b = between(rng, 20, 50), between(rng, 3, 15)
    return ask_number(
        f"The fitted line is y = {a} + {b} log x, with natural logs. The log of 2 is"
        " about 0.69. How much does the fitted y rise when x doubles?",
        (b * np.log(2), "Doubling x adds log 2 to log x. Multiply that by the slope."),
        (b, "This is the rise when log x grows by 1. Doubling x adds only 0.69."),
        (2 * b, "Doubling x adds 0.69 to log x. It does not add 2."),
        (
            a + b * np.log(2),
            "This is the fitted y at x = 2. The intercept plays no part in a change.",
        ),
        digits=1,
    )


def extrapolation(rng: Generator) -> Question:
    low, high = between(rng, 2, 5), between(rng, 10, 14)
    return ask(
        f"A line for height is fitted to children aged {low} to {high}. Its residual"
        " plot is healthy. Can you trust its prediction for age"
        f" {between(rng, 25, 40)}?",
        (
            "No: the data say nothing about that age.",
            "This is an extrapolation, and no residual plot can check it.",
        ),
        (
            "Yes: the residual plot is healthy.",
            "The plot checks the line only at the ages in the data.",
        ),
        (
            "Yes, if the correlation is close to 1.",
            "The correlation describes only the ages in the data.",
        ),
        (
            "Yes, if there were thousands of children.",
            "More children of the same ages cannot show what happens later.",
        ),
    )


def more_data(rng: Generator) -> Question:
    return ask(
        "The true trend is a curve, and you fit a line. You then collect 100 times as"
        " many points, over the same range of x. What happens to the bias of the"
        " predictions?",
        (
            "It stays about the same.",
            "More data make the line steadier. They cannot give it the right shape.",
        ),
        (
            "It becomes 10 times smaller.",
            "Chance variation shrinks like that. Bias does not.",
        ),
        (
            "It almost disappears.",
            "The line is still straight, and the trend is still a curve.",
        ),
        (
            "It becomes much larger.",
            "The curve is easier to see, but the line is no further from it.",
        ),
    )


def median_not_mean(rng: Generator) -> Question:
    return ask(
        "You fit a line to log y, and its residuals are symmetric. You take exp of a"
        " fitted value. What does the result estimate?",
        (
            "The median of y, which is below the mean.",
            (
                "Half of the logs are above the line, so half of the y values are above"
                " its exp."
            ),
        ),
        (
            "The mean of y, which is above the median.",
            (
                "Exp stretches the high values most, so the mean is higher than this"
                " result."
            ),
        ),
        (
            "The median of y, which is above the mean.",
            (
                "It is the median, but the long tail of high values pulls the mean"
                " above it."
            ),
        ),
        (
            "Both the mean and the median of y.",
            "They are equal for the logs, but not after we convert back.",
        ),
    )
