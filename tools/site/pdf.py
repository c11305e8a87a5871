"""Print the whole book to one PDF: python -m tools.site.pdf [FILE]

It prints the outputs stored in the notebooks, which the tests hold to the code.
Given no FILE, it also adds the PDF to the site, if that is built.
"""

import argparse
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page
from pypdf import PdfReader

from tools.contents import ROOT
from tools.site.book import SITE, build
from tools.site.browser import UNRENDERED_MATH, chromium, serve, unfold
from tools.site.welcome import PDF_NAME, publish_pdf

LAYOUT = Path(__file__).parent


def build_one_page(root: Path, folder: Path) -> None:
    """Write the book into the folder as a single HTML page."""
    if not build(root, folder, "singlehtml", nb_execution_mode="off"):
        raise SystemExit("The book did not build, so there is no PDF.")
    # Sphinx writes the page in chapters/, with links that work only from the top.
    (page,) = folder.glob("chapters/*.html")
    page.replace(folder / "index.html")


def lay_out(page: Page) -> None:
    """Unfold everything, move the answers to the back, and add the front pages."""
    page.emulate_media(media="print")
    unfold(page)
    page.add_style_tag(path=LAYOUT / "pdf.css")
    page.add_script_tag(path=LAYOUT / "pdf.js")


def print_with_page_numbers(page: Page) -> bytes:
    """Print twice: only a first printing can tell on which page a link ends."""
    draft = PdfReader(BytesIO(page.pdf(prefer_css_page_size=True)))
    indices = {
        name: draft.get_destination_page_number(place)
        for name, place in draft.named_destinations.items()
    }
    page.locator("a[data-page]").evaluate_all(
        """(links, indices) => links.forEach((link) => {
          link.dataset.page = indices[link.hash.replace("#", "/")] + 1;
        })""",
        indices,
    )
    return page.pdf(prefer_css_page_size=True, outline=True, tagged=True)


def write_pdf(file: Path) -> None:
    with chromium() as browser, TemporaryDirectory() as scratch:
        folder = Path(scratch) / "html"
        build_one_page(ROOT, folder)
        with serve(folder) as address, browser.new_page(color_scheme="light") as page:
            page.set_default_timeout(300_000)
            page.goto(address)
            lay_out(page)
            if unrendered := page.locator(UNRENDERED_MATH).all_inner_texts():
                raise SystemExit(f"This mathematics did not render: {unrendered[:5]}")
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(print_with_page_numbers(page))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Print the whole book to one PDF.")
    default = ROOT / "_build" / PDF_NAME
    parser.add_argument("file", nargs="?", type=Path, default=default)
    target = parser.parse_args().file
    print("Building and printing the book. This takes about a minute.", flush=True)
    write_pdf(target)
    print(f"Wrote {target}")
    if target == default and SITE.exists():
        publish_pdf(target, SITE)
        print("The site's welcome page now links to a copy.")
