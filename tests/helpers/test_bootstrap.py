"""Resampled slopes, against refitting, listing every resample, SciPy and theory."""

import tracemalloc
from itertools import product

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import helpers
from helpers import bootstrap, bootstrap_slopes, load
from helpers.datasets import make_table

SMALL = {"x": np.array([0.0, 1, 3, 7, 8]), "y": np.array([2.0, 1, 6, 4, 11])}


def assert_same_distribution(slopes, resamples, table):
    """Compare with the exact bootstrap: every equally likely list of rows."""
    x, y = table["x"], table["y"]
    exact = [np.polyfit(x[r], y[r], 1)[0] for r in resamples if np.ptp(x[r]) > 0]
    values, counts = np.unique(np.round(exact, 8), return_counts=True)
    nearest = np.abs(slopes[:, np.newaxis] - values).argmin(axis=1)
    np.testing.assert_allclose(slopes, values[nearest], atol=1e-7)
    seen = np.bincount(nearest, minlength=len(values))
    assert stats.chisquare(seen, counts / counts.sum() * len(slopes)).pvalue > 0.001


def test_rows_match_the_list_of_every_resample():
    slopes = bootstrap_slopes(SMALL, "x", "y", repetitions=20_000, rng=0)
    assert_same_distribution(slopes, map(list, product(range(5), repeat=5)), SMALL)


def test_clusters_match_the_list_of_every_resample():
    table = SMALL | {"family": ["b", "a", "b", "c", "a"]}
    slopes = bootstrap_slopes(table, "x", "y", cluster="family", rng=0)
    resamples = (sum(r, []) for r in product([[0, 2], [1, 4], [3]], repeat=3))
    assert_same_distribution(slopes, resamples, SMALL)


def test_blocks_match_the_list_of_every_resample():
    slopes = bootstrap_slopes(SMALL, "x", "y", block_length=2, rng=0)
    starts = product(range(5), repeat=3)
    resamples = ([a, (a + 1) % 5, b, (b + 1) % 5, c] for a, b, c in starts)
    assert_same_distribution(slopes, resamples, SMALL)


def test_rows_match_scipy_on_real_data():
    baby = load("baby")
    labels = "Gestational Days", "Birth Weight"
    theirs = stats.bootstrap(
        baby.select(*labels).columns,
        lambda x, y: np.polyfit(x, y, 1)[0],
        paired=True,
        n_resamples=2000,
        method="percentile",
        rng=0,
    ).bootstrap_distribution
    assert stats.ks_2samp(bootstrap_slopes(baby, *labels, rng=0), theirs).pvalue > 0.001


def test_cluster_sd_matches_statsmodels():
    table = load("galton_families").to_df()
    model = sm.OLS(table["Child Height"], sm.add_constant(table["Father"]))
    groups = pd.factorize(table["Family"])[0]
    expected = model.fit(cov_type="cluster", cov_kwds={"groups": groups}).bse["Father"]
    slopes = bootstrap_slopes(table, "Father", "Child Height", cluster="Family", rng=0)
    assert slopes.std() == pytest.approx(expected, rel=0.05)


@given(st.lists(st.tuples(*[st.integers(-5, 5)] * 2), min_size=1, max_size=3))
def test_each_slope_is_that_of_some_resample(rows):
    x, y = np.array([(6, 0), *rows], dtype=float).T
    resamples = map(list, product(range(len(x)), repeat=len(x)))
    possible = [np.polyfit(x[r], y[r], 1)[0] for r in resamples if np.ptp(x[r])]
    slopes = bootstrap_slopes({"x": x, "y": y}, "x", "y", repetitions=20, rng=0)
    assert np.abs(np.subtract.outer(slopes, possible)).min(axis=1).max() < 1e-9


def test_a_resample_that_leaves_out_a_remote_point_keeps_its_digits():
    table = {"x": [1, 2, 3, 1e12], "y": [1, 3, 5, 0]}
    slopes = bootstrap_slopes(table, "x", "y", repetitions=500, rng=0)
    assert set(slopes.round(9)) == {0, 2}


@pytest.mark.parametrize("x", [[1, 2, 3, 4], [0.1, 0.1, 0.1, 0.7]])
@pytest.mark.parametrize("options", [{}, {"block_length": 2}, {"cluster": "y"}])
def test_a_resample_with_equal_x_is_drawn_again(x, options):
    table = {"x": x, "y": [1, 2, 4, 3]}
    slopes = bootstrap_slopes(table, "x", "y", repetitions=2000, rng=0, **options)
    assert slopes.shape == (2000,)
    assert np.abs(slopes).max() < 3.34


@pytest.mark.parametrize("y, slope", [([0.1] * 5, 0), (3 * SMALL["x"] + 0.1, 3)])
def test_a_perfect_fit_always_gives_its_own_slope(y, slope):
    slopes = bootstrap_slopes(SMALL | {"y": y}, "x", "y", repetitions=500, rng=0)
    np.testing.assert_allclose(slopes, slope, rtol=1e-14)


