"""Chapter 1's lineup game, and the practice page's cases."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from helpers.datasets import DATA
from helpers.explorers import quiz_cases as cases
from helpers.explorers import quiz_rules as rules
from helpers.explorers.quiz_cases import MANY, PAIRS, RECIPES, make_case, reason
from helpers.explorers.quiz_rules import CURVE, FAN, HEALTHY, OUTLIER, RUNS, SIGNS, Case
from helpers.explorers.standard_plots import X_AXIS, ZERO, range_table, with_residuals
from helpers.explorers.svg import Plot, axis
from helpers.explorers.widgets import Quiz, State, Still
from helpers.plots import lineup_residuals

HERE = Path(__file__).parent
MISTAKES = pd.read_csv(HERE / "mistakes.csv", index_col=[0, 1])["reply"].to_dict()
NO_PLOT = "None is different"
# The trouble in each round of the lineup, and which of its recipes to follow.
ROUNDS = [(CURVE, 0), (FAN, 0), (OUTLIER, 0), (HEALTHY, 0)]
ROUNDS += [(CURVE, 2), (RUNS, 0), (FAN, 1), (HEALTHY, 1)]
GAMES = ["Game 1", "Game 2", "Game 3"]
CLEAR, FAINT, TWO, REAL = "Clear cases", "Faint troubles", "Two at once", "Real data"
# The practice cases shown in print, by their places in the first pass over RECIPES.
PRINTED = dict(zip("ABCDEFGH", [8, 15, 18, 2, 13, 16, 5, 11], strict=True))


def _round(game: str, trouble: str, variant: int, rng: np.random.Generator) -> State:
    case = make_case([trouble], RECIPES[trouble][variant], rng)
    shown, position = lineup_residuals(case.xs, case.ys, 9, rng)
    # These plots have no axes, so the reason gives no numbers.
    answer = f"Plot {position + 1}"
    why = f"{SIGNS[trouble]} {RECIPES[trouble][variant].remark}"
    if trouble == HEALTHY:
        answer, why = NO_PLOT, f"{answer} shows the data, and they are healthy too."
    plots, tables = [], {}
    for number, residuals in enumerate(shown, 1):
        plot = Plot(str(number), X_AXIS, axis("Residual", -22, 22, 10), small=True)
        plot.line(ZERO)
        # One scale for the round, which keeps every plot's points inside its frame.
        plot.dots(case.xs, 20 * residuals / np.abs(shown).max())
        plots.append(plot)
        tables[f"Plot {number}"] = range_table(case.xs, residuals)
    return State(plots, {"level": game, "answer": answer, "reason": why}, tables)


def lineup_game() -> Quiz:
    """Games of eight lineups: pick the plot that chance did not make, if any."""
    rng = np.random.default_rng(1)
    states = [_round(game, *each, rng) for game in GAMES for each in ROUNDS]
    replies = dict.fromkeys(states[0].tables, "The plot you chose shows only chance.")
    return Quiz(
        title="Find the plot that is different",
        instructions="Eight of these residual plots show only chance. Pick the other "
        "one. In some rounds its data are healthy too, and no plot is different.",
        alt="Nine numbered residual plots with no axes. In eight of them, the points "
        "form a level band. The other one has a pattern for you to find.",
        noun="Round",
        states=states,
        choices={**replies, NO_PLOT: "One plot has more pattern than chance gives."},
        still=Still(_round("", CURVE, 0, rng).plots, "Eight show only chance."),
    )


def _question(level: str, case: Case, texts: dict[str, str]) -> State:
    blank = {f"reply {choice}": "" for choice in SIGNS}
    texts = {"level": level, **blank, "notes": cases.notes(case), **texts}
    return with_residuals(case.xs, case.ys, 20, texts)


def _simulated(
    level: str, troubles: list[str], recipe: cases.Recipe, rng: np.random.Generator
) -> State:
    case = make_case(troubles, recipe, rng, clear=level == CLEAR)
    texts = {f"reply {c}": text for (c, t), text in MISTAKES.items() if t in troubles}
    texts["answer"] = "|".join(troubles)
    texts["partly"] = OUTLIER * (rules.INFLUENCE in troubles)
    texts["reason"] = " ".join(reason(trouble, recipe, case) for trouble in troubles)
    texts["story"] = "Choose two troubles." if level == TWO else "Choose one answer."
    texts["story"] += " The rows were measured in order, from left to right."
    return _question(level, case, texts)


def _real() -> Iterator[State]:
    """The book's own data, moved and stretched to fit the axes of the other cases."""
    for row in pd.read_csv(HERE / "real_cases.csv", na_filter=False).to_dict("records"):
        data = pd.read_csv(DATA / f"{row['data']}.csv")[[row["x"], row["y"]]].dropna()
        xs, ys = data.sort_values(row["x"], kind="stable").to_numpy(float).T
        xs = np.interp(xs, xs[[0, -1]], [0.15, 9.85])
        largest = abs(Case(xs, ys).residuals).max()
        scale = min(cases.LARGEST_RESIDUAL / largest, 90 / np.ptp(ys))
        case = Case(xs, 50 + scale * (ys - ys.min() - np.ptp(ys) / 2))
        texts = {name: row[name] for name in ["answer", "partly", "reason"]}
        texts["story"] = f"{row['story']} The axes are rescaled. What matters most?"
        for choice in filter(None, row["partly"].split("|")):
            texts[f"reply {choice}"] = "That is here too, but it matters less."
        yield _question(REAL, case, texts)


def practice() -> Quiz:
    """Name the trouble in a residual plot, at four levels, and read the reason."""
    rng = np.random.default_rng(10)
    plan = [(CLEAR, [t], recipe) for t in RECIPES for recipe in RECIPES[t]] * 3
    plan += [(FAINT, [t], recipe) for t in cases.FAINT for recipe in cases.FAINT[t]] * 2
    plan += [(TWO, [*p], cases.Recipe(f, "", MANY)) for p, f in PAIRS.items()] * 2
    states = [*(_simulated(*each, rng) for each in plan), *_real()]
    plots = [replace(states[i].plots[1], title=name) for name, i in PRINTED.items()]
    return Quiz(
        title="What is wrong with this plot?",
        instructions="Your answers are kept in this browser, if it allows that.",
        alt="Eight residual plots. A is wide on the left and narrow on the right. B "
        "moves slowly up and down. C is two level bands with a gap between them. D is "
        "a level band, crowded on the left. E is a tilted clump with one point far to "
        "its left. F is crowded just below 0, with many points spread far above. G "
        "rises and then falls. H is a thin band with one point far below it.",
        noun="Case",
        states=states,
        choices=SIGNS,
        still=Still(plots, "Each plot has a different answer, and one is healthy."),
    )
