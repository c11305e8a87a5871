"""The notebooks in the table of contents say what their code does."""

import pytest

from tests.book.nbval_runner import nbval
from tools import contents, glossary
from tools.notebooks.checks import drift, stored_faults
from tools.notebooks.conventions import convention_faults
from tools.notebooks.lint import lint_faults
from tools.notebooks.running import run_with_ties

every_notebook = pytest.mark.parametrize(
    "path", contents.notebooks(), ids=lambda path: path.stem
)


@every_notebook
def test_outputs_match_under_nbval(path):
    result = nbval(path)
    assert result.returncode == 0, result.stdout
    cells = sum(cell.cell_type == "code" for cell in contents.read(path).cells)
    assert f"{cells} passed" in result.stdout


@every_notebook
def test_quoted_numbers_claims_and_figures_match_a_fresh_run(path):
    notebook = contents.read(path)
    assert list(drift(notebook, run_with_ties(notebook))) == []


@every_notebook
def test_stored_notebook_is_complete_and_readable_anywhere(path):
    assert list(stored_faults(contents.read(path))) == []


@every_notebook
def test_notebook_keeps_the_conventions(path):
    assert list(convention_faults(contents.read(path), path.stem)) == []


@every_notebook
def test_cells_and_solutions_pass_ruff(path):
    assert list(lint_faults(contents.read(path))) == []


@pytest.mark.parametrize("path", contents.chapters(), ids=lambda path: path.stem)
def test_chapter_has_its_number_in_its_title(path):
    assert contents.number(contents.read(path)) == int(path.name[:2])


def test_no_notebook_is_left_out_of_the_table_of_contents():
    assert sorted(contents.ROOT.glob("chapters/*.ipynb")) == contents.notebooks()


def test_glossary_is_current_and_defines_each_term_once():
    assert glossary.PAGE.read_text(encoding="utf-8") == glossary.page(), "make refresh"
    terms = [term for term, _ in glossary.entries()]
    assert len(terms) == len(set(terms))
