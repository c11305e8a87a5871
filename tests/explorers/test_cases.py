"""The cases show what their answers say, by tests that had no part in making them."""

import re
from collections import Counter

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats
from statsmodels.stats.diagnostic import het_breuschpagan
from statsmodels.stats.stattools import durbin_watson

from helpers import explorers
from helpers.explorers import quiz_rules as rules
from helpers.explorers.quiz_cases import RECIPES, make_case
from helpers.explorers.quizzes import NO_PLOT
from tools.contents import ROOT


@pytest.fixture(scope="module")
def practice():
    return explorers.practice()


def evidence(xs, ys):
    design = sm.add_constant(xs)
    fitted = sm.OLS(ys, design).fit()
    parabola = sm.OLS(ys, np.vander(xs, 3)).fit()
    trimmed = np.sort(fitted.resid)[1:-1]
    # Two parallel lines, by k-means. One normal band would keep 36% of its variance.
    upper = fitted.resid > 0
    for _ in range(5):
        two_lines = sm.OLS(ys, np.column_stack([design, upper])).fit()
        upper = ys > two_lines.params @ [1, 0, 0.5] + two_lines.params[1] * xs
    return {
        rules.CURVE: parabola.pvalues[0] < 1e-6,
        rules.FAN: het_breuschpagan(fitted.resid, design)[1] < 0.02,
        rules.OUTLIER: fitted.outlier_test()[:, 2].min() < 0.001,
        rules.INFLUENCE: fitted.get_influence().cooks_distance[0].max() > 1,
        rules.RUNS: durbin_watson(fitted.resid) < 0.6,
        rules.SKEW: stats.skewtest(trimmed).pvalue < 0.001,
        rules.GROUPS: two_lines.ssr / fitted.ssr < 0.1,
    }


def check(trouble, xs, ys):
    found = {name for name, present in evidence(xs, ys).items() if present}
    assert trouble in found or (trouble == rules.HEALTHY and not found)
    if trouble in (rules.SKEW, rules.GROUPS):
        assert not found & {rules.CURVE, rules.OUTLIER, rules.INFLUENCE, rules.RUNS}


def test_every_practice_case_shows_its_answer_in_the_points_as_drawn(practice):
    for state in practice.states:
        pixels = state.plots[0].marks[0].path.replace("h0", " ").replace("M", "")
        xs, ys = np.array(pixels.split(), float).reshape(-1, 2).T
        check(state.texts["answer"], xs, -ys)


@pytest.mark.parametrize("seed", [101, 102, 103])
def test_so_do_cases_from_other_seeds(seed):
    rng = np.random.default_rng(seed)
    for trouble, recipes in RECIPES.items():
        for recipe in recipes:
            case = make_case(trouble, recipe, rng)
            check(trouble, case.xs, case.ys)


def test_practice_has_60_different_cases(practice):
    counts = Counter(state.texts["answer"] for state in practice.states)
    assert [counts[choice] for choice in practice.choices] == [12, 9, 9, 6, 6, 6, 6, 6]
    assert len({state.plots[0].marks[0].path for state in practice.states}) == 60


def test_each_reason_names_the_chapter_that_the_page_links_to(practice):
    page = (ROOT / "chapters" / "practice.ipynb").read_text(encoding="utf-8")
    chapters = dict(re.findall(r"\| ([\w ]+) \|[^|]+\| \[Chapter (\d+)\]", page))
    assert list(chapters) == practice.choices
    for texts in (state.texts for state in practice.states):
        if texts["answer"] != rules.HEALTHY:
            assert texts["reason"].endswith(f"(chapter {chapters[texts['answer']]}).")


def test_the_printed_cases_have_one_of_each_answer(practice):
    assert all(practice.still.caption.count(c.lower()) == 1 for c in practice.choices)


def test_the_empty_strip_in_the_notes_tells_groups_from_the_rest(practice):
    heights = {True: [], False: []}
    for state in practice.states:
        height = float(state.texts["notes"].split()[-2])
        heights[state.texts["answer"] == rules.GROUPS].append(height)
    assert min(heights[True]) > 1.5 * max(heights[False])


def test_the_lineup_can_be_won_from_its_tables_alone():
    game = explorers.lineup_game()
    for state in game.states:
        if state.texts["answer"] == NO_PLOT:
            continue
        cells = np.array(list(state.tables.values()))[:, :, 2:]
        numbers = np.char.replace(cells, "−", "-").astype(float)
        widest_means, widest_sds = np.ptp(numbers, axis=1).argmax(axis=0)
        picks = game.choices[widest_means], game.choices[widest_sds]
        assert state.texts["answer"] in picks
