"""Measure the intervals and the test on data whose truth is known.

Run as a module, this prints the tables of docs/measurements.md. The tests use the same
designs. The true line is y = 0 throughout: adding a line to y moves every interval
along with the truth, and changes no coverage.
"""

import argparse
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import statsmodels.api as sm
from scipy import signal, stats
from tabulate import tabulate

import helpers
from helpers._validation import Column

REPETITIONS = 999
Data = dict[str, Any]
Sampler = Callable[[np.random.Generator, int], Data]
Method = Callable[[Data, np.random.Generator], Any]


@dataclass(frozen=True)
class Design:
    """Independent rows: x from one distribution, and y = spread(x) * an error."""

    x: Any = stats.norm()
    errors: Any = stats.norm()
    spread: Callable[[Column], Column] = np.ones_like

    def __call__(self, rng: np.random.Generator, n: int) -> Data:
        x = self.x.rvs(n, random_state=rng)
        return {"x": x, "y": self.spread(x) * self.errors.rvs(n, random_state=rng)}


UNIFORM, INCOME = stats.uniform(0, 3), stats.lognorm(0.45)
SKEWED = stats.expon(loc=-1)
DESIGNS = {
    "even": Design(),
    "skewed errors": Design(errors=SKEWED),
    "heavy tails": Design(errors=stats.t(3)),
    "fan": Design(UNIFORM, spread=lambda x: x),
    "fan, closing": Design(UNIFORM, spread=lambda x: 3 - x),
    "mild fan": Design(stats.uniform(1, 2), spread=lambda x: x),
    "incomes": Design(INCOME, spread=lambda x: x),
    "lognormal fan": Design(stats.lognorm(1), spread=lambda x: x),
    "curved fan": Design(UNIFORM, spread=np.exp),
    "skewed fan": Design(INCOME, SKEWED, lambda x: x),
    "bow tie": Design(spread=lambda x: 0.3 + abs(x)),
    "bulge": Design(spread=lambda x: 1 / (1 + x**2)),
}


def rare_event(rng: np.random.Generator, n: int) -> Data:
    """One row in eleven is treated, and one event is expected among those rows."""
    treated = n // 11
    events = rng.random(n) < 1 / treated
    return {"x": 1.0 * (np.arange(n) < treated), "y": events - 1 / treated}


def clustered(rng: np.random.Generator, groups: int) -> Data:
    """Groups of five that share 90% of the variance of x and of the errors."""
    group = np.repeat(np.arange(groups), 5)
    shared, own = rng.normal(size=(2, groups)), rng.normal(size=(2, len(group)))
    x, errors = 0.9**0.5 * shared[:, group] + 0.1**0.5 * own
    return {"x": x, "y": errors, "group": group}


def series(rng: np.random.Generator, n: int) -> Data:
    """x is time, and each error keeps 0.75 of the one before."""
    errors = signal.lfilter([1], [1, -0.75], rng.normal(size=100 + n))
    return {"x": np.arange(float(n)), "y": errors[-n:]}


def ours(helper: Callable[..., Any], *arguments: Any, **options: Any) -> Method:
    options = {"repetitions": REPETITIONS} | options
    return lambda data, rng: helper(data, "x", "y", *arguments, rng=rng, **options)


def ols(data: Data, **options: Any) -> Any:
    return sm.OLS(data["y"], np.vander(data["x"], 2)).fit(use_t=True, **options)


def t_slope(data: Data, rng: object) -> Column:
    return ols(data).conf_int()[0]


def hc3_slope(data: Data, rng: object) -> Column:
    return ols(data, cov_type="HC3").conf_int()[0]


def t_prediction(new_x: Column, level: float = 0.95) -> Method:
    def interval(data: Data, rng: object) -> Column:
        predicted = ols(data).get_prediction(np.vander(new_x, 2))
        return predicted.conf_int(obs=True, alpha=1 - level).T

    return interval


def results(sampler: Sampler, n: int, method: Method, data_sets: int) -> Column:
    """The method's answer for each data set. Every method meets the same data."""
    data_rng, method_rng = np.random.default_rng(n).spawn(2)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "new_x = .* is an extrapolation")
        return np.array(
            [method(sampler(data_rng, n), method_rng) for _ in range(data_sets)]
        )


def coverage(
    sampler: Sampler, n: int, method: Method, data_sets: int
) -> tuple[Any, Any]:
    """The percentage of confidence intervals that hold 0, and their median width."""
    low, high = results(sampler, n, method, data_sets).swapaxes(0, 1)
    held = 100 * np.mean((low <= 0) & (high >= 0), axis=0)
    return held, np.median(high - low, axis=0)


