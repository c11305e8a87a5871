"""Other libraries' quickest ways to do each job, on the arrays x and y."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import statsmodels.api as sm
from scipy import optimize, stats

from helpers._validation import Column

NEW_X = 50.0
Peer = Callable[[Column, Column], Any]


def repetitions(n: int) -> int:
    """The default, or fewer for a long table, so that the run takes minutes."""
    return min(10_000, 20_000_000 // n)


def influence(x: Column, y: Column) -> tuple[Column, Column, Column]:
    """statsmodels, spared the n refits that it makes for studentized residuals."""
    measures, n = sm.OLS(y, np.vander(x, 2)).fit().get_influence(), len(x)
    internal = measures.resid_studentized_internal
    studentized = internal * np.sqrt((n - 3) / (n - 2 - internal**2))
    leverage = measures.hat_matrix_diag
    return leverage, studentized, internal**2 * leverage / (2 * (1 - leverage))


def lad_by_statsmodels(x: Column, y: Column) -> Column:
    return sm.QuantReg(y, np.vander(x, 2)).fit(0.5).params


def lad_by_linear_programming(x: Column, y: Column) -> Column:
    dual = optimize.linprog(-y, A_eq=np.vander(x, 2).T, b_eq=[0, 0], bounds=(-1, 1))
    return -dual.eqlin.marginals


def _slopes(x: Column, y: Column, axis: int) -> Column:
    dx = x - x.mean(axis, keepdims=True)
    return np.vecdot(dx, y) / np.vecdot(dx, dx)


def _heights(x: Column, y: Column, axis: int) -> Column:
    return y.mean(axis) + _slopes(x, y, axis) * (NEW_X - x.mean(axis))


def bootstrap_slope(x: Column, y: Column, **options: Any) -> Any:
    return stats.bootstrap((x, y), _slopes, paired=True, method="percentile", **options)


def bootstrap_height(x: Column, y: Column, **options: Any) -> Any:
    pairs = (x, y)
    return stats.bootstrap(pairs, _heights, paired=True, method="percentile", **options)


def bootstrap_prediction(x: Column, y: Column, **options: Any) -> Any:
    """The studentized residual bootstrap for even spread, drawn by SciPy."""
    basis, triangle = np.linalg.qr(np.vander(x, 2))
    residuals, new = y - basis @ (y @ basis), np.linalg.solve(triangle.T, [NEW_X, 1])
    rng = np.random.default_rng(0)

    def studentized(errors: Column, axis: int) -> Column:
        line_errors = errors @ basis
        spread = np.abs(errors - line_errors @ basis.T).mean(axis)
        return (rng.choice(residuals, spread.shape) - line_errors @ new) / spread

    return stats.bootstrap((residuals,), studentized, method="percentile", **options)


def permutation(x: Column, y: Column, **options: Any) -> Any:
    """The slope over its HC3 standard error, shuffled by SciPy."""
    dx = x - x.mean()
    weights = (dx / (1 - 1 / len(x) - dx**2 / (dx @ dx))) ** 2

    def studentized(dy: Column, axis: int) -> Column:
        slopes = dy @ dx / (dx @ dx)
        return slopes / np.sqrt((dy - np.multiply.outer(slopes, dx)) ** 2 @ weights)

    options["permutation_type"] = "pairings"
    return stats.permutation_test((y - y.mean(),), studentized, **options)


def at_each_batch_size(run: Callable[..., Any]) -> list[Peer]:
    """SciPy's speed depends on its batch size, so several are tried."""

    def batched(values: int, x: Column, y: Column) -> Any:
        options = {"n_resamples": repetitions(len(x)), "vectorized": True}
        return run(x, y, batch=max(1, values // len(x)), **options)

    return [partial(batched, values) for values in (2**14, 2**16, 2**19)]


PEERS: dict[str, list[Peer]] = {
    "bootstrap_slopes": at_each_batch_size(bootstrap_slope),
    "slope_interval": at_each_batch_size(bootstrap_slope),
    "mean_interval": at_each_batch_size(bootstrap_height),
    "prediction_interval": at_each_batch_size(bootstrap_prediction),
    "permutation_test": at_each_batch_size(permutation),
    "lad_line": [lad_by_statsmodels, lad_by_linear_programming],
    "influence": [influence],
}
