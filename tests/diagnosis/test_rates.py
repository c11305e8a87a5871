"""False alarms and detections, on seeds other than those of the published table."""

import numpy as np
import pytest

from tests.diagnosis.simulated_cases import (
    HEALTHY,
    NOT_NORMAL,
    PLANTED,
    ROUNDED,
    SHORT_SERIES,
    SLIGHT,
    X_DESIGNS,
    outliers,
    reports,
)

slow = pytest.mark.slow


def pooled(case, n, count, designs=X_DESIGNS):
    return [
        each.problems for x in designs for each in reports(case, x, n, count, seed=4)
    ]


@pytest.mark.parametrize(("n", "count"), [(20, 25), (200, 25)])
def test_healthy_data_seldom_get_a_finding(n, count):
    found = pooled(HEALTHY["Normal errors"], n, count)
    assert np.mean([bool(problems) for problems in found]) <= 0.1


@slow
@pytest.mark.parametrize("name", HEALTHY)
@pytest.mark.parametrize(("n", "count"), [(20, 250), (200, 250), (5_000, 10)])
def test_healthy_data_get_a_finding_at_most_7_times_in_100(n, count, name):
    found = pooled(HEALTHY[name], n, count)
    assert np.mean([bool(problems) for problems in found]) <= 0.07


@pytest.mark.parametrize(
    ("name", "count"),
    [
        (name, 5)
        for name in {case.problem: name for name, case in PLANTED.items()}.values()
    ]
    + [pytest.param(name, 20, marks=slow) for name in PLANTED],
)
def test_a_clear_problem_is_found_and_does_not_come_back_as_three(name, count):
    case = PLANTED[name]
    found = pooled(case, 200, count)
    assert np.mean([case.problem in problems for problems in found]) >= 0.9
    assert np.mean([set(problems) <= case.true_names for problems in found]) >= 0.75
    assert np.mean([len(problems) >= 3 for problems in found]) <= 0.05


@slow
@pytest.mark.parametrize("name", SHORT_SERIES)
def test_a_drift_and_a_curve_are_told_apart_in_a_short_series(name):
    case = SHORT_SERIES[name]
    [other] = {"nonlinearity", "correlated errors"} - {case.problem}
    found = pooled(case, 60, 15)
    assert np.mean([case.problem in problems for problems in found]) >= 0.85
    assert np.mean([other in problems for problems in found]) <= 0.1


@slow
@pytest.mark.parametrize("name", ROUNDED)
def test_rounding_y_is_seldom_a_finding(name):
    # Rounding can leave only two values, and those errors are indeed not normal.
    found = pooled(ROUNDED[name], 100, 15)
    assert np.mean([bool({*each} - {"non-normal errors"}) for each in found]) <= 0.1


@slow
@pytest.mark.parametrize("name", NOT_NORMAL)
def test_a_long_tail_is_called_non_normal_and_not_an_outlier(name):
    found = pooled(NOT_NORMAL[name], 1_000, 5)
    assert np.mean(["non-normal errors" in each for each in found]) >= 0.8
    assert np.mean(["outlier" in each for each in found]) <= 0.2


@slow
@pytest.mark.parametrize("name", SLIGHT)
def test_a_slight_departure_is_not_raised_however_many_rows(name):
    assert pooled(SLIGHT[name], 100_000, 1, ["Normal x"]) == [[]]


@slow
@pytest.mark.parametrize("name", [name for name in PLANTED if name not in SLIGHT])
def test_a_clear_problem_is_still_found_in_a_larger_sample(name):
    case = PLANTED[name]
    assert all(case.problem in problems for problems in pooled(case, 1_000, 2))


@pytest.mark.parametrize(("n", "size"), [(1_000, 8), (5_000, 10), (100_000, 15)])
def test_the_more_rows_the_further_out_a_lone_outlier_must_be(n, size):
    assert pooled(outliers(1, size), n, 1, ["Normal x"]) == [["outlier"]]
