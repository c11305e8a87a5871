"""The one test that the checks for a curve and for a fan share."""

import numpy as np

from helpers._validation import Column
from helpers.diagnosis.dependence import neighbours
from helpers.diagnosis.sample import Picks, Sample

# Strengths of correlation to try, from none to almost total.
STRENGTHS = (np.arange(100) + 0.5) / 100


def chance_of_gain(
    values: Column, simple: Column, richer: Column, sample: Sample
) -> float:
    """How often luck alone would let the richer columns fit the values so much better.

    This is the larger p-value of two: the F test, which trusts the spread to be even,
    and its sandwich form, which does not but is too eager in small samples. Given
    clusters or an order, the luck includes that of correlated errors.
    """
    from scipy.special import fdtrc

    known, added = simple.shape[1], richer.shape[1] - simple.shape[1]
    spare = len(values) - richer.shape[1]
    if added < 1 or spare < 2:
        return 1.0
    # The richer columns span the simple ones, so only some of them are new.
    columns = np.column_stack([simple, richer[:, 1 : 1 + added], values])
    directions, lengths = np.linalg.qr(columns)
    amounts = lengths[:, -1]
    gain, misses = amounts[known:-1], amounts[-1] * directions[:, -1]
    if misses @ misses <= 1e-20 * (values @ values):
        return float(gain @ gain <= 1e-16 * (values @ values))
    leverage = np.sum(directions[:, :-1] ** 2, axis=1)
    pulls = directions[:, known:-1] * (misses / (1 - leverage.clip(0, 0.9)))[:, None]
    sandwich = gain @ np.linalg.pinv(pulls.T @ pulls, hermitian=True) @ gain
    ratio = gain @ gain * spare / (misses @ misses)
    discount = sandwich / ratio if sandwich < ratio else 1

    def averaged(products: Column, log_volumes: Column) -> float:
        # A curve soaks up a drift, so its misses cannot pin the correlation down.
        # Each strength counts by its restricted likelihood, which allows for that.
        roots = np.linalg.cholesky(products)
        squares = (amounts @ roots) ** 2
        ratios = squares[:, known:-1].mean(axis=1) * spare / squares[:, -1]
        fitted = 2 * np.log(roots.diagonal(axis1=1, axis2=2)[:, :-1]).sum(axis=1)
        costs = log_volumes + fitted + spare * np.log(squares[:, -1])
        weights = np.exp((costs.min() - costs) / 2)
        return np.average(fdtrc(added, spare, discount * ratios), weights=weights)

    chances = []
    if sample.clusters is not None:
        chances.append(averaged(*_if_clustered(directions, sample.clusters)))
    if sample.sequence is not None:
        chances.append(averaged(*_if_drifting(directions, sample)))
    return float(max(chances, default=fdtrc(added, spare, discount * ratio / added)))


def _if_clustered(directions: Column, clusters: Picks) -> tuple[Column, Column]:
    """For each strength: D'V⁻¹D and log det V, where V is the errors' covariance."""
    sizes = np.bincount(clusters)
    sums = np.column_stack([np.bincount(clusters, each) for each in directions.T])
    kinds, counts = np.unique(sizes, return_counts=True)
    shared = np.array([sums[sizes == size].T @ sums[sizes == size] for size in kinds])
    # Sharing multiplies the variance of a cluster's mean by up to a million.
    odds = (1e6 ** STRENGTHS[:, None] - 1) / sizes[clusters].mean()
    taken = np.tensordot(odds / (1 + kinds * odds), shared, axes=1)
    return np.eye(directions.shape[1]) - taken, np.log1p(kinds * odds) @ counts


def _if_drifting(directions: Column, sample: Sample) -> tuple[Column, Column]:
    """The same, if each error carries over a share of the one before."""
    pairs = neighbours(sample, np.ones(len(directions), dtype=bool))
    earlier, later = (directions[rows] for rows in pairs)
    starts = np.delete(directions, pairs[1], axis=0)
    carried = np.sin(STRENGTHS * np.pi / 2)[:, None, None]
    products = (1 - carried**2) * (starts.T @ starts) + later.T @ later
    products -= carried * (earlier.T @ later + later.T @ earlier)
    products += carried**2 * (earlier.T @ earlier)
    return products, -len(starts) * np.log(1 - carried.ravel() ** 2)
