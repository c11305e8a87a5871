"""Other libraries' quickest ways to do each job, on the arrays x and y."""

import statistics
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import statsmodels.api as sm
from scipy import optimize, stats

from helpers._validation import Column
from tools.bench.samples import REPETITIONS, SIZES

NEW_X = 50.0


class Peer(NamedTuple):
    """A library's way to do a job. Past `up_to` rows it is too slow to wait for."""

    name: str
    run: Callable[[Column, Column], Any]
    up_to: int = SIZES[-1]


def design(x: Column) -> Column:
    return np.column_stack([np.ones(len(x)), x])


def _by_covariance(x: Column, y: Column) -> tuple[float, float]:
    (xx, xy), _ = np.cov(x, y)
    return xy / xx, y.mean() - xy / xx * x.mean()


# Each gives the slope and then the intercept.
LINES = [
    Peer("statistics", lambda x, y: statistics.linear_regression(*_lists(x, y)), 1_000),
    Peer("np.cov", _by_covariance),
    Peer("np.polyfit", lambda x, y: np.polyfit(x, y, 1)),
    Peer("np.linalg.lstsq", lambda x, y: np.linalg.lstsq(design(x), y)[0][::-1]),
    Peer("linregress", lambda x, y: stats.linregress(x, y)[:2]),
]
CORRELATIONS = [
    Peer("statistics", lambda x, y: statistics.correlation(*_lists(x, y)), 1_000),
    Peer("np.corrcoef", lambda x, y: np.corrcoef(x, y)[0, 1]),
    Peer("pearsonr", lambda x, y: stats.pearsonr(x, y).statistic),
]


def _lists(x: Column, y: Column) -> tuple[list[float], list[float]]:
    return x.tolist(), y.tolist()


def from_line(finish: Callable[..., Any]) -> list[Peer]:
    """Every way to fit the line, followed by `finish(x, y, slope, intercept)`."""

    def run(line: Peer, x: Column, y: Column) -> Any:
        return finish(x, y, *line.run(x, y))

    return [line._replace(run=partial(run, line)) for line in LINES]


def _misses(x: Column, y: Column) -> Column:
    slope, intercept = _by_covariance(x, y)
    return y - (slope * x + intercept)


def grouped_by_pandas(x: Column, y: Column) -> Any:
    ranges = pd.qcut(x, 5, labels=False, duplicates="drop")
    return pd.Series(_misses(x, y)).groupby(ranges).agg(["count", "mean", "std"])


def grouped_by_scipy(x: Column, y: Column) -> Any:
    edges, misses = np.unique(np.quantile(x, np.linspace(0, 1, 6))), _misses(x, y)
    terms = [np.ones(len(x)), misses, misses**2]
    count, total, squares = stats.binned_statistic(x, terms, "sum", edges).statistic
    return count, total / count, np.sqrt(squares / count - (total / count) ** 2)


def influence(x: Column, y: Column) -> tuple[Column, Column, Column]:
    """statsmodels, spared the n refits that it makes for studentized residuals."""
    measures, n = sm.OLS(y, design(x)).fit().get_influence(), len(x)
    internal = measures.resid_studentized_internal
    studentized = internal * np.sqrt((n - 3) / (n - 2 - internal**2))
    leverage = measures.hat_matrix_diag
    return leverage, studentized, internal**2 * leverage / (2 * (1 - leverage))


def summary_frame(x: Column, y: Column) -> Any:
    return sm.OLS(y, design(x)).fit().get_influence().summary_frame()


def quantile_lines(q: float) -> list[Peer]:
    """Both give the intercept and then the slope."""

    def dual(x: Column, y: Column) -> Column:
        best = optimize.linprog(-y, A_eq=design(x).T, b_eq=[0, 0], bounds=(q - 1, q))
        return -best.eqlin.marginals

    return [
        Peer("QuantReg", lambda x, y: sm.QuantReg(y, design(x)).fit(q).params),
        Peer("linprog", dual, 20_000),
    ]


def at_each_batch_size(name: str, run: Callable[..., Any]) -> list[Peer]:
    """SciPy's speed depends on its batch size, so several are tried."""

    def batched(values: int, x: Column, y: Column) -> Any:
        options = {"n_resamples": REPETITIONS[len(x)], "vectorized": True}
        return run(x, y, batch=max(1, values // len(x)), **options)

    return [Peer(name, partial(batched, values)) for values in (2**14, 2**16, 2**19)]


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
    """The studentized residual bootstrap, with SciPy drawing the resamples."""
    misses, (basis, triangle) = _misses(x, y), np.linalg.qr(design(x))
    new = np.linalg.solve(triangle.T, [1, NEW_X])
    rng = np.random.default_rng()

    def scaled_miss(errors: Column, axis: int) -> Column:
        slips = errors @ basis
        left_over = np.vecdot(errors, errors) - np.vecdot(slips, slips)
        return (rng.choice(misses, left_over.shape) - slips @ new) / np.sqrt(left_over)

    return stats.bootstrap((misses,), scaled_miss, method="percentile", **options)


def permutation(x: Column, y: Column, **options: Any) -> Any:
    dx = x - x.mean()
    return stats.permutation_test(
        (y,), lambda y, axis: y @ dx, permutation_type="pairings", **options
    )


def plain_plots(*panels: str) -> list[Peer]:
    """The same panels in a few lines of matplotlib."""

    def draw(x: Column, y: Column) -> None:
        across, misses = min(3, len(panels)), _misses(x, y)
        size = {1: None, 2: (7.2, 3.3), 3: (7.2, 5.7)}[across]
        figure, _ = plt.subplots(
            len(panels) // across, across, figsize=size, layout="constrained"
        )
        ends = [x.argmin(), x.argmax()]
        for ax, panel in zip(figure.axes, panels, strict=True):
            heights = y if panel == "fit" else misses
            ax.plot(x, heights, ".", mew=0)
            ax.plot(x[ends], (heights - misses)[ends])
            ax.set(xlabel="x", ylabel="y", title=panel)

    return [Peer("matplotlib", draw)]


def influence_plot(x: Column, y: Column) -> None:
    leverage, studentized, _ = influence(x, y)
    _, ax = plt.subplots(layout="constrained")
    ax.plot(leverage, studentized, ".", mew=0)
    ax.set(xlabel="leverage", ylabel="residual", title="influence")
