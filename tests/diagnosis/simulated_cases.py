"""Simulated data with a known fault, or none, for measuring and testing diagnose."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator
from scipy.signal import lfilter
from scipy.stats import rankdata

from helpers import diagnose, residuals, standard_units
from helpers._validation import Column
from helpers.diagnosis.report import Report

Data = dict[str, Any]
Maker = Callable[[Generator, Column], Data]

X_DESIGNS: dict[str, Callable[[Generator, int], Column]] = {
    "Uniform x": lambda rng, n: rng.uniform(size=n),
    "Normal x": lambda rng, n: rng.normal(size=n),
    "Skewed x": lambda rng, n: rng.exponential(size=n),
    "Tied x": lambda rng, n: rng.integers(7, size=n).astype(float),
}


class Case(NamedTuple):
    """How to make data from x in standard units, and what is wrong with them."""

    make: Maker
    problem: str = ""

    @property
    def true_names(self) -> set[str]:
        """An influential row may be far enough off the line to be an outlier too."""
        return {self.problem, {"influence": "outlier"}.get(self.problem, self.problem)}


def reports(case: Case, design: str, n: int, count: int, seed: int) -> list[Report]:
    """The diagnoses of `count` fresh data sets."""
    rng = np.random.default_rng([seed, n, list(X_DESIGNS).index(design)])
    found = []
    for _ in range(count):
        data = case.make(rng, standard_units(X_DESIGNS[design](rng, n)))
        options = {name: name for name in ("cluster", "order") if name in data}
        found.append(diagnose(data, "x", "y", **options))
    return found


def errors(draw: Callable[[Generator, int], Column], problem: str = "") -> Case:
    return Case(lambda rng, x: {"x": x, "y": x + draw(rng, len(x))}, problem)


def groups(count: int, offset: float) -> Case:
    """Groups that overlap in x, each `offset` error SDs below the one to its left."""

    def make(rng: Generator, x: Column) -> Data:
        places = rankdata(x + rng.normal(0, 0.5, len(x))) - 1
        group = (places * count // len(x)).astype(int)
        y = x - offset * group + rng.normal(size=len(x))
        return {"x": x, "y": y, "kind": np.array(list("abcdefgh"))[group]}

    return Case(make, "hidden groups")


def with_idle_columns(case: Case) -> Case:
    """The same data, beside columns of groups that have no effect on y."""

    def make(rng: Generator, x: Column) -> Data:
        data = case.make(rng, x)
        return data | {
            "colour": rng.choice(["red", "green", "blue"], len(x)),
            "member": rng.random(len(x)) < 0.3,
            "size": np.where(data["x"] + rng.normal(size=len(x)) > 0, "large", "small"),
            "result": np.where(data["y"] > np.median(data["y"]), "pass", "fail"),
        }

    return case._replace(make=make)


def curve(shape: Callable[[Column], Column], gap: float) -> Case:
    """A curve that is typically `gap` error SDs from its best line."""

    def make(rng: Generator, x: Column) -> Data:
        bend = standard_units(residuals({"x": x, "y": shape(x)}, "x", "y"))
        return {"x": x, "y": x + gap * bend + rng.normal(size=len(x))}

    return Case(make, "nonlinearity")


def fan(sd: Callable[[Column], Column]) -> Case:
    """Errors whose SD depends on the row's place along x, from 0 to 1."""

    def make(rng: Generator, x: Column) -> Data:
        return {"x": x, "y": x + rng.normal(scale=sd(rankdata(x) / len(x)))}

    return Case(make, "heteroscedasticity")


def outliers(count: int, size: float) -> Case:
    """Rows `size` error SDs above the line, within 1.5 SDs of the mean of x."""

    def make(rng: Generator, x: Column) -> Data:
        noise = rng.normal(size=len(x))
        noise[np.flatnonzero(np.abs(x) < 1.5)[:count]] = size
        return {"x": x, "y": x + noise}

    return Case(make, "outlier")


def far_rows(count: int, size: float) -> Case:
    """Rows about 4 SDs past the largest x, and `size` error SDs below the line."""

    def make(rng: Generator, x: Column) -> Data:
        noise = rng.normal(size=len(x))
        x[:count] = x.max() + rng.normal(4, 0.2, count)
        noise[:count] = rng.normal(-size, 0.5, count)
        return {"x": x, "y": x + noise}

    return Case(make, "influence")


def series(carried: float, *, x_is_time: bool) -> Case:
    """Each error has a correlation of `carried` with the one before."""

    def make(rng: Generator, x: Column) -> Data:
        x = np.sort(x) if x_is_time else x
        drift = lfilter([1], [1, -carried], rng.normal(size=len(x) + 100))[100:]
        return {"x": x, "y": x + drift, "order": np.arange(len(x))}

    return Case(make, "correlated errors")


def clusters(size: int, correlation: float, *, alike_in_x: bool) -> Case:
    """Clusters of `size` rows, whose errors have this correlation."""

    def make(rng: Generator, x: Column) -> Data:
        x = np.sort(x) if alike_in_x else x
        cluster = np.arange(len(x)) // size
        shared, own = rng.normal(size=(2, len(x)))
        noise = correlation**0.5 * shared[cluster] + (1 - correlation) ** 0.5 * own
        return {"x": x, "y": x + noise, "cluster": cluster}

    return Case(make, "correlated errors")


def random_walk(rng: Generator, x: Column) -> Data:
    """Errors that wander off along x, and never have to come back."""
    x = np.sort(x)
    return {
        "x": x,
        "y": x + rng.normal(size=len(x)).cumsum(),
        "order": np.arange(len(x)),
    }


