"""Each check on the notebooks passes a sound one and catches a planted fault."""

import nbformat
import pytest

from tests.book.nbval_runner import nbval
from tests.book.sample_chapter import ALT, cell, code, edit, text
from tools import contents
from tools.authoring.notebooks.checks import drift, stored_faults
from tools.authoring.notebooks.lint import lint_faults
from tools.authoring.notebooks.other_seeds import failed_claims, reseeded
from tools.authoring.notebooks.prose import Tie, loose_ends, ties
from tools.authoring.notebooks.refresh import refresh
from tools.authoring.notebooks.running import run_with_ties

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("sample")]


def test_refresh_writes_each_result_under_its_fence(notebook):
    first, second = cell(notebook, "solution-1"), cell(notebook, "solution-2")
    assert "2))\n```\n\n```text\nMean: " in first.source
    assert f"plt.show()\n```\n\n![{ALT}](attachment:again.png)" in first.source
    assert list(first.attachments["again.png"]) == ["image/png"]
    assert "```text\nSide | Area\n1    | 1\n2    | 4\n```" in second.source


def test_stored_outputs_are_those_of_run_all_which_skips_the_solutions(
    notebook, sample_path
):
    # The first solution draws random numbers, and so does a cell after it.
    assert nbval(sample_path).returncode == 0
    counts = [c.execution_count for c in notebook.cells if c.cell_type == "code"]
    assert counts == list(range(1, len(counts) + 1))


def test_refresh_mends_the_note_time_and_results_and_changes_nothing_else(
    notebook, sample_path, tmp_path
):
    notebook.cells[1].source = "An old note."
    edit(notebook, "opening", "about 5", "about 50")
    edit(notebook, "solution-2", "2    | 4", "2    | 5")
    del cell(notebook, "solution-1")["attachments"]
    nbformat.write(notebook, tmp_path / "stale.ipynb")
    assert refresh(tmp_path / "stale.ipynb") == []
    assert (tmp_path / "stale.ipynb").read_bytes() == sample_path.read_bytes()


def test_refresh_stores_outputs_despite_a_wrong_tie(notebook, tmp_path):
    edit(notebook, "prints", "1.2379", "1.5")
    nbformat.write(notebook, tmp_path / "wrong.ipynb")
    [fault] = refresh(tmp_path / "wrong.ipynb")
    assert "the prose says 1.24, but b is 1.5" in fault
    stored = cell(contents.read(tmp_path / "wrong.ipynb"), "prints")
    assert stored.outputs[0].text == "Slope: 1.5\n"


def test_tied_numbers_can_be_brought_up_to_date(notebook, tmp_path):
    edit(notebook, "prints", "1.2379", "1.5")
    edit(notebook, "solution-1", "five<", "six<")
    nbformat.write(notebook, tmp_path / "wrong.ipynb")
    assert refresh(tmp_path / "wrong.ipynb", numbers=True) == []
    stored = contents.read(tmp_path / "wrong.ipynb")
    assert "is 1.50<!-- =b -->" in cell(stored, "prose").source
    assert "are five<!--" in cell(stored, "solution-1").source


@pytest.mark.parametrize(
    ("shown", "value", "written"),
    [
        ("61%", 0.578, "58%"),
        ("1,464", 20513.4, "20,513"),
        ("0.30", -0.126, "−0.13"),
        ("+1.2", 3, "+3.0"),
        ("Two", 3, "Three"),
        ("two", 40, "40"),
    ],
)
def test_a_new_number_keeps_the_form_of_the_old(shown, value, written):
    assert Tie("b", shown).written(value) == written


def test_refresh_stores_no_error(notebook, tmp_path):
    notebook.cells[2:] = [code("bad", "1 / 0")]
    nbformat.write(notebook, tmp_path / "bad.ipynb")
    assert "ZeroDivisionError" in refresh(tmp_path / "bad.ipynb")[0]
    assert contents.read(tmp_path / "bad.ipynb") == notebook


def test_nbval_catches_a_changed_output(notebook, tmp_path):
    notebook.cells = [cell(notebook, "setting"), cell(notebook, "prints")]
    edit(notebook, "prints", "1.2379", "1.25")
    nbformat.write(notebook, tmp_path / "changed.ipynb")
    assert "1 failed, 1 passed" in nbval(tmp_path / "changed.ipynb").stdout


