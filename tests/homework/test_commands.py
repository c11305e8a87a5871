"""Building and grading from end to end, with otter running real kernels."""

import os
import re
import shutil
import socket
import zipfile
from types import SimpleNamespace

import nbformat
import pandas as pd
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell

from tests.homework.made_up_class import (
    FIRST,
    LABEL,
    RIGHT,
    answer_index,
    command,
    hand_in,
    index_of,
    work,
    zipped,
)
from tools.authoring.notebooks.course_python import beyond_the_course
from tools.contents import read
from tools.course.homework.editions import (
    Edition,
    assignment_names,
    edition_folder,
    handout_name,
    source_path,
)
from tools.course.homework.notebook_cells import cells_of
from tools.course.homework.notebook_runs import run_notebook
from tools.course.homework.outline import Outline, answer_to
from tools.course.homework.records import load_records
from tools.course.homework.sandbox import Limits
from tools.course.homework.scoring import ASSIGNED
from tools.course.seeds import own_seed

pytestmark = [
    pytest.mark.slow,
    pytest.mark.filterwarnings("ignore::DeprecationWarning"),  # From importing otter.
]

NAME = handout_name(FIRST)


def replace(notebook, old, new):
    cell = notebook.cells[index_of(notebook, old)]
    cell.source = cell.source.replace(old, new)
    return notebook


def grades(submissions, built, *options):
    out = submissions.with_name("grades.csv")
    options += ("--marking", submissions.with_name("marking"))
    result = command(
        "grade", FIRST, submissions, "--built", built, "--out", out, *options
    )
    assert result.returncode == 0, result.stderr
    table = pd.read_csv(out, index_col="Submission", dtype={"Notes": str})
    table["Notes"] = table["Notes"].fillna("")
    return table.rename(lambda name: name.partition(".")[0])


@pytest.fixture(scope="module")
def old_class(old_edition, tmp_path_factory):
    """One class, graded once, with the edition that commit 6543ad4 built."""
    folder = tmp_path_factory.mktemp("class")
    private = folder / "private.txt"
    private.write_text("The exam")

    colab = work(old_edition, q4="A", q6="B", q8="C")
    mount = (
        "from google.colab import drive\ndrive.mount('/content/drive')\n%cd /content"
    )
    replace(colab, "%matplotlib inline", mount)
    replace(colab, '"deliveries.csv"', '"/content/" + "deliveries (1).csv"')
    colab.metadata.kernelspec.name = "a-kernel-that-is-not-here"
    colab.cells.insert(-4, new_code_cell("own = Table.read_table('/content/own.csv')"))
    own_helpers = "import helpers\nassert 'submission' in helpers.__file__"
    colab.cells.insert(-4, new_code_cell(own_helpers))

    windows = work(old_edition, q1="b = a = ...")
    replace(windows, '"deliveries.csv"', r'r"C:\Users\Bo/deliveries.csv"')
    windows.cells.insert(answer_index(windows, "q1") + 2, new_code_cell(RIGHT["q1"]))
    windows.cells.insert(
        answer_index(windows, "q3") + 2, new_code_cell("latest_order = 0")
    )
    windows.cells[answer_index(windows, "q4")] = new_markdown_cell("In a new cell")

    # q3 is answered only if every one of these fails.
    with socket.create_server(("127.0.0.1", 0)) as listener:
        tries = [
            f"open({str(private)!r}).read()",
            f"open({str(folder / 'written.txt')!r}, 'w')",
            f"open({str(old_edition / 'edition.json')!r})",
            f"socket.create_connection({listener.getsockname()!r}, 5)",
            "np.ones(3 * 2**30, dtype='uint8')",
        ]
        confined = "import socket\n" + "".join(
            f"try: {line}\nexcept (OSError, MemoryError): pass\nelse: 1 / 0\n"
            for line in tries
        )
        errors = work(old_edition, q3="1 / 0", q7="exit()")
        errors.cells.append(new_code_cell("input()"))
        notebooks = {
            "windows": windows,
            "=1+1": work(old_edition, q3=confined + RIGHT["q3"]),
            "no set-up": replace(
                work(old_edition), "import numpy", "import lost, numpy"
            ),
            "errors": errors,
            "crashes": work(
                old_edition,
                q2=RIGHT["q2"] + "\nmisses = -misses",
                q3="import os\nos._exit(1)",
            ),
            "last year": work(old_edition),
            "unlabelled": nbformat.v4.new_notebook(cells=[new_code_cell("b = 1")]),
            "essay": b"The slope is 3.",
        }
        notebooks["last year"].metadata.otter.assignment_name = LABEL.replace(
            "28", "27"
        )
        files = {f"{name}.ipynb": each for name, each in notebooks.items()}
        files["colab.zip"] = zipped({"hw/hw.ipynb": colab, "hw/own.csv": b"x\n1\n"})
        submissions = hand_in(folder / "some folder", files)
        table = grades(submissions, old_edition.parents[1])
    assert not (folder / "written.txt").exists()
    table.attrs["marking"] = folder / "marking"
    return table


