"""The paths, labels and records that building and grading share."""

import hashlib
import json
import re
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from itertools import count
from pathlib import Path

from nbformat import NotebookNode

from tools.contents import ROOT

SOURCES = ROOT / "assignments"
BUILT = ROOT / "_build" / "assignments"

# The tag of the cell that holds a written answer is this and the question's name.
ANSWER_TAG = "answer-to-"


class HomeworkError(ValueError):
    """A problem that the instructor can mend, shown without a traceback."""


def assignment_names() -> list[str]:
    return sorted(path.stem for path in SOURCES.glob("*.ipynb"))


def source_path(assignment: str) -> Path:
    if assignment not in assignment_names():
        raise HomeworkError(
            f"There is no assignment {assignment!r}. "
            f"Choose from: {', '.join(assignment_names())}."
        )
    return SOURCES / f"{assignment}.ipynb"


def edition_folder(built: Path, assignment: str, seed: int) -> Path:
    return built.resolve() / f"seed-{seed}" / assignment


def handout_name(assignment: str) -> str:
    """What a student's folder and notebook are called: never as a chapter is."""
    return f"homework-{assignment}" if assignment[0].isdigit() else assignment


def fingerprint(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(parts)).hexdigest()[:8]


def make_label(assignment: str, seed: int, data: str, questions: str) -> str:
    """The name that otter stamps on a notebook, and that its autograder insists on."""
    return f"{assignment}, seed {seed}, data {data}, questions {questions}"


def seed_in(label: str, assignment: str) -> int | None:
    """The seed in a label, or None if the label is not of this assignment."""
    match = re.match(rf"{re.escape(assignment)}, seed (\d{{1,99}}), data ", label)
    return int(match[1]) if match else None


def unused_path(folder: Path, pattern: str) -> Path:
    """The first free path in the folder, with 1, 2, 3... for the pattern's {}."""
    paths = (folder / pattern.format(number) for number in count(1))
    return next(path for path in paths if not path.exists())


@dataclass(frozen=True)
class Edition:
    """An edition's label, and the points for each code and each written question."""

    label: str
    code: dict[str, float]
    written: dict[str, float]

    @property
    def points(self) -> float:
        return sum(self.code.values()) + sum(self.written.values())

    def save(self, folder: Path) -> None:
        text = json.dumps(asdict(self), indent=2)
        (folder / "edition.json").write_text(text, encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> "Edition":
        return cls(**json.loads((folder / "edition.json").read_bytes()))


@dataclass
class Outcome:
    """Points by question (none if it could not be graded), and what went wrong.

    `notes` are for the marker. `reasons` tell the student why a question lost points.
    """

    scores: dict[str, float] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    executed: NotebookNode | None = None
    passed_every_check: bool = False
    reasons: dict[str, list[str]] = field(default_factory=dict)
