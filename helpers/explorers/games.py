"""The lineup game and the practice cases."""

from dataclasses import replace

import numpy as np

from helpers.explorers.cases import RECIPES, Case, make_case
from helpers.explorers.explorer import Quiz, Still
from helpers.explorers.panels import Mark, Panel, axis
from helpers.explorers.shapes import TABLE, X_AXIS, paired_panels, paired_state
from helpers.explorers.symptoms import HEALTHY, TROUBLES, measure
from helpers.explorers.words import number, table_rows
from helpers.plots import lineup_residuals
from helpers.regression import Line, least_squares

PLOTS = range(1, 10)
NO_PLOT = "None stands out"
ROUNDS = ["U", "widening", "high point", "even", "plateau", "waves", "narrowing", "few"]
# The practice cases shown in print: one of each answer.
PRINTED = ["narrowing", "drift", "crowded", "far left", "arch", "low point"]
CASES_OF_EACH = 3


def _small_panel(title: str, slot: str) -> Panel:
    marks = Mark("zero", "fit"), Mark(slot, "dots data")
    return Panel(title, X_AXIS, axis("Residual", -22, 22, 10), marks, small=True)


def _lineup_round(
    panels: list[Panel], case: Case, rng: np.random.Generator
) -> dict[str, str]:
    shown, position = lineup_residuals(case.xs, case.ys, len(panels), rng)
    state = {"zero": panels[0].line(Line(0, 0)), "answer": f"Plot {position + 1}"}
    state["reason"] = case.reason
    if case.trouble == HEALTHY:
        state["answer"] = NO_PLOT
        state["reason"] = (
            f"Plot {position + 1} held the data, but they follow the regression model "
            "too. Whatever caught your eye in any of the nine was chance."
        )
    # One scale for the round, which keeps every panel's points inside its frame.
    scale = 20 / np.abs(shown).max()
    for plot, panel, misses in zip(PLOTS, panels, shown, strict=True):
        state[f"plot{plot}"] = panel.dots(case.xs, scale * misses)
        state[f"table{plot}"] = table_rows(case.xs, misses)
    return state


def lineup_game() -> Quiz:
    """Eight lineups: pick the residual plot that chance did not make.

    Each round shows nine small numbered residual plots. Eight are simulated from the
    regression model, and one is of made-up data that may break it. The reader picks
    a plot, or "None stands out", and gets the answer, its reason and a running score.
    The rounds, always in this order, hold a U, a widening fan, an outlier, healthy
    data, a lopsided arch, waves, a narrowing fan and healthy data again. (Do not
    give that order away.) A folded table gives each plot in numbers.

    >>> lineup_game()
    <Explorer: Spot the odd one out>
    """
    rng = np.random.default_rng(1)
    panels = [_small_panel(str(plot), f"plot{plot}") for plot in PLOTS]
    states = [_lineup_round(panels, make_case(name, rng), rng) for name in ROUNDS]
    return Quiz(
        title="Spot the odd one out",
        instructions="Eight of these residual plots are pure chance. Pick the other "
        "one. In some rounds its data are healthy, and none should stand out.",
        noun="Round",
        panels=panels,
        states=states,
        tables={f"table{plot}": f"Plot {plot}" for plot in PLOTS},
        choices=[*(f"Plot {plot}" for plot in PLOTS), NO_PLOT],
        pick_a_panel=True,
        picture=Still(
            [(panel, states[0]) for panel in panels],
            "Nine numbered residual plots. In eight the points form a level band. "
            "In one they are high at both ends and low in the middle.",
            "Eight of these are pure chance. Which is not? "
            f"(Answer: {states[0]['answer'].lower()}.)",
        ),
    )


def practice_cases() -> list[Case]:
    """The cases, going round the recipes `CASES_OF_EACH` times."""
    rng = np.random.default_rng(10)
    return [make_case(name, rng) for name in [*RECIPES] * CASES_OF_EACH]


def _notes(case: Case) -> str:
    """What a table of ranges hides, and an eye would see at once."""
    misses = least_squares(case.xs, case.ys).residuals
    largest = " and ".join(
        f"{number(misses[row], 1)} at x = {number(case.xs[row], 1)}"
        for row in np.argsort(-abs(misses))[:2]
    )
    return (
        f"The two largest residuals are {largest}. The widest gap between neighbouring "
        f"x is {number(np.diff(case.xs).max(), 1)}. From left to right, the "
        f"{len(misses)} residuals cross 0 {measure(case.xs, case.ys).crossings} times."
    )


def practice() -> Quiz:
    """Forty-eight cases of "what is wrong with this plot?", in random order.

    Each shows a simulated scatter with its line, beside its residual plot. The reader
    chooses from: nothing wrong (12 cases), a curve (9), uneven spread (9), an outlier
    (6), an influential point (6) and correlated errors (6). The answer comes with a
    reason in that case's own numbers, the chapter to read and a running score. A
    folded table and three sentences give each case in numbers. The order changes
    each time the page is opened. In print it is six cases and their answers.

    >>> practice()
    <Explorer: What is wrong with this plot?>
    """
    panels = paired_panels(axis("y", 0, 100, 20), axis("Residual", -20, 20, 10))
    states = [
        paired_state(panels, case.xs, case.ys)
        | {"answer": case.trouble, "reason": case.reason, "notes": _notes(case)}
        for case in practice_cases()
    ]
    printed = dict(zip("ABCDEF", map([*RECIPES].index, PRINTED), strict=True))
    answers = [f"{k}, {states[i]['answer'].lower()}" for k, i in printed.items()]
    return Quiz(
        title="What is wrong with this plot?",
        instructions="Each case has one trouble or none. Take its rows to have been "
        "measured in order, from left to right.",
        noun="Case",
        panels=panels,
        states=states,
        tables=TABLE,
        choices=TROUBLES,
        shuffled=True,
        picture=Still(
            [(replace(panels[1], title=k), states[i]) for k, i in printed.items()],
            "Six residual plots. A is wide on the left and narrow on the right. B "
            "wanders up and down. C is a level band, crowded on the left. D is a "
            "tilted clump with one point far to its left. E rises and then falls. F "
            "is a thin band with one point far below it.",
            f"Answers: {'; '.join(answers)}.",
        ),
    )
