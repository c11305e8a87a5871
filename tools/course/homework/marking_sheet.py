"""The workbook in which a person marks: a tab for each written question, and Code.

A row belongs to one version of one student's answer. Grading again adds rows and
refreshes what it wrote itself, and never touches a column that a person types in.
"""

import math
import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

from openpyxl import Workbook, load_workbook
from openpyxl.cell import Cell
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet

from tools.course.homework.editions import HomeworkError, fingerprint, unused_path
from tools.course.homework.outline import Outline
from tools.course.homework.records import Record

SHEET = "marking.xlsx"
CODE, BY_HAND, CHANGE = "Code", "Code points by hand", "Change to the total"
COMMENT, NOTES, LINK, ROW_ID = "Comment to the student", "Notes", "Figures", "Row id"
HEADING_ROW = 3
WIDTHS = {"Student": 20, "Answer": 72, COMMENT: 26, LINK: 10, ROW_ID: 10}
TO_TYPE_IN, HEADING = (PatternFill("solid", fgColor=c) for c in ("FFF9DB", "E4ECF4"))
FONT = partial(Font, name="Calibri", size=11)
RULE = Side("thin", color="BBBBBB")
LINE_HEIGHT, TALLEST_ROW, LONGEST_TEXT = 15, 409, 32_000


@dataclass
class Tab:
    """`marks` gives the least and the most that may be typed under each heading."""

    name: str
    banners: tuple[str, str]
    shown: list[str]
    marks: dict[str, tuple[float, float]]

    @property
    def headings(self) -> list[str]:
        last = [NOTES] * (NOTES not in self.shown)
        return ["Student", LINK, *self.shown, *self.marks, COMMENT, *last, ROW_ID]

    def row_id(self, record: Record) -> str:
        work = record.answers.get(self.name, record.code_fingerprint)
        return f"{student_id(record)}-{fingerprint([work.encode()])}"

    def width(self, heading: str) -> int:
        return 60 if self.name == CODE and heading == NOTES else WIDTHS.get(heading, 20)


@dataclass
class Typed:
    """What a person typed in one row. A mark that is not there yet is None."""

    marks: list[float | None] = field(default_factory=list)
    comment: str = ""
    left_in_replaced_row: bool = False

    @property
    def anything(self) -> bool:
        return bool(self.comment) or any(mark is not None for mark in self.marks)


def student_id(record: Record) -> str:
    return "s" + fingerprint([record.sender.key.encode()])


def tabs(outline: Outline) -> Iterator[Tab]:
    edition = outline.edition
    for name in edition.written:
        question = outline.questions[name]
        marks = {
            f"{number}. {line} (0 to {points:g})": (0.0, points)
            for number, (line, points) in enumerate(question.rubric, 1)
        }
        prompt, model = question.prompt or name, question.model_answer
        banners = (prompt.replace("**", "").strip(), model.replace("**", ""))
        yield Tab(name, banners, ["Answer"], marks)
    most = sum(edition.code.values())
    banners = (
        f"The code is out of {most:g}. Where Code points is empty, open the student's "
        f"page, read the code, and fill in {BY_HAND}.",
        f"{BY_HAND} replaces the automatic mark. {CHANGE} is added at the end, such as "
        "-2 for late work. Both can stay empty.",
    )
    marks = {BY_HAND: (0, most), CHANGE: (-edition.points, edition.points)}
    yield Tab(CODE, banners, [NOTES, "Code points"], marks)


def put(cell: Cell, value: str | float | None) -> None:
    """Text stays text, even if it starts as a formula does."""
    cell.value = value[:LONGEST_TEXT] if isinstance(value, str) else value
    if isinstance(value, str):
        cell.data_type, cell.quotePrefix = "s", True
    cell.alignment = Alignment(horizontal="left", vertical="top", wrap_text=True)


def height(text: Any, width: int) -> int:
    lines = sum(
        math.ceil(len(line) / (width - 2)) or 1 for line in str(text).split("\n")
    )
    return min(LINE_HEIGHT * lines + 6, TALLEST_ROW)


