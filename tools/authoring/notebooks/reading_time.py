"""How long a chapter takes a first-year student to read."""

import ast
import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import takewhile

from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from nbformat import NotebookNode

from tools.authoring.notebooks.names import parse
from tools.authoring.notebooks.pieces import Piece

WORDS_A_MINUTE, LINES_A_MINUTE, LONGEST_SITTING = 130, 3, 40
LABEL, SECOND_SITTING = "**Reading time:**", "**Second sitting.**"
PARAGRAPH = re.compile(rf"^{re.escape(LABEL)}.*(?:\n.+)*", re.MULTILINE)
EXPLORER = re.compile(r"\bexplorers\.\w+\(")
# Strings are matched too, so that a # in one is not taken for a comment.
COMMENT = re.compile(r"""("[^"\n]*"|'[^'\n]*')|#(.*)""")


def _words(text: str) -> float:
    return sum(any(map(str.isalnum, word)) for word in text.split()) / WORDS_A_MINUTE


def _code(source: str) -> float:
    lines = dict(enumerate(source.strip().splitlines(), start=1))
    minutes = 0.0
    for node in ast.walk(parse(source)):
        if isinstance(node, ast.FunctionDef) and (text := ast.get_docstring(node)):
            minutes += _words(text)
            first = node.body[0]
            for number in range(first.lineno, (first.end_lineno or 0) + 1):
                lines.pop(number, None)
    for line in lines.values():
        minutes += sum(_words(comment) for _, comment in COMMENT.findall(line))
        minutes += any(map(str.isalnum, COMMENT.sub(r"\1", line))) / LINES_A_MINUTE
    return minutes


def _html(html: str) -> float:
    page = BeautifulSoup(html, "html.parser")
    for fold in page.select("details:not([open])"):
        if fold.summary and fold.summary.get_text() != "Answer":
            fold.replace_with(fold.summary)
    figures = [figure.extract() for figure in page.select("img, svg")]
    code = sum(_code(c.extract().get_text()) for c in page.select(".language-python"))
    for block in page.select("td, th, p, li, div, summary"):
        block.append(" ")
    return len(figures) + code + _words(page.get_text())


def _output(output: NotebookNode) -> float:
    data = output.get("data", {})
    if "text/html" in data:
        return _html(data["text/html"])
    if "image/png" in data:
        return 1
    return _words(output.get("text") or data.get("text/plain", ""))


def is_explorer(piece: Piece) -> bool:
    return piece.is_code and bool(EXPLORER.search(piece.source))


def minutes(piece: Piece) -> float:
    if "remove-cell" in piece.tags:
        return 0
    if not piece.is_code:
        return _html(MarkdownIt().render(PARAGRAPH.sub("", piece.source)))
    shown = 1 if is_explorer(piece) else sum(map(_output, piece.cell.outputs))
    return shown + (0 if piece.folded else _code(piece.source))


@dataclass(frozen=True)
class ReadingTime:
    """Minutes. The sittings leave out the optional sections."""

    sections: dict[str, float]
    sittings: list[float]
    optional: float

    def paragraph(self) -> str:
        first, *later = map(_rounded, self.sittings)
        text = f"{LABEL} about {first} minutes"
        if later:
            text += f" for the first sitting and {later[0]} for the second"
        if self.optional:
            several = sum(name.startswith("Optional:") for name in self.sections) > 1
            text += f", plus {_rounded(self.optional)} for the optional section"
            text += "s" if several else ""
        return f"{text}. The exercises are extra."

    def table(self) -> list[str]:
        rows = [*self.sections.items()]
        for number, sitting in enumerate(self.sittings, start=1):
            name = f"SITTING {number}, without optional sections"
            rows.append((f"{name} (at most {LONGEST_SITTING})", sitting))
        return [f"{time:5.1f} min  {name or 'Opening'}" for name, time in rows]


def _rounded(time: float) -> int:
    return max(5, 5 * round(time / 5))


def reading_time(pieces: list[Piece]) -> ReadingTime:
    sections: dict[str, float] = defaultdict(float)
    sittings, optional = [0.0], 0.0
    closing = ("New terms", "Exercises")
    for piece in takewhile(lambda piece: piece.section not in closing, pieces):
        if piece.source.startswith(SECOND_SITTING):
            sittings.append(0)
        time = minutes(piece)
        sections[piece.section] += time
        if piece.optional:
            optional += time
        else:
            sittings[-1] += time
    return ReadingTime(sections, sittings, optional)
