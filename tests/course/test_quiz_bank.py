"""Whatever the seed, a question is fair and its key is right.

Keys are worked out again here from what a student sees: the words and the plot.
"""

import re
from collections import Counter
from functools import cache
from math import exp, log, sqrt

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats
from statsmodels.stats.diagnostic import het_breuschpagan

from assignments.quiz import bank

MAKERS = {
    f"{chapter} {make.__name__}": make
    for chapter in bank.CHAPTERS
    for make in bank.makers(chapter)
}


@pytest.fixture(params=[8, pytest.param(200, marks=pytest.mark.slow)])
def seeds(request):
    return request.param


@cache
def drawn(name, seeds):
    return [bank.draw(MAKERS[name], seed, "A") for seed in range(seeds)]


def numbers(text):
    found = re.findall(r"−?\d+(?:,\d{3})*(?:\.\d+)?", text)
    return [float(each.replace("−", "-").replace(",", "")) for each in found]


def seen(question):
    options = sorted(option.text for option in question.options)
    return str([question.text, options, [panel.y.sum() for panel in question.panels]])


@pytest.mark.parametrize("chapter", range(1, 14))
def test_chapter_has_eight_questions_and_the_seed_changes_half(chapter):
    names = [name for name in MAKERS if name.startswith(f"{chapter} ")]
    changing = [name for name in names if len(set(map(seen, drawn(name, 8)))) > 1]
    assert len(names) >= 8
    assert len(changing) >= len(names) / 2


def test_options_are_distinct_and_explained_and_one_is_right(seeds):
    for name in MAKERS:
        for question in drawn(name, seeds):
            assert len({option.text for option in question.options}) == 4, name
            assert sum(option.right for option in question.options) == 1, name
            assert all(option.feedback for option in question.options), name
            said = [question.text, *(o.text + o.feedback for o in question.options)]
            assert not re.search(r"\d\.\d{5}|\bnan\b|np\.|-\d.\d", " ".join(said)), name


def test_neither_place_nor_length_gives_the_answer_away(seeds):
    everything = [question for name in MAKERS for question in drawn(name, seeds)]
    for in_order in (True, False):
        places = Counter(
            q.options.index(q.answer) for q in everything if q.in_order == in_order
        )
        assert stats.chisquare([places[i] for i in range(4)]).pvalue > 0.001
    worded = [q for q in everything if len(q.answer.text) > 15]
    for pick in (max, min):
        guessed = [pick(q.options, key=lambda o: len(o.text)).right for q in worded]
        assert np.mean(guessed) < 0.4


def test_a_seed_gives_the_same_questions_again_and_papers_differ():
    first, again, other = (list(map(seen, bank.questions(3, 5, v))) for v in "AAB")
    assert first == again
    assert sum(a != b for a, b in zip(first, other, strict=True)) >= 4


