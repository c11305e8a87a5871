"""Have otter grade the notebook in a job's folder, and print the result as JSON.

This runs inside the sandbox. otter passes results as pickles, which a notebook could
forge to run code in whoever loads them, so only JSON leaves.
"""

import json
import os
import re
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

import nbformat
import psutil
from otter.api import grade_submission
from otter.test_files import TestFile

from tools.course.homework.instant_checks import message_of

LARGEST_FILE = 256 * 2**20


def reasons(question: TestFile) -> list[str]:
    """Why the question lost points: its instant check's hint, then each failed test."""
    if question.score == question.possible:
        return []
    sources = getattr(question, "source", "").split("@test_case")[1:]
    found = []
    for result, source in zip(question.test_case_results, sources, strict=False):
        if result.passed:
            continue
        names = dict.fromkeys(re.findall(r"env(?:, |\[)['\"](\w+)", source))
        quoted = " and ".join(map(repr, names))
        what = f"Your answer for {quoted}" if names else "Your answer"
        message = message_of(result) or f"{what} is not right for these data."
        points = result.test_case.points
        cost = f" ({points:g} point{'s' * (points != 1)})" if points else ""
        found.append((message, cost))
    costly = {message for message, cost in found if cost}
    return [text + cost for text, cost in found if cost or text not in costly]


def first_cell(job: dict[str, Any], record: Path) -> nbformat.NotebookNode:
    """Starts the watchdog and the stand-ins, under names apart from the student's."""
    code = "".join(
        Path(__file__).with_name(name).read_text(encoding="utf-8")
        for name in ("watchdog.py", "stand_ins.py", "best_marks.py")
    )
    code += f"watch_cells(shell, {job['seconds']}, {str(record)!r}, {job['quiet']})\n"
    code += "stand_in(shell)\noffer_marking(shell)\n"
    # Table.sample draws from this generator, and a regrade should give the same marks.
    code += "import numpy\nnumpy.random.seed(0)"
    return nbformat.v4.new_code_cell(f"exec({code!r}, {{'shell': get_ipython()}})")


def grade(folder: Path, job: dict[str, Any], scratch: Path) -> dict[str, Any]:
    path, record = scratch / "work.ipynb", scratch / "running"
    record.touch()
    notebook = nbformat.read(folder / "work.ipynb", as_version=4)
    notebook.cells.insert(0, first_cell(job, record))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, path)
    try:
        results = grade_submission(
            str(path),
            str(folder / "autograder.zip"),
            quiet=True,
            extra_submission_files=[each.name for each in Path().iterdir()],
        )
    except Exception as error:
        # A dead kernel is a RuntimeError. On Windows, otter's clean-up then fails too.
        died = RuntimeError in type(error).__mro__ + type(error.__context__).__mro__
        running = record.read_bytes().decode() if died else ""
        return {"failure": f"{error!r:.200}", "running": running}
    return {
        "scores": {name: each.score for name, each in results.results.items()},
        "reasons": {name: reasons(each) for name, each in results.results.items()},
        "passed_every_check": results.passed_all_public,
        "timed_out": record.with_name("timed-out").exists(),
        "executed": results.notebook,
    }


def main(folder: Path) -> None:
    job = json.loads((folder / "job.json").read_bytes())
    if sys.platform == "linux":  # The kernel inherits these.
        psutil.Process().rlimit(psutil.RLIMIT_DATA, (job["megabytes"] * 2**20,) * 2)
        psutil.Process().rlimit(psutil.RLIMIT_FSIZE, (LARGEST_FILE,) * 2)
    # The kernel inherits standard output too, and must not print into the result.
    result = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    os.chdir(folder / "data")
    with result, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        settings = shutil.copytree(folder / "matplotlib", Path(scratch, "matplotlib"))
        os.environ["MPLCONFIGDIR"] = str(settings)
        json.dump(grade(folder, job, Path(scratch)), result)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
