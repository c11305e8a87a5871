"""The plots draw the right marks, once."""

import matplotlib.pyplot as plt
import numpy as np
import pytest
from IPython.core.formatters import DisplayFormatter
from pytest import approx
from scipy import stats
from statsmodels.nonparametric.smoothers_lowess import lowess

from helpers import (
    lineup,
    load,
    qq_plot,
    regression_diagnostic_plots,
    residual_plot,
    scatter_fit,
)
from helpers.plots import lineup_residuals

TABLE = {"x": [3, 1, 2, 5, 4], "y": [5, 2, 4, 5, 4]}
RESIDUALS = [1, -0.8, 0.6, -0.2, -0.6]


def test_scatter_fit_draws_the_points_and_a_line_that_spans_them():
    assert scatter_fit(TABLE, "x", "y", units=("days", "oz")) is None
    dots, line = plt.gca().lines
    assert dots.get_xydata().T.tolist() == list(TABLE.values())
    assert line.get_xydata() == approx(np.array([[1, 2.8], [5, 5.2]]))
    assert (plt.gca().get_xlabel(), plt.gca().get_ylabel()) == ("x (days)", "y (oz)")


def test_residual_plot_centres_the_residuals_on_zero():
    assert residual_plot(TABLE, "x", "y") is None
    dots, level = plt.gca().lines
    assert dots.get_xdata().tolist() == TABLE["x"]
    assert dots.get_ydata() == approx(RESIDUALS)
    assert list(level.get_ydata()) == [0, 0]
    low, high = plt.gca().get_ylim()
    assert -low == approx(high)
    assert high > 1


def test_a_perfect_fit_is_not_magnified_into_a_pattern():
    x = np.arange(20) / 10
    residual_plot({"x": x, "y": 0.3 * x + 0.7}, "x", "y")
    assert not plt.gca().lines[0].get_ydata().any()
    assert plt.gca().get_ylim() == approx((-1, 1))


@pytest.mark.parametrize("plot", [scatter_fit, residual_plot])
def test_a_given_ax_is_the_only_one_drawn_on(plot):
    figure, (left, right) = plt.subplots(1, 2)
    plot(TABLE, "x", "y", ax=left, title="Mine")
    assert plt.get_fignums() == [figure.number]
    assert (len(left.lines), len(right.lines), left.get_title()) == (2, 0, "Mine")


def test_the_diagnostic_plots_are_one_figure_of_two_panels():
    assert regression_diagnostic_plots(TABLE, "x", "y") is None
    assert len(plt.get_fignums()) == 1
    left, right = plt.gcf().axes
    assert left.lines[0].get_ydata().tolist() == TABLE["y"]
    assert right.lines[0].get_ydata() == approx(RESIDUALS)


@pytest.mark.parametrize("panels", [2, 5, 9, 14])
def test_a_lineup_has_the_real_plot_where_it_says_and_all_in_view(panels):
    answer = lineup(TABLE, "x", "y", panels=panels, rng=panels)
    axes = plt.gcf().axes
    assert [ax.get_title() for ax in axes] == [str(i + 1) for i in range(panels)]
    real = [
        ax.get_title() for ax in axes if ax.lines[0].get_ydata() == approx(RESIDUALS)
    ]
    assert real == [str(answer.position)]
    ((low, high),) = {ax.get_ylim() for ax in axes}
    assert all(abs(ax.lines[0].get_ydata()).max() < min(high, -low) for ax in axes)


def test_decoys_share_all_that_least_squares_forces_on_the_real_residuals():
    xs, ys = load("dugong").columns
    shown, position = lineup_residuals(xs, ys, 9, rng=0)
    for residuals in shown:
        assert [residuals.sum(), residuals.dot(xs)] == approx([0, 0], abs=1e-9)
        assert residuals.std() == approx(shown[position].std())


def test_the_real_panel_is_equally_likely_to_be_anywhere():
    xs, ys = np.array(list(TABLE.values()), dtype=float)
    positions = [lineup_residuals(xs, ys, 4, seed)[1] for seed in range(800)]
    assert np.bincount(positions) == approx([200] * 4, abs=50)


def test_a_notebook_does_not_give_the_answer_away(capsys):
    assert DisplayFormatter().format(lineup(TABLE, "x", "y")) == ({}, {})
    assert capsys.readouterr().out == ""


def test_a_lineup_needs_three_rows_and_a_sensible_number_of_panels():
    with pytest.raises(ValueError, match="at least 3 rows"):
        lineup({"x": [1, 2], "y": [1, 3]}, "x", "y")
    with pytest.raises(ValueError, match="panels must be"):
        lineup(TABLE, "x", "y", panels=1)


def test_a_qq_plot_pairs_sorted_residuals_with_normal_quantiles():
    qq_plot(TABLE, "x", "y")
    dots, line = plt.gca().lines
    assert dots.get_ydata() == approx(sorted(RESIDUALS))
    assert stats.norm.cdf(dots.get_xdata()) == approx([0.1, 0.3, 0.5, 0.7, 0.9])
    at_quartiles = np.interp(stats.norm.ppf([0.25, 0.75]), *line.get_data())
    assert at_quartiles == approx([-0.6, 0.6])


def test_each_group_gets_its_own_shape_name_and_line():
    table = {"x": [1, 2, 3, 4, 5], "y": [1, 3, 0, -1, 7], "g": [*"bbaa", None]}
    scatter_fit(table, "x", "y", group="g")
    names = [text.get_text() for text in plt.gca().get_legend().get_texts()]
    assert names == ["(blank)", "a", "b"]
    blank, a, a_line, b, b_line, _ = plt.gca().lines
    assert len({dots.get_marker() for dots in (blank, a, b)}) == 3
    assert a_line.get_xydata().tolist() == [[3, 0], [4, -1]]
    assert b_line.get_xydata().tolist() == [[1, 1], [2, 3]]


def test_too_many_groups_to_tell_apart_are_refused():
    with pytest.raises(ValueError, match="'Age' has 20 different values"):
        residual_plot(load("dugong"), "Age", "Length", group="Age")


def test_the_smoother_matches_statsmodels():
    x, y = load("engel").columns
    scatter_fit({"x": x, "y": y}, "x", "y", smooth=True)
    places, heights = plt.gca().lines[-1].get_data()
    assert heights == approx(lowess(y, x, it=0, xvals=places), rel=0.002)


@pytest.mark.parametrize("counts", [[50, 50], [95, 5], [1, 1]])
def test_with_two_values_of_x_the_smoother_joins_their_means(counts):
    x = np.repeat([0, 1], counts)
    y = np.sin(np.arange(len(x)))
    scatter_fit({"x": x, "y": y}, "x", "y", smooth=True)
    means = [y[x == 0].mean(), y[x == 1].mean()]
    assert plt.gca().lines[-1].get_ydata() == approx(means)
