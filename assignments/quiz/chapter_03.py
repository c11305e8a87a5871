"""Uneven spread, standard errors and coverage."""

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
    shown,
)
from assignments.quiz.scatters import (
    CURVES,
    FANS,
    described,
    even_x,
    pattern,
    residual_panel,
    showing,
)


def find_the_fan(rng: Generator) -> Question:
    return ask_plot(
        rng,
        "Which residual plot shows heteroscedasticity?",
        described(rng, *FANS),
        described(rng, "healthy"),
        described(rng, *CURVES),
        described(rng, "outlier"),
    )


def where_predictions_are_best(rng: Generator) -> Question:
    plot = showing(rng, *FANS)
    rule = "Predictions are best where the residuals stay closest to 0."
    return ask_case(
        "Here is a residual plot. Where does the line predict one new y most"
        " accurately?",
        pattern(plot),
        {
            "opening": ("At small x.", f"{rule} Compare the spread at the two ends."),
            "closing": ("At large x.", f"{rule} Compare the spread at the two ends."),
            "middle": (
                "In the middle.",
                "One end of this plot has less spread than the middle.",
            ),
            "healthy": (
                "Equally well at every x.",
                "One SD describes all the residuals only when the spread is even.",
            ),
        },
        plot,
    )


def crowded_or_wide(rng: Generator) -> Question:
    x = np.append(even_x(rng, 400, 5), 5 + even_x(rng, 15, 5))
    plot = residual_panel(x, rng.normal(0, between(rng, 2, 6), len(x)))
    left, right = plot.y[x < 5], plot.y[x > 5]
    require(
        abs(left.std() / right.std() - 1) < 0.04 and np.ptp(left) > 1.6 * np.ptp(right)
    )
    return ask(
        f"The SD of these residuals is {left.std():.1f} in the left half and"
        f" {right.std():.1f} in the right half. Why is the cloud taller on the left?",
        (
            "There are more points on the left.",
            "A larger crowd has more extreme members, even with the same SD.",
        ),
        (
            "The errors have more spread on the left.",
            (
                "The two SDs are about the same. Judge spread by the SD, and not by the"
                " extremes."
            ),
        ),
        (
            "The trend is curved on the left.",
            "A curve would move the centre of the residuals away from 0.",
        ),
        (
            "The left half has many wrong records.",
            "Among hundreds of healthy points, a few lie far from 0 by chance.",
        ),
        plot=plot,
    )


def standard_error(rng: Generator) -> Question:
    root, spread, sd_x = (
        between(rng, 4, 10),
        between(rng, 12, 40, 2),
        between(rng, 2, 5),
    )
    return ask_number(
        f"A survey has {root**2 + 2} points. The SD of the residuals is {spread}, and"
        f" the SD of x is {sd_x}. The usual formula is SE = SD of residuals / (SD of x"
        " × √(n − 2)). What is the slope's standard error?",
        (spread / (sd_x * root), f"The square root of n − 2 is {root}."),
        (
            spread / (sd_x * root**2),
            "This divides by n − 2. Divide by its square root.",
        ),
        (
            spread / root,
            "This leaves out the SD of x. A wider range of x gives a steadier slope.",
        ),
        (
            spread / sd_x * root,
            "This multiplies by the square root. More points must give a smaller SE.",
        ),
        digits=2,
    )


def usual_interval(rng: Generator) -> Question:
    b, se = between(rng, 3, 9, 0.1), between(rng, 0.2, 0.7, 0.1)

    def around(centre: float, reach: float) -> str:
        return f"{shown(centre - reach)} to {shown(centre + reach)}"

    return ask(
        f"A slope is {b:g}, and its standard error is {se}. What is the usual 95%"
        " confidence interval?",
        (around(b, 2 * se), "It is the slope, give or take two standard errors."),
        (
            around(b, se),
            "One standard error each way covers only about 68% of the time.",
        ),
        (around(0, 2 * se), "The interval is centred on the slope, and not on 0."),
        (around(b, 2), "This is give or take 2. Multiply the 2 by the standard error."),
    )


def coverage(rng: Generator) -> Question:
    surveys = between(rng, 200, 800, 200)
    low, high = (between(rng, 0.07, 0.14, 0.01) * surveys for _ in range(2))
    failed = 100 * (low + high) / surveys
    return ask_number(
        f"You simulate {surveys} surveys with a fan, and make a 95% interval from each."
        f" Of these, {low:.0f} lie wholly below the true slope and {high:.0f} wholly"
        " above it. What is the coverage?",
        (
            100 - failed,
            "Coverage is the share of the intervals that contain the true slope.",
        ),
        (95, "95% is the promise. Coverage is how often the promise is really kept."),
        (failed, "This is the share of the intervals that failed."),
        (
            100 - 100 * low / surveys,
            "An interval can fail on either side. Count both kinds.",
        ),
        unit="%",
    )


def harm(rng: Generator) -> Question:
    return ask(
        "The trend is straight, but the residuals form a strong fan. What can you no"
        " longer trust?",
        (
            "The usual interval for the slope.",
            "Its formula uses one SD for all the points.",
        ),
        (
            "That the slope is right on average.",
            (
                "A large error is as likely to pull the line up as down, so there is no"
                " bias."
            ),
        ),
        (
            "That the residuals have a mean of 0.",
            "Least squares residuals always have a mean of 0.",
        ),
        (
            "The bootstrap, since it resamples rows.",
            "Each row keeps its own x and y, so every resample has the fan too.",
        ),
    )


def what_the_bootstrap_does(rng: Generator) -> Question:
    return ask(
        "Under a fan, the bootstrap interval for a slope is much wider than the usual"
        " one. What has the bootstrap done?",
        (
            "It has shown how uncertain the slope is.",
            "The slope is the same. The usual interval was too narrow.",
        ),
        (
            "It has made the slope less accurate.",
            "The slope has not changed. Only our interval for it has.",
        ),
        (
            "It has removed the fan from the residuals.",
            "The data have not changed, so the fan is still there.",
        ),
        (
            "It has failed, since narrower is better.",
            "A narrow interval is good only if it contains the truth often enough.",
        ),
    )