# From the numbers in a question's words, in their order, to its answer.
WORKED = {
    "1 residual": lambda a, b, x, y: y - (a + b * x),
    "1 slope_from_r": lambda r, sx, sy: r * sx * sy / sx**2,
    "1 intercept_from_means": lambda b, x, y: np.polyfit([x, x + 1], [y, y + b], 1)[1],
    "1 error_of_a_point": lambda a, b, _a, _b, x, y: y - (a + b * x),
    "2 convert_back": lambda a, b, x: exp(a) * exp(b) ** x,
    "2 doubling_x": lambda a, b, *_: (a + b * log(14)) - (a + b * log(7)),
    "3 standard_error": lambda n, s, sx, _: s / sx / sqrt(n - 2),
    "3 usual_interval": lambda b, se, _: b - 2 * se,
    "3 coverage": lambda n, _, low, high: 100 * (n - low - high) / n,
    "4 sd_of_fitted_values": lambda r, sd: sqrt(r * r * sd * sd),
    "4 sd_of_residuals": lambda r, sd: sqrt(sd**2 - (r * sd) ** 2),
    "4 predict_a_second_test": lambda m, sd, r, x: m + sd * r * (x - m) / sd,
    "4 r_squared": lambda fitted, rest: 1 - (rest / np.hypot(fitted, rest)) ** 2,
    "5 two_parts": lambda true, _, y: abs(y - true),
    "5 more_data_for_an_average": lambda width, times: width / sqrt(times),
    "5 more_data_for_an_individual": (
        lambda _, n, w, k: w * sqrt((1 + 1 / (n * k)) / (1 + 1 / n))
    ),
    "6 beyond_two": lambda n, *_: n * 2 * stats.norm.sf(1.96),
    "6 studentized_residual": lambda y, _, others, sd: (y - others) / sd,
    "7 leverage_formula": lambda n, m, sd, _, x: 1 / n + (x - m) ** 2 / (n * sd**2),
    "7 line_follows": lambda leverage, move: leverage * move,
    "7 cooks_distance": lambda total, s: total / 2 / s / s,
    "8 p_value": lambda _, n, above, _b, below, _c: (above + below) / n,
    "8 photocopier": lambda _, se, copies: se / sqrt(copies),
    "9 absolute_loss": lambda *gaps: np.linalg.norm(gaps, 1),
    "9 best_constant": lambda *ys: min(ys, key=lambda c: sum(abs(y - c) for y in ys)),
    "9 points_above": lambda q, n: n - q * n,
    "10 slope_in_units": lambda a, b, more: (a + b * (50 + more)) - (a + b * 50),
    "10 false_alarms": lambda percent, n: stats.binom.mean(n, percent / 100),
    "11 symmetric_band": lambda z, n, *_: n * stats.norm.sf(z),
    "11 skewness": lambda *z: stats.moment(z, 3, center=0),
    "12 which_slope": lambda _, within, more: within * more,
    "12 attenuation": lambda b, true, measured: b * (true / measured) ** 2,
    "13 predict": lambda a, b, c, hours, missed: np.dot([a, b, -c], [1, hours, missed]),
    "13 holding_fixed": lambda _, b, _c, more: b * more,
    "13 t_value": lambda b, se: b / se,
}


def assert_nearest(question, value):
    distances = {o: abs(numbers(o.text)[0] - value) for o in question.options}
    assert min(distances, key=distances.get).right
    decimals = len(re.search(r"\d(?:\.(\d+))?", question.answer.text)[1] or "")
    assert distances[question.answer] <= 0.51 * 10**-decimals


@pytest.mark.parametrize("name", WORKED)
def test_number_follows_from_the_words(name, seeds):
    for question in drawn(name, seeds):
        assert_nearest(question, WORKED[name](*numbers(question.text)))


def test_interval_suits_what_is_asked(seeds):
    for question in drawn("5 which_interval", seeds):
        n, height, sd, _ = numbers(question.text)
        reach = 2 * sd * sqrt(1 / n + ("one new" in question.text))
        assert numbers(question.answer.text) == pytest.approx(
            [height - reach, height + reach], abs=0.7
        )


def fit(panel):
    return sm.OLS(panel.y, sm.add_constant(panel.x)).fit()


def shape(panel):
    """What the standard tests find in a residual plot."""
    line = fit(panel)
    bend = sm.OLS(panel.y, np.vander(panel.x, 3)).fit().tvalues[0]
    if abs(line.tvalues[1]) > 5:
        return "tilt"
    if abs(bend) > 7:
        return "U" if bend > 0 else "arch"
    if abs(line.get_influence().resid_studentized_internal).max() > 4.5:
        return "outlier"
    if het_breuschpagan(line.resid, line.model.exog)[1] < 0.002:
        return "opening" if np.polyfit(panel.x, abs(panel.y), 1)[0] > 0 else "closing"
    return "healthy"


def lag(panel):
    return sm.tsa.acf(panel.y, nlags=1)[1]


def tail(panel):
    if abs(skew := stats.skew(panel.y)) > 1.2 and abs(panel.y[[0, -1]]).min() < 2:
        return "right" if skew > 0 else "left"
    return "heavy" if stats.kurtosis(panel.y) > 1.5 else "normal"


def signs(panel):
    """Of the slope within the groups, and of the overall slope."""
    design = np.column_stack([panel.x, np.eye(3)[panel.groups]])
    slopes = sm.OLS(panel.y, design).fit().params[0], fit(panel).params[1]
    assert min(map(abs, slopes)) > 0.4
    return ["positive" if slope > 0 else "negative" for slope in slopes]


def is_lad(panel):
    best = sm.QuantReg(panel.y, sm.add_constant(panel.x)).fit(0.5, p_tol=1e-3)
    return abs(panel.y - panel.line(panel.x)).sum() < 1.01 * abs(best.resid).sum()


