"""Permutation tests, clusters and series."""

import numpy as np
from numpy.random import Generator

from assignments.quiz.questions import (
    Panel,
    Question,
    ask,
    ask_case,
    ask_number,
    ask_plot,
    between,
    shown,
)
from assignments.quiz.scatters import (
    LEVEL,
    POINTS,
    columns,
    series,
)
from helpers import correlation


def p_value(rng: Generator) -> Question:
    shuffles, b = between(rng, 1000, 2000, 1000), between(rng, 0.4, 0.9, 0.1)
    above = between(rng, 20, 90, 2)
    below = above + between(rng, -8, 8, 2)
    share = (above + below) / shuffles
    return ask_number(
        f"Your slope is {b}. In {shuffles:,} shuffles of y, {above} slopes are {b} or"
        f" more, and {below} are {shown(-b)} or less. You test for a slope in either"
        " direction. About what is the p-value?",
        (share, "It is the share of shuffles with a slope at least as steep as yours."),
        (above / shuffles, "A slope that is as steep downwards counts too."),
        (1 - share, "This is the share of shuffles with a flatter slope."),
        (0.05, "This is a common cut-off. The p-value comes from the shuffles."),
        digits=3,
    )


def photocopier(rng: Generator) -> Question:
    se, root = between(rng, 0.6, 2.4, 0.2), between(rng, 2, 4)
    return ask_number(
        f"A slope from 100 rows has a standard error of {se:g}. You copy the table"
        f" until each row appears {root**2} times. About what standard error does the"
        " usual formula now give?",
        (
            se / root,
            (
                "The formula counts every copy as new evidence. The real uncertainty"
                " has not changed."
            ),
        ),
        (
            se,
            (
                "This is the real uncertainty, but the formula cannot see that the rows"
                " are copies."
            ),
        ),
        (se / root**2, "The formula divides by the square root of the number of rows."),
        (
            se * root,
            "The formula gives a smaller SE for more rows, even if they are copies.",
        ),
        digits=2,
    )


def time_order(rng: Generator) -> Question:
    def in_time(memory: float) -> Panel:
        return Panel(
            np.arange(POINTS),
            series(rng, memory),
            "Day",
            "Residual",
            LEVEL,
            joined=True,
        )

    independent = "These cross 0 at random. One residual says little about the next."
    return ask_plot(
        rng,
        "These residuals are in time order. Which have a strong positive lag-1"
        " correlation?",
        (
            in_time(0.88),
            "Neighbours are alike, so there are long runs on each side of 0.",
        ),
        (
            in_time(-0.8),
            "These change sign almost every day. That is a negative correlation.",
        ),
        (in_time(0), independent),
        (in_time(0), independent),
    )


def lag_plot(rng: Generator) -> Question:
    values = series(rng, rng.choice([-0.8, 0, 0.8]))
    plot = Panel(values[:-1], values[1:], "Residual the day before", "Residual")
    r = correlation(columns(plot.x, plot.y), "x", "y")
    found = "none" if abs(r) < 0.2 else "positive" if r > 0 else "negative"
    measured = f"The lag-1 correlation here is {shown(r)}."
    return ask_case(
        "Here is a lag plot. Yesterday's residual was large and positive. What do you"
        " expect today?",
        found,
        {
            "positive": (
                "Probably a positive residual.",
                f"That fits a lag plot that rises. {measured}",
            ),
            "negative": (
                "Probably a negative residual.",
                f"That fits a lag plot that falls. {measured}",
            ),
            "none": (
                "Either sign, about equally often.",
                f"That fits a lag plot with no tilt. {measured}",
            ),
            "same": (
                "Exactly the same residual again.",
                "That would need all the points to lie on one rising line.",
            ),
        },
        plot,
    )


def resample_clusters(rng: Generator) -> Question:
    schools, pupils = between(rng, 30, 50), between(rng, 15, 25)
    return ask(
        f"You measure {pupils} pupils in each of {schools} schools. Pupils in one"
        " school share part of their error. How should you make one bootstrap"
        " resample?",
        (
            f"Draw {schools} whole schools, with replacement.",
            "The schools are the independent units, so each stays together.",
        ),
        (
            f"Draw {schools * pupils:,} pupils, with replacement.",
            "This treats the pupils as independent, so the interval is too narrow.",
        ),
        (
            f"Draw {schools} whole schools, without replacement.",
            "That gives the same table every time.",
        ),
        (
            f"Draw {pupils} pupils again within each school.",
            "Every resample has the same schools, so their shared errors never vary.",
        ),
    )


def harm(rng: Generator) -> Question:
    return ask(
        "Rows come in families. Each family has one x, and shares an error that is"
        " unrelated to x. You treat the rows as independent. What goes wrong?",
        (
            "The interval is too narrow.",
            "The rows hold less evidence than their number suggests.",
        ),
        (
            "The slope is too steep on average.",
            "The shared error is unrelated to x, so the slope is right on average.",
        ),
        (
            "The p-value is too large.",
            "It is too small, so false discoveries are common.",
        ),
        (
            "Nothing, if the residual plot is healthy.",
            (
                "The usual residual plot can hide clusters. Ask how the rows were"
                " collected."
            ),
        ),
    )


def two_series(rng: Generator) -> Question:
    return ask(
        "Two series each wander slowly for 100 months. You regress one on the other,"
        " and shuffling the rows gives p = 0.001. What should you conclude?",
        (
            "Little: this test needs independent rows.",
            "Unrelated series that wander often give tiny p-values.",
        ),
        (
            "The two series are almost surely related.",
            (
                "Shuffling destroys the runs, so it makes steep slopes look rarer than"
                " they are."
            ),
        ),
        ("One series causes the other.", "Even a valid test would not show a cause."),
        (
            "The test needs many more shuffles.",
            "More shuffles give the same wrong answer more precisely.",
        ),
    )


def blocks(rng: Generator) -> Question:
    return ask(
        "Why does the block bootstrap resample runs of neighbouring rows?",
        (
            "To keep the correlation between neighbours.",
            "The resamples then vary more as real series would.",
        ),
        (
            "To remove the correlation between neighbours.",
            "Resampling single rows removes it, and that is the problem.",
        ),
        (
            "To make the interval narrower.",
            "It usually makes the interval wider, and more honest.",
        ),
        (
            "To correct a bias in the slope.",
            "The slope stays the same. Only its interval changes.",
        ),
    )
