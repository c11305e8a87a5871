"""What every explorer's HTML must be, as far as can be told without a browser."""

import gzip
import json
import re
from dataclasses import replace
from urllib.parse import unquote
from xml.etree import ElementTree

import numpy as np
import pytest
from bs4 import BeautifulSoup

from helpers import explorers
from helpers.explorers.svg import axis
from helpers.explorers.widgets import Quiz
from tests.explorers.made_once import made

pytestmark = pytest.mark.xdist_group("explorers")
each_explorer = pytest.mark.parametrize("name", explorers.__all__)


@each_explorer
def test_it_is_small_and_neither_uses_nor_moves_the_global_random_state(name):
    html = made(name)._repr_html_()
    assert len(gzip.compress(html.encode())) < 100_000
    assert len(html.encode()) < (400_000 if isinstance(made(name), Quiz) else 200_000)
    assert not re.search(r"\b(nan|inf)\b", html)
    np.random.seed(7)  # noqa: NPY002
    assert html == getattr(explorers, name)()._repr_html_()
    assert np.random.random() == np.random.RandomState(7).random()  # noqa: NPY002


@each_explorer
def test_it_has_a_picture_that_needs_no_script(name):
    picture = BeautifulSoup(made(name)._repr_html_(), "html.parser").img
    assert len(picture["alt"]) > 80
    drawing = ElementTree.fromstring(unquote(picture["src"].partition(",")[2]))
    marks = [path for path in drawing.findall(".//{*}path") if path.get("data-slot")]
    assert sum(path.get("d").count("M") for path in marks) > 10


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("curvature", "Bend: 10."),
        ("fan", "1 : 10."),
        ("correlation_facts", "SD of residuals: 4.93."),
        ("two_bands", "Sample size: 100."),
        ("drag_outlier", "y: 12."),
        ("drag_leverage", "Slope: −0.14."),
        ("clustering", "cluster: 75%."),
        ("drag_lad", "Least squares slope: 0.89."),
        ("skewness", "Below −1.96 SDs: 0.0%."),
        ("hidden_groups", "Slope of all rows together: −"),
        ("confounding", "Slope ignoring z: 12.00."),
    ],
)
def test_the_still_shows_the_lesson_and_not_the_opening_state(name, words):
    explorer = made(name)
    stops = [
        s.values.index(v)
        for s, v in zip(explorer.sliders, explorer.printed, strict=True)
    ]
    assert explorer.still.plots == explorer.state(*stops).plots
    assert (
        explorer.still.plots
        != explorer.state(*(s.start for s in explorer.sliders)).plots
    )
    assert words in explorer.still.caption


@each_explorer
def test_states_differ_only_in_what_the_script_can_change(name):
    def fixed_parts(state):
        plots = [(p.title, p.x, p.y, [m[1:] for m in p.marks]) for p in state.plots]
        return plots, list(state.slots()), [len(t) for t in state.tables.values()]

    first, *others = map(fixed_parts, made(name).states)
    assert all(other == first for other in others)


@each_explorer
def test_no_point_falls_off_its_plot(name):
    plots = [plot for state in made(name).states for plot in state.plots]
    left, top, right, bottom = plots[0].frame
    paths = "".join({mark.path for plot in plots for mark in plot.marks})
    points = np.array(re.findall(r"M(-?\d+) (-?\d+)h0", paths), int)
    assert (points > [left, top]).all() and (points < [right, bottom]).all()


def test_text_cannot_close_the_script_or_become_markup():
    title = "</script><b>$"
    page = BeautifulSoup(replace(made("fan"), title=title)._repr_html_(), "html.parser")
    live = BeautifulSoup(json.loads(page.script.string)["html"], "html.parser")
    assert page.b.text == title + "."
    assert live.select_one(".heading").text == title


def test_a_last_digit_does_not_decide_a_tie():
    ties = 0.5 / 600 + np.array([-1e-15, 1e-15])
    assert len(set(axis("x", 0, 1, 1).pixels(ties, 0, 600))) == 1
