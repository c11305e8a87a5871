"""Gather the chapters' new terms into chapters/glossary.md: part of `make refresh`."""

import re
from collections.abc import Iterator
from pathlib import Path

from myst_parser.mdit_to_docutils.base import default_slugify

from tools import contents
from tools.authoring.notebooks.terms import new_terms

PAGE = contents.ROOT / "chapters" / "glossary.md"
HEAD = """# Glossary

<!-- Written by `make refresh`. To change an entry, edit its chapter's New terms. -->

Throughout the book the line is $y = a + bx$, the number of points is $n$, and an SD
divides by $n$ unless the text says otherwise.
"""
# MyST leaves these out of a heading's anchor.
MATH_OR_COMMENT = re.compile(r"\$.*?\$|<!--.*?-->")


def chapter_entries(path: Path) -> Iterator[tuple[str, str]]:
    notebook = contents.read(path)
    for term in new_terms(notebook):
        anchor = default_slugify(MATH_OR_COMMENT.sub("", term.section or ""))
        address = f"{path.name}#{anchor}" if anchor else path.name
        link = f"[Chapter {contents.number(notebook)}]({address})"
        yield term.name.lower(), f"{term.entry} ({link})"


def entries() -> list[tuple[str, str]]:
    """Each term in lower case, with its paragraph, in alphabetical order."""
    return sorted(e for path in contents.chapters() for e in chapter_entries(path))


def page() -> str:
    return "\n".join([HEAD, *(f"{text}\n" for _, text in entries())])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
