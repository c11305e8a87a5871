"""Check columns and options, and refuse any that would give a wrong answer."""

import math
import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from numbers import Number
from typing import Any, Protocol

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

Column = NDArray[np.float64]
Seed = int | np.random.Generator | None

# Values closer together than this, relative to their size, differ only by rounding.
ROUNDING = 4 * 2.0**-52
# Within these sizes, products of sums of squares stay inside the computer's range.
SMALLEST, LARGEST = 1e-60, 1e60
MOST_REPETITIONS = 1_000_000
MOST_WORK = 20_000_000_000  # Rows times repetitions: a few minutes.
NUMBER_AS_TEXT = re.compile(r"\s*[-+]?[.,]?\d+([.,]\d+)*\.?([eE][-+]?\d+)?\s*")
DATE_AS_TEXT = re.compile(r"\s*\d{1,4}[-/. ]\w{1,9}[-/. ]\d{2,4}")


class TableLike(Protocol):
    """A datascience Table, a pandas DataFrame or a dict of columns."""

    def __getitem__(self, label: Any, /) -> Any: ...


def points(
    table: TableLike, x: str, y: str, *, at_least: int = 2
) -> tuple[Column, Column]:
    """The x and y columns, checked so that a line can be fitted to them."""
    xs, ys = numbers(table, x), numbers(table, y)
    same_rows(table[y], f"Column {y!r}", table[x])
    if len(xs) < at_least:
        raise ValueError(
            f"This needs at least {at_least} rows, and columns {x!r} and {y!r} "
            f"have {len(xs)}. Use more data."
        )
    if not varies(xs):
        raise ValueError(
            f"Column {x!r} does not vary: every value is {xs[0]:g}, so there is no "
            "slope to find. Choose an x that takes at least two different values."
        )
    return xs, ys


def column(table: TableLike, label: str) -> NDArray[Any]:
    """The cells of one column, whatever they hold."""
    if isinstance(label, bool) or not isinstance(label, str | int | np.integer):
        raise ValueError(
            f"Got a {type(label).__name__} where a column's label belongs. Give the "
            "table and then labels in quotes, as in slope(table, 'Age', 'Length')."
        )
    # A number would pick a row out of a list or a 2-D array, and not a column.
    named_fields = getattr(getattr(table, "dtype", None), "names", None)
    is_rows = isinstance(table, Sequence | np.ndarray) and not named_fields
    if is_rows or not hasattr(table, "__getitem__"):
        raise ValueError(
            "The table must be a Table, a DataFrame or a dict of columns, not a "
            f"{type(table).__name__}. Make one with Table().with_columns(...)."
        )
    try:
        cells = table[label]
    except (KeyError, IndexError, TypeError, ValueError):
        labels: Any = named_fields or getattr(table, "labels", table)
        raise ValueError(
            f"There is no column {label!r}. "
            f"Choose from: {nearest_first(label, labels)}."
        ) from None
    return as_array(cells, f"Column {label!r}")


def numbers(table: TableLike, label: str) -> Column:
    """One column of a table, as floats."""
    values = as_numbers(column(table, label), f"Column {label!r}")
    if 0 < np.abs(values).max() < SMALLEST:
        raise ValueError(
            f"Column {label!r} has only values below {SMALLEST:g} in size. "
            "Use smaller units."
        )
    return values


def as_array(cells: Any, name: str) -> NDArray[Any]:
    """One value per row, as an array in which a masked cell is blank."""
    try:
        cells = np.asarray(cells.tolist() if np.ma.isMaskedArray(cells) else cells)
    except ValueError:  # Some cell holds a list.
        cells = np.asarray(cells, dtype=object)
    if cells.ndim != 1:
        raise ValueError(f"{name} must be a single list of values, one for each row.")
    return cells


def as_numbers(values: ArrayLike, name: str) -> Column:
    """The values as floats, or an error that says which rows are not numbers."""
    cells = as_array(values, name)
    if len(cells) == 0:
        raise ValueError(f"{name} is empty. Check the step that chose the rows.")
    if cells.dtype.kind in "mM":
        raise ValueError(
            f"{name} holds dates or times. Turn them into numbers, such as days."
        )
    if cells.dtype.kind in "fiub":
        floats = cells.astype(float, copy=False)
    else:
        floats = np.array([_number_or_nan(cell) for cell in cells])
    if np.abs(floats).max() < LARGEST:
        return floats
    bad = np.flatnonzero(~np.isfinite(floats))
    if len(bad) == 0:
        raise ValueError(f"{name} has values beyond {LARGEST:g}. Use larger units.")
    # One stray word turns a whole column into text: point at the word.
    rows = [row for row in bad if not NUMBER_AS_TEXT.fullmatch(str(cells[row]))]
    advice = "Correct those cells, or leave out their rows."
    if not rows:
        rows = list(bad)
        advice = "They are text: put .astype(float) after the column to get numbers."
    elif all(DATE_AS_TEXT.match(str(cells[row])) for row in rows[:20]):
        advice = "For dates, use read_table's dates option to get a column of days."
    first = ", ".join(f"row {row} holds {cells.item(row)!r:.40}" for row in rows[:3])
    more = f", and {len(rows) - 3} more" if len(rows) > 3 else ""
    raise ValueError(
        f"{name} must hold a number in every row, but {first}{more} "
        f"(rows count from 0). {advice}"
    )


