"""The three facts, regression to the mean and R squared."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from assignments.quiz.questions import (
    Question,
    ask,
    ask_number,
    ask_plot,
    between,
    shown,
)
from assignments.quiz.scatters import (
    CURVES,
    FANS,
    described,
    showing,
)


def _r_and_sd(rng: Generator) -> tuple[float, float]:
    return between(rng, 0.3, 0.9, 0.1), between(rng, 10, 40, 2)


def impossible_plot(rng: Generator) -> Question:
    healthy = showing(rng, "healthy")
    tilted = replace(
        healthy, y=0.5 * healthy.y + rng.choice([-0.6, 0.6]) * (healthy.x - 5)
    )
    possible = (described(rng, *kinds) for kinds in (CURVES, FANS, ["outlier"]))
    return ask_plot(
        rng,
        "Which plot cannot show the residuals of a least squares line against its x?",
        (
            tilted,
            (
                "These values have a tilt. Least squares residuals have no correlation"
                " with x."
            ),
        ),
        *((plot, f"{seen} The facts allow that.") for plot, seen in possible),
    )


def sd_of_fitted_values(rng: Generator) -> Question:
    r, sd = _r_and_sd(rng)
    return ask_number(
        f"The correlation is {shown(-r)}, and the SD of y is {sd}. What is the SD of"
        " the fitted values?",
        (r * sd, "It is |r| × SD of y."),
        (-r * sd, "An SD cannot be negative. Use the absolute value of r."),
        (
            r**2 * sd,
            "The square of r is the share of the variance. For the SD, use |r|.",
        ),
        (np.sqrt(1 - r**2) * sd, "This is the SD of the residuals."),
        digits=1,
    )


def sd_of_residuals(rng: Generator) -> Question:
    r, sd = _r_and_sd(rng)
    return ask_number(
        f"The correlation is {r}, and the SD of y is {sd}. What is the SD of the"
        " residuals?",
        (np.sqrt(1 - r**2) * sd, "It is √(1 − r²) × SD of y."),
        (
            (1 - r) * sd,
            (
                "The two SDs do not add up to the SD of y. Their squares add up to its"
                " square."
            ),
        ),
        ((1 - r**2) * sd, "This leaves out the square root."),
        (r * sd, "This is the SD of the fitted values."),
        digits=1,
    )


def predict_a_second_test(rng: Generator) -> Question:
    r, mean, sd = between(rng, 0.4, 0.8, 0.1), between(rng, 50, 65), between(rng, 8, 12)
    gap = rng.choice([-2, 2]) * sd
    return ask_number(
        f"Two tests each have a mean of {mean} and an SD of {sd}. Their correlation is"
        f" {r}. A student scores {mean + gap} on the first. What does the regression"
        " line predict for the second?",
        (
            mean + r * gap,
            "In standard units, the prediction is r times the first score.",
        ),
        (mean + gap, "That would need r = 1. The prediction is closer to the mean."),
        (mean, "That would need r = 0. The first score does tell us something."),
        (mean + r**2 * gap, "Multiply the standard units by r, and not by its square."),
        digits=1,
    )


def r_squared(rng: Generator) -> Question:
    fitted, left_over = between(rng, 2, 9), between(rng, 2, 9)
    share = fitted**2 / (fitted**2 + left_over**2)
    return ask_number(
        f"The SD of the fitted values is {fitted}, and the SD of the residuals is"
        f" {left_over}. What is R²?",
        (
            share,
            "Square each SD. The variances add up, and R² is the fitted values' share.",
        ),
        (fitted / (fitted + left_over), "SDs do not add up. Square them first."),
        (1 - share, "This is the residuals' share of the variance."),
        (np.sqrt(share), "This is |r|. R² is its square."),
        digits=2,
    )


def extra_lessons(rng: Generator) -> Question:
    return ask(
        "The students with the lowest marks in one test get extra lessons. In the next"
        " test they are closer to the class average. Did the lessons work?",
        (
            "We cannot tell: they might rise anyway.",
            "A group chosen for being extreme is usually less extreme next time.",
        ),
        (
            "Yes: their marks rose after the lessons.",
            "Regression to the mean predicts a rise even with no lessons.",
        ),
        (
            "No: regression to the mean proves they failed.",
            "The lessons may have helped too. We need a similar group with no lessons.",
        ),
        (
            "Yes, if the two tests have a correlation below 1.",
            "That is exactly when regression to the mean happens.",
        ),
    )


def facts_as_a_check(rng: Generator) -> Question:
    return ask(
        "A classmate finds that her least squares residuals have a mean of 0 and no"
        " correlation with x. What has she learned about whether a line suits the"
        " data?",
        (
            "Nothing.",
            "These facts hold for every scatter. Only a plot shows the pattern.",
        ),
        (
            "The trend is straight.",
            "Residuals from a curve also have a mean of 0 and no correlation with x.",
        ),
        ("The spread is even.", "Residuals in a fan obey the same facts."),
        ("There are no outliers.", "The facts hold with outliers too."),
    )


def meaning_of_r_squared(rng: Generator) -> Question:
    percent = between(rng, 55, 90)
    return ask(
        f"A regression has R² = {percent / 100}. What does {percent}% describe?",
        (
            "The fitted values' share of the variance of y.",
            "The residuals have the rest of the variance.",
        ),
        (
            "The share of the points that lie on the line.",
            "R² compares variances. Perhaps no point lies on the line.",
        ),
        (
            "The chance that a line is the right shape for y.",
            "A curve can have a high R². Only a plot shows the shape.",
        ),
        (
            "How much smaller the residuals' SD is than y's.",
            "That is true of the variance. The SD falls by less.",
        ),
    )
