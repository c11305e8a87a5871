"""Measure the helpers and their peers."""

import tracemalloc
from collections.abc import Iterator
from functools import partial
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from timeit import Timer
from typing import NamedTuple

import numpy as np
import pandas as pd

import helpers
from helpers._validation import TableLike
from tools.bench import peers
from tools.bench.races import RACES, Job, helper_job, peer_job
from tools.bench.samples import sample

SHORTEST_TIMING = 0.004
SECONDS_FOR_REPEATS = 0.2


class Result(NamedTuple):
    """The seconds that a helper and its fastest peer, if it has one, took."""

    given: str
    seconds: float
    peer: str = ""
    peer_seconds: float = 0

    @property
    def ratio(self) -> float:
        return self.peer_seconds / self.seconds


def seconds(job: Job) -> float:
    """The CPU time of one call: the best of five timings, or fewer if it is slow."""
    timer, calls = Timer(job, timer=process_time), 1
    while (first := timer.timeit(calls)) < SHORTEST_TIMING:
        calls *= 3
    repeats = min(4, int(SECONDS_FOR_REPEATS / first))
    return min([first, *timer.repeat(repeats, calls)]) / calls


def race(name: str, n: int) -> Iterator[Result]:
    """The helper against its fastest peer, for each shape and kind of table."""
    if name == "read_table":
        yield _race_reading(n)
        return
    # The first call imports libraries, which a notebook pays for only once.
    helper_job(name, sample(30)["Table"])()
    for shape in RACES[name].shapes:
        rivals = [peer for peer in RACES[name].peers if n <= peer.up_to]
        winner, best = "", 0.0
        for kind, table in sample(n, shape).items():
            ours = seconds(helper_job(name, table))
            # Every peer pays the same microseconds to open a DataFrame, so only the
            # winner is timed again, and only if it is quick enough for them to show.
            if rivals and best < SECONDS_FOR_REPEATS / 4:
                times = [seconds(peer_job(name, peer, table)) for peer in rivals]
                rivals = [rivals[np.argmin(times)]]
                winner, best = rivals[0].name, min(times)
            yield Result(f"{shape} {kind}", ours, winner, best)


def _race_reading(n: int) -> Result:
    with TemporaryDirectory() as folder:
        path = Path(folder, "sample.csv")
        sample(n)["DataFrame"].round(4).to_csv(path, index=False)
        ours = seconds(lambda: helpers.read_table(path))
        return Result("CSV", ours, "pd.read_csv", seconds(lambda: pd.read_csv(path)))


def peak_megabytes(job: Job) -> float:
    """The most memory that the job holds at once, beyond its input."""
    tracemalloc.start()
    job()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def other_measures(name: str) -> Iterator[tuple[str, str]]:
    """The helper's figures that are not a race at each size."""
    if name == "load":
        for data in ("dugong", "baby"):
            yield f"`load('{data}')`, speed over `pd.read_csv`", _race_loading(data)
    if name == "influence":
        table = sample(1_000)["DataFrame"]
        slow = peer_job(name, peers.Peer("", peers.summary_frame), table)
        ratio = seconds(slow) / seconds(helper_job(name, table))
        yield "`influence`, speed over `summary_frame`, n = 1,000", f"{ratio:,.0f}×"
    if name in ("mean_interval", "prediction_interval"):
        table, interval = sample(1_000)["Table"], getattr(helpers, name)
        band = seconds(lambda: interval(table, "x", "y", np.linspace(46, 54, 100)))
        ratio = band / seconds(helper_job(name, table))
        yield f"`{name}`, cost of 100 x over one, n = 1,000", f"{ratio:.2f}×"
    if name == "diagnose":
        taken = seconds(partial(_diagnose_in_full, sample(100_000)["Table"]))
        yield "`diagnose` with its report and plots, n = 100,000", f"{taken:.1f} s"


def _diagnose_in_full(table: TableLike) -> str:
    report = helpers.diagnose(table, "x", "y")
    report.save_plots(BytesIO())
    return repr(report)


def _race_loading(name: str) -> str:
    path = str(files("helpers.data") / f"{name}.csv")
    ratio = seconds(lambda: pd.read_csv(path)) / seconds(lambda: helpers.load(name))
    return f"{ratio:.1f}×"
