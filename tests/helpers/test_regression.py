"""The regression line, against theory, NIST, SciPy and statsmodels."""

import re
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

from helpers import (
    Line,
    correlation,
    fit,
    fitted_value,
    intercept,
    load,
    regression_line,
    residuals,
    slope,
    standard_units,
)

FIVE = {"x": [1, 2, 3, 4, 5], "y": [2, 4, 5, 4, 5]}
AMOUNTS = st.integers(-(10**6), 10**6).map(lambda number: number / 64)
TABLES = (
    st.lists(st.tuples(AMOUNTS, AMOUNTS), min_size=2, max_size=30)
    .map(lambda rows: dict(zip("xy", np.array(rows).T, strict=True)))
    .filter(lambda table: np.ptp(table["x"]) > 0)
)


def test_a_line_worked_by_hand():
    assert slope(FIVE, "x", "y") == approx(0.6)
    assert intercept(FIVE, "x", "y") == approx(2.2)
    assert correlation(FIVE, "x", "y") == approx(0.6**0.5)
    assert fit(FIVE, "x", "y") == approx([2.8, 3.4, 4, 4.6, 5.2])
    assert residuals(FIVE, "x", "y") == approx([-0.8, 0.6, 1, -0.6, -0.2])
    assert fitted_value(FIVE, "x", "y", [1, 2.5]) == approx([2.8, 3.7])


def test_scalars_are_plain_floats():
    line = regression_line(FIVE, "x", "y")
    scalars = [helper(FIVE, "x", "y") for helper in (slope, intercept, correlation)]
    places = [2, 2.0, np.float64(2), np.uint8(2), np.array(2)]
    heights = [fitted_value(FIVE, "x", "y", place) for place in places]
    assert heights == approx([3.4] * 5)
    assert {type(v) for v in [*scalars, *heights, line.slope, line.intercept]} == {
        float
    }


def test_nist_certified_values_for_norris():
    path = Path(stats.__file__).parent / "tests/data/nist_linregress/Norris.dat"
    text = path.read_text()
    y, x = np.loadtxt(text.rsplit("Data:", 1)[1].splitlines()[1:], unpack=True)
    table = {"x": x, "y": y}
    values = residuals(table, "x", "y")
    ours = {
        "B0": intercept(table, "x", "y"),
        "B1": slope(table, "x", "y"),
        "R-Squared": correlation(table, "x", "y") ** 2,
        "Standard Deviation": np.sqrt(values.dot(values) / (len(x) - 2)),
    }
    for name, value in ours.items():
        certified = float(re.search(rf"{name} +(-?\d\.\d+)", text)[1])
        assert value == approx(certified, rel=1e-11, abs=0), name


@pytest.mark.parametrize("name", ["dugong", "engel", "stars_cyg", "lake_huron"])
def test_real_data_against_scipy_and_statsmodels(name):
    table = load(name)
    x, y = table.labels[-2:]
    reference = stats.linregress(table[x], table[y])
    assert slope(table, x, y) == approx(reference.slope, rel=1e-12)
    assert intercept(table, x, y) == approx(reference.intercept, rel=1e-12)
    assert correlation(table, x, y) == approx(reference.rvalue, rel=1e-12)
    assert standard_units(table[x]) == approx(stats.zscore(table[x]))
    model = sm.OLS(table[y], sm.add_constant(table[x])).fit()
    assert fit(table, x, y) == approx(model.fittedvalues)
    assert residuals(table, x, y) == approx(model.resid)


@given(TABLES, st.sampled_from([0, 1e6, -1e9]))
def test_the_slope_matches_exact_fractions_wherever_x_lies(table, shift):
    x, y = ([Fraction(value) for value in table[label]] for label in "xy")
    dx = [value - sum(x) / len(x) for value in x]
    exact = np.dot(dx, y) / np.dot(dx, dx)
    shifted = {"x": table["x"] + shift, "y": table["y"]}
    scale = table["y"].std() / table["x"].std()
    assert slope(shifted, "x", "y") == approx(float(exact), abs=1e-8 * scale)


@given(TABLES)
def test_the_facts_of_regression(table):
    x, y = table["x"], table["y"]
    assume(np.ptp(y) > 0)
    values, fitted = residuals(table, "x", "y"), fit(table, "x", "y")
    r = correlation(table, "x", "y")
    assert -1 <= r <= 1
    assert r == approx(correlation(table, "y", "x"), abs=1e-9)
    assert r == approx(np.mean(standard_units(x) * standard_units(y)), abs=1e-9)
    assert fitted + values == approx(y, abs=1e-4)
    assert values.mean() / y.std() == approx(0, abs=1e-8)
    assert values.dot(standard_units(x)) / y.std() == approx(0, abs=1e-7)
    assert values.var() / y.var() == approx(1 - r**2, abs=1e-8)
    assert fitted.std() / y.std() == approx(abs(r), abs=1e-8)


