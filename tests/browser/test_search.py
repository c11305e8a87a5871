"""A term's first hit is the passage that teaches it."""

import json
import re

import pytest

from tests.book.site_checks import parse
from tests.browser.built import BOOK

pytestmark = pytest.mark.browser

OTHER_WORDINGS = {
    "studentized": "Studentized residual",
    "studentised residuals": "Studentized residual",
    "heteroskedasticity": "Heteroscedasticity",
    "heteroskedastic": "Heteroscedasticity",
    "what is a p value?": "P-value",
    "cooks distance": "Cook’s distance",
    "non-linearity": "Nonlinearity",
    "optimizer": "Optimiser",
    "R^2": "R squared",
}


def search(page, site, query):
    page.goto(f"{site}search.html?q={query}")
    return page.locator("#search-hits a").evaluate_all(
        "links => links.map(link => link.getAttribute('href'))"
    )


def test_a_term_leads_first_to_the_section_that_defines_it(visit, site):
    entries = parse(BOOK / "chapters/glossary.html").select("article p:has(> strong)")
    taught = {e.strong.text: f"chapters/{e('a')[-1]['href']}" for e in entries}
    queries = {term: term for term in list(taught)[::6]} | OTHER_WORDINGS
    page = visit("search.html")
    first = {query: search(page, site, query)[0] for query in queries}
    assert first == {query: taught[term] for query, term in queries.items()}
    assert search(page, site, "residual_plot")[0].endswith("#helpers.residual_plot")


@pytest.mark.parametrize("query", ["zzzz", "the", "<img src=x onerror=alert(1)>"])
def test_a_search_that_finds_nothing_says_so(visit, site, query):
    page = visit("search.html")
    assert search(page, site, query) == []
    assert "Nothing" in page.get_by_role("status").inner_text()


def test_results_are_accessible(visit, axe):
    page = visit("search.html?q=p-value", theme="dark")
    assert "p-value" in page.locator("#search-hits mark").first.inner_text().lower()
    assert axe(page) == []


def test_no_snippet_can_show_tex_or_a_solution():
    script = (BOOK / "passages.js").read_text("utf-8")
    passages = json.loads(script[script.index("[") : script.rindex(";")])
    shown = {text for p in passages for text in [p["heading"], *p["paragraphs"]]}
    assert len(shown) > 1000
    assert [text for text in shown if re.search(r"\\[(\[]|\\\w+\{", text)] == []
    folded = {
        " ".join(paragraph.text.split())
        for page in BOOK.glob("chapters/0*.html")
        for paragraph in parse(page).select("article details p")
    }
    assert len(folded) > 100
    assert folded & shown == set()
