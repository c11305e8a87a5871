"""The plots draw the right marks, once."""

import matplotlib.pyplot as plt
import numpy as np
import pytest
from IPython.core.formatters import DisplayFormatter
from pytest import approx

from helpers import (
    lineup,
    load,
    regression_diagnostic_plots,
    residual_plot,
    scatter_fit,
)
from helpers.plots import lineup_residuals

TABLE = {"x": [3, 1, 2, 5, 4], "y": [5, 2, 4, 5, 4]}
MISSES = [1, -0.8, 0.6, -0.2, -0.6]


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
    assert dots.get_ydata() == approx(MISSES)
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
    assert right.lines[0].get_ydata() == approx(MISSES)


@pytest.mark.parametrize("panels", [2, 5, 9, 14])
def test_a_lineup_has_the_real_plot_where_it_says_and_all_in_view(panels):
    answer = lineup(TABLE, "x", "y", panels=panels, rng=panels)
    axes = plt.gcf().axes
    assert [ax.get_title() for ax in axes] == [str(i + 1) for i in range(panels)]
    real = [ax.get_title() for ax in axes if ax.lines[0].get_ydata() == approx(MISSES)]
    assert real == [str(answer.position)]
    ((low, high),) = {ax.get_ylim() for ax in axes}
    assert all(abs(ax.lines[0].get_ydata()).max() < min(high, -low) for ax in axes)


def test_decoys_share_all_that_least_squares_forces_on_the_real_residuals():
    xs, ys = load("dugong").columns
    shown, position = lineup_residuals(xs, ys, 9, rng=0)
    for misses in shown:
        assert [misses.sum(), misses.dot(xs)] == approx([0, 0], abs=1e-9)
        assert misses.std() == approx(shown[position].std())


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
