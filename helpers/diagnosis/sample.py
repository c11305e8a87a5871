"""The complete rows of a table, ready to be checked."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from helpers._validation import (
    Column,
    Seed,
    TableLike,
    as_numbers,
    blanks,
    cluster_numbers,
    column,
    points,
    same_length,
)
from helpers.leverage import FEWEST_ROWS

Mask = NDArray[np.bool_]
Picks = NDArray[np.intp]

MOST_ROWS = 1_000_000
# Any pattern that matters is plain in this many rows. More would only cost memory.
ENOUGH_ROWS = 50_000


class Sample(NamedTuple):
    """The rows to check, and the labels that the reader knows the columns by."""

    xs: Column
    ys: Column
    step: float  # What y is rounded to, such as 1 for counts. 0 if few values tie.
    rows: Picks  # Each row's number in the original table.
    left_out: Picks
    clusters: Picks | None
    sequence: Picks | None  # The rows, first to last, one cluster after another.
    x: str
    y: str
    cluster: str | None
    order: str | None

    def part(self, rows: Picks) -> "Sample":
        """The sample with only these rows."""
        return self._replace(
            xs=self.xs[rows],
            ys=self.ys[rows],
            rows=self.rows[rows],
            clusters=None if self.clusters is None else self.clusters[rows],
            sequence=None
            if self.sequence is None
            else np.argsort(np.argsort(self.sequence)[rows]),
        )


def take_sample(
    table: TableLike, x: str, y: str, cluster: str | None, order: str | None, rng: Seed
) -> Sample:
    """Leave out the rows that are blank in any of these columns, and check the rest."""
    labels = [label for label in (cluster, order) if label is not None]
    cells = {label: column(table, label) for label in [x, y, *labels]}
    total = len(cells[x])
    if total > MOST_ROWS:
        raise ValueError(
            f"diagnose takes at most {MOST_ROWS:,} rows, and this table has {total:,}. "
            "Give it a random sample of the rows."
        )
    incomplete = np.zeros(total, dtype=bool)
    for label, values in cells.items():
        same_length(values, f"Column {label!r}", total)
        incomplete |= blanks(values)
    rows = np.flatnonzero(~incomplete)
    if len(rows) < FEWEST_ROWS:
        raise ValueError(
            f"diagnose needs at least {FEWEST_ROWS} rows with a value in each of "
            f"{', '.join(map(repr, cells))}, and this table has {len(rows)}. "
            "Fill in any blank cells, or use more data."
        )
    complete = {label: _numbers(cells[label], label, incomplete) for label in (x, y)}
    xs, ys = points(complete, x, y)

    clusters = sequence = None
    if cluster is not None:
        clusters = cluster_numbers({cluster: cells[cluster][rows]}, cluster, len(rows))
        if clusters.max() == 0:
            raise ValueError(
                f"Column {cluster!r} puts every row in one cluster. Choose the column "
                "that says which group each row belongs to, or leave out cluster."
            )
    if order is not None:
        # Tied rows are shuffled: a table sorted by y would make them look alike.
        shuffled = np.random.default_rng(0 if rng is None else rng).random(len(rows))
        keys = [shuffled, _ranks_in_time(cells[order][rows], order)]
        sequence = np.lexsort(keys if clusters is None else [*keys, clusters])
    left_out = np.flatnonzero(incomplete)
    step = _rounding_step(ys)
    return Sample(
        xs, ys, step, rows, left_out, clusters, sequence, x, y, cluster, order
    )


def enough_of(allowed: Mask) -> Picks:
    """The allowed rows, or a fixed random sample of them if there are very many."""
    rows = np.flatnonzero(allowed)
    if len(rows) <= ENOUGH_ROWS:
        return rows
    return np.sort(np.random.default_rng(0).choice(rows, ENOUGH_ROWS, replace=False))


def _rounding_step(ys: Column) -> float:
    levels, counts = np.unique(ys, return_counts=True)
    # One stray value in a constant column is no sign of rounding.
    rounded = len(levels) <= len(ys) / 2 and np.sum(counts > 1) >= 2
    return float(np.diff(levels).min()) if rounded else 0.0


def _numbers(cells: NDArray[Any], label: str, incomplete: Mask) -> Column:
    """The complete rows as floats. An error gives rows of the original table."""
    if incomplete.any() and cells.dtype.kind not in "mM":
        cells = cells.astype(cells.dtype if cells.dtype.kind in "fiub" else object)
        cells[incomplete] = 0
    return as_numbers(cells, f"Column {label!r}")[~incomplete]


def _ranks_in_time(cells: NDArray[Any], order: str) -> Picks:
    import pandas as pd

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
    return ranks
