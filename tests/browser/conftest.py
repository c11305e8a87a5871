"""Playwright is imported inside the fixtures, so `make test` runs without it."""

import shutil
import subprocess
from pathlib import Path

import pytest

from tests.book.conftest import sample_path  # noqa: F401
from tests.browser.built import BOOK, DESKTOP, PAGES, PHONE

AXE = Path(__file__).parent / "node_modules" / "axe-core" / "axe.min.js"
# One rule that the stock theme breaks is off unless asked for.
EVERY_RULE = {"rules": {"label-content-name-mismatch": {"enabled": True}}}
# The quizzes deal their questions with Math.random, which takes no seed.
SEEDED_RANDOM = """{
  let state = 1;
  Math.random = () => (state = (state * 48271) % 2147483647) / 2147483647;
}"""


@pytest.fixture(scope="session")
def browser():
    from tools.site.browser import chromium

    with chromium() as started:
        yield started


@pytest.fixture(scope="session")
def site():
    from tools.site.browser import serve

    assert PAGES, f"There is no book in {BOOK}. Run `make book`, or set BOOK_HTML."
    # Under a sub-path, as on GitHub Pages. A request above it counts as outside.
    with serve(BOOK.parent) as address:
        yield f"{address}{BOOK.name}/"


@pytest.fixture
def faults():
    """What went wrong in the pages that a test opened. Any entry fails the test."""
    found = []
    yield found
    assert found == []


@pytest.fixture
def visit(browser, site, faults):
    """Open a page of the book, watching for errors and for outside requests."""
    contexts = []

    def refuse(route):
        faults.append(f"outside request: {route.request.url}")
        route.abort()

    def note_error(message):
        if message.type == "error":
            faults.append(f"console: {message.text} ({message.location['url']})")

    def open_page(name, width=DESKTOP, theme="light", **options):
        context = browser.new_context(
            viewport={"width": width, "height": 844},
            color_scheme=theme,
            has_touch=width == PHONE,
            reduced_motion="reduce",
            **options,
        )
        contexts.append(context)
        context.route(lambda url: not url.startswith(site), refuse)
        context.add_init_script(SEEDED_RANDOM)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(f"script error: {error}"))
        page.on("console", note_error)
        page.goto(site + name)
        if name == "index.html":
            page.wait_for_url(lambda url: not url.endswith(name))
        return page

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture(scope="session")
def axe():
    """A function that lists axe-core's findings on a page, of any severity."""
    npm = shutil.which("npm")
    assert npm, "These tests fetch axe-core with npm. Install Node.js, which has it."
    quietly = ["--prefer-offline", "--ignore-scripts", "--no-audit", "--no-fund"]
    subprocess.run([npm, "ci", *quietly], cwd=Path(__file__).parent, check=True)
    script = AXE.read_text("utf-8")

    def findings(page, within="html", **options):
        page.evaluate(script)
        violations = page.evaluate(
            """async ([within, options]) => {
              // A colour caught in the middle of a fade has no fair contrast.
              await Promise.allSettled(document.getAnimations().map(a => a.finished));
              return (await axe.run(within, options)).violations;
            }""",
            [within, {"resultTypes": ["violations"], **(options or EVERY_RULE)}],
        )
        return [
            f"{rule['id']} ({rule['impact']}), {len(rule['nodes'])} times, first at "
            f"{rule['nodes'][0]['html'][:150]}: {rule['nodes'][0]['failureSummary']}"
            for rule in violations
        ]

    return findings
