"""The built site has no warning, no dead link or button, and nothing private."""

import re
import shutil
from urllib.parse import urlsplit
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from PIL import Image

import helpers
from tests.book.site_checks import (
    broken_links,
    build,
    one_page_book,
    outside_requests,
    pages,
    parse,
)
from tools import contents
from tools.authoring.notebooks.running import METADATA
from tools.site.welcome import publish_pdf

pytestmark = pytest.mark.xdist_group("site")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("book") / "html"
    result = build(contents.ROOT, folder, project="owner/project")
    assert result.returncode == 0, result.stderr
    return folder


def test_no_internal_link_is_broken(site):
    assert list(broken_links(site)) == []


def test_no_page_loads_anything_from_outside(site):
    assert list(outside_requests(site)) == []


def test_every_figure_has_its_description(site):
    images = [
        image for page in pages(site) for image in parse(page).select("article img")
    ]
    assert len(images) > 50
    assert [image["src"] for image in images if len(image["alt"].split()) < 5] == []


@pytest.mark.parametrize("path", contents.notebooks(), ids=lambda path: path.stem)
def test_chapter_has_binder_and_download_buttons(site, path):
    page = parse(site / "chapters" / f"{path.stem}.html")
    links = {link.get("href") for link in page.select("a")}
    binder = "https://mybinder.org/v2/gh/owner/project/main?urlpath=lab/tree/chapters/"
    assert binder + path.name in links
    colab = "https://colab.research.google.com/github/owner/project/blob/colab/"
    assert f"{colab}chapters/{path.name}" in links
    assert f"../_sources/chapters/{path.name}" in links
    downloaded = contents.read(site / "_sources" / "chapters" / path.name)
    assert "git+https://github.com/owner/project@main" in downloaded.cells[1].source


def test_guide_links_to_each_chapter_as_its_buttons_do(site):
    def launchers(name, within):
        links = parse(site / "chapters" / f"{name}.html").select(f"{within} a[href]")
        return {a["href"] for a in links if re.search("mybinder|colab", a["href"])}

    buttons = [launchers(path.stem, "body") for path in contents.chapters()]
    assert launchers("instructors", "article") == set().union(*buttons)


def test_reference_documents_every_public_name(site):
    entries = parse(site / "chapters" / "reference.html").select("dt.sig")
    assert {entry["id"] for entry in entries} == {
        f"helpers.{n}" for n in helpers.__all__
    }


def test_no_homework_reaches_the_site_or_its_zip(site):
    published = {path.name for path in site.rglob("*.ipynb")}
    assert published == {path.name for path in contents.notebooks()}
    with ZipFile(site / "reading-residuals.zip") as archive:
        assert [name for name in archive.namelist() if "assignments" in name] == []
        texts = [archive.read(name) for name in archive.namelist()]
    texts += [path.read_bytes() for path in [*site.rglob("*.ipynb"), *pages(site)]]
    assert not any(re.search(rb"BEGIN (SOLUTION|TESTS)", text) for text in texts)


def test_glossary_links_to_the_section_with_the_term_in_bold(site):
    entries = parse(site / "chapters" / "glossary.html").select(
        "article p:has(> strong)"
    )
    assert len(entries) > 30
    for entry in entries:
        name, _, anchor = entry.select("a")[-1]["href"].partition("#")
        section = parse(site / "chapters" / name).select_one("article")
        section = section.find(id=anchor) if anchor else section
        start = entry.strong.text.lower()[:3]
        assert anchor != "new-terms"
        assert any(b.text.lower().startswith(start) for b in section("strong")), entry


def test_every_link_in_the_zip_leads_to_a_file_in_it(site, tmp_path):
    with ZipFile(site / "reading-residuals.zip") as archive:
        archive.extractall(tmp_path)
    texts = {path: path.read_text("utf-8") for path in tmp_path.rglob("*.md")}
    for path in tmp_path.rglob("*.ipynb"):
        cells = contents.read(path).cells
        texts[path] = "\n\n".join(c.source for c in cells if c.cell_type == "markdown")
    links = [
        (path, urlsplit(link["href"]))
        for path, text in texts.items()
        for link in BeautifulSoup(MarkdownIt().render(text), "html.parser")("a")
    ]
    targets = [at.parent / to.path for at, to in links if to.path and not to.scheme]
    assert len(targets) > 100
    assert [target for target in targets if not target.is_file()] == []
    licences = {path.name for path in tmp_path.glob("*/data/*.txt")}
    assert licences == {path.name for path in contents.ROOT.glob("data/*.txt")} != set()


def book_of(folder, *cells):
    cells = [new_markdown_cell("# One"), *cells]
    notebook = new_notebook(cells=cells, metadata=METADATA)
    return one_page_book(folder, notebook, execute="force")


@pytest.mark.slow
def test_planted_html_faults_are_caught_and_no_address_means_no_button(tmp_path):
    planted = (
        '<a href="gone.html">a</a> <a href="#nowhere">b</a> '
        '<img alt="c" src="https://example.org/c.png">'
    )
    result = book_of(tmp_path, new_markdown_cell(planted))
    assert result.returncode == 0, result.stderr
    site = tmp_path / "_build" / "html"
    assert list(broken_links(site)) == [
        "01-one.html: gone.html",
        "01-one.html: #nowhere",
    ]
    assert list(outside_requests(site)) == ["01-one.html: https://example.org/c.png"]
    page = (site / "chapters" / "01-one.html").read_text(encoding="utf-8")
    assert not re.search("mybinder|colab|github", page)


@pytest.mark.slow
def test_a_figure_is_drawn_with_twice_the_pixels_that_it_takes_up(tmp_path):
    plot = "import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()"
    result = book_of(tmp_path, new_code_cell(plot))
    assert result.returncode == 0, result.stderr
    folder = tmp_path / "_build" / "html" / "chapters"
    article = parse(folder / "01-one.html").article
    assert "InlineBackend" not in article.text
    assert article.img["loading"] == "lazy"
    with Image.open(folder / article.img["src"]) as image:
        assert image.width // 2 == int(article.img["width"])


def test_the_welcome_page_links_to_the_pdf_only_once_there_is_one(site, tmp_path):
    copy = shutil.copytree(site, tmp_path / "html", ignore=lambda *_: ["_static"])
    (tmp_path / "book.pdf").write_bytes(b"%PDF")
    publish_pdf(tmp_path / "book.pdf", copy)
    assert not parse(site / "chapters" / "welcome.html").select("a[href$='.pdf']")
    (link,) = parse(copy / "chapters" / "welcome.html").select("a[href$='.pdf']")
    assert (copy / "chapters" / link["href"]).read_bytes() == b"%PDF"


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        (new_markdown_cell("[next](02-gone.ipynb)"), "02-gone"),
        (new_markdown_cell("#### Too deep"), "Non-consecutive header"),
        (new_code_cell("1 / 0"), "Executing notebook failed"),
    ],
)
@pytest.mark.slow
def test_planted_fault_fails_the_build(tmp_path, cell, message):
    result = book_of(tmp_path, cell)
    assert result.returncode == 1
    assert message in result.stderr
