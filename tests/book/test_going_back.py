"""Any cell is safe to run again, and each chapter's settings are safe to change."""

import pytest

from tests.book.sample_chapter import cell, code, edit
from tools import contents
from tools.authoring.notebooks.going_back import going_back_faults

pytestmark = pytest.mark.slow

# Each is planted as a cell of its own, with the fault that it should bring.
FIGURES = {
    "plt.plot(heights, 'o'); plt.xlim(-1, 20)": "cut off data",
    "plt.scatter(heights, heights); plt.ylim(-5, 25)": "cut off data",
    "plt.bar([0], [size]); plt.ylim(0, 20)": "cut off data",
    "plt.axvline(size); plt.xlim(0, 20)": "cut off data",
    "plt.hlines([0], 0, size); plt.xlim(0, 20)": "cut off data",
    "Table().with_columns('h', heights).hist(bins=np.arange(-5, 26))": "cut off data",
    "plt.plot(heights); plt.title('A sample of 17')": "still shows 'A sample of 17'",
    "plt.plot(doubled, label='n = 17'); plt.legend()": "still shows 'n = 17'",
    "plt.bar([0], [size]); plt.xticks([0], ['17'])": "still shows '17'",
    "plt.bar(['17 rows'], [size])": "still shows '17 rows'",
    "plt.plot([1, 2]); plt.title('17 cars, whatever the size')": None,
    "plt.plot(heights); plt.xticks([0, 17])": None,
    "plt.plot([0, 1, 2, 90], 'o'); plt.ylim(-1, 3)": None,
    "Table().with_columns('h', heights).hist()": None,
}


@pytest.mark.parametrize("path", contents.notebooks(), ids=lambda path: path.stem)
def test_cells_can_be_rerun_and_settings_changed(path):
    assert list(going_back_faults(contents.read(path))) == []


def test_sample_chapter_is_safe(notebook):
    assert list(going_back_faults(notebook)) == []


def test_cells_that_spoil_earlier_ones_are_caught(notebook):
    notebook.cells += [
        code("a", "pair = [1, 2]\nrows = [3]"),
        code("b", "low, high = pair"),
        code("c", "sum(rows)"),
        code("d", "pair = [1, 2, 3]\nrows[0] = 4\nheights[0] = 30"),
    ]
    silent, raises, *figure = going_back_faults(notebook)
    assert "[sum(rows)]: gives another output" in silent
    assert "too many values to unpack" in raises
    assert any("plt.subplots" in fault for fault in figure)


def test_each_try_is_run(notebook):
    cell(notebook, "setting").metadata["try"].append("size = 5")
    edit(notebook, "doubles", "2 * heights", "2 * heights\nheights.item(9)")
    [fault] = going_back_faults(notebook)
    assert fault.startswith("with size = 5")
    assert "raises IndexError" in fault


def test_figures_that_ignore_a_setting_are_caught_and_no_others(notebook):
    start = len(notebook.cells)
    for number, source in enumerate(FIGURES):
        notebook.cells.append(code(f"planted-{number}", f"{source}\nplt.show()"))
    faults = list(going_back_faults(notebook))
    for index, (source, message) in enumerate(FIGURES.items(), start=start):
        found = [fault for fault in faults if f"cell {index} " in fault]
        assert len(found) == bool(message), source
        assert all(message in fault for fault in found)
