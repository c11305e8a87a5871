"""Reading a folder or a download of submissions, which needs no otter."""

import json
import zipfile

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tests.homework.made_up_class import LABEL, hand_in, work, zipped
from tools.course.homework import lms_downloads
from tools.course.homework.editions import HomeworkError
from tools.course.homework.lms_downloads import sender_of
from tools.course.homework.submissions import one_each, read_submissions

NOTEBOOK = nbformat.writes(new_notebook(cells=[new_code_cell("b = 1")])).encode()


def chosen(path, files):
    return one_each(read_submissions(hand_in(path, files)), LABEL)


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (b"", "The file is empty"),
        (new_notebook(), "The notebook is empty"),
        (b"%PDF-1.7\xff\xfe", "Not a notebook"),
        (b"print(1)", "Not a notebook"),
        (b"[1, 2]", "Not a notebook"),
        (json.dumps({"nbformat": 4, "cells": 3}).encode(), "Not a notebook"),
        (NOTEBOOK[:-20], "Not a notebook"),
    ],
)
def test_an_unreadable_file_gets_its_reason(tmp_path, content, problem):
    (submission,) = chosen(tmp_path, {"ann.ipynb": content})
    assert not submission.cells and submission.problem.startswith(problem)


def test_a_folder_for_each_student_works_and_clutter_is_skipped(tmp_path):
    files = ["ann/hw.ipynb", "ann/data.csv", "ann/.ipynb_checkpoints/hw.ipynb"]
    files += ["bo/essay.docx", "cy.ipynb.json", ".DS_Store"]
    files += [
        "section/di.ipynb",
        "section/ed.ipynb",
        "hw_1_7_a.ipynb",
        "hw_1_8_b.ipynb",
    ]
    found = chosen(tmp_path, dict.fromkeys(files, NOTEBOOK))
    assert {each.name: each.problem for each in found} == {
        "ann/hw.ipynb": "",
        "bo": "Holds no notebook",
        "cy.ipynb.json": "",
        **dict.fromkeys(files[-4:], ""),
    }


def test_a_missing_or_empty_folder_is_refused(tmp_path):
    with pytest.raises(HomeworkError, match="not a folder"):
        read_submissions(tmp_path / "missing")
    with pytest.raises(HomeworkError, match="no submissions"):
        read_submissions(tmp_path)


@pytest.mark.parametrize(
    ("path", "key", "file"),
    [
        ("leeann_101_9001_hw_1_2_a.ipynb", "Canvas 101", "hw_1_2_a.ipynb"),
        ("de_la_cruzjosé_LATE_7_8_hw-1.ipynb", "Canvas 7", "hw-1.ipynb"),
        ("leeann_101_text.html", "Canvas 101", "text.html"),
        ("Ann Lee_55_assignsubmission_file/a/hw.ipynb", "Moodle 55", "a/hw.ipynb"),
        ("Ann Lee_55_assignsubmission_file_/hw.ipynb", "Moodle 55", "hw.ipynb"),
        ("Ann Lee_55_assignsubmission_file_h_1_2_w.zip", "Moodle 55", "h_1_2_w.zip"),
    ],
)
def test_each_systems_names_give_the_student(path, key, file):
    assert (sender_of(path).key, sender_of(path).file) == (key, file)


def test_one_notebook_counts_for_a_student_and_the_others_are_named(
    old_edition, tmp_path
):
    done, started = work(old_edition), work(old_edition, q3="latest_order = ...")
    ann, bo = chosen(
        tmp_path / "submissions.zip",
        {
            "ann_LATE_1_20_hw-1.ipynb": done,
            "ann_LATE_1_9_hw.ipynb": done,
            "ann_LATE_1_21_chapter.ipynb": NOTEBOOK,
            "ann_LATE_1_22_mine-1.csv": b"x\n1",
            "ann_LATE_1_23_helpers.py": b"x = 1",
            "bo_2_30_all.zip": zipped(
                {"a/done.ipynb": done, "a/z.ipynb": started, "a/data/own.csv": b"y\n2"}
            ),
        },
    )
    assert ann.name == "ann_LATE_1_20_hw-1.ipynb"
    assert "ann_LATE_1_9_hw.ipynb" in ann.notes[0] and ann.notes[1] == "Late"
    assert ann.data == {"mine.csv": b"x\n1", "mine-1.csv": b"x\n1"}
    assert (bo.name, bo.data) == ("bo_2_30_all.zip/a/done.ipynb", {"own.csv": b"y\n2"})


def test_a_path_in_a_zip_leads_nowhere(tmp_path):
    files = {"../../hw.ipynb": NOTEBOOK, "../a.csv": b"1", "/b.csv": b"2"}
    files["..\\..\\c.csv"] = b"3"
    (submission,) = chosen(tmp_path / "in", {"ann.zip": zipped(files)})
    assert submission.cells and set(submission.data) == {"a.csv", "b.csv", "c.csv"}
    assert {path.name for path in tmp_path.rglob("*")} == {"in", "ann.zip"}


def test_a_linked_file_is_not_taken_for_data(tmp_path):
    hand_in(tmp_path, {"private.csv": b"1", "in/ann/hw.ipynb": NOTEBOOK})
    (tmp_path / "in/ann/data.csv").symlink_to(tmp_path / "private.csv")
    assert read_submissions(tmp_path / "in")[0].data == {}


def test_a_huge_or_broken_upload_costs_only_its_sender(tmp_path, monkeypatch):
    monkeypatch.setattr(lms_downloads, "MAX_MEGABYTES", 0.01)
    monkeypatch.setattr(lms_downloads, "MAX_MEMBERS", 3)
    problems = {
        "a_1_1_hw.ipynb": (b" " * 20_000, "The file is over"),
        "b_2_2_hw.zip": (zipped({"hw.ipynb": b" " * 10**6}), "unpacks to over"),
        "c_3_3_hw.zip": (zipped(dict.fromkeys("abcd", b"1")), "over 3 files"),
        "d_4_4_hw.zip": (b"PK not a zip", "damaged"),
        "e_5_5_hw.zip": (zipped({"a.ipynb": NOTEBOOK}, zipfile.ZIP_BZIP2), "unusual"),
        "f_6_6_hw.zip": (
            zipped({"a.zip": zipped({"a.ipynb": NOTEBOOK})}),
            "no notebook",
        ),
        "g_7_7_hw.ipynb": (NOTEBOOK, ""),
    }
    files = {name: content for name, (content, _) in problems.items()}
    found = chosen(tmp_path / "all.zip", files)
    for submission, (_, problem) in zip(found, problems.values(), strict=True):
        assert problem in submission.problem and bool(submission.cells) != bool(problem)


def test_the_label_is_found_in_the_text_when_the_metadata_is_lost(tmp_path):
    opening = new_markdown_cell(f"To start.\n\n<!-- Edition: {LABEL} -->")
    assert (
        chosen(tmp_path, {"a.ipynb": new_notebook(cells=[opening])})[0].label == LABEL
    )


def test_a_zipped_folder_is_read_as_the_folder_is(tmp_path):
    files = {"week/ann.ipynb": NOTEBOOK, "week/bo.pdf": b"%PDF", "week/cy/a.csv": b"1"}
    problems = [each.problem[:10] for each in chosen(tmp_path / "week.zip", files)]
    assert sorted(problems) == ["", "Holds no n", "Not a note"]
