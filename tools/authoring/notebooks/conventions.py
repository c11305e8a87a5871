"""The conventions of docs/contributing.md that need no kernel to be checked."""

import ast
import re
from collections.abc import Iterator
from itertools import groupby

from nbformat import NotebookNode

from tools import contents
from tools.authoring.notebooks import names
from tools.authoring.notebooks.course_python import beyond_the_course
from tools.authoring.notebooks.figures import figures
from tools.authoring.notebooks.pieces import FENCE, Piece, expand, lesson
from tools.authoring.notebooks.prose import CLAIM, COMMENT
from tools.authoring.notebooks.reading_time import (
    LABEL,
    LONGEST_SITTING,
    PARAGRAPH,
    SECOND_SITTING,
    is_explorer,
    reading_time,
)
from tools.authoring.notebooks.terms import new_terms

NOTE = (
    "*This notebook needs the book's `helpers` package. Binder has it already. "
    "For Colab, a JupyterHub or your own computer, see the book's welcome page.*"
)
CHECK_YOURSELF, KEY_IDEA = "> **Check yourself.**", "> **Key idea.**"
CAPTION = re.compile(r"\*Figure: .+\*", re.DOTALL)
EMPTY_ANSWER = {"code": "# Your answer", "markdown": "*Your answer.*"}
FOLD = re.compile(r"<details>\s*<summary>(.*?)</summary>(.*?)</details>", re.DOTALL)
FEWEST_EXERCISES, LONGEST_CLAIM, CELLS_FOR_ONE_BEYOND, MOST_TRIES = 6, 80, 20, 2
CHAPTER_WITH_TWO_SITTINGS = 8
# Other libraries' code is the whole subject of this page.
LOOK_UP_PAGE = "other-software"


def convention_faults(notebook: NotebookNode, name: str = "") -> Iterator[str]:
    """Each departure from the conventions. `name` is the stem of the file's name."""
    pieces = expand(notebook)
    if NOTE not in [cell.source for cell in notebook.cells[1:2]]:
        yield "cell 1: the note on getting helpers is not current: run make refresh"
    yield from _python_faults(pieces)
    if name != LOOK_UP_PAGE:
        yield from _quota_faults(pieces)
    yield from names.rebinding_faults(pieces)
    if number := contents.number(notebook):
        yield from names.reach_faults(pieces)
        yield from names.give_away_faults(pieces)
        yield from _set_up_faults(pieces, number)
        yield from _setting_faults(pieces)
        yield from _closing_faults(notebook)
        yield from _fold_faults(notebook, pieces)
        yield from _lesson_faults(pieces)
        yield from _exercise_faults(notebook, pieces)
        yield from _claim_faults(pieces)
        yield from _time_faults(pieces, number)


def _python_faults(pieces: list[Piece]) -> Iterator[str]:
    for piece in pieces:
        if piece.folded or "beyond-the-course" in piece.tags:
            continue
        shown = [fence["code"] for fence in FENCE.finditer(piece.source)]
        for source in [piece.source] if piece.is_code else shown:
            for fault in beyond_the_course(names.MAGIC.sub("", source)):
                yield f"{piece.place}: {fault}"


def _quota_faults(pieces: list[Piece]) -> Iterator[str]:
    code = [p for p in pieces if p.is_code and "answer" not in p.tags]
    beyond = [piece for piece in code if "beyond-the-course" in piece.tags]
    allowed = len(code) // CELLS_FOR_ONE_BEYOND
    for piece in beyond[allowed:]:
        yield (
            f"{piece.place}: only {allowed} of {len(code)} code cells may be "
            "beyond-the-course: write this one in the course's Python"
        )


def _set_up_faults(pieces: list[Piece], number: int) -> Iterator[str]:
    seed = f"np.random.seed({number})"
    for piece in [piece for piece in pieces if piece.is_code][:1]:
        if not piece.folded or seed not in piece.source:
            yield f"{piece.place}: tag the set-up cell hide-input, and call {seed}"


def _setting_faults(pieces: list[Piece]) -> Iterator[str]:
    settings = [piece for piece in pieces if "setting" in piece.tags]
    if not settings:
        yield "no cell is tagged setting: tag one that holds name = value"
    for piece in settings:
        tries = piece.cell.metadata.get("try", [])
        tree = names.parse(piece.source)
        made = names.bindings(tree)
        if piece.folded or not made or not isinstance(tree.body[0], ast.Assign):
            yield f"{piece.place}: a setting is a visible cell that holds name = value"
        elif not (isinstance(tries, list) and 1 <= len(tries) <= MOST_TRIES):
            yield f'{piece.place}: list one or two other sources in its "try" metadata'
        elif any(names.bindings(names.parse(text)) != made for text in tries):
            yield f'{piece.place}: each "try" must set {", ".join(made)}, and no more'


def _closing_faults(notebook: NotebookNode) -> Iterator[str]:
    for heading, start in [("Summary", "- "), ("New terms", "- **")]:
        if not contents.section(notebook, heading).startswith(start):
            yield f"write a section ## {heading}, as a list that starts {start}"
    for term in new_terms(notebook):
        if term.section is None:
            yield f"New terms: put **{term.name}** in bold where the lesson defines it"


