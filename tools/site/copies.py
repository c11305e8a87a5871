"""The copies of a notebook that readers take away from the site."""

import re
from collections.abc import Callable
from copy import deepcopy

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

INSTALL = """\
# This installs the book's helpers, unless they are here already.
import importlib.util

if importlib.util.find_spec("helpers") is None:
    {command}
    importlib.invalidate_caches()"""
# A link to a file of the book, in Markdown or in HTML.
LINK = re.compile(
    r"(?<!!)\[(?P<text>[^\]]+)\]\((?P<file>[\w./-]+\.\w+)(?P<anchor>#[^)]*)?\)"
    r'|<a href="(?P<href>[\w./-]+)"[^>]*>(?P<label>.*?)</a>',
    re.DOTALL,
)


def install_command(url: str, branch: str) -> str:
    return f"%pip install --quiet git+{url}@{branch}"


def self_installing(notebook: NotebookNode, url: str, branch: str) -> NotebookNode:
    """A copy whose first code cell gets helpers, if there is an address to get it."""
    copy = deepcopy(notebook)
    if url:
        source = INSTALL.format(command=install_command(url, branch))
        copy.cells = [
            c for c in copy.cells if "remove-cell" not in c.metadata.get("tags", [])
        ]
        copy.cells.insert(1, new_code_cell(source, id="install"))
    return copy


def relinked(markdown: str, address: Callable[[str], str | None]) -> str:
    """Point each link at `address(file)`, or leave its words if that gives None."""

    def link(found: re.Match[str]) -> str:
        text = found["text"] or found["label"]
        if target := address(found["file"] or found["href"]):
            return f"[{text}]({target}{found['anchor'] or ''})"
        return f"{text} (on the book's website)"

    return LINK.sub(link, markdown)


def relink(notebook: NotebookNode, address: Callable[[str], str | None]) -> None:
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = relinked(cell.source, address)


def embed_attachments(notebook: NotebookNode) -> None:
    """Write attached images into the Markdown, for readers that lack attachments."""
    for cell in notebook.cells:
        for file, data in cell.pop("attachments", {}).items():
            address = f"data:image/png;base64,{data['image/png']}"
            cell.source = cell.source.replace(f"(attachment:{file})", f"({address})")
