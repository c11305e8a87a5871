"""Numbers, rows and column names as they appear in a sentence."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from helpers.diagnosis.sample import Picks, Sample
from helpers.regression import Fit

MOST_ROWS_LISTED = 10


class Section(NamedTuple):
    """A heading and its paragraphs. Each paragraph has a lead-in, which may be ""."""

    heading: str
    paragraphs: list[tuple[str, str]]


def amount(value: float, scale: float = 0) -> str:
    """The value to three digits of `scale`, or of its own size if none is given."""
    size = abs(scale or value) or 1
    # The nudge keeps 99.99999999999999 and 100.0 alike, on every computer.
    decimals = 2 - math.floor(math.log10(size) + 1e-9)
    if 1 <= size < 1e12:
        decimals = max(decimals, 0)
    rounded = round(float(value) * (1 + 1e-13), decimals) + 0
    # Years read best without a comma.
    return f"{rounded:,.13g}" if abs(rounded) >= 10_000 else f"{rounded:.13g}"


def slope_of(fit: Fit) -> str:
    """The slope, without digits that are only rounding error."""
    steepest = fit.y_deviations.std() / fit.x_deviations.std()
    return amount(fit.slope, max(abs(fit.slope), 1e-4 * steepest))


def x_amount(sample: Sample, value: float) -> str:
    """A value of x, to a precision that suits that column."""
    return amount(value, min(sample.xs.std(), abs(value) or math.inf))


def y_amount(sample: Sample, value: float) -> str:
    """A value of y, to a precision that suits that column."""
    return amount(value, sample.ys.std())


def x_range(sample: Sample, low: float, high: float) -> str:
    """Such as '2.5 to 7', or '7' if the ends are the same."""
    return " to ".join(dict.fromkeys([x_amount(sample, low), x_amount(sample, high)]))


def listed(items: Sequence[str], last: str = "and") -> str:
    """Such as 'a, b and c'."""
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def row_list(rows: Picks) -> str:
    """Such as 'row 3' or 'rows 3, 5 and 8'. A long list is cut short."""
    items = [str(row) for row in rows[:MOST_ROWS_LISTED]]
    if len(rows) > len(items):
        items.append(f"{len(rows) - len(items):,} more")
    return f"{'row' if len(rows) == 1 else 'rows'} {listed(items)}"
