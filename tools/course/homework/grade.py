"""Grade the code in a class's submissions, and lay out the rest for marking."""

import argparse
import sys
from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path

from tools.course.homework.editions import (
    BUILT,
    Edition,
    HomeworkError,
    Outcome,
    edition_folder,
    fingerprint,
    seed_in,
    source_path,
)
from tools.course.homework.gradebook import gradebook_path, make_row, write_gradebook
from tools.course.homework.marking_sheet import SHEET, require_usable, update_sheet
from tools.course.homework.notebook_cells import plain
from tools.course.homework.notebook_runs import in_parallel
from tools.course.homework.outline import Outline, answer_to
from tools.course.homework.records import (
    MARKING,
    ROSTER,
    Record,
    load_records,
    save_records,
)
from tools.course.homework.rosters import CANVAS, Roster, read_roster, roll_call
from tools.course.homework.sandbox import Limits, require_sandbox
from tools.course.homework.scoring import score
from tools.course.homework.student_pages import render
from tools.course.homework.submissions import Submission, one_each, read_submissions


def class_seed(submissions: list[Submission], assignment: str, built: Path) -> int:
    """The only seed that has been built, or else the one most submissions carry."""
    on_disk = list(built.glob(f"seed-*/{assignment}/edition.json"))
    if len(on_disk) == 1:
        labels = [Edition.load(on_disk[0].parent).label]
    else:
        labels = [submission.label for submission in submissions]
    seeds = Counter(seed_in(label, assignment) for label in labels)
    del seeds[None]
    leaders = [seed for seed in seeds if seeds[seed] == max(seeds.values())]
    if len(leaders) != 1 or leaders[0] is None:
        raise HomeworkError(
            f"The submissions do not settle which seed of {assignment} you set. "
            "Check the assignment's name, or give the seed: SEED=2028 with make, "
            "--seed 2028 without."
        )
    return leaders[0]


def refusal(submission: Submission, label: str) -> str:
    """Why this submission cannot be graded with this key, or ""."""
    if submission.problem:
        return submission.problem
    if not submission.label:
        return "Not the notebook handed out: it names no assignment"
    if submission.label != label:
        return f"Made for another key: {submission.label[:200]}"
    return ""


def grade_one(
    submission: Submission, outline: Outline, folder: Path, limits: Limits
) -> tuple[Record, str]:
    """What grading found, and the page that shows her notebook to the marker."""
    placed = list(outline.place(submission.cells))
    if reason := refusal(submission, outline.edition.label):
        outcome = Outcome(notes=[reason])
    else:
        try:
            outcome = score(placed, submission.data, outline, folder, limits)
        except Exception as error:  # No one notebook may stop the rest of the class.
            outcome = Outcome(notes=[f"otter failed on this notebook: {error!r:.200}"])
    answers = {name: answer_to(name, placed) for name in outline.questions}
    notes = outcome.notes + submission.notes
    blank = [name for name in outline.edition.written if not answers[name]]
    if blank and submission.cells:
        notes.append(f"No written answer found for {', '.join(blank)}")
    code = [cell.source for cell in submission.cells if cell.kind == "code"]
    record = Record(
        submission.name,
        submission.sender,
        outcome.scores,
        [plain(note) for note in notes],
        {name: list(map(plain, each)) for name, each in outcome.reasons.items()},
        answers,
        fingerprint(source.encode() for source in code),
    )
    return record, render("notebook", record=record, placed=placed, outline=outline)


def take_names_from(roster: Roster, submissions: list[Submission]) -> None:
    """Canvas's files carry only a squashed name, such as leeann."""
    found = [(each, roster.find(each.sender)) for each in submissions]
    if not any(student for _, student in found):
        raise HomeworkError(
            f"No submission belongs to anyone on this {roster.system} roster. Give the "
            f"zip as {roster.system} made it, for the same course, or leave out ROSTER."
        )
    for submission, student in found:
        if student:
            submission.sender = replace(submission.sender, name=student.name)


def key_folder(options: argparse.Namespace, submissions: list[Submission]) -> Path:
    assignment, seed = options.assignment, options.seed
    if seed is None:
        seed = class_seed(submissions, assignment, options.built)
    folder = edition_folder(options.built, assignment, seed)
    if not (folder / "edition.json").exists():
        raise HomeworkError(
            f"There is no key for {assignment} with seed {seed}. "
            f"Run make assignments SEED={seed} first."
        )
    return folder


def grade(options: argparse.Namespace) -> None:
    source_path(options.assignment)  # Refuses a name that is no assignment's.
    roster = read_roster(options.roster) if options.roster else None
    submissions = read_submissions(options.submissions, from_lms=bool(roster))
    if roster:
        take_names_from(roster, submissions)
    folder = key_folder(options, submissions)
    outline = Outline.load(folder)
    edition, marking = outline.edition, options.marking or folder / MARKING
    out = gradebook_path(options.out, folder)
    everyone = load_records(marking, edition.label)
    require_usable(marking, outline)
    limits = Limits(options.cell_seconds, options.megabytes, options.sandbox == "on")
    if limits.sandbox:
        require_sandbox()
    else:
        print("No sandbox: the students' code can use your files and network.")
    print(f"Key: {edition.label}")
    work = partial(grade_one, outline=outline, folder=folder, limits=limits)
    (marking / "notebooks").mkdir(parents=True, exist_ok=True)
    records = []
    for record, page in in_parallel(
        work, one_each(submissions, edition.label), "Grading"
    ):
        (marking / "notebooks" / f"{record.file_stem}.html").write_text(page, "utf-8")
        records.append(record)
    write_gradebook([make_row(record, edition) for record in records], out)
    everyone |= {record.sender.key: record for record in records}
    save_records(marking, edition.label, list(everyone.values()))
    update_sheet(marking, outline, list(everyone.values()))
    if roster:
        (marking / ROSTER).write_bytes(options.roster.read_bytes())
        for line in roll_call(roster, [each.sender for each in everyone.values()]):
            print(line)
    graded = sum(bool(record.scores) for record in records)
    noted = sum(bool(record.notes) for record in records)
    print(f"Graded {graded} of {len(records)}; {noted} with notes to read. Wrote {out}")
    print(f"Type your marks in {marking / SHEET}")
    column = ' COLUMN="its title in Canvas"' * bool(roster and roster.kind == CANVAS)
    print(f"Then run: make feedback ASSIGNMENT={options.assignment}{column}")


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("assignment", help="such as 01-residual-plots")
    add("submissions", type=Path, help="Canvas's or Moodle's zip, or a folder")
    add("--roster", type=Path, help="the gradebook export, or the grading worksheet")
    add("--marking", type=Path, help="where to mark (default: beside the key)")
    add("--out", type=Path, help="the CSV, which must not exist yet")
    add("--seed", type=int, help="the seed that you set")
    add("--built", type=Path, default=BUILT, help="where the keys are")
    add("--cell-seconds", type=int, default=Limits.cell_seconds, help="for each cell")
    add("--megabytes", type=int, default=Limits.megabytes, help="for each notebook")
    add(
        "--sandbox",
        choices=["on", "off"],
        default="on",
        help="off lets the students' code use your files and network",
    )
    options = parser.parse_args(arguments)
    if options.cell_seconds < 1:
        parser.error("--cell-seconds must be 1 or more")
    if options.megabytes < 1024:
        parser.error("--megabytes must be 1024 or more")
    try:
        grade(options)
    except HomeworkError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
