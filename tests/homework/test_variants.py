"""The data of each seed: repeatable, new, and with the trouble that was planted."""

import numpy as np
import pytest

from helpers import diagnose, load
from tools.contents import ROOT
from tools.course.homework import variants
from tools.course.homework.editions import HomeworkError, assignment_names
from tools.course.homework.variants import draw_files, draw_tables


def test_each_chapter_has_a_homework_and_the_case_study_has_the_project():
    numbered = (ROOT / "chapters").glob("[01][0-9]-*.ipynb")
    chapters = {path.stem for path in numbered if not path.stem.startswith("10-")}
    assert chapters | {"final-project"} <= set(assignment_names())


@pytest.mark.parametrize("assignment", assignment_names())
def test_a_seed_repeats_its_data_and_another_seed_changes_every_file(assignment):
    first, other = draw_files(assignment, 1), draw_files(assignment, 2028)
    assert first == draw_files(assignment, 1)
    assert all(first[name] != other[name] for name in first)


def test_the_real_cars_are_the_books_own_and_each_is_used_once():
    tables, book = draw_tables("13-a-second-predictor", 1), load("auto_mpg")
    fuel = np.concatenate([table["Fuel"] for table in tables.values()])
    # A US gallon is 3.785411784 litres, and a mile is 1.609344 km.
    wanted = 100 * 3.785411784 / (1.609344 * book.column("mpg"))
    assert np.sort(fuel) == pytest.approx(np.sort(wanted), abs=0.006)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("assignment", "table", "x", "y", "options", "problem"),
    [
        ("02-nonlinearity", "stops", "Speed", "Distance", {}, "nonlinearity"),
        ("03-heteroscedasticity", "flats", "Area", "Rent", {}, "heteroscedasticity"),
        ("04-regression-facts", "phones", "Cycles", "Health", {}, "nonlinearity"),
        ("06-outliers", "schools", "Pupils", "Water", {}, "outlier"),
        ("07-leverage", "kiosk", "Temperature", "Sales", {}, "influence"),
        (
            "08-correlated-errors",
            "pupils",
            "Minutes",
            "Score",
            {"cluster": "Class"},
            "correlated errors",
        ),
    ],
)
def test_diagnose_finds_the_planted_trouble(assignment, table, x, y, options, problem):
    drawn = [draw_tables(assignment, seed)[table] for seed in range(20)]
    found = [diagnose(each, x, y, **options).problems for each in drawn]
    # diagnose itself aims to find a clear problem nine times in ten.
    assert sum(problem in problems for problems in found) >= 18


def test_a_pattern_that_never_shows_is_refused(monkeypatch):
    hopeless = {"simulate": lambda rng: {}, "shows_pattern": lambda: np.False_}
    monkeypatch.setattr(variants, "simulation", lambda _: hopeless)
    with pytest.raises(HomeworkError, match="Make the pattern stronger"):
        draw_tables("01-residual-plots", 1)
