"""Draw the data of an assignment from the simulation in its source notebook."""

import zlib
from typing import Any

import nbformat
import numpy as np
import pandas as pd

from tools.course.homework.editions import HomeworkError, source_path

ATTEMPTS = 2000


def simulation(assignment: str) -> dict[str, Any]:
    """What the source's cell tagged `simulation` defines."""
    source = nbformat.read(source_path(assignment), as_version=4)
    names: dict[str, Any] = {}
    for cell in source.cells:
        if "simulation" in cell.metadata.get("tags", []):
            exec(cell.source, names)
    if not {"simulate", "shows_pattern"} <= set(names):
        raise HomeworkError(
            f"{assignment} needs a cell tagged 'simulation' that defines "
            "simulate(rng) and shows_pattern(...)."
        )
    return names


def draw_tables(assignment: str, seed: int) -> dict[str, pd.DataFrame]:
    """The seed's first simulated tables that show what the questions ask about."""
    names = simulation(assignment)
    rng = np.random.default_rng([seed, zlib.crc32(assignment.encode())])
    for _ in range(ATTEMPTS):
        tables = names["simulate"](rng)
        if names["shows_pattern"](**tables):
            return tables
    raise HomeworkError(
        f"None of {ATTEMPTS} simulations for {assignment} passed its shows_pattern. "
        "Make the pattern stronger in simulate."
    )


def draw_files(assignment: str, seed: int) -> dict[str, bytes]:
    """The seed's CSV files, by name."""
    return {
        f"{name}.csv": table.to_csv(index=False, lineterminator="\n").encode()
        for name, table in draw_tables(assignment, seed).items()
    }
