"""The permutation test, against exact arithmetic, SciPy and the null hypothesis."""

import math
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from helpers import permutation_test


def t_statistic(x, y):
    """The slope over its HC4 standard error, by matrices."""
    design = np.column_stack([np.ones(len(x)), x])
    solver = np.linalg.pinv(design)
    hat = design @ solver
    residuals, leverage = y - hat @ y, np.minimum(hat.diagonal(), 0.99)
    variances = residuals**2 / (1 - leverage) ** np.minimum(4, len(x) * leverage / 2)
    return solver[1] @ y / np.sqrt(solver[1] ** 2 @ variances + 1e-12)


def p_value(x, y, **options):
    return permutation_test({"x": x, "y": y}, "x", "y", **options)


def test_two_points_give_exactly_one():
    assert p_value([0.1, 0.7], [0.3, 1.1]) == 1


@pytest.mark.parametrize("copies", [2, 5, 9])
def test_copies_of_two_points_are_exact_however_few_the_repetitions(copies):
    p = p_value([0.1, 0.7] * copies, [0.3, 1.1] * copies, repetitions=10)
    assert type(p) is float
    assert p == 2 / math.comb(2 * copies, copies)


@given(
    st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=2, max_size=4),
    st.sampled_from([0, 1e3, 1e9]),
)
def test_tenths_match_a_list_of_every_ordering_ties_included(rows, offset):
    x, y = np.array([(5, 5), *rows], dtype=float).T
    sizes = np.arctan([t_statistic(x, np.array(each)) for each in permutations(y)])
    tails = np.mean(sizes >= sizes[0] - 1e-9), np.mean(sizes <= sizes[0] + 1e-9)
    expected = min(1, 2 * min(tails))
    assert p_value(offset + x / 10, y / 10) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("n, tolerance", [(6, 1e-12), (40, 0.03)])
def test_different_rows_match_scipy(n, tolerance):
    x, y = np.random.default_rng(0).normal(size=(2, n))
    theirs = stats.permutation_test(
        (y,),
        lambda y: t_statistic(x, y),
        permutation_type="pairings",
        n_resamples=4000,
        rng=0,
    )
    assert p_value(x, y, rng=0) == pytest.approx(theirs.pvalue, abs=tolerance)


def test_enough_repetitions_make_nine_rows_exact():
    assert p_value(range(9), range(9), repetitions=362_880) == 2 / 362_880


def test_one_odd_row_among_many_is_exact():
    x = np.arange(1000.0)
    assert p_value(x == 2, x, repetitions=10) == 6 / 1000


def test_a_clear_difference_in_a_rare_event_is_found_as_by_fishers_test():
    x, y = np.repeat([1, 0], [10, 100]), np.repeat([1, 0, 1, 0], [6, 4, 10, 90])
    assert stats.fisher_exact([[6, 4], [10, 90]]).pvalue < 0.001
    assert p_value(x, y, rng=0) < 0.002


def test_random_orderings_match_fishers_test_where_most_sums_tie():
    x, y = np.repeat([0.1, 0.3], 30), np.repeat([0.2, 0.7, 0.2, 0.7], [18, 12, 12, 18])
    expected = stats.fisher_exact([[18, 12], [12, 18]]).pvalue
    assert p_value(x, y, rng=0) == pytest.approx(expected, abs=0.015)


@pytest.mark.parametrize("repetitions", [1, 99, 250])
def test_p_is_never_zero(repetitions):
    p = p_value(range(50), range(50), repetitions=repetitions, rng=0)
    assert p == 2 / (repetitions + 1)


@pytest.mark.parametrize("n, repetitions", [(5, 99), (15, 39), (60, 79)])
@pytest.mark.slow
def test_the_level_holds_under_the_null(n, repetitions):
    rng = np.random.default_rng(0)
    data_sets = rng.exponential(size=(3000, 2, n))
    ps = np.array([p_value(*d, repetitions=repetitions, rng=rng) for d in data_sets])
    assert np.mean(ps <= 0.05) == pytest.approx(0.05, abs=0.012)


@pytest.mark.parametrize("n", [3, 100])
def test_constant_y_gives_one(n):
    assert p_value(range(n), [0.1] * n) == 1


def test_no_repetitions_is_refused():
    with pytest.raises(ValueError, match="repetitions must be a whole number"):
        p_value([1, 2], [3, 4], repetitions=0)
