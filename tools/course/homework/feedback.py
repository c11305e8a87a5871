"""Add the typed marks to the automatic ones. Write the marks and feedback to upload."""

import argparse
import io
import re
import sys
import zipfile
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_notebook, new_output

from tools.course.homework.editions import (
    BUILT,
    HomeworkError,
    edition_folder,
    seed_in,
    unused_path,
)
from tools.course.homework.gradebook import Row, as_text, write_gradebook
from tools.course.homework.marking_sheet import read_marks
from tools.course.homework.outline import Outline
from tools.course.homework.records import (
    MARKING,
    RECORDS,
    ROSTER,
    label_of,
    load_records,
)
from tools.course.homework.rosters import Roster, number, read_roster, roll_call
from tools.course.homework.student_pages import render
from tools.course.homework.totals import Marks


def find_marking(options: argparse.Namespace) -> Path:
    if options.marking:
        found = list(options.marking.glob(RECORDS))
    else:
        seed = "*" if options.seed is None else options.seed
        pattern = f"seed-{seed}/{options.assignment}/{MARKING}/{RECORDS}"
        found = list(options.built.glob(pattern))
    if not found:
        raise HomeworkError(
            f"Nothing has been graded for {options.assignment!r}. Run make grade "
            "first, and give both commands the same ASSIGNMENT, SEED and MARKING."
        )
    if len(found) > 1:
        raise HomeworkError(
            "Several seeds have been graded. Say which, with SEED=2028."
        )
    return found[0].parent


def total_row(marks: Marks, outline: Outline) -> Row:
    """A student who is still being marked has no total."""
    waiting = marks.waiting_for
    points = {"Code": marks.code, **marks.written, "Change": marks.change}
    return {
        "Student": as_text(marks.record.sender.name),
        "Submission": as_text(marks.record.submission),
        "Total": "" if waiting else marks.total,
        "Out of": outline.edition.points,
        **{name: "" if waiting else value for name, value in points.items()},
        "Still to mark": ", ".join(waiting),
    }


def import_rows(
    roster: Roster, column: str, done: list[Marks], out_of: float
) -> tuple[list[Row], list[str]]:
    """The rows to import, and what to tell the instructor about them.

    Students with no total are left out, since an empty cell could erase a mark.
    """
    maximum = roster.maximum(column) or out_of
    rows, remarks = [], []
    if maximum != out_of:
        remarks.append(
            f"Totals out of {out_of:g} were scaled to be out of {maximum:g}."
        )
    for marks in done:
        if (student := roster.find(marks.record.sender)) is None:
            continue
        mark, before = round(marks.total * maximum / out_of, 2), student.row.get(column)
        if before == "EX":
            remarks.append(f"{student.name} is excused, and was left out.")
            continue
        if number(before or "") not in (None, mark):
            remarks.append(
                f"Importing changes {student.name} from {before} to {mark:g}."
            )
        if mark > maximum and roster.system == "Moodle":
            remarks.append(f"{student.name} is over the maximum, which Moodle ignores.")
        rows.append(roster.import_row(student, column, mark))
    return rows, remarks


def file_for_lms(marks: Marks, outline: Outline) -> tuple[str, bytes] | None:
    """Her feedback, named so that her system gives it to her."""
    sender = marks.record.sender
    values = {"marks": marks, "record": marks.record, "outline": outline}
    # Both systems find the numbers by splitting the name at its underscores.
    name = re.sub(r"[\W\d_]", "", sender.name)[:40] or "student"
    if sender.system == "Moodle":
        page = render("feedback", **values).encode()
        return f"{name}_{sender.id}_assignsubmission_file_feedback.html", page
    # Canvas shows the file under the name of her upload, so it must be of that type.
    stem = f"{name}_{sender.id}_{sender.upload}_feedback"
    if sender.file.lower().endswith(".zip"):
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w") as archive:
            archive.writestr("feedback.html", render("feedback", **values))
        return f"{stem}.zip", content.getvalue()
    if sender.file.lower().endswith(".ipynb"):
        shown = new_output(
            "display_data", {"text/html": render("feedback_body", **values)}
        )
        cell = new_code_cell("# Your feedback. Do not run this cell.", outputs=[shown])
        return f"{stem}.ipynb", nbformat.writes(new_notebook(cells=[cell])).encode()
    return None


def write_feedback(out: Path, done: list[Marks], outline: Outline) -> None:
    (out / "feedback").mkdir()
    for marks in done:
        record = marks.record
        page = render("feedback", marks=marks, record=record, outline=outline)
        (out / "feedback" / f"{record.file_stem}.html").write_text(page, "utf-8")
        if not record.sender.system:
            continue
        if file := file_for_lms(marks, outline):
            path = out / f"{record.sender.system.lower()}-feedback.zip"
            with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
                archive.writestr(*file)
        else:
            print(f"{record.sender.name} sent no notebook: attach that page yourself.")


def give_feedback(options: argparse.Namespace) -> None:
    marking = find_marking(options)
    label = label_of(marking)
    seed = seed_in(label, options.assignment)
    folder = edition_folder(options.built, options.assignment, seed or 0)
    if seed is None or not (folder / "edition.json").exists():
        raise HomeworkError(f"{marking} is for {label}, whose key is not at {folder}.")
    outline = Outline.load(folder)
    records = list(load_records(marking, outline.edition.label).values())
    typed = read_marks(marking, outline, records)
    everyone = [Marks(record, typed[record.sender.key]) for record in records]
    done = [marks for marks in everyone if not marks.waiting_for]

    rows: list[Row] = []
    remarks = [
        f"Still to mark for {marks.record.sender.name}: {', '.join(marks.waiting_for)}"
        for marks in everyone
        if marks.waiting_for
    ]
    if options.roster or (marking / ROSTER).exists():
        roster = read_roster(options.roster or marking / ROSTER)
        column = roster.column(options.column, options.assignment)
        rows, about_rows = import_rows(roster, column, done, outline.edition.points)
        remarks += about_rows + roll_call(roster, [each.sender for each in records])
    else:
        remarks.append("With no ROSTER, there is no file for a gradebook to import.")

    out = unused_path(marking, "return-{}")
    out.mkdir()
    write_gradebook([total_row(each, outline) for each in everyone], out / "totals.csv")
    write_feedback(out, done, outline)
    if rows:
        # No byte order mark: Canvas compares the first heading as it stands.
        write_gradebook(rows, out / f"{roster.system.lower()}-import.csv", "utf-8")
    for remark in remarks:
        print(remark)
    print(f"{len(done)} of {len(everyone)} are fully marked. Wrote, in {out}:")
    print(*sorted(f"  {path.name}" for path in out.iterdir()), sep="\n")


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("assignment", help="such as 01-residual-plots")
    add("--column", help="the assignment's title in Canvas")
    add("--roster", type=Path, help="default: the one that grading was given")
    add("--seed", type=int, help="the seed that you set")
    add("--marking", type=Path, help="the marking folder, if you chose your own")
    add("--built", type=Path, default=BUILT, help="where the keys are")
    try:
        give_feedback(parser.parse_args(arguments))
    except HomeworkError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
