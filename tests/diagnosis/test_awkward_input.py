"""Blank cells, tiny tables, perfect fits, dates and other things that readers bring."""

import datetime
import io
import re

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from helpers import load
from helpers.datasets import make_table
from helpers.diagnosis import diagnose
from helpers.diagnosis.sample import MOST_ROWS


def words(report):
    return " ".join(repr(report).split())


def of(x, y, **columns):
    options = {name: name for name in columns}
    return diagnose({"x": x, "y": y, **columns}, "x", "y", **options)


@pytest.mark.parametrize("kind", [dict, pd.DataFrame, make_table])
@pytest.mark.parametrize("blank", [np.nan, None, pd.NA])
def test_incomplete_rows_are_counted_and_the_rest_keep_their_numbers(kind, blank):
    x, y = list(range(40)), [row + (-1) ** row for row in range(40)]
    x[0], y[3], y[20] = blank, blank, 90
    report = diagnose(kind({"x": x, "y": y}), "x", "y")
    assert report.flagged_rows == [20]
    assert "2 incomplete rows (rows 0 and 3)" in words(report)
    assert "line through 38 rows" in words(report)
    assert "In row 20, x is 20 and y is 90." in words(report)


def test_a_blank_cluster_or_time_makes_a_row_incomplete():
    times = pd.to_datetime(["2024-01-01"] * 7 + [None]) + pd.to_timedelta(range(8), "D")
    groups = ["a", "a", " ", "b", "b", "nan", "b", "a"]
    report = of(range(8), [3, 1, 4, 1, 5, 9, 2, 6], cluster=groups, order=times)
    assert "3 incomplete rows (rows 2, 5 and 7)" in words(report)


def test_the_table_is_left_as_it_was():
    y = np.array([1, np.nan, 2, 5, 4, 7])
    of(np.arange(6), y)
    assert np.isnan(y[1])


@pytest.mark.parametrize(
    ("x", "y", "more", "message"),
    [
        (range(6), [None, 1, 2, "n/a", 4, 5], {}, "'y'.*row 3 holds 'n/a'"),
        (range(6), [np.nan, 1, 2, 3, np.inf, 5], {}, "'y'.*row 4 holds inf"),
        (range(3), [1, 2, 4], {}, "at least 4 rows.*has 3"),
        ([], [], {}, "at least 4 rows.*has 0"),
        (range(5), [np.nan] * 5, {}, "at least 4 rows.*has 0"),
        ([0.1] * 4, [1, 2, 4, 8], {}, "'x' does not vary"),
        (range(5), range(4), {}, "'y' has 4 values"),
        (pd.date_range("2024", periods=5), range(5), {}, "'x' holds dates"),
        (range(4), range(4), {"cluster": ["a"] * 4}, "'cluster'.*one cluster"),
        (range(4), range(4), {"order": [7] * 4}, "'order' is the same"),
        (range(4), range(4), {"order": ["01/02/2024", "02/01/2024"] * 2}, "2024-03-31"),
        (range(4), range(4), {"order": ["May", "June"] * 2}, "'order' must say when"),
        (np.ones(MOST_ROWS + 1), [], {}, "at most 1,000,000 rows"),
    ],
)
def test_refusals(x, y, more, message):
    with pytest.raises(ValueError, match=message):
        of(x, y, **more)


def test_an_unknown_option_column_lists_the_known_ones():
    with pytest.raises(ValueError, match="no column 'Yaer'. Choose from: 'Year'"):
        diagnose(load("lake_huron"), "Year", "Level", order="Yaer")


