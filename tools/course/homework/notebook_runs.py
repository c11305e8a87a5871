"""Have otter grade one notebook, so that one bad cell costs only its own points."""

import copy
import json
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple, TypeVar

import matplotlib
import nbformat
from nbformat import NotebookNode
from tqdm import tqdm

from tools.course.homework.editions import Outcome
from tools.course.homework.sandbox import ONE_THREAD, LimitError, Limits, run_module

ATTEMPTS = 4

Job = TypeVar("Job")
Result = TypeVar("Result")


class CellError(NamedTuple):
    cell: NotebookNode
    kind: str
    message: str

    def __str__(self) -> str:
        start = first_line(self.cell.source)
        return f"The cell that starts {start} raised {self.kind}: {self.message[:120]}"


def first_line(source: str) -> str:
    return repr(source.strip().partition("\n")[0][:50])


def errors_in(executed: NotebookNode) -> list[CellError]:
    return [
        CellError(cell, output.ename, output.evalue)
        for cell in executed.cells
        for output in cell.get("outputs", [])
        if output.output_type == "error"
    ]


def describe(errors: list[CellError]) -> list[str]:
    """The first error, which often causes the others, and a count of those."""
    later = [f"Later errors: {len(errors) - 1}"] * (len(errors) > 1)
    return [str(error) for error in errors[:1]] + later


def prepare_job(job: Path, autograder: Path, data: Mapping[str, bytes]) -> None:
    shutil.copy(autograder, job / "autograder.zip")
    (job / "data").mkdir()
    for name, content in data.items():
        (job / "data" / name).write_bytes(content)
    # Without its list of fonts, matplotlib would make a new one for every notebook.
    (job / "matplotlib").mkdir()
    for fonts in Path(matplotlib.get_cachedir()).glob("fontlist*.json"):
        shutil.copy(fonts, job / "matplotlib")


def run_notebook(
    notebook: NotebookNode,
    autograder: Path,
    limits: Limits,
    data: Mapping[str, bytes] | None = None,
    *,
    quiet: bool = True,
) -> Outcome:
    """Grade the notebook. If a cell takes the kernel down, try again without it."""
    notebook = copy.deepcopy(notebook)
    notes: list[str] = []
    seconds = limits.cell_seconds
    with tempfile.TemporaryDirectory() as temporary:
        job = Path(temporary).resolve()
        prepare_job(job, autograder, data or {})
        settings = {"seconds": seconds, "megabytes": limits.megabytes, "quiet": quiet}
        (job / "job.json").write_text(json.dumps(settings), encoding="utf-8")
        for _ in range(ATTEMPTS):
            nbformat.write(notebook, job / "work.ipynb")
            try:
                printed = run_module("tools.course.homework.otter_job", job, limits)
            except LimitError as error:
                return Outcome(notes=[*notes, str(error)])
            result = json.loads(printed or '{"failure": "otter gave no result"}')
            if "failure" not in result:
                break
            running = result.get("running")
            fatal = [c for c in notebook.cells if running and c.source == running]
            if not fatal:
                break
            for cell in fatal:
                cell.source = ""
            notes.append(
                f"The cell that starts {first_line(running)} never ended "
                "or crashed Python, and was left out"
            )
    if "failure" in result:
        return Outcome(notes=[*notes, f"Gave up: {result['failure']}"])
    if result["timed_out"]:
        notes.append(f"Code that ran for over {seconds:g} seconds was stopped")
    return Outcome(
        {name: round(score, 6) for name, score in result["scores"].items()},
        notes,
        nbformat.from_dict(result["executed"]),
        result["passed_every_check"],
        {name: list(map(str, each)) for name, each in result["reasons"].items()},
    )


def start_worker() -> None:
    os.environ.update(ONE_THREAD)
    # otter logs as it works, which would bury the progress bar.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)


def in_parallel(
    work: Callable[[Job], Result], jobs: Sequence[Job], doing: str
) -> Iterator[Result]:
    """The result of each job in order, one job to a core, with a progress bar."""
    workers = max(1, min(len(jobs), os.cpu_count() or 1, 8))
    # otter changes the working folder, so threads would trip over each other.
    pool = ProcessPoolExecutor(workers, get_context("spawn"), start_worker)
    try:
        yield from tqdm(pool.map(work, jobs), doing, len(jobs), unit="notebook")
    finally:
        pool.shutdown(cancel_futures=True)
