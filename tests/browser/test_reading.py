"""A reader's ordinary jobs: on a phone, by keyboard, and over a slow connection."""

import gzip
from urllib.parse import unquote

import pytest

from tests.browser.built import BOOK, DESKTOP, PHONE, page_with
from tools import contents

pytestmark = pytest.mark.browser

WELCOME, FIRST = "chapters/welcome.html", "chapters/01-residual-plots.html"
LIMITS = {WELCOME: 500} | {f"chapters/{p.stem}.html": 900 for p in contents.chapters()}


def fetched(page):
    """The file behind each request that the page has made."""
    entries = page.evaluate(
        "performance.getEntries().filter(e => e.initiatorType).map(e => e.name)"
    )
    inside = [e.partition(f"/{BOOK.name}/")[2].partition("?")[0] for e in entries]
    return {BOOK / unquote(name) for name in inside if name}


def settle(page):
    page.evaluate("async () => { await window.MathJax?.startup?.promise; }")
    page.wait_for_load_state("networkidle")


@pytest.mark.parametrize("name", LIMITS)
def test_the_first_screen_is_light(visit, name):
    page = visit(name)
    settle(page)
    files = fetched(page)
    assert BOOK / name in files
    kilobytes = sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) // 1000
    print(f"{name}: {kilobytes} kB")
    assert kilobytes < LIMITS[name]
    has_math = page.locator(".math").count() > 0
    assert any("mathjax" in file.parts for file in files) == has_math


def test_the_welcome_page_opens_on_something_to_move(visit):
    page = visit(WELCOME, PHONE)
    slider = page.get_by_role("slider")
    assert slider.bounding_box()["y"] < page.viewport_size["height"]
    before = page.locator(".explorer dd").all_inner_texts()
    slider.press("Home")
    assert page.locator(".explorer dd").all_inner_texts() != before


def test_on_a_phone_wrapped_code_stays_inside_its_block_and_tables_keep_their_rows(
    visit,
):
    from tools.site.browser import unfold

    page = visit("chapters/02-nonlinearity.html", PHONE)
    unfold(page)
    # For each wrapped line: where its first word starts, and where the rest does.
    starts = page.locator(".code-line").evaluate_all(
        """lines => lines.flatMap(line => {
          const words = [...line.children].filter(token => token.textContent.trim())
            .map(token => token.getClientRects()[0]).filter(Boolean);
          const below = words.find(word => word.top > words[0].bottom);
          return below ? [[words[0].left, below.left]] : [];
        })"""
    )
    assert len({first for first, _ in starts}) > 2
    assert all(first < rest for first, rest in starts)
    table = page.locator(".highlight-text pre", has_text="SD of Residuals").first
    assert table.evaluate("pre => getComputedStyle(pre).whiteSpace") == "pre"


def test_a_question_about_the_printed_plots_shows_only_on_paper(visit):
    page = visit("chapters/practice.html")
    question = page.get_by_text("eight fixed plots")
    assert not question.is_visible()
    page.emulate_media(media="print")
    assert question.is_visible()


def test_the_book_works_from_disk_in_its_own_type(browser):
    with browser.new_page() as page:
        page.goto((BOOK / "search.html").as_uri() + "?q=leverage")
        page.locator("#search-hits a").first.click()
        page.locator("mjx-container").first.wait_for()
        page.wait_for_function(
            """() => [...document.fonts].some(
              font => font.family.includes("Plex Serif") && font.status === "loaded")"""
        )


def test_a_small_figure_can_be_enlarged(visit, axe):
    page = visit(FIRST, PHONE)
    figure = page.locator(".cell_output > img").first
    figure.scroll_into_view_if_needed()
    page.locator(".cell_output > img + .enlarge").first.tap()
    large = page.locator("#enlarged img")
    assert large.bounding_box()["width"] == int(figure.get_attribute("width")) > PHONE
    assert axe(page, "#enlarged") == []
    page.get_by_role("button", name="Close").tap()
    large.wait_for(state="detached")


