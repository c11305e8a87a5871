"""The numbers against independent references, and the facts that chapters rely on."""

import re

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats
from scipy.optimize import linprog

from helpers import explorers, mean_interval, prediction_interval
from helpers.explorers import clustered_errors, dragged_point
from helpers.explorers.confounders import IN_A, confounded_data, grouped_data
from helpers.explorers.curve_and_fan import curved_data
from helpers.explorers.interval_bands import SIZES, first_rows
from helpers.explorers.skewed_errors import skewed_errors
from helpers.explorers.two_sds import correlated_data
from tests.explorers.made_once import made

pytestmark = pytest.mark.xdist_group("explorers")


def value(text):
    return float(text.replace("−", "-").rstrip("%"))


def series(explorer, label):
    return np.array([value(state.texts[label]) for state in explorer.states])


def state_at(explorer, *values):
    pairs = zip(explorer.sliders, values, strict=True)
    return explorer.state(*(slider.values.index(v) for slider, v in pairs))


def at(explorer, *values):
    return {k: value(text) for k, text in state_at(explorer, *values).texts.items()}


def drawn(plot, layer):
    """The points of one mark, read back from pixels to the axes' units."""
    pixels = np.array(re.findall(r"(-?\d+) (-?\d+)", plot.marks[layer].path), float)
    x_ends, y_ends = [plot.x.low, plot.x.high], [plot.y.high, plot.y.low]
    xs = np.interp(pixels[:, 0], plot.across(x_ends), x_ends)
    return xs, np.polyval(np.polyfit(plot.down(y_ends), y_ends, 1), pixels[:, 1])


def placings(explorer, scene):
    """The data and readouts for a coarse grid of places for the dragged point."""
    for x in explorer.sliders[0].values[::8]:
        for y in explorer.sliders[1].values[::8]:
            yield np.append(scene.xs, x), np.append(scene.ys(), y), at(explorer, x, y)


def test_the_drawn_points_are_the_data():
    xs, ys = drawn(made("curvature").states[-1].plots[0], 0)
    assert xs == pytest.approx(curved_data(15)[0], abs=0.01)
    assert ys == pytest.approx(curved_data(15)[1], abs=0.15)


def test_curvature_matches_scipy_and_r_stays_high():
    explorer = made("curvature")
    for bend in [-15, 0, 7]:
        reference, shown = stats.linregress(*curved_data(bend)), at(explorer, bend)
        assert shown["Correlation r"] == pytest.approx(reference.rvalue, abs=5e-4)
        assert shown["Slope"] == pytest.approx(reference.slope, abs=5e-3)
    assert series(explorer, "Correlation r").min() > 0.95
    bent = at(explorer, 6)
    assert bent["Mean residual, middle third"] < 0 < bent["Mean residual, left third"]


def test_a_fan_breaks_the_band_and_leaves_the_slope():
    explorer = made("fan")
    assert abs(series(explorer, "Slope") - 4).max() < 0.3
    left = series(explorer, "Inside the band, left third")
    right = series(explorer, "Inside the band, right third")
    even = explorer.sliders[0].stops.index("1 : 1")
    assert [left[even], right[even]] == pytest.approx([68, 68], abs=4)
    assert min(left[-1], right[0]) >= 92
    assert max(left[0], right[-1]) <= 58


@pytest.mark.parametrize("shape", ["cloud", "curve", "fan"])
def test_the_two_facts_hold_for_every_r_and_shape(shape):
    explorer = made("correlation_facts")
    for r in explorer.sliders[0].values:
        assert np.corrcoef(*correlated_data(r, shape))[0, 1] == pytest.approx(r)
        expected = [10, 10 * abs(r), 10 * (1 - r**2) ** 0.5, 100]
        assert [*at(explorer, r, shape).values()] == pytest.approx(expected, abs=5e-3)


def test_the_first_stop_to_halve_the_sd_is_087():
    explorer = made("correlation_facts")
    rs = [r for r in explorer.sliders[0].values if r > 0]
    assert min(r for r in rs if at(explorer, r, "cloud")["SD of residuals"] < 5) == 0.87


@pytest.mark.parametrize("size", SIZES)
def test_the_bands_match_statsmodels_and_are_thinnest_at_the_mean_of_x(size):
    xs, ys = first_rows(size)
    assert xs.mean() == pytest.approx(5)
    fitted = sm.OLS(ys, sm.add_constant(xs)).fit()
    formula = fitted.get_prediction(sm.add_constant(np.linspace(0, 10, 21)))
    state = state_at(made("two_bands"), size)
    for layer, name, obs in (1, "Prediction band", True), (2, "Line's band", False):
        lows, highs = formula.conf_int(obs=obs).T
        edges = drawn(state.plots[0], layer)[1]
        assert edges == pytest.approx(np.r_[lows, highs[::-1]], abs=0.15)
        assert (highs - lows).argmin() == 10
        width = value(state.texts[f"{name}, width"])
        assert width == pytest.approx(highs[10] - lows[10], abs=0.0501)


def test_only_the_lines_band_vanishes_and_the_bootstrap_agrees():
    explorer = made("two_bands")
    assert "SD of 8" in explorer.instructions
    assert (np.diff(series(explorer, "Line's band, new points inside")) < 0).all()
    assert series(explorer, "Prediction band, new points inside").min() >= 90
    settled = series(explorer, "Prediction band, width")[SIZES.index(50) :]
    assert settled == pytest.approx(2 * 1.96 * 8, rel=0.06)
    data, shown = dict(zip("xy", first_rows(1000), strict=True)), at(explorer, 1000)
    assert shown["Prediction band, width"] == pytest.approx(2 * 1.96 * 8, rel=0.05)
    for name, helper in ("Line's", mean_interval), ("Prediction", prediction_interval):
        low, high = helper(data, "x", "y", 5, rng=1)
        assert shown[f"{name} band, width"] == pytest.approx(high - low, rel=0.12)


