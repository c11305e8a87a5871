"""A deck holds its chapter's figures and key points, and none of its solutions."""

import pytest
from pptx import Presentation
from pptx.enum.shapes import MSO_SHAPE_TYPE

from tests.book.sample_chapter import ALT
from tools import contents
from tools.notebooks.figures import alt_text
from tools.slides import plain, write_deck


@pytest.mark.parametrize("path", contents.chapters(), ids=lambda path: path.stem)
def test_deck_has_objectives_described_figures_and_summary(path, tmp_path):
    notebook = contents.read(path)
    write_deck(notebook, tmp_path / "deck.pptx")
    title, objectives, *middle, summary = Presentation(tmp_path / "deck.pptx").slides
    assert title.shapes.title.text == contents.title(notebook)
    for slide in [objectives, summary]:
        assert len(slide.placeholders[1].text_frame.paragraphs) >= 3
    sources = [cell.source for cell in notebook.cells]
    end = next(i for i, source in enumerate(sources) if "## Summary" in source)
    described = [
        shape.element.nvPicPr.cNvPr.get("descr")
        for slide in middle
        for shape in slide.shapes
        if shape.shape_type == MSO_SHAPE_TYPE.PICTURE
    ]
    assert described == list(filter(None, map(alt_text, notebook.cells[:end])))


@pytest.mark.xdist_group("sample")
def test_deck_has_captions_ideas_and_questions_but_shows_no_answer(notebook, tmp_path):
    write_deck(notebook, tmp_path / "deck.pptx")
    slides = list(Presentation(tmp_path / "deck.pptx").slides)[2:-1]
    question = ["Check yourself", "Which way?\nA. Up.\nB. Down."]
    assert [[s.text for s in slide.shapes if s.has_text_frame] for slide in slides] == [
        ["A rising line", "The points rise."],
        ["Key idea", "Look first."],
        question,
        question,
    ]
    assert slides[0].shapes[1].element.nvPicPr.cNvPr.get("descr") == ALT
    assert slides[2].notes_slide.notes_text_frame.text == "A. The points rise."


def test_markup_does_not_reach_a_slide():
    text = "The **slope** $b$ is 1.2<!-- =b --> in [chapter 5](05.ipynb)."
    assert plain(text) == "The slope b is 1.2 in chapter 5."
