"""Finding answers wherever they were typed, and what is run to mark them."""

import shutil

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_raw_cell

from tests.homework.made_up_class import answer_index, index_of, work
from tools.course.homework.notebook_cells import cells_of
from tools.course.homework.notebook_runs import CellError
from tools.course.homework.outline import Outline, answer_to
from tools.course.homework.scoring import failed_set_up, knock_on, to_run


@pytest.fixture
def outline(old_edition):
    return Outline.load(old_edition)


def written(outline, notebook):
    placed = list(outline.place(cells_of(notebook)))
    return [answer_to(name, placed) for name in outline.edition.written]


def test_the_key_gives_each_question_its_prompt_and_rubric(outline):
    assert list(outline.questions) == [f"q{number}" for number in range(1, 9)]
    for name, question in outline.questions.items():
        assert question.prompt.startswith(f"**Question {name[1:]}.**")
    fourth = outline.questions["q4"]
    assert [points for _, points in fourth.rubric] == [1, 1, 1]
    assert "errors are normal" in fourth.model_answer
    assert "Rubric" not in fourth.model_answer


@pytest.mark.parametrize("bare", [False, True], ids=["as saved", "no ids or tags"])
def test_everything_under_a_question_is_collected(old_edition, outline, bare):
    notebook = work(old_edition)
    cells = notebook.cells
    assert written(outline, notebook) == ["", "", ""]
    copied = cells[index_of(notebook, "plt.subplots(1, 2")].source
    at = answer_index(notebook, "q4")
    cells[at : at + 1] = [
        new_raw_cell("A"),
        new_code_cell(copied),
        new_code_cell("# B"),
    ]
    at = answer_index(notebook, "q6")
    cells[at - 1].source += "\nIn the prompt."
    cells[at].source += " After the placeholder."
    cells[at + 1].source = "Above the next heading.\n" + cells[at + 1].source
    cells.append(new_markdown_cell("At the very end."))
    for cell in cells * bare:
        cell.id, cell.metadata = "changed", {}
    assert written(outline, notebook) == [
        f"A\n\n{copied}\n\n# B",
        "In the prompt.\n\nAfter the placeholder.\n\nAbove the next heading.",
        "At the very end.",
    ]


def test_a_tagged_answer_is_found_without_the_keys_notebook(old_edition, tmp_path):
    shutil.copy(old_edition / "edition.json", tmp_path)
    outline = Outline.load(tmp_path)
    assert written(outline, work(old_edition, q6="Mine")) == ["", "Mine", ""]
    assert outline.questions["q4"].rubric == [("The answer as a whole.", 3)]


def test_lines_that_install_packages_are_not_run(old_edition, outline):
    code = "%pip install x\nif True:\n  !python -m pip install y\npip = 7 % 2"
    placed = list(outline.place(cells_of(work(old_edition, q1=code))))
    sources = [cell.source for cell in to_run(placed, outline).cells]
    assert "pass\nif True:\n  pass\npip = 7 % 2" in sources
    assert not any("install" in source for source in sources)


@pytest.mark.parametrize(
    ("where", "kind", "message", "lost", "for_a_person"),
    [
        ("read_table", "SyntaxError", "", ["q1"], True),
        ("read_table", "SyntaxError", "", [], False),
        ("polyfit", "ZeroDivisionError", "", ["q1"], False),
        ("polyfit", "NameError", "name 'distanse' is not defined", ["q1"], False),
        ("latest_order =", "ModuleNotFoundError", "", ["q3"], True),
        ("best_app =", "FileNotFoundError", "", ["q1"], False),
        ("best_app =", "NameError", "name 'rides' is not defined", ["q7"], True),
    ],
)
def test_which_errors_leave_the_mark_to_a_person(
    old_edition, outline, where, kind, message, lost, for_a_person
):
    notebook = work(old_edition)
    del notebook.cells[index_of(notebook, "rides = ")]
    placed = list(outline.place(cells_of(notebook)))
    error = CellError(
        new_code_cell(id=f"own-{index_of(notebook, where)}"), kind, message
    )
    assert failed_set_up(error, placed, outline, lost) == for_a_person


def test_a_student_is_told_when_she_used_an_earlier_wrong_answer(old_edition, outline):
    placed = list(outline.place(cells_of(work(old_edition))))
    assert "uses 'misses', from an earlier" in knock_on("q3", ["q2"], placed)[0]
    assert knock_on("q5", ["q2", "q3"], placed) == []
