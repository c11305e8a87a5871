"""From a download to the files that go back, with the running of code left out."""

import csv
import io
import zipfile

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_output
from openpyxl import load_workbook

from tests.homework.made_up_class import FIRST, answer_index, hand_in, work, zipped
from tools.course.homework import feedback, grade
from tools.course.homework.editions import Outcome
from tools.course.homework.marking_sheet import BY_HAND, CHANGE, COMMENT
from tools.course.homework.outline import answer_to

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Homework 1 (71),Quiz (72),Final Score
,,,,,Manual Posting,,
    Points Possible,,,,,18.00,5.00,(read only)
"Lee, Ann",1,007,ann,A,,4.00,80
"Ng, Bo",2,008,bo,A,12.00,,
"Oz, Cy",3,009,cy,B,9.00,,
"Student, Test",4,,x,B,,,
"""
WORKSHEET = """\
\ufeffIdentifier,"Full name","Email address",Status,Grade,"Maximum grade",\
"Grade can be changed","Last modified (submission)","Last modified (grade)",\
"Feedback comments"
"Participant 1","Ann Lee",a@example.org,Submitted,,100.00,Yes,Monday,-,Typed there
"Participant 2","Ann Lee",b@example.org,Submitted,,100.00,Yes,Monday,-,
"Participant 3","Cy O'Z",c@example.org,Submitted,,100.00,Yes,Monday,-,
"""
GRADEBOOK = """\
"First name","Last name","ID number","Email address","Assignment: Homework 1 (Real)"
Ann,Lee,,a@example.org,-
Ann,Lee,,b@example.org,-
Cy,O'Z,,c@example.org,-
"""
MARKUP = '=HYPERLINK("x") <script>alert(1)</script> <b>bold</b> ![a](b)'
TABLE = {
    "text/plain": "<IPython.core.display.HTML object>",
    "text/html": "<table><tr><td><b>D101</b></td><td>3.5</td></tr></table>",
}


def pretend_to_score(placed, data, outline, folder, limits):
    if answer_to("q3", placed) == "lost":
        return Outcome(notes=["Set-up failed"])
    if answer_to("q3", placed) == "wrong":
        return Outcome(outline.edition.code | {"q3": 0}, reasons={"q3": ["Too late."]})
    return Outcome(dict(outline.edition.code))


class Course:
    """An instructor's two commands, and her typing."""

    def __init__(self, edition, folder):
        self.edition, self.folder, self.marking = edition, folder, folder / "marking"
        self.sheet = self.marking / "marking.xlsx"
        self.options = ["--built", str(edition.parents[1])]
        self.options += ["--marking", str(self.marking)]

    def work(self, **answers):
        return work(self.edition, **{"q4": "A", "q6": "B", "q8": "C"} | answers)

    def grade(self, files, roster=None):
        line = [FIRST, str(hand_in(self.folder / "in.zip", files)), "--sandbox", "off"]
        if roster:
            (self.folder / "roster.csv").write_text(roster, encoding="utf-8")
            line += ["--roster", str(self.folder / "roster.csv")]
        grade.main(line + self.options)

    def type(self, tab, row, **entries):
        workbook = load_workbook(self.sheet)
        for heading in workbook[tab][3]:
            for start, value in entries.items():
                if heading.value.startswith(start):
                    workbook[tab].cell(row, heading.column).value = value
        workbook.save(self.sheet)

    def mark_all(self, *rows):
        for tab in ("q4", "q6", "q8"):
            for row in rows:
                self.type(tab, row, **{"1.": 1, "2.": 1, "3.": 1})

    def feedback(self, *options):
        feedback.main([FIRST, *self.options, *options])
        return max(self.marking.glob("return-*"))


@pytest.fixture
def course(old_edition, tmp_path, monkeypatch):
    monkeypatch.setattr(grade, "score", pretend_to_score)
    monkeypatch.setattr(grade, "in_parallel", lambda job, jobs, _: map(job, jobs))
    return Course(old_edition, tmp_path)


def rows(path):
    return list(csv.reader(path.read_text("utf-8").splitlines()))


def totals(out):
    return [row[2] for row in rows(out / "totals.csv")[1:]]


def page(folder):
    (path,) = folder.glob("*.html")
    return BeautifulSoup(path.read_bytes(), "html.parser")


