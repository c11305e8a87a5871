"""Time what a reader waits for, beside its fastest peer: part of `make bench`."""

import inspect
import sys
import warnings
from collections.abc import Callable
from functools import partial
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from timeit import repeat
from typing import Any

import numpy as np
import pandas as pd
from tabulate import tabulate

import helpers
from helpers.datasets import make_table
from tools.authoring.bench.peers import NEW_X, PEERS, repetitions

SIZES = (150, 1_000, 20_000)


def sample(n: int, *, heavy_tails: bool = False) -> pd.DataFrame:
    rng = np.random.default_rng(n)
    x, errors = rng.standard_t(2, (2, n)) if heavy_tails else rng.normal(size=(2, n))
    return pd.DataFrame({"x": NEW_X + 2 * x, "y": 20 + x + errors})


def seconds(job: Callable[[], Any]) -> float:
    """The least CPU time of three calls."""
    return min(repeat(job, timer=process_time, number=1, repeat=3))


def call(name: str, table: Any) -> Any:
    helper = getattr(helpers, name)
    options = {"new_x": NEW_X, "repetitions": repetitions(len(table["x"]))}
    wanted = inspect.signature(helper).parameters
    return helper(table, "x", "y", **{k: v for k, v in options.items() if k in wanted})


def race(name: str, n: int) -> str:
    """The helper's worst ratio, over two kinds of data and two kinds of table."""
    results = []
    for frame in [sample(n), sample(n, heavy_tails=True)]:
        x, y = frame["x"].to_numpy(), frame["y"].to_numpy()
        theirs = min(seconds(partial(peer, x, y)) for peer in PEERS[name])
        tables = [frame, make_table({"x": x, "y": y})]
        ours = max(seconds(partial(call, name, table)) for table in tables)
        results.append((theirs / ours, ours))
    ratio, ours = min(results)
    return f"{ratio:.1f}× ({1000 * ours:,.1f} ms)"


def diagnose_in_full(table: pd.DataFrame) -> str:
    report = helpers.diagnose(table, "x", "y")
    report.save_plots(BytesIO())
    return repr(report)


def main(names: list[str]) -> None:
    # QuantReg warns when it stops short of the answer. Its time counts all the same.
    warnings.filterwarnings("ignore", message="Maximum number of iterations")
    rows = [[f"`{name}`", *(race(name, n) for n in SIZES)] for name in names or PEERS]
    print(tabulate(rows, ["Helper", *(f"n = {n:,}" for n in SIZES)], "github"))
    taken = seconds(partial(diagnose_in_full, sample(100_000)))
    print(f"\ndiagnose, with its report and plots, at 100,000 rows: {taken:.1f} s")
    with TemporaryDirectory() as folder:
        sample(200_000).round(4).to_csv(path := Path(folder, "rows.csv"), index=False)
        ours = seconds(partial(helpers.read_table, path))
        ratio = ours / seconds(partial(pd.read_csv, path))
    print(f"read_table at 200,000 rows: {ours:.2f} s, {ratio:.1f} times pandas' time")


if __name__ == "__main__":
    main(sys.argv[1:])
