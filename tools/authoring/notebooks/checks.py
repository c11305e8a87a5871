"""What nbval cannot see. Each check yields one message for each fault."""

import re
from collections.abc import Iterator

from nbformat import NotebookNode

from tools.authoring.notebooks.figures import alt_text, figures, look_alike
from tools.authoring.notebooks.pieces import Piece, expand, printed
from tools.authoring.notebooks.prose import loose_ends
from tools.authoring.notebooks.running import Reading, Run

EXEMPTION = re.compile(r"nbval|raises-exception|skip-execution|remove-stderr", re.I)
DIRECTIVE = re.compile(r"(?:```|:::)\{|\{[a-z:]+\}`|^\([\w-]+\)=$", re.MULTILINE)
FEWEST_WORDS_OF_ALT_TEXT = 12


def stored_faults(notebook: NotebookNode) -> Iterator[str]:
    """Faults that show without running anything."""
    if not any(cell.get("outputs") for cell in notebook.cells):
        yield "no stored outputs: run make refresh"
    for piece in expand(notebook):
        check = _code_faults if piece.is_code else _prose_faults
        yield from (f"{piece.place}: {fault}" for fault in check(piece))


def _prose_faults(piece: Piece) -> Iterator[str]:
    cell = piece.cell
    for loose in loose_ends(cell.source):
        yield (
            f"{loose} is not tied to an expression. Follow a result with "
            "<!-- =name -->, and any other number with <!-- given -->"
        )
    if DIRECTIVE.search(cell.source):
        yield "MyST markup shows raw in JupyterLab"
    if "![](" in cell.source or re.search(r"<img(?![^>]*alt=)", cell.source):
        yield "an image has no alt text"


def _code_faults(piece: Piece) -> Iterator[str]:
    cell = piece.cell
    if cell.get("execution_count") is None and not piece.in_solution:
        yield "never run: run make refresh"
    if EXEMPTION.search(" ".join([cell.source, *piece.tags])):
        yield "exempts itself from checking"
    if piece.in_solution and alt_text(cell) and not figures(cell):
        yield "the image under this fence has no figure: draw one, and run make refresh"
    if figures(cell) and len(alt_text(cell).split()) < FEWEST_WORDS_OF_ALT_TEXT:
        yield "the figure needs alt text that describes it"


def complaints(pieces: list[Piece]) -> Iterator[str]:
    """Errors raised, warnings given, and more figures than one alt text can serve."""
    for piece in pieces:
        for output in piece.cell.get("outputs", []):
            if output.output_type == "error":
                yield f"{piece.place}: raises {output.ename}: {output.evalue}"
            elif output.get("name") == "stderr":
                yield f"{piece.place}: warns: {output.text}"
        if len(figures(piece.cell)) > 1:
            yield f"{piece.place}: draws several figures: give each its own cell"


def describe(reading: Reading) -> str:
    tie = reading.tie
    if tie.shown is None:
        return (
            f"{reading.place}: claim fails: {tie.expression} ({reading.value}). "
            "Change the sentence and its claim, or the code"
        )
    return (
        f"{reading.place}: the prose says {tie.shown}, but {tie.expression} is "
        f"{reading.value}. Correct it, or run make numbers"
    )


def failed_ties(run: Run) -> Iterator[str]:
    return (describe(reading) for reading in run.readings if not reading.holds)


def same_figures(one: NotebookNode, other: NotebookNode) -> bool:
    these, those = figures(one), figures(other)
    return len(these) == len(those) and all(map(look_alike, these, those))


def drift(notebook: NotebookNode, run: Run) -> Iterator[str]:
    """Where a fresh run disagrees with the stored figures, results and prose."""
    yield from complaints(run.pieces)
    yield from failed_ties(run)
    for stored, fresh in zip(expand(notebook), run.pieces, strict=True):
        if not same_figures(stored.cell, fresh.cell):
            yield f"{stored.place}: the figure has changed: run make refresh"
        ran_quietly = stored.is_code and not any(complaints([fresh]))
        if ran_quietly and printed(stored.cell) != printed(fresh.cell):
            yield f"{stored.place}: the result has changed: run make refresh"
