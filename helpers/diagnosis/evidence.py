"""Run the checks, each allowing for what those before it found."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from helpers.diagnosis import outliers as outlier_test
from helpers.diagnosis.correlated_errors import Correlations, correlations, find_season
from helpers.diagnosis.heteroscedasticity import (
    LEAST_RELATIVE_SD,
    LEAST_SHARE,
    Spread,
    check_spread,
)
from helpers.diagnosis.hidden_groups import Groups, find_groups
from helpers.diagnosis.influence import LARGE_COOKS, find_influence
from helpers.diagnosis.non_normal_errors import Shape, check_shape, shape_of_y
from helpers.diagnosis.nonlinearity import explained_by_curve, find_curve
from helpers.diagnosis.outliers import find_outliers, studentize
from helpers.diagnosis.sample import Mask, Sample
from helpers.diagnosis.significance import ALPHA_TO_LOOK
from helpers.diagnosis.trend import (
    FAR,
    STRAIGHT,
    Trend,
    find_remote,
    fit_trend,
    mostly_one_value,
    resistant_trend,
    robust_sd,
)
from helpers.leverage import Influence, influence_measures
from helpers.regression import Fit, least_squares

# A mixture of groups can cause these.
PATTERNS = ["nonlinearity", "heteroscedasticity", "non-normal errors"]


class Evidence(NamedTuple):
    """What the checks found, in numbers."""

    sample: Sample
    fit: Fit
    measures: Influence
    trend: Trend
    outliers: Mask  # The rows of the finding, or else those that are worth a look.
    influential: Mask  # The same.
    correlations: Correlations  # About the trend, allowing for spread and wild rows.
    season: int
    shape: Shape
    problems: list[str]
    worth_a_look: list[str]
    groups: Groups | None = None
    explained: tuple[str, ...] = ()

    @property
    def flagged(self) -> Mask:
        outliers = self.outliers & ("outlier" in self.problems)
        return outliers | self.influential & ("influence" in self.problems)


def run_checks(sample: Sample) -> Evidence:
    """Check the one line, and then whether groups explain what is wrong with it."""
    evidence = _check_line(sample)
    serial = evidence.correlations._replace(in_clusters=None).below()
    inflation = max([1.0, *(each.inflation for each in serial)])
    rest = sample.part(~evidence.flagged)
    if (groups := find_groups(rest, evidence.trend.knots, inflation)) is None:
        return evidence
    problems, looks, explained = evidence.problems, evidence.worth_a_look, []
    if groups.found and evidence.shape.name not in ("binary", "capped"):
        ys = groups.within_slope * rest.xs + groups.residuals
        within = _check_line(replace(rest, ys=ys, cluster=None))
        left = within.problems + within.worth_a_look
        explained = [name for name in PATTERNS if name not in left]
    (problems if groups.found else looks).append("hidden groups")
    return evidence._replace(
        problems=[name for name in problems if name not in explained],
        worth_a_look=[name for name in looks if name not in explained],
        groups=groups,
        explained=tuple(name for name in problems if name in explained),
    )


def _check_line(sample: Sample) -> Evidence:
    """First the trend, then the spread about it, then the rows that fit neither."""
    xs, ys, n = sample.xs, sample.ys, len(sample.xs)
    fit, remote = least_squares(xs, ys), find_remote(xs)
    trend = line = resistant_trend(xs, ys, remote.near, STRAIGHT)
    line_sd = robust_sd(line.residuals[remote.near])
    spread = check_spread(sample, line.scaled, remote.near, line_sd, curved=False)
    alike = _correlations(sample, line, spread)
    if alike.below():
        # A curve must now beat a drift, which also distorts the spread about the line.
        curve, bent = find_curve(sample, line, remote, np.ones(n))
    else:
        independent = replace(sample, cluster=None, times=None)
        curve, bent = find_curve(independent, line, remote, spread.relative_sd)
    excused = np.zeros(n, dtype=bool)
    if curve:
        trend, excused = curve, explained_by_curve(xs, line, curve, remote)
        line_sd = max(line_sd, float(np.std((curve.fitted - line.fitted)[curve.used])))
    if bent:
        spread = check_spread(sample, trend.scaled, remote.near, line_sd, curved=True)
        alike = _correlations(sample, trend, spread)
    # About a precise curve, any pattern that is left may be a flaw in the curve.
    noisy = robust_sd(trend.residuals[remote.near]) > LEAST_SHARE * line_sd
    alike = alike if noisy else Correlations()
    season = find_season(sample, trend.residuals / spread.relative_sd) if noisy else 0
    inflation = max([1.0, *(each.inflation for each in alike.below())])

    studentized = studentize(trend, spread, inflation, excused, sample.step)
    values, fine = studentized.values, sample.step <= fit.residuals.std()

    def shape_of(rows: Mask) -> Shape:
        rows = rows & remote.near & (spread.relative_sd > LEAST_RELATIVE_SD)
        return check_shape(values[rows], inflation) if noisy and fine else Shape()

    # Where most rows share one y, the others are a long tail.
    tail = (lambda _: Shape("heavy", 0)) if mostly_one_value(ys) else shape_of
    outliers = find_outliers(studentized, tail)
    measures = influence_measures(xs, ys)
    influential = find_influence(fit, measures, studentized, outliers, remote)
    # A row that has pulled the line to itself is influential, but no outlier.
    still_far = studentized.p_values(measures.studentized) < outlier_test.ALPHA / n
    outliers = np.where(influential, still_far & (np.abs(values) > FAR), outliers)
    shapes = [shape_of_y(ys), shape_of(~(outliers | influential))]
    shape = min(shapes, key=lambda each: each.p_value)
    if shape.name == "binary":
        outliers[:] = False

    far = studentized.beyond(ALPHA_TO_LOOK) & ~influential & (not shape.found)
    pulling = measures.cooks_distance > LARGE_COOKS
    related = alike.below() or (season and sample.order is not None)
    verdicts = {
        "nonlinearity": (curve, bent and not influential.any()),
        "heteroscedasticity": (spread.found, spread.suspected),
        "outlier": (outliers.any(), far.any()),
        "influence": (influential.any(), pulling.any()),
        "correlated errors": (related, season or alike.below(ALPHA_TO_LOOK)),
        "non-normal errors": (shape.found, shape.p_value < ALPHA_TO_LOOK),
    }
    problems = [name for name, (found, _) in verdicts.items() if found]
    looks = [name for name, (found, hint) in verdicts.items() if hint and not found]
    outliers, influential = outliers if outliers.any() else far, influential | pulling
    results = (outliers, influential, alike, season, shape, problems, looks)
    return Evidence(sample, fit, measures, trend, *results)


def _correlations(sample: Sample, trend: Trend, spread: Spread) -> Correlations:
    if sample.clusters is None and sample.times is None:
        return Correlations()
    # A whole cluster can be remote in x, so only rows that are far off are left out.
    sd = robust_sd(trend.residuals[trend.used])
    tame = trend.used | (np.abs(trend.scaled) <= FAR * sd)
    residuals = fit_trend(sample.xs, sample.ys, tame, trend.knots).residuals
    return correlations(residuals / spread.relative_sd, sample, tame)
