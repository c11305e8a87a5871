"""Turn a sheet of an xlsx, xls or ods workbook into CSV text, with python-calamine."""

import io
import re
from contextlib import suppress
from zipfile import BadZipFile, ZipFile

import pandas as pd
from python_calamine import CalamineError, SheetVisibleEnum, load_workbook

from helpers.reading.parsing import SHEET_SEP
from helpers.reading.table_layout import within_limit

# calamine would give a formula with no stored value as an empty cell.
_FORMULA = rb'<c r="(\w+)"(?![^>]*"str")[^>]*><f>[^<]*</f>(<v ?/>|<v></v>)?</c>'
_SAVE = "Open a workbook in a spreadsheet, and save it again."


def sheet_as_csv(data: bytes, sheet: str | None) -> str:
    """The named sheet, or else the only visible one with data."""
    with suppress(BadZipFile), ZipFile(io.BytesIO(data)) as parts:
        within_limit(sum(p.file_size for p in parts.infolist()), "bytes once unpacked")
    try:
        number, rows = _choose_sheet(data, sheet)
    except CalamineError as error:
        problem = "is a zip archive, which you must unpack, or a workbook with a fault"
        raise ValueError(f"The file {problem} ({error}). {_SAVE}") from None
    with suppress(BadZipFile, KeyError), ZipFile(io.BytesIO(data)) as parts:
        xml = parts.read(f"xl/worksheets/sheet{number}.xml")
        if b"<f>" in xml and (cell := re.search(_FORMULA, xml)):
            raise ValueError(f"The formula in {cell[1].decode()} has no value. {_SAVE}")
    cells = pd.DataFrame([[*map(_as_text, row)] for row in rows], dtype=object)
    return cells.to_csv(sep=SHEET_SEP, header=False, index=False, lineterminator="\n")


def _choose_sheet(data: bytes, wanted: str | None) -> tuple[int, list]:
    book, found = load_workbook(io.BytesIO(data)), {}
    for n, about in enumerate(book.sheets_metadata, 1):
        shown = about.visible == SheetVisibleEnum.Visible
        if about.name == wanted or (shown and wanted not in book.sheet_names):
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
            within_limit(sheet.total_height * (sheet.total_width + 1), "cells")
            rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            # A sheet of notes has no number, and one piece of text to a row.
            is_data = (len(r) - r.count("") > 1 or float in map(type, r) for r in rows)
            if about.name == wanted or any(is_data) or len(book.sheet_names) == 1:
                found[about.name] = n, rows
    if len(found) > 1 or wanted not in (None, *found):
        choices = " or ".join(f"sheet={name!r}" for name in found)
        raise ValueError(f"Say which sheet holds your data, by adding {choices}.")
    return next(iter(found.values()), (0, []))


def _as_text(cell: object) -> str:
    if isinstance(cell, float):
        # 1.125 might be taken for 1125, but 1.1250 can be read in only one way.
        text = repr(cell).removesuffix(".0" if abs(cell) < 1e15 else "")
        return text + "0" if text[-4:-3] == "." else text
    # An error such as #DIV/0! has a value. A line break would shift the line numbers.
    text = " ".join(str(getattr(cell, "value", cell)).splitlines())
    return text.removesuffix(" 00:00:00")
