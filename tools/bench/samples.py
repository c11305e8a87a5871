"""The data that the benchmark runs on."""

from typing import Any

import numpy as np
import pandas as pd

from helpers.datasets import make_table

SIZES = (30, 1_000, 20_000, 200_000)
SHAPES = ("normal", "tied", "heavy-tailed")
# Fewer repetitions of larger tables, on both sides, keep the run to minutes.
REPETITIONS = {30: 10_000, 1_000: 10_000, 20_000: 1_000, 200_000: 200}


def sample(n: int, shape: str = "normal") -> dict[str, Any]:
    """The same n points, as a Table and as a DataFrame."""
    rng = np.random.default_rng(n)
    if shape == "heavy-tailed":
        x, errors = rng.standard_t(2, size=(2, n))
    else:
        x, errors = rng.normal(size=(2, n))
    columns = {"x": 50 + 2 * x, "y": 20 + x + errors}
    if shape == "tied":
        columns = {label: values.round() for label, values in columns.items()}
    return {"Table": make_table(columns), "DataFrame": pd.DataFrame(columns)}