@pytest.mark.parametrize("offset", [0, 1e9])
def test_rounding_error_in_a_perfect_fit_is_not_a_finding(offset):
    x = offset + np.random.default_rng(0).uniform(size=200)
    report = of(x, 0.3 * x + 0.1, order=x, cluster=np.arange(200) // 4)
    assert report.problems == []
    assert "exactly on the line" in words(report)
    report.save_plots(io.BytesIO())


def test_constant_y():
    report = of(range(10), [0.1] * 10)
    assert report.problems == []
    assert "y = 0.1 + 0 * x" in words(report)
    assert "y never changes" in words(report)


def test_a_perfect_curve_is_only_a_curve():
    x = np.linspace(1, 10, 200)
    for y in [x**2, np.log(x), np.exp(x), 1 / x, np.sqrt(x)]:
        assert of(x, y, order=x).problems == ["nonlinearity"]


def test_a_curve_does_not_hide_an_outlier():
    rng = np.random.default_rng(0)
    x = np.linspace(-2, 2, 200)
    for row in range(20, 181, 20):
        report = of(x, x**2 + rng.normal(size=200) + 10 * (np.arange(200) == row))
        assert "nonlinearity" in report.problems
        assert row in report.flagged_rows


def test_two_outliers_that_suggest_an_arch_are_not_a_curve():
    rng = np.random.default_rng(0)
    x, planted = np.linspace(0, 10, 80), np.zeros(80)
    planted[[40, 79]] = 10, -8
    found = [of(x, x + rng.normal(size=80) + planted) for _ in range(60)]
    assert np.mean(["nonlinearity" in report.problems for report in found]) < 0.1
    assert np.mean([report.flagged_rows == [40, 79] for report in found]) > 0.9


def test_clusters_do_not_hide_a_curve_that_runs_within_them():
    cars = load("auto_mpg")
    report = diagnose(cars, "horsepower", "acceleration", cluster="year")
    assert "nonlinearity" in report.problems


def test_two_valued_x_can_fan_but_not_curve():
    rng = np.random.default_rng(0)
    x = np.arange(300) < 45
    report = of(x, rng.normal(scale=1 + 3 * x))
    assert report.problems == ["heteroscedasticity"]
    assert "a curve cannot show" in words(report)


def test_the_rarer_value_of_a_yes_or_no_y_is_not_a_list_of_outliers():
    rng = np.random.default_rng(0)
    report = of(rng.normal(size=500), rng.random(500) < 0.03)
    assert report.flagged_rows == []
    assert "y takes only two values" in words(report)


def test_the_culprit_with_the_smallest_residual():
    report = of([1, 2, 3, 4, 20], [1, 2, 3, 4, 0])
    assert "influence" in report.problems
    assert report.flagged_rows == [4]
    assert "from -0.12 to 1." in words(report)


@pytest.mark.parametrize("column", [0, 1])
def test_a_code_for_missing_data_is_the_only_row_flagged(column):
    rng = np.random.default_rng(0)
    x = rng.normal(size=100)
    data = [x, x + rng.normal(size=100)]
    data[column][17] = 999_999_999
    report = of(*data)
    assert report.flagged_rows == [17]
    assert set(report.problems) <= {"outlier", "influence"}


@pytest.mark.parametrize(
    "as_time",
    [
        lambda year: np.datetime64(f"{year}-07-01"),
        lambda year: datetime.date(year, 7, 1),
        lambda year: pd.Timestamp(year, 7, 1, tz="Europe/Oslo"),
        lambda year: f"{year}-07-01",
    ],
)
def test_order_may_be_dates_and_the_rows_may_be_shuffled(as_time):
    years, levels = load("lake_huron").columns
    shuffle = np.random.default_rng(0).permutation(len(years))
    times = [as_time(int(year)) for year in years[shuffle]]
    report = of(years[shuffle], levels[shuffle], order=times)
    assert report.problems == ["correlated errors"]
    assert "correlation of 0.76. " in words(report)


def test_a_table_sorted_by_y_does_not_make_tied_times_look_correlated():
    rng = np.random.default_rng(0)
    x, y, days = rng.normal(size=300), np.sort(rng.normal(size=300)), np.arange(300) % 5
    assert "correlated errors" not in of(x, y, order=days).problems
    assert "correlated errors" in of(x, y + days, order=days).problems


def test_a_report_does_not_depend_on_how_ties_in_order_fall():
    dugong = load("dugong")  # Several animals share an age.
    reports = [diagnose(dugong, "Age", "Length", order="Age", rng=i) for i in range(40)]
    assert {tuple(report.problems) for report in reports} == {("nonlinearity",)}


def test_diagnose_neither_reads_nor_moves_the_global_random_state():
    x, y = np.random.default_rng(0).normal(size=(2, 40))

    def lag_plot(seed):
        np.random.seed(seed)  # noqa: NPY002
        of(x, y, order=np.arange(40) % 2).plot()
        assert np.random.random() == np.random.RandomState(seed).random()  # noqa: NPY002
        return plt.gcf().axes[-1].lines[0].get_xydata().tolist()

    assert lag_plot(1) == lag_plot(2)


@pytest.mark.parametrize("option", [{"order": True}, {"cluster": False}])
def test_true_and_false_are_not_columns(option):
    with pytest.raises(ValueError, match="bool where a column's label belongs"):
        diagnose(load("dugong"), "Age", "Length", **option)


def test_a_perfect_fit_stored_as_float32_is_a_perfect_fit():
    x = np.random.default_rng(0).uniform(1, 100, 500).astype(np.float32)
    report = of(x, np.float32(0.3) * x + np.float32(7))
    assert report.problems == report.worth_a_look == []
    assert "y = 7 + 0.3 * x" in words(report)
    assert "exactly on the line" in words(report)


def test_columns_that_were_not_named_cannot_stop_the_report():
    x, y = np.random.default_rng(0).normal(size=(2, 30))
    others = {
        "lists": [[1], [2, 3]] * 15,
        "mixed": ["a", 1, None] * 10,
        "short": ["a", "b"],
        "note": "text",
        "grid": np.zeros((30, 2)),
        "empty": [np.nan] * 30,
    }
    expected = words(of(x, y))
    assert words(diagnose({"x": x, "y": y} | others, "x", "y")) == expected


@pytest.mark.parametrize("blank", [None, np.nan, pd.NA, ""])
def test_a_column_of_groups_may_have_blanks(blank):
    birds = load("penguins").to_df()
    birds["Species"] = (
        birds["Species"].astype(object).mask(birds.index % 20 == 0, blank)
    )
    report = diagnose(birds.drop(columns="Island"), "Bill Length", "Bill Depth")
    assert "same Species" in words(report)
    report.save_plots(io.BytesIO())


def test_a_sorted_or_filtered_frame_gives_index_labels_too():
    counties = load("florida_2000").to_df()
    assert "index" not in words(diagnose(counties, "Bush", "Buchanan"))
    report = diagnose(counties.sort_values("Buchanan"), "Bush", "Buchanan")
    assert report.flagged_rows == [66]
    assert "In row 66 (index 49), " in words(report)


def test_clusters_of_one_are_reported_as_unchecked():
    report = of(range(6), [3, 1, 4, 1, 5, 9], cluster=list("abcdef"))
    assert "cluster could not be checked" in words(report)


@pytest.mark.parametrize(
    ("name", "x", "y"),
    [("stars_cyg", 0, 1), ("dugong", 0, 1), ("engel", 0, 1), ("florida_2000", 2, 3)],
)
@pytest.mark.parametrize(("scale", "shift"), [(-1e-20, 0), (1e20, 0), (1, 1e9)])
def test_units_make_no_difference(name, x, y, scale, shift):
    xs, ys = load(name).select(x, y).columns
    plain, moved = of(xs, ys), of(xs * scale + shift, ys * scale - shift)
    assert (moved.problems, moved.flagged_rows) == (plain.problems, plain.flagged_rows)


cells = st.integers(0, 3) | st.sampled_from([0.1, 0.3, -50, 1e6])


@settings(max_examples=30)
@given(st.lists(st.tuples(cells, cells, cells), min_size=4, max_size=30), st.booleans())
def test_any_small_table_gets_a_report_without_nan_or_a_warning(rows, told):
    x, y, other = np.array(rows).T
    assume(np.ptp(x) > 0 and np.ptp(other) > 0)
    more = {"cluster": other, "order": np.arange(len(x))} if told else {}
    table = {"x": x, "y": y, "large": other > 1, **more}
    report = diagnose(table, "x", "y", **{name: name for name in more})
    assert not re.search(r"\b(nan|inf)\b", repr(report))
