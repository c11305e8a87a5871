"""Chapter 1's lineup game, and the practice page's cases."""

from dataclasses import replace

import numpy as np

from helpers.explorers.quiz_cases import RECIPES, make_case, notes, reason
from helpers.explorers.quiz_rules import CURVE, FAN, HEALTHY, OUTLIER, RUNS, TROUBLES
from helpers.explorers.standard_plots import X_AXIS, ZERO, range_table, with_residuals
from helpers.explorers.svg import Plot, axis
from helpers.explorers.widgets import Quiz, State, Still
from helpers.plots import lineup_residuals

NO_PLOT = "None is different"
# The trouble in each round of the lineup, and which of its recipes to follow.
ROUNDS = [(CURVE, 0), (FAN, 0), (OUTLIER, 0), (HEALTHY, 0)]
ROUNDS += [(CURVE, 2), (RUNS, 0), (FAN, 1), (HEALTHY, 1)]
CASES_OF_EACH = 3
# The practice cases shown in print, by their places in the first pass over RECIPES.
PRINTED = dict(zip("ABCDEFGH", [8, 15, 18, 2, 13, 16, 5, 11], strict=True))


def _lineup_round(trouble: str, variant: int, rng: np.random.Generator) -> State:
    recipe = RECIPES[trouble][variant]
    case = make_case(trouble, recipe, rng)
    shown, position = lineup_residuals(case.xs, case.ys, 9, rng)
    texts = {"answer": f"Plot {position + 1}", "reason": reason(trouble, recipe, case)}
    if trouble == HEALTHY:
        texts["answer"] = NO_PLOT
        texts["reason"] = (
            f"Plot {position + 1} shows the data, but they follow the regression model "
            "too. Any pattern that you saw in the nine plots came from chance."
        )
    plots, tables = [], {}
    for number, residuals in enumerate(shown, 1):
        plot = Plot(str(number), X_AXIS, axis("Residual", -22, 22, 10), small=True)
        plot.line(ZERO)
        # One scale for the round, which keeps every plot's points inside its frame.
        plot.dots(case.xs, 20 * residuals / np.abs(shown).max())
        plots.append(plot)
        tables[f"Plot {number}"] = range_table(case.xs, residuals)
    return State(plots, texts, tables)


def lineup_game() -> Quiz:
    """Eight lineups: pick the residual plot that chance did not make, if there is one.

    >>> lineup_game()
    <Explorer: Find the plot that is different>
    """
    rng = np.random.default_rng(1)
    states = [_lineup_round(trouble, variant, rng) for trouble, variant in ROUNDS]
    answer = states[0].texts["answer"].lower()
    return Quiz(
        title="Find the plot that is different",
        instructions="Eight of these residual plots show only chance. Pick the other "
        "one. In some rounds its data are healthy too, and no plot is different.",
        alt="Nine numbered residual plots. In eight the points form a level band. "
        "In one they are high at both ends and low in the middle.",
        noun="Round",
        states=states,
        choices=[*states[0].tables, NO_PLOT],
        still=Still(states[0].plots, f"Eight show only chance. (Answer: {answer}.)"),
    )


def practice() -> Quiz:
    """Sixty cases in random order, each with one trouble or none, and the reason.

    >>> practice()
    <Explorer: What is wrong with this plot?>
    """
    rng, states = np.random.default_rng(10), []
    for trouble in TROUBLES * CASES_OF_EACH:
        for recipe in RECIPES[trouble]:
            case = make_case(trouble, recipe, rng)
            why = reason(trouble, recipe, case)
            texts = {"answer": trouble, "reason": why, "notes": notes(case)}
            states.append(with_residuals(case.xs, case.ys, 20, texts))
    plots = [replace(states[i].plots[1], title=name) for name, i in PRINTED.items()]
    answers = [f"{k}, {states[i].texts['answer'].lower()}" for k, i in PRINTED.items()]
    return Quiz(
        title="What is wrong with this plot?",
        instructions="Each case has one trouble or none. Its rows were measured in "
        "order, from left to right.",
        alt="Eight residual plots. A is wide on the left and narrow on the right. B "
        "moves slowly up and down. C is two level bands with a gap between them. D is "
        "a level band, crowded on the left. E is a tilted clump with one point far to "
        "its left. F is crowded just below 0, with many points spread far above. G "
        "rises and then falls. H is a thin band with one point far below it.",
        noun="Case",
        states=states,
        choices=TROUBLES,
        shuffled=True,
        still=Still(plots, f"Answers: {'; '.join(answers)}."),
    )
