"""What a question is, and the ways to write one."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TypeVar

import numpy as np
from numpy.random import Generator

from helpers import Line

MOST_DRAWS = 2000
# A student who rounds on the way must still land nearest to the right number.
CLOSEST_NUMBERS = 0.02

T = TypeVar("T")
# An option's words or value, and its feedback.
Worded = tuple[str, str]
Valued = tuple[float, str]


@dataclass(frozen=True)
class Panel:
    """A scatter plot. `marks` names rows, and `groups` gives each row's group."""

    x: np.ndarray
    y: np.ndarray
    x_label: str = "x"
    y_label: str = "y"
    line: Line | None = None
    marks: dict[str, int] = field(default_factory=dict)
    groups: np.ndarray | None = None
    joined: bool = False


@dataclass(frozen=True)
class Option:
    text: str
    feedback: str
    right: bool


@dataclass(frozen=True)
class Question:
    """All of its text is plain. Options such as Plot 1 to Plot 4 stay `in_order`."""

    text: str
    options: tuple[Option, ...]
    panels: tuple[Panel, ...] = ()
    in_order: bool = False

    @property
    def answer(self) -> Option:
        return next(option for option in self.options if option.right)


class Unclear(Exception):
    """These random numbers would not make a fair question."""


def require(condition: object) -> None:
    if not condition:
        raise Unclear


def until_clear(make: Callable[[Generator], T], rng: Generator) -> T:
    """Draw again for as long as a `require` fails."""
    for _ in range(MOST_DRAWS):
        try:
            return make(rng)
        except Unclear:
            continue
    raise ValueError(f"{make} failed its `require` in all of {MOST_DRAWS} draws.")


def between(rng: Generator, low: float, high: float, step: float = 1) -> float:
    """A round number from low to high."""
    return round(low + step * int(rng.integers(round((high - low) / step) + 1)), 6)


def shown(value: float, digits: int = 2) -> str:
    """A number with a true minus sign, and no zeros at the end of its decimals."""
    return f"{round(value, digits) + 0:,.10g}".replace("-", "−")


def ask(
    text: str, right: Worded, *wrong: Worded, plot: Panel | None = None
) -> Question:
    options = (Option(*right, True), *(Option(*each, False) for each in wrong))
    require(len({option.text for option in options}) == len(options))
    return Question(text, options, (plot,) if plot else ())


def ask_number(
    text: str,
    right: Valued,
    *wrong: Valued,
    digits: int = 0,
    unit: str = "",
    plot: Panel | None = None,
) -> Question:
    """Every option has the same digits, so that none stands out."""
    require(all(abs(v - right[0]) > CLOSEST_NUMBERS * abs(right[0]) for v, _ in wrong))
    options = (
        (f"{value:z,.{digits}f}{unit}".replace("-", "−"), feedback)
        for value, feedback in (right, *wrong)
    )
    return ask(text, *options, plot=plot)


def ask_case(
    text: str, found: str, cases: dict[str, Worded], plot: Panel | None = None
) -> Question:
    """The right option is that of the case which was `found` by measuring."""
    wrong = (option for case, option in cases.items() if case != found)
    return ask(text, cases[found], *wrong, plot=plot)


def _numbered(text: str, names: list[str], feedback: list[str], right: int) -> Question:
    options = (Option(name, feedback[i], i == right) for i, name in enumerate(names))
    return Question(text, tuple(options), in_order=True)


def ask_plot(rng: Generator, text: str, *plots: tuple[Panel, str]) -> Question:
    """Which plot is it? Give the right one first. They are numbered at random."""
    order = rng.permutation(len(plots)).tolist()
    names = [f"Plot {i + 1}" for i in range(len(plots))]
    question = _numbered(text, names, [plots[i][1] for i in order], order.index(0))
    return replace(question, panels=tuple(plots[i][0] for i in order))


def ask_point(
    rng: Generator, text: str, plot: Panel, *rows: tuple[int | np.integer, str]
) -> Question:
    """Which point is it? Give the right row first. They are numbered at random."""
    order = rng.permutation(len(rows)).tolist()
    marks = {str(i + 1): int(rows[row][0]) for i, row in enumerate(order)}
    require(len(set(marks.values())) == len(rows))
    names = [f"Point {name}" for name in marks]
    question = _numbered(text, names, [rows[i][1] for i in order], order.index(0))
    return replace(question, panels=(replace(plot, marks=marks),))


def shuffled(question: Question, rng: Generator) -> Question:
    if question.in_order:
        return question
    order = rng.permutation(len(question.options))
    return replace(question, options=tuple(question.options[i] for i in order))
