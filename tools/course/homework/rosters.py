"""A class list from Canvas or Moodle, and the file of marks that each imports.

The rules come from Canvas's lib/gradebook_importer.rb and gradebook_exporter.rb, and
Moodle's mod/assign/feedback/offline, mod/assign/gradingtable.php and grade/export.
"""

import csv
import io
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from tools.course.homework.editions import HomeworkError
from tools.course.homework.gradebook import Row, as_text
from tools.course.homework.lms_downloads import Sender
from tools.course.homework.notebook_cells import plain

CANVAS, WORKSHEET, GRADEBOOK = "Canvas", "Moodle worksheet", "Moodle gradebook"
HEADINGS = {
    CANVAS: {"ID", "Section"},
    WORKSHEET: {"Identifier", "Grade", "Last modified (grade)"},
    GRADEBOOK: {"First name", "Email address"},
}
NAMES = ["Student", "Full name", "FirstName", "LastName"]
NAMES += ["First name", "Last name", "Surname"]


def letters(name: str) -> str:
    """What is left of a name after Moodle has made a folder's name of it."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name)).casefold()


def number(text: str) -> float | None:
    """A mark as either system writes it, with a decimal point or a decimal comma."""
    found = re.fullmatch(r"(-?\d[\d.,]*?)(?:[.,](\d+))?", text.strip())
    return float(f"{re.sub('[.,]', '', found[1])}.{found[2] or 0}") if found else None


@dataclass(frozen=True)
class Student:
    name: str
    id: str
    row: dict[str, str]


@dataclass
class Roster:
    """`maximums` is Canvas's row of points possible."""

    kind: str
    headings: list[str]
    students: list[Student]
    maximums: dict[str, str]

    @property
    def system(self) -> str:
        return self.kind.split()[0]

    def find(self, sender: Sender) -> Student | None:
        """The one student that the sender can be. Namesakes are never guessed at."""
        if sender.system != self.system:
            return None
        if self.kind == GRADEBOOK:  # It lacks the number that is in the folders' names.
            found = [
                s for s in self.students if letters(s.name) == letters(sender.name)
            ]
        else:
            found = [student for student in self.students if student.id == sender.id]
        return found[0] if len(found) == 1 else None

    def column(self, wanted: str | None, assignment: str) -> str:
        """The heading that the marks go under."""
        if self.kind == WORKSHEET:
            return "Grade"
        if self.kind == GRADEBOOK:  # Moodle asks which grade item a column is for.
            return wanted or assignment
        titles = {
            heading: found[1]
            for heading in self.headings
            if (found := re.fullmatch(r"(.*) \(\d+\)", heading))
            and "read only" not in self.maximums.get(heading, "")
        }
        fits = [heading for heading in titles if wanted in (heading, titles[heading])]
        if len(fits) != 1:
            raise HomeworkError(
                'Say which Canvas assignment this is, with COLUMN="its title" '
                f"(--column without make). The roster has: {', '.join(titles)}."
            )
        return fits[0]

    def maximum(self, column: str) -> float | None:
        """What the assignment is out of there, if the roster says."""
        if self.kind != WORKSHEET:
            return number(self.maximums.get(column, ""))
        row = {key.casefold(): text for key, text in self.students[0].row.items()}
        if "maximum grade" not in row:
            raise HomeworkError(
                "This Moodle assignment is marked on a scale. Set its grade type to "
                "Point, and download the grading worksheet again."
            )
        return number(row["maximum grade"])

    def import_row(self, student: Student, column: str, mark: float) -> Row:
        """Who she is, and her mark. Other columns are left out, and so unchanged."""
        if self.kind == CANVAS:
            kept = self.headings[: self.headings.index("Section") + 1]
        else:
            known = [*NAMES, "ID number", *HEADINGS[self.kind]]
            kept = [heading for heading in self.headings if heading in known]
        row: Row = {
            key: as_text(student.row[key]) if key in NAMES else student.row[key]
            for key in kept
        }
        return row | {column: f"{mark:g}"}


def student_in(row: dict[str, str], kind: str) -> Student | None:
    """None for Canvas's rows of settings, and for its built-in test student."""
    name = plain(" ".join(row[key] for key in NAMES if key in row))
    if kind == CANVAS:
        real = row["ID"].isdigit() and name not in ("Student, Test", "Test Student")
        return Student(name, row["ID"], row) if real else None
    if kind == WORKSHEET:
        participant = re.sub(r"\D", "", row["Identifier"])
        return Student(name or row["Identifier"], participant, row)
    return Student(name, row["Email address"], row)


def read_roster(path: Path) -> Roster:
    try:
        text = path.read_text(encoding="utf-8-sig")
    except (OSError, UnicodeDecodeError) as error:
        raise HomeworkError(
            f"{path} cannot be read. Give the CSV file just as you downloaded it."
        ) from error
    # Both systems let the user choose what separates the columns.
    separator = max(",;\t", key=text.partition("\n")[0].count)
    csv.field_size_limit(max(len(text), csv.field_size_limit()))
    reader = csv.DictReader(io.StringIO(text), delimiter=separator, restval="")
    headings = list(reader.fieldnames or [])
    kind = next((kind for kind in HEADINGS if HEADINGS[kind] <= set(headings)), None)
    if kind is None:
        raise HomeworkError(
            f"{path} is not a Canvas gradebook export, a Moodle grading worksheet or "
            "a Moodle gradebook export. Download one as CSV, with the site in English."
        )
    if kind == WORKSHEET and "Group" in headings:
        raise HomeworkError(
            "This Moodle assignment takes group submissions, which cannot be matched "
            "to students. Leave out ROSTER, and enter each group's total in Moodle."
        )
    rows = list(reader)
    students = [student for row in rows if (student := student_in(row, kind))]
    if not students:
        raise HomeworkError(f"{path} lists no students.")
    maximums = [row for row in rows if "Points Possible" in row[headings[0]]]
    return Roster(kind, headings, students, maximums[0] if maximums else {})


def roll_call(roster: Roster, senders: list[Sender]) -> list[str]:
    """A line for each student who sent nothing, and each sender who is not listed."""
    found = [roster.find(sender) for sender in senders]
    missing = [
        f"Missing: {student.name} ({student.id})"
        for student in roster.students
        if student not in found
    ]
    return missing + [
        f"Fits no one student on the roster, so enter this mark yourself: {sender.name}"
        for sender, student in zip(senders, found, strict=True)
        if student is None
    ]
