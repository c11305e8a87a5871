"""What the site puts in place of two comments in the welcome page.

They are comments so that the page stays plain Markdown, for the zip.
"""

import shutil
from dataclasses import replace
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx

from helpers.explorers import curvature
from helpers.explorers.widgets import Slider

EXPLORER, PDF = "<!-- explorer -->", "<!-- pdf -->"
PDF_NAME = "reading-residuals.pdf"
PDF_LINK = (
    f'<p class="pdf-link">To read on paper, get <a href="../{PDF_NAME}">the whole book '
    "as a PDF</a>. Its answers and solutions are at the back.</p>"
)


def opening_picture() -> str:
    """Chapter 2's explorer, already bent, so that there is something to see."""
    explorer = curvature()
    (bend,) = explorer.sliders
    return replace(
        explorer,
        title="The line looks right. Is it?",
        instructions="Look at the residuals: the gaps between the points and the "
        "line. Then move the slider.",
        sliders=[Slider(bend.label, bend.values, 12)],
    )._repr_html_()


def add_explorer(app: Sphinx, doctree: nodes.document) -> None:
    for node in list(doctree.findall(nodes.raw)):
        if node.astext().strip() == EXPLORER:
            node.replace_self(nodes.raw("", opening_picture(), format="html"))


def publish_pdf(file: Path, site: Path) -> None:
    """Copy the PDF into a built site, and only then link to it."""
    shutil.copyfile(file, site / PDF_NAME)
    page = site / "chapters" / "welcome.html"
    page.write_text(page.read_text("utf-8").replace(PDF, PDF_LINK), "utf-8")


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", add_explorer)
