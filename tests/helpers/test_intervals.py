"""The three intervals, against t formulas, plain loops and degenerate input."""

from functools import partial

import numpy as np
import pytest
import statsmodels.api as sm

from helpers import (
    mean_interval,
    prediction_interval,
    slope_interval,
)
from tools.authoring.measure_coverage import DESIGNS

even = DESIGNS["even"]
DATA = even(np.random.default_rng(0), 12)
pairs_interval = partial(prediction_interval, method="pairs")
BANDS = [mean_interval, prediction_interval, pairs_interval]
ALL = [slope_interval, *(partial(band, new_x=0.5) for band in BANDS)]


def test_large_normal_samples_match_the_t_formulas():
    data, new_x = even(np.random.default_rng(1), 3000), np.array([-2.0, 0, 1])
    model = sm.OLS(data["y"], sm.add_constant(data["x"])).fit()
    predicted = model.get_prediction(sm.add_constant(new_x))
    for ours, theirs in [
        (slope_interval(data, "x", "y", rng=0), model.conf_int()[1]),
        (mean_interval(data, "x", "y", new_x, rng=0), predicted.conf_int().T),
        (prediction_interval(data, "x", "y", new_x, rng=0), predicted.conf_int(True).T),
        (pairs_interval(data, "x", "y", new_x, rng=0), predicted.conf_int(True).T),
    ]:
        assert (np.abs(ours - theirs) < 0.05 * (theirs[1] - theirs[0])).all()


def plain_pairs(x, y, new_x, rng):
    rows = rng.integers(len(x), size=len(x))
    line = np.poly1d(np.polyfit(x[rows], y[rows], 1))
    return line(new_x) + rng.choice(y[rows] - line(x[rows]))


def plain_studentized(x, y, new_x, rng):
    design = np.column_stack([np.ones(len(x)), x])
    solver = np.linalg.pinv(design)
    hat = design @ solver
    errors = (y - hat @ y) / np.sqrt(1 - hat.diagonal())
    drawn = rng.choice(errors - errors.mean(), len(x) + 1)
    made_up, new_y = hat @ y + drawn[1:], [1, new_x] @ solver @ y + drawn[0]
    error = new_y - [1, new_x] @ solver @ made_up
    rescale = np.abs(y - hat @ y).mean() / np.abs(made_up - hat @ made_up).mean()
    return [1, new_x] @ solver @ y + error * rescale


@pytest.mark.parametrize(
    "method, plain", [("pairs", plain_pairs), ("studentized", plain_studentized)]
)
def test_prediction_methods_match_plain_loops(method, plain):
    rng = np.random.default_rng(0)
    x = np.arange(24.0) ** 2
    y = x + 50 * rng.exponential(size=24)
    values = np.array([plain(x, y, 500, rng) for _ in range(4000)])
    for level in (0.5, 0.9):
        low, high = prediction_interval(
            {"x": x, "y": y}, "x", "y", 500, level=level, method=method, rng=0
        )
        tails = [np.mean(values < low), np.mean(values > high)]
        assert tails == pytest.approx([(1 - level) / 2] * 2, abs=0.02)


@pytest.mark.parametrize("level", [0.9, 0.95])
def test_with_many_rows_in_a_fan_the_slope_interval_matches_hc3(level):
    data = DESIGNS["incomes"](np.random.default_rng(0), 3000)
    model = sm.OLS(data["y"], sm.add_constant(data["x"])).fit(cov_type="HC3")
    theirs = model.conf_int(1 - level)[1]
    ours = slope_interval(data, "x", "y", level=level, rng=0)
    assert ours == pytest.approx(theirs, abs=0.05 * np.ptp(theirs))


def test_a_prediction_interval_is_lopsided_when_the_errors_are():
    data = DESIGNS["skewed errors"](np.random.default_rng(0), 200)
    low, high = prediction_interval(data, "x", "y", 0, rng=0)
    assert high > -2 * low > 0


def test_a_prediction_interval_keeps_its_width_beyond_the_narrow_end_of_a_fan():
    data = DESIGNS["fan"](np.random.default_rng(0), 200)
    with pytest.warns(UserWarning, match="extrapolation"):
        low, high = prediction_interval(data, "x", "y", [-5, 0.1, 2.9, 5], rng=0)
    beyond_narrow, narrow, wide, beyond_wide = high - low
    assert narrow < beyond_narrow
    assert 4 * narrow < wide < beyond_wide


