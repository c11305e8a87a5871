"""Hidden groups, confounding, and what residuals cannot show."""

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
    line_of,
    three_groups,
)


def within_and_overall(rng: Generator) -> Question:
    plot = three_groups(rng, rng.choice([-1, 1]), 4, rng.choice([-5, 5]))
    overall, within = (
        line_of(plot.x, plot.y).slope,
        line_of(plot.x[:25], plot.y[:25]).slope,
    )
    sign = {True: "positive", False: "negative"}
    measured = (
        "Follow one group, and then the whole cloud. The slopes are about"
        f" {shown(within, 1)} and {shown(overall, 1)}."
    )
    cases = {
        f"{one} {other}": (
            f"{one.capitalize()} within groups, and {other} overall.",
            measured,
        )
        for one in sign.values()
        for other in sign.values()
    }
    return ask_case(
        "Each kind of marker is one group. What is the sign of the slope within the"
        " groups, and of one line through all the points?",
        f"{sign[within > 0]} {sign[overall > 0]}",
        cases,
        plot,
    )


def find_the_paradox(rng: Generator) -> Question:
    sign = rng.choice([-1, 1])
    return ask_plot(
        rng,
        "Each kind of marker is one group. Which plot shows Simpson's paradox?",
        (
            three_groups(rng, sign, 4, -5 * sign),
            "The slope within each group has the opposite sign to the overall slope.",
        ),
        (
            three_groups(rng, sign, 4, 8 * sign),
            "The groups differ, but both slopes have the same sign.",
        ),
        (
            three_groups(rng, -sign, 0, 4),
            (
                "The groups have the same x values, so the overall slope is the slope"
                " within them."
            ),
        ),
        (three_groups(rng, -sign, 4, -4 * sign), "All three groups follow one line."),
    )


def which_slope(rng: Generator) -> Question:
    overall, within, more = (
        -between(rng, 0.05, 0.12, 0.01),
        between(rng, 0.17, 0.25, 0.01),
        between(rng, 4, 10),
    )
    return ask_number(
        f"For bill depth on bill length, the slope is {shown(overall)} over all"
        f" penguins and {within} within each species. Two penguins are of the same"
        f" species, and one has a bill {more} mm longer. How much deeper do you expect"
        " its bill to be?",
        (within * more, "The species is the same, so use the slope within a species."),
        (overall * more, "The overall slope mostly compares different species."),
        (
            (overall + within) / 2 * more,
            "The two slopes answer different questions. Their average answers neither.",
        ),
        (within, "This is the difference for 1 mm."),
        digits=2,
        unit=" mm",
    )


def attenuation(rng: Generator) -> Question:
    b, true, measured = between(rng, 2, 12), between(rng, 2, 4), between(rng, 5, 8)
    return ask_number(
        f"The true slope is {b}, and the true x has an SD of {true}. Random noise in"
        f" measuring x raises its SD to {measured}. About what slope will a large"
        " sample give?",
        (
            b * true**2 / measured**2,
            (
                "Multiply by the variance of the true x, and divide by the variance of"
                " the measured x."
            ),
        ),
        (b * true / measured, "Use the variances, which are the squares of the SDs."),
        (b, "Noise in y averages out like that. Noise in x flattens the slope."),
        (
            b * measured**2 / true**2,
            "The fraction is upside down. Noise in x makes the slope flatter.",
        ),
        digits=1,
    )


def more_data(rng: Generator) -> Question:
    return ask(
        f"A confounder biases your slope. You collect {between(rng, 10, 100, 10)} times"
        " as many rows in the same way. What happens?",
        (
            "The interval narrows around the wrong slope.",
            "More data reduce chance variation, but not bias.",
        ),
        (
            "The slope moves towards the true effect of x.",
            "The confounder is in the new rows too.",
        ),
        (
            "The residual plot is sure to show the problem.",
            "The plot can look healthy at any sample size.",
        ),
        (
            "The interval widens to allow for the bias.",
            "An interval allows only for chance.",
        ),
    )


def randomising(rng: Generator) -> Question:
    return ask(
        "Why does choosing each person's x at random protect a slope from confounding?",
        (
            "Hidden groups become unrelated to x.",
            "They may still affect y, but they no longer bias the slope.",
        ),
        (
            "Hidden groups no longer affect y.",
            "They still affect y, and add to the errors.",
        ),
        (
            "The errors become normal.",
            "Randomising x does not change the shape of the errors.",
        ),
        (
            "The sample becomes like the population.",
            "That needs people chosen at random. Here it is their x that is random.",
        ),
    )


def cluster_or_confounder(rng: Generator) -> Question:
    return ask(
        "Richer schools give more homework, and their pupils would score higher even"
        " without it. You want the effect of homework on scores. What should you do?",
        (
            "Compare pupils within the same school.",
            (
                "What a school's pupils share is related to x, so the overall slope is"
                " biased."
            ),
        ),
        (
            "Resample whole schools for the interval.",
            "That mends the width of the interval, but not the bias of the slope.",
        ),
        (
            "Add more schools to the sample.",
            "The confounder is in the new schools too.",
        ),
        (
            "Nothing, if the residual plot is healthy.",
            "A confounder can leave the residual plot healthy.",
        ),
    )


def choosing_rows_by_y(rng: Generator) -> Question:
    return ask(
        "Marks rise with hours of study. You fit a line using only the students with"
        " high marks. How does its slope usually compare with the slope for all"
        " students?",
        (
            "It is flatter.",
            (
                "Students who studied little are included only if they had large"
                " positive errors."
            ),
        ),
        (
            "It is steeper.",
            (
                "The low marks are removed mostly at small x, which lifts that end of"
                " the line."
            ),
        ),
        (
            "It is the same, but less precise.",
            "That is true when rows are chosen by x. Choosing by y causes bias.",
        ),
        (
            "It is the same, if the residuals look healthy.",
            "A residual plot cannot show the rows that were left out.",
        ),
    )
