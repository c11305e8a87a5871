"""An edition's questions, read from its key, and where a student answered each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from tools.contents import read
from tools.course.homework.editions import ANSWER_TAG, Edition
from tools.course.homework.notebook_cells import Cell, cells_of

BEGIN, END = "<!-- BEGIN QUESTION -->", "<!-- END QUESTION -->"
POINTS = re.compile(r"^_Points:_ .*", re.MULTILINE)
CHECK = re.compile(r"""^([ \t]*)grader\.check\(["']([\w-]+)["']\)""", re.MULTILINE)
PLACEHOLDER = re.compile(r"_?Type your answer here, replacing this text\._?")
ANSWER_CELL, SOLUTION_CELL = "otter_answer_cell", "otter_assign_solution_cell"
RECOGNISED_BY = 80  # characters at the start of a cell


def without_markers(source: str) -> str:
    return source.replace(BEGIN, "").replace(END, "").strip()


def squeezed(source: str) -> str:
    return "".join(without_markers(source).split())


@dataclass
class Question:
    name: str
    points: float
    prompt: str = ""
    solution: str = ""

    @property
    def model_answer(self) -> str:
        if len(self.rubric) == 1:
            return self.solution.strip()
        return self.solution.partition("**Rubric")[0].strip()

    @property
    def rubric(self) -> list[tuple[str, float]]:
        """Each thing to mark and its points: one a line, or else the whole answer."""
        listed = self.solution.partition("**Rubric")[2].split("\n- ")[1:]
        if len(listed) != self.points:
            return [("The answer as a whole.", self.points)]
        return [(" ".join(line.split()), 1) for line in listed]


@dataclass
class Placed:
    """A student's cell, the question it is under, and what she wrote in it."""

    cell: Cell
    question: str
    own_text: str


@dataclass
class Outline:
    """`given` holds the cells that were handed out, each with its question or ""."""

    edition: Edition
    questions: dict[str, Question]
    given: list[tuple[Cell, str]] = field(default_factory=list)

    @property
    def title(self) -> str:
        heading = self.given[0][0].source if self.given else self.edition.label
        return heading.partition("\n")[0].removeprefix("# ")

    @classmethod
    def load(cls, folder: Path) -> "Outline":
        edition = Edition.load(folder)
        points = edition.code | edition.written
        outline = cls(edition, {name: Question(name, points[name]) for name in points})
        key = folder / "autograder" / f"{folder.name}.ipynb"
        if key.exists():  # Without it, only tags and checks show where answers are.
            outline.read_key(cells_of(read(key)))
        return outline

    def read_key(self, cells: list[Cell]) -> None:
        code, written, name = iter(self.edition.code), iter(self.edition.written), ""
        order = []
        for cell in cells:
            cell.outputs = []
            if cell.kind == "markdown" and SOLUTION_CELL in cell.tags:
                self.questions[name].solution += cell.source + "\n\n"
                continue
            if END in cell.source:
                name = ""
            if BEGIN in cell.source:
                name = next(written)
            elif POINTS.search(cell.source) and name not in self.edition.written:
                name = next(code)
            # The cell that only ends a question is invisible, so she may write past it.
            if ANSWER_CELL in cell.tags or not squeezed(cell.source):
                continue
            self.given.append((cell, name))
            if name and cell.kind == "markdown":
                order.append(name)
                prompt = POINTS.sub("", without_markers(cell.source))
                self.questions[name].prompt += prompt
            if CHECK.match(cell.source):
                name = ""
        self.questions = {name: self.questions[name] for name in order} | self.questions

    def recognise(self, cell: Cell, position: int) -> int | None:
        """Which given cell this is. Some editors change ids, so text counts too."""
        text = squeezed(cell.source.rpartition(END)[2])
        for index, (given, _) in enumerate(self.given):
            if cell.id and cell.id == given.id:
                return index
        # Code from higher up is a copy that she made for her answer.
        for index in [*range(position + 1, len(self.given)), *range(position + 1)]:
            given = self.given[index][0]
            could_be = given.kind == "markdown" or index > position
            start = squeezed(given.source)[:RECOGNISED_BY]
            if could_be and cell.kind == given.kind and text.startswith(start):
                return index
        return None

    def place(self, cells: list[Cell]) -> Iterator[Placed]:
        """A question runs from its prompt to the next given cell outside it."""
        tags = {ANSWER_TAG + name: name for name in self.edition.written}
        name, position = "", -1
        for cell in cells:
            text = cell.source
            if tagged := [tags[tag] for tag in cell.tags if tag in tags]:
                name = tagged[0]
            elif not self.given:
                name = ""
            elif (index := self.recognise(cell, position)) is not None:
                above, ends, below = text.partition(END)
                if ends and above.strip():
                    yield Placed(Cell("markdown", above), name, above.strip())
                    text = below
                position, (given, name) = index, self.given[index]
                supplied = set(map(squeezed, given.source.splitlines()))
                lines = text.splitlines()
                if given.kind == "markdown" or SOLUTION_CELL not in given.tags:
                    lines = [line for line in lines if squeezed(line) not in supplied]
                text = "\n".join(lines)
            yield Placed(cell, name, PLACEHOLDER.sub("", without_markers(text)).strip())


def answer_to(question: str, placed: list[Placed]) -> str:
    """Everything that the student put under the question."""
    parts = [each.own_text for each in placed if each.question == question]
    return "\n\n".join(filter(None, parts))
