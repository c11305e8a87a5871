"""Choose what goes on each slide, from a chapter's notebook.

A slide shows a section's opening paragraph, the paragraph that leads to code, a
formula or a key idea, the one after a formula or a result, and every
paragraph with a number or a claim tied to the code. All the prose goes in the notes.
"""

import re
from base64 import b64decode
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from bs4 import BeautifulSoup
from markdown_it.tree import SyntaxTreeNode
from more_itertools import chunked
from nbformat import NotebookNode

from tools import contents
from tools.authoring.notebooks.conventions import (
    CHECK_YOURSELF,
    FOLD,
    KEY_IDEA,
    caption,
)
from tools.authoring.notebooks.figures import alt_text, figures
from tools.authoring.notebooks.pieces import Piece, expand, lesson, printed
from tools.authoring.notebooks.reading_time import SECOND_SITTING
from tools.authoring.notebooks.terms import Term, new_terms
from tools.course.slides.blocks import (
    Block,
    Grid,
    Picture,
    Slide,
    Text,
    formula,
    stack_height,
)
from tools.course.slides.deck import BESIDE, BODY, DEFINITION, IDEA, PRINTED
from tools.course.slides.rich_text import (
    TIE,
    Run,
    capitalised,
    parse,
    plain,
    runs,
    spelled,
    words,
)

LISTS = ("bullet_list", "ordered_list")
EXPLORER = re.compile(r"<Explorer: (.+)>")
ABOUT_THE_FIGURE = re.compile(
    r"\b(figure|picture|panels?|lineup|(the|this|these|which) (\w+ )?plots?)\b", re.I
)
# What statsmodels prints around its summary.
WRAPPING = re.compile(r'^(<class .*>|""")$', re.MULTILINE)
# An audience cannot read more than this while it listens.
MOST_WORDS, MOST_ROWS, MOST_LINES, MOST_PARTS = 85, 10, 16, 2
BESIDE_SIZE, PRINTED_SIZE = 20, 20


def _grid(rows: list[list[list[Run]]]) -> Iterator[Grid]:
    heading = [[replace(run, bold=True) for run in cell] for cell in rows[0]]
    return (Grid([heading, *some]) for some in chunked(rows[1:], MOST_ROWS))


def _blocks(node: SyntaxTreeNode) -> Iterator[Block]:
    if node.type == "math_block":
        yield formula(node.content, spelled(node.content).strip())
    elif node.type == "table":
        rows = (row for row in node.walk() if row.type == "tr")
        yield from _grid([[runs(cell) for cell in row.children] for row in rows])
    elif node.type == "ordered_list":
        for number, item in enumerate(node.children, start=1):
            yield Text([Run(f"{number}. "), *runs(item)])
    elif node.type == "bullet_list":
        for item in node.children:
            lettered = re.match(r"[A-Z]\. ", words(runs(item)))
            yield Text(runs(item), bullet=not lettered)
    elif node.type == "blockquote":
        yield from (block for child in node.children for block in _blocks(child))
    elif node.type == "fence":
        yield from _typewritten(node.content)
    elif styled := runs(node):
        yield Text(styled)


def _all_blocks(markdown: str) -> list[Block]:
    return [block for node in parse(markdown) for block in _blocks(node)]


