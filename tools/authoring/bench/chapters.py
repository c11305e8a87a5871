"""How long each notebook keeps its reader waiting, by the clock on the wall."""

from datetime import datetime
from time import perf_counter

from nbformat import NotebookNode

from tools import contents
from tools.authoring.notebooks.running import execute


def seconds(cell: NotebookNode) -> float:
    start, end = (
        datetime.fromisoformat(cell.metadata.execution[message])
        for message in ["iopub.execute_input", "shell.execute_reply"]
    )
    return (end - start).total_seconds()


if __name__ == "__main__":
    print("| Notebook | With its kernel's start | First cell | Slowest other cell |")
    print("| --- | --: | --: | --: |")
    for path in contents.notebooks():
        started = perf_counter()
        cells = execute(contents.read(path)).cells
        whole = perf_counter() - started
        first, *others = (seconds(cell) for cell in cells if cell.cell_type == "code")
        times = [whole, first, max(others, default=0)]
        print(f"| {path.stem} |", *(f"{time:.1f} s |" for time in times), flush=True)
