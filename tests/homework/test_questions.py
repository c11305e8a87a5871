"""Every question of every assignment, without starting a kernel."""

import ast
import re
import sys
import zipfile
from contextlib import suppress

import nbformat
import numpy as np
import pytest

from tests.homework.answering import (
    answer_cells,
    answers,
    handed_out,
    lesson,
    questions,
    read,
    run,
    work_through,
)
from tools.authoring.notebooks.course_python import beyond_the_course
from tools.contents import ROOT
from tools.course.homework.editions import (
    ANSWER_TAG,
    Edition,
    assignment_names,
    source_path,
)

slow = pytest.mark.slow


@pytest.fixture(params=assignment_names(), scope="module")
def assignment(request):
    return request.param


def visible_code(assignment):
    return [getattr(step, "key", step) for step in lesson(assignment)]


def test_supplied_cells_and_keys_keep_to_the_course_python(assignment):
    faults = {code: beyond_the_course(code) for code in visible_code(assignment)}
    cells = nbformat.read(source_path(assignment), as_version=4).cells
    # As in a chapter, a tagged cell may use what the chapter itself teaches.
    new = [c.source for c in cells if "beyond-the-course" in c.metadata.get("tags", [])]
    assert len(new) <= 1
    assert {code: found for code, found in faults.items() if found}.keys() == set(new)


def names_made(node):
    """The notebook variables that code sets, apart from the counters of loops."""
    if isinstance(node, ast.FunctionDef):
        return {node.name}
    if isinstance(node, ast.Assign):
        return {target.id for target in node.targets}
    if isinstance(node, ast.alias):
        return {node.asname or node.name}
    return set().union(*map(names_made, ast.iter_child_nodes(node)))


def test_no_cell_changes_a_name_that_an_earlier_cell_made(assignment):
    made = set()
    for code in visible_code(assignment):
        new = names_made(ast.parse(code))
        assert not new & made
        made |= new


def text_of(path):
    return "\n".join(cell.source for cell in nbformat.read(path, as_version=4).cells)


def test_each_optional_section_that_is_named_is_in_the_chapter(assignment):
    name = "10-your-own-data" if assignment == "final-project" else assignment
    for pointer in re.findall("optional section.*", text_of(source_path(assignment))):
        chapter = text_of(ROOT / "chapters" / f"{name}.ipynb")
        optional = re.findall("## Optional: (.*)", chapter)
        assert set(re.findall('"(.*?)"', pointer)) <= set(optional)


def test_each_question_has_another_right_answer_and_several_mistakes(assignment):
    listed = answers(assignment)
    assert set(listed["right"]) == set(questions(assignment))
    for name in listed["right"]:
        assert sum(mistake["question"] == name for mistake in listed["mistake"]) >= 3


@pytest.fixture(scope="module")
def key_states(assignment, seed, tmp_path_factory):
    """The key's variables at each question. The seed's data stay in reach."""
    with handed_out(assignment, seed, tmp_path_factory.mktemp("data")):
        yield work_through(assignment)


@pytest.fixture(autouse=True)
def same_draws_whichever_test_came_before():
    np.random.seed(0)  # noqa: NPY002


def assert_full_marks_and_no_message(assignment, states):
    for name, question in questions(assignment).items():
        _, names = states[name]
        assert (name, question.complaint(names)) == (name, None)
        assert (name, question.score(names)) == (name, sum(question.points))


@slow
def test_key_scores_full_marks(assignment, key_states):
    assert_full_marks_and_no_message(assignment, key_states)


@slow
def test_other_right_answers_score_full_marks(assignment, key_states):
    states = work_through(assignment, answers(assignment)["right"])
    assert_full_marks_and_no_message(assignment, states)


@slow
def test_overwritten_variables_do_not_change_the_marks(assignment, key_states):
    given, _ = next(iter(key_states.values()))
    spoilt = dict.fromkeys(given)
    states = {name: (None, after | spoilt) for name, (_, after) in key_states.items()}
    assert_full_marks_and_no_message(assignment, states)


@slow
@pytest.mark.filterwarnings("ignore:new_x = 120 is an extrapolation")
def test_each_mistake_loses_points_and_gets_its_own_message(assignment, key_states):
    faults, given_for = [], {}
    asked = questions(assignment)
    for mistake in answers(assignment)["mistake"]:
        question, what = asked[mistake["question"]], mistake["what"]
        assert mistake.get("keeps", 0) < sum(question.points)
        for old, new in mistake["edits"]:
            assert old in question.key
            code = question.key.replace(old, new) if old else f"{question.key}\n{new}"
            names = run(code, key_states[question.name][0])
            message, score = question.complaint(names), question.score(names)
            if mistake.get("would_reveal"):
                fitting = message is None
            else:
                owner = given_for.setdefault((question.name, message), what)
                fitting = mistake["hint"] in (message or "") and owner == what
            if not fitting or score != mistake.get("keeps", 0):
                faults.append(f"{question.name}, {what} ({new}): {score}, {message}")
    assert not faults, "\n".join(faults)


