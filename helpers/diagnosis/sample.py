"""The complete rows of a table, ready to be checked."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from helpers._validation import (
    Column,
    Seed,
    TableLike,
    as_numbers,
    blanks,
    column,
    points,
    same_rows,
)
from helpers.leverage import FEWEST_ROWS

Mask = NDArray[np.bool_]
Indices = NDArray[np.intp]

MOST_ROWS = 1_000_000
ENOUGH_ROWS = 20_000  # To test for any pattern that is large enough to matter.
MOST_GROUPS = 8


class Neighbours(NamedTuple):
    """Rows that follow one another, averaged over every order of the rows that tie."""

    products: Column  # The sum of the earlier row's values times the later row's.
    first: Column  # Each row's chance of starting a series.
    last: Column  # And of ending one.


@dataclass(frozen=True)
class Sample:
    """The rows to check, and the labels that the reader knows the columns by."""

    x: str
    y: str
    cluster: str | None
    order: str | None
    xs: Column
    ys: Column
    rows: Indices  # Each row's number in the original table.
    times: Column | None  # Ranks by `order`.
    groups: dict[str, pd.Categorical]  # `cluster`, and every column of a few names.

    def part(self, rows: Indices | Mask) -> "Sample":
        times = None if self.times is None else self.times[rows]
        groups = {label: each[rows] for label, each in self.groups.items()}
        xs, ys, numbers = self.xs[rows], self.ys[rows], self.rows[rows]
        return replace(self, xs=xs, ys=ys, rows=numbers, times=times, groups=groups)

    def shuffled(self, rng: Seed = None) -> "Sample":
        """Sorted, then shuffled one fixed way, so the table's order plays no part.

        The first rows are then a random sample, and rows that tie in x are unsorted.
        """
        keys = [self.times, self.clusters, self.ys, self.xs]
        rows = np.lexsort([key for key in keys if key is not None])
        return self.part(np.random.default_rng(rng or 0).permutation(rows))

    @cached_property
    def clusters(self) -> Indices | None:
        if self.cluster is None:
            return None
        return np.unique(self.groups[self.cluster].codes, return_inverse=True)[1]

    @cached_property
    def sequence(self) -> Indices:
        """The rows from first to last, one cluster after another."""
        if self.times is None:
            return np.arange(0)
        clusters = [] if self.clusters is None else [self.clusters]
        return np.lexsort([self.times, *clusters])

    def neighbours(self, values: Column) -> Neighbours:
        """Pair each row with the next in its cluster. `values` has a column or more."""
        rows, times = self.sequence, np.asarray(self.times)[self.sequence]
        series = np.zeros(len(rows)) if self.clusters is None else self.clusters[rows]
        opens = np.diff(series, prepend=-1) != 0
        starts = np.flatnonzero(opens | (np.diff(times, prepend=-1) != 0))
        sizes, opens = np.diff(starts, append=len(rows)), opens[starts]
        shares, values = np.repeat(1 / sizes, sizes), values[rows]
        # Of k rows at one time, each follows each other one with chance 1 / k, and
        # any of them is as likely to be the one that touches the next time.
        sums = np.add.reduceat(values, starts)
        means = sums / sizes[:, None]
        within = means.T @ sums - values.T * shares @ values
        between = means[:-1].T * ~opens[1:] @ means[1:]
        ends = np.empty((2, len(rows)))
        ends[:, rows] = np.repeat([opens, np.roll(opens, -1)], sizes, axis=1) * shares
        return Neighbours(within + between, *ends)

    @cached_property
    def step(self) -> float:
        """What y is rounded to, such as 1 for counts. 0 if few values tie."""
        levels, counts = np.unique(self.ys, return_counts=True)
        # One stray value in a constant column is no sign of rounding.
        rounded = len(levels) <= len(self.ys) / 2 and np.sum(counts > 1) >= 2
        return float(np.diff(levels).min()) if rounded else 0.0


def enough_of(allowed: Mask) -> Indices:
    return np.flatnonzero(allowed)[:ENOUGH_ROWS]


def take_sample(
    table: TableLike, x: str, y: str, cluster: str | None, order: str | None, rng: Seed
) -> Sample:
    """Leave out the rows that are blank in any of these columns, and check the rest."""
    options = [label for label in (cluster, order) if label is not None]
    cells = {label: column(table, label) for label in [x, y, *options]}
    if (total := len(cells[x])) > MOST_ROWS:
        raise ValueError(
            f"diagnose takes at most {MOST_ROWS:,} rows, and this table has {total:,}. "
            "Give it a random sample of the rows."
        )
    for label in cells:
        same_rows(table[label], f"Column {label!r}", table[x])
    incomplete = np.any([blanks(values) for values in cells.values()], axis=0)
    rows = np.flatnonzero(~incomplete)
    if len(rows) < FEWEST_ROWS:
        raise ValueError(
            f"diagnose needs at least {FEWEST_ROWS} rows with a value in each of "
            f"{', '.join(map(repr, cells))}, and this table has {len(rows)}. "
            "Fill in any blank cells, or use more data."
        )
    complete = {label: _numbers(cells[label], label, incomplete) for label in (x, y)}
    xs, ys = points(complete, x, y)
    labels = [] if cluster is None else [cluster]
    labels += [
        label
        for label in getattr(table, "keys", tuple)()
        if label not in cells and _names_groups(table[label], rows, total)
    ]
    groups = {each: pd.Categorical(column(table, each)[rows]) for each in labels}
    if cluster is not None and len(groups[cluster].categories) == 1:
        raise ValueError(
            f"Column {cluster!r} puts every row in one cluster. Choose the column "
            "that says which group each row belongs to, or leave out cluster."
        )
    times = None if order is None else _times(cells[order][rows], order)
    return Sample(x, y, cluster, order, xs, ys, rows, times, groups).shuffled(rng)


def _numbers(cells: NDArray[Any], label: str, incomplete: Mask) -> Column:
    """The complete rows as floats. An error gives rows of the original table."""
    if incomplete.any() and cells.dtype.kind not in "mM":
        cells = cells.astype(cells.dtype if cells.dtype.kind in "fiub" else object)
        cells[incomplete] = 0
    return as_numbers(cells, f"Column {label!r}")[~incomplete]


def _names_groups(values: Any, rows: Indices, total: int) -> bool:
    """Whether a column holds a few names, true and false, or 0 and 1."""
    if not pd.api.types.is_list_like(values) or getattr(values, "ndim", 1) != 1:
        return False
    kind = pd.api.types.infer_dtype(values)
    is_names = kind in ("string", "boolean", "categorical")
    if len(values) != total or not (is_names or kind in ("integer", "floating")):
        return False
    found = pd.Series(np.asarray(values)[rows]).dropna().unique()
    is_few = 2 <= len(found) <= min(MOST_GROUPS, len(rows) / 3)
    return is_few and (is_names or set(found) == {0, 1})


def _times(cells: NDArray[Any], order: str) -> Column:
    try:
        if any(isinstance(cell, str) for cell in cells):
            # Other ways to write a date are not safe: is 01/02 in January?
            cells = pd.to_datetime(cells, format="ISO8601", utc=True)
        moments, ranks = np.unique(cells, return_inverse=True)
    except (TypeError, ValueError):
        raise ValueError(
            f"Column {order!r} must say when each row was collected, as numbers, as "
            "dates, or as text such as 2024-03-31. Rewrite it in one of those ways, "
            "or add a column that numbers the rows from first to last."
        ) from None
    if len(moments) == 1:
        raise ValueError(
            f"Column {order!r} is the same in every row, so it gives no order. Choose "
            "the column that says when each row was collected, or leave out order."
        )
    return ranks.astype(float)
