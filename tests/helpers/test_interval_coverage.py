"""How often the intervals hold the truth, and the test raises a false alarm.

The bounds are what the book promises. Each simulation is large enough to leave them a
margin of about two standard errors or more.
"""

import numpy as np
import pytest

from helpers import mean_interval, prediction_interval, slope_interval
from tools.authoring.measure_coverage import (
    DESIGNS,
    clustered,
    coverage,
    false_alarms,
    ours,
    places,
    prediction_coverage,
    rare_event,
    series,
    t_prediction,
)

SLOPE = ours(slope_interval, repetitions=399)


def predictions(name, n, data_sets=300, **options):
    method = ours(prediction_interval, places(DESIGNS[name]), **options)
    return prediction_coverage(DESIGNS[name], n, method, data_sets)


@pytest.mark.parametrize("name", ["fan", "fan, closing", "incomes"])
@pytest.mark.parametrize("n", [50, pytest.param(200, marks=pytest.mark.slow)])
def test_a_prediction_interval_follows_a_fan(name, n):
    held, _ = predictions(name, n)
    assert held.min() >= 91
    assert held.max() <= 98


@pytest.mark.slow
@pytest.mark.parametrize("n", [10, 20])
def test_in_small_samples_it_holds_its_level_and_is_nearly_as_narrow_as_t(n):
    held, width = predictions("even", n, 2000)
    t_formula = t_prediction(places(DESIGNS["even"]))
    _, t_width = prediction_coverage(DESIGNS["even"], n, t_formula, 2000)
    assert held.min() >= 94
    assert width[1] <= 1.15 * t_width[1]


@pytest.mark.slow
def test_twenty_rows_give_a_99_per_cent_interval():
    held, _ = predictions("even", 20, 1000, level=0.99)
    assert held.min() >= 98.5


@pytest.mark.parametrize("name", ["skewed errors", "heavy tails"])
def test_errors_need_not_be_normal(name):
    held, _ = predictions(name, 20)
    assert 91 <= held[1] <= 97.5


def test_the_plain_method_falls_short_in_small_samples():
    held, _ = predictions("even", 10, method="pairs")
    assert held.max() < 90


@pytest.mark.parametrize(
    "design, n",
    [
        (rare_event, 110),
        pytest.param(rare_event, 550, marks=pytest.mark.slow),
        pytest.param(DESIGNS["even"], 20, marks=pytest.mark.slow),
        pytest.param(DESIGNS["incomes"], 20, marks=pytest.mark.slow),
        pytest.param(DESIGNS["lognormal fan"], 100, marks=pytest.mark.slow),
    ],
)
def test_the_slope_interval_covers(design, n):
    held, _ = coverage(design, n, SLOPE, 600)
    assert held >= 92.5


def test_the_slope_interval_is_narrow_when_the_far_rows_are_clearly_quiet():
    held, _ = coverage(DESIGNS["bulge"], 200, SLOPE, 500)
    assert 92 <= held <= 98


@pytest.mark.parametrize("design, n", [(DESIGNS["even"], 20), (rare_event, 110)])
def test_the_interval_for_the_lines_height_covers(design, n):
    held, _ = coverage(design, n, ours(mean_interval, 1, repetitions=399), 500)
    assert held >= 92.5


@pytest.mark.slow
@pytest.mark.parametrize(
    "design, n, option, least",
    [
        (clustered, 40, {"cluster": "group"}, 92),
        (series, 100, {"block_length": 10}, 88),
    ],
)
def test_resampling_clusters_or_blocks_restores_coverage(design, n, option, least):
    assert coverage(design, n, SLOPE, 1000)[0] < 75
    assert least <= coverage(design, n, ours(slope_interval, **option), 1000)[0] < 98


@pytest.mark.parametrize("apart", [1, 2, 3])
def test_intervals_cover_when_a_few_rows_stand_apart(apart):
    def design(rng, n):
        return {"x": np.arange(n) < apart, "y": rng.normal(size=n)}

    for helper, *new_x in [(slope_interval,), (mean_interval, 1)]:
        held, _ = coverage(design, 200, ours(helper, *new_x, repetitions=100), 300)
        assert held >= 92.5


@pytest.mark.parametrize(
    "name, n, most",
    [
        ("incomes", 20, 10),
        pytest.param("incomes", 200, 10, marks=pytest.mark.slow),
        pytest.param("lognormal fan", 100, 15, marks=pytest.mark.slow),
    ],
)
def test_a_fan_is_seldom_taken_for_a_slope(name, n, most):
    assert false_alarms(DESIGNS[name], n, 1500) <= most
