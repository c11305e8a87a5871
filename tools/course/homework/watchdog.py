"""A time limit for each cell. This file's text runs first in a submission's kernel."""

import faulthandler
import os
import signal
import sys
from pathlib import Path
from typing import Any


def watch_cells(shell: Any, seconds: float, record: str, quiet: bool) -> None:
    """Stop each cell after `seconds`, and keep the running cell's text in `record`."""
    nowhere = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
    if quiet:  # An endless loop that prints would otherwise fill the grader's memory.
        sys.stdout = sys.stderr = nowhere

    def stop(*_: Any) -> None:
        Path(record).with_name("timed-out").touch()
        raise TimeoutError(f"stopped after {seconds:g} seconds")

    def start(cell: Any) -> None:
        Path(record).write_bytes(cell.raw_cell.encode())
        if sys.platform != "win32":
            signal.signal(signal.SIGALRM, stop)
            # It repeats because one cell of tests may call an endless function twice.
            signal.setitimer(signal.ITIMER_REAL, seconds, seconds)
        # For a cell that swallows the exception, or is stuck outside Python.
        faulthandler.dump_traceback_later(3.5 * seconds, exit=True, file=nowhere)

    def refuse_to_exit() -> None:
        raise RuntimeError("exit() would have ended the grading")

    # exit() stops the kernel a moment later, so an innocent cell would get the blame.
    shell.ask_exit = refuse_to_exit
    shell.events.register("pre_run_cell", start)
