"""The permutation test: could shuffling alone give a trend this clear? (chapter 8)"""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

import numpy as np
from more_itertools import distinct_permutations

from helpers._validation import (
    ROUNDING,
    Column,
    Seed,
    TableLike,
    check_repetitions,
    generator,
    points,
    varies,
)
from helpers.bootstrap import REPETITIONS, repeat
from helpers.regression import standard_units

# This many orderings are listed in full, which covers any table of 8 rows.
ALWAYS_LISTED = 50_000
MOST_LISTED_VALUES = 25_000_000  # Orderings times rows: a second or two.
MAX_LEVERAGE = 0.99
NEGLIGIBLE = 1e-6  # Stands in for a standard error of 0.


def permutation_test(
    table: TableLike,
    x: str,
    y: str,
    *,
    repetitions: int = REPETITIONS,
    rng: Seed = None,
) -> float:
    """The two-sided p-value for the hypothesis that the true slope is 0.

    Each ordering of y gives a slope, measured in standard errors: the slope alone
    would mistake a fan for a trend. p is twice the share of orderings that go at least
    as far as the observed one, in its direction. All orderings are tried if there are
    few, as in any table of up to 8 rows. Otherwise `repetitions` random ones are, and
    the observed one counts too, so p is never 0. The rows must be independent.

    >>> two_points = Table().with_columns("x", make_array(1, 2), "y", make_array(3, 5))
    >>> permutation_test(two_points, "x", "y")
    1.0
    >>> permutation_test(load("dugong"), "Age", "Length") < 0.05
    True
    """
    xs, ys = points(table, x, y)
    n, rng = len(xs), generator(rng)
    repetitions = check_repetitions(repetitions, n)
    if not varies(ys):
        return 1.0
    # Orderings that tie on paper can differ in the computer's last digits.
    slack = 16 * ROUNDING * (abs(xs).max() / xs.std() + abs(ys).max() / ys.std())
    xs, ys = standard_units(xs), standard_units(ys)
    evidence = _evidence_of_a_slope(xs)
    observed = evidence(ys[np.newaxis])

    count = min(_count_orderings(xs), _count_orderings(ys))
    if count <= min(max(repetitions, ALWAYS_LISTED), MOST_LISTED_VALUES / n):
        every = _every_ordering(xs, ys)
        others = repeat(
            lambda k: evidence(np.array([*islice(every, k)])), int(count), n
        )
    else:

        def shuffles(count: int) -> Column:
            return evidence(rng.permuted(np.tile(ys, (count, 1)), axis=1))

        others = np.append(observed, repeat(shuffles, repetitions, n))
    tails = np.mean(others >= observed - slack), np.mean(others <= observed + slack)
    return float(min(1, 2 * min(tails)))


def _evidence_of_a_slope(xs: Column) -> Callable[[Column], Column]:
    """A function that scores orderings of y, with x and y in standard units.

    Studentizing keeps the test honest under a fan (DiCiccio and Romano 2017). The
    standard error is HC4, which distrusts rows of high leverage (Cribari-Neto 2004).
    """
    n = len(xs)
    leverage = np.minimum((1 + xs**2) / n, MAX_LEVERAGE)
    weights = (xs / n) ** 2 / (1 - leverage) ** np.minimum(4, n * leverage / 2)

    def evidence(orderings: Column) -> Column:
        slopes = orderings @ xs / n
        residuals = orderings - np.outer(slopes, xs)
        standard_errors = np.sqrt(residuals**2 @ weights) + NEGLIGIBLE
        # The angle ranks orderings as slope / SE does, and keeps ties within rounding.
        return np.arctan2(slopes, standard_errors)[np.newaxis]

    return evidence


def _count_orderings(values: Column) -> float:
    """How many different lists the values can make. Infinite if it is astronomical."""
    *counts, _ = np.sort(np.unique(values, return_counts=True)[1]).tolist()
    if sum(counts) > 20:
        return math.inf
    placings = math.perm(len(values), sum(counts))
    return placings // math.prod(math.factorial(count) for count in counts)


def _every_ordering(xs: Column, ys: Column) -> Iterator[Sequence[float] | Column]:
    """Orderings of y that make each distinct pairing with x equally often."""
    if _count_orderings(ys) <= _count_orderings(xs):
        return distinct_permutations(ys.tolist())
    # Moving x and leaving y is the same as moving y the opposite way.
    ranks = np.argsort(np.argsort(xs))
    return (
        ys[np.argsort(moved)[ranks]] for moved in distinct_permutations(xs.tolist())
    )
