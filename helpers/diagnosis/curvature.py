"""Nonlinearity: does a smooth curve fit much better than the line?"""

import numpy as np

from helpers._validation import Column
from helpers.diagnosis.chance import chance_of_gain
from helpers.diagnosis.remote import Remote
from helpers.diagnosis.sample import Mask, Sample, enough_of
from helpers.diagnosis.trend import (
    STRAIGHT,
    Trend,
    fit_trend,
    resistant_trend,
    shapes,
    typical_size,
)
from helpers.regression import least_squares

# By the number of knots: one bend, a few, and many.
CHANCES = {3: 0.012, 6: 0.003, 13: 0.001}
# How many times weaker the evidence may be once the doubtful rows are left out.
LENIENCE = 3
# The typical gap between curve and line, in SDs of the errors. Ignoring a gap of
# this size makes the typical prediction error 2% larger.
LEAST_GAP = 0.2
KNOTS = (3, 4, 6, 9, 13)


def find_curve(
    sample: Sample, line: Trend, remote: Remote, relative: Column
) -> Trend | None:
    """The curve that the rows follow, or None if the line will do.

    A few stray rows can fake a bend. So rows far off the line do not count, and the
    bend must still show without the outermost. Each row is weighed by the `relative`
    SD of the errors at its x.
    """
    trusted = line.used | ~(remote.near | remote.outermost)
    plausible = line.used | ~(remote.near | remote.isolated)
    for knots, limit in CHANCES.items():
        if trusted.sum() < max(5, 6 * (knots - 3)):
            break
        chance, gap = _bend(sample, trusted, knots, relative)
        if chance >= LENIENCE * limit:
            continue
        if chance >= limit or gap < LEAST_GAP:
            chance, gap = _bend(sample, plausible, knots, relative)
        if chance < limit and gap >= LEAST_GAP:
            return _plainest_curve(sample, line, ~remote.outermost)
    return None


def explained_by_curve(
    sample: Sample, line: Trend, curve: Trend, remote: Remote
) -> Mask:
    """The rows whose miss may be the curve's fault: it is only a guess at the shape."""
    line_sd = typical_size(line.misses[remote.near])
    bend = curve.heights - line.heights
    low, high = np.quantile(sample.xs[remote.near], [0.025, 0.975])
    at_an_end = (sample.xs <= low) | (sample.xs >= high)
    if bend[curve.used].std() < 0.5 * curve.misses[curve.used].std():
        # A slight bend is no excuse for a row in the middle of nowhere.
        at_an_end &= ~remote.isolated
    bends_further = at_an_end & (line.misses * bend > 0)
    # Close to other rows, the guess cannot be out by more than a few times.
    bends_further &= ~remote.near | (np.abs(curve.misses) < 3 * np.abs(bend))
    # Where a curve fits badly, neighbours miss it together. A stray row is alone.
    rows = np.flatnonzero(curve.used)[np.argsort(sample.xs[curve.used], kind="stable")]
    shared = ~curve.used * np.interp(sample.xs, sample.xs[rows], curve.misses[rows])
    own = np.minimum(np.abs(curve.misses), np.abs(curve.misses - shared))
    return bends_further | (own < np.maximum(2 * line_sd, np.abs(bend)))


def _bend(
    sample: Sample, allowed: Mask, knots: int, relative: Column
) -> tuple[float, float]:
    """The chance of so good a curve by luck, and its gap from the line in SDs."""
    rows = enough_of(allowed)
    part, everyone = sample.part(rows), np.ones(len(rows), dtype=bool)
    misses = least_squares(part.xs, part.ys).residuals
    straight, bent = (
        shapes(part.xs, everyone, count) / relative[rows, None]
        for count in (STRAIGHT, knots)
    )
    chance = chance_of_gain(misses / relative[rows], straight, bent, part)
    curve = fit_trend(part.xs, misses, everyone, knots)
    return chance, float(curve.heights.std() / (curve.misses.std() + curve.noise))


def _plainest_curve(sample: Sample, line: Trend, allowed: Mask) -> Trend:
    """The curve with the best balance of fit and simplicity, by Schwarz's criterion."""
    rows = enough_of(allowed)
    xs, ys = sample.xs[rows], sample.ys[rows]
    choices = [knots for knots in KNOTS if knots <= max(3, len(rows) / 5)]
    # On precise data the ends miss most, and are still part of the curve.
    tolerated = 2 * typical_size(line.misses[rows])
    used = resistant_trend(xs, ys, allowed[rows], choices[-1], tolerated).used

    def cost(knots: int) -> float:
        curve = fit_trend(xs, ys, used, knots)
        size = np.sum(curve.misses[used] ** 2) + curve.noise**2
        return used.sum() * np.log(size) + curve.knots * np.log(used.sum())

    best = min(choices, key=cost)
    return resistant_trend(sample.xs, sample.ys, allowed, best, tolerated)