def places(design: Design) -> Column:
    return design.x.ppf([0.1, 0.5, 0.9])


def prediction_coverage(
    design: Design, n: int, method: Method, data_sets: int
) -> tuple[Column, Column]:
    """The percentage of new points held at each of `places`, and the median widths."""
    low, high = results(design, n, method, data_sets).swapaxes(0, 1)
    # The exact chance of holding a new point is less noisy than drawing one.
    spread, cdf = design.spread(places(design)), design.errors.cdf
    held = 100 * np.mean(cdf(high / spread) - cdf(low / spread), axis=0)
    return held, np.median(high - low, axis=0)


def false_alarms(sampler: Sampler, n: int, data_sets: int) -> float:
    """The percentage of permutation tests with p at most 0.05."""
    test = ours(helpers.permutation_test, repetitions=199)
    return 100 * float(np.mean(results(sampler, n, test, data_sets) <= 0.05))


def _cell(held: Any, width: Any, t_width: Any) -> str:
    """Coverage, and in brackets the width over the t formula's."""
    shares = " / ".join(f"{each:.0f}" for each in np.atleast_1d(held))
    return f"{shares} ({np.median(width / t_width):.2f})"


def prediction_rows(data_sets: int) -> Iterator[list[Any]]:
    sizes = {"even": (5, 10, 20, 50), "skewed errors": (10, 20, 200)}
    for name, design in DESIGNS.items():
        new_x = places(design)
        methods = [
            ours(helpers.prediction_interval, new_x),
            ours(helpers.prediction_interval, new_x, method="pairs"),
            t_prediction(new_x),
        ]
        for n in sizes.get(name, (20, 50, 200) if name == "fan" else (50, 200)):
            found = [prediction_coverage(design, n, m, data_sets) for m in methods]
            yield [name, n, *(_cell(*each, found[-1][1]) for each in found)]


def slope_rows(data_sets: int) -> Iterator[list[Any]]:
    methods = [ours(helpers.slope_interval), hc3_slope, t_slope]
    names = ["even", "heavy tails", "incomes", "lognormal fan", "skewed fan", "bulge"]
    cases: list[Any] = [(k, DESIGNS[k], n) for k in names for n in (20, 200)]
    cases += [("rare event", rare_event, n) for n in (110, 550)]
    for name, sampler, n in cases:
        found = [coverage(sampler, n, method, data_sets) for method in methods]
        cells = [_cell(*each, found[-1][1]) for each in found]
        yield [name, n, *cells, f"{false_alarms(sampler, n, data_sets):.1f}"]


def height_rows(data_sets: int) -> Iterator[list[Any]]:
    for name in ["even", "incomes", "skewed errors"]:
        method = ours(helpers.mean_interval, places(DESIGNS[name]))
        found = [coverage(DESIGNS[name], n, method, data_sets) for n in (10, 20, 200)]
        yield [name, *(" / ".join(f"{v:.0f}" for v in held) for held, _ in found)]


def dependent_rows(data_sets: int) -> Iterator[list[Any]]:
    cases: list[Any] = [(f"{k} clusters", clustered, k, "group") for k in (5, 10, 40)]
    for n, length in [(50, 10), (100, 5), (100, 10), (400, 10), (400, 25)]:
        cases.append((f"series of {n}, blocks of {length}", series, n, length))
    for name, sampler, n, unit in cases:
        option = {"cluster" if sampler is clustered else "block_length": unit}
        methods = [ours(helpers.slope_interval, **option), ours(helpers.slope_interval)]
        found = [coverage(sampler, n, m, data_sets) for m in [*methods, t_slope]]
        yield [name, *(_cell(*each, found[-1][1]) for each in found)]


TABLES = {
    "prediction": (prediction_rows, ["Data", "n", "Default", '`"pairs"`', "t formula"]),
    "slope": (slope_rows, ["Data", "n", "Ours", "HC3", "t formula", "False alarms"]),
    "height": (height_rows, ["Data", "n = 10", "n = 20", "n = 200"]),
    "dependent": (dependent_rows, ["Data", "Clusters or blocks", "Rows", "t formula"]),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", help=f"any of {', '.join(TABLES)}")
    parser.add_argument("--data-sets", type=int, default=1000, help="for each cell")
    arguments = parser.parse_args()
    for name in arguments.tables or TABLES:
        rows, headers = TABLES[name]
        table = tabulate(
            rows(arguments.data_sets), headers, "github", disable_numparse=True
        )
        print(table, end="\n\n", flush=True)


if __name__ == "__main__":
    main()
