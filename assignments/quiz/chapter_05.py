"""Intervals for an individual and for an average."""

import numpy as np
from numpy.random import Generator

from assignments.quiz.questions import (
    Question,
    ask,
    ask_case,
    ask_number,
    between,
)
from assignments.quiz.scatters import (
    CURVES,
    FANS,
    even_x,
    pattern,
    scatter,
    showing,
)


def which_interval(rng: Generator) -> Question:
    fitted, sd, root = (
        between(rng, 110, 130),
        between(rng, 12, 18),
        between(rng, 10, 20),
    )
    asked = {
        "one": "the weight of one new baby",
        "average": "the average weight of all babies",
    }
    case = str(rng.choice(list(asked)))

    def around(reach: float) -> str:
        return f"{fitted - reach:.0f} to {fitted + reach:.0f}"

    return ask_case(
        f"A line is fitted to {root**2} babies. At the mean of x its height is {fitted}"
        f" ounces, and the SD of the residuals is {sd}. Which is closest to a 95%"
        f" interval for {asked[case]} at that x?",
        case,
        {
            "one": (
                around(2 * sd),
                (
                    "This is the prediction interval, which is for one individual. It"
                    " allows for the baby's own error."
                ),
            ),
            "average": (
                around(2 * sd / root),
                (
                    "This is the interval for the line's height, which is for an"
                    " average. It allows only for the line's error."
                ),
            ),
            "68%": (
                around(sd),
                (
                    "One SD each way holds only about 68% of individuals, and is far"
                    " too wide for an average."
                ),
            ),
            "double": (
                around(4 * sd),
                (
                    "The whole width of a prediction interval is about four SDs. That"
                    " is two each way."
                ),
            ),
        },
    )


def two_parts(rng: Generator) -> Question:
    true = between(rng, 100, 130)
    fitted, y = true - between(rng, 2, 5), true + between(rng, 8, 20)
    return ask_number(
        f"At one x, the true line has a height of {true} and the fitted line has a"
        f" height of {fitted}. A new individual there has y = {y}. With a huge sample,"
        " about how far from this y would the prediction be?",
        (
            y - true,
            (
                "The fitted line would be almost the true line. The individual's own"
                " error remains."
            ),
        ),
        (0, "More data remove the line's error, but not the individual's own."),
        (
            true - fitted,
            "This is the line's error, which is the part that more data remove.",
        ),
        (
            y - fitted,
            (
                "This is both parts together. With a huge sample the line's error is"
                " almost 0."
            ),
        ),
    )


def more_data_for_an_average(rng: Generator) -> Question:
    width, root = between(rng, 3, 12), between(rng, 2, 5)
    return ask_number(
        f"An interval for the line's height is {width} units wide. About how wide would"
        f" it be with {root**2} times as many points of the same kind?",
        (
            width / root,
            f"The line's error shrinks with the square root of n, so divide by {root}.",
        ),
        (
            width / root**2,
            "The width shrinks with the square root of n, and not with n.",
        ),
        (width, "A prediction interval stays about the same. This interval shrinks."),
        (
            width * root,
            "More data make the line steadier, so the interval becomes narrower.",
        ),
        digits=1,
    )


def more_data_for_an_individual(rng: Generator) -> Question:
    width, root = between(rng, 40, 90, 2), between(rng, 2, 5)
    return ask_number(
        f"A 95% prediction interval from 1,000 points is {width} units wide. About how"
        f" wide would it be with {root**2} times as many points?",
        (
            width,
            (
                "Nearly all of the width comes from the individual's own error, which"
                " does not shrink."
            ),
        ),
        (
            width / root,
            "Only the line's error shrinks like that, and it was already small.",
        ),
        (width / root**2, "More data do not make individuals more alike."),
        (
            width * root,
            "More points include more extremes, but the middle 95% stays the same.",
        ),
    )


def thinnest_band(rng: Generator) -> Question:
    x = np.append(even_x(rng, 40, 6), 6 + even_x(rng, 10, 24)) + between(rng, 10, 30)
    plot = scatter(x, 5 + 0.5 * x + rng.normal(0, 2, len(x)))
    return ask_number(
        "The spread about this line is even. Near which x is the interval for the"
        " line's height narrowest?",
        (x.mean(), "This is the mean of x. A wrong slope matters least there."),
        (
            (x.min() + x.max()) / 2,
            "This is the middle of the range. The mean of x is nearer to the crowd.",
        ),
        (
            x.max(),
            (
                "Far from the mean of x, a small change in the slope moves the line a"
                " long way."
            ),
        ),
        (
            0,
            (
                "The intercept is at x = 0, far from these data. The line is very"
                " uncertain there."
            ),
        ),
        plot=plot,
    )


def one_width_under_a_fan(rng: Generator) -> Question:
    plot = showing(rng, *FANS)
    rule = (
        "One width is too narrow where the spread is large, and too wide where it is"
        " small."
    )
    return ask_case(
        "Here is a residual plot. You use a 95% prediction band with about the same"
        " width at every x. Where does it hold fewer than 95% of new individuals?",
        pattern(plot),
        {
            "opening": ("At large x only.", f"{rule} Compare the two ends."),
            "closing": ("At small x only.", f"{rule} Compare the two ends."),
            "both": (
                "At both ends.",
                "At the narrow end of a fan, the band holds almost everyone.",
            ),
            "healthy": ("Nowhere.", "It may hold 95% overall, but not at each x."),
        },
        plot,
    )


def small_samples(rng: Generator) -> Question:
    return ask(
        "You make a 95% prediction interval with the plain bootstrap, from only"
        f" {between(rng, 8, 12)} points. How often will such an interval hold a new"
        " individual?",
        (
            "Less than 95% of the time.",
            (
                "A few residuals are smaller than the errors, and seldom include the"
                " extreme ones."
            ),
        ),
        (
            "95% of the time, as promised.",
            "The promise needs a sample that shows the population well.",
        ),
        (
            "More than 95% of the time.",
            (
                "A small sample should give a wide interval, but the plain bootstrap"
                " does not widen enough."
            ),
        ),
        ("95%, if you resample enough.", "More repetitions add no new data."),
    )


def check_first(rng: Generator) -> Question:
    return ask(
        "Here is a residual plot. You want a prediction interval at x = 5. What should"
        " you do first?",
        (
            "Fix the shape of the trend.",
            "The interval is built around the line, and the line is biased at this x.",
        ),
        (
            "Nothing: the bootstrap allows for it.",
            "The default method allows for a fan, but not for a curve.",
        ),
        ("Collect more points.", "More data cannot give a line the right shape."),
        (
            "Use the interval for the line's height.",
            "That is for an average, and it is built around the same biased line.",
        ),
        plot=showing(rng, *CURVES),
    )