def start_tab(workbook: Workbook, tab: Tab) -> None:
    sheet = workbook.create_sheet(tab.name)
    for column, heading in enumerate(tab.headings, 1):
        cell = sheet.cell(HEADING_ROW, column)
        put(cell, heading)
        cell.font, cell.fill = FONT(bold=heading not in tab.marks), HEADING
        cell.border = Border(right=RULE)
        sheet.column_dimensions[cell.column_letter].width = tab.width(heading)
        if heading in tab.marks:
            least, most = tab.marks[heading]
            rule = DataValidation("decimal", least, most, operator="between")
            rule.showErrorMessage, rule.error = True, f"Type {least:g} to {most:g}."
            rule.add(f"{cell.column_letter}{HEADING_ROW + 1}:{cell.column_letter}9999")
            sheet.add_data_validation(rule)
    tallest = max(height(heading, tab.width(heading)) for heading in tab.headings)
    sheet.row_dimensions[HEADING_ROW].height = tallest
    across = tab.headings[:5]
    for row, banner in enumerate(tab.banners, 1):
        put(sheet.cell(row, 1), banner)
        sheet.merge_cells(None, row, 1, row, len(across))
        sheet.row_dimensions[row].height = height(banner, sum(map(tab.width, across)))
    sheet.freeze_panes = f"A{HEADING_ROW + 1}"


def short(heading: str) -> str:
    """A rubric's line is known by its number, so that its words can be mended."""
    return re.sub(r"(?s)^(\d+\.) .*", r"\1", heading)


def columns_of(workbook: Workbook, tab: Tab) -> tuple[Worksheet, dict[str, int]]:
    """Columns are found by heading and rows by id, so a marker may sort or insert."""
    sheet = workbook[tab.name] if tab.name in workbook.sheetnames else None
    cells = sheet[HEADING_ROW] if sheet else []
    found = {short(str(cell.value)): cell.column for cell in cells}
    if absent := [heading for heading in tab.headings if short(heading) not in found]:
        raise HomeworkError(
            f"Row {HEADING_ROW} of tab {tab.name} in {SHEET} should have the heading "
            f"{absent[0]!r}. Put it back, or move the file away and grade again."
        )
    return sheet, {heading: found[short(heading)] for heading in tab.headings}


def rows_of(sheet: Worksheet, columns: dict[str, int]) -> dict[str, int]:
    rows = range(HEADING_ROW + 1, sheet.max_row + 1)
    ids = {row: sheet.cell(row, columns[ROW_ID]).value for row in rows}
    found = {str(row_id): row for row, row_id in ids.items() if row_id}
    if len(found) < sum(map(bool, ids.values())):
        raise HomeworkError(
            f"Tab {sheet.title} in {SHEET} has a row twice. Delete one."
        )
    return found


def replaced_rows(rows: dict[str, int], tab: Tab, record: Record) -> list[int]:
    return [
        row
        for row_id, row in rows.items()
        if row_id.startswith(student_id(record)) and row_id != tab.row_id(record)
    ]


def update_tab(workbook: Workbook, tab: Tab, records: list[Record]) -> None:
    sheet, columns = columns_of(workbook, tab)
    rows = rows_of(sheet, columns)
    for record in records:
        notes = list(record.notes) if tab.name == CODE else []
        if record.answers.get(tab.name) == "":
            notes.append("No answer found. Look at the notebook before giving 0")
        for old in replaced_rows(rows, tab, record):
            put(sheet.cell(old, columns[NOTES]), "Replaced: this row no longer counts")
            sheet.cell(old, columns["Student"]).font = FONT(strike=True)
            notes.append(f"Replaces row {old}")
        row = rows.get(tab.row_id(record), sheet.max_row + 1)
        values: dict[str, str | float | None] = {
            "Student": record.sender.name,
            LINK: "Open",
            "Answer": record.answers.get(tab.name),
            "Code points": sum(record.scores.values()) if record.scores else None,
            NOTES: "; ".join(notes),
            ROW_ID: tab.row_id(record),
        }
        written = [heading for heading in tab.headings if heading in values]
        for heading in written:
            put(sheet.cell(row, columns[heading]), values[heading] or None)
        if tab.name == CODE:  # 0 is a mark, and not an empty cell.
            put(sheet.cell(row, columns["Code points"]), values["Code points"])
        sheet.cell(row, columns["Student"]).font = FONT()
        sheet.cell(row, columns[ROW_ID]).font = FONT(color="767676", size=7)
        # Unlike a cell's own link, a formula stays with its row when a tab is sorted.
        link = sheet.cell(row, columns[LINK])
        link.value = f'=HYPERLINK("notebooks/{record.file_stem}.html","Open")'
        link.font, link.quotePrefix = FONT(color="0B57D0", underline="single"), False
        if tab.row_id(record) not in rows:
            heights = [height(values[key], tab.width(key)) for key in written[:-1]]
            sheet.row_dimensions[row].height = max(heights)
            for heading in tab.headings:
                cell = sheet.cell(row, columns[heading])
                cell.border = Border(bottom=RULE, right=RULE)
                if heading not in values:
                    put(cell, None)
                    cell.fill = TO_TYPE_IN


