"""Each check that only reads a notebook catches a fault planted in the sample."""

import pytest

from tests.book.sample_chapter import cell, code, edit, fold, text
from tools.authoring.notebooks.conventions import convention_faults
from tools.authoring.notebooks.course_python import beyond_the_course
from tools.authoring.notebooks.pieces import expand
from tools.authoring.notebooks.reading_time import reading_time

pytestmark = pytest.mark.xdist_group("sample")

KNOWN = '''
from helpers import slope_interval

def count_covered(make_survey, times=1000):
    """Of many surveys, how many give an interval that holds the true slope?"""
    covered = 0
    for i in np.arange(times):
        interval = slope_interval(make_survey(), "x", "y", level=0.9)
        if interval.low <= -0.5 <= interval.high and not i % 2 == 0:
            covered = covered + 1
        elif abs(interval.low) > 1 or len(make_array("days", "oz")) != 2:
            print("Slope:", round(table.column("x").item(0) ** 2 // 3, 2))
        else:
            return max(covered, 0)
'''
UNKNOWN = """\
f"{x}"
"{}".format(x)
"%d" % x
f(*pair)
f(**options)
a, b = pair
a = b = 0
[1, 2]
{1: 2}
{1}
x[0]
[v for v in x]
sum(v for v in x)
f(lambda v: v)
a if c else b
with f(): g()
while c: f()
zip(a, b)
enumerate(a)
dict(a=1)
total += 1
(x > 0) & (x < 1)
~x
1 in x
np.mean(x, axis=0)
x.reshape(2, 2)
pd.read_csv("a")
np.random.default_rng(1)
f(rng=rng)
def f(*values): return 1
def f(x: float): return x
not Python at all"""


def test_the_courses_python_is_allowed():
    assert beyond_the_course(KNOWN) == []


@pytest.mark.parametrize(
    "source", [*UNKNOWN.splitlines(), "def f():\n  def g(): return 1\n  return g"]
)
def test_other_python_is_reported_with_its_line(source):
    [fault] = beyond_the_course(f"x = 1\n{source}")
    assert fault.startswith("line 2: ")


def faults(notebook):
    """Other than the reading time's, which most edits put out of date."""
    return [f for f in convention_faults(notebook) if "out of date" not in f]


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("doubles", "2 * heights", "heights[0]", "square brackets"),
        ("solution-3", "len(doubled)", "len([doubled])", "a list"),
        ("exercise-4", "Try it.", "```python\nx += 1\n```", "such as +="),
        ("doubles", "doubled =", "size = 3\ndoubled =", "rebinds size"),
        ("solution-3", "len(doubled)", "again = 3", "rebinds again"),
        ("draws", "plt.show()", "for b in heights: print(b)", "rebinds b"),
        ("draws", "plt.show()", "heights[0] = 1", "changes heights in place"),
        ("draws", "plt.show()", "heights.sort()", "changes heights in place"),
        ("draws", "plt.show()", "np.random.shuffle(heights)", "changes heights"),
        ("draws", "plt.show()", "def f(): b.relabel('x', 'y')", "changes b in place"),
        ("doubles", "2 * heights", "ax", "uses ax, from folded cell"),
        ("solution-3", "len(doubled)", "fig", "uses fig, from folded cell"),
        ("caption", "first.", "1<!-- =fig.number -->", "uses fig, from folded cell"),
        ("solution-3", "len(doubled)", "len(again)", "from the solution in cell"),
        ("later", "round(", "again + round(", "from the solution in cell"),
        ("exercise-3", " (optional)", "", "uses doubled, from optional cell"),
        ("summary", "rise.", "1<!-- =len(doubled) -->", "from optional cell"),
        ("answer-1", "# Your answer", "x = 1", "holds only # Your answer"),
        ("solution-4", ">Hint<", ">Clue<", "a Hint fold"),
        (
            "solution-4",
            "rises.\n\n</details>",
            "a\n\n</details>\n\nUp!",
            "nothing else",
        ),
        ("solution-4", "\n\nIt rises", "It rises", "a blank line"),
        ("exercise-5", "### 5.", "### 7.", "### 5. Title"),
        ("question", "> **Check yourself.**", "> Now", "end this section with"),
        ("optional-question", ">Answer<", ">Reply<", "a fold labelled Answer"),
        ("caption", "*Figure: the points rise.*", "They rise.", "with a caption"),
        ("prose", "b > 1", "b > 1 and b < 2", "one comparison"),
        ("prose", "b > 1", "all(heights > 1)", "one comparison"),
        ("prose", "b > 1", "b > 1" + " * 1" * 19, "cut this claim to 80"),
        ("set-up", "seed(3)", "seed(4)", "np.random.seed(3)"),
        ("setting", "size = 17", "size = 17\nother = 2", 'each "try" must set'),
        ("section", "**trend**", "trend", "put **Trend** in bold"),
        ("opening", "**Reading time:**", "Time:", "add a paragraph"),
        ("prose", "The slope", "word " * 130 * 38, "cut it to 40"),
        ("prose", "The slope", "**Second sitting.** It", "only chapter 8"),
        ("note", "Binder has", "Nobody has", "note on getting helpers"),
    ],
    ids=lambda value: value[:20],
)
def test_planted_fault_is_caught(notebook, name, old, new, message):
    edit(notebook, name, old, new)
    [fault] = faults(notebook)
    assert message in fault


