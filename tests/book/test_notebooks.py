"""The notebooks in the table of contents say what their code does."""

import ast
from collections import Counter

import pytest

from tests.book.nbval_runner import nbval
from tools import contents
from tools.authoring import glossary
from tools.authoring.notebooks import names
from tools.authoring.notebooks.checks import drift, stored_faults
from tools.authoring.notebooks.conventions import convention_faults
from tools.authoring.notebooks.lint import lint_faults
from tools.authoring.notebooks.running import run_with_ties

every_notebook = pytest.mark.parametrize(
    "path", contents.notebooks(), ids=lambda path: path.stem
)


def assert_none(path, faults):
    """Fail with every fault on a line of its own."""
    if lines := [f"{path.name}: {fault}" for fault in faults]:
        pytest.fail("\n".join(lines), pytrace=False)


@pytest.mark.slow
@every_notebook
def test_outputs_match_under_nbval(path):
    result = nbval(path)
    assert result.returncode == 0, result.stdout
    cells = sum(cell.cell_type == "code" for cell in contents.read(path).cells)
    assert f"{cells} passed" in result.stdout


@every_notebook
def test_outputs_figures_numbers_and_claims_match_a_fresh_run(path):
    notebook = contents.read(path)
    assert_none(path, drift(notebook, run_with_ties(notebook)))


@pytest.mark.style
@every_notebook
def test_stored_notebook_is_complete_and_readable_anywhere(path):
    assert_none(path, stored_faults(contents.read(path)))


@pytest.mark.style
@every_notebook
def test_notebook_keeps_the_conventions(path):
    assert_none(path, convention_faults(contents.read(path), path.stem))


@pytest.mark.style
@every_notebook
def test_cells_and_solutions_pass_ruff(path):
    assert_none(path, lint_faults(contents.read(path)))


@pytest.mark.style
@pytest.mark.parametrize("path", contents.chapters(), ids=lambda path: path.stem)
def test_chapter_has_its_number_in_its_title(path):
    assert contents.number(contents.read(path)) == int(path.name[:2])


@pytest.mark.style
def test_a_function_that_she_has_met_works_in_every_later_chapter():
    met = set()
    for path in contents.chapters():
        set_up = next(c for c in contents.read(path).cells if c.cell_type == "code")
        imported = {
            alias.name
            for node in names.parse(set_up.source).body
            if isinstance(node, ast.ImportFrom)
            and node.module in ("helpers", "datascience")
            for alias in node.names
        }
        assert_none(path, (f"import {n} in the set-up" for n in sorted(met - imported)))
        met |= set(filter(str.islower, imported))


@pytest.mark.style
def test_no_notebook_is_left_out_of_the_table_of_contents():
    left_out = set(contents.ROOT.glob("chapters/*.ipynb")) - set(contents.notebooks())
    faults = (f"add {path.name}, or delete that file" for path in sorted(left_out))
    assert_none(contents.ROOT / "_toc.yml", faults)


def test_glossary_is_current():
    if glossary.PAGE.read_text(encoding="utf-8") != glossary.page():
        assert_none(glossary.PAGE, ["out of date: run make refresh"])


@pytest.mark.style
def test_each_term_is_defined_once():
    counts = Counter(term for term, _ in glossary.entries())
    twice = (term for term, count in counts.items() if count > 1)
    assert_none(glossary.PAGE, (f"{t} is in two chapters' New terms" for t in twice))
