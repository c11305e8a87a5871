"""Turn the notebooks' plain Markdown conventions into what the site shows."""

from pathlib import Path

import nbformat
from docutils import nodes
from sphinx.application import Sphinx

from tools.site.copies import embed_attachments
from tools.site.images import sharpen

SET_UP_LABELS = {
    "code_prompt_show": "Show the set-up code",
    "code_prompt_hide": "Hide the set-up code",
}
# The kind of element, how its text starts, and the class that book.css styles.
MARKS = [
    (nodes.block_quote, "Key idea.", "key-idea"),
    (nodes.block_quote, "Check yourself.", "check-yourself"),
    (nodes.block_quote, "Check yourself. On paper", "on-paper"),
    (nodes.paragraph, "Figure:", "figure-caption"),
    (nodes.paragraph, "Reading time:", "reading-time"),
    (nodes.paragraph, "Second sitting.", "second-sitting"),
    (nodes.paragraph, "Start with chapter 1", "start-reading"),
    (nodes.section, "Optional:", "optional-section"),
]


def prepare_notebook(app: Sphinx, name: str, source: list[str]) -> None:
    """Leave out the answer cells, and embed attachments, which MyST cannot read."""
    if Path(app.env.doc2path(name)).suffix != ".ipynb":
        return
    notebook = nbformat.reads(source[0], as_version=4)
    notebook.cells = [
        cell for cell in notebook.cells if "answer" not in cell.metadata.get("tags", [])
    ]
    for set_up in [cell for cell in notebook.cells if cell.cell_type == "code"][:1]:
        set_up.metadata.setdefault("mystnb", {}).update(SET_UP_LABELS)
    embed_attachments(notebook)
    sharpen(notebook)
    source[0] = nbformat.writes(notebook)


def mark_conventions(app: Sphinx, doctree: nodes.document) -> None:
    for kind, start, name in MARKS:
        for node in doctree.findall(kind):
            if node.astext().startswith(start):
                node["classes"].append(name)


def setup(app: Sphinx) -> None:
    app.connect("source-read", prepare_notebook)
    app.connect("doctree-read", mark_conventions)
