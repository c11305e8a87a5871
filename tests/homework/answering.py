"""Answer an assignment: in its source notebook, or in a built student notebook.

answers/ holds, for each assignment, a right answer to every code question, written
differently from the key, and the typical mistakes. A mistake has:

edits         ways to make it. Each replaces some text in the key's answer, or, where
              that text is empty, adds a line at the end.
hint          words from the message that the instant check must give for it alone.
would_reveal  in place of a hint: a wrong pick among a few options, which the check
              must pass, since a student could otherwise try them all.
keeps         the points that it still earns, if any.
"""

import contextlib
import io
import re
import shutil
import sys
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import yaml

from tools.course.homework.editions import SOURCES, source_path
from tools.course.homework.variants import draw_files


def answers(assignment):
    path = Path(__file__).parent / "answers" / f"{assignment}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8"))


def read(folder, kind):
    (path,) = (folder / kind).glob("*.ipynb")
    return nbformat.read(path, as_version=4)


def answer_cells(notebook):
    """Each code question's answer cell, which is the one before its check."""
    checks = (
        (re.fullmatch(r'grader\.check\("(\w+)"\)', cell.source), before)
        for before, cell in zip(notebook.cells, notebook.cells[1:], strict=False)
    )
    return {check[1]: before for check, before in checks if check}


def answered(folder, codes):
    """The student notebook, with these questions filled in."""
    notebook = read(folder, "student")
    for question, code in codes.items():
        answer_cells(notebook)[question].source = code
    return notebook


@dataclass
class Question:
    """A code question. Its first test is the instant check."""

    name: str
    points: list
    key: str = ""
    tests: list = field(default_factory=list)

    def complaint(self, names):
        """The instant check's message about these variables, or None."""
        try:
            call_test(self.tests[0], names)
        except AssertionError as error:
            return str(error)
        return None

    def score(self, names):
        earned = 0
        for test, points in zip(self.tests[1:], self.points[1:], strict=True):
            # As in otter, any error in a hidden test loses its points.
            with contextlib.suppress(Exception):
                call_test(test, names)
                earned += points
        return earned


def call_test(source, names):
    """Run a test's cell, whose last line calls the test on globals()."""
    exec(source, {"globals": lambda: names})


def lesson(assignment):
    """The code that a student or marker sees: supplied cells, and Questions."""
    steps, block = [], ""
    for cell in nbformat.read(source_path(assignment), as_version=4).cells:
        if cell.cell_type == "raw":
            block, _, settings = cell.source.partition("\n")
            if block == "# BEGIN QUESTION":
                question = yaml.safe_load(settings)
        elif cell.cell_type == "code" and not cell.source.startswith("## Ignore ##"):
            source = re.sub(r"(?m)^%.*", "", cell.source)
            if block == "# BEGIN SOLUTION":
                steps.append(Question(question["name"], question["points"], source))
            elif block == "# BEGIN TESTS":
                steps[-1].tests.append(source)
            else:
                steps.append(source)
    return steps


def questions(assignment):
    return {
        step.name: step for step in lesson(assignment) if isinstance(step, Question)
    }


@contextlib.contextmanager
def handed_out(assignment, seed, folder):
    """Work in a folder that holds the seed's data, and the module that reads them."""
    for name, content in draw_files(assignment, seed).items():
        (folder / name).write_bytes(content)
    shutil.copy(SOURCES / "answer_checks.py", folder)
    sys.path.insert(0, str(folder))
    sys.modules.pop("answer_checks", None)
    try:
        with contextlib.chdir(folder), plt.rc_context(), np.printoptions():
            yield
    finally:
        sys.path.remove(str(folder))
        sys.modules.pop("answer_checks", None)


def run(source, names):
    """The variables after the code has run on a copy of these."""
    names = dict(names)
    with contextlib.redirect_stdout(io.StringIO()):
        exec(source.replace("plt.show()", ""), names)
    plt.close("all")
    return names


def work_through(assignment, codes=None):
    """Each question's variables before and after its answer: the key's, or these."""
    names, states = {}, {}
    for step in lesson(assignment):
        if isinstance(step, Question):
            before, names = names, run(codes[step.name] if codes else step.key, names)
            states[step.name] = before, names
        else:
            names = run(step, names)
    return states
