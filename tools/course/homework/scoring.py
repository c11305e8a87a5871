"""Mark a student's code by what she did, and not by where she ran or typed it."""

import re
from collections.abc import Mapping
from pathlib import Path

from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_code_cell, new_notebook

from tools.course.homework.editions import Outcome
from tools.course.homework.notebook_cells import outputs_of, plain
from tools.course.homework.notebook_runs import (
    CellError,
    describe,
    errors_in,
    run_notebook,
)
from tools.course.homework.outline import ANSWER_CELL, CHECK, Outline, Placed, answer_to
from tools.course.homework.sandbox import Limits

# A student's line to set up Colab must not change the instructor's environment.
INSTALLING = re.compile(r"^([ \t]*)[%!].*\b(pip3?|conda|mamba)\b.*", re.MULTILINE)
# These say that her computer had something that ours lacks.
NOT_HERE = {"ImportError", "ModuleNotFoundError", "FileNotFoundError", "URLError"}
NOT_HERE |= {"ConnectionError", "OSError", "PermissionError"}
ASSIGNED = re.compile(r"^(?:def )?(\w+)(?: *=(?!=)|\(.*:$)", re.MULTILINE)
NO_FILE = re.compile(r"no (such )?file|cannot find|not found", re.IGNORECASE)


def marking_places(placed: list[Placed], question: str) -> set[int]:
    """The cells after which to mark: its last check, and the last before the next
    question, in case the answer is below the check.
    """
    checks = [
        index
        for index, each in enumerate(placed)
        if each.cell.kind == "code"
        and any(name == question for _, name in CHECK.findall(each.cell.source))
    ]
    own = [index for index, each in enumerate(placed) if each.question == question]
    if not checks + own:
        return {len(placed) - 1}
    last = (own or checks)[-1]
    later = [index for index in range(last + 1, len(placed)) if placed[index].question]
    return {*checks[-1:], min(later, default=len(placed)) - 1}


def to_run(placed: list[Placed], outline: Outline) -> NotebookNode:
    """Her code, each cell with its position as its id, and the cells that mark it."""
    places = {name: marking_places(placed, name) for name in outline.edition.code}
    cells = []
    for index, cell in enumerate(each.cell for each in placed):
        if cell.kind == "code":
            source = INSTALLING.sub(r"\1pass", cell.source)
            source = CHECK.sub(r"\1pass", source).replace("grader.check_all()", "None")
            cells.append(new_code_cell(source, id=f"own-{index}"))
        cells += [
            new_code_cell(f"_mark_question({name!r})")
            for name in places
            if index in places[name]
        ]
    metadata = from_dict({"otter": {"assignment_name": outline.edition.label}})
    return new_notebook(cells=cells, metadata=metadata)


def position(cell: NotebookNode) -> int | None:
    """Where a cell that was run is in her notebook. Grading's own cells are not."""
    found = re.fullmatch(r"own-(\d+)", cell.id)
    return int(found[1]) if found else None


def failed_set_up(
    error: CellError, placed: list[Placed], outline: Outline, lost: list[str]
) -> bool:
    """Whether the error may have cost points through no fault in an answer."""
    index = position(error.cell)
    if index is None or not any(max(marking_places(placed, q)) >= index for q in lost):
        return False
    above = placed[: index + 1]
    if not any(each.question or ANSWER_CELL in each.cell.tags for each in above):
        return True
    if error.kind == "NameError":  # She deleted or broke a line that was supplied.
        supplied = "\n".join(
            cell.source
            for cell, question in outline.given
            if cell.kind == "code" and not question
        )
        name = re.escape("".join(re.findall(r"'(\w+)'", error.message)[:1]))
        made = rf"^{name} =|^(import|from) .*\b{name}\b|^def {name}\(|^    {name},$"
        runs_here = any(re.search(made, e.cell.source, re.MULTILINE) for e in above)
        return not runs_here and bool(re.search(made, supplied, re.MULTILINE))
    return error.kind in NOT_HERE or bool(NO_FILE.search(error.message))


def knock_on(question: str, earlier: list[str], placed: list[Placed]) -> list[str]:
    """Right code can lose points by using an earlier answer that is wrong."""
    mine = answer_to(question, placed)
    used = set(re.findall(r"\w+", mine)) - set(ASSIGNED.findall(mine))
    made = [name for q in earlier for name in ASSIGNED.findall(answer_to(q, placed))]
    names = " and ".join(repr(name) for name in dict.fromkeys(made) if name in used)
    said = f"Your code uses {names}, from an earlier question that lost points. "
    return [said + "The mistake may be there."] if names else []


def score(
    placed: list[Placed],
    data: Mapping[str, bytes],
    outline: Outline,
    folder: Path,
    limits: Limits,
) -> Outcome:
    """Grade the code. A cell that she saved without outputs gets those of this run."""
    notebook = to_run(placed, outline)
    outcome = run_notebook(notebook, folder / "autograder.zip", limits, data)
    if outcome.executed is None:
        return outcome
    for cell in outcome.executed.cells:
        if (index := position(cell)) is not None and not placed[index].cell.outputs:
            placed[index].cell.outputs = list(outputs_of(cell))
    errors, points = errors_in(outcome.executed), outline.edition.code
    outcome.notes += describe(errors)
    if set(outcome.scores) != set(points):
        return Outcome(notes=[*outcome.notes, "The tests did not finish"])
    lost = [name for name in points if outcome.scores[name] < points[name]]
    for error in errors:
        if failed_set_up(error, placed, outline, lost):
            return Outcome(notes=[f"Set-up failed, so a person must mark it. {error}"])
    for error in reversed(errors):
        index = position(error.cell)
        if index is not None and (name := placed[index].question) in lost:
            said = plain(f"{error.kind}: {error.message[:200]}")
            outcome.reasons[name].insert(0, f"Your code stopped with {said}")
    for index, name in enumerate(lost):
        outcome.reasons[name] += knock_on(name, lost[:index], placed)
    outcome.executed = None
    return outcome
