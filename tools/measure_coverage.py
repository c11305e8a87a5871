"""Measure how often each 95% interval covers, and print the tables as Markdown.

Run `python -m tools.measure_coverage`. The tests use the same simulations.
Every data set is drawn around the true line y = 1 + 2x.
"""

import argparse
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from scipy import signal, stats

from helpers import Line
from helpers._validation import Column
from helpers.bootstrap import mean_interval, slope_interval
from helpers.prediction import prediction_interval

TRUE_LINE = Line(slope=2.0, intercept=1.0)
REPETITIONS = 999
NEW_X = np.array([0, 2.5])
ERRORS = {
    "normal": stats.norm(),
    "exponential": stats.expon(loc=-1),
    "t, 3 df": stats.t(3),
}

Data = dict[str, Any]
Design = Callable[[np.random.Generator, int], Data]


def around_the_line(x: Column, errors: Column) -> Data:
    return {"x": x, "y": TRUE_LINE(x) + errors}


def even(rng: np.random.Generator, n: int) -> Data:
    """Standard normal x and errors."""
    return around_the_line(rng.normal(size=n), rng.normal(size=n))


def fan(rng: np.random.Generator, n: int) -> Data:
    """Uniform x, with the SD of the errors equal to x."""
    x = rng.uniform(0, 3, n)
    return around_the_line(x, rng.normal(0, x))


def skewed_fan(rng: np.random.Generator, n: int) -> Data:
    """The same fan on a lognormal x, so that the noisiest rows pull hardest."""
    x = rng.lognormal(0, 0.6, n)
    return around_the_line(x, rng.normal(0, x))


def clustered(rng: np.random.Generator, groups: int) -> Data:
    """Groups of five that share 90% of the variance of x and of the errors."""
    group = np.repeat(np.arange(groups), 5)
    shared, own = rng.normal(size=(2, groups)), rng.normal(size=(2, len(group)))
    x, errors = 0.9**0.5 * shared[:, group] + 0.1**0.5 * own
    return around_the_line(x, errors) | {"group": group}


def series(rng: np.random.Generator, n: int) -> Data:
    """A trend in time, where each error keeps 0.75 of the one before."""
    errors = signal.lfilter([1], [1, -0.75], rng.normal(size=100 + n))
    return around_the_line(np.arange(float(n)), errors[-n:])


def slope_coverage(
    design: Design, size: int, data_sets: int, seed: int = 0, **options: Any
) -> float:
    """The percentage of data sets whose interval holds the true slope."""
    rng, hits = np.random.default_rng(seed), 0
    for _ in range(data_sets):
        low, high = slope_interval(
            design(rng, size), "x", "y", repetitions=REPETITIONS, rng=rng, **options
        )
        hits += low <= TRUE_LINE.slope <= high
    return 100 * hits / data_sets


def height_coverage(design: Design, n: int, data_sets: int, seed: int = 0) -> Column:
    """The percentage whose interval holds the true line, at each of NEW_X."""
    rng = np.random.default_rng(seed)
    tables = (design(rng, n) for _ in range(data_sets))
    lows, highs = _misses_allowed(mean_interval, tables, rng=rng)
    return 100 * np.mean((lows <= 0) & (highs >= 0), axis=0)


def prediction_coverage(
    errors: str, n: int, data_sets: int, seed: int = 0, **options: Any
) -> Column:
    """The percentage of new points that the interval holds, at each of NEW_X."""
    rng, population = np.random.default_rng(seed), ERRORS[errors]
    drawn = population.rvs((data_sets, n), random_state=rng)
    tables = (around_the_line(rng.normal(size=n), row) for row in drawn)
    lows, highs = _misses_allowed(prediction_interval, tables, rng=rng, **options)
    # The exact chance of holding a new point is less noisy than drawing one.
    return 100 * np.mean(population.cdf(highs) - population.cdf(lows), axis=0)


def _misses_allowed(
    interval: Callable[..., Any], tables: Iterable[Data], **options: Any
) -> Column:
    """The low ends and the high ends at NEW_X, measured from the true line."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "new_x = .* is an extrapolation")
        ends = [
            interval(table, "x", "y", NEW_X, repetitions=REPETITIONS, **options)
            for table in tables
        ]
    return (np.array(ends) - TRUE_LINE(NEW_X)).swapaxes(0, 1)


def markdown(
    corner: str, sizes: Sequence[int], rows: dict[str, Callable[[int], Any]]
) -> str:
    """A table with one measurement for each row and size."""
    lines = [[corner, *map(str, sizes)], ["---"] * (len(sizes) + 1)]
    for name, measure in rows.items():
        cells = (np.atleast_1d(measure(size)) for size in sizes)
        lines.append([name, *(" / ".join(f"{v:.1f}" for v in cell) for cell in cells)])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def tables(data_sets: int, seed: int) -> Iterator[str]:
    """Each table of docs/intervals.md in turn."""

    def row(measure: Callable[..., Any], case: Any, **options: Any) -> Callable:
        return lambda size: measure(case, size, data_sets, seed, **options)

    sizes = (5, 10, 20, 50, 200)
    predictions = {name: row(prediction_coverage, name) for name in ERRORS}
    predictions['normal, `"pairs"`'] = row(
        prediction_coverage, "normal", method="pairs"
    )
    yield markdown("prediction, by rows", sizes, predictions)
    lines = {
        "slope, even spread": row(slope_coverage, even),
        "slope, fan": row(slope_coverage, fan),
        "slope, fan with skewed x": row(slope_coverage, skewed_fan),
        "height, even spread": row(height_coverage, even),
    }
    yield markdown("line, by rows", sizes, lines)
    clusters = {
        "resampling rows": row(slope_coverage, clustered),
        "resampling clusters": row(slope_coverage, clustered, cluster="group"),
    }
    yield markdown("slope, by clusters", (5, 10, 40, 100), clusters)
    blocks = {"resampling rows": row(slope_coverage, series)}
    for length in (5, 10, 16):
        blocks[f"blocks of {length}"] = row(slope_coverage, series, block_length=length)
    yield markdown("slope, by length of series", (50, 100, 400), blocks)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-sets", type=int, default=2000, help="for each cell")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    for table in tables(arguments.data_sets, arguments.seed):
        print(table, end="\n\n", flush=True)


if __name__ == "__main__":
    main()
