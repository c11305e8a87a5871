"""The CSV of grades."""

import pandas as pd
import pytest

from tools.course.homework.editions import Edition, HomeworkError
from tools.course.homework.gradebook import (
    as_text,
    gradebook_path,
    make_row,
    write_gradebook,
)
from tools.course.homework.lms_downloads import Sender
from tools.course.homework.records import Record


@pytest.mark.parametrize("name", ["=1+1", "+1", "-a", "@a", "007", "1-2", "1e5"])
def test_what_a_spreadsheet_would_evaluate_is_quoted(name):
    assert as_text(name) == as_text(f"\t{name}") == f"'{name}"


@pytest.mark.parametrize("name", ["007.ipynb", "Zoë.ipynb", "a=b", ""])
def test_other_text_is_left_alone(name):
    assert as_text(name) == name


def test_names_and_written_answers_survive_the_csv(tmp_path):
    edition = Edition("label", code={"q1": 2}, written={"q2": 3})
    answers = {"q2": '=A "fan",\nI think'}
    records = [
        Record("Zoë, B.ipynb", Sender("Zoë"), {"q1": 0}, [], {}, answers, ""),
        Record("x.pdf", Sender("x"), {}, ["Not a notebook"], {}, {}, ""),
    ]
    write_gradebook([make_row(each, edition) for each in records], tmp_path / "g.csv")
    graded, refused = pd.read_csv(tmp_path / "g.csv").to_dict("records")
    assert graded["Submission"] == "Zoë, B.ipynb"
    assert graded["q2 written answer (3 points)"] == '\'=A "fan", I think'
    assert (graded["Status"], graded["Code points"]) == ("graded", 0)
    assert refused["Status"] == "not graded" and pd.isna(refused["Code points"])


def test_an_existing_gradebook_is_never_chosen(tmp_path):
    edited = tmp_path / "grades-1.csv"
    edited.write_text("marks")
    assert gradebook_path(None, tmp_path) == tmp_path / "grades-2.csv"
    with pytest.raises(HomeworkError, match="exists"):
        gradebook_path(edited, tmp_path)
    with pytest.raises(HomeworkError, match="no folder"):
        gradebook_path(tmp_path / "missing" / "grades.csv", tmp_path)