@pytest.mark.parametrize("semicolons", [False, True])
def test_canvas_gets_one_column_and_a_file_for_each_student(course, capsys, semicolons):
    roster = CANVAS.replace(",", ";").replace("; ", ", ").replace(".00", ",00")
    files = {
        "leeann_1_10_hw.ipynb": course.work(q3="wrong"),
        "ngbo_LATE_2_20_hw.zip": zipped({"hw.ipynb": course.work()}),
        "gonedi_9_90_hw.ipynb": course.work(),
    }
    course.grade(files, roster if semicolons else CANVAS)
    said = capsys.readouterr().out
    assert said.count("Missing") == 1 and "Missing: Oz, Cy" in said
    assert "yourself: gonedi" in said
    course.mark_all(4, 5, 6)
    course.type("Code", 6, **{CHANGE: -1.5})
    with pytest.raises(SystemExit, match=r"COLUMN.*Homework 1 \(71\), Quiz \(72\)\."):
        course.feedback()
    out = course.feedback("--column", "Homework 1")
    assert rows(out / "canvas-import.csv") == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Homework 1 (71)"],
        ["Lee, Ann", "1", "007", "ann", "A", "16"],
        ["Ng, Bo", "2", "008", "bo", "A", "16.5"],
    ]
    assert "changes Ng, Bo from 12" in capsys.readouterr().out
    with zipfile.ZipFile(out / "canvas-feedback.zip") as files:
        ann = nbformat.reads(files.read("LeeAnn_1_10_feedback.ipynb").decode(), 4)
        bo = zipfile.ZipFile(io.BytesIO(files.read("NgBo_2_20_feedback.zip")))
    assert "16 out of 18" in ann.cells[0].outputs[0].data["text/html"]
    assert b"took away 1.5" in bo.read("feedback.html")


def test_an_excused_student_stays_excused(course):
    course.grade({"ngbo_2_20_hw.ipynb": course.work()}, CANVAS.replace("12.00", "EX"))
    course.mark_all(4)
    assert not list(course.feedback("--column", "Homework 1").glob("*-import.csv"))


def moodle_class(course, roster):
    names = ["Ann Lee_1", "Ann Lee_2", "Cy OZ_3"]
    files = {f"{name}_assignsubmission_file/hw.ipynb": course.work() for name in names}
    course.grade(files, roster)
    course.mark_all(4, 5, 6)
    course.type("q4", 5, **{"2.": 0})
    return course.feedback()


def test_moodles_worksheet_tells_namesakes_apart_and_gets_its_own_scale(course):
    out = moodle_class(course, WORKSHEET)
    assert rows(out / "moodle-import.csv") == [
        ["Identifier", "Full name", "Grade", "Last modified (grade)"],
        ["Participant 1", "Ann Lee", "100", "-"],
        ["Participant 2", "Ann Lee", "94.44", "-"],
        ["Participant 3", "Cy O'Z", "100", "-"],
    ]
    with zipfile.ZipFile(out / "moodle-feedback.zip") as files:
        second = files.read("AnnLee_2_assignsubmission_file_feedback.html")
    assert b"17 out of 18" in second and len(list((out / "feedback").iterdir())) == 3


def test_moodles_gradebook_export_never_guesses_between_namesakes(course, capsys):
    out = moodle_class(course, GRADEBOOK)
    assert rows(out / "moodle-import.csv")[1:] == [
        ["Cy", "O'Z", "", "c@example.org", "18"]
    ]
    assert "yourself: Ann Lee" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("roster", "complaint"),
    [
        ("Name,Mark\nAnn,1", "not a Canvas gradebook export"),
        (WORKSHEET, "No submission belongs"),
        (WORKSHEET.replace("Status", "Group"), "group submissions"),
        (CANVAS.partition("\n")[0], "no students"),
    ],
)
def test_a_roster_that_does_not_fit_is_refused_before_grading(
    course, roster, complaint
):
    with pytest.raises(SystemExit, match=complaint):
        course.grade({"leeann_1_10_hw.ipynb": course.work()}, roster)
    assert not course.marking.exists()


def test_the_feedback_says_why_each_point_was_lost(course):
    course.grade({"ann.ipynb": course.work(q3="wrong")})
    course.mark_all(4)
    course.type("q4", 4, **{"2.": 0.5, COMMENT: "Name the plot."})
    text = page(course.feedback() / "feedback").get_text()
    line = load_workbook(course.sheet)["q4"]["E3"].value[3:40]
    assert "15.5 out of 18" in text and "Question 3: 0 out of 2" in text
    assert "Too late." in text and "Name the plot." in text
    assert f"0.5 out of 1. {line}" in text
    assert "Model answer" not in text


