"""Figures that are sharp on a dense screen, and fetched only when they come near."""

import re
from pathlib import Path
from typing import Any

from docutils import nodes
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell
from sphinx.application import Sphinx
from sphinx.util.images import get_image_size

SHARP = '%config InlineBackend.figure_formats = ["retina"]'
SIZE_AS_STYLE = re.compile(r'(<img [^>]*)style="width: (\d+)px; height: (\d+)px;"')


def sharpen(notebook: NotebookNode) -> None:
    """Have this run draw at twice the resolution. Stored notebooks stay small."""
    notebook.cells.insert(1, new_code_cell(SHARP, metadata={"tags": ["remove-cell"]}))


def load_lazily(app: Sphinx, doctree: nodes.document, name: str) -> None:
    """A lazy image needs its size beforehand, or links to sections land short."""
    for image in doctree.findall(nodes.image):
        file = Path(app.srcdir) / image["uri"]
        if image["uri"].startswith("data:") or not (size := get_image_size(str(file))):
            continue
        image["loading"] = "lazy"
        if "width" not in image:
            image["width"], image["height"] = map(str, size)


def keep_proportions(
    app: Sphinx, name: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    """A browser takes an image's proportions from attributes, and not from a style."""
    if "body" in context:
        sized = r'\1width="\2" height="\3"'
        context["body"] = SIZE_AS_STYLE.sub(sized, context["body"])


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", load_lazily)
    app.connect("html-page-context", keep_proportions)