def test_row_intervals_lose_the_coverage_that_theory_says():
    explorer = made("clustering")
    shares = np.array(clustered_errors.SHARES)
    inflation = np.sqrt(1 + (clustered_errors.MEMBERS - 1) * shares)
    theory = 2 * stats.norm.cdf(1.96 / inflation) - 1
    error = np.sqrt(theory * (1 - theory) / clustered_errors.STUDIES)
    coverage = series(explorer, "Rows resampled, coverage")
    assert (abs(coverage / 100 - theory) < 3 * error).all()
    assert coverage[-1] < 70
    assert series(explorer, "Clusters resampled, coverage").min() > 90
    widths = series(explorer, "Clusters resampled, mean width")
    assert widths / widths[0] == pytest.approx(inflation, rel=0.1)


@pytest.mark.parametrize(
    ("make", "scene"),
    [
        (explorers.drag_outlier, dragged_point.OUTLIER),
        (explorers.drag_leverage, dragged_point.LEVERAGE),
    ],
)
def test_a_dragged_point_matches_statsmodels(make, scene):
    for xs, ys, shown in placings(make(), scene):
        fitted = sm.OLS(ys, sm.add_constant(xs)).fit()
        reference = fitted.get_influence()
        expected = {
            "Slope": fitted.params[1],
            "Slope without your point": np.polyfit(xs[:-1], ys[:-1], 1)[0],
            "Residual": fitted.resid[-1],
            "Leverage": reference.hat_matrix_diag[-1],
            "Cook's distance": reference.cooks_distance[0][-1],
        }
        studentized = pytest.approx(
            reference.resid_studentized_external[-1], abs=0.0501
        )
        assert shown.pop("Studentized residual") == studentized
        assert shown == pytest.approx(expected, abs=0.00501)


def test_an_outlier_tilts_the_line_only_away_from_the_mean_of_x():
    explorer = made("drag_outlier")
    assert {at(explorer, 5, y)["Slope"] for y in explorer.sliders[1].values} == {0.6}
    assert at(explorer, 0, 9)["Slope"] < 0.5


def test_leverage_is_not_influence():
    explorer = made("drag_leverage")
    start, agrees, pulls = (at(explorer, *p) for p in [(4, 8), (20, 11), (20, 0)])
    assert agrees["Leverage"] == pulls["Leverage"] > 0.7
    assert agrees["Cook's distance"] == 0
    assert pulls["Slope"] < 0
    assert abs(pulls["Residual"]) < start["Residual"]


def test_lad_matches_linprog_and_resists_outliers_but_not_leverage():
    explorer = made("drag_lad")
    for xs, ys, shown in placings(explorer, dragged_point.LAD):
        dual = linprog(-ys, A_eq=[np.ones(len(xs)), xs], b_eq=[0, 0], bounds=(-1, 1))
        slope = -dual.eqlin.marginals[1]
        assert shown["LAD slope"] == pytest.approx(slope, abs=0.00501)
    start, top = at(explorer, 6, 7), at(explorer, 6, 12)
    assert top["LAD slope"] == start["LAD slope"]
    assert top["Least squares slope"] > start["Least squares slope"] + 0.3
    assert {at(explorer, 20, y)["LAD residual"] for y in range(13)} == {0}


def test_skew_bends_the_qq_plot_and_leaves_95_percent_inside():
    explorer = made("skewness")
    assert abs(series(explorer, "Within 1.96 SDs") - 95).max() <= 0.5
    assert [*at(explorer, 0).values()] == [2.5, 95, 2.5]
    assert at(explorer, 1)["Below −1.96 SDs"] == 0
    for skew in explorer.sliders[0].values:
        # 200 values cannot reach as far into the tail as the distribution does.
        assert stats.skew(skewed_errors(skew)) == pytest.approx(skew, rel=0.1, abs=1e-9)
        qq = state_at(explorer, skew).plots[1]
        xs, ys = drawn(qq, 1)
        gaps = (ys - np.interp(xs, *drawn(qq, 0)))[[0, -1]]
        assert (np.sign(gaps.round(1)) == np.sign(skew)).all()


def test_the_joint_slope_turns_over_at_2_and_the_groups_keep_theirs():
    explorer = made("hidden_groups")
    for distance in explorer.sliders[0].values:
        xs, ys = grouped_data(distance)
        slopes = [np.polyfit(xs[r], ys[r], 1)[0] for r in (slice(None), IN_A, ~IN_A)]
        assert [*at(explorer, distance).values()] == pytest.approx(slopes, abs=0.00501)
        assert slopes[1:] == pytest.approx([4, 4])
        assert np.sign(round(slopes[0], 9)) == np.sign(2 - distance)


def test_a_confounder_adds_its_effect_times_r_to_one_slope_only():
    explorer = made("confounding")
    for effect in explorer.sliders[0].values:
        for r in explorer.sliders[1].values:
            xs, zs, ys = confounded_data(effect, r)
            both = sm.OLS(ys, sm.add_constant(np.c_[xs, zs])).fit()
            assert both.params[1:] == pytest.approx([4, effect])
            assert np.corrcoef(xs, zs)[0, 1] == pytest.approx(r)
            shown = [*at(explorer, effect, r).values()]
            assert shown == pytest.approx([4 + effect * r, 4])
