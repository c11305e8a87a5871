"""Troubles that pass for one another: drift, clusters, curves and rounding."""

import re

import numpy as np
import pytest
from scipy import stats

from helpers import diagnose, load, residuals

SCHOOL = np.arange(300) // 50


def read(x, y, **columns):
    options = {name: name for name in columns}
    report = diagnose({"x": x, "y": y, **columns}, "x", "y", **options)
    return report.problems, " ".join(repr(report).split())


def line_residuals(x, y):
    return residuals({"x": x, "y": y}, "x", "y")


def six_schools(rng):
    x = rng.normal(0, 1, 6)[SCHOOL]
    return x, rng.normal(0, 1, 6)[SCHOOL] + rng.normal(0, 2, 300)


def most(outcomes, share=0.8):
    return np.mean(list(outcomes)) >= share


def test_a_random_walk_is_a_drift_that_might_be_a_curve():
    t, walks = np.arange(60.0), np.random.default_rng(0).normal(size=(10, 60)).cumsum(1)
    found = [read(t, walk, order=t) for walk in walks]
    assert most("correlated errors" in problems for problems, _ in found)
    assert most("impossible to tell apart" in words for _, words in found)


def test_a_drift_that_does_not_follow_x_cannot_be_a_curve():
    x, steps = np.random.default_rng(0).normal(size=(2, 100))
    problems, words = read(x, steps.cumsum(), order=np.arange(100))
    assert "correlated errors" in problems
    assert "tell apart" not in words


def test_a_curve_over_time_warns_that_a_drift_can_mimic_it():
    t = np.linspace(-2, 2, 100)
    problems, words = read(t, t**2 + np.random.default_rng(0).normal(size=100), order=t)
    assert "nonlinearity" in problems
    assert "a slow drift over order can look like one" in words
    assert "usual intervals are far too narrow" in words


def test_with_a_curve_as_well_the_correlation_of_the_residuals_is_the_lines():
    t = np.linspace(-2, 2, 400)
    shocks = np.random.default_rng(0).normal(size=401)
    y = 3 * t**2 + shocks[1:] + shocks[:-1]
    problems, words = read(t, y, order=t)
    errors = line_residuals(t, y)
    lag = errors[1:] @ errors[:-1] / (errors @ errors)
    assert {"nonlinearity", "correlated errors"} <= set(problems)
    assert f"have a correlation of {round(lag, 2)}. " in words
    left = re.search(r"After allowing for any curve.*? it is (0\.\d+)", words)
    assert float(left[1]) == pytest.approx(0.5, abs=0.15)


@pytest.mark.slow
def test_schools_that_clearly_differ_are_nearly_always_raised():
    rng, raised, curved = np.random.default_rng(0), [], []
    for _ in range(100):
        x, y = six_schools(rng)
        problems = diagnose(
            {"x": x, "y": y, "s": SCHOOL}, "x", "y", cluster="s"
        ).problems
        curved.append("nonlinearity" in problems)
        if stats.f_oneway(*line_residuals(x, y).reshape(6, 50)).pvalue < 0.001:
            raised.append("correlated errors" in problems)
    assert np.mean(raised) >= 0.95
    assert np.mean(curved) <= 0.1


def test_an_outlier_from_a_curve_is_described_against_the_curve():
    x = np.linspace(-2, 2, 201)
    y = x**2 + np.random.default_rng(0).normal(size=201) + 10 * (np.arange(201) == 100)
    problems, words = read(x, y)
    assert {"nonlinearity", "outlier"} <= set(problems)
    predicted = re.search(
        r"The curve through the other rows predicts (-?[\d.]+)\.", words
    )
    assert float(predicted[1]) == pytest.approx(0, abs=0.5)
    sd = re.search(r"SD of the residuals from ([\d.]+) to", words)
    assert float(sd[1]) == pytest.approx(1, abs=0.2)


def test_rounding_is_owned_up_to_and_not_called_a_fan():
    rng = np.random.default_rng(0)
    xs = rng.uniform(0, 10, (20, 100))
    found = [read(x, np.round(0.1 * x + rng.normal(0, 0.3, 100))) for x in xs]
    assert most("heteroscedasticity" not in problems for problems, _ in found)
    assert all(re.search("steps of 1,|only two values", words) for _, words in found)


def test_counts_can_still_fan_and_ratings_can_still_hold_a_slip():
    rng = np.random.default_rng(0)
    x = rng.uniform(0, 10, 300)
    problems, words = read(x, rng.poisson(0.3 + x))
    assert "heteroscedasticity" in problems
    assert "y may be a count" in words
    ratings = np.round(2 + 0.2 * x + rng.normal(0, 0.7, 300))
    ratings[5] = 11
    assert diagnose({"x": x, "y": ratings}, "x", "y").flagged_rows == [5]


def test_rounding_that_is_fine_or_only_apparent_hides_no_outlier():
    assert diagnose(load("davis"), "Reported Height", "Height").flagged_rows[0] == 11
    assert read(range(31), [5] * 15 + [999] + [5] * 15)[0] == ["outlier"]


def test_a_series_of_20_rows_is_never_cleared_of_drift():
    t, errors = np.arange(20), np.tile([1, -1, -1, 1, 0], 4)
    assert "A drift often is, so the usual intervals" in read(t, t + errors, order=t)[1]


@pytest.mark.parametrize("n", [12, 20, 30])
@pytest.mark.parametrize("spacing", [np.geomspace, np.linspace])
def test_a_saturating_curve_with_even_errors_has_no_fan(n, spacing):
    x, errors = spacing(0.02, 1.1, n), np.random.default_rng(0).normal(0, 5, (40, n))
    found = [
        diagnose({"x": x, "y": 212 * x / (0.064 + x) + e}, "x", "y") for e in errors
    ]
    assert most(("heteroscedasticity" not in each.problems for each in found), 0.9)


def test_sorting_by_y_does_not_erase_a_fan():
    x = np.tile(np.arange(1.0, 8), 50)
    y = x**2 + x * np.random.default_rng(0).normal(size=350)
    for rows in [np.arange(350), np.argsort(y), np.lexsort([y, x])]:
        assert {"nonlinearity", "heteroscedasticity"} <= set(read(x[rows], y[rows])[0])


def test_groups_far_apart_are_not_taken_for_ranges_of_y_or_for_a_curve():
    rng, group = np.random.default_rng(0), np.arange(60) // 20
    x = rng.normal(size=60) + 6 * group
    y = 15 * group - x + rng.normal(size=60)
    report = diagnose({"x": x, "y": y, "site": group.astype(str)}, "x", "y")
    assert "hidden groups" in report.problems
    assert "nonlinearity" not in report.problems


def test_a_treatment_given_at_random_is_worth_a_look_but_confounds_nothing():
    rng, reports = np.random.default_rng(0), []
    for x, errors, coin in rng.normal(size=(20, 3, 80)):
        table = {"x": x, "y": errors + 3 * (coin > 0), "treated": coin > 0}
        reports.append(diagnose(table, "x", "y"))
    assert most("hidden groups" in each.worth_a_look for each in reports)
