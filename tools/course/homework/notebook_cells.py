"""A notebook's cells, cut down to their text, figures and printed results."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from bs4 import BeautifulSoup
from nbformat import NotebookNode

PICTURES = ("image/png", "image/jpeg")
LONGEST_OUTPUT = 4000
UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def plain(text: str) -> str:
    """The text without control codes or half characters, which files cannot hold."""
    return UNWRITABLE.sub("", text)


@dataclass
class Cell:
    """`outputs` pairs a media type with text, or with a picture in base 64."""

    kind: str
    source: str
    id: str = ""
    tags: list[str] = field(default_factory=list)
    outputs: list[tuple[str, str]] = field(default_factory=list)


def text_of(bundle: dict[str, str]) -> str:
    """Table.show leaves only HTML, so its rows are taken from there."""
    text = str(bundle.get("text/plain", ""))
    if not text.startswith("<IPython.core.display.HTML"):
        return text
    page = BeautifulSoup(f"<div>{bundle.get('text/html', '')}", "html.parser")
    return "\n".join(row.get_text(" | ", strip=True) for row in page.find_all("tr"))


def outputs_of(cell: NotebookNode) -> Iterator[tuple[str, str]]:
    bundles = list(cell.get("attachments", {}).values())
    for output in cell.get("outputs", []):
        if output.output_type == "error":
            bundles.append({"text/plain": f"{output.ename}: {output.evalue}"})
        elif output.get("name") != "stderr":
            bundles.append(output.get("data") or {"text/plain": output.get("text", "")})
    for bundle in bundles:
        if kind := next((kind for kind in PICTURES if kind in bundle), None):
            yield kind, plain(str(bundle[kind]))
        elif text := text_of(bundle):
            yield "text/plain", plain(text[:LONGEST_OUTPUT])


def cells_of(notebook: NotebookNode) -> list[Cell]:
    return [
        Cell(
            str(cell.cell_type),
            plain(cell.source),
            str(cell.get("id", "")),
            [str(tag) for tag in cell.metadata.get("tags", [])],
            list(outputs_of(cell)),
        )
        for cell in notebook.cells
    ]
