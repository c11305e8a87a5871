"""Run the checks, each allowing for what those before it found."""

from typing import NamedTuple

import numpy as np

from helpers.diagnosis.curvature import explained_by_curve, find_curve
from helpers.diagnosis.dependence import Likenesses, likenesses
from helpers.diagnosis.outliers import fence, find_outliers, studentize
from helpers.diagnosis.pull import find_influence
from helpers.diagnosis.remote import find_remote
from helpers.diagnosis.sample import Mask, Sample
from helpers.diagnosis.spread import LEAST_SHARE, Spread, check_spread
from helpers.diagnosis.trend import (
    FAR,
    STRAIGHT,
    Trend,
    fit_trend,
    resistant_trend,
    typical_size,
)
from helpers.leverage import Influence, influence_measures
from helpers.regression import Fit, least_squares


class Evidence(NamedTuple):
    """What the checks found, in numbers."""

    sample: Sample
    fit: Fit
    measures: Influence
    trend: Trend
    spread: Spread
    outliers: Mask
    influential: Mask
    alike: Likenesses  # About the trend, allowing for the spread and for wild rows.

    @property
    def curved(self) -> bool:
        return self.trend.knots > STRAIGHT

    @property
    def problems(self) -> list[str]:
        found = {
            "nonlinearity": self.curved,
            "heteroscedasticity": self.spread.found,
            "outlier": self.outliers.any(),
            "influence": self.influential.any(),
            "correlated errors": bool(self.alike.found),
        }
        return [name for name, present in found.items() if present]


def run_checks(sample: Sample) -> Evidence:
    """First the trend, then the spread about it, then the rows that fit neither."""
    xs, ys, n = sample.xs, sample.ys, len(sample.xs)
    remote = find_remote(xs)
    line = resistant_trend(xs, ys, remote.near, STRAIGHT)
    line_sd = typical_size(line.misses[remote.near])
    spread = check_spread(sample, line, remote.near, line_sd)
    alike = _dependence(sample, line, spread)
    if alike.found:
        # A curve must now beat a drift, which also distorts the spread about the line.
        curve = find_curve(sample, line, remote, np.ones(n))
    else:
        independent = sample._replace(clusters=None, sequence=None)
        curve = find_curve(independent, line, remote, spread.relative)
    trend = curve or line
    if curve:
        line_sd = max(
            line_sd, float(np.std((curve.heights - line.heights)[curve.used]))
        )
        spread = check_spread(sample, curve, remote.near, line_sd)
        alike = _dependence(sample, curve, spread)
    if typical_size(trend.misses[remote.near]) <= LEAST_SHARE * line_sd:
        alike = Likenesses()
    inflation = max([1.0, *(each.inflation for each in alike.found)])

    excused = np.zeros(n, dtype=bool)
    if curve:
        excused = explained_by_curve(sample, line, curve, remote)
    misses = studentize(trend, spread, inflation, excused, sample.step)
    outliers = find_outliers(misses, ys)
    measures = influence_measures(xs, ys)
    influential = find_influence(sample, measures, misses, outliers, remote)
    # A row that has pulled the line to itself is influential, but no outlier.
    still_far = np.abs(measures.studentized) > fence(n, n - 3)
    still_far &= np.abs(misses.studentized) > FAR
    outliers = np.where(influential, still_far, outliers)

    findings = (spread, outliers, influential, alike)
    return Evidence(sample, least_squares(xs, ys), measures, trend, *findings)


def _dependence(sample: Sample, trend: Trend, spread: Spread) -> Likenesses:
    if sample.clusters is None and sample.sequence is None:
        return Likenesses()
    # A whole cluster can be remote in x, so only rows that miss wildly are left out.
    usual = typical_size(trend.misses[trend.used])
    tame = trend.used | (np.abs(trend.scaled) <= FAR * usual)
    misses = fit_trend(sample.xs, sample.ys, tame, trend.knots).misses
    return likenesses(misses / spread.relative, sample, tame)
