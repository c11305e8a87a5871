"""Cut the built pages into the passages that search.js ranks."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from posixpath import dirname, join
from typing import Any

from bs4 import BeautifulSoup, Tag
from sphinx.application import Sphinx

GLOSSARY = "chapters/glossary.html"
# A fold holds an answer, a solution or code that nobody need read.
UNSEARCHED = "details, script, style, .headerlink, .cell_output, .explorer"
PASSAGE = "section[id], dl.py"
# These repeat or use what another section teaches.
ASIDES = {"summary", "new-terms", "exercises"}
TEX = re.compile(r"[\\{}^_]")


def words(tag: Tag) -> str:
    return " ".join(tag.get_text().split())


def readable(page: Path) -> Tag:
    """The page's article, with only what a snippet may show."""
    (article,) = BeautifulSoup(page.read_text("utf-8"), "html.parser")("article")
    for tag in article.select(UNSEARCHED):
        tag.extract()
    for formula in article.select(".math"):
        source = words(formula)[2:-2].replace("^2", "²")
        formula.replace_with("…" if TEX.search(source) else source)
    return article


def taught(glossary: Tag) -> dict[str, list[str]]:
    """The glossary's terms, by the address of the section that teaches them."""
    terms = defaultdict(list)
    for entry in glossary.select("p:has(> strong):has(> a)"):
        address = join(dirname(GLOSSARY), str(entry("a")[-1]["href"]))
        terms[address].append(words(entry("strong")[0]))
    return terms


def passages(name: str, article: Tag) -> Iterator[dict[str, Any]]:
    """One for each section and each helper, without the passages inside it."""
    title = words(article("h1")[0])
    for part in reversed(article.select(PASSAGE)):
        heading = part.select("h1, h2, h3, h4, h5, h6, .sig-name")[0]
        anchor = part.get("id") or part("dt")[0].get("id")
        yield {
            "address": name if heading.name == "h1" else f"{name}#{anchor}",
            "page": title,
            "heading": words(heading),
            "aside": name == GLOSSARY
            or any(tag.get("id") in ASIDES for tag in [part, *part.parents]),
            "bold": [words(tag) for tag in part("strong")],
            "paragraphs": [words(tag) for tag in part("p") if words(tag)],
            "code": [words(tag) for tag in part("pre")],
        }
        part.extract()


def write_passages(app: Sphinx, failure: Exception | None) -> None:
    if failure or app.builder.name != "html":
        return
    site = Path(app.outdir)
    names = sorted(f"{name}.html" for name in app.env.found_docs)
    articles = {name: readable(site / name) for name in names}
    terms = taught(articles[GLOSSARY]) if GLOSSARY in articles else {}
    index = [
        passage | {"terms": terms.get(passage["address"], [])}
        for name, article in articles.items()
        for passage in reversed(list(passages(name, article)))
    ]
    data = json.dumps(index, ensure_ascii=False, separators=(",", ":"))
    (site / "passages.js").write_text(f"const PASSAGES = {data};\n", "utf-8")


def setup(app: Sphinx) -> None:
    app.connect("build-finished", write_passages)
