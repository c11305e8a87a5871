"""Answer an assignment in this process, and mark it with otter's own test runner.

answers/ holds, for each assignment, a right answer to every code question written
differently from the key, and typical mistakes. A mistake replaces `old` with `new` in
the key's answer. It must keep exactly `keeps` points (0 if not given), and if it has a
`hint`, the instant check must fail with a message that contains it.
"""

import contextlib
import re
import sys
import tomllib
from pathlib import Path

import matplotlib.pyplot as plt
import nbformat
import numpy as np


def answers(assignment):
    path = Path(__file__).parent / "answers" / f"{assignment}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8"))


def read(folder, kind):
    return nbformat.read(folder / kind / f"{folder.name}.ipynb", as_version=4)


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


@contextlib.contextmanager
def inside(folder):
    """Work in a built folder, with its own answer_checks.py and so its own data."""
    sys.path.insert(0, str(folder))
    try:
        with contextlib.chdir(folder), plt.rc_context(), np.printoptions():
            yield
    finally:
        sys.path.remove(str(folder))
        sys.modules.pop("answer_checks", None)
        plt.close("all")


def run(source, names):
    exec(re.sub(r"^%.*|^plt.show\(\)", "", source, flags=re.MULTILINE), names)


def mark(question, names):
    """otter's result for the question, from the tests in the working folder."""
    from otter.test_files.exception_test import ExceptionTestFile

    tests = ExceptionTestFile.from_file(f"tests/{question}.py")
    tests.run(names)
    return tests


def work_through(notebook):
    """Run the notebook. Give each question's variables before and after its answer."""
    questions = {cell.id: name for name, cell in answer_cells(notebook).items()}
    names, states = {}, {}
    np.random.seed(0)  # noqa: NPY002 (Table.sample has no other seed.)
    for cell in notebook.cells:
        if cell.cell_type == "code" and not re.search("otter|grader", cell.source):
            before = dict(names)
            run(cell.source, names)
            if cell.id in questions:
                states[questions[cell.id]] = before, dict(names)
    return states