def test_whatever_is_too_wide_is_made_to_fit(visit):
    page = visit(FIRST, PHONE)
    row = "<th>Measurement</th>" * 8
    wide = f"""<div><table><thead><tr>{row}</tr></thead><tr>{row}</tr></table></div>
      <div class="output"><pre>{"=" * 78}</pre></div>
      <div class="math">\\[{"x + " * 30} x\\]</div>"""
    html = (BOOK / FIRST).read_text("utf-8")
    html = html.replace("</article>", f'<div id="wide">{wide}</div></article>')
    page.route(
        page.url, lambda route: route.fulfill(body=html, content_type="text/html")
    )
    page.reload()
    page.locator("#wide .enlarge").nth(1).wait_for()
    assert page.locator("#wide table.stacked").count() == 1
    fits = "boxes => boxes.every(box => box.scrollWidth <= box.clientWidth)"
    assert page.locator("#wide, #wide > div").evaluate_all(fits)


def test_the_contents_drawer_closes_and_nothing_covers_the_section(visit):
    page = visit(FIRST, PHONE)
    settle(page)
    page.locator(".secondary-toggle:visible").tap()
    page.locator("dialog[open] a[href='#summary']").tap()
    assert page.locator("dialog[open]").count() == 0
    page.wait_for_function(
        """() => document.activeElement.id === "summary"
          && Math.abs(document.activeElement.getBoundingClientRect().top - 80) < 60"""
    )
    before = page.evaluate("scrollY")
    page.mouse.wheel(0, -300)
    page.wait_for_function("before => scrollY < before", arg=before)
    # The drawer takes a moment to slide away.
    page.evaluate("Promise.allSettled(document.getAnimations().map(a => a.finished))")
    floating = """all => all.filter(e => getComputedStyle(e).position === "fixed"
      && e.checkVisibility({visibilityProperty: true})
      && e.getBoundingClientRect().bottom > 0).map(e => e.outerHTML.slice(0, 80))"""
    assert page.locator("body *").evaluate_all(floating) == []
    page.locator(".running-head").tap()
    page.wait_for_function("scrollY === 0")


@pytest.mark.parametrize("width", [DESKTOP, PHONE])
def test_the_buttons_at_the_top_show_the_focus_and_keep_it(visit, width):
    page = visit(WELCOME, width)
    page.keyboard.press("Tab")
    outlined = """button => button === document.activeElement
      && getComputedStyle(button).outlineStyle === "solid"
      && parseFloat(getComputedStyle(button).outlineWidth) >= 2"""
    for button in page.locator(".bd-header-article button:visible").all():
        button.focus()
        assert button.evaluate(outlined)
        icon = button.locator("[class*=fa-]:visible")
        assert "svg" in icon.evaluate("icon => getComputedStyle(icon).maskImage")
    toggle = page.locator(".primary-toggle:visible")
    toggle.press("Enter")
    page.keyboard.press("Escape")
    page.wait_for_function(outlined, arg=toggle.element_handle())


def test_formulas_are_not_tab_stops(visit):
    page = visit(FIRST, PHONE)
    settle(page)
    stops = page.locator(".math, .math *").evaluate_all(
        "all => all.map(part => part.tabIndex >= 0)"
    )
    assert len(stops) > 100
    assert not any(stops)


def test_an_example_is_copied_as_code_alone(visit):
    permissions = ["clipboard-read", "clipboard-write"]
    page = visit(page_with('id="helpers.slope"'), permissions=permissions)
    example = page.locator("[id='helpers.slope'] + dd div.highlight").first
    lines = example.locator("pre").inner_text().splitlines()
    code = [line[4:] for line in lines if line.startswith((">>> ", "... "))]
    assert 0 < len(code) < len(lines)
    example.locator(".copybtn").press("Enter")
    assert page.evaluate("navigator.clipboard.readText()").splitlines() == code


def test_a_cell_is_copied_as_it_was_written(visit):
    page = visit(FIRST, permissions=["clipboard-read", "clipboard-write"])
    page.get_by_text("Show the set-up code").click()
    page.locator(".cell_input .copybtn").first.press("Enter")
    cells = contents.read(contents.chapters()[0]).cells
    set_up = next(cell.source for cell in cells if cell.cell_type == "code")
    assert page.evaluate("navigator.clipboard.readText()").strip() == set_up
