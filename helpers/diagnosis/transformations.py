"""Try the usual transformations, so that the advice names one that works."""

import re
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from helpers._validation import LARGEST, Column, varies
from helpers.diagnosis.evidence import Evidence, run_checks
from helpers.diagnosis.sample import ENOUGH_ROWS, Sample

TRIAL_ROWS = 2_000  # All are compared on this many rows, and the best on them all.
INCURABLE = {"correlated errors", "hidden groups"}
TRANSFORMED = re.compile(r"(?i)(?<![a-z])(log(?![gios])|ln(?![a-z])|sqrt|squared)|^1 /")


class Transformation(NamedTuple):
    apply: Any
    words: str = ""  # These three have a place for the column.
    label: str = "{}"
    code: str = ""


# Tukey's (1977) ladder of powers.
SAME = Transformation(np.positive)
LOG = Transformation(np.log, "the logarithm of {}", "Log {}", "np.log({})")
LOG_1 = Transformation(np.log1p, "log({} + 1)", "Log({} + 1)", "np.log({} + 1)")
ROOT = Transformation(np.sqrt, "the square root of {}", "Sqrt {}", "np.sqrt({})")
INVERSE = Transformation(np.reciprocal, "1 divided by {}", "1 / {}", "1 / {}")
SQUARE = Transformation(np.square, "the square of {}", "{} Squared", "{} ** 2")
Pair = tuple[Transformation, Transformation]


def try_transformations(sample: Sample) -> dict[Pair, Evidence]:
    """The checks after each change of x, of y, or logarithm of both. Best first."""
    choices = product(_choices(sample.x, sample.xs), _choices(sample.y, sample.ys))
    pairs = [p for p in choices if p.count(SAME) == 1 or {*p} <= {LOG, LOG_1}]
    pairs = [pair for pair in pairs if pair[1] != SQUARE]
    few = sample.part(np.arange(min(len(sample.xs), TRIAL_ROWS)))
    if len(sample.xs) > TRIAL_ROWS and varies(few.xs):
        pairs = list(_best_first(pairs, few))[: 1 + (len(sample.xs) <= ENOUGH_ROWS)]
    return _best_first(pairs, sample)


def _choices(label: str, values: Column) -> list[Transformation]:
    # Nothing can bend two values, or values that are nearly equal, as years are.
    low, is_few = values.min(), len(np.unique(values)) < 3
    if TRANSFORMED.search(str(label)) or low < 0 or is_few or values.max() < 1.2 * low:
        return [SAME]
    return [SAME, LOG, ROOT, INVERSE, SQUARE] if low else [SAME, LOG_1, ROOT, SQUARE]


def _best_first(pairs: list[Pair], sample: Sample) -> dict[Pair, Evidence]:
    results, costs = {}, {}
    for pair in pairs:
        xs, ys = pair[0].apply(sample.xs), pair[1].apply(sample.ys)
        if max(xs.max(), ys.max()) < LARGEST and varies(xs):
            results[pair] = after = run_checks(replace(sample, xs=xs, ys=ys).shuffled())
            # These two are so strong that only a complete cure is to be believed.
            if {*pair} & {INVERSE, SQUARE} and {*after.problems} - INCURABLE:
                continue
            bend = np.std(after.trend.fitted - after.fit.fitted) / (ys.std() or 1)
            costs[pair] = len(after.problems) + 0.3 * len(after.worth_a_look)
            # One logarithm is the easiest to explain, so it wins a close contest.
            costs[pair] += 0.1 * (SAME not in pair)
            costs[pair] += min(3 * bend, 0.9) + 0.4 * bool({*pair} - {SAME, LOG, LOG_1})
    return {pair: results[pair] for pair in sorted(costs, key=costs.__getitem__)}