@pytest.mark.parametrize(
    ("name", "tags", "message"),
    [
        ("answer-4", [], "add an empty cell tagged answer"),
        ("setting", [], "no cell is tagged setting"),
        ("later", ["hide-input"], "could give the answer away"),
        ("later", ["hide-cell"], "in a fence inside its fold"),
        ("doubles", ["beyond-the-course"], "only 0 of 11 code cells"),
    ],
)
def test_wrong_tags_are_caught(notebook, name, tags, message):
    cell(notebook, name).metadata.tags = tags
    [fault] = faults(notebook)
    assert message in fault


def test_fold_that_makes_data_through_the_lessons_function_is_caught(notebook):
    edit(notebook, "prints", "b =", "def fan(): return np.random.normal()\nb =")
    cell(notebook, "later").update(
        code("later", "plt.plot(fan())", tags=["hide-input"])
    )
    [fault] = faults(notebook)
    assert "makes data (fan)" in fault


def test_five_exercises_are_too_few(notebook):
    del notebook.cells[-3:]
    [fault] = faults(notebook)
    assert fault.startswith("5 exercises")


def test_counters_local_names_and_one_cell_in_twenty_are_free(notebook):
    loop = "for i in np.arange(3):\n    np.append(heights, i)"
    local = "def shift(size):\n    heights = [size]\n    heights.append(1)"
    added = [code(f"loop-{number}", loop) for number in range(8)]
    notebook.cells[6:6] = [*added, code("local", local, tags=["beyond-the-course"])]
    assert faults(notebook) == []


def test_a_page_without_a_number_keeps_only_to_the_python_and_the_names(notebook):
    edit(notebook, "opening", "# 3. A sample", "# Field guide")
    notebook.cells[2:] = [code("a", "x = 1"), code("b", "x = [2]")]
    python, name = convention_faults(notebook)
    assert "a list" in python
    assert "rebinds x" in name


def test_stale_reading_time_is_caught(notebook):
    edit(notebook, "prose", "The slope", "word " * 130 * 8)
    [fault] = convention_faults(notebook)
    assert "reading time is out of date" in fault


@pytest.mark.parametrize(
    ("added", "minutes"),
    [
        (text("a", "word " * 65 + "<!-- claim: a > b -->"), 0.5),
        (text("a", fold("Answer", "word " * 129)), 1),
        (text("a", fold("Proof", "word " * 500)), 1 / 130),
        (text("a", "![Words that she does not read.](diagram.png)"), 1),
        (code("a", "a = 1\n\nb = f(\n    '#'\n)\nc = 3  # two words"), 1 + 2 / 130),
        (code("a", 'def f():\n    """Three words here."""\n    g()'), 2 / 3 + 3 / 130),
        (code("a", "a = 1\nb = 2", tags=["hide-input"]), 0),
        (code("a", "explorers.fan()"), 1 + 1 / 3),
    ],
)
def test_minutes_follow_the_stated_rates(notebook, added, minutes):
    notebook.cells = [added, text("end", "## New terms\n\n" + "word " * 500)]
    assert reading_time(expand(notebook)).sittings == [pytest.approx(minutes)]


def test_sittings_and_optional_sections_are_timed_apart(notebook):
    minute = "word " * 130
    notebook.cells = [
        text("a", f"# 8. Two\n\n{minute * 33}\n\n## Optional: More\n\n{minute * 11}"),
        text("b", "## On"),
        text("c", f"**Second sitting.** {minute * 22}"),
    ]
    assert reading_time(expand(notebook)).paragraph() == (
        "**Reading time:** about 35 minutes for the first sitting and 20 for the "
        "second, plus 10 for the optional section. The exercises are extra."
    )
    assert not [fault for fault in convention_faults(notebook) if "sitting" in fault]