def test_an_empty_cell_is_never_taken_for_0(course):
    course.grade({"a.ipynb": course.work(q3="lost"), "b.ipynb": course.work(q6="")})
    course.mark_all(4, 5)
    course.type("q6", 5, **{"2.": None})
    out = course.feedback()
    assert totals(out) == ["", ""] and not list((out / "feedback").iterdir())
    course.type("Code", 4, **{BY_HAND: 0})
    course.type("q6", 5, **{"1.": 0, "2.": 0})
    assert totals(course.feedback()) == ["7", "16"]


def test_every_mark_that_cannot_be_right_is_listed(course):
    course.grade({"a.ipynb": course.work()})
    course.type("q4", 4, **{"1.": 2, "2.": "yes", "3.": "=1"})
    with pytest.raises(SystemExit, match=r"(?s)cell D4.*cell E4.*cell F4"):
        course.feedback()


def test_grading_again_keeps_what_was_typed_and_asks_only_for_what_changed(course):
    course.grade({"a.ipynb": course.work(), "b.ipynb": course.work()})
    course.mark_all(4, 5)
    course.type("q4", 4, **{COMMENT: "Kept"})
    course.type("Code", 5, **{CHANGE: -3})
    course.grade({"a.ipynb": course.work(q4="Better"), "c.ipynb": course.work()})
    workbook = load_workbook(course.sheet)
    old = [cell.value for cell in workbook["q4"][4]]
    assert old[2:8] == ["A", 1, 1, 1, "Kept", "Replaced: this row no longer counts"]
    assert (workbook["q4"].max_row, workbook["q6"].max_row) == (7, 6)
    assert totals(course.feedback()) == ["", "15", ""]
    course.type("q4", 6, **{"1.": 1, "2.": 0, "3.": 0})
    assert totals(course.feedback()) == ["16", "15", ""]

    # New code must not quietly lose the penalty that was typed for the old.
    course.grade({"b.ipynb": course.work(q3="wrong")})
    assert totals(course.feedback()) == ["16", "", ""]


def test_marks_follow_their_rows_when_a_tab_is_sorted(course):
    course.grade({"a.ipynb": course.work(), "b.ipynb": course.work()})
    course.mark_all(4, 5)
    course.type("q4", 4, **{"1.": 0})
    workbook = load_workbook(course.sheet)
    workbook["q4"].move_range("A4:Z4", rows=2)
    workbook["q4"]["D3"] = "1. A line of the rubric, in its earlier words"
    workbook["q4"].insert_cols(2)
    workbook.save(course.sheet)
    assert totals(course.feedback()) == ["17", "18"]


def test_a_sheet_that_is_open_is_left_alone(course):
    course.grade({"a.ipynb": course.work()})
    before = course.sheet.read_bytes()
    (course.marking / "~$marking.xlsx").touch()
    with pytest.raises(SystemExit, match="Save and close"):
        course.grade({"b.ipynb": course.work()})
    assert course.sheet.read_bytes() == before


def test_a_students_text_stays_text_and_her_figures_are_shown(course):
    notebook = course.work(q4=MARKUP + "\x07")
    notebook.cells[answer_index(notebook, "q7")].outputs = [
        new_output("display_data", {"image/png": "AAAA"}),
        new_output("display_data", {"image/png": '"><script>'}),
        new_output("display_data", {"text/html": "<script></script>"}),
        new_output("display_data", TABLE),
    ]
    course.grade({"=1+<b>.ipynb": notebook})
    course.mark_all(4)
    course.type("q4", 4, **{"1.": 0})
    name, link, answer = load_workbook(course.sheet)["q4"][4][:3]
    assert (name.data_type, answer.data_type, answer.value) == ("s", "s", MARKUP)
    assert (course.marking / link.value.split('"')[1]).exists()
    out = course.feedback()
    assert rows(out / "totals.csv")[1][0].startswith("'=")
    for shown in (page(course.marking / "notebooks"), page(out / "feedback")):
        assert MARKUP in shown.get_text() and not shown.find_all(["script", "b"])
    assert "D101 | 3.5" in page(course.marking / "notebooks").get_text()
    assert page(course.marking / "notebooks").img["src"] == "data:image/png;base64,AAAA"
