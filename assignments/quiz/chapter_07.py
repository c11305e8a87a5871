"""Leverage, influence and masking."""

import numpy as np
from numpy.random import Generator

from assignments.quiz.questions import (
    Panel,
    Question,
    ask,
    ask_number,
    ask_point,
    between,
    require,
)
from assignments.quiz.scatters import (
    columns,
    with_points,
)
from helpers import influence


def _measure(plot: Panel, name: str) -> np.ndarray:
    return influence(columns(plot.x, plot.y), "x", "y").column(name)


def leverage_formula(rng: Generator) -> Question:
    n, mean, sd, z = (
        rng.choice([20, 25, 40, 50]),
        between(rng, 30, 60),
        between(rng, 2, 8),
        between(rng, 2, 4),
    )
    return ask_number(
        f"Among {n} points, x has a mean of {mean} and an SD of {sd}. Leverage is (1 +"
        f" z²) / n. What is the leverage of a point at x = {mean + z * sd}?",
        ((1 + z**2) / n, f"In standard units, this x is z = {z}."),
        ((1 + z) / n, "This forgets to square z."),
        (
            (1 + (z * sd) ** 2) / n,
            (
                "Divide the distance from the mean by the SD first. Leverage is never"
                " above 1."
            ),
        ),
        (1 / n, "This is the leverage of a point at the mean of x."),
        digits=3,
    )


def line_follows(rng: Generator) -> Question:
    leverage, move = between(rng, 0.2, 0.8, 0.1), between(rng, 10, 50, 5)
    return ask_number(
        f"A point has a leverage of {leverage}. You move it up by {move}, and fit the"
        " line again. How much does the line rise at that point's x?",
        (
            leverage * move,
            "Leverage is the fraction of the way that the line follows the point.",
        ),
        ((1 - leverage) * move, "This is how much the point's residual grows."),
        (move, "The line follows all the way only if the leverage is 1."),
        (0, "Every point pulls the line. Leverage says how strongly."),
        digits=1,
    )


def most_leverage(rng: Generator) -> Question:
    plot, rows = with_points(
        rng,
        (rng.uniform(19, 23), 0),
        (5, rng.choice([-9, 9])),
        (11, rng.choice([-5, 5])),
        (-1.5, 0),
    )
    return ask_point(
        rng,
        "Which numbered point has the highest leverage?",
        plot,
        (
            _measure(plot, "Leverage").argmax(),
            "Its x is furthest from the mean of x. Its y plays no part.",
        ),
        (rows[1], "It has a large residual, but leverage depends on x alone."),
        (
            rows[2],
            "It is off the line, but another point is further from the mean of x.",
        ),
        (
            rows[3],
            "It has the smallest x, but another point is further from the mean of x.",
        ),
    )


def most_influence(rng: Generator) -> Question:
    side = rng.choice([-1, 1])
    plot, rows = with_points(
        rng, (21, 11 * side), (6, -9 * side), (-3, -1.5 * side), (10.8, 0)
    )
    cooks = _measure(plot, "Cook's Distance")
    require(cooks.max() > 5 * np.sort(cooks)[-2])
    return ask_point(
        rng,
        "Which numbered point would change the line most if it were left out?",
        plot,
        (
            cooks.argmax(),
            "It has high leverage, and it is off the line that the others follow.",
        ),
        (
            rows[1],
            "Its residual is large, but near the mean of x it has little leverage.",
        ),
        (rows[2], "It has some leverage, but it agrees with the other points."),
        (rows[3], "It is close to the other points and to their line."),
    )


def cooks_distance(rng: Generator) -> Question:
    total, s = between(rng, 20, 90, 2), between(rng, 3, 6)
    return ask_number(
        "When one point is left out, the squared changes in the fitted values add up"
        f" to {total}. The estimated SD of the errors is s = {s}. What is the point's"
        " Cook's distance?",
        (total / (2 * s**2), "Divide the sum by 2 × s²."),
        (total / (2 * s), "The changes are squared, so s must be squared too."),
        (total / s**2, "This leaves out the 2 in 2 × s²."),
        (total / (2 * s) ** 2, "Square s first, and then multiply by 2."),
        digits=2,
    )


def small_residual(rng: Generator) -> Question:
    return ask(
        f"A point has a leverage of {between(rng, 0.85, 0.95, 0.01)} and a small"
        " residual. Does it agree with the other points?",
        (
            "We cannot tell from its residual.",
            "It pulls the line to itself. Fit the line without it, and compare.",
        ),
        (
            "Yes, because its residual is small.",
            (
                "With such high leverage, the residual can be small even for a very"
                " wrong point."
            ),
        ),
        (
            "No, because its leverage is high.",
            "Leverage depends on x alone. A far point can lie on the others' line.",
        ),
        (
            "Yes, because its leverage is below 1.",
            "The rule about 1 is for Cook's distance. Leverage is never above 1.",
        ),
    )


def masking(rng: Generator) -> Question:
    height = rng.choice([-16, 16])
    plot, _ = with_points(
        rng, *((rng.normal(22, 0.5), rng.normal(height, 0.7)) for _ in range(5))
    )
    largest = _measure(plot, "Cook's Distance").max()
    require(largest < 0.5)
    return ask(
        f"The largest Cook's distance in this plot is only {largest:.2f}. Why is it so"
        " small?",
        (
            "If one far point goes, the rest hold the line.",
            "This is masking. Cook's distance leaves out only one point at a time.",
        ),
        (
            "The far points together have no effect on the line.",
            "Cover all five. The other points follow a very different line.",
        ),
        (
            "The far points have low leverage.",
            "They are far from the mean of x, so they have the highest leverage.",
        ),
        (
            "The far points follow the others' trend.",
            "Extend the trend of the main cloud. It passes far from them.",
        ),
        plot=plot,
    )


def influential_point(rng: Generator) -> Question:
    return ask(
        f"One row has a Cook's distance of {between(rng, 1.5, 4, 0.1):g}. What does"
        " that tell you?",
        (
            "The line depends strongly on that row.",
            "It is influential. Check it, and report both fits.",
        ),
        ("The row was recorded wrongly.", "An influential point may be right."),
        (
            "The row must have the largest residual.",
            "With high leverage, its residual can be small.",
        ),
        (
            "Nothing, as only values over 5 matter.",
            "As a rough rule, a point over 1 is influential.",
        ),
    )
