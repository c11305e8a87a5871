"""Which pages the book has, according to _toc.yml."""

import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from sphinx_external_toc.parsing import parse_toc_yaml

ROOT = Path(__file__).parents[1]


def notebooks(root: Path = ROOT) -> list[Path]:
    """Every notebook in the table of contents, sorted by file name."""
    pages = (root / f"{name}.ipynb" for name in parse_toc_yaml(root / "_toc.yml"))
    return sorted(page for page in pages if page.exists())


def chapters(root: Path = ROOT) -> list[Path]:
    """The numbered chapters, in order."""
    return [path for path in notebooks(root) if path.name[0].isdigit()]


def read(path: Path) -> NotebookNode:
    return nbformat.read(path, as_version=4)


def title(notebook: NotebookNode) -> str:
    """The heading on a notebook's first line."""
    return notebook.cells[0].source.partition("\n")[0].removeprefix("# ")


def number(notebook: NotebookNode) -> int | None:
    """The number in a chapter's title. Other notebooks have none."""
    found = re.match(r"(\d+)\. ", title(notebook))
    return int(found[1]) if found else None


def section(notebook: NotebookNode, heading: str) -> str:
    """The Markdown under a second-level heading, up to the next one."""
    prose = "\n\n".join(c.source for c in notebook.cells if c.cell_type == "markdown")
    return prose.partition(f"\n## {heading}\n")[2].partition("\n## ")[0].strip()