def open_sheet(marking: Path) -> Workbook:
    try:
        return load_workbook(marking / SHEET, rich_text=True)
    except (OSError, BadZipFile, KeyError) as error:
        raise HomeworkError(
            f"{marking / SHEET} cannot be read. Save it there as an .xlsx workbook."
        ) from error


def require_usable(marking: Path, outline: Outline) -> None:
    """A sheet that is open could hold unsaved marks, and would be saved over ours."""
    for lock in (marking / f"~${SHEET}", marking / f".~lock.{SHEET}#"):
        if lock.exists():
            raise HomeworkError(
                f"Save and close {marking / SHEET} first. If it is closed, "
                f"delete {lock}."
            )
    if (marking / SHEET).exists():
        workbook = open_sheet(marking)
        for tab in tabs(outline):
            rows_of(*columns_of(workbook, tab))


def update_sheet(marking: Path, outline: Outline, records: list[Record]) -> None:
    require_usable(marking, outline)
    if (marking / SHEET).exists():
        workbook = open_sheet(marking)
        (marking / "earlier").mkdir(exist_ok=True)
        shutil.copy(
            marking / SHEET, unused_path(marking / "earlier", "marking-{}.xlsx")
        )
    else:
        workbook = Workbook()
        workbook.remove(workbook.active)
        for tab in tabs(outline):
            start_tab(workbook, tab)
    for tab in tabs(outline):
        update_tab(workbook, tab, records)
    workbook.save(marking / "marking.part")
    (marking / "marking.part").replace(marking / SHEET)


def typed_in(
    sheet: Worksheet, columns: dict[str, int], row: int, tab: Tab, faults: list[str]
) -> Typed:
    typed = Typed(comment=str(sheet.cell(row, columns[COMMENT]).value or "").strip())
    for heading, (least, most) in tab.marks.items():
        cell = sheet.cell(row, columns[heading])
        mark = cell.value if str(cell.value).strip() else None
        in_range = type(mark) in (int, float) and least <= float(mark or 0) <= most
        if mark is not None and not in_range:
            faults.append(
                f"Tab {tab.name}, cell {cell.coordinate}: {mark!r} should be a plain "
                f"number from {least:g} to {most:g}."
            )
        typed.marks.append(mark)
    return typed


def read_marks(
    marking: Path, outline: Outline, records: list[Record]
) -> dict[str, dict[str, Typed]]:
    """What was typed for each student's current work, by her key and then by tab."""
    workbook = open_sheet(marking)
    marks: dict[str, dict[str, Typed]] = {record.sender.key: {} for record in records}
    faults: list[str] = []
    for tab in tabs(outline):
        sheet, columns = columns_of(workbook, tab)
        rows = rows_of(sheet, columns)
        for record in records:
            if (row := rows.get(tab.row_id(record))) is None:
                faults.append(
                    f"Tab {tab.name} has lost the row of {record.sender.name}. "
                    "Grade that submission again to put it back."
                )
                continue
            typed = typed_in(sheet, columns, row, tab, faults)
            typed.left_in_replaced_row = not typed.anything and any(
                typed_in(sheet, columns, old, tab, []).anything
                for old in replaced_rows(rows, tab, record)
            )
            marks[record.sender.key][tab.name] = typed
    if faults:
        raise HomeworkError("\n".join([f"Mend {marking / SHEET}:", *faults]))
    return marks
