"""A second predictor, and a regression summary."""

from dataclasses import replace

from numpy.random import Generator

from assignments.quiz.questions import (
    Question,
    ask,
    ask_number,
    between,
    shown,
)
from assignments.quiz.scatters import (
    POINTS,
    line_of,
    residuals_of,
    scatter,
)


def predict(rng: Generator) -> Question:
    a, b, c = between(rng, 20, 40), between(rng, 3, 6), between(rng, 2, 5)
    hours, missed = between(rng, 6, 10), between(rng, 2, 5)
    return ask_number(
        f"The fit is mark = {a} + {b} × hours − {c} × classes missed. What does it"
        f" predict for {hours} hours and {missed} classes missed?",
        (
            a + b * hours - c * missed,
            "Multiply each x by its own slope, and add the intercept.",
        ),
        (a + b * hours, "This leaves out the second predictor."),
        (a + b * hours + c * missed, "The slope for classes missed is negative."),
        (b * hours - c * missed, "This leaves out the intercept."),
    )


def holding_fixed(rng: Generator) -> Question:
    alone, b, c, more = (
        between(rng, 15, 25),
        between(rng, 8, 14),
        between(rng, 2, 4),
        between(rng, 2, 4),
    )
    return ask_number(
        f"With spending alone, the slope for test scores is {shown(-alone)}. With the"
        f" share of pupils who take the test as a second predictor, the slopes are {b}"
        f" for spending and {shown(-c)} for the share. Two states have the same share,"
        f" and one spends {more} units more. How much higher is its fitted score?",
        (
            b * more,
            (
                "The share is the same, so use the slope from the fit with both"
                " predictors."
            ),
        ),
        (
            -alone * more,
            "The slope for spending alone also compares states with different shares.",
        ),
        ((b - c) * more, "The share does not change, so its slope plays no part."),
        (b, "This is the difference for one unit of spending."),
    )


def t_value(rng: Generator) -> Question:
    b, se = between(rng, 6, 18, 0.5), between(rng, 2, 5, 0.5)
    return ask_number(
        f"One row of a regression summary has coef = {b:g} and std err = {se:g}. What"
        " is its t?",
        (b / se, "It is the number of standard errors between the slope and 0."),
        (se / b, "This is upside down. Divide the slope by its standard error."),
        (b / (2 * se), "Two standard errors make the interval. For t, divide by one."),
        (b - 2 * se, "This is about the low end of the 95% interval."),
        digits=2,
    )


def added_variable_slope(rng: Generator) -> Question:
    other = rng.normal(0, 2, POINTS)
    x = other + rng.normal(0, 1.5, POINTS)
    y = (
        rng.choice([-1, 1]) * between(rng, 2, 5) * x
        + 3 * other
        + rng.normal(0, 2, POINTS)
    )
    plot = replace(
        scatter(residuals_of(other, x), residuals_of(other, y)),
        x_label="Residual of x on z",
        y_label="Residual of y on z",
    )
    b = line_of(plot.x, plot.y).slope
    return ask_number(
        "Here is the added-variable plot for x. You now fit y to both x and z. About"
        " what is the slope for x?",
        (b, "It equals the slope of the line in the added-variable plot."),
        (
            0,
            (
                "Residuals have no tilt against z. These two sets of residuals can be"
                " related."
            ),
        ),
        (
            -b,
            "Taking residuals does not reverse the sign. Read the slope from the plot.",
        ),
        (
            1 / b,
            (
                "A slope is the rise divided by the step in x, and not the other way"
                " round."
            ),
        ),
        digits=1,
        plot=plot,
    )


def added_variable_axes(rng: Generator) -> Question:
    return ask(
        "You want the slope of score on spending, among states with the same share of"
        " pupils tested. Which two things do you plot?",
        (
            "Residuals of score on share, against residuals of spending on share.",
            (
                "Remove what the share predicts from both. This is the added-variable"
                " plot."
            ),
        ),
        (
            "Residuals of score on share, against spending itself.",
            "The share must be removed from spending too.",
        ),
        (
            "Residuals of score on spending, against residuals of share on spending.",
            "This gives the slope for the share.",
        ),
        (
            "Residuals of score on spending, against spending itself.",
            "This is the usual residual plot, whose slope is always 0.",
        ),
    )


def significant(rng: Generator) -> Question:
    return ask(
        "A slope in a regression summary has a p-value of"
        f" {between(rng, 0.002, 0.009, 0.001)}. The model's checks look healthy. What"
        " does the p-value tell you?",
        (
            "A true slope of 0 would rarely give one so steep.",
            "That is all that significant means.",
        ),
        (
            "The slope is large enough to matter in practice.",
            "A tiny slope can be significant in a large sample.",
        ),
        (
            "It is the chance that the true slope is exactly 0.",
            (
                "The p-value assumes that the true slope is 0. It is not the chance of"
                " that."
            ),
        ),
        (
            "A change in this x causes a change in y.",
            "A confounder can give a significant slope too.",
        ),
    )


def moving_together(rng: Generator) -> Question:
    return ask(
        f"Two predictors have a correlation of {between(rng, 0.95, 0.99, 0.01)}. You"
        " put both in one regression. What should you expect?",
        (
            "Each slope has a large standard error.",
            "Little of one x is left once the other is held fixed.",
        ),
        (
            "The fitted values are much worse.",
            "The fit can be good. It is hard to say which x deserves the credit.",
        ),
        (
            "Each slope is the same as it was alone.",
            "That happens when the two predictors have no correlation.",
        ),
        (
            "The residuals must form a fan.",
            (
                "A relation between the predictors says nothing about the spread of the"
                " errors."
            ),
        ),
    )


def mediator(rng: Generator) -> Question:
    teachers, points = between(rng, 3, 6), between(rng, 2, 4)
    return ask_number(
        f"A lottery gives money to schools. Each unit of money pays for {teachers}"
        f" teachers, and each teacher adds {points} points to the score. Money helps in"
        " no other way. You fit score to both money and teachers. About what is the"
        " coefficient of money?",
        (
            0,
            (
                "The number of teachers is a mediator. With it held fixed, the money"
                " has no way to work."
            ),
        ),
        (
            teachers * points,
            (
                "This is the true effect of money, which the fit with money alone would"
                " find."
            ),
        ),
        (points, "This is the coefficient of teachers."),
        (teachers, "This is the slope of teachers on money."),
    )
