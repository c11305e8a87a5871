"""Correlated errors: are residuals alike within a cluster, or from one to the next?"""

from typing import NamedTuple

import numpy as np

from helpers._validation import Column
from helpers.diagnosis.sample import Mask, Picks, Sample

CHANCE = 0.008
# Smaller than these, and the usual interval is at most about a sixth too narrow.
LEAST_LAG_CORRELATION = 0.15
LEAST_INFLATION = 1.3


class Likeness(NamedTuple):
    """A correlation between residuals, and whether it is worth raising."""

    correlation: float
    inflation: float  # How many times it multiplies the variance of a mean.
    found: bool


class Likenesses(NamedTuple):
    """Each is None if it was not asked for, or cannot be measured."""

    in_clusters: Likeness | None = None
    in_order: Likeness | None = None

    @property
    def found(self) -> list[Likeness]:
        return [alike for alike in self if alike and alike.found]


def within_clusters(misses: Column, clusters: Picks) -> Likeness | None:
    """The correlation of two rows of a cluster, by analysis of variance."""
    from scipy.special import fdtrc

    _, clusters, sizes = np.unique(clusters, return_inverse=True, return_counts=True)
    n, count = len(misses), len(sizes)
    if count < 2 or n - count < 2 or np.ptp(misses) == 0:
        return None
    means = np.bincount(clusters, misses) / sizes
    between = sizes @ (means - misses.mean()) ** 2 / (count - 1)
    within = max(np.sum((misses - means[clusters]) ** 2) / (n - count), 1e-9 * between)
    size_met = sizes @ sizes / n  # The size of the cluster that an average row is in.
    usual_size = (n - size_met) / (count - 1)
    correlation = (between - within) / (between + (usual_size - 1) * within)
    inflation = 1 + (size_met - 1) * correlation
    chance = fdtrc(count - 1, n - count, between / within)
    found = chance < CHANCE and inflation >= LEAST_INFLATION
    return Likeness(float(correlation), float(inflation), bool(found))


def neighbours(sample: Sample, used: Mask) -> tuple[Picks, Picks]:
    """The earlier and later row of each pair that follow one another in a cluster."""
    if sample.sequence is None:
        return np.arange(0), np.arange(0)
    sequence = sample.sequence[used[sample.sequence]]
    earlier, later = sequence[:-1], sequence[1:]
    if sample.clusters is None:
        return earlier, later
    together = sample.clusters[earlier] == sample.clusters[later]
    return earlier[together], later[together]


def along_order(misses: Column, sample: Sample, used: Mask) -> Likeness | None:
    """The correlation of each residual with the one before it."""
    from scipy.special import ndtr

    earlier, later = (misses[rows] for rows in neighbours(sample, used))
    size = (len(later) + 1) * np.mean(misses[used] ** 2)
    if len(later) < 4 or size == 0:
        return None
    correlation = float(np.clip(earlier @ later / size, -0.999, 0.999))
    # Fitting a line leaves residuals a little negatively correlated.
    chance = 2 * ndtr(-abs(correlation + 1.5 / used.sum()) * len(later) ** 0.5)
    found = chance < CHANCE and abs(correlation) >= LEAST_LAG_CORRELATION
    return Likeness(correlation, (1 + correlation) / (1 - correlation), bool(found))


def likenesses(values: Column, sample: Sample, used: Mask | None = None) -> Likenesses:
    """How alike the values are in clusters, and in order. By default all are used."""
    used = np.ones(len(values), dtype=bool) if used is None else used
    in_clusters = None
    if sample.clusters is not None:
        in_clusters = within_clusters(values[used], sample.clusters[used])
    return Likenesses(in_clusters, along_order(values, sample, used))