def test_far_away_the_height_is_as_uncertain_as_the_slope():
    with pytest.warns(UserWarning, match="extrapolation"):
        far = mean_interval(DATA, "x", "y", 1e8, rng=0)
    assert np.array(far) / 1e8 == pytest.approx(slope_interval(DATA, "x", "y", rng=0))


@pytest.mark.parametrize("band", BANDS)
def test_a_band_is_its_intervals_side_by_side(band):
    places = np.linspace(-1, 1, 30)
    lows, highs = band(DATA, "x", "y", places, rng=0)
    assert lows.shape == highs.shape == (30,)
    for i in (0, 29):
        single = band(DATA, "x", "y", places[i], rng=0)
        assert type(single.low) is type(single.high) is float
        assert single == pytest.approx((lows[i], highs[i]))


@pytest.mark.parametrize("band", BANDS)
def test_a_change_of_units_changes_only_the_units(band):
    moved = {"x": DATA["x"] + 1e9, "y": 1000 * DATA["y"] + 7}
    expected = 1000 * np.array(band(DATA, "x", "y", 0.5, rng=0)) + 7
    assert band(moved, "x", "y", 1e9 + 0.5, rng=0) == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize("band", BANDS)
def test_extrapolation_gets_an_answer_and_a_warning_at_the_callers_line(band):
    with pytest.warns(UserWarning, match="new_x = 9 is an extrapolation.*'x'") as seen:
        low, high = band(DATA, "x", "y", [0, 9], rng=0)
    assert (low < high).all()
    assert [warning.filename for warning in seen] == [__file__]
    band(DATA, "x", "y", [DATA["x"].min(), DATA["x"].max()], rng=0)


@pytest.mark.parametrize("slope", [0, 0.3])
def test_a_perfect_fit_gives_no_width(slope):
    table = {"x": DATA["x"], "y": 0.1 + slope * DATA["x"]}
    expected = [slope, *[0.1 + slope * 0.5] * 3]
    for interval, value in zip(ALL, expected, strict=True):
        assert interval(table, "x", "y", rng=0) == pytest.approx((value, value))


@pytest.mark.parametrize("interval", ALL)
@pytest.mark.parametrize("x", [[0, 1, 2], [0, 0, 1], [0, 0, 0, 0, 1], [0, 1, 2, 1e9]])
def test_tiny_samples_and_leverage_one_give_finite_ends(interval, x):
    table = {"x": x, "y": [1, 4, 2, 8, 5][: len(x)]}
    low, high = interval(table, "x", "y", repetitions=500, rng=0)
    assert -1e3 < low < high < 1e3


@pytest.mark.parametrize("interval", ALL)
@pytest.mark.parametrize(
    "options, message",
    [
        ({"level": 95}, "use level=0.95"),
        ({"level": 0.05}, "use level=0.95"),
        ({"level": 1.0}, "below 1"),
        ({"level": np.nan}, "below 1"),
        ({"level": "95%"}, "below 1"),
        ({"repetitions": 0}, "repetitions must be a whole number"),
        ({"repetitions": 38}, "too few.*at least 39"),
        ({"repetitions": 100, "level": 0.99}, "too few.*at least 199"),
    ],
)
def test_bad_options_are_refused(interval, options, message):
    with pytest.raises(ValueError, match=message):
        interval(DATA, "x", "y", **options)


@pytest.mark.parametrize("interval", ALL)
def test_two_points_are_refused(interval):
    with pytest.raises(ValueError, match="at least 3 rows"):
        interval({"x": [0, 1], "y": [1, 3]}, "x", "y")


def test_two_clusters_or_blocks_are_refused_like_two_points():
    table = DATA | {"half": np.arange(12) // 6}
    with pytest.raises(ValueError, match="at least 3 clusters"):
        slope_interval(table, "x", "y", cluster="half")
    with pytest.raises(ValueError, match="To fit 3 blocks.*from 1 to 4"):
        slope_interval(table, "x", "y", block_length=6)


@pytest.mark.parametrize("band", BANDS)
@pytest.mark.parametrize("new_x", [np.nan, "ten", None, [], [[0, 1]], [0, np.inf]])
def test_a_bad_new_x_is_refused(band, new_x):
    with pytest.raises(ValueError, match="new_x"):
        band(DATA, "x", "y", new_x)


def test_an_unknown_method_is_refused():
    with pytest.raises(ValueError, match="'studentized' or 'pairs'"):
        prediction_interval(DATA, "x", "y", 0, method="plain")
