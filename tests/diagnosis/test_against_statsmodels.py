"""The pieces that the checks are built from, against independent references."""

import re
from dataclasses import replace
from itertools import pairwise, permutations

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from patsy import dmatrix
from scipy import stats

from helpers import diagnose
from helpers.diagnosis.correlated_errors import autocorrelation, intraclass_correlation
from helpers.diagnosis.heteroscedasticity import Spread
from helpers.diagnosis.outliers import studentize
from helpers.diagnosis.sample import Sample
from helpers.diagnosis.significance import STRENGTHS, nested_p_value
from helpers.diagnosis.trend import fit_trend, spline_basis


@pytest.fixture
def sample():
    rng = np.random.default_rng(0)
    x = rng.uniform(size=60)
    y, rows = x + rng.normal(size=60) * (1 + x), np.arange(60)
    return Sample("x", "y", None, "t", x, y, rows, rows * 1.0, {})


EVERYONE = np.ones(60, dtype=bool)


def test_the_curve_is_a_natural_spline(sample):
    design = np.asarray(dmatrix("0 + cr(x, df=5)", {"x": sample.xs}))
    reference = sm.OLS(sample.ys, design).fit()
    curve = fit_trend(sample.xs, sample.ys, EVERYONE, 5)
    assert curve.fitted == pytest.approx(reference.fittedvalues)
    assert curve.leverage == pytest.approx(reference.get_influence().hat_matrix_diag)


def test_a_row_is_studentized_alike_whether_or_not_it_was_set_aside(sample):
    reference = sm.OLS(sample.ys, sm.add_constant(sample.xs)).fit().get_influence()
    even = Spread(found=False, suspected=False, relative_sd=np.ones(60))
    for used in [EVERYONE, np.arange(60) != 7]:
        trend = fit_trend(sample.xs, sample.ys, used, 2)
        found = studentize(trend, even, 1, ~EVERYONE, 0).values[7]
        assert found == pytest.approx(reference.resid_studentized_external[7])


@pytest.mark.parametrize("knots", [3, 7])
def test_the_p_value_is_the_larger_of_the_f_test_and_hc3(sample, knots):
    straight, bent = (spline_basis(sample.xs, count) for count in (2, knots))
    model = sm.OLS(sample.ys, np.column_stack([straight, bent[:, 1:-1]]))
    expected = max(
        model.fit(cov_type=kind).f_test(np.eye(knots)[2:]).pvalue
        for kind in ("nonrobust", "HC3")
    )
    unordered = replace(sample, times=None)
    found = nested_p_value(sample.ys, straight, bent, unordered)
    assert found == pytest.approx(expected)


@pytest.mark.parametrize("kind", ["cluster", "order", "order within cluster"])
def test_given_dependence_the_p_value_is_an_average_of_gls_tests(sample, kind):
    groups = np.repeat(np.arange(6), [4, 4, 7, 10, 15, 20])
    same = groups[:, None] == groups
    lags = np.abs(np.subtract.outer(np.arange(60), np.arange(60)))
    clustered = [
        np.eye(60) + same * (1e6**s - 1) / same.sum(1).mean() for s in STRENGTHS
    ]
    drifting = [np.sin(s * np.pi / 2) ** lags for s in STRENGTHS]
    by_group = {"cluster": "g", "groups": {"g": pd.Categorical(groups)}}
    told, families = {
        "cluster": (by_group | {"times": None}, [clustered]),
        "order": ({}, [drifting]),
        "order within cluster": (
            by_group,
            [clustered, [each * same for each in drifting]],
        ),
    }[kind]
    straight, bent = (spline_basis(np.sort(sample.xs), count) for count in (2, 4))
    design, new = np.column_stack([straight, bent[:, 1:-1]]), np.eye(4)[2:]
    plain, robust = (
        sm.OLS(sample.ys, design).fit(cov_type=name).f_test(new).fvalue
        for name in ("nonrobust", "HC3")
    )

    def averaged(covariances):
        fits = [sm.GLS(sample.ys, design, each).fit() for each in covariances]
        weights = [
            np.sqrt(np.linalg.det(fit.normalized_cov_params) / np.linalg.det(each))
            * fit.ssr**-28
            for fit, each in zip(fits, covariances, strict=True)
        ]
        ratios = [fit.f_test(new).fvalue * min(robust / plain, 1) for fit in fits]
        return np.average(stats.f.sf(ratios, 2, 56), weights=weights)

    found = nested_p_value(sample.ys, straight, bent, replace(sample, **told))
    assert found == pytest.approx(max(map(averaged, families)))


@pytest.mark.parametrize("clusters", ["aaaaaaa", "abababa", "aaabbbc"])
def test_tied_times_give_the_average_over_every_order_of_the_rows(sample, clusters):
    times, values = [0, 0, 0, 1, 2, 2, 1], np.random.default_rng(1).normal(size=(7, 2))
    keys = list(zip(clusters, times, strict=True))
    orders = [
        rows
        for rows in permutations(range(7))
        if [keys[row] for row in rows] == sorted(keys)
    ]
    products, first, last = np.zeros((2, 2)), np.ones(7), np.ones(7)
    for rows in orders:
        for earlier, later in pairwise(rows):
            if clusters[earlier] == clusters[later]:
                products += np.outer(values[earlier], values[later]) / len(orders)
                first[later] -= 1 / len(orders)
                last[earlier] -= 1 / len(orders)
    groups = {"c": pd.Categorical(list(clusters))}
    seven = sample.part(np.arange(7))
    seven = replace(seven, times=np.array(times), cluster="c", groups=groups)
    found = seven.neighbours(values)
    for ours, expected in zip(found, (products, first, last), strict=True):
        assert ours == pytest.approx(expected)


def test_the_lag_correlation_is_the_usual_autocorrelation(sample):
    deviations = sample.ys - sample.ys.mean()
    found = autocorrelation(deviations, sample).value
    assert found == pytest.approx(sm.tsa.acf(deviations, nlags=1)[1])


def test_the_cluster_correlation_follows_from_the_f_ratio(sample):
    ratio = stats.f_oneway(*sample.ys.reshape(12, 5)).statistic
    found = intraclass_correlation(sample.ys, np.arange(60) // 5).value
    assert found == pytest.approx((ratio - 1) / (ratio + 4))


def test_the_slope_within_groups_is_that_of_analysis_of_covariance(sample):
    group = np.digitize(sample.xs + np.arange(60) % 5 / 10, [0.5, 0.9])
    y = sample.ys - 4 * group
    reference = sm.OLS(y, np.column_stack([sample.xs, np.eye(3)[group]])).fit()
    report = diagnose({"x": sample.xs, "y": y, "kind": group.astype(str)}, "x", "y")
    said = re.search(r"same kind, it is (\S+)\. ", " ".join(repr(report).split()))
    assert float(said[1]) == pytest.approx(reference.params[0], rel=0.005)
