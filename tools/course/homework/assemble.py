"""Turn a source notebook and a seed's data into otter's student and key folders."""

import shutil
import sys
import tempfile
import tomllib
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any

import nbformat
import otter
import yaml
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_raw_cell
from otter.assign import main as otter_assign
from otter.assign.blocks import BlockType, get_cell_config, is_block_boundary_cell
from otter.assign.solutions import ANSWER_CELL_TAG
from packaging.requirements import Requirement

from tools.contents import ROOT
from tools.course.homework.editions import (
    ANSWER_TAG,
    SOURCES,
    Edition,
    fingerprint,
    handout_name,
    make_label,
    source_path,
)
from tools.course.homework.variants import draw_files

INSTANT_CHECKS = Path(__file__).with_name("instant_checks.py")

SET_UP = """\
# Run this cell first. You do not need to understand it.
import os
import shutil
from importlib.util import find_spec

if os.path.exists("{assignment}.zip") and not os.path.exists("{name}"):
    shutil.unpack_archive("{assignment}.zip")
if os.path.exists("{name}"):
    os.chdir("{name}")
if not os.path.exists("instant_checks.py"):
    print("Put {assignment}.zip beside this notebook. Then run this cell again.")
if not find_spec("otter") or not find_spec("datascience"):
    %pip install --quiet otter-grader=={otter} {libraries}"""

START = "from instant_checks import Grader\n\ngrader = Grader()"


def libraries() -> list[str]:
    """The names of the packages that helpers needs."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    return [Requirement(each).name for each in project["project"]["dependencies"]]


def otter_settings(label: str, files: list[str]) -> dict[str, Any]:
    return {
        "name": label,
        "init_cell": False,
        "export_cell": False,
        "show_question_points": True,
        "tests": {"files": True, "ok_format": False},
        "files": [*files, "answer_checks.py", INSTANT_CHECKS.name],
        # helpers is on no package index, so the autograder carries its own copy.
        "autograder_files": ["helpers"],
        # Gradescope gets the versions that the key is proved with.
        "requirements": [f"{name}=={version(name)}" for name in libraries()],
        "python_version": f"{sys.version_info.major}.{sys.version_info.minor}",
    }


def with_opening(
    source: NotebookNode, assignment: str, settings: dict[str, Any]
) -> NotebookNode:
    """The source, with what every assignment shares placed after its first cell."""
    opening = Path(__file__).with_name("opening.md").read_text(encoding="utf-8")
    blanks = {
        "assignment": assignment,
        "name": handout_name(assignment),
        "label": settings["name"],
        "otter": otter.__version__,
        "libraries": " ".join(libraries()),
    }
    source.cells[1:1] = [
        new_raw_cell("# ASSIGNMENT CONFIG\n" + yaml.safe_dump(settings)),
        new_markdown_cell(opening.strip().format(**blanks)),
        new_code_cell(SET_UP.format(**blanks)),
        new_code_cell(START),
    ]
    return source


def what_is_asked(source: NotebookNode) -> Iterator[bytes]:
    """The prose, points and supplied code. Tests and solutions can be mended later."""
    withheld = False
    for cell in source.cells:
        if any(
            is_block_boundary_cell(cell, block, end=withheld)
            for block in (BlockType.SOLUTION, BlockType.TESTS)
        ):
            withheld = not withheld
        elif not withheld and not cell.source.startswith("## Ignore ##"):
            yield cell.source.encode()


def question_points(source: NotebookNode, *, manual: bool) -> dict[str, float]:
    questions = [
        get_cell_config(cell)
        for cell in source.cells
        if is_block_boundary_cell(cell, BlockType.QUESTION)
    ]
    return {
        question["name"]: question["points"] if manual else sum(question["points"])
        for question in questions
        if question.get("manual", False) == manual
    }


def tag_written_answers(path: Path, questions: list[str]) -> None:
    """Name the question on each cell for a written answer, for the gradebook."""
    notebook = nbformat.read(path, as_version=4)
    cells = [
        cell
        for cell in notebook.cells
        if cell.cell_type == "markdown"
        and ANSWER_CELL_TAG in cell.metadata.get("tags", [])
    ]
    for cell, question in zip(cells, questions, strict=True):
        cell.metadata.tags.append(ANSWER_TAG + question)
    nbformat.write(notebook, path)


def assemble(assignment: str, seed: int, folder: Path) -> Edition:
    """Write student/, autograder/ and autograder.zip in the folder. Runs nothing."""
    path = source_path(assignment)
    source = nbformat.read(path, as_version=4)
    files = draw_files(assignment, seed)
    data, questions = fingerprint(files.values()), fingerprint(what_is_asked(source))
    edition = Edition(
        make_label(assignment, seed, data, questions),
        code=question_points(source, manual=False),
        written=question_points(source, manual=True),
    )
    with tempfile.TemporaryDirectory() as temporary:
        stage = Path(temporary).resolve()
        for name, content in files.items():
            (stage / name).write_bytes(content)
        shutil.copy(SOURCES / "answer_checks.py", stage)
        shutil.copy(INSTANT_CHECKS, stage)
        caches = shutil.ignore_patterns("__pycache__", ".*")
        shutil.copytree(ROOT / "helpers", stage / "helpers", ignore=caches)
        shutil.copytree(ROOT / "data", stage / "helpers" / "data", ignore=caches)
        settings = otter_settings(edition.label, list(files))
        nbformat.write(with_opening(source, assignment, settings), stage / path.name)
        otter_assign(str(stage / path.name), str(stage / "out"), no_run_tests=True)
        shutil.copytree(stage / "out", folder)
    (stamped,) = (folder / "autograder").glob("*.zip")
    stamped.rename(folder / "autograder.zip")
    tag_written_answers(folder / "student" / path.name, list(edition.written))
    edition.save(folder)
    return edition
