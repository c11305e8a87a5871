"""The book on paper."""

import re
from io import BytesIO

import pytest

from tests.browser.built import BOOK, page_with
from tools import contents
from tools.authoring.notebooks.figures import figures
from tools.authoring.notebooks.pieces import SOLUTION, expand

pytestmark = pytest.mark.browser

# The width of an A4 page inside its margins, in CSS pixels.
PAPER = 627
PDF = BOOK / "reading-residuals.pdf"


@pytest.fixture(scope="module")
def book():
    from pypdf import PdfReader

    assert PDF.exists(), "The site has no PDF. Run `make pdf`."
    return PdfReader(PDF)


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


def test_the_field_guide_is_the_two_sides_of_one_sheet(texts):
    listed = starts(texts)
    assert listed["Field guide"] + 2 in listed.values()


def test_solutions_are_at_the_back_and_no_raw_math_is_left(texts):
    whole = "\n".join(texts)
    pieces = [p for path in contents.chapters() for p in expand(contents.read(path))]
    exercises = sum(piece.source.startswith(SOLUTION) for piece in pieces)
    assert exercises >= 6 * len(contents.chapters())
    pointers = re.findall(r"(Answer|Hint|Solution) ([\d.]+) ?: page (\d+)", whole)
    assert sum(kind == "Solution" for kind, _, _ in pointers) == exercises
    back = starts(texts)["Answers to the questions"]
    for kind, number, page in pointers:
        assert int(page) > back
        assert re.search(rf"^{kind} {number}\b", texts[int(page) - 1], re.MULTILINE)
    assert not re.search(r"\\\(|\\\[|\\text|# Your answer|Your answer\.$", whole, re.M)
    printed = letters("".join(texts[starts(texts)["Solutions"] :]))
    for piece in pieces:
        if piece.in_solution and piece.is_code:
            assert letters(piece.source.splitlines()[-1]) in printed


def test_the_pdf_is_the_students_edition(texts):
    assert not re.search("Instructors. guide|How to assign it", "".join(texts))


def test_the_welcome_page_links_to_the_pdf(visit):
    page = visit("index.html")
    address = page.get_by_role("link", name="as a PDF").evaluate("link => link.href")
    assert page.request.get(address).body() == PDF.read_bytes()


def test_a_chapter_prints_from_the_dark_theme_as_from_the_light(visit):
    from pypdf import PdfReader

    def printed(theme):
        page = visit(page_with("<summary>Solution"), theme=theme)
        page.evaluate(
            """() => addEventListener("beforeprint", () => {
              const parts = document.querySelectorAll("article :is(p, h2, pre span)");
              window.inks = [...parts].map(part => getComputedStyle(part).color);
            })"""
        )
        return page, PdfReader(BytesIO(page.pdf())), page.evaluate("inks")

    page, chapter, inks = printed("dark")
    assert set(inks) == set(printed("light")[2])
    assert page.locator("html").get_attribute("data-theme") == "dark"
    text = letters("".join(sheet.extract_text() for sheet in chapter.pages))
    assert "Exercises" in text
    solution = page.locator("details:has(> summary:text-is('Solution')) > p").last
    assert letters(solution.text_content())[:40] not in text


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
