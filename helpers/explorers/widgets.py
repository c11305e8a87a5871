"""The two kinds of explorer, and the states that their HTML templates show."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Any, ClassVar, NamedTuple
from urllib.parse import quote
from zlib import crc32

import numpy as np
from jinja2 import Environment, PackageLoader, StrictUndefined

from helpers.explorers.svg import Plot

TEMPLATES = Environment(
    loader=PackageLoader("helpers.explorers", "."),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters.update(quote=quote, checksum=lambda text: crc32(text.encode()))
TEMPLATES.policies["json.dumps_kwargs"] = {"separators": ",:", "ensure_ascii": False}


class State(NamedTuple):
    """What is on show: plots, texts by their labels, and tables by their captions."""

    plots: Sequence[Plot]
    texts: Mapping[str, str]
    tables: Mapping[str, list[list[str]]] = {}

    def slots(self) -> dict[str, object]:
        """The content of each element that has a `data-slot` in the templates."""
        paths = {
            f"{place}.{layer}": mark.path
            for place, plot in enumerate(self.plots)
            for layer, mark in enumerate(plot.marks)
        }
        return {**paths, **self.texts, **self.tables}


class Still(NamedTuple):
    """The picture for print, and for a notebook that has not been run."""

    plots: Sequence[Plot]
    caption: str


@dataclass(repr=False, kw_only=True)
class Explorer:
    """End a cell with one, and the notebook shows it. `alt` describes `still`."""

    template: ClassVar[str]
    title: str
    instructions: str
    alt: str
    states: Sequence[State]
    still: Still

    def __repr__(self) -> str:
        return f"<Explorer: {self.title}>"

    def _repr_html_(self) -> str:
        states = [state.slots() for state in self.states]
        # What never changes is already in the HTML.
        slots = {
            name: [state[name] for state in states]
            for name, first in states[0].items()
            if any(state[name] != first for state in states)
        }
        page = TEMPLATES.get_template("explorer.html")
        return page.render(vars(self), template=self.template, slots=slots)


@dataclass
class Slider:
    """A control: its label, its values, the one it opens on, and how to write one."""

    label: str
    values: Sequence[Any]
    opening: Any
    write: Callable[[Any], str] = lambda value: f"{value:,g}".replace("-", "−")

    def __post_init__(self) -> None:
        self.stops = [self.write(value) for value in self.values]
        self.start = self.values.index(self.opening)


@dataclass(repr=False, kw_only=True)
class SliderExplorer(Explorer):
    """`draw` takes a value from each slider. Its texts are shown as readouts.

    The still has the `printed` values. If `draggable`, the sliders place a point.
    """

    template = "sliders.html"
    sliders: Sequence[Slider]
    draw: Callable[..., State]
    printed: Sequence[Any] = ()
    draggable: bool = False
    states: Sequence[State] = field(init=False)
    still: Still = field(init=False)

    def __post_init__(self) -> None:
        settings = product(*(slider.values for slider in self.sliders))
        drawn = {setting: self.draw(*setting) for setting in settings}
        self.states = list(drawn.values())
        values = self.printed or [slider.opening for slider in self.sliders]
        stops = {s.label: s.write(v) for s, v in zip(self.sliders, values, strict=True)}
        plots, texts, _ = drawn[*values]
        facts = [f"{label}: {text}." for label, text in {**stops, **texts}.items()]
        self.still = Still(plots, " ".join(facts))

    def state(self, *stops: int) -> State:
        """The state with each slider on the given stop, counted from 0."""
        shape = [len(slider.stops) for slider in self.sliders]
        return self.states[int(np.ravel_multi_index(stops, shape))]


@dataclass(repr=False, kw_only=True)
class Quiz(Explorer):
    """A state for each question, with the texts `level`, `answer` and `reason`.

    `choices` has the reply to each wrong choice, unless a text `reply CHOICE` does.
    `answer` and `partly` join choices with |. Small plots are the first buttons.
    """

    template = "quiz.html"
    noun: str
    choices: Mapping[str, str]
