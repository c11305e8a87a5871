"""Every built page, at both widths and in both themes.

`visit` itself fails a test whose page makes an outside request or a script error.
"""

import re

import pytest
from sphinx_external_toc.parsing import parse_toc_yaml

from tests.browser.built import DESKTOP, PAGES, PHONE, page_with
from tools.contents import ROOT

pytestmark = pytest.mark.browser


def page_faults(page, axe):
    from tools.site.browser import UNRENDERED_MATH, unfold

    unfold(page)
    found = axe(page)
    # The theme hides what spills out of the article, so that is measured too.
    spill = "all => Math.max(0, ...all.map(box => box.scrollWidth - box.clientWidth))"
    if page.locator("html, .bd-article-container").evaluate_all(spill) > 0:
        found.append("the page scrolls sideways")
    if page.locator("article pre").evaluate_all(spill) > 0:
        found.append("a line of code or of its result is cut off")
    scrollers = """all => all.filter(box => box.scrollWidth > box.clientWidth + 1
      && /auto|scroll/.test(getComputedStyle(box).overflowX)).map(b => b.innerText)"""
    boxes = page.locator("article :is(div, table, mjx-container)").evaluate_all(
        scrollers
    )
    found += [f"scrolls in its box: {text[:60]}" for text in boxes]
    unrendered = page.locator(UNRENDERED_MATH).all_inner_texts()
    found += [f"math: {text}" for text in unrendered]
    stray = """all => all.filter(math => /\\$$/.test(math.previousSibling?.textContent))
      .map(math => math.parentElement.innerText)"""
    dollars = page.locator("article span.math").evaluate_all(stray)
    found += [f"a dollar sign is left before: {text}" for text in dollars]
    broken = "images => images.filter(i => !i.naturalWidth).map(i => i.src)"
    found += [f"image: {src}" for src in page.locator("img").evaluate_all(broken)]
    return found


def test_every_page_in_the_contents_is_among_those_tested(site):
    names = parse_toc_yaml(ROOT / "_toc.yml")
    assert {f"{name}.html" for name in names} <= set(PAGES)


@pytest.mark.parametrize(
    ("width", "first", "second"), [(DESKTOP, "light", "dark"), (PHONE, "dark", "light")]
)
@pytest.mark.parametrize("name", [name for name in PAGES if name != "index.html"])
def test_page(visit, axe, name, width, first, second):
    page = visit(name, width, first)
    assert page.locator("html").get_attribute("data-theme") == first
    found = page_faults(page, axe)

    # A theme changes only colours, so only the rules about colour need to run again.
    page.emulate_media(color_scheme=second)
    page.locator(f"html[data-theme={second}]").wait_for()
    found += axe(page, runOnly=["color-contrast", "link-in-text-block"])
    assert not found, "\n".join(found)


def test_planted_faults_are_caught(visit, axe, faults):
    page = visit("index.html", PHONE)
    page.locator("article").evaluate(
        """article => article.insertAdjacentHTML("beforeend", `
          <p style="width: 900px; color: #eee">Too wide and too pale</p>
          <pre style="white-space: pre">${"long ".repeat(40)}</pre>
          <div style="overflow: auto"><p style="width: 900px">Wide</p></div>
          <p>$<span class="math">x^2</span>$</p>`)"""
    )
    # Another name for this computer counts as outside, and is stopped in the browser.
    elsewhere = page.url.replace("127.0.0.1", "localhost")
    page.evaluate("address => fetch(address).catch(() => {})", elsewhere)
    with page.expect_event("pageerror"):
        page.add_script_tag(content="planted()")
    report = "\n".join(page_faults(page, axe) + faults)
    faults.clear()
    kinds = ["color-contrast", "sideways", "cut off", "math", "outside request"]
    for kind in [*kinds, "in its box", "dollar", "planted"]:
        assert kind in report


@pytest.mark.parametrize("width", [DESKTOP, PHONE])
def test_search_finds_leverage(visit, width):
    page = visit("index.html", width)
    page.locator(".search-button__button:visible").last.click()
    page.get_by_role("searchbox").fill("leverage")
    page.get_by_role("searchbox").press("Enter")
    page.locator("#search-hits a[href*='07-leverage']:visible").first.click()
    page.wait_for_url(re.compile("07-leverage"))


def test_the_phone_menu_opens_and_leads_to_a_chapter(visit, axe):
    page = visit("index.html", PHONE)
    link = page.locator(".bd-docs-nav a[href*='01-']")
    assert not link.is_visible()
    page.locator(".primary-toggle:visible").tap()
    link.wait_for()
    assert axe(page) == []
    link.tap()
    page.wait_for_url(re.compile("/01-"))


def test_hints_and_code_unfold_by_keyboard(visit):
    page = visit(page_with("<summary>Answer"))
    for label in ["Answer", "Hint", "Solution", "Show the code"]:
        fold = page.locator(f"details:has(> summary:has-text('{label}'))").first
        content = fold.locator("> :not(summary)").first
        assert not content.is_visible()
        fold.locator("summary").press("Enter")
        assert content.is_visible()
