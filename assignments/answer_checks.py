"""What the homework's checks share. Keep this file beside your notebook.

`env` holds the notebook's variables. Each reader takes one answer from it, or fails
with a message that says what kind of answer was expected.
"""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

Variables = dict[str, Any]


def data(file: str) -> pd.DataFrame:
    """The data as handed out, whatever the notebook has since done to its table."""
    return pd.read_csv(Path(__file__).with_name(file))


def close(got: ArrayLike, wanted: ArrayLike, share: float = 0.005) -> bool:
    """Whether the numbers agree to this share of their typical size.

    The default forgives rounding to three significant figures.
    """
    sizes = np.abs(wanted)
    gaps = np.abs(np.subtract(got, wanted))
    return bool(np.all(gaps <= share * np.maximum(sizes, np.median(sizes))))


def differ(got: ArrayLike, mistaken: ArrayLike, share: float = 0.001) -> bool:
    """Whether an answer is not the one that a known mistake gives.

    The default is stricter than `close`, so that a right answer which happens to lie
    near the mistake is not blamed for it.
    """
    return not close(got, mistaken, share)


def _answer(env: Variables, name: str) -> Any:
    value = env.get(name, ...)
    assert value is not ..., f"{name} has no value yet. Fill in its ... and run it."
    return value


def _floats(value: Any, name: str) -> NDArray[np.float64]:
    complaint = f"{name} should be made of numbers, with no text, table or nan in it."
    try:
        values = np.asarray(value)
    except ValueError:
        raise AssertionError(complaint) from None
    assert values.dtype.kind in "iuf" and np.isfinite(values).all(), complaint
    return values.astype(float)


def number(env: Variables, name: str) -> float:
    """An answer that is one number."""
    values = _floats(_answer(env, name), name)
    assert values.size == 1, f"{name} should be one number, not {values.size}."
    return values.item()


def proportion(env: Variables, name: str) -> float:
    """An answer that is one number from 0 to 1."""
    value = number(env, name)
    assert 0 <= value <= 1, (
        f"{name} should be a proportion between 0 and 1, not a count or a percentage."
    )
    return value


def array(env: Variables, name: str, length: int) -> NDArray[np.float64]:
    """An answer that is an array, or a list, of this many numbers."""
    values = _floats(_answer(env, name), name).squeeze()
    assert values.shape == (length,), (
        f"{name} should be an array of {length} numbers, but it has {values.size}."
    )
    return values


def resampled(env: Variables, name: str) -> NDArray[np.float64]:
    """An answer that is an array with one result from each of 1,000 resamples."""
    assert _floats(_answer(env, name), name).size > 1, (
        f"{name} holds only one result. Inside the loop, write "
        f"{name} = np.append({name}, ...), so that every result is kept."
    )
    values = array(env, name, 1000)
    assert values.std() > 1e-6, (
        f"Every value in {name} is the same. Draw a new resample inside the loop, "
        "with replacement, and fit the line to that resample."
    )
    return values


def table(env: Variables, name: str, *labels: str) -> pd.DataFrame:
    """An answer that is a table with these columns."""
    value = _answer(env, name)
    frame = value.to_df() if hasattr(value, "to_df") else value
    assert isinstance(frame, pd.DataFrame) and set(labels) <= set(frame), (
        f"{name} should be a table with the columns {' and '.join(labels)}."
    )
    return frame


def ends(env: Variables, name: str) -> tuple[float, float]:
    """An answer that is an Interval from helpers, or two numbers."""
    value = _answer(env, name)
    pair = [value.low, value.high] if hasattr(value, "low") else value
    low, high = array({name: pair}, name, 2).tolist()
    assert low < high, f"The first end of {name} should be lower than the second."
    return low, high


def holds_95(env: Variables, name: str, draws: NDArray[np.float64]) -> None:
    """Check an answer that should be the two ends of the middle 95% of the draws."""
    low, high = ends(env, name)
    below, above = np.mean(draws < low), np.mean(draws > high)
    assert above < 0.9, (
        f"Both ends of {name} are among the smallest values. percentile takes a "
        "number from 0 to 100, not a proportion."
    )
    assert below + above < 0.07, (
        f"{name} holds fewer than 95% of your values. The 5% that you leave out is "
        "shared between the two sides."
    )
    assert min(below, above) > 0.01, (
        f"{name} is not the middle 95%. Leave out the same share on each side."
    )


def choices(env: Variables, name: str, options: Collection[str]) -> set[str]:
    """An answer that is some of the options. Capitals and outer spaces are ignored."""
    known = {option.casefold(): option for option in options}
    value = _answer(env, name)
    given = value if isinstance(value, set) else np.ravel(np.asarray(value, object))
    picked = {str(each).strip().casefold() for each in given}
    assert picked <= set(known), (
        f"{name} should be text, such as {min(options)!r} or {max(options)!r}. Give "
        "the name itself, not a row number, a value or a table."
    )
    return {known[each] for each in picked}


def choice(env: Variables, name: str, options: Collection[str]) -> str:
    """An answer that is one of the options."""
    picked = choices(env, name, options)
    assert len(picked) == 1, f"{name} should be one name, not {len(picked)}."
    return picked.pop()


def function(env: Variables, name: str, *labels: str) -> Callable[..., Any]:
    """An answer that is a function. It gives numbers, or a table with the labels."""
    written = _answer(env, name)
    assert callable(written), f"{name} should be a function or a line, not its result."

    def call(*arguments: Any) -> Any:
        result = written(*arguments)
        assert result is not None and result is not ..., (
            f"{name} gives nothing back. End it with return, not with print."
        )
        what = f"What {name} returns"
        return table({what: result}, what, *labels) if labels else _floats(result, what)

    return call


def alike(draws: ArrayLike, reference: ArrayLike) -> bool:
    """Whether 1,000 or more random draws have the reference's centre and spread.

    Both allowances are about five times the noise of 1,000 draws, so the order of the
    draws, and the generator that made them, do not matter.
    """
    got, wanted = np.asarray(draws), np.asarray(reference)
    return bool(
        abs(got.mean() - wanted.mean()) < 0.2 * wanted.std()
        and abs(got.std() / wanted.std() - 1) < 0.12
    )


def middle_95(interval: tuple[float, float], draws: ArrayLike) -> bool:
    """Whether the interval cuts 2.5% off each side, by any rule for percentiles."""
    cuts = [1.5, 3.5, 96.5, 98.5]
    lowest, low, high, highest = np.percentile(np.asarray(draws), cuts)
    return bool(lowest <= interval[0] <= low and high <= interval[1] <= highest)
