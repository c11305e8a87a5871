"""Open the reader's own file. docs/helpers.md lists the forms it can take."""

import re
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING
from unicodedata import normalize

import numpy as np
from bs4 import UnicodeDammit
from numpy.typing import ArrayLike
from pandas import to_numeric

from helpers._validation import column, nearest_first
from helpers.datasets import make_table
from helpers.reading import parsing, stray_rows, table_layout, workbooks

if TYPE_CHECKING:
    from datascience import Table

_NOT_TABLES = {
    rb"\x1f\x8b": "a gzip archive. Unpack it, and read the file inside.",
    rb"(?i)\W*<(!doctype|html|table)": "a web page. Use its link to download the data.",
    rb'%PDF|[\s\[]*\{\s*"': "a PDF or JSON. Look for the same data as CSV or xlsx.",
}


def read_table(
    path: str | PathLike[str],
    *,
    dates: str | None = None,
    day_first: bool | None = None,
    missing: ArrayLike | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
    header_line: int | None = None,
    skip_lines: ArrayLike = (),
    keep_all_rows: bool = False,
) -> "Table":
    """Your own CSV, TSV, xlsx, xls or ods file, of up to 50 MB, as a Table.

    Start with the file's name alone. If the file could be read in two ways, the error
    names the option to add. `dates="Date"` adds a column "Date (days)", which counts
    from the earliest date. `missing=-999` names your mark for a missing value. If the
    letters come out wrong, name the file's `encoding`, such as "windows-1251".

    >>> read_table("data/dugong.csv").num_rows
    27
    """
    from helpers.reading.text_table import TextTable  # It imports datascience.

    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', not {decimal!r}.")
    data, skip = _file_bytes(path), set(map(int, np.ravel(skip_lines)))
    codes = np.ravel([] if missing is None else missing).astype(str)
    # xlsx and ods are zip archives, and xls is a Microsoft compound file.
    is_book = data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))
    if sheet is not None and not is_book:
        raise ValueError("The file is not a workbook, so leave out sheet.")
    text = workbooks.sheet_as_csv(data, sheet) if is_book else _decode(data, encoding)
    # Text that looks the same must be the same, or one group would become two.
    text = normalize("NFC", text).replace("\xa0", " ") + "\n"
    sep = parsing.SHEET_SEP if is_book else table_layout.find_separator(text)
    names, rows, lines = table_layout.find_table(text, sep, header_line, skip)
    frame, proven = parsing.parse_cells(rows, len(names), sep, decimal)
    frame = table_layout.name_columns(frame.set_axis(lines), names)
    frame = frame.mask(frame.isin(codes), "") if codes.size else frame
    parsing.convert(frame, proven, sep, decimal)
    frame = frame.mask(frame.isin(to_numeric(codes, "coerce"))) if codes.size else frame
    if not keep_all_rows:
        stray_rows.refuse(frame, text, sep, skip)
    if dates is not None:
        column(frame, dates)  # It lists the choices if the name is misspelt.
        frame[f"{dates} (days)"] = parsing.days_since_first(frame[dates], day_first)
    return make_table({k: v.to_numpy(copy=True) for k, v in frame.items()}, TextTable)


def _file_bytes(path: str | PathLike[str]) -> bytes:
    if not isinstance(path, str | PathLike):
        raise ValueError("Give the file's name in quotes, as in read_table('my.csv').")
    if "://" in str(path):
        raise ValueError(f"{path!r} is a web address. Download the file first.")
    if not (file := Path(path).expanduser().absolute()).is_file():
        others = nearest_first(file.name, [f.name for f in file.parent.glob("*.*")])
        raise ValueError(
            f"There is no file {file.name!r} in the folder {str(file.parent)!r}. It "
            f"has {others or 'no files':.200}. Check the name, or upload it there."
        )
    table_layout.within_limit(file.stat().st_size, "bytes")
    return file.read_bytes()


def _decode(data: bytes, encoding: str | None) -> str:
    for signature, kind in _NOT_TABLES.items():
        if re.match(signature, data[:1000]):
            raise ValueError(f"The file is not a table but {kind}")
    tried = [encoding.lower()] if encoding else ["utf-8", "cp1252"]
    decoded = UnicodeDammit(data or b"\n", user_encodings=tried)
    text, used = decoded.unicode_markup or "", str(decoded.original_encoding)
    if "\0" in text or not used.startswith((*tried, "utf")):
        fix = "Name its encoding, or use a spreadsheet to save it as CSV UTF-8."
        raise ValueError(f"The file is not text in {' or '.join(tried)}. {fix}")
    # Excel's hint is blanked, not removed, so that lines keep their numbers.
    text = text[len("sep=;") :] if re.match(r"sep=[^\r\n]", text) else text
    return text.replace("\r\n", "\n").replace("\r", "\n")
