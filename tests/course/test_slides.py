"""A deck holds all that its chapter teaches, inside its slides, and no solution."""

import re
from itertools import combinations

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from pptx import Presentation
from pptx.enum.shapes import MSO_SHAPE_TYPE

from tools import contents
from tools.authoring.notebooks.conventions import CHECK_YOURSELF, KEY_IDEA
from tools.authoring.notebooks.figures import alt_text
from tools.authoring.notebooks.pieces import expand, lesson
from tools.authoring.notebooks.terms import new_terms
from tools.course.slides.blocks import count_lines
from tools.course.slides.deck import Overflow, write_deck
from tools.course.slides.rich_text import Run, parse, plain, runs
from tools.course.slides.storyboard import storyboard


def deck_of(notebook, folder):
    write_deck(contents.title(notebook), storyboard(notebook), folder / "deck.pptx")
    return Presentation(folder / "deck.pptx")


def shown(slide):
    return "\n".join(shape.text for shape in slide.shapes if shape.has_text_frame)


def chapter(*sources):
    cells = ["# 1. One\n\nWhy?\n\n**Reading time:**", *sources, "## Summary\n\n- So."]
    return new_notebook(cells=list(map(new_markdown_cell, cells)))


FIRST, *LATER = contents.chapters()


@pytest.mark.parametrize(
    "path",
    [FIRST, *(pytest.param(path, marks=pytest.mark.slow) for path in LATER)],
    ids=lambda path: path.stem,
)
def test_deck_has_the_whole_lesson_and_nothing_overlaps(path, tmp_path):
    notebook = contents.read(path)
    deck, pieces = deck_of(notebook, tmp_path), lesson(expand(notebook))
    assert deck.slide_width * 9 == deck.slide_height * 16
    titles = [slide.shapes.title.text for slide in deck.slides]
    assert {plain(f"## {p.section}") for p in pieces if p.section} <= set(titles)
    assert {contents.title(notebook), "What you will be able to do", "Summary"} <= set(
        titles
    )

    prose = "\n\n".join(piece.source for piece in pieces if not piece.is_code)
    everything = "\n".join(map(shown, deck.slides))
    ideas = [block for block in prose.split("\n\n") if block.startswith(KEY_IDEA)]
    for wanted in [*ideas, *(term.entry for term in new_terms(notebook))]:
        assert plain(wanted) in everything
    assert titles.count("Check yourself") == prose.count(CHECK_YOURSELF)
    assert not re.search(r"\\[a-z]{2}|<!--|</?details|\*\*\w|\^|⟦|\$[a-z]", everything)

    described = {
        shape.element.nvPicPr.cNvPr.get("descr")
        for slide in deck.slides
        for shape in slide.shapes
        if shape.shape_type == MSO_SHAPE_TYPE.PICTURE
    }
    figures = set(filter(None, (alt_text(piece.cell) for piece in pieces)))
    assert figures <= described
    assert len(described - figures) == len(
        set(re.findall(r"\$\$(.+?)\$\$", prose, re.S))
    )

    for slide in deck.slides:
        boxes = [
            (s.left, s.top, s.left + s.width, s.top + s.height) for s in slide.shapes
        ]
        assert all(
            b[2] <= deck.slide_width and b[3] <= deck.slide_height for b in boxes
        )
        for a, b in combinations(boxes, 2):
            assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]


def test_poll_shows_its_answer_only_on_the_next_slide(tmp_path):
    poll = (
        f"{CHECK_YOURSELF} Which way?\n>\n> - **A.** Up.\n> - **B.** Down.\n\n"
        "<details><summary>Answer</summary>\n\n**A.** The points rise.\n\n</details>"
    )
    deck = deck_of(chapter("## No figure here\n\nA fact.", poll), tmp_path)
    section, asked, answered = list(deck.slides)[-4:-1]
    assert shown(section).startswith("No figure here\nA fact.")
    assert "Which way?\nA. Up.\nB. Down." in shown(asked)
    assert "rise" not in shown(asked) + asked.notes_slide.notes_text_frame.text
    assert "A. The points rise." in shown(answered)


def test_result_is_shown_and_an_aside_goes_in_the_notes(tmp_path):
    lesson = "## A section\n\nFirst.\n\nAn aside.\n\nThe slope is 1.2<!-- =b -->."
    slide = deck_of(chapter(lesson), tmp_path).slides[2]
    assert "First.\nThe slope is 1.2." in shown(slide)
    assert "An aside." in slide.notes_slide.notes_text_frame.text


def test_step_that_prints_nothing_is_still_told(tmp_path):
    notebook = chapter("## A section\n\nFirst.\n\nCopy each row.", "Then shuffle.")
    notebook.cells.insert(2, new_code_cell("copies = 5"))
    assert "Copy each row." in shown(deck_of(notebook, tmp_path).slides[2])


def test_paragraph_too_long_for_any_slide_is_refused(tmp_path):
    with pytest.raises(Overflow, match="Endless"):
        deck_of(chapter("## Endless\n\n" + "word " * 900), tmp_path)


def test_word_longer_than_a_line_counts_as_several():
    # Each character of Courier is 0.6 of the size wide.
    assert count_lines([Run("x" * 25, code=True)], size=10, width=60) == 3


def test_markup_does_not_reach_a_slide():
    text = "The **slope** $b$ is 1.2<!-- =b --> in [chapter 5](05.ipynb)."
    assert plain(text) == "The slope b is 1.2 in chapter 5."
    assert plain(r"$\sqrt{1 - r^2} \times \sqrt{n}$").split() == [
        "√(1",
        "−",
        "r2)",
        "×",
        "√n",
    ]
    assert runs(parse("$r^2$")[0]) == [Run("r", italic=True), Run("2", script="^")]