WANTED = {
    "1 find_the_healthy_plot": lambda p: shape(p) == "healthy",
    "2 find_the_curve": lambda p: shape(p) in ("arch", "U"),
    "3 find_the_fan": lambda p: shape(p) in ("opening", "closing"),
    "4 impossible_plot": lambda p: abs(fit(p).params[1]) > 1e-9,
    "8 time_order": lambda p: lag(p) > 0.2,
    "9 find_the_lad_line": is_lad,
    "11 find_the_long_right_tail": lambda p: tail(p) == "right",
    "12 find_the_paradox": lambda p: len(set(signs(p))) == 2,
}


@pytest.mark.parametrize("name", WANTED)
def test_only_the_right_plot_shows_what_is_asked(name, seeds):
    for question in drawn(name, seeds):
        showing = [
            f"Plot {n}" for n, p in enumerate(question.panels, 1) if WANTED[name](p)
        ]
        assert showing == [question.answer.text]


LARGEST = {
    "1 most_negative_residual": lambda line: -line.resid,
    "6 find_the_outlier": lambda line: abs(line.resid),
    "7 most_leverage": lambda line: line.get_influence().hat_matrix_diag,
    "7 most_influence": lambda line: line.get_influence().cooks_distance[0],
}


@pytest.mark.parametrize("name", LARGEST)
def test_right_point_has_the_largest_measure(name, seeds):
    for question in drawn(name, seeds):
        (panel,) = question.panels
        row = panel.marks[question.answer.text.removeprefix("Point ")]
        assert LARGEST[name](fit(panel)).argmax() == row


def without_the_outlier(panel):
    keep = abs(fit(panel).resid) < abs(fit(panel).resid).max()
    change = np.polyfit(panel.x[keep], panel.y[keep], 1)[0] - fit(panel).params[1]
    return "hardly" if abs(change) < 0.05 else "rises" if change > 0 else "falls"


def by_shape(**words):
    return lambda panel: words[shape(panel)]


# From a plot, to words that only the right option has.
READ = {
    "2 where_the_line_is_too_high": by_shape(arch="ends", U="middle"),
    "2 high_correlation": by_shape(arch="curved", U="curved"),
    "3 where_predictions_are_best": by_shape(opening="small", closing="large"),
    "5 one_width_under_a_fan": by_shape(opening="large", closing="small"),
    "5 check_first": by_shape(arch="shape", U="shape"),
    "6 one_outlier_after_another": by_shape(opening="uneven", closing="uneven"),
    "6 effect_on_the_slope": without_the_outlier,
    "8 lag_plot": lambda p: ["negative", "either", "positive"][round(lag(p)) + 1],
    "10 next_step": by_shape(
        arch="shape",
        U="shape",
        opening="spread",
        closing="spread",
        outlier="record",
        healthy="keep",
    ),
    "10 omitted_variable": lambda p: (
        "newer" if p.y[p.x > p.x.mean()].mean() > 0 else "older"
    ),
    "11 read_a_qq_plot": tail,
    "12 within_and_overall": lambda p: "{} within groups, and {}".format(*signs(p)),
}


@pytest.mark.parametrize("name", READ)
def test_plot_shows_what_the_key_says(name, seeds):
    for question in drawn(name, seeds):
        words = READ[name](*question.panels)
        assert [o for o in question.options if words in o.text.lower()] == [
            question.answer
        ]


def test_numbers_read_from_a_plot(seeds):
    for question in drawn("13 added_variable_slope", seeds):
        assert_nearest(question, fit(*question.panels).params[1])
    grid = np.arange(0, 70, 0.01)
    for question in drawn("5 thinnest_band", seeds):
        band = fit(*question.panels).get_prediction(sm.add_constant(grid))
        assert_nearest(question, grid[band.se_mean.argmin()])
    for question in drawn("7 masking", seeds):
        (panel,) = question.panels
        cooks = fit(panel).get_influence().cooks_distance[0]
        assert numbers(question.text) == [pytest.approx(cooks.max(), abs=0.0051)]
        near = panel.x <= 10
        assert (
            abs(np.polyfit(panel.x[near], panel.y[near], 1)[0] - panel.line.slope) > 0.4
        )