@pytest.mark.parametrize(
    "x",
    [SMALL["x"] + 1e9, SMALL["x"].astype("int32"), (SMALL["x"] + 240).astype("uint8")],
)
def test_offset_and_small_integer_columns_give_the_same_slopes(x):
    expected = bootstrap_slopes(SMALL, "x", "y", repetitions=500, rng=0)
    slopes = bootstrap_slopes(SMALL | {"x": x}, "x", "y", repetitions=500, rng=0)
    np.testing.assert_allclose(slopes, expected, atol=1e-5)


def test_a_seed_gives_the_same_slopes_for_every_kind_of_table():
    table = SMALL | {"family": list("abacb")}
    first, *others = (
        bootstrap_slopes(kind(table), "x", "y", cluster="family", repetitions=50, rng=3)
        for kind in (dict, pd.DataFrame, make_table)
    )
    assert all(np.array_equal(first, other) for other in others)


@pytest.mark.parametrize(
    "labels",
    [
        [1, 2, np.nan, 3, 4],
        ["a", "b", None, "c", "d"],
        ["a", "b", " ", "c", "d"],
        ["a", "b", np.nan, "c", "d"],
        pd.array([1, 2, pd.NA, 3, 4], dtype="Int64"),
        pd.Categorical(["a", "b", None, "c", "d"]),
    ],
)
def test_a_blank_cluster_label_is_refused(labels):
    with pytest.raises(ValueError, match="'family' must name a cluster.*row 2"):
        bootstrap_slopes(SMALL | {"family": labels}, "x", "y", cluster="family")


@pytest.mark.parametrize(
    "options, message",
    [
        ({"cluster": "one"}, "at least 2 clusters, and column 'one' has 1"),
        ({"cluster": "short"}, "'short' has 2 values"),
        ({"cluster": "onne"}, "no column 'onne'. Choose from: 'one'"),
        ({"cluster": "x", "block_length": 2}, "not both"),
        ({"block_length": 0}, "block_length must be a whole number from 1 to 2"),
        ({"block_length": 5}, "block_length must be a whole number from 1 to 2"),
        ({"block_length": 1.5}, "block_length must be a whole number"),
        ({"block_length": True}, "block_length must be a whole number"),
        ({"cluster": False}, "Got a bool where a column's label belongs"),
        ({"repetitions": 0}, "repetitions must be a whole number from 1"),
        ({"repetitions": 10**9}, "from 1 to 1,000,000"),
    ],
)
def test_bad_options_are_refused(options, message):
    table = SMALL | {"one": ["a"] * 5, "short": [1, 2]}
    with pytest.raises(ValueError, match=message):
        bootstrap_slopes(table, "x", "y", **options)


CALLS = [
    ("bootstrap_slopes", {}),
    ("bootstrap_slopes", {"block_length": 2}),
    ("slope_interval", {"cluster": "x"}),
    ("mean_interval", {"new_x": 1}),
    ("prediction_interval", {"new_x": 1}),
    ("prediction_interval", {"new_x": 1, "method": "pairs"}),
    ("permutation_test", {}),
]


def long_table(rows):
    return {"x": np.arange(float(rows)), "y": np.sin(np.arange(rows))}


@pytest.mark.parametrize("name, options", CALLS)
def test_too_much_work_is_refused(name, options):
    with pytest.raises(ValueError, match="at most repetitions=400000"):
        getattr(helpers, name)(
            long_table(50_000), "x", "y", repetitions=400_001, **options
        )


@pytest.mark.parametrize("name, options", CALLS)
@pytest.mark.parametrize(
    "table, message",
    [
        ({"x": [0.1] * 3, "y": [1, 2, 4]}, "'x' does not vary"),
        ({"x": [1, 2, 3], "y": [1, np.nan, 4]}, "'y' must hold a number.*row 1"),
        ({"x": [1, 2, "?"], "y": [1, 2, 4]}, "'x' must hold a number.*row 2"),
        ({"x": [1, 2, 3], "Y": [1, 2, 4]}, "no column 'y'. Choose from: 'Y'"),
    ],
)
def test_bad_columns_are_refused(name, options, table, message):
    with pytest.raises(ValueError, match=message):
        getattr(helpers, name)(table, "x", "y", **options)


@pytest.mark.slow
@pytest.mark.parametrize("name, options", CALLS)
def test_a_million_rows_fit_in_memory(name, options):
    table = long_table(1_000_000)
    tracemalloc.start()
    try:
        getattr(helpers, name)(table, "x", "y", repetitions=150, rng=0, **options)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 300e6


@pytest.mark.parametrize("name, options", CALLS)
def test_only_a_long_job_shows_progress(name, options, monkeypatch, capsys):
    def run():
        getattr(helpers, name)(long_table(100), "x", "y", rng=0, **options)
        return capsys.readouterr().err

    assert run() == ""
    monkeypatch.setattr(bootstrap, "LONG_JOB_VALUES", 100_000)
    assert "Resampling" in run()
