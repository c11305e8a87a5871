"""The data sets that come with the book, and the making of Tables."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any
from unittest.mock import patch

import numpy as np
import pandas as pd

from helpers._validation import nearest_first

if TYPE_CHECKING:
    from datascience import Table

# Installing puts data/ inside the package. In the book's own folder it is beside it.
PACKAGE = Path(__file__).parent
DATA = PACKAGE / "data" if (PACKAGE / "data").is_dir() else PACKAGE.parent / "data"


def load(name: str) -> "Table":
    """One of the book's data sets, as a Table. Works offline, from any folder.

    >>> load("dugong").num_rows
    27
    """
    names = [file.stem for file in DATA.glob("*.csv")]
    if not isinstance(name, str) or name not in names:
        raise ValueError(
            f"There is no data set {name!r}. To open a file of your own, use "
            f"read_table. Otherwise choose from: {nearest_first(name, names)}."
        )
    frame = pd.read_csv(DATA / f"{name}.csv")
    # Without a copy, pandas lends arrays that cannot be changed.
    return make_table({label: frame[label].to_numpy(copy=True) for label in frame})


def make_table(columns: Mapping[str, Any], kind: Any = None) -> "Table":
    """A Table, or the given kind of Table, with these labels and columns."""
    table = (kind or table_class())()
    for label, values in columns.items():
        table.append_column(label, np.asarray(values))
    return table


@cache
def table_class() -> type["Table"]:
    """The Table class, imported late because datascience changes global settings."""
    # It would switch matplotlib to a mode in which a notebook shows no figures.
    # Its NumPy print mode is left on: Table.hist warns without it.
    with patch("matplotlib.use"):
        from datascience import Table
    return Table
