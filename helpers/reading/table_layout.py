"""Find the separator, the header and the lines of data in a file's text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise

import pandas as pd

from helpers.reading.parsing import FIRST_ROWS, is_number

LIMITS = {"bytes": 50_000_000, "bytes once unpacked": 100_000_000, "cells": 3_000_000}


def within_limit(size: int, unit: str) -> None:
    """Refuse a file that would take too long or too much memory to read."""
    if size > LIMITS[unit]:
        fix = "Read it with pandas: the other helpers accept a DataFrame."
        raise ValueError(f"The file holds more than {LIMITS[unit]:,} {unit}. {fix}")


def quote_line(line: int, cells: list[str]) -> str:
    return f"Line {line}, {' | '.join(cells).strip(' |')[:60]!r},"


def find_separator(text: str) -> str:
    """The character that splits most of the first rows into equally many cells."""
    lines = re.sub(r'\A(#.*\n)+|"[^"]*"', "", text[:100_000]).split("\n")[:FIRST_ROWS]
    counts = {s: Counter(line.count(s) for line in lines if s in line) for s in "\t;|,"}
    # A comma comes last, and loses a tie, because it may be a decimal mark.
    return max(counts, key=lambda s: (max([0, *counts[s].values()]), -len(counts[s])))


def find_table(text: str, sep: str, header: int | None, skip: set[int]) -> tuple:
    """The column names, the rows of data, and the line on which each row starts."""
    within_limit(text.count(sep) + text.count("\n"), "cells")
    records = _records((line[0] for line in re.finditer(".*\n", text)), sep, 1)
    rows = ((n, list(map(str.strip, row))) for n, _, row in records if n not in skip)
    head = dict(islice((r for r in rows if any(r[1])), FIRST_ROWS + int(header or 0)))
    if not head:
        raise ValueError("The file is empty. Check that it was saved.")
    if (header := _find_header(head) if header is None else int(header)) not in head:
        raise ValueError(f"Line {header} is empty. In header_line, lines count from 1.")
    names, below = head[header], [line for line in head if line > header]
    if not below:
        raise ValueError(f"{quote_line(header, names)} has no rows of data under it.")
    if all(len(head[n]) == 1 < len(head[n][0].split()) for n in [header, *below]):
        raise ValueError(f"Line {below[0]} has only spaces between cells. Use commas.")
    # Either the header or the rows may end in empty cells.
    named = max(place for place, name in enumerate(names, 1) if name)
    width = max(named, min(len(head[line]) for line in below))
    end = text.index("\n", len(text.rstrip(sep + "\n ")))
    body = text[: end + 1].split("\n", below[0] - 1)[-1]
    names = [" ".join(name.split()) for name in names] + [""] * (width - len(names))
    return names, *_data_rows(body, below[0], sep, {width, len(names)}, skip)


def _find_header(rows: dict[int, list[str]]) -> int:
    width = sorted(len(row) - row.count("") for row in rows.values())[len(rows) // 2]
    fewest = max(width // 2 + 1, min(2, max(map(len, rows.values()))))
    for (line, cells), (_, below) in pairwise(rows.items()):
        # pandas and R leave the name of the first column blank.
        names = len(cells) - cells.count("") + (not cells[0] and all(cells[1:]))
        # "# of rooms" is a name, not a comment, if it stands straight above the data.
        on_data = len(below) == len(cells) and any(map(is_number, below))
        if names >= fewest and (on_data or not cells[0].startswith("#")):
            if number := next(filter(is_number, cells), None):
                raise ValueError(
                    f"{quote_line(line, cells)} should name the columns, but "
                    f"{number!r} is a number. Put a line of names above the data. If "
                    f"the file has one, say where, as in header_line={line}."
                )
            return line
    return min(rows)


def _records(lines: Iterable[str], sep: str, first: int) -> Iterator[tuple]:
    """Each row's first line, the line after its last, and its cells."""
    reader = csv.reader(lines, delimiter=sep, skipinitialspace=True, strict=True)
    n = first
    try:
        for cells in reader:
            yield n, (n := first + reader.line_num), cells
    except csv.Error:
        raise ValueError(f"Line {n} has a stray or missing quotation mark.") from None


def _data_rows(body: str, first: int, sep: str, widths: set, skip: set) -> tuple:
    # pandas would pad a short row. Most files have none, as their separators show.
    data, count = body.encode(), body.count("\n")
    others = bytes(set(range(256)) - set(f'{sep}"\n'.encode()))
    outline = b"".join(data.translate(None, others).split(b'"')[::2]).decode()
    is_even = any(outline == (sep * (n - 1) + "\n") * count for n in widths)
    if is_even and not skip and not re.search(rf'\n[{sep}" \t]*\n', body):
        return data, range(first, first + count)
    lines, kept = io.StringIO(body).readlines(), []
    for n, end, cells in _records(lines, sep, first):
        if n in skip or not any(map(str.strip, cells)):
            lines[n - first : end - first] = [""] * (end - n)
        elif len(cells) in widths:
            kept.append(n)
        else:
            raise ValueError(
                f"{quote_line(n, cells)} has {len(cells)} cell(s), not {min(widths)}. "
                "Give it one for each column, with quotation marks around any that "
                f"holds a comma. If it is a note, add skip_lines={sorted({*skip, n})}."
            )
    return "".join(lines).encode(), kept


def name_columns(frame: pd.DataFrame, names: list[str]) -> pd.DataFrame:
    """The frame under these names, without the columns that hold nothing at all."""
    for n, name in enumerate(names):
        if name and name in names[:n]:
            raise ValueError(f"Two columns have the name {name!r}. Rename one.")
        if not name and (cells := frame[n][frame[n] != ""].dropna()).empty:
            del frame[n]
        elif not name and (n > 0 or "Unnamed" in names):
            raise ValueError(
                f"Line {cells.index[0]} has '{cells.iloc[0]}' in column {n + 1}, which "
                "has no name. Name it, or put quotation marks around a cell that holds "
                "a comma. If the names are on another line, give it as header_line."
            )
    return frame.rename(columns=lambda n: names[n] or "Unnamed")
