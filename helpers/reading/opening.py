"""Open the reader's own file. docs/reading-files.md lists the forms it can take."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING
from zipfile import is_zipfile

from helpers._validation import nearest_first
from helpers.datasets import make_table
from helpers.reading.cells import typed_columns
from helpers.reading.layout import find_header, refuse_other_rows, split_columns
from helpers.reading.rows import MOST_BYTES, text_rows, within_limit, workbook_rows

if TYPE_CHECKING:
    from datascience import Table


def read_table(
    path: str | PathLike[str],
    *,
    decimal: str | None = None,
    sheet: str | None = None,
    header_line: int | None = None,
    keep_all_rows: bool = False,
) -> "Table":
    """Your own CSV, TSV or xlsx file, of up to 50 MB, as a Table.

    Start with the path alone. If the file could be read in two ways, the error names
    the line and the option that settles it: `decimal` ("." or ",") for a number such
    as 1,234, `sheet` for a workbook with several, `header_line` (counting from 1)
    for the column names, and `keep_all_rows` for data that looks like a total.

    >>> from pathlib import Path
    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     path = Path(folder, "kiosk.csv")
    ...     _ = path.write_text("Temp;Sales\\n1,5;20\\n2,5;45\\n")
    ...     kiosk = read_table(path)
    >>> kiosk.column("Temp").tolist()
    [1.5, 2.5]
    """
    from helpers.reading.text_table import TextTable

    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', not {decimal!r}.")
    file = _local_file(path)
    within_limit(file.stat().st_size, MOST_BYTES, "bytes")
    if is_zipfile(file):
        rows, point_is_usual = workbook_rows(file, sheet), True
    elif sheet is None:
        rows, separator = text_rows(file)
        point_is_usual = separator == ","
    else:
        raise ValueError(f"{file.name!r} is not a workbook, so leave out sheet.")
    if not rows:
        raise ValueError(f"{file.name!r} is empty. Check that it was saved.")
    if header_line is not None and header_line not in rows:
        raise ValueError(
            f"header_line is {header_line!r}, but no line of that number holds "
            "anything. Lines count from 1, as they do in a spreadsheet."
        )
    cells, lines = split_columns(rows, header_line or find_header(rows))
    columns = typed_columns(cells, lines, decimal, point_is_usual=point_is_usual)
    if not keep_all_rows:
        refuse_other_rows(rows, lines, columns)
    return make_table(columns, TextTable)


def _local_file(path: str | PathLike[str]) -> Path:
    if not isinstance(path, str | PathLike):
        raise ValueError("Give the file's name in quotes, as in read_table('my.csv').")
    if "://" in str(path):
        raise ValueError(
            f"{path!r} is a web address. Download the file, and give its name."
        )
    file = Path(path).expanduser()
    if file.is_file():
        return file
    folder = file.absolute().parent
    kinds = (".csv", ".tsv", ".txt", ".xlsx")
    others = [other.name for other in folder.glob("*") if other.suffix in kinds]
    there = f" It has {nearest_first(file.name, others):.200}." if others else ""
    raise ValueError(
        f"There is no file {file.name!r} in the folder {str(folder)!r}.{there} "
        "Check the name, or upload the file to that folder."
    )
