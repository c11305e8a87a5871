"""Expand a notebook into plain cells, and write their fresh results back.

A solution keeps its code and results in fences inside a Markdown fold, where Run All
neither runs nor shows them. Expanded, each fence is a code cell like any other.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, takewhile

from nbformat import NotebookNode, from_dict

from tools.authoring.notebooks.figures import figures

SOLUTION = "<summary>Solution</summary>"
FENCE = re.compile(
    r"^```python\n(?P<code>.*?)\n```$"
    r"(?:\n+```text\n(?P<text>.*?)\n```$)?"
    r"(?:\n+!\[(?P<alt>[^\]]*)\]\(attachment:(?P<name>[^)]+)\))?",
    re.DOTALL | re.MULTILINE,
)
# Fences are matched too, so that a comment in one is not taken for a heading.
HEADING = re.compile(r"^```.*?^```|^(#{2,3}) ([^\n]+)", re.DOTALL | re.MULTILINE)


@dataclass(frozen=True)
class Piece:
    """A plain cell, and where it stands. `home` is its index in the notebook."""

    cell: NotebookNode
    home: int
    section: str = ""
    exercise: str = ""
    in_solution: bool = False

    @property
    def source(self) -> str:
        return self.cell.source

    @property
    def is_code(self) -> bool:
        return self.cell.cell_type == "code"

    @property
    def tags(self) -> list[str]:
        return self.cell.metadata.get("tags", [])

    @property
    def folded(self) -> bool:
        return "hide-input" in self.tags

    @property
    def optional(self) -> bool:
        section, exercise = self.section, self.exercise
        return section.startswith("Optional:") or exercise.endswith("(optional)")

    @property
    def place(self) -> str:
        """How a message names it."""
        opening = " ".join(self.source.split())[:32]
        solution = f", solution {self.exercise.partition('.')[0]}".rstrip()
        return f"cell {self.home}{solution if self.in_solution else ''} [{opening}]"


def plain_cell(kind: str, source: str, **metadata: object) -> NotebookNode:
    """Unlike nbformat's own makers, this spends no time on validation."""
    cell = from_dict({"cell_type": kind, "source": source, "metadata": metadata})
    if kind == "code":
        cell.update(outputs=[], execution_count=None)
    return cell


def expand(notebook: NotebookNode) -> list[Piece]:
    """The cells in order, with Markdown cut at each heading and solution fence."""
    pieces, section, exercise = [], "", ""
    for home, cell in enumerate(notebook.cells):
        if cell.cell_type != "markdown":
            pieces.append(Piece(cell, home, section, exercise))
            continue
        before, summary, solution = cell.source.partition(SOLUTION)
        for level, heading, text in _under_headings(before):
            if level == "##":
                section, exercise = heading, ""
            elif level and section == "Exercises":
                exercise = heading
            part = plain_cell("markdown", text, **cell.metadata)
            pieces.append(Piece(part, home, section, exercise))
        if summary:
            parts = _solution_cells(summary + solution, cell)
            pieces += [Piece(part, home, section, exercise, True) for part in parts]
    return pieces


def lesson(pieces: list[Piece]) -> list[Piece]:
    """Everything before the summary."""
    closing = ("Summary", "New terms", "Exercises")
    return list(takewhile(lambda piece: piece.section not in closing, pieces))


def _under_headings(markdown: str) -> Iterator[tuple[str, str, str]]:
    level, heading, start = "", "", 0
    for found in HEADING.finditer(markdown):
        if found[1]:
            if found.start():
                yield level, heading, markdown[start : found.start()]
            level, heading, start = found[1], found[2].strip(), found.start()
    yield level, heading, markdown[start:]


def _solution_cells(markdown: str, home: NotebookNode) -> Iterator[NotebookNode]:
    start = 0
    for fence in FENCE.finditer(markdown):
        yield plain_cell("markdown", markdown[start : fence.start()])
        start = fence.end()
        code = plain_cell(
            "code",
            fence["code"],
            tags=home.metadata.get("tags", []),
            mystnb={"image": {"alt": fence["alt"] or ""}},
        )
        if fence["text"]:
            stream = {"output_type": "stream", "name": "stdout", "text": fence["text"]}
            code.outputs.append(from_dict(stream))
        if data := home.get("attachments", {}).get(fence["name"]):
            image = {"output_type": "display_data", "data": data, "metadata": {}}
            code.outputs.append(from_dict(image))
        yield code
    yield plain_cell("markdown", markdown[start:])


def printed(cell: NotebookNode) -> str:
    """What a code cell shows, other than figures, as plain text."""
    texts = (
        output.get("text") or output.get("data", {}).get("text/plain", "")
        for output in cell.outputs
        if output not in figures(cell)
    )
    lines = (line.rstrip() for text in texts for line in text.splitlines())
    return "\n".join(lines).strip("\n")


def write_back(notebook: NotebookNode, fresh: list[Piece]) -> None:
    """Store the results of a run, with cells numbered as Run All numbers them."""
    count = 0
    for home, pieces in groupby(fresh, lambda piece: piece.home):
        cell, ran = notebook.cells[home], [p.cell for p in pieces if p.is_code]
        if cell.cell_type == "code":
            count += 1
            cell.outputs, cell.execution_count = ran[0].outputs, count
            for output in cell.outputs:
                if "execution_count" in output:
                    output.execution_count = count
        elif ran:
            _write_solution(cell, ran)


def _write_solution(cell: NotebookNode, ran: list[NotebookNode]) -> None:
    attachments = dict(cell.pop("attachments", {}))
    results = enumerate(ran, start=1)

    def with_result(fence: re.Match[str]) -> str:
        number, code = next(results)
        blocks = [f"```python\n{fence['code']}\n```"]
        if text := printed(code):
            blocks.append(f"```text\n{text}\n```")
        for figure in figures(code)[:1]:
            name = fence["name"] or f"figure-{number}.png"
            attachments[name] = {"image/png": figure.data["image/png"]}
            blocks.append(f"![{fence['alt'] or ''}](attachment:{name})")
        if fence["name"] and not figures(code):
            # The author's description stays, and the checks report it.
            attachments.pop(fence["name"], None)
            blocks.append(f"![{fence['alt']}](attachment:{fence['name']})")
        return "\n\n".join(blocks)

    before, summary, solution = cell.source.partition(SOLUTION)
    cell.source = before + summary + FENCE.sub(with_result, solution)
    shown = {n: a for n, a in attachments.items() if f"attachment:{n})" in cell.source}
    if shown:
        cell.attachments = from_dict(shown)