def _typewritten(text: str) -> Iterator[Text]:
    for paragraph in text.strip("\n").split("\n\n"):
        for lines in chunked(paragraph.splitlines(), MOST_LINES):
            # Courier is 0.6 of its size wide. Columns of numbers must not wrap.
            size = min(PRINTED_SIZE, BODY.width * 1.5 // max(map(len, lines)))
            yield Text([Run("\n".join(lines), code=True)], max(size, 15), panel=PRINTED)


def _results(cell: NotebookNode) -> Iterator[Block]:
    for output in cell.outputs:
        text = printed(NotebookNode(outputs=[output]))
        page = BeautifulSoup(output.get("data", {}).get("text/html", ""), "html.parser")
        if explorer := EXPLORER.fullmatch(text):
            label = Run("Show it live. ", bold=True)
            yield Text(
                [label, Run(f"Explorer in the chapter: {explorer[1]}")], panel=PRINTED
            )
        elif table := page.find("table", class_="dataframe"):
            rows = [row.find_all(["th", "td"]) for row in table.find_all("tr")]
            yield from _grid(
                [[[Run(c.get_text().strip())] for c in row] for row in rows]
            )
            if omitted := table.find_next("p"):
                yield Text([Run(omitted.get_text())], 16)
        elif text:
            parts = list(_typewritten(WRAPPING.sub("", text)))
            yield from parts[:MOST_PARTS]
            if parts[MOST_PARTS:]:
                yield Text([Run("The rest of this output is in the chapter.")], 16)


def _word_count(blocks: list[Block]) -> int:
    texts = (b for b in blocks if isinstance(b, Text) and not b.panel)
    return sum(len(words(text.runs).split()) for text in texts)


def _sized(blocks: list[Block], size: float) -> list[Block]:
    return [replace(b, size=size) if isinstance(b, Text) else b for b in blocks]


def _fits_beside(blocks: list[Block]) -> bool:
    return stack_height(blocks, BESIDE.width, 0.9) <= BESIDE.height


class Section:
    """The slides of one section, filled in reading order."""

    def __init__(self, title: str, terms: list[Term]) -> None:
        self.title, self.terms = title, terms
        self.slides: list[Slide] = []
        self.open: Slide | None = None
        # The latest paragraph is held back, to stay with whatever it introduces.
        self.lead: list[Block] = []
        self.lead_is_needed = False
        self.notes: list[str] = []
        # The paragraph after a formula or a result says what it means.
        self.awaits_comment = False
        self.latest: dict[str, Picture] = {}

    def start(self, slide: Slide) -> None:
        self.slides.append(slide)
        slide.notes, self.notes, self.open = slide.notes + self.notes, [], None

    def add(self, blocks: list[Block]) -> None:
        """Put these on one slide if they fit, and on the open one if it has room."""
        if len(blocks) > 1 and stack_height(blocks, BODY.width, 0.85) > BODY.height:
            for block in blocks:
                self.add([block])
            return
        both = (self.open.blocks if self.open else []) + blocks
        fits = stack_height(both, BODY.width, 0.95) <= BODY.height
        if self.open and fits and _word_count(both) <= MOST_WORDS:
            self.open.blocks = both
            self.open.notes, self.notes = self.open.notes + self.notes, []
        elif blocks:
            self.start(Slide(self.title, blocks))
            self.open = self.slides[-1]

    def take_lead(self) -> list[Block]:
        lead, self.lead, self.lead_is_needed = self.lead, [], False
        return lead

    def settle_lead(self) -> None:
        needed, lead = self.lead_is_needed, self.take_lead()
        if needed:
            self.add(lead)

    def add_figure(self, cell: NotebookNode, after: NotebookNode) -> None:
        said = parse(re.sub(r"^\*Figure: (.+)\*$", r"\1", caption(after), flags=re.S))
        column: list[Block] = [
            Text(capitalised(runs(node)), BESIDE_SIZE, panel=PRINTED) for node in said
        ]
        lead = _sized(self.lead, BESIDE_SIZE)
        if _fits_beside([*lead, *column]):
            column = [*lead, *column]
        else:
            self.add(self.lead)
        self.take_lead()
        png = b64decode(figures(cell)[0].data["image/png"])
        self.latest["figure"] = Picture(png, alt_text(cell), BODY.width)
        self.start(Slide(self.title, column, self.latest["figure"]))

    def add_poll(self, markdown: str) -> None:
        self.finish()
        question = _all_blocks(FOLD.sub("", markdown).replace(CHECK_YOURSELF, ">", 1))
        answer = [b for _, body in FOLD.findall(markdown) for b in _all_blocks(body)]
        asked, figure = (
            plain(markdown.partition("\n>\n")[0].partition("<details>")[0]),
            self.latest.get("figure"),
        )
        if "formula" in asked and "formula" in self.latest:
            question.append(self.latest["formula"])
        beside = _sized(question, 22)
        if figure and ABOUT_THE_FIGURE.search(asked) and _fits_beside(beside):
            self.start(Slide("Check yourself", beside, figure))
        else:
            self.start(Slide("Check yourself", _sized(question, 32)))
        again = _sized(question, 24)
        boxed = [replace(b, panel=IDEA) if isinstance(b, Text) else b for b in answer]
        self.start(Slide("Check yourself: the answer", [*again, *_sized(boxed, 28)]))

    def add_prose(self, markdown: str) -> None:
        for node in parse(FOLD.sub("", markdown)):
            blocks, text = list(_blocks(node)), words(runs(node))
            is_aside = text.startswith(("Figure: ", plain(SECOND_SITTING)))
            if node.type == "heading" or is_aside or not blocks:
                continue
            if node.type == "paragraph":
                self.settle_lead()
                comments = (n.content for n in node.walk() if n.type == "html_inline")
                tied = any(c.startswith((TIE, "<!-- claim")) for c in comments)
                self.lead = blocks
                self.lead_is_needed = tied or self.awaits_comment or not self.slides
            elif text.startswith(plain(KEY_IDEA)):
                self.add(self.take_lead())
                self.add([Text(runs(node), 28, panel=IDEA)])
            else:
                self.add(self.take_lead() + blocks)
            self.notes.append(text or spelled(node.content))
            self.awaits_comment = isinstance(blocks[0], Picture)
            if isinstance(blocks[0], Picture):
                self.latest["formula"] = blocks[0]
        for label, body in FOLD.findall(markdown):
            self.notes.append(f"{label}: {plain(body)}")

    def finish(self) -> None:
        """Define the section's terms, which comes before its question."""
        self.settle_lead()
        for term in self.terms:
            self.add([Text(runs(parse(term.entry)[0]), panel=DEFINITION)])
        self.terms = []
        if self.slides:
            self.slides[-1].notes, self.notes = self.slides[-1].notes + self.notes, []

    def read(self, piece: Piece, after: Piece) -> None:
        if not piece.is_code:
            is_poll = piece.source.startswith(CHECK_YOURSELF)
            (self.add_poll if is_poll else self.add_prose)(piece.source)
            return
        # It says what the code does, and a later result makes no sense without that.
        self.lead_is_needed = True
        if "setting" in piece.tags:
            self.add(self.take_lead() + list(_typewritten(piece.source)))
        if figures(piece.cell):
            self.add_figure(piece.cell, after.cell)
        if results := list(_results(piece.cell)):
            self.add(self.take_lead() + results)
            self.awaits_comment = True


def _listed(title: str, groups: list[list[Block]]) -> list[Slide]:
    section = Section(title, [])
    for blocks in groups:
        section.add(blocks)
    return section.slides


def _opening(markdown: str) -> list[Slide]:
    """The chapter's question, and then its aims."""
    nodes = parse(markdown)
    aims = next((node for node in nodes if node.type in LISTS), None)
    # The paragraph before the aims only introduces them.
    story = nodes[1 : nodes.index(aims) - 1 if aims else -1]
    listed: list[Block] = [
        Text(
            capitalised(
                [
                    replace(r, text=re.sub("[;.]$", "", r.text))
                    if r is styled[-1]
                    else r
                    for r in styled
                ]
            ),
            28,
            bullet=True,
        )
        for styled in map(runs, aims.children if aims else [])
    ]
    return [
        *_listed("The question", [[b for node in story for b in _blocks(node)]]),
        *_listed("What you will be able to do", [listed]),
    ]


def storyboard(notebook: NotebookNode) -> list[Slide]:
    pieces, terms = expand(notebook), list(new_terms(notebook))
    slides = _opening(notebook.cells[0].source)
    pairs = zip(lesson(pieces), pieces[1:], strict=False)
    for heading, group in groupby(pairs, lambda pair: pair[0].section):
        title = plain(f"## {heading or 'The question'}")
        section = Section(title, [term for term in terms if term.section == heading])
        for piece, after in group:
            if heading or piece.is_code:
                section.read(piece, after)
        section.finish()
        slides += section.slides
    return slides + _listed(
        "Summary", [_all_blocks(contents.section(notebook, "Summary"))]
    )