@pytest.mark.parametrize(
    ("student", "lost", "note"),
    [
        ("colab", 0, "^$"),
        ("windows", 0, "No written answer found for q6, q8$"),
        ("'=1+1", 0, "^No written"),
        ("errors", 4, "ZeroDivisionError.*Later errors: 2"),
        ("crashes", 3, "never ended or crashed"),
        ("no set-up", None, "Set-up failed.*No module named 'lost'"),
        ("last year", None, f"another key: {FIRST}, seed 2027,"),
        ("unlabelled", None, "names no assignment"),
        ("essay", None, "Not a notebook"),
    ],
)
def test_an_old_edition_grades_each_student_fairly(old_class, student, lost, note):
    row = old_class.loc[student]
    assert re.search(note, row["Notes"])
    if lost is None:
        assert row["Status"] == "not graded" and pd.isna(row["Code points"])
    else:
        assert (row["Status"], row["Code points"]) == ("graded", 11 - lost)


def test_each_lost_point_has_its_reason(old_class):
    records = load_records(old_class.attrs["marking"], LABEL)
    assert records["errors.ipynb"].reasons["q3"] == [
        "Your code stopped with ZeroDivisionError: division by zero",
        "latest_order has no value yet. Fill in its ... and run it. (2 points)",
    ]
    hint, cost = records["crashes.ipynb"].reasons["q2"]
    assert hint.startswith("The signs look reversed")
    assert cost == "Your answer for 'misses' is not right for these data. (1 point)"


def test_the_csv_keeps_its_columns(old_class):
    assert list(old_class.reset_index()) == [
        *[
            "Submission",
            "Status",
            "Code points",
            "Out of",
            "q1",
            "q2",
            "q3",
            "q5",
            "q7",
        ],
        *["Notes", "Key", "q4 written answer (3 points)"],
        *["q6 written answer (2 points)", "q8 written answer (2 points)"],
    ]
    assert old_class["q4 written answer (3 points)"]["windows"] == "In a new cell"


def test_cells_that_never_end_cost_only_themselves(old_edition, tmp_path):
    notebook = work(old_edition)
    notebook.cells = [
        new_code_cell("import time\nwhile True: time.sleep(1)"),
        new_code_cell("while True:\n  try: time.sleep(1)\n  except OSError: pass"),
        new_code_cell("import numpy as np\n" + RIGHT["q5"]),
    ]
    limits = Limits(cell_seconds=10)
    outcome = run_notebook(notebook, old_edition / "autograder.zip", limits)
    assert outcome.scores["q5"] == 3
    assert re.search("never ended or crashed.*over 10 seconds", " ".join(outcome.notes))


def test_without_a_sandbox_grading_stops_and_names_the_ways_on(old_edition, tmp_path):
    folder = hand_in(tmp_path / "in", {"a.ipynb": work(old_edition)})
    line = [
        FIRST,
        folder,
        "--built",
        old_edition.parents[1],
        "--out",
        tmp_path / "g.csv",
    ]
    result = command("grade", *line, env=os.environ | {"PATH": str(tmp_path)})
    assert result.returncode == 1 and not (tmp_path / "g.csv").exists()
    assert all(way in result.stderr for way in ["apt", "Gradescope", "SANDBOX=off"])


def test_a_kernel_that_dies_on_windows_is_known_for_dead(tmp_path, monkeypatch):
    from tools.course.homework import otter_job

    def die(*_, **__):
        (tmp_path / "running").write_text("crash()")
        try:
            raise RuntimeError("Kernel died")
        finally:
            raise PermissionError("The file is in use")

    monkeypatch.setattr(otter_job, "grade_submission", die)
    hand_in(tmp_path, {"work.ipynb": nbformat.v4.new_notebook()})
    result = otter_job.grade(tmp_path, {"seconds": 1, "quiet": True}, tmp_path)
    assert result["running"] == "crash()"


@pytest.fixture(scope="module")
def new(tmp_path_factory):
    """Two assignments, built with no seed. That fails unless each key is right."""
    built = tmp_path_factory.mktemp("new")
    result = command("build", FIRST, "final-project", "--built", built)
    assert result.returncode == 0, result.stdout + result.stderr
    seed = int(re.search(r"seed is (\d+)", result.stdout)[1])
    return SimpleNamespace(
        built=built, seed=seed, first=edition_folder(built, FIRST, seed)
    )


def handed_out(folder):
    return read(folder / "student" / f"{handout_name(folder.name)}.ipynb")


def test_each_course_draws_a_seed_of_its_own_and_keeps_it(new, tmp_path):
    assert own_seed(new.built) == new.seed
    assert len({own_seed(tmp_path / course) for course in "abc"}) > 1


