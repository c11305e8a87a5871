"""The book on paper."""

import re
import subprocess
import sys

import pytest

from tests.browser.built import page_with
from tools import contents
from tools.notebooks.figures import figures
from tools.notebooks.pieces import SOLUTION, expand

pytestmark = pytest.mark.browser

# The width of an A4 page inside its margins, in CSS pixels.
PAPER = 627


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    from pypdf import PdfReader

    file = tmp_path_factory.mktemp("pdf") / "book.pdf"
    command = [sys.executable, "-m", "tools.pdf", file]
    subprocess.run(command, cwd=contents.ROOT, check=True)
    return PdfReader(file)


@pytest.fixture(scope="module")
def texts(book):
    return [page.extract_text() for page in book.pages]


def letters(text):
    return re.sub(r"\W", "", text)


def starts(texts):
    """Each title in the contents, with the index of the page given for it."""
    entries = re.findall(r"^(.+) (\d+)$", texts[1], flags=re.MULTILINE)
    return {title: int(number) - 1 for title, number in entries}


def test_the_contents_give_the_page_on_which_each_chapter_starts(texts):
    listed = starts(texts)
    for path in contents.notebooks():
        assert contents.title(contents.read(path)) in listed
    for title, index in listed.items():
        assert letters(texts[index]).startswith(f"{index + 1}{letters(title)}")


def test_the_field_guide_is_one_page(texts):
    listed = starts(texts)
    assert listed["Field guide"] + 1 in listed.values()


def test_solutions_are_unfolded_and_no_raw_math_is_left(texts):
    whole = "\n".join(texts)
    pieces = [p for path in contents.chapters() for p in expand(contents.read(path))]
    exercises = sum(piece.source.startswith(SOLUTION) for piece in pieces)
    assert exercises >= 6 * len(contents.chapters())
    assert len(re.findall(r"^Solution$", whole, flags=re.MULTILINE)) == exercises
    assert not re.search(r"\\\(|\\\[|\\text|# Your answer|Your answer\.$", whole, re.M)
    printed = letters(whole)
    for piece in pieces:
        if piece.in_solution and piece.is_code:
            assert letters(piece.source.splitlines()[-1]) in printed


def test_each_figure_is_printed_once_and_so_on_one_page(book):
    stored = sum(
        len(figures(piece.cell))
        for path in contents.notebooks()
        for piece in expand(contents.read(path))
    )
    printed = [
        thing
        for page in book.pages
        for thing in page["/Resources"].get("/XObject", {}).values()
        if thing["/Subtype"] == "/Image"
    ]
    assert len(printed) == stored


def test_even_a_very_long_line_of_code_is_not_clipped(visit):
    page = visit(page_with("<summary>Solution"), PAPER)
    page.emulate_media(media="print")
    blocks = page.locator("article pre:visible")
    blocks.first.evaluate("block => block.append('long_name = '.repeat(40))")
    fits = f"b => b.scrollWidth <= b.clientWidth && b.offsetWidth <= {PAPER}"
    assert blocks.evaluate_all(f"blocks => blocks.every({fits})")
