"""Columns come out of any kind of table as floats, or the error says why not."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers._validation import nearest_first, numbers, points, varies


@pytest.mark.parametrize(
    "cells",
    [
        (1, 0, 1),
        [True, False, True],
        [Decimal(1), Fraction(0), 1.0],
        np.array([1, 0, 1], dtype=np.float16),
        np.array([1, 9, 0, 9, 1.0])[::2],
        np.ma.array([1, 0, 1]),
        pd.Series([1, 0, 1], index=[5, 3, 4]),
        pd.Series([1, 0, 1], dtype="Int64"),
        pd.Series([1, 0, 1], dtype="category"),
        pd.Series([True, False, True], dtype="boolean"),
    ],
)
def test_every_kind_of_number_becomes_a_float(cells):
    floats = numbers({"a": cells}, "a")
    assert floats.dtype == float
    assert floats.tolist() == [1, 0, 1]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ([], "is empty"),
        (5, "single list"),
        ([[1, 2], [3, 4]], "single list"),
        ([1, [2, 3]], r"row 1 holds \[2, 3\]"),
        (["1", "2"], "row 0 holds '1'.*They are text"),
        (["1", "two", "3"], r"but row 1 holds 'two' \(rows"),
        (["2024-01-31", "1/2/24"], "read_table's dates option"),
        ([1, None], "row 1 holds None"),
        ([np.inf, -np.inf], "row 0 holds inf, row 1 holds -inf"),
        ([np.nan] * 5, "row 2 holds nan, and 2 more"),
        ([1, 2j], "must hold a number"),
        ([1, 1e200], "larger units"),
        (np.ma.array([1, 2], mask=[False, True]), "row 1 holds None"),
        (pd.Series([1, None], dtype="Int64"), "row 1 holds"),
        (pd.to_datetime(["2024-01-01", "2024-01-02"]), "dates or times"),
        (pd.to_timedelta([1, 2], unit="D"), "dates or times"),
    ],
)
def test_other_cells_are_explained(cells, message):
    with pytest.raises(ValueError, match=f"Column 'a'.*{message}"):
        numbers({"a": cells}, "a")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([1, 2], "x", "y"), "must be a Table, a DataFrame or a dict"),
        ((None, "x", "y"), "must be a Table, a DataFrame or a dict"),
        (({"x": [1, 2]}, [1, 2], [3, 4]), "labels in quotes"),
        (({"x": [1, 2], "y": [1, 2, 3]}, "x", "y"), "'y' has 3 values.* 2 rows"),
        (({"x": [1], "y": [1]}, "x", "y"), "at least 2 rows"),
        ((pd.DataFrame([[1, 2]], columns=["x", "x"]), "x", "x"), "single list"),
    ],
)
def test_a_mistaken_call_is_explained(arguments, message):
    with pytest.raises(ValueError, match=message):
        points(*arguments)


def test_the_nearest_name_comes_first_whatever_its_case():
    assert nearest_first("AGE", ["Length", 3, "Age"]).startswith("'Age', ")


@given(st.floats(1e-9, 1e12))
def test_neighbouring_floats_do_not_vary_but_a_millionth_does(size):
    for sign in (1, -1):
        assert not varies(sign * np.array([size, np.nextafter(size, 0)]))
        assert varies(sign * np.array([size, size * 1.000001]))


def test_series_in_different_orders_are_not_paired_by_position():
    x = pd.Series([3, 1, 2])
    with pytest.raises(ValueError, match="'y' has a different index"):
        points({"x": x, "y": (2 * x).sort_values()}, "x", "y")


def test_one_different_value_at_the_end_is_noticed():
    assert varies(np.append(np.zeros(1000), 1e-9))
