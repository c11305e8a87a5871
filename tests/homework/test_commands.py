"""The two commands from end to end, with otter running real kernels."""

import shutil
import subprocess
import sys
import zipfile

import nbformat
import pandas as pd
import pytest
from nbformat.v4 import new_code_cell

from tests.homework.answering import answered, answers, read
from tools.contents import ROOT
from tools.homework.editions import Edition, assignment_names, edition_folder

pytestmark = pytest.mark.slow

FIRST = "01-residual-plots"
RIGHT = answers(FIRST)["right"]


def command(name, *arguments):
    line = [sys.executable, "-m", f"tools.homework.{name}", *map(str, arguments)]
    return subprocess.run(line, cwd=ROOT, capture_output=True, text=True)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """Two seeds of everything. The build fails unless each key gets full marks."""
    folder = tmp_path_factory.mktemp("with a space")
    for seed in (1, 2028):
        result = command("build", "--seed", seed, "--built", folder)
        assert result.returncode == 0, result.stderr
    return folder


def hand_in(folder, notebooks):
    folder.mkdir()
    for name, notebook in notebooks.items():
        nbformat.write(notebook, folder / f"{name}.ipynb")
    return folder


def grades(assignment, folder, built, *options):
    out = folder.parent / "grades.csv"
    result = command(
        "grade", assignment, folder, "--built", built, "--out", out, *options
    )
    assert result.returncode == 0, result.stderr
    assert "100%" in result.stderr
    table = pd.read_csv(out, index_col="Submission", dtype={"Notes": str})
    table["Notes"] = table["Notes"].fillna("")
    return table.rename(lambda name: name.removesuffix(".ipynb"))


@pytest.mark.parametrize("assignment", assignment_names())
@pytest.mark.parametrize("year", [1, 2028])
def test_right_answers_get_everything_and_blanks_0(assignment, year, built, tmp_path):
    edition = edition_folder(built, assignment, year)
    right = answered(edition, answers(assignment)["right"])
    folder = hand_in(tmp_path / "in", {"a": right, "b": read(edition, "student")})
    table = grades(assignment, folder, built)
    total = sum(Edition.load(edition).code.values())
    assert table["Code points"].tolist() == [total, 0]
    assert table["Notes"]["a"] == ""


def test_no_submission_stops_the_rest(built, tmp_path):
    edition = edition_folder(built, FIRST, 2028)

    def with_answer(question, code):
        return answered(edition, RIGHT | {question: code})

    elsewhere = answered(edition, RIGHT)
    elsewhere.metadata.kernelspec.name = "a-kernel-that-is-not-here"
    elsewhere.cells.append(new_code_cell("a = b = deliveries = np = None"))
    own_copy = "import helpers\nassert 'submission' in helpers.__file__"
    elsewhere.cells.append(new_code_cell(own_copy))
    stubborn = "import time\nwhile True:\n  try: time.sleep(1)\n  except OSError: pass"
    notebooks = {
        "=1+1": elsewhere,
        "raises": with_answer("q3", "1 / 0"),
        "asks": with_answer("q3", "input()"),
        "endless": with_answer("q3", "import time\nwhile True: time.sleep(1)"),
        "stubborn": with_answer("q3", stubborn),
        "crashes": with_answer("q3", "import os\nos._exit(1)"),
        "exits": with_answer("q3", "exit()"),
        "endless function": with_answer(
            "q5", "def simulate_minutes(*_):\n  while True: print('again')"
        ),
        "last year": answered(edition_folder(built, FIRST, 1), RIGHT),
        "next week": read(edition_folder(built, "02-nonlinearity", 2028), "student"),
        "unlabelled": nbformat.v4.new_notebook(cells=[new_code_cell("b = 1")]),
    }
    folder = hand_in(tmp_path / "some folder", notebooks)
    (folder / "empty.ipynb").touch()
    (folder / "essay.ipynb").write_text("The slope is 3.")
    table = grades(FIRST, folder, built, "--cell-seconds", 12)

    lost = (table["Out of"] - table["Code points"]).astype(object).fillna("all")
    expected = {
        "'=1+1": (0, ""),
        "raises": (2, "ZeroDivisionError"),
        "asks": (2, "StdinNotImplementedError"),
        "endless": (2, "over 12 seconds"),
        "stubborn": (2, "never ended or crashed"),
        "crashes": (2, "never ended or crashed"),
        "exits": (2, "exit() would have ended"),
        "endless function": (3, "over 12 seconds"),
        "last year": ("all", f"another key: {FIRST}, seed 1,"),
        "next week": ("all", "another key: 02-nonlinearity"),
        "unlabelled": ("all", "names no assignment"),
        "empty": ("all", "empty"),
        "essay": ("all", "Not a notebook"),
    }
    assert lost.to_dict() == {name: points for name, (points, _) in expected.items()}
    for name, (_, reason) in expected.items():
        assert reason in table["Notes"][name]
    assert table["Notes"]["'=1+1"] == ""


def test_a_seed_that_is_in_doubt_or_not_built_is_refused(built, tmp_path):
    blanks = {
        seed: read(edition_folder(built, FIRST, seed), "student") for seed in (1, 2028)
    }
    folder = hand_in(tmp_path / "in", blanks)
    assert "give the seed" in command("grade", FIRST, folder, "--built", built).stderr
    unbuilt = command("grade", FIRST, folder, "--built", built, "--seed", 5)
    assert unbuilt.returncode == 1 and "make assignments SEED=5" in unbuilt.stderr


def test_the_zip_holds_the_student_folder_and_the_key_its_outputs(built):
    edition = edition_folder(built, FIRST, 1)
    with zipfile.ZipFile(edition / f"{FIRST}.zip") as handout:
        files = {name for name in handout.namelist() if not name.startswith("tests/")}
        assert b"hidden=True" not in handout.read("tests/q1.py")
    assert files == {f"{FIRST}.ipynb", "deliveries.csv", "answer_checks.py"}
    assert "image/png" in nbformat.writes(read(edition, "autograder"))


def test_rebuilding_keeps_gradebooks_and_never_replaces_other_data(built, tmp_path):
    edition = edition_folder(tmp_path, FIRST, 1)
    shutil.copytree(edition_folder(built, FIRST, 1), edition)
    (edition / "grades-1.csv").write_text("marks")
    assert "same data" in command("build", FIRST, "--built", tmp_path).stdout
    assert (edition / "grades-1.csv").read_text() == "marks"

    handed_out = Edition("made from an earlier source", {}, {})
    handed_out.save(edition)
    assert "other data" in command("build", FIRST, "--built", tmp_path).stderr
    assert Edition.load(edition) == handed_out
