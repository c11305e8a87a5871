"""The residual plot in numbers, against pandas."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import load, residual_table, residuals
from helpers.regression import summarise_by_range


@given(
    st.lists(st.tuples(st.integers(0, 20), st.integers(-9, 9)), min_size=1),
    st.integers(1, 12),
)
def test_each_row_is_summarised_once_in_the_range_that_holds_its_x(rows, groups):
    xs, values = np.array(rows, dtype=float).T
    summary = summarise_by_range(xs, values, groups)
    assert summary["Rows"].sum() == len(rows)
    assert len(summary["Rows"]) <= groups
    assert all(summary["To"][:-1] < summary["From"][1:])
    for low, high, *figures in zip(*summary.values(), strict=True):
        inside = values[(low <= xs) & (xs <= high)]
        assert figures == pytest.approx([len(inside), inside.mean(), inside.std()])


def test_against_pandas_to_three_digits():
    x, y = np.random.default_rng(0).normal(size=(2, 100))
    table = {"x": x, "y": 300 * y}
    grouped = pd.Series(residuals(table, "x", "y")).groupby(pd.qcut(x, 5, labels=False))
    summary = residual_table(table, "x", "y")
    assert summary["Rows"].tolist() == [20] * 5
    assert summary["Mean Residual"].tolist() == grouped.mean().round().tolist()
    assert summary["SD of Residuals"].tolist() == grouped.std(ddof=0).round().tolist()


def test_a_fan_can_be_read_from_the_table():
    sds = residual_table(load("engel"), "Income", "Food Spending")["SD of Residuals"]
    assert sds[-1] > 3 * sds[0]


def test_a_perfect_fit_gives_zeros():
    x = np.arange(10) / 10
    summary = residual_table({"x": x, "y": 3 * x + 0.1}, "x", "y")
    assert not summary["Mean Residual"].any()
    assert not summary["SD of Residuals"].any()


@pytest.mark.parametrize("groups", [0, 2.5, 101, "3"])
def test_groups_must_be_a_small_whole_number(groups):
    with pytest.raises(ValueError, match="groups must be"):
        residual_table(load("dugong"), "Age", "Length", groups=groups)


@pytest.mark.parametrize("counts", [[15, 85], [85, 15], [1, 99], [2, 3, 95]])
def test_each_of_a_few_different_x_gets_its_own_row(counts):
    x = np.repeat(np.arange(len(counts)), counts)
    summary = residual_table({"x": x, "y": np.sin(np.arange(100))}, "x", "y")
    assert summary["Rows"].tolist() == counts
