"""The CSV of grades."""

import csv
import re
from pathlib import Path

from tools.course.homework.editions import Edition, HomeworkError, unused_path
from tools.course.homework.records import Record

Row = dict[str, str | float]


def as_text(text: str) -> str:
    """Text on one line, which a spreadsheet will take for no formula and no number."""
    text = " ".join(text.split())
    return f"'{text}" if re.match(r"[=+\-@]|\d[\d\WeE]*$", text) else text


def make_row(record: Record, edition: Edition) -> Row:
    """Scores are blank, not 0, where nothing was graded: a person must decide."""
    graded = bool(record.scores)
    return {
        "Submission": as_text(record.submission),
        "Status": "graded" if graded else "not graded",
        "Code points": sum(record.scores.values()) if graded else "",
        "Out of": sum(edition.code.values()),
        **{question: record.scores.get(question, "") for question in edition.code},
        "Notes": as_text("; ".join(record.notes)),
        "Key": edition.label,
        **{
            f"{question} written answer ({points} points)": as_text(
                record.answers.get(question, "")
            )
            for question, points in edition.written.items()
        },
    }


def gradebook_path(wanted: Path | None, folder: Path) -> Path:
    """The path asked for, or else the next free one in the folder. Never one in use."""
    if wanted is None:
        return unused_path(folder, "grades-{}.csv")
    if wanted.exists():
        raise HomeworkError(
            f"{wanted} exists, and may hold marks that you entered. "
            "Choose another name, or move it away."
        )
    if not wanted.parent.is_dir():
        raise HomeworkError(f"There is no folder {wanted.parent} to write in.")
    return wanted


def write_gradebook(rows: list[Row], path: Path, encoding: str = "utf-8-sig") -> None:
    # The byte order mark makes Excel read accented names correctly.
    with path.open("x", encoding=encoding, errors="replace", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
