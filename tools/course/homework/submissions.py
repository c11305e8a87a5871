"""Read each student's submission, or say why it cannot be read."""

import re
import warnings
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

import nbformat

from tools.course.homework.editions import HomeworkError
from tools.course.homework.lms_downloads import (
    MAX_MEGABYTES,
    Sender,
    Upload,
    opened,
    sender_of,
    uploads_in,
)
from tools.course.homework.notebook_cells import Cell, cells_of, plain
from tools.course.homework.outline import PLACEHOLDER

DATA_NAME = re.compile(
    r"[^:]{1,80}\.(csv|tsv|txt|dat|json|html?|xlsx|xlsm|xls|ods)", re.IGNORECASE
)
# The label is in the opening's text too, for editors that drop a notebook's metadata.
LABEL = re.compile(r"<!-- Edition: (.{1,200}?) -->")
UNFILLED = re.compile(r"(^|=|return) *\.\.\. *$", re.MULTILINE)


@dataclass
class Submission:
    """A notebook's cells and label, or else the problem that stops its grading."""

    name: str
    sender: Sender
    cells: list[Cell] = field(default_factory=list)
    label: str = ""
    problem: str = ""
    data: dict[str, bytes] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @property
    def unanswered(self) -> int:
        text = "\n".join(cell.source for cell in self.cells)
        return len(UNFILLED.findall(text)) + len(PLACEHOLDER.findall(text))


def read_submission(upload: Upload, sender: Sender) -> Submission:
    try:
        content = upload.content()
    except ValueError as error:
        return Submission(upload.path, sender, problem=str(error))
    try:
        with warnings.catch_warnings(action="ignore"):  # About cells without ids.
            notebook = nbformat.reads(content.decode("utf-8-sig"), as_version=4)
        cells = cells_of(notebook)
        label = plain(notebook.metadata.get("otter", {}).get("assignment_name", ""))
    except Exception as error:  # nbformat fails in many ways on what is not its own.
        problem = f"Not a notebook ({type(error).__name__})"
        return Submission(upload.path, sender, problem=problem)
    if not any(cell.source.strip() for cell in cells):
        return Submission(upload.path, sender, problem="The notebook is empty")
    in_text = LABEL.findall("".join(cell.source for cell in cells))
    return Submission(upload.path, sender, cells, label or "".join(in_text[:1]))


def data_files(files: list[tuple[Upload, Sender]]) -> dict[str, bytes]:
    """Her data files by name, as many as fit. Her own code files are never run."""
    data, room = {}, MAX_MEGABYTES * 1e6
    for upload, sender in files:
        own_name = sender.file if upload.path.endswith(sender.file) else ""
        name = PurePosixPath(own_name or upload.path).name
        if DATA_NAME.fullmatch(name) and upload.size <= room:
            with suppress(ValueError):
                data[name] = upload.content()
                room -= upload.size
    if any(sender.system == "Canvas" for _, sender in files):
        # Canvas renames data.csv to data-1.csv when it is handed in a second time.
        data = {re.sub(r"-\d+(?=\.\w+$)", "", name): data[name] for name in data} | data
    return data


def read_student(sent: list[tuple[Upload, Sender]]) -> list[Submission]:
    """A submission for each notebook that a student sent, or else her problem."""
    files, failures = [], []
    for upload, sender in sent:
        try:
            inside = opened(upload) if upload.suffix == ".zip" else [upload]
            files += [(each, sender) for each in inside]
        except ValueError as error:
            failures.append(Submission(upload.path, sender, problem=str(error)))
    notebooks = [pair for pair in files if ".ipynb" in pair[0].path.lower()[-11:]]
    first, sender = sent[0]
    if not notebooks and [upload for upload, _ in files] == [first]:
        alone = sender.system or first.path.endswith(sender.name)
        notebooks = files if alone else []  # It may be a notebook under another name.
    found = [read_submission(*pair) for pair in notebooks]
    data = data_files(files)
    for submission in found:
        submission.data = data
        submission.notes = [f"{each.name}: {each.problem}" for each in failures]
    name = first.path if sender.system else sender.name
    return found or failures or [Submission(name, sender, problem="Holds no notebook")]


def read_submissions(source: Path, *, from_lms: bool = False) -> list[Submission]:
    """Every notebook in a folder or zip, and a problem for whoever sent none.

    Canvas's names look like many others, so in a folder they count only `from_lms`.
    """
    systems = {"Moodle", "Canvas"} if from_lms or source.is_file() else {"Moodle"}
    students = defaultdict(list)
    uploads = uploads_in(source)
    # Zipping a folder of submissions puts that folder's name before them all.
    tops = {upload.path[: upload.path.find("/") + 1] for upload in uploads}
    wrapper = tops.pop() if len(tops) == 1 and source.is_file() else ""
    for upload in uploads:
        sender = sender_of(upload.path)
        if not sender or sender.system not in systems:
            top = upload.path.removeprefix(wrapper).partition("/")[0]
            sender = Sender(upload.path if upload.suffix == ".zip" else top)
        students[sender.key].append((upload, sender))
    if not students:
        raise HomeworkError(f"There are no submissions in {source}.")
    submissions = [each for sent in students.values() for each in read_student(sent)]
    for each in submissions:
        # A plain folder may hold a whole section, so there each notebook stands alone.
        if not each.sender.system and not each.sender.name.lower().endswith(".zip"):
            each.sender = Sender(each.name)
    return submissions


def one_each(submissions: list[Submission], label: str) -> list[Submission]:
    """Each student's notebook for this key: the most complete, and then the latest."""
    students = defaultdict(list)
    for submission in submissions:
        students[submission.sender.key].append(submission)
    chosen = []
    for sent in students.values():
        *others, best = sorted(
            sent,
            key=lambda s: (
                s.label == label,
                bool(s.cells),
                -s.unanswered,
                s.sender.upload,
            ),
        )
        if others:
            names = ", ".join(other.name for other in others)
            best.notes.append(f"Also handed in, and not graded: {names}")
        if best.sender.late:
            best.notes.append("Late")
        chosen.append(best)
    return sorted(chosen, key=lambda submission: submission.name)
