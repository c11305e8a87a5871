"""QQ plots, and errors that are not normal."""

import numpy as np
from numpy.random import Generator

from assignments.quiz.questions import (
    Question,
    ask,
    ask_case,
    ask_number,
    ask_plot,
    between,
    shown,
)
from assignments.quiz.scatters import (
    qq_panel,
    tails,
)

TAILS = {
    "normal": ("They are close to normal.", "Normal residuals stay close to the line."),
    "right": (
        "They have a long right tail.",
        "A long right tail puts both ends above the line.",
    ),
    "left": (
        "They have a long left tail.",
        "A long left tail puts both ends below the line.",
    ),
    "heavy": (
        "They have two heavy tails.",
        "Heavy tails put the left end below the line, and the right end above it.",
    ),
}


def read_a_qq_plot(rng: Generator) -> Question:
    plot = qq_panel(rng, str(rng.choice(list(TAILS))))
    return ask_case(
        "Here is a normal QQ plot of some residuals. What does it show about them?",
        tails(plot),
        TAILS,
        plot,
    )


def find_the_long_right_tail(rng: Generator) -> Question:
    shapes = ["right", "left", "heavy", "normal"]
    return ask_plot(
        rng,
        "A few flights are very late, but none is very early. Which QQ plot could show"
        " their residuals?",
        *((qq_panel(rng, shape), TAILS[shape][1]) for shape in shapes),
    )


def symmetric_band(rng: Generator) -> Question:
    n = between(rng, 2000, 8000, 400)
    above, below = between(rng, 0.04, 0.05, 0.005) * n, between(rng, 2, 8)
    return ask_number(
        f"A band of 1.96 SDs each way is drawn about a line for {n:,} flights. There"
        f" are {above:.0f} flights above it and {below} below. About how many would be"
        " above it if the errors were normal?",
        (
            0.025 * n,
            "Normal errors put 2.5% on each side. These errors have a long right tail.",
        ),
        (0.05 * n, "5% is for the two sides together."),
        (0.16 * n, "About this many would be more than one SD above the line."),
        (0, "A 95% band leaves some points outside, even with normal errors."),
    )


def skewness(rng: Generator) -> Question:
    values = rng.choice([-1, 1]) * np.append(
        between(rng, 6, 12), rng.integers(-4, 2, 4)
    )
    z = np.round((values - values.mean()) / values.std(), 1)
    cubes = np.mean(z**3)
    return ask_number(
        f"Five residuals, in standard units, are {', '.join(map(shown, z))}. What is"
        " their skewness?",
        (cubes, "Cube each value, and take the mean. The far value decides the sign."),
        (-cubes, "Most values are on this side, but the sign follows the long tail."),
        (5 * cubes, "This is the sum of the cubes. Take their mean."),
        (
            np.mean(z),
            "This is the mean of the values, which is always about 0. Cube them first.",
        ),
        digits=1,
    )


def check_both_tails(rng: Generator) -> Question:
    aim = between(rng, 10, 30)

    def counts(below: float, above: float) -> str:
        return f"{below} below and {above} above"

    slip = between(rng, 1, 3)
    return ask(
        "Four prediction bands each aim to leave 1% of flights on each side. You try"
        f" them on {100 * aim:,} held-out flights, and count the flights outside. Which"
        " band keeps its promise best?",
        (
            counts(aim - slip, aim + slip),
            f"The aim is {aim} on each side, and chance moves such counts a little.",
        ),
        (
            counts(0, 2 * aim),
            (
                "The total is right, but all the surprises are on one side. Look at"
                " each tail."
            ),
        ),
        (
            counts(0, 0),
            "This band is wider than it needs to be. It should leave 1% on each side.",
        ),
        (
            counts(aim, 3 * aim + slip),
            (
                "The lower end is right, but the risk of a late flight is three times"
                " the aim."
            ),
        ),
    )


def harm(rng: Generator) -> Question:
    return ask(
        f"You have {between(rng, 500, 900, 100)} independent points with a straight"
        " trend and even spread. The errors are strongly skewed. What is harmed most?",
        (
            "A symmetric prediction interval.",
            "It depends on the shape of one error, however large the sample is.",
        ),
        (
            "The usual interval for the slope.",
            "The slope averages many errors, so its interval hardly suffers.",
        ),
        (
            "The slope, which becomes biased.",
            "Skewed errors with a mean of 0 do not bias the slope.",
        ),
        ("The mean of the residuals.", "That is 0 for every least squares line."),
    )


def held_out_rows(rng: Generator) -> Question:
    return ask(
        "You fit a 0.99 quantile line to some flights. About 1% of those same flights"
        " lie above it. Why should you also check it on held-out flights?",
        (
            "It was chosen to fit the first flights.",
            (
                "It could not fail on the flights that it was fitted to. New rows are a"
                " fair check."
            ),
        ),
        (
            "The held-out flights have normal errors.",
            "They come from the same population, so they have the same long tail.",
        ),
        (
            "The held-out flights have no outliers.",
            "Rows are held out without looking at their values.",
        ),
        (
            "Checking makes the line more precise.",
            "The check does not change the line. It shows whether to believe it.",
        ),
    )


def deleting_the_tail(rng: Generator) -> Question:
    return ask(
        "Flight delays have a long right tail. A classmate deletes that tail as"
        " outliers, and then makes prediction intervals. What happens with new"
        " flights?",
        (
            "Too many arrive later than the interval says.",
            "The long delays were real, and they will happen again.",
        ),
        (
            "The intervals are right, as the errors are now normal.",
            "Deleting rows changes the table, but not future flights.",
        ),
        (
            "Too many arrive earlier than the interval says.",
            "It was the late flights that were deleted.",
        ),
        (
            "The intervals are wider than they need to be.",
            (
                "Without the tail the residuals are smaller, so the intervals are"
                " narrower."
            ),
        ),
    )
