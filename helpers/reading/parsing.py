"""Turn cells into numbers. pandas reads the plain ones; the rest get a closer look."""

import io
import re
from functools import cache, partial

import numpy as np
import pandas as pd

MISSING = {"", "NA", "na", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null"}
MISSING |= {"-", "–", "—", ".", "..", "...", "?"}
FIRST_ROWS, SHEET_SEP = 200, "\x1f"
_NONE, _CURRENCIES = {"None", "none"}, "$£€¥₹"
_FORMAT = (
    r"(?:[-+−]?(?:[{signs}]\s?)?|[{signs}][-−])(?=[{mark}]?[0-9])"
    r"(?:[0-9]*|[1-9][0-9]?[0-9]?(?:[{thousands} \u202f\u2009'’][0-9][0-9][0-9])+)"
    r"(?:[{mark}][0-9]*)?(?:[eE][-+]?[0-9]+)?(?:\s?[%$£€¥₹])?"
)
# A number with each decimal mark. Whoever writes $ or £ first uses a point.
_NUMBER = {
    ".": re.compile(_FORMAT.format(mark=".", thousands=",", signs=_CURRENCIES)),
    ",": re.compile(_FORMAT.format(mark=",", thousands=".", signs="€")),
}
is_number = re.compile("|".join(p.pattern for p in _NUMBER.values())).fullmatch


def parse_cells(rows: bytes, width: int, sep: str, decimal: str | None) -> tuple:
    """Plain numbers as numbers, the rest as text; and the decimal mark they prove."""
    read = partial(pd.read_csv, sep=sep, names=range(width), skipinitialspace=True)
    head = read(io.BytesIO(rows), nrows=FIRST_ROWS, dtype=object, na_filter=False)
    marks = [_decimal_marks(_formats(head[n])) for n in head]
    mark = "," if {","} in marks and sep != "," else "."
    settled = mark == decimal if decimal else sep == "," and {","} not in marks
    read = partial(read, decimal=mark, dtype_backend="numpy_nullable", low_memory=False)
    zeros = cache(lambda: re.search(rf'0(?<![^{sep}\s"]0)\d+[{sep}\s"]'.encode(), rows))

    def is_sure(n: int, cells: pd.Series) -> bool:  # pandas misreads 007 and 1.250.
        if cells.dtype == "Float64":
            return (settled or marks[n] == {mark}) and np.isfinite(cells).all()
        return cells.dtype == "Int64" and not ((abs(cells) >= 1e15).any() or zeros())

    signs = {*"-+0123456789eE", mark}
    plain = [n for n in head if marks[n] and {*"".join(_formats(head[n]))} <= signs]
    while True:  # A column that was misread is read again, as text.
        text, na = dict.fromkeys({*head} - {*plain}, "O"), dict.fromkeys(plain, MISSING)
        frame = read(io.BytesIO(rows), dtype=text, na_values=na, keep_default_na=False)
        if plain == (plain := [n for n in plain if is_sure(n, frame[n])]):
            break
    for n, cells in frame.items():
        raw = cells.to_numpy()
        frame[n] = raw if n in plain else pd.Series([*map(str.strip, raw)], dtype="O")
    return frame, {mark for n in plain if marks[n] == {mark}}


def _formats(cells: pd.Series) -> set[str]:
    """How the cells are written: 35.2 as 11.1. A long column has few formats."""
    first = set(cells.iloc[:20]) - MISSING - _NONE
    text = "\0".join(cells.to_numpy() if all(map(is_number, first)) else first)
    return set(text.translate(str.maketrans("23456789", "1" * 8)).split("\0")) - MISSING


def _decimal_marks(formats: set[str]) -> set[str]:
    text = "\n".join(formats)
    mixed = len(set(text) & set(_CURRENCIES)) > 1 or 0 < text.count("%") < len(formats)
    # As numbers, 007 would lose its zeros and a long serial number its last digits.
    if mixed or re.search("(?m)^(0[0-9]+|[0-9]{16,})$", text):
        return set()
    return {mark for mark in _NUMBER if all(map(_NUMBER[mark].fullmatch, formats))}


def convert(frame: pd.DataFrame, proven: set, sep: str, decimal: str | None) -> None:
    """Turn each column of text into numbers, if that is what it holds."""
    formats = {k: _formats(cells) for k, cells in frame.items() if cells.dtype == "O"}
    possible = {label: _decimal_marks(formats[label]) for label in formats}
    proven = proven.union(*(marks for marks in possible.values() if len(marks) == 1))
    # 1,3 may be two ticked boxes, and 13.05 a date: the separator must agree.
    agreed = min(proven) if (sep, *proven) in [(",", "."), (";", ",")] else None
    for label, marks in possible.items():
        cells, used = frame[label], set("".join(formats[label])) & {".", ","}
        usual = sep in (",", SHEET_SEP) and "," not in used | proven
        mark = min(marks) if len(marks) == 1 else decimal or ("." if usual else agreed)
        if marks and used and not mark:
            cell, place = _find(cells, r".*\d[.,]\d")
            point, comma = (_to_numbers([cell], mark)[0] for mark in ".,")
            raise ValueError(
                f"{place} could be read in two ways. Add decimal='.' if it means "
                f"{point}, or decimal=',' if it means {comma}."
            )
        if marks:
            frame[label] = _to_numbers(cells.tolist(), mark or ".")
        elif (rest := formats[label] - _NONE) and all(map(is_number, rest)):
            if rest != formats[label]:
                cell, place = _find(cells, "[Nn]one")
                fix = f"If so, write 0 in the file. If not, add missing={cell!r}."
                raise ValueError(f"{place} may mean 0. {fix}")
            if not any(all(map(p.fullmatch, rest)) for p in _NUMBER.values()):
                misfits = (rf"(?=.*\d)(?!{p.pattern}$)" for p in _NUMBER.values())
                places = " and ".join(_find(cells, misfit)[1] for misfit in misfits)
                raise ValueError(f"{places} mix decimal marks. Use only one.")


def _to_numbers(cells: list[str], mark: str) -> np.ndarray:
    text = "\n".join(["nan" if cell in MISSING else cell for cell in cells])
    signs = bytes(set(range(256)) - set(f"-+0123456789eEna\n{mark}".encode()))
    plain = text.replace("−", "-").encode().translate(None, signs).replace(b",", b".")
    values = np.fromstring(plain, sep="\n")
    whole = not any(c in text for c in mark + "%eEn") and abs(values).max() < 2**53
    return values.astype(np.int64) if whole else values / (100 if "%" in text else 1)


def _find(cells: pd.Series, pattern: str) -> tuple[str, str]:
    line = cells.str.match(pattern).idxmax()
    return cells[line], f"{cells[line]!r} on line {line} in column {cells.name!r}"


def days_since_first(cells: pd.Series, day_first: bool | None) -> pd.Series:
    """The days from the earliest date to each one."""
    cells = cells[~cells.isin(MISSING)].dropna().astype(str)
    # pandas would quietly read 01/02/2024 and 13/02/2024 in different orders.
    lead = cells.str.extract(r"^(\d\d?)[-/.]\d")[0].astype(float)
    # A number over 12 is the day, unless the year is short: 24/03/01 may be in 2024.
    fields = cells.str.extract(r"^(\d\d?)[-/.](\d\d?)[-/.]\d{4}").astype(float)
    if day_first is None and (is_day := fields.max() > 12).any():
        day_first = bool(is_day[0])
    swap = bool(day_first and lead.any())
    dates = pd.to_datetime(cells, "coerce", dayfirst=swap, format="mixed", utc=True)
    wrong = lead.notna() & (lead != (dates.dt.day if swap else dates.dt.month))
    wrong |= ~(dates.dt.year > 1000) | cells.str.fullmatch(r"\d+\.\d+")
    fix = "Check day_first, or write every date in the form 2024-01-31."
    if day_first is None and lead.any():
        wrong, fix = lead.notna(), "Add day_first=True, or False if the month is first."
    if wrong.any():
        raise ValueError(f"{_find(cells[wrong], '')[1]} is not a clear date. {fix}")
    return (dates - dates.min()) / pd.Timedelta(days=1)
