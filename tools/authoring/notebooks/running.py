"""Execute a notebook in a fresh kernel."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, replace
from itertools import groupby
from tempfile import TemporaryDirectory

from nbclient import NotebookClient
from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_notebook

from tools.authoring.notebooks.pieces import Piece, expand, plain_cell
from tools.authoring.notebooks.prose import Tie, ties
from tools.contents import ROOT

# Without the Python version, which would differ from one contributor to the next.
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {
        "file_extension": ".py",
        "name": "python",
        "pygments_lexer": "ipython3",
    },
}
IMPORT_PROBES = f"""
__import__("sys").path.append({str(ROOT)!r})
import tools.authoring.notebooks.probes as _probes
"""


def execute(notebook: NotebookNode, *kernel_options: str) -> NotebookNode:
    """A copy with fresh outputs, run in an empty folder. Errors become outputs."""
    with TemporaryDirectory() as folder:
        return NotebookClient(
            deepcopy(notebook),
            timeout=120,
            allow_errors=True,
            coalesce_streams=True,
            extra_arguments=["--HistoryManager.hist_file=:memory:", *kernel_options],
            resources={"metadata": {"path": folder}},
        ).execute()


class Script:
    """Code to run in one kernel. Each cell that `add` gives has outputs after `run`."""

    def __init__(self) -> None:
        self.cells: list[NotebookNode] = []
        self.add(IMPORT_PROBES)

    def add(self, source: str) -> NotebookNode:
        self.cells.append(plain_cell("code", source))
        return self.cells[-1]

    def following(self, pieces: list[Piece]) -> Iterator[Piece]:
        """Give each piece in turn, for the caller to add its code.

        Run All skips a solution, so the random state is put back after each.
        """
        for in_solution, group in groupby(pieces, lambda piece: piece.in_solution):
            if in_solution:
                self.add("_probes.keep_random_state('solution')")
            yield from group
            if in_solution:
                self.add("_probes.restore_random_state('solution')")

    def run(self) -> None:
        notebook = new_notebook(metadata=from_dict(METADATA))
        notebook.cells = self.cells
        for cell, ran in zip(self.cells, execute(notebook).cells, strict=True):
            cell.outputs = ran.outputs


@dataclass(frozen=True)
class Reading:
    """What a tie's expression gave at its place: a number, or an error's text."""

    place: str
    tie: Tie
    value: float | str

    @property
    def holds(self) -> bool:
        return isinstance(self.value, float) and self.tie.holds(self.value)


@dataclass(frozen=True)
class Run:
    """The notebook's pieces with fresh outputs, and a reading for each tie."""

    pieces: list[Piece]
    readings: list[Reading]


def run_with_ties(notebook: NotebookNode) -> Run:
    """Execute the cells and solutions, evaluating each tie where it stands."""
    script = Script()
    fresh: list[Piece] = []
    probes: list[tuple[str, Tie, NotebookNode]] = []
    waiting: list[tuple[str, Tie]] = []
    set_up = False
    for piece in script.following(expand(notebook)):
        if piece.is_code:
            piece = replace(piece, cell=script.add(piece.source))
        else:
            waiting += [(piece.place, tie) for tie in ties(piece.source)]
        fresh.append(piece)
        # Ties in the opening paragraphs wait for the first cell's imports.
        set_up = set_up or piece.is_code
        while set_up and waiting:
            place, tie = waiting.pop(0)
            probe = "read" if tie.shown else "judge"
            code = f"_probes.{probe}({tie.expression!r}, globals())"
            probes.append((place, tie, script.add(code)))
    script.run()
    return Run(fresh, [Reading(at, tie, _value(cell)) for at, tie, cell in probes])


def _value(probe: NotebookNode) -> float | str:
    first = probe.outputs[0]
    if first.output_type == "execute_result":
        return float(first.data["text/plain"])
    return first.get("text") or f"{first.get('ename')}: {first.get('evalue')}"
