"""Re-execute notebooks, store their outputs and list their faults: `make refresh`."""

import argparse
import re
import sys
from dataclasses import replace
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from tools import contents
from tools.authoring.notebooks.checks import complaints, failed_ties, stored_faults
from tools.authoring.notebooks.conventions import NOTE, convention_faults
from tools.authoring.notebooks.figures import figures, shrink
from tools.authoring.notebooks.lint import lint_faults
from tools.authoring.notebooks.pieces import expand, write_back
from tools.authoring.notebooks.prose import QUOTE
from tools.authoring.notebooks.reading_time import PARAGRAPH, reading_time
from tools.authoring.notebooks.running import METADATA, Run, run_with_ties

# Faults with this label are listed, but they stop only `make test`.
STYLE = "House style: "


def add_note(notebook: NotebookNode) -> None:
    """Make the second cell the current note on getting helpers."""
    note = new_markdown_cell(NOTE, id="note", metadata={"tags": ["remove-cell"]})
    others = [
        cell
        for cell in notebook.cells[1:]
        if "remove-cell" not in cell.metadata.get("tags", [])
    ]
    notebook.cells[1:] = [note, *others]


def fold(cell: NotebookNode) -> None:
    """Fold in JupyterLab what the cell's tags fold in the book, and nothing else."""
    for key in ["execution", "jupyter", "collapsed"]:
        cell.metadata.pop(key, None)
    if "hide-input" in cell.metadata.get("tags", []):
        cell.metadata["jupyter"] = {"source_hidden": True}


def update_numbers(notebook: NotebookNode, run: Run) -> Run:
    """Write each tied number as the run found it, and give the run as it now stands."""
    readings = list(run.readings)
    quotes = (place for place, each in enumerate(readings) if each.tie.shown)

    def update(quote: re.Match[str]) -> str:
        reading = readings[place := next(quotes)]
        if reading.holds or isinstance(reading.value, str):
            return quote[0]
        shown = reading.tie.written(reading.value)
        print(f"{reading.place}: {quote[1]} is now {shown}. Reread that sentence")
        readings[place] = replace(reading, tie=replace(reading.tie, shown=shown))
        return shown + quote[0].removeprefix(quote[1])

    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = QUOTE.sub(update, cell.source)
    return Run(run.pieces, readings)


def refresh(path: Path, *, numbers: bool = False) -> list[str]:
    """Rewrite the notebook, unless a cell raises or warns, and give its faults."""
    notebook = contents.read(path)
    add_note(notebook)
    run = run_with_ties(notebook)
    for piece in run.pieces:
        for output in figures(piece.cell):
            shrink(output)
    write_back(notebook, run.pieces)
    if numbers:
        run = update_numbers(notebook, run)
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        fold(cell)
    opening, time = notebook.cells[0], reading_time(expand(notebook))
    opening.source = PARAGRAPH.sub(time.paragraph(), opening.source)
    if faults := list(complaints(run.pieces)):
        faults.append(f"{path.name} was left as it was")
    else:
        text = nbformat.writes(notebook) + "\n"
        path.write_text(text, encoding="utf-8", newline="\n")
    style = [
        *stored_faults(notebook),
        *convention_faults(notebook, path.stem),
        *lint_faults(notebook),
    ]
    return [
        *faults,
        *failed_ties(run),
        *(STYLE + fault for fault in style),
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebooks", nargs="*", type=Path, help="default: all")
    parser.add_argument("--numbers", action="store_true", help="update tied numbers")
    options, failed = parser.parse_args(), False
    for path in options.notebooks or contents.notebooks():
        print(f"Running {path.name}", flush=True)
        faults, stored = refresh(path, numbers=options.numbers), contents.read(path)
        table = reading_time(expand(stored)).table() if contents.number(stored) else []
        print(*faults, *table, f"{len(faults)} faults in {path.name}", sep="\n")
        failed = failed or not all(fault.startswith(STYLE) for fault in faults)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