@given(
    st.lists(st.integers(-1000, 1000), min_size=2, max_size=300, unique=True),
    st.floats(-100, 100),
    st.floats(-1e4, 1e4),
)
def test_a_perfect_fit_leaves_no_rounding_error_as_residuals(steps, b, a):
    x = np.array(steps) / 10
    assume(abs(b) > 1e-6)
    assert not residuals({"x": x, "y": a + b * x}, "x", "y").any()


def test_residuals_far_smaller_than_y_are_kept():
    x, pattern = np.arange(4.0), np.array([1, -1, -1, 1])
    values = residuals({"x": x, "y": 1000 + x + 1e-8 * pattern}, "x", "y")
    assert values == approx(1e-8 * pattern, rel=1e-3, abs=0)


@pytest.mark.parametrize("y", [[0.1, 0.1, 0.1], [0.3, 0.1 + 0.2, 0.3], [0, 0, 0]])
def test_constant_y_has_slope_0_and_no_correlation(y):
    table = {"x": [1, 2, 4], "y": y}
    assert regression_line(table, "x", "y") == Line(0, y[0])
    assert residuals(table, "x", "y").tolist() == [0, 0, 0]
    with pytest.raises(ValueError, match="'y' does not vary"):
        correlation(table, "x", "y")
    with pytest.raises(ValueError, match="does not vary"):
        standard_units(y)


def test_two_points_give_the_line_through_them():
    table = {"x": [1, 3], "y": [7, 1]}
    assert regression_line(table, "x", "y") == Line(-3, 10)
    assert correlation(table, "x", "y") == approx(-1)


@pytest.mark.parametrize("size", [1e-50, 1e50])
def test_extreme_units_neither_overflow_nor_vanish(size):
    table = {"x": np.multiply(FIVE["x"], size), "y": np.divide(FIVE["y"], size)}
    assert slope(table, "x", "y") * size**2 == approx(0.6)
    assert correlation(table, "x", "y") == approx(0.6**0.5)


@pytest.mark.parametrize("place", [np.nan, np.inf, "3", None, [1, np.nan], [[1, 2]]])
def test_a_line_refuses_an_x_that_is_not_a_number(place):
    with pytest.raises(ValueError, match="The x given to the line"):
        fitted_value(FIVE, "x", "y", place)


def test_weights_against_statsmodels():
    x, y, w = np.random.default_rng(0).uniform(0.1, 5, size=(3, 40))
    reference = sm.WLS(y, sm.add_constant(x), w).fit().params
    for weights in ["w", w, list(w * 1e-40)]:
        line = regression_line({"x": x, "y": y, "w": w}, "x", "y", weights=weights)
        assert [line.intercept, line.slope] == approx(reference, rel=1e-10)


def test_a_whole_weight_repeats_its_row():
    weights = [2, 0, 1, 3, 1]
    repeated = {label: np.repeat(cells, weights) for label, cells in FIVE.items()}
    line = regression_line(FIVE, "x", "y", weights=weights)
    assert line(np.arange(3)) == approx(fitted_value(repeated, "x", "y", [0, 1, 2]))


@pytest.mark.parametrize(
    "weights",
    [[1, 1, 1, 1, -1], [0] * 5, [1, 0, 0, 0, 0], [1, 1], [1, 1, 1, 1, np.inf], 2],
)
def test_unusable_weights_are_refused(weights):
    with pytest.raises(ValueError, match="weights"):
        regression_line(FIVE, "x", "y", weights=weights)


def test_weights_made_before_a_dataframe_was_sorted_are_refused():
    frame = load("dugong").to_df()
    weights, frame = 1 / frame["Age"] ** 2, frame.sort_values("Length", ascending=False)
    with pytest.raises(ValueError, match="weights has a different index"):
        regression_line(frame, "Age", "Length", weights=weights)
    line = regression_line(frame, "Age", "Length", weights=1 / frame["Age"] ** 2)
    assert line.slope == approx(0.0614, abs=5e-5)


@given(st.floats(0.01, 100), st.floats(-1e3, 1e3), st.integers(0, 99))
def test_a_perfect_fit_stored_as_float32_is_still_perfect(b, a, seed):
    x = np.random.default_rng(seed).uniform(0, 10, 50)
    frame = pd.DataFrame({"x": x, "y": a + b * x}).astype("float32")
    assert not residuals(frame, "x", "y").any()


def test_large_whole_numbers_are_not_taken_for_rounded_float32():
    x, pattern = np.arange(4.0), np.array([1, -1, -1, 1])
    assert residuals({"x": x, "y": 16e6 + x + pattern}, "x", "y") == approx(pattern)
