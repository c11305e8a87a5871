"""The test of nested models that the checks for a curve and for a fan share."""

import numpy as np
from scipy.special import fdtrc

from helpers._validation import Column
from helpers.diagnosis.sample import Indices, Neighbours, Sample

ALPHA_TO_LOOK = 0.03  # Evidence short of a finding, for each problem.
MAX_LEVERAGE = 0.9
STRENGTHS = (np.arange(100) + 0.5) / 100  # Of correlation, from none to almost total.


def nested_p_value(
    values: Column, simple: Column, richer: Column, sample: Sample, robust: bool = True
) -> float:
    """The F test of whether the richer basis fits the values better than the simple.

    The F test trusts the spread to be even, and its HC3 form is too eager in small
    samples, so `robust` takes the larger p-value of the two. Given clusters or an
    order, the test is that of generalised least squares.
    """
    known, added = simple.shape[1], richer.shape[1] - simple.shape[1]
    df = len(values) - richer.shape[1]
    if added < 1 or df < 2:
        return 1.0
    # The richer basis spans the simple one, so only some of its columns are new.
    q, r = np.linalg.qr(np.column_stack([simple, richer[:, 1 : 1 + added], values]))
    effects, residuals = r[known:-1, -1], r[-1, -1] * q[:, -1]
    if residuals @ residuals <= 1e-20 * (values @ values):
        return float(effects @ effects <= 1e-16 * (values @ values))
    # HC3 standard errors: MacKinnon and White (1985).
    leverage = np.sum(q[:, :-1] ** 2, axis=1).clip(0, MAX_LEVERAGE)
    scores = q[:, known:-1] * (residuals / (1 - leverage))[:, None]
    hc3_wald = effects @ np.linalg.pinv(scores.T @ scores, hermitian=True) @ effects
    wald = effects @ effects * df / (residuals @ residuals)
    discount = hc3_wald / wald if robust and hc3_wald < wald else 1

    def averaged(products: Column, log_determinants: Column) -> float:
        # A curve soaks up a drift, so its residuals cannot pin the correlation down.
        # Each strength counts by its restricted likelihood (Harville 1974).
        roots = np.linalg.cholesky(products)
        squares = (r[:, -1] @ roots) ** 2
        f_ratios = squares[:, known:-1].mean(axis=1) * df / squares[:, -1]
        fitted = 2 * np.log(roots.diagonal(axis1=1, axis2=2)[:, :-1]).sum(axis=1)
        deviances = log_determinants + fitted + df * np.log(squares[:, -1])
        weights = np.exp((deviances.min() - deviances) / 2)
        return np.average(fdtrc(added, df, discount * f_ratios), weights=weights)

    p_values = []
    if sample.clusters is not None:
        p_values.append(averaged(*_random_intercepts(q, sample.clusters)))
    if sample.times is not None:
        p_values.append(averaged(*_autoregressive(q, sample.neighbours(q))))
    return float(max(p_values, default=fdtrc(added, df, discount * wald / added)))


def _random_intercepts(q: Column, clusters: Indices) -> tuple[Column, Column]:
    """For each strength: Q'V⁻¹Q and log det V, where V is the errors' covariance."""
    sizes = np.bincount(clusters)
    sums = np.column_stack([np.bincount(clusters, each) for each in q.T])
    kinds, counts = np.unique(sizes, return_counts=True)
    shared = np.array([sums[sizes == size].T @ sums[sizes == size] for size in kinds])
    # Sharing multiplies the variance of a cluster's mean by up to a million.
    odds = (1e6 ** STRENGTHS[:, None] - 1) / sizes[clusters].mean()
    taken = np.tensordot(odds / (1 + kinds * odds), shared, axes=1)
    return np.eye(q.shape[1]) - taken, np.log1p(kinds * odds) @ counts


def _autoregressive(q: Column, pairs: Neighbours) -> tuple[Column, Column]:
    """The same for AR(1) errors, by the transformation of Prais and Winsten (1954)."""
    rho = np.sin(STRENGTHS * np.pi / 2)[:, None, None]
    inner = q.T * (1 - pairs.first - pairs.last) @ q
    products = q.T @ q - rho * (pairs.products + pairs.products.T) + rho**2 * inner
    return products, -pairs.first.sum() * np.log(1 - rho.ravel() ** 2)