def schools(count: int) -> Case:
    """A few large clusters with one x each, whose errors have a correlation of 0.2."""

    def make(rng: Generator, x: Column) -> Data:
        cluster = np.arange(len(x)) * count // len(x)
        noise = rng.normal(size=count)[cluster] + rng.normal(0, 2, len(x))
        x = rng.choice(np.unique(x), count, replace=False)[cluster]
        return {"x": x, "y": x + noise, "cluster": cluster}

    return Case(make, "correlated errors")


def told_of(option: str, case: Case) -> Case:
    """The same data, with a harmless order, or clusters of 10, that follow x."""

    def make(rng: Generator, x: Column) -> Data:
        places = np.arange(len(x)) // {"order": 1, "cluster": 10}[option]
        return case.make(rng, np.sort(x)) | {option: places}

    return case._replace(make=make)


def rounded(sd: float) -> Case:
    """A line that climbs by 1, with errors of this SD, rounded to whole numbers."""

    def make(rng: Generator, x: Column) -> Data:
        return {
            "x": x,
            "y": np.round((x - x.min()) / np.ptp(x) + rng.normal(0, sd, len(x))),
        }

    return Case(make)


def _counts(rng: Generator, x: Column) -> Data:
    return {"x": x, "y": rng.poisson(0.5 + 6 * (x - x.min()) / np.ptp(x))}


def _told_of_both(rng: Generator, x: Column) -> Data:
    return clusters(4, 0, alike_in_x=False).make(rng, x) | {"order": np.arange(len(x))}


NORMAL = errors(lambda rng, n: rng.normal(size=n))
HEALTHY = {
    "Normal errors": NORMAL,
    "Idle columns, cluster and order": with_idle_columns(Case(_told_of_both)),
}
ROUNDED = {f"Error SD {sd} of a step": rounded(sd) for sd in (0.3, 0.5, 1)}
NOT_NORMAL = {
    name: errors(draw, "non-normal errors")
    for name, draw in {
        "Heavy tails (t, 5 df)": lambda rng, n: rng.standard_t(5, n),
        "Heavy tails (t, 3 df)": lambda rng, n: rng.standard_t(3, n),
        "Skew (gamma, shape 4)": lambda rng, n: rng.gamma(4, size=n),
        "Skew (lognormal)": lambda rng, n: rng.lognormal(size=n),
    }.items()
}
SLIGHT = {
    "Curve, 0.1 SD from the line": curve(np.square, 0.1),
    "SD grows by a fifth": fan(lambda place: 1 + 0.2 * place),
    "Tails of t, 15 df": errors(lambda rng, n: rng.standard_t(15, n)),
    "Skew of gamma, shape 30": errors(lambda rng, n: rng.gamma(30, size=n)),
    "Groups 0.1 SD apart": groups(2, 0.1),
    "One row 6 SDs out": outliers(1, 6),
    "Lag correlation 0.05": series(0.05, x_is_time=True),
    "Clusters of 5, correlation 0.03": clusters(5, 0.03, alike_in_x=True),
}
PLANTED = {
    "Parabola, 0.7 SD from the line": curve(np.square, 0.7),
    "Parabola, 5 SDs": curve(np.square, 5),
    "Logarithm, 1 SD": curve(lambda x: np.log(x - x.min() + 0.1), 1),
    "S shape, 1 SD": curve(lambda x: np.tanh(3 * x), 1),
    "Wave, 1 SD": curve(lambda x: np.sin(3 * x), 1),
    "SD grows fourfold": fan(lambda place: 1 + 3 * place),
    "SD shrinks fourfold": fan(lambda place: 4 - 3 * place),
    "SD grows from 0": fan(lambda place: place),
    "SD bulges fourfold": fan(lambda place: 4 - 6 * np.abs(place - 0.5)),
    "One row 6 SDs out": outliers(1, 6),
    "Ten rows 6 SDs out": outliers(10, 6),
    "One far row, 8 SDs off": far_rows(1, 8),
    "Five far rows, 8 SDs off": far_rows(5, 8),
    "Lag correlation 0.5": series(0.5, x_is_time=False),
    "Lag correlation 0.8, x is time": series(0.8, x_is_time=True),
    "Clusters of 4, correlation 0.4": clusters(4, 0.4, alike_in_x=False),
    "Clusters of 10 alike in x, 0.7": clusters(10, 0.7, alike_in_x=True),
    "Two groups, 2 SDs apart": groups(2, 2),
    "Four groups, 2 SDs apart": groups(4, 2),
    "Exponential errors": errors(
        lambda rng, n: rng.exponential(size=n), "non-normal errors"
    ),
}
PLANTED |= {
    "Logarithm, beside idle columns": with_idle_columns(PLANTED["Logarithm, 1 SD"]),
    "Random walk, x is time": Case(random_walk, "correlated errors"),
    "Parabola, 0.7 SD, x is time": told_of("order", curve(np.square, 0.7)),
    "S shape, 1 SD, clusters along x": told_of("cluster", PLANTED["S shape, 1 SD"]),
}
SHORT_SERIES = {
    "Random walk": PLANTED["Random walk, x is time"],
    "Parabola, 1 SD": told_of("order", curve(np.square, 1)),
}
NEAR_THE_LIMIT = {
    "Parabola, 0.25 SD from the line": curve(np.square, 0.25),
    "SD doubles": fan(lambda place: 1 + place),
    "One row 4.5 SDs out": outliers(1, 4.5),
    "Lag correlation 0.2": series(0.2, x_is_time=False),
    "Six clusters, one x each, 0.2": schools(6),
    "Poisson counts, mean 0.5 to 6.5": Case(_counts, "heteroscedasticity"),
}
ALL = HEALTHY | NOT_NORMAL | PLANTED | NEAR_THE_LIMIT | SHORT_SERIES
