"""Finding outliers, and what to do with them."""

from numpy.random import Generator

from assignments.quiz.questions import (
    Question,
    ask,
    ask_case,
    ask_number,
    ask_point,
    between,
    require,
)
from assignments.quiz.scatters import (
    FANS,
    columns,
    line_of,
    showing,
    with_points,
)
from helpers import influence


def find_the_outlier(rng: Generator) -> Question:
    plot, rows = with_points(
        rng,
        (rng.uniform(4, 6), rng.choice([-6, 6])),
        (17, 0),
        (-4, 0),
        (rng.uniform(1, 3), 0),
    )
    require(
        abs(
            influence(columns(plot.x, plot.y), "x", "y").column("Studentized Residual")[
                rows[1:]
            ]
        ).max()
        < 1
    )
    return ask_point(
        rng,
        "Which numbered point is an outlier from the line?",
        plot,
        (rows[0], "Its x and its y are not extreme, but it is far from the line."),
        (rows[1], "It has the largest x, but it lies close to the line."),
        (rows[2], "It is far from the other points, but it follows their line."),
        (rows[3], "It is in the middle of the band of points."),
    )


def effect_on_the_slope(rng: Generator) -> Question:
    plot, (row,) = with_points(
        rng, (rng.choice([0.3, 5, 9.7]), rng.choice([-14, 14])), n=15
    )
    change = line_of(plot.x[:row], plot.y[:row]).slope - line_of(plot.x, plot.y).slope
    require(abs(change) > 0.3 or abs(change) < 0.02)
    found = "same" if abs(change) < 0.02 else "up" if change > 0 else "down"
    rule = (
        "An outlier pulls its end of the line towards itself. At the mean of x, it only"
        " lifts or lowers the line."
    )
    return ask_case(
        "The line is fitted to all the points. What happens to its slope if the outlier"
        " is left out? (A change from −2 to −1 is a rise.)",
        found,
        {
            "up": ("It rises.", rule),
            "down": ("It falls.", rule),
            "same": ("It hardly changes.", rule),
            "zero": (
                "It becomes 0.",
                "The other points have a clear trend of their own.",
            ),
        },
        plot,
    )


def beyond_two(rng: Generator) -> Question:
    n = between(rng, 200, 1200, 200)
    return ask_number(
        f"{n:,} points obey the regression model. About how many have a studentized"
        " residual above 2 or below −2?",
        (0.05 * n, "Chance puts about one healthy point in twenty there."),
        (0, "Healthy data have such points too. They are not all mistakes."),
        (0.025 * n, "This counts only one side."),
        (0.32 * n, "About this many lie beyond 1, and not beyond 2."),
    )


def studentized_residual(rng: Generator) -> Question:
    others, gap, sd = between(rng, 40, 70), between(rng, 18, 36, 2), between(rng, 3, 6)
    pull = between(rng, 3, 6)
    y = others + gap
    return ask_number(
        f"A point has y = {y}. At its x, the line through all the points has a height"
        f" of {others + pull}, and the line through the other points has a height of"
        f" {others}. A distance from that second line should have an SD of {sd}. What"
        " is the studentized residual?",
        (
            gap / sd,
            "Measure from the line through the other points, and divide by the SD.",
        ),
        (
            (gap - pull) / sd,
            (
                "The point has pulled this line towards itself. Use the line through"
                " the other points."
            ),
        ),
        (gap, "This is in the units of y. Divide by the SD."),
        (-gap / sd, "The point is above the line, so the sign is positive."),
        digits=1,
    )


def found_by_searching(rng: Generator) -> Question:
    return ask(
        f"You search {between(rng, 200, 400, 50)} points for the worst one. Its"
        f" studentized residual is {between(rng, 2.5, 2.9, 0.1)}. How surprising is"
        " that?",
        (
            "Not very: the worst of many is often as large.",
            (
                "Compare your worst point with the worst that chance gives in a sample"
                " of this size."
            ),
        ),
        (
            "Very: few healthy points are so far from the line.",
            (
                "That is true of one point named in advance. You gave chance hundreds"
                " of tries."
            ),
        ),
        (
            "Very: any value beyond 2 is a wrong record.",
            "About one healthy point in twenty is beyond 2.",
        ),
        (
            "Not very: one point can never matter.",
            "One point can matter a lot. This one is just not unusual.",
        ),
    )


def outlier_hides_itself(rng: Generator) -> Question:
    return ask(
        "Why can an outlier look smaller than it is, if you divide its residual by the"
        " SD of all the residuals?",
        (
            "It pulls the line closer, and makes the SD larger.",
            "Both shrink the ratio. A studentized residual uses only the other points.",
        ),
        (
            "It pushes the line away, and makes the SD smaller.",
            "Least squares moves the line towards a far point, and the SD grows.",
        ),
        (
            "Least squares gives far points less attention.",
            "Residuals are squared, so far points get more attention.",
        ),
        (
            "Its residual must be 0, like the mean residual.",
            "Only the mean of all the residuals is 0.",
        ),
    )


def what_to_do(rng: Generator) -> Question:
    return ask(
        "One point is far from the line. You check its record, and find nothing wrong."
        " What should you do?",
        (
            "Report the fits with and without it.",
            "Readers can then see how much the conclusion depends on it.",
        ),
        (
            "Delete it, as it does not fit the model.",
            "It may be a discovery, or a sign that the model is wrong.",
        ),
        (
            "Replace its y with the fitted value.",
            "That invents data, and makes the line look better than it is.",
        ),
        (
            "Keep it, and say nothing about it.",
            "Readers need to know if one point changes the answer.",
        ),
    )


def one_outlier_after_another(rng: Generator) -> Question:
    return ask(
        "Each time you remove the worst point and fit again, another point at the same"
        " end looks like an outlier. Here is the first residual plot. What is the"
        " likely cause?",
        (
            "The model is wrong: the spread is uneven.",
            "One SD for all the points is unfair to those at the wide end of a fan.",
        ),
        (
            "Many of the records at that end are wrong.",
            (
                "When each removal reveals a new outlier, suspect the model before the"
                " rows."
            ),
        ),
        (
            "The model is wrong: the trend is curved.",
            (
                "The centre of these residuals stays at 0. It is their spread that"
                " changes."
            ),
        ),
        (
            "Each of those points is a new discovery.",
            (
                "They are ordinary for their end of the plot. Check the spread before"
                " you blame a point."
            ),
        ),
        plot=showing(rng, *FANS),
    )
