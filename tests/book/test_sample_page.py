"""What the site makes of each convention."""

import pytest

from tests.book.sample_chapter import ALT
from tests.book.site_checks import one_page_book, parse
from tools import contents

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("sample")]

SUBGROUP = "https://gitlab.com/school/course/book"


@pytest.fixture(scope="module")
def page(sample_path, tmp_path_factory):
    folder, notebook = tmp_path_factory.mktemp("page"), contents.read(sample_path)
    result = one_page_book(folder, notebook, url=SUBGROUP, execute="force")
    assert result.returncode == 0, result.stderr
    return parse(folder / "_build" / "html" / "chapters" / "01-one.html")


def test_a_solution_is_one_closed_fold_with_its_code_results_and_text(page):
    fold = page.find("summary", string="Solution").parent
    assert not fold.has_attr("open")
    for part in ["again = np.random.normal", "Mean: ", "There are five of them."]:
        assert part in fold.text
    assert fold.img["alt"] == ALT
    assert fold.img["src"].startswith("data:image/png;base64,iVBOR")


def test_answer_cells_and_the_note_are_left_out(page):
    assert "Your answer" not in page.article.text
    assert "needs the book" not in page.article.text


def test_each_convention_is_marked_for_the_style_sheet(page):
    assert page.select_one(".key-idea").text.strip() == "Key idea. Look first."
    assert page.select_one(".figure-caption").text == "Figure: the points rise."
    assert len(page.select(".check-yourself + details")) == 2
    assert page.select_one(".optional-section h2").text.startswith("Optional: Doubling")


def test_buttons_reach_a_project_in_a_gitlab_subgroup(page):
    links = {link.get("href") for link in page.select("a")}
    binder = "https://mybinder.org/v2/gl/school%2Fcourse%2Fbook/main"
    assert {SUBGROUP, f"{binder}?urlpath=lab/tree/chapters/01-one.ipynb"} <= links
    assert not any("colab" in link for link in links if link)