def _number_or_nan(cell: Any) -> float:
    is_amount = isinstance(cell, Number | np.bool_)
    is_real = not isinstance(cell, complex | np.complexfloating | np.timedelta64)
    return float(cell) if is_amount and is_real else np.nan


def blanks(cells: NDArray[Any]) -> NDArray[np.bool_]:
    """Which cells have nothing in them."""
    blank = pd.isna(cells)
    if cells.dtype.kind in "OUT":
        # A Table stores a missing cell in a column of text as the text "nan".
        texts = np.strings.strip(cells.astype(np.dtypes.StringDType()))
        blank |= (texts == "") | (texts == "nan")
    return blank


def varies(values: Column) -> bool:
    """Whether the values differ by more than rounding error."""
    low, high = float(values.min()), float(values.max())
    return high - low > ROUNDING * max(high, -low)


def same_length(values: Any, name: str, rows: int) -> None:
    """Refuse values that are not one for each row."""
    if len(values) != rows:
        raise ValueError(
            f"{name} has {len(values)} values, but there are {rows} rows. "
            "Give one value for each row."
        )


def same_rows(values: Any, name: str, x_cells: Any) -> None:
    """Refuse values that do not go with the x column, row for row."""
    same_length(values, name, len(x_cells))
    indexed = isinstance(values, pd.Series) and isinstance(x_cells, pd.Series)
    if indexed and not values.index.equals(x_cells.index):
        raise ValueError(
            f"{name} has a different index from the x column, perhaps because one "
            "of them was sorted. Work it out again from the table as it is now."
        )


def cluster_numbers(table: TableLike, cluster: str, rows: int) -> NDArray[np.intp]:
    """Number each row's cluster 0, 1, 2, ... in order of first appearance."""
    labels = column(table, cluster)
    same_length(labels, f"Column {cluster!r}", rows)
    blank = np.flatnonzero(blanks(labels))
    if len(blank):
        raise ValueError(
            f"Column {cluster!r} must name a cluster in every row, but it is blank in "
            f"{len(blank):,} of them, starting with row {blank[0]} (rows count from "
            "0). Fill in those cells, or leave out their rows."
        )
    return pd.factorize(labels)[0]


def nearest_first(wanted: object, choices: Iterable[object]) -> str:
    """List the choices, starting with the one most like what was asked for."""
    names = [str(choice) for choice in choices]
    lowered = [name.lower() for name in names]
    ranked = get_close_matches(str(wanted).lower(), lowered, len(names) + 1, cutoff=0)
    names.sort(key=lambda name: ranked.index(name.lower()))
    return ", ".join(repr(name) for name in names)


def generator(rng: Seed) -> np.random.Generator:
    """The source of random numbers. With no `rng`, it follows `np.random.seed`."""
    if rng is None:
        rng = int(np.random.randint(2**62, dtype=np.int64))  # noqa: NPY002
    return np.random.default_rng(rng)


def whole_number(value: object, name: str, low: int, high: int) -> int:
    """The value as an int, or an error unless it is a whole number in range."""
    is_whole = isinstance(value, int | np.integer) and not isinstance(value, bool)
    if is_whole and low <= value <= high:  # type: ignore[operator]
        return int(value)  # type: ignore[call-overload]
    raise ValueError(
        f"{name} must be a whole number from {low:,} to {high:,}, not {value!r}."
    )


def check_repetitions(repetitions: object, size: int) -> int:
    """The repetitions, or an error if that many passes over `size` values is absurd."""
    count = whole_number(repetitions, "repetitions", 1, MOST_REPETITIONS)
    if count * size > MOST_WORK:
        raise ValueError(
            f"{count:,} repetitions of {size:,} values each would take too long: the "
            f"limit is {MOST_WORK:,} values in all. Use at most "
            f"repetitions={MOST_WORK // size}, or a random sample of the rows."
        )
    return count


def values_needed(level: float) -> int:
    """How many values it takes for one to fall in each tail outside the level."""
    return math.ceil(round(2 / (1 - level), 6)) - 1


def check_level(level: object, repetitions: int) -> float:
    """The level, or an error unless that many repetitions can find its two tails."""
    if not isinstance(level, float | np.floating) or not 0.5 <= level < 1:
        raise ValueError(
            "level is the share of the time that the interval should be right: at "
            f"least 0.5 and below 1, not {level!r}. For a 95% interval, use level=0.95."
        )
    if repetitions < (needed := values_needed(float(level))):
        raise ValueError(
            f"{repetitions:,} repetitions are too few to find the ends of an interval "
            f"with level={level}. Use at least {needed:,}, or a lower level."
        )
    return float(level)
