"""Find the rows that are not data: totals, notes, units and second headers."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd

from helpers.reading.parsing import FIRST_ROWS, MISSING, is_number
from helpers.reading.table_layout import quote_line

_LABEL = re.compile(r"(?i)(\w++ |sub-?)?(totals?|sum(me)?|mean|median|average|avg)\b")
# "Average" may be a rating and "Total Recall" a film, so their numbers decide.
_SURE = re.compile(r"(?i)((grand |sub-? ?)?totals?|sum(me)?|mean|median)\W*")


def refuse(frame: pd.DataFrame, text: str, sep: str, skip: set[int]) -> None:
    """Stop at the first kind of stray row, and say how to leave such rows out."""
    for kind, lines in _stray_rows(frame, text.split("\n", frame.index[0])[-2]):
        cells = text.split("\n", lines[0])[-2].split(sep)
        raise ValueError(
            f"{quote_line(lines[0], cells)} looks like {kind}. Delete it, or add "
            f"skip_lines={sorted({*skip, *map(int, lines)})!s:.500}. If it really is a "
            "row of data, add keep_all_rows=True."
        )


def _stray_rows(frame: pd.DataFrame, first_line: str) -> Iterator[tuple]:
    amounts, text = frame.select_dtypes("number"), frame.select_dtypes(exclude="number")
    lines, last = frame.index, frame.iloc[-1].dropna()
    if len(lines) > 1 and re.fullmatch(r'([-–—\s",;|]|[(\[][^])]*[])])+', first_line):
        yield "a row of units", lines[:1]
    # In these columns, a few words have kept the numbers from being converted.
    head = {k: v[~v.isin(MISSING)] for k, v in text.head(FIRST_ROWS).items()}
    spoilt = [k for k, v in head.items() if 2 * len([*filter(is_number, v)]) > len(v)]
    rest = text.loc[amounts.isna().all(axis=1), spoilt].itertuples()
    if notes := [n for n, *r in rest if {*r} - MISSING and not any(map(is_number, r))]:
        yield f"a note or heading (for column names, add header_line={notes[0]})", notes
    for _, cells in text.items():
        labels = list(filter(_LABEL.match, dict.fromkeys(cells.to_numpy())))
        for label in labels[:3] + labels[3:][-3:]:  # Summaries come first or last.
            if _SURE.fullmatch(label) or _summarizes(amounts, cells == label, label):
                yield "a summary of the other rows", lines[cells == label]
    above, filled = amounts.iloc[:-1], last[last != ""].tolist()
    word = filled[0] if above.size and list(map(type, filled)) == [str] else ""
    if word and (lines[-1] > lines[-2] + 1 or re.search("[:*]| .* ", word)):
        yield "a note", lines[-1:]
    # A few numbers can add up by chance, so many parts or a gap in the row must agree.
    ends, fewest = amounts.iloc[-1], 3 if len(filled) < frame.shape[1] else 5
    has_parts = ((above.abs() > 0).sum() >= fewest) & (above.abs().max() < ends.abs())
    are_sums = has_parts & np.isclose(above.sum(), ends, atol=0)
    if are_sums.sum() >= (2 if ends.count() > 1 else 1):
        yield "the totals of the rows above", lines[-1:]


def _summarizes(amounts: pd.DataFrame, labelled: pd.Series, label: str) -> bool:
    """Whether each labelled row sums or averages its block, or a lone one the rest."""
    is_sum = re.search("(?i)total|sum", label)
    rows, others = amounts[labelled].reset_index(drop=True), amounts[~labelled]
    blocks = others.groupby(labelled.cumsum() * (len(rows) > 1))
    wanted = blocks.agg("sum" if is_sum else "mean").reindex(rows.index)
    close = ((rows - wanted).abs() < others.std() / 10) | (rows == wanted.round())
    agrees = close.all()[rows.notna().all() & (others.std() > 0)]
    return bool(agrees.mean() > (0 if is_sum else 0.5))
