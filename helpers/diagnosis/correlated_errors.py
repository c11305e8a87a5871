"""Correlated errors: are residuals alike in a cluster, in order, or a season apart?"""

from typing import NamedTuple

import numpy as np
from scipy.signal import correlate
from scipy.special import fdtrc, ndtr

from helpers._validation import Column
from helpers.diagnosis.sample import Indices, Mask, Sample

ALPHA = 0.008
# Smaller than these, and the usual interval is at most about a sixth too narrow.
LEAST_LAG_CORRELATION, LEAST_INFLATION = 0.15, 1.3
LEAST_SEASONAL_CORRELATION, FEWEST_CYCLES = 0.3, 3


class Correlation(NamedTuple):
    """A correlation of residuals. The p-value is 1 if it is too small to matter."""

    value: float
    inflation: float  # How many times it multiplies the variance of a mean.
    p_value: float


class Correlations(NamedTuple):
    """Each is None if it was not asked for, or cannot be measured."""

    in_clusters: Correlation | None = None
    in_order: Correlation | None = None

    def below(self, alpha: float = ALPHA) -> list[Correlation]:
        return [each for each in self if each and each.p_value < alpha]


def correlations(
    values: Column, sample: Sample, used: Mask | None = None
) -> Correlations:
    """How alike the values are in clusters, and in order. By default all are used."""
    if used is not None and not used.all():
        values, sample = values[used], sample.part(used)
    clusters = sample.clusters
    return Correlations(
        None if clusters is None else intraclass_correlation(values, clusters),
        None if sample.times is None else autocorrelation(values, sample),
    )


def intraclass_correlation(values: Column, clusters: Indices) -> Correlation | None:
    """The correlation of two rows of a cluster, by one-way analysis of variance."""
    _, clusters, sizes = np.unique(clusters, return_inverse=True, return_counts=True)
    n, count = len(values), len(sizes)
    if count < 2 or n - count < 2 or np.ptp(values) == 0:
        return None
    means = np.bincount(clusters, values) / sizes
    between = sizes @ (means - values.mean()) ** 2 / (count - 1)
    within = max(np.sum((values - means[clusters]) ** 2) / (n - count), 1e-9 * between)
    size_met = sizes @ sizes / n  # The size of the cluster that an average row is in.
    usual_size = (n - size_met) / (count - 1)
    value = float((between - within) / (between + (usual_size - 1) * within))
    inflation = 1 + (size_met - 1) * value  # The design effect (Kish 1965).
    p_value = fdtrc(count - 1, n - count, between / within)
    return Correlation(value, inflation, p_value if inflation >= LEAST_INFLATION else 1)


def autocorrelation(values: Column, sample: Sample) -> Correlation | None:
    """The correlation of each residual with the one before it."""
    pairs = sample.neighbours(values[:, None])
    count = len(values) - round(pairs.first.sum())
    squares = (count + 1) * np.mean(values**2)
    if count < 4 or squares == 0:
        return None
    rho = float(np.clip(pairs.products.item() / squares, -0.999, 0.999))
    # Fitting a line leaves residuals a little negatively correlated.
    p_value = 2 * ndtr(-abs(rho + 1.5 / len(values)) * count**0.5)
    matters = abs(rho) >= LEAST_LAG_CORRELATION
    return Correlation(rho, (1 + rho) / (1 - rho), p_value if matters else 1)


def find_season(sample: Sample, residuals: Column) -> int:
    """The rows in one repeating cycle, or 0. An evenly spaced x may be time."""
    times, n = sample.xs if sample.times is None else sample.times, len(sample.xs)
    low, high = np.quantile(np.diff(np.sort(times)), [0.25, 0.75])
    if sample.cluster is not None or (sample.order is None and not high < 1.2 * low):
        return 0
    # Differences remove a drift, which would raise the correlation at every lag.
    changes = np.diff(residuals[np.argsort(times, kind="stable")])
    products = correlate(changes, changes, method="fft")[n - 2 :]
    acf = products[: n // FEWEST_CYCLES + 1] / (products[0] or 1)
    peaks = np.minimum(acf, acf - np.minimum.accumulate(acf))
    if peaks.max() < max(LEAST_SEASONAL_CORRELATION, 4.2 / n**0.5):
        return 0
    first = int(np.argmax(peaks > 0.75 * peaks.max()))  # Not a multiple of the cycle.
    return first + int(peaks[first : first + 1 + first // 2].argmax())


def block_length(rho: float, season: int, n: int) -> int:
    """The rule for AR(1) errors (Carlstein 1986; Künsch 1989), in whole seasons."""
    length = (1.5 * n * (2 * rho / (1 - rho**2)) ** 2) ** (1 / 3)
    whole = max(round(min(length, n / 5) / (season or 1)), 1) * (season or 1)
    return min(max(whole, 2), n // 3)
