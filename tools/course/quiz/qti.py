"""A QTI 1.2 package, which Canvas imports as one quiz."""

import re
from collections.abc import Iterator
from pathlib import Path
from string import ascii_lowercase
from tempfile import TemporaryDirectory

from text2qti.config import Config
from text2qti.qti import QTI
from text2qti.quiz import Quiz

from tools.course.quiz.items import Item, feedback, quiz_title

# What text2qti would read as Markdown, HTML or TeX, or would restyle.
MARKUP = re.compile(r"""[\\`*_{}\[\]<>&#$'"+-]|(?<=\d)\.(?= )""")


def _literal(text: str) -> str:
    return MARKUP.sub(lambda found: f"&#{ord(found[0])};", " ".join(text.split()))


def _lines(item: Item, folder: Path) -> Iterator[str]:
    yield f"Title: {item.name}"
    yield f"1.  {_literal(item.question.text)}"
    if image := item.image:
        path = folder / image.name
        path.write_bytes(image.png)
        yield f"\n    ![{_literal(image.alt)}](<{path.as_posix()}>)\n"
    for letter, option in zip(ascii_lowercase, item.question.options, strict=False):
        yield f"{'*' if option.right else ''}{letter}) {_literal(option.text)}"
        yield f"... {_literal(feedback(option))}"


def write_qti(chapter: int, items: list[Item], path: Path) -> None:
    lines = [f"Quiz title: {quiz_title([chapter])}", "Shuffle answers: true"]
    with TemporaryDirectory() as folder:
        lines += [line for item in items for line in _lines(item, Path(folder))]
        QTI(Quiz("\n".join(lines), config=Config())).save(path)
