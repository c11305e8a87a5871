"""Re-execute notebooks, store their outputs and list their faults: `make refresh`."""

import sys
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from tools import contents
from tools.notebooks.checks import complaints, failed_ties, stored_faults
from tools.notebooks.conventions import NOTE, convention_faults
from tools.notebooks.figures import figures, shrink
from tools.notebooks.lint import lint_faults
from tools.notebooks.pieces import expand, write_back
from tools.notebooks.reading_time import PARAGRAPH, reading_time
from tools.notebooks.running import METADATA, run_with_ties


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


def refresh(path: Path) -> list[str]:
    """Rewrite the notebook, unless a cell raises or warns, and give its faults."""
    notebook = contents.read(path)
    add_note(notebook)
    run = run_with_ties(notebook)
    for piece in run.pieces:
        for output in figures(piece.cell):
            shrink(output)
    write_back(notebook, run.pieces)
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
    return [
        *faults,
        *stored_faults(notebook),
        *convention_faults(notebook, path.stem),
        *lint_faults(notebook),
        *failed_ties(run),
    ]


def main(paths: list[Path]) -> int:
    failed = False
    for path in paths:
        print(f"Running {path.name}", flush=True)
        faults, stored = refresh(path), contents.read(path)
        table = reading_time(expand(stored)).table() if contents.number(stored) else []
        print(*faults, *table, f"{len(faults)} faults in {path.name}", sep="\n")
        failed = failed or bool(faults)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main([Path(name) for name in sys.argv[1:]] or contents.notebooks()))
