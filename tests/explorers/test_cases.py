"""The cases show what their answers say, by tests that had no part in making them."""

import json
import re
from collections import Counter

import numpy as np
import pytest
import statsmodels.api as sm
from myst_parser.mdit_to_docutils.base import default_slugify
from scipy import stats
from statsmodels.stats.diagnostic import het_breuschpagan
from statsmodels.stats.stattools import durbin_watson

from helpers.explorers import quiz_rules as rules
from helpers.explorers.quiz_cases import RECIPES, make_case
from helpers.explorers.quizzes import CLEAR, FAINT, NO_PLOT, PRINTED, REAL, TWO
from tests.explorers.made_once import made
from tools.contents import ROOT

pytestmark = pytest.mark.xdist_group("explorers")


@pytest.fixture(scope="module")
def practice():
    return made("practice")


@pytest.fixture(scope="module")
def game():
    return made("lineup_game")


def level(quiz, name):
    return [state for state in quiz.states if state.texts["level"] == name]


def drawn(state):
    pixels = state.plots[0].marks[0].path.replace("h0", " ").replace("M", "")
    xs, ys = np.array(pixels.split(), float).reshape(-1, 2).T
    return xs, -ys


def line_of(state):
    xs, ys = drawn(state)
    return sm.OLS(ys, sm.add_constant(xs)).fit()


def markdown(name):
    cells = json.loads((ROOT / "chapters" / name).read_text("utf-8"))["cells"]
    return "\n".join("".join(c["source"]) for c in cells if "outputs" not in c)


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


def test_every_clear_case_shows_its_answer_in_the_points_as_drawn(practice):
    for state in level(practice, CLEAR):
        check(state.texts["answer"], *drawn(state))


def test_harder_cases_have_troubles_that_chance_would_rarely_give(practice):
    for state in level(practice, FAINT) + level(practice, TWO) + level(practice, REAL):
        (xs, ys), line = drawn(state), line_of(state)
        parabola = sm.OLS(ys, np.vander(xs, 3)).fit()
        runs = stats.pearsonr(parabola.resid[:-1], parabola.resid[1:])
        p_values = {
            rules.CURVE: parabola.pvalues[0],
            rules.FAN: stats.spearmanr(xs, abs(parabola.resid)).pvalue,
            rules.OUTLIER: line.outlier_test()[:, 2].min(),
            rules.RUNS: runs.pvalue,
        }
        if len(xs) >= 20:
            p_values[rules.SKEW] = stats.skewtest(parabola.resid).pvalue
        for answer in state.texts["answer"].split("|"):
            if answer == rules.HEALTHY:
                found = {name for name, p in p_values.items() if p < 0.01}
                assert found <= set(state.texts["partly"].split("|"))
            elif answer in p_values:
                assert p_values[answer] < 0.01, state.texts["reason"]


def test_a_faint_culprit_has_a_small_residual_and_a_large_influence(practice):
    faint = level(practice, FAINT)
    lines = [line_of(s) for s in faint if s.texts["answer"] == rules.INFLUENCE]
    assert lines
    for line in lines:
        assert abs(line.resid[-1]) < 1.05 * line.resid.std()
        assert line.get_influence().cooks_distance[0][-1] > 5


def test_an_influential_point_far_from_the_others_line_is_partly_an_outlier(practice):
    for state in practice.states:
        if state.texts["answer"] == rules.INFLUENCE:
            assert rules.OUTLIER in state.texts["partly"].split("|")
            if state.texts["level"] != REAL:
                assert abs(line_of(state).outlier_test()[:, 0]).max() > 3.5


@pytest.mark.parametrize("seed", [101, 102, 103])
@pytest.mark.slow
def test_so_do_cases_from_other_seeds(seed):
    rng = np.random.default_rng(seed)
    for trouble, recipes in RECIPES.items():
        for recipe in recipes:
            case = make_case([trouble], recipe, rng)
            check(trouble, case.xs, case.ys)


def test_practice_has_four_levels_of_different_cases(practice):
    counts = Counter(state.texts["level"] for state in practice.states)
    assert counts == {CLEAR: 60, FAINT: 18, TWO: 10, REAL: 13}
    assert len({state.plots[0].marks[0].path for state in practice.states}) == 101
    for texts in (state.texts for state in practice.states):
        named = {*texts["answer"].split("|"), *texts["partly"].split("|")}
        assert named - {""} <= set(practice.choices)


def test_each_reason_names_the_chapter_that_the_page_links_to(practice):
    page = markdown("practice.ipynb")
    chapters = dict(re.findall(r"\| ([\w ]+) \|[^|]+\| \[Chapter (\d+)\]", page))
    assert list(chapters) == list(practice.choices)
    for texts in (state.texts for state in practice.states):
        for answer in set(texts["answer"].split("|")) - {rules.HEALTHY}:
            assert f"(chapter {chapters[answer]})." in texts["reason"]


def test_the_pages_links_reach_sections():
    links = re.findall(r"\(([\w-]+\.ipynb)#([\w-]+)\)", markdown("practice.ipynb"))
    assert len(links) > 8
    for name, anchor in links:
        headings = re.findall(r"^## (.+)", markdown(name), re.MULTILINE)
        assert anchor in map(default_slugify, headings)


def test_the_printed_cases_are_answered_in_a_fold_and_not_in_a_caption(practice, game):
    answers = {k: practice.states[i].texts["answer"] for k, i in PRINTED.items()}
    assert sorted(answers.values()) == sorted(practice.choices)
    key = "; ".join(f"{name}, {answer.lower()}" for name, answer in answers.items())
    assert key in markdown("practice.ipynb").partition("<details>")[2]
    for quiz in practice, game:
        words = f"{quiz.still.caption} {quiz.alt}".lower()
        assert not any(choice.lower() in words for choice in quiz.choices)


def test_lineups_are_all_different_and_quote_no_measurements(game):
    rounds = [*game.states, game.still]
    assert len({each.plots[0].marks[1].path for each in rounds}) == 25
    for state in game.states:
        assert not re.search(r"[1-9]", re.sub(r"Plot \d", "", state.texts["reason"]))


def test_the_empty_strip_in_the_notes_tells_groups_from_the_rest(practice):
    heights = {True: [], False: []}
    for state in level(practice, CLEAR):
        height = float(state.texts["notes"].split()[-2])
        heights[state.texts["answer"] == rules.GROUPS].append(height)
    assert min(heights[True]) > 1.5 * max(heights[False])


def test_the_lineup_can_be_won_from_its_tables_alone(game):
    for state in game.states:
        if state.texts["answer"] == NO_PLOT:
            continue
        cells = np.array(list(state.tables.values()))[:, :, 2:]
        numbers = np.char.replace(cells, "−", "-").astype(float)
        widest_means, widest_sds = np.ptp(numbers, axis=1).argmax(axis=0)
        picks = f"Plot {widest_means + 1}", f"Plot {widest_sds + 1}"
        assert state.texts["answer"] in picks