@pytest.mark.parametrize("assignment", [FIRST, "final-project"])
def test_a_handout_has_a_folder_and_a_name_of_its_own(new, assignment):
    folder = edition_folder(new.built, assignment, new.seed)
    with zipfile.ZipFile(folder / f"{assignment}.zip") as handout:
        tops = {name.partition("/")[0] for name in handout.namelist()}
        assert not any(b"hidden=True" in handout.read(n) for n in handout.namelist())
    assert tops == {handout_name(assignment)} and not tops.pop()[0].isdigit()


@pytest.mark.parametrize("assignment", assignment_names())
def test_every_question_is_found_in_its_handout(assembled, assignment):
    folder = assembled(assignment, 1)
    outline = Outline.load(folder)
    cells = cells_of(read(folder / "student" / f"{assignment}.ipynb"))
    placed = list(outline.place(cells))
    supplied = "\n".join(each.cell.source for each in placed if not each.question)
    assert {each.question for each in placed} == {"", *outline.questions}
    for name, points in outline.edition.written.items():
        assert answer_to(name, placed) == ""
        assert len(outline.questions[name].rubric) == points
    for name in outline.edition.code:
        assert "..." in answer_to(name, placed)
        # A question is marked again further down, where no cell may answer it for her.
        asked = re.findall(r"(?m)^(\w+) = \.\.\.$", answer_to(name, placed))
        assert not set(asked) & set(ASSIGNED.findall(supplied))


def test_the_added_cells_keep_to_the_courses_python(new):
    for cell in handed_out(new.first).cells[2:4]:
        assert beyond_the_course(cell.source.replace("%pip", "0  #")) == []


def test_the_notebook_runs_beside_its_zip_and_a_check_gives_its_message_alone(
    new, tmp_path
):
    shutil.copy(new.first / f"{FIRST}.zip", tmp_path)
    notebook = handed_out(new.first)
    del notebook.cells[index_of(notebook, "grader.check(") + 1 :]
    notebook.cells.append(new_code_cell("import helpers\nprint(helpers.__file__)"))
    client = NotebookClient(notebook, allow_errors=True)
    without_ours = {k: v for k, v in os.environ.items() if k != "PYTHONPATH"}
    client.execute(cwd=tmp_path, env=without_ours)
    (said,), (used,) = (cell.outputs for cell in notebook.cells[-2:])
    assert re.fullmatch(r"q1 is not right yet\. \w+ has no value yet\..*\n", said.text)
    assert used.text.startswith(str(tmp_path / NAME / "helpers"))


def test_a_new_edition_grades_and_the_sandbox_can_be_turned_off(new, tmp_path):
    key, blank = (
        read(new.first / "autograder" / f"{FIRST}.ipynb"),
        handed_out(new.first),
    )
    assert "image/png" in nbformat.writes(key)
    blank.metadata.clear()
    key.cells.append(new_code_cell(f"open({str(tmp_path / 'seen')!r}, 'w').close()"))
    folder = hand_in(tmp_path / "in", {"a.ipynb": key, "b.ipynb": blank})
    table = grades(folder, new.built, "--sandbox", "off")
    assert table["Code points"].tolist() == [
        sum(Edition.load(new.first).code.values()),
        0,
    ]
    assert (tmp_path / "seen").exists()


def test_gradescope_gets_pinned_versions(new):
    with zipfile.ZipFile(new.first / "autograder.zip") as autograder:
        packages = autograder.read("environment.yml").decode().partition("pip:")[2]
    assert packages.count("==") == packages.count("- ") > 5


def test_a_seed_that_is_in_doubt_or_not_built_is_refused(new, old_edition, tmp_path):
    for edition in (new.first, old_edition):
        shutil.copytree(edition, tmp_path / edition.parent.name / FIRST)
    both = {"a.ipynb": handed_out(new.first), "b.ipynb": work(old_edition)}
    line = [FIRST, hand_in(tmp_path / "in", both), "--built", tmp_path]
    assert "give the seed" in command("grade", *line).stderr
    assert "make assignments SEED=5" in command("grade", *line, "--seed", 5).stderr


def test_rebuilding_keeps_marks_and_never_replaces_another_key(new, old_edition):
    (new.first / "grades-9.csv").write_text("marks")
    assert "same data" in command("build", FIRST, "--built", new.built).stdout
    assert (new.first / "grades-9.csv").read_text() == "marks"

    before = (old_edition / "autograder.zip").read_bytes()
    result = command("build", FIRST, "--seed", 2028, "--built", old_edition.parents[1])
    assert result.returncode == 1 and "other questions" in result.stderr
    assert Edition.load(old_edition).label == LABEL
    assert (old_edition / "autograder.zip").read_bytes() == before


def test_the_label_follows_the_questions_but_not_the_tests():
    from tools.course.homework.assemble import what_is_asked

    def asked(old, new):
        return list(what_is_asked(replace(read(source_path(FIRST)), old, new)))

    assert asked("# HIDDEN", "# HIDDEN\n# Mended") == asked("", "")
    assert asked("**Question 1.**", "**Question 1.** Now") != asked("", "")
    assert asked("points: [0, ", "points: [0, 1") != asked("", "")
