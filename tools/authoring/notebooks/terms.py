"""A chapter's new terms, and the section that defines each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from nbformat import NotebookNode

from tools import contents
from tools.authoring.notebooks.pieces import expand, lesson

ENTRY = re.compile(r"^- (\*\*(.+?)\*\*: .+(?:\n +\S.*)*)$", re.MULTILINE)
BOLD = re.compile(r"\*\*(.+?)\*\*", re.DOTALL)


@dataclass(frozen=True)
class Term:
    """`section` is "" for the opening, and None if the term is never in bold."""

    name: str
    entry: str
    section: str | None


def _stem(term: str) -> str:
    """Without capitals, an abbreviation in brackets, or a plural's ending."""
    words = " ".join(term.lower().partition("(")[0].split())
    return re.sub(r"(ies|es|[sey])$", "", words)


def new_terms(notebook: NotebookNode) -> Iterator[Term]:
    sections: dict[str, str] = {}
    for piece in lesson(expand(notebook)):
        for bold in [] if piece.is_code else BOLD.findall(piece.source):
            sections.setdefault(_stem(bold), piece.section)
    for entry, name in ENTRY.findall(contents.section(notebook, "New terms")):
        yield Term(name, " ".join(entry.split()), sections.get(_stem(name)))
