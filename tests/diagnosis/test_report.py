"""How the report reads and shows itself."""

import re

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest
from bs4 import BeautifulSoup
from nbclient import NotebookClient

from helpers import diagnose, fit, load, residual_table
from helpers.diagnosis.findings import amount
from tests.diagnosis.simulated_cases import PLANTED


def words(report):
    return " ".join(page(report).get_text().split())


def page(report):
    return BeautifulSoup(report._repr_html_(), "html.parser")


@pytest.mark.parametrize(
    ("name", "chapter"),
    [
        ("Parabola, 5 SDs", "Chapter 2"),
        ("SD grows from 0", "Chapter 3"),
        ("Ten rows 6 SDs out", "Chapter 6"),
        ("Five far rows, 8 SDs off", "Chapter 7"),
        ("Lag correlation 0.5", "Chapter 8"),
        ("Clusters of 4, correlation 0.4", "Chapter 8"),
        ("Exponential errors", "Chapter 11 (11-non-normal-errors)"),
        ("Two groups, 2 SDs apart", "Chapter 12 (12-hidden-groups)"),
    ],
)
def test_a_finding_says_what_where_why_and_how(name, chapter):
    rng = np.random.default_rng(0)
    data = PLANTED[name].make(rng, rng.normal(size=200))
    told = {option: option for option in ("cluster", "order") if option in data}
    report = diagnose(data, "x", "y", **told)
    for text in [repr(report), page(report).get_text()]:
        for lead_in in ["Seen:", "Where:", "Why it matters:", "What to try:"]:
            assert lead_in in text
        assert f"Read: {chapter}" in text
        assert f"{PLANTED[name].problem})" in text
        assert ('cluster="your' in text) == ("cluster" not in told)
        assert ('order="your' in text) == ("order" not in told)
    prose = [line for line in repr(report).splitlines() if "(" not in line]
    assert max(map(len, prose)) < 80
    report.plot()
    assert len(plt.gcf().axes) == 4 + ("cluster" in told) + 2 * ("order" in told)


def test_the_sizes_are_the_chapters_sizes():
    florida = words(diagnose(load("florida_2000"), "Bush", "Buchanan"))
    assert "is 3407. The line through the other rows predicts 598." in florida
    stars = words(diagnose(load("stars_cyg"), "Log Temperature", "Log Light"))
    assert "from -0.413 to 2.05." in stars


def test_a_clean_report_does_not_declare_the_model_true():
    text = words(diagnose(load("diabetes"), "BMI", "BP"))
    assert "does not prove the model true" in text


def test_the_residual_plot_is_also_a_table():
    arguments = (load("dugong"), "Age", "Length")
    rows = page(diagnose(*arguments)).select("tr")[1:]
    means = [float(row.select("td")[2].text) for row in rows]
    assert means == residual_table(*arguments).column("Mean Residual").tolist()


def test_column_names_stay_text(tmp_path):
    x, y, group = "<b>Cost</b> in $_$", r"$\oops{ & \(y\)$", "<script>$^$"
    days, reaction, subject = load("sleepstudy").select(1, 2, 0).columns
    data = {x: days, y: reaction, group: subject}
    report = diagnose(data, x, y, cluster=group, order=x)
    html = page(report)
    assert not html.select("script") and not html.find("b", string="Cost")
    assert html.h3.get_text() == f"Diagnosis of {y} on {x}"
    assert all(text == "$" for text in html.strings if "$" in text)
    report.save_plots(
        tmp_path / "panel.png"
    )  # As mathematics, these names would raise.
    assert (tmp_path / "panel.png").read_bytes().startswith(b"\x89PNG")
    assert plt.get_fignums() == []


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_notebook_shows_one_panel_and_then_the_words():
    sources = [
        "from helpers import load; from helpers.diagnosis import diagnose\n"
        "report = diagnose(load('dugong'), 'Age', 'Length')",
        "report",
        "report.plot()",
    ]
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    notebook = NotebookClient(nbformat.v4.new_notebook(cells=cells)).execute()
    kinds = [[set(out.data) for out in cell.outputs] for cell in notebook.cells]
    picture, words = {"image/png", "text/plain"}, {"text/html", "text/plain"}
    assert kinds == [[], [picture, words], [picture]]


