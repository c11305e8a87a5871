"""Build a copy of the book from its stored outputs, and look for faults in the HTML."""

import os
import shutil
import subprocess
import sys
from functools import cache
from urllib.parse import unquote, urlsplit

import nbformat
from bs4 import BeautifulSoup

from tools.contents import ROOT

BUILD = """
import sys, pathlib, tools.site.book
source, site = map(pathlib.Path, sys.argv[1:3])
sys.exit(not tools.site.book.build(source, site, nb_execution_mode=sys.argv[3]))
"""


def build(source, site, *, execute="off", project=""):
    """In a process of its own, since Sphinx keeps global state."""
    return subprocess.run(
        # Not -c, under which Python 3.13.0 gives autodoc the wrong source code.
        [sys.executable, "-", source, site, execute],
        input=BUILD,
        cwd=ROOT,
        env=os.environ | {"GITHUB_REPOSITORY": project},
        capture_output=True,
        text=True,
    )


def one_page_book(folder, notebook, name="01-one", url="", execute="off"):
    """Build a book of one notebook into folder/_build/html."""
    shutil.copytree(ROOT / "chapters" / "_static", folder / "chapters" / "_static")
    (folder / "data").mkdir()
    shutil.copy(ROOT / "data" / "README.md", folder / "data")
    config = (ROOT / "_config.yml").read_text(encoding="utf-8")
    (folder / "_config.yml").write_text(config.replace('url: ""', f'url: "{url}"'))
    (folder / "_toc.yml").write_text(f"format: jb-book\nroot: chapters/{name}\n")
    nbformat.write(notebook, folder / "chapters" / f"{name}.ipynb")
    return build(folder, folder / "_build" / "html", execute=execute)


@cache
def parse(page):
    return BeautifulSoup(page.read_text(encoding="utf-8"), "html.parser")


@cache
def anchors(page):
    return {tag["id"] for tag in parse(page).find_all(id=True)}


def pages(site):
    return sorted([*site.glob("*.html"), *site.glob("chapters/*.html")])


def addresses(page, *kinds):
    for tag in parse(page).find_all(kinds):
        if address := tag.get("href") or tag.get("src"):
            yield urlsplit(address)


def broken_links(site):
    for page in pages(site):
        for link in addresses(page, "a", "img", "link", "script"):
            if link.scheme or link.netloc:
                continue
            target = (page.parent / unquote(link.path)).resolve() if link.path else page
            if not target.is_file() or (
                link.fragment and unquote(link.fragment) not in anchors(target)
            ):
                yield f"{page.name}: {link.geturl()}"


def outside_requests(site):
    for page in pages(site):
        for link in addresses(page, "img", "link", "script", "iframe"):
            if link.netloc:
                yield f"{page.name}: {link.geturl()}"