def _fold_faults(notebook: NotebookNode, pieces: list[Piece]) -> Iterator[str]:
    for home, group in groupby(pieces, lambda piece: piece.home):
        piece, source = next(group), notebook.cells[home].source
        if "hide-cell" in piece.tags:
            yield f"{piece.place}: put a solution's code in a fence inside its fold"
        if piece.is_code:
            continue
        folds = FOLD.findall(source)
        spaced = all(b.startswith("\n\n") and b.endswith("\n\n") for _, b in folds)
        if not spaced or len(folds) != source.count("<details"):
            yield (
                f"{piece.place}: write a fold as <details><summary>…</summary>, a "
                "blank line, its text, a blank line and </details>"
            )
        if CHECK_YOURSELF.removeprefix("> ") in source and not (
            source.startswith(CHECK_YOURSELF)
            and [label for label, _ in folds] == ["Answer"]
            and source.rstrip().endswith("</details>")
        ):
            yield (
                f"{piece.place}: give the question a cell of its own, which starts "
                f"{CHECK_YOURSELF} and ends with a fold labelled Answer"
            )


def caption(after: NotebookNode) -> str:
    """The caption that opens the cell after a figure, or "" if it has none."""
    first = COMMENT.sub("", after.source).partition("\n\n")[0].strip()
    return first if after.cell_type == "markdown" and CAPTION.fullmatch(first) else ""


def _lesson_faults(pieces: list[Piece]) -> Iterator[str]:
    for section, group in groupby(lesson(pieces), lambda piece: piece.section):
        parts = list(group)
        if section and not any(p.source.startswith(CHECK_YOURSELF) for p in parts):
            yield f"{parts[0].place}: end this section with a {CHECK_YOURSELF} cell"
    for piece, after in zip(lesson(pieces), pieces[1:], strict=False):
        if figures(piece.cell) and not is_explorer(piece) and not caption(after.cell):
            yield (
                f"{piece.place}: start the next cell with a caption, a paragraph "
                "*Figure: what to see.*"
            )


def _exercise_faults(notebook: NotebookNode, pieces: list[Piece]) -> Iterator[str]:
    groups = groupby(pieces, lambda piece: piece.exercise)
    exercises = [list(parts) for title, parts in groups if title]
    if len(exercises) < FEWEST_EXERCISES:
        yield (
            f"{len(exercises)} exercises: write {FEWEST_EXERCISES} or more under "
            "## Exercises, each headed like ### 1. Title"
        )
    for number, parts in enumerate(exercises, start=1):
        place = parts[0].place
        if not parts[0].exercise.startswith(f"{number}. "):
            yield f"{place}: head this exercise ### {number}. Title"
        answers = [piece for piece in parts if "answer" in piece.tags]
        if not answers:
            yield f"{place}: add an empty cell tagged answer, before the hint"
        for piece in answers:
            if piece.source.strip() != (empty := EMPTY_ANSWER[piece.cell.cell_type]):
                yield f"{piece.place}: an answer cell holds only {empty}"
        last = notebook.cells[parts[-1].home].source
        labels = [label for label, _ in FOLD.findall(last)]
        if labels != ["Hint", "Solution"] or FOLD.sub("", last).strip():
            yield (
                f"{place}: end the exercise with one cell that holds a Hint fold, a "
                "Solution fold and nothing else"
            )


def _claim_faults(pieces: list[Piece]) -> Iterator[str]:
    for piece in (piece for piece in pieces if not piece.is_code):
        for claim in CLAIM.findall(piece.source):
            nodes = list(ast.walk(names.parse(claim)))
            tests = [n for n in nodes if isinstance(n, ast.Compare | ast.BoolOp)]
            whole = [node.value for node in nodes if isinstance(node, ast.Expr)]
            if len(tests) != 1 or tests != whole or isinstance(tests[0], ast.BoolOp):
                yield f"{piece.place}: write one comparison to a claim: {claim}"
            elif len(claim) > LONGEST_CLAIM:
                yield (
                    f"{piece.place}: cut this claim to {LONGEST_CLAIM} characters, by "
                    f"naming its parts in a cell: {claim}"
                )


def _time_faults(pieces: list[Piece], number: int) -> Iterator[str]:
    time, opening = reading_time(pieces), pieces[0]
    if not (stated := PARAGRAPH.search(opening.source)):
        yield f"{opening.place}: add a paragraph that starts {LABEL}"
    elif stated[0] != time.paragraph():
        yield f"{opening.place}: the reading time is out of date: run make refresh"
    if len(time.sittings) > 1 + (number == CHAPTER_WITH_TWO_SITTINGS):
        last = [p for p in pieces if p.source.startswith(SECOND_SITTING)][-1]
        yield (
            f"{last.place}: only chapter {CHAPTER_WITH_TWO_SITTINGS} has a second "
            "sitting, and none has a third"
        )
    for sitting in time.sittings:
        if sitting > LONGEST_SITTING:
            yield (
                f"{opening.place}: a sitting takes {sitting:.1f} minutes: cut it to "
                f"{LONGEST_SITTING}, or make a section optional"
            )