@pytest.mark.parametrize(
    ("value", "scale", "text"),
    [
        (0.0049168, 0, "0.00492"),
        (-1e-17, 1, "0"),
        (1972, 28, "1972"),
        (152_846, 57_000, "152,846"),
        (1e9 + 0.25, 1, "1,000,000,000.25"),
        (3.14159e-7, 0, "0.000000314"),
    ],
)
def test_amounts(value, scale, text):
    assert amount(value, scale) == text


def test_a_long_list_of_rows_is_cut_short():
    y = np.where(np.arange(2_100) < 2_000, np.nan, np.arange(2_100) % 7)
    report = diagnose({"x": np.arange(2_100), "y": y}, "x", "y")
    assert "8, 9 and 1,990 more" in words(report)


def test_nothing_is_drawn_until_it_is_shown():
    assert "y = 2.2 + 0.6 * x" in repr(
        diagnose({"x": [1, 2, 3, 4, 5], "y": [2, 4, 5, 4, 5]}, "x", "y")
    )
    assert plt.get_fignums() == []


def test_a_crowded_plot_shows_a_sample_that_holds_the_outlier():
    x, y = np.random.default_rng(0).normal(size=(2, 20_000))
    y[12_345] = 40
    diagnose({"x": x, "y": y}, "x", "y").plot()
    heights = plt.gcf().axes[0].lines[0].get_ydata()
    assert len(heights) < 5_100 and heights.max() == 40


def test_groups_are_drawn_by_name_and_there_is_always_a_smoother_and_a_qq_plot():
    diagnose(load("penguins"), "Bill Length", "Bill Depth").plot()
    legend = plt.gcf().legends[0]
    names = [text.get_text() for text in legend.texts]
    assert names == ["Line", "Smoother", "Adelie", "Chinstrap", "Gentoo"]
    assert len({mark.get_marker() for mark in legend.legend_handles[2:]}) == 3
    diagnose(load("diabetes"), "BMI", "BP").plot()
    assert "Smoother" in [line.get_label() for line in plt.gcf().axes[1].lines]
    assert plt.gcf().axes[2].get_xlabel() == "Normal quantile"


@pytest.mark.parametrize(
    ("xs", "ys"),
    [
        load("mauna_loa_co2").select("Time", "CO2").columns,
        load("mammals").select("Body Weight", "Brain Weight").columns,
        (np.arange(900.0), 1.0022 * np.arange(900) + np.arange(900) % 3 / 10),
        (1.7e9 + np.arange(50.0), np.arange(50) / 7 + np.arange(50) % 3),
        (np.arange(50) * 1e6, 1e-8 * (np.arange(50) + np.arange(50) % 3)),
    ],
)
def test_the_printed_equation_gives_the_fitted_values(xs, ys):
    table = {"x": xs, "y": ys}
    equation = re.search(r"y = (.*? \* x)", words(diagnose(table, "x", "y")))[1]
    fitted = fit(table, "x", "y")
    printed = eval(equation.replace(",", ""), {"x": xs})
    assert np.abs(printed - fitted).max() < 0.02 * np.std(ys - fitted)


@pytest.mark.parametrize(
    ("name", "x", "y", "small"),
    [
        ("us_women", "height", "ave weight", True),
        ("baby", "Gestational Days", "Birth Weight", True),
        ("dugong", "Age", "Length", False),
    ],
)
def test_a_small_finding_is_called_small(name, x, y, small):
    assert ("too small to matter" in words(diagnose(load(name), x, y))) == small
