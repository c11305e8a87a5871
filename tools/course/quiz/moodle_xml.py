"""A Moodle XML question bank, with a category for each chapter."""

from base64 import b64encode
from html import escape
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

from tools.course.quiz.items import Item, feedback

SETTINGS = {
    "defaultgrade": "1",
    "single": "true",
    "shuffleanswers": "true",
    "answernumbering": "ABCD",
}


def _field(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    field = SubElement(parent, tag, attributes)
    SubElement(field, "text").text = text
    return field


def _add_question(bank: Element, item: Item) -> None:
    question = SubElement(bank, "question", type="multichoice")
    _field(question, "name", item.name)
    html = f"<p>{escape(item.question.text)}</p>"
    if image := item.image:
        html += (
            f'<p><img src="@@PLUGINFILE@@/{image.name}" alt="{escape(image.alt)}" '
            f'width="{image.screen_width}" class="img-fluid"></p>'
        )
    text = _field(question, "questiontext", html, format="html")
    if image:
        file = SubElement(text, "file", name=image.name, path="/", encoding="base64")
        file.text = b64encode(image.png).decode()
    for setting, value in SETTINGS.items():
        SubElement(question, setting).text = value
    for option in item.question.options:
        words, share = escape(option.text), "100" if option.right else "0"
        answer = _field(question, "answer", words, fraction=share, format="html")
        _field(answer, "feedback", escape(feedback(option)), format="html")


def write_moodle(chapters: dict[int, list[Item]], path: Path) -> None:
    bank = Element("quiz")
    for chapter, items in chapters.items():
        category = SubElement(bank, "question", type="category")
        name = f"$course$/top/Reading Residuals/Chapter {chapter:02}"
        _field(category, "category", name)
        for item in items:
            _add_question(bank, item)
    indent(bank)
    ElementTree(bank).write(path, encoding="UTF-8", xml_declaration=True)