def numbers_in_reach(question, names):
    """Every number and array that the instant check names or compares against."""
    seen = []

    def watch(frame, event, _):
        if event == "return" and re.match("check_|close$", frame.f_code.co_name):
            seen.extend(frame.f_locals.values())

    sys.setprofile(watch)
    try:
        question.complaint(names)
    finally:
        sys.setprofile(None)
    return [each for each in seen if is_decimal(each)]


def is_decimal(value):
    return isinstance(value, float) or getattr(value, "dtype", None) == np.float64


@slow
def test_no_instant_check_computes_the_answer(assignment, key_states):
    for name, question in questions(assignment).items():
        before, after = key_states[name]
        right = {each: after[each] for each in set(after) - set(before)}
        right = {each: value for each, value in right.items() if is_decimal(value)}
        # After a nudge, an exact answer can only have come from the check itself.
        nudged = {each: value * (1 - 1e-7) for each, value in right.items()}
        found = numbers_in_reach(question, after | nudged)
        given_away = [
            each
            for each, value in right.items()
            for other in found
            if f'"{each}"' in question.tests[0]
            and np.shape(other) == np.shape(value)
            and np.any(value)
            and np.allclose(other, value, rtol=1e-10, atol=0)
        ]
        assert (name, given_away) == (name, [])


@slow
def test_another_seeds_numbers_lose_most_points(assignment, key_states, seed, tmp_path):
    # A function that was right last year is still right.
    asked = [each for each in questions(assignment).values() if each.key[:4] != "def "]
    with handed_out(assignment, seed + 1, tmp_path):
        earned = sum(each.score(key_states[each.name][1]) for each in asked)
    assert earned < 0.5 * sum(sum(each.points) for each in asked)


@pytest.fixture(scope="module")
def folder(assignment, assembled):
    return assembled(assignment, 1)


@slow
def test_a_blank_answer_scores_0_and_is_told_so_kindly(assignment, key_states, folder):
    blanks = answer_cells(read(folder, "student"))
    for name, question in questions(assignment).items():
        names, _ = key_states[name]
        # The lines that show an answer may fail on the ... that stands for it.
        with suppress(NameError):
            names = run(blanks[name].source, names)
        assert question.score(names) == 0
        assert re.search("no value yet|nothing back", question.complaint(names))


@slow
def test_nothing_of_the_key_reaches_the_student(folder):
    handed_out = [path for path in (folder / "student").rglob("*") if path.is_file()]
    student = read(folder, "student")
    text = "\n".join(
        [cell.source for cell in student.cells]
        + [path.read_text("utf-8") for path in handed_out if path.suffix == ".py"]
    )
    secrets = ["SOLUTION", "hidden=True", "def grade_", "Model answer", "Rubric"]
    secrets += ["def simulate(", "shows_pattern"]
    for cell in read(folder, "autograder").cells:
        secrets += re.findall(r"^\s*(.*\S)\s+# SOLUTION$", cell.source, re.MULTILINE)
        for block in re.findall(r"(?s)# BEGIN SOLUTION.*?\n(.*?) *# END", cell.source):
            secrets.append(block.strip())
    assert [secret for secret in secrets if secret in text] == []
    assert not any(cell.get("outputs") for cell in student.cells)
    assert set(student.metadata.otter) <= {"assignment_name", "OK_FORMAT"}
    assert re.search("data are (simulated|real)", student.cells[0].source)


@slow
def test_each_written_question_has_a_place_a_model_answer_and_a_rubric(folder):
    written = Edition.load(folder).written
    tags = [
        tag.removeprefix(ANSWER_TAG)
        for cell in read(folder, "student").cells
        for tag in cell.metadata.get("tags", [])
        if tag.startswith(ANSWER_TAG)
    ]
    assert tags == list(written)
    cells = read(folder, "autograder").cells
    models = [cell.source for cell in cells if cell.source.startswith("**Model answer")]
    assert [model.count("\n- ") for model in models] == list(written.values())


@slow
def test_the_autograder_carries_helpers_and_never_asks_an_index_for_it(folder):
    with zipfile.ZipFile(folder / "autograder.zip") as autograder:
        files = set(autograder.namelist())
        environment = autograder.read("environment.yml").decode()
    assert {"files/helpers/__init__.py", "files/helpers/data/baby.csv"} <= files
    assert "datascience" in environment
    assert not re.search("helpers|reading.residuals", environment)
