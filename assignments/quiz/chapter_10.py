"""A whole analysis, from the file to the conclusion."""

from numpy.random import Generator

from assignments.quiz.questions import (
    Panel,
    Question,
    ask,
    ask_case,
    ask_number,
    between,
)
from assignments.quiz.scatters import (
    CURVES,
    FANS,
    LEVEL,
    POINTS,
    SEEN,
    even_x,
    line_of,
    pattern,
    residuals_of,
    showing,
)


def next_step(rng: Generator) -> Question:
    plot = showing(rng, "healthy", "outlier", *CURVES, *FANS)
    seen = pattern(plot)
    found = "curve" if seen in CURVES else "fan" if seen in FANS else seen
    steps = {
        "outlier": ("Check the record of one row.", "an outlier"),
        "curve": ("Change the shape of the model.", "a curve"),
        "fan": ("Allow for uneven spread.", "a fan"),
        "healthy": (
            "Keep the line, and ask how the rows were collected.",
            "a healthy plot",
        ),
    }
    return ask_case(
        "Here is the residual plot of your first line. What is the best next step?",
        found,
        {
            case: (step, f"That is the step for {name}. {SEEN[seen]}")
            for case, (step, name) in steps.items()
        },
        plot,
    )


def missing_value_code(rng: Generator) -> Question:
    x = between(rng, 20, 40) + even_x(rng, 60, 40)
    y = 200 + 5 * x + rng.normal(0, 30, len(x))
    y[rng.choice(len(x), 5, replace=False)] = -999
    return ask(
        "You read a file of flats, and plot the rent against the floor area. What"
        " should you do first?",
        (
            "Find out whether −999 means missing.",
            "Several rows share one impossible value. That is usually a code.",
        ),
        (
            "Take the log of the rent.",
            "A negative number has no log, and these are not real rents.",
        ),
        (
            "Use a bootstrap interval for the slope.",
            "The bootstrap would resample the wrong values too.",
        ),
        (
            "Fit a LAD line, and report nothing else.",
            "A robust line hides the problem. Correct known errors first.",
        ),
        plot=Panel(x, y, "Floor area", "Rent"),
    )


def slope_in_units(rng: Generator) -> Question:
    a, b, more = (
        between(rng, 150, 400, 10),
        between(rng, 4, 12, 0.5),
        between(rng, 10, 30, 5),
    )
    return ask_number(
        f"Your line is rent = {a} + {b:g} × area. Two flats differ in area by {more}"
        " square metres. How much do their fitted rents differ?",
        (b * more, "Multiply the slope by the difference in x."),
        (a + b * more, "The intercept is in both fitted rents, so it cancels."),
        (b, "This is the difference for one square metre."),
        (more / b, "The slope is rent for each square metre, so multiply by it."),
        digits=1,
    )


def false_alarms(rng: Generator) -> Question:
    students, percent = between(rng, 100, 400, 50), between(rng, 4, 10, 2)
    return ask_number(
        f"A check has a false alarm rate of {percent}%. Each of {students} students"
        " runs it on a different data set that obeys the model. About how many are"
        " told of a problem?",
        (
            students * percent / 100,
            "A false alarm is a problem reported when the model is true.",
        ),
        (0, "Chance makes patterns, so some healthy data sets fail a check."),
        (students * (100 - percent) / 100, "About this many get a clean report."),
        (
            students * percent / 200,
            "The rate already counts every false alarm. Do not halve it.",
        ),
    )


def omitted_variable(rng: Generator) -> Question:
    other = even_x(rng, POINTS, 12) + 2000
    x = rng.uniform(0, 10, POINTS)
    gaps = residuals_of(x, rng.choice([-0.6, 0.6]) * other + rng.normal(0, 1, POINTS))
    plot = Panel(other, gaps, "Year", "Residual", LEVEL)
    rule = "The line predicts too low where the residuals are positive."
    return ask_case(
        "You predict the price of cars from their weight. Here are the residuals"
        " against a column that you did not use. For which cars does the line predict"
        " too low?",
        "new" if line_of(other, gaps).slope > 0 else "old",
        {
            "new": ("The newer cars.", f"{rule} Year is an omitted variable."),
            "old": ("The older cars.", f"{rule} Year is an omitted variable."),
            "heavy": (
                "The heavier cars.",
                "This plot shows the year, and not the weight.",
            ),
            "none": (
                "None: residuals cannot have a tilt.",
                (
                    "They have no tilt against the x that was used. Against another"
                    " column, they can."
                ),
            ),
        },
        plot,
    )


def order_of_fixes(rng: Generator) -> Question:
    return ask(
        "Your data have a typing mistake, a curve and a fan. In which order should you"
        " deal with them?",
        (
            "The mistake, the curve, the fan.",
            "Correct known errors first, then the shape, then the spread.",
        ),
        (
            "The fan, the curve, the mistake.",
            "A wrong value or a wrong shape can look like uneven spread.",
        ),
        (
            "The curve, the fan, the mistake.",
            "One wrong value can make you choose the wrong shape.",
        ),
        (
            "The mistake, the fan, the curve.",
            "Spread is measured about the trend, so get the trend right first.",
        ),
    )


def clean_report(rng: Generator) -> Question:
    return ask(
        f"You run diagnose on {between(rng, 12, 18)} rows, and it finds nothing wrong."
        " What can you say?",
        (
            "It may have missed a real problem.",
            "In a small sample, even a large problem can look like chance.",
        ),
        ("The regression model is true.", "A clean report does not prove a model."),
        (
            "No other column affects y.",
            "The checks cannot see columns that they were not given.",
        ),
        (
            "A change in x causes a change in y.",
            "No check of the residuals can show a cause.",
        ),
    )


def conclusion(rng: Generator) -> Question:
    b, reach = between(rng, 6, 12), between(rng, 1, 3)
    return ask(
        "You have fitted rent to area, for flats of 30 to 90 square metres. Which"
        " sentence is best for your conclusion?",
        (
            (
                f"In this range, rent averages {b} euros more for each square metre"
                f" (95% interval {b - reach} to {b + reach})."
            ),
            "It gives units, uncertainty, and where the answer applies.",
        ),
        (
            (
                f"For a flat of any size, rent averages {b} euros more for each square"
                f" metre (95% interval {b - reach} to {b + reach})."
            ),
            "The data say nothing about flats outside their range.",
        ),
        (
            (
                f"Adding a square metre to your flat will raise its rent by exactly {b}"
                " euros."
            ),
            "The slope is an uncertain average, and it does not show a cause.",
        ),
        (
            f"The slope is {b}, and the model passed all of the checks.",
            "This has no units and no uncertainty.",
        ),
    )