def test_a_fresh_run_catches_each_fault_and_nothing_else(notebook):
    planted = [
        ("setting", "17", "17; 1 / 0", "raises ZeroDivisionError"),
        ("prints", "print", "import warnings; warnings.warn('x'); print", "warns"),
        ("prose", "1.24", "1.23", "the prose says 1.23, but b is 1.2379"),
        ("prose", "b > 1", "b > 2", "claim fails: b > 2 (it compares 1.2379 2)"),
        ("caption", "first.", "2<!-- =renamed -->", "NameError"),
        ("optional", "much.", "0<!-- =np.random.random() -->", "draws random numbers"),
        ("draws", 'heights, "o"', 'heights**2, "o"', "figure has changed"),
        ("solution-1", "five<", "six<", "the prose says six"),
        ("solution-1", "np.sort(again)", "again", "figure has changed"),
        ("solution-2", "2    | 4", "2    | 5", "result has changed"),
        ("solution-3", "len(doubled)", "print(len(doubled)); gone", "raises NameError"),
    ]
    for name, old, new, _ in planted:
        edit(notebook, name, old, new)
    faults = list(drift(notebook, run_with_ties(notebook)))
    assert len(faults) == len(planted), faults
    for name, _, _, message in planted:
        index = notebook.cells.index(cell(notebook, name))
        assert any(f.startswith(f"cell {index}") and message in f for f in faults)


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("prose", "<!-- =b -->", "", "1.24 is not tied"),
        ("prose", "The slope", "See section 15.5. It", "<!-- given -->"),
        ("solution-1", "Draw again.", "It is 0.3.", "0.3 is not tied"),
        ("prose", "The slope", "{ref}`slope`", "shows raw"),
        ("prose", "The slope", "![](slope.png)", "no alt text"),
        ("solution-1", ALT, "A plot", "needs alt text"),
        ("solution-1", "again.png", "other.png", "has no figure"),
        ("prints", "print", "# NBVAL_IGNORE_OUTPUT\nprint", "exempts itself"),
    ],
)
def test_reading_the_file_catches(notebook, name, old, new, message):
    edit(notebook, name, old, new)
    [fault] = stored_faults(notebook)
    assert message in fault


def test_ruff_reads_the_solutions(notebook):
    edit(notebook, "solution-3", "len(doubled)", "len(tripled)")
    [fault] = lint_faults(notebook)
    assert "solution 3" in fault
    assert "Undefined name `tripled`" in fault


@pytest.mark.parametrize("alt", ["", "A scatter plot", "../_images/3f2a.png"])
def test_figure_without_real_alt_text_is_caught(notebook, alt):
    cell(notebook, "draws").metadata.mystnb.image.alt = alt
    [fault] = stored_faults(notebook)
    assert "needs alt text" in fault


def test_cleared_outputs_are_caught(notebook):
    for each in notebook.cells:
        each.get("outputs", []).clear()
    assert "no stored outputs" in next(stored_faults(notebook))


def test_claim_that_rests_on_one_seed_is_caught(notebook):
    notebook.cells = [
        code("draw", "import numpy as np\nnp.random.seed(1)\nb = np.random.random()"),
        text("lucky", "Under a half.<!-- claim: 0.41 < b < 0.42 -->"),
    ]
    assert list(failed_claims(run_with_ties(notebook))) == []
    assert list(failed_claims(run_with_ties(reseeded(notebook, 1000))))


@pytest.mark.parametrize(
    ("shown", "right", "wrong"),
    [
        ("−10.754", -10.7541, 10.754),
        ("1,174", 1174, 1175),
        ("61%", 0.6107, 61),
        ("0.50", 0.504, 0.506),
        ("two", 2, 3),
        ("3", 3, float("nan")),
    ],
)
def test_numbers_are_compared_to_the_digits_shown(shown, right, wrong):
    [tie] = ties(f"It is {shown}<!-- =value -->.")
    assert tie == Tie("value", shown)
    assert tie.holds(right)
    assert not tie.holds(wrong)


def test_only_settings_conventions_and_code_may_go_untied():
    assert loose_ends("$y = 0.5x$<!-- given -->") == []
    assert loose_ends("$$y = 0.5x$$<!-- given -->") == ["<!-- given -->", "0.5"]
    assert loose_ends("A 95% band, 0.5<!-- given -->, `q=0.9`, [1](01.5.ipynb)") == []
    assert loose_ends("It covers 81%, or $0.81$") == ["81%", "0.81"]
    assert loose_ends("It is 3 <!-- =b -->") == ["<!-- =b -->"]
