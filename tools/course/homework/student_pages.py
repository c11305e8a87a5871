"""Two pages for each student: her notebook for the marker, and her feedback."""

import re
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup

from tools.course.homework.outline import without_markers

TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
MARKDOWN = MarkdownIt("js-default")
# Comments, and the number of a question, which its heading has already.
UNSHOWN = re.compile(r"<!--.*?-->|\*\*Question \w+\.\*\* ")
TEMPLATES.filters.update(
    # These two are only for the key's prose. What a student wrote is shown as text.
    prose=lambda text: Markup(MARKDOWN.render(UNSHOWN.sub("", text))),
    phrase=lambda text: Markup(MARKDOWN.renderInline(text)),
    points=lambda number: f"{round(number, 2):g}",
    without_markers=without_markers,
)


def render(template: str, **values: Any) -> str:
    return TEMPLATES.get_template(f"{template}.html").render(values)
