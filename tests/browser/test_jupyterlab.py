"""A chapter in a real JupyterLab: first as a stranger's notebook, and then run."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time

import pytest

from helpers import explorers
from tools import contents
from tools.authoring.notebooks.pieces import expand
from tools.contents import ROOT

pytestmark = pytest.mark.browser

# JupyterLab as installed, except that it asks no outside server for news or updates.
SETTINGS = "lab/user-settings/@jupyterlab/apputils-extension"
CODE_CELLS = """jupyterapp.shell.currentWidget.model.toJSON().cells
  .filter(cell => cell.cell_type === "code")"""
OPTIONS = [
    "--no-browser",
    "--allow-root",
    "--ip=127.0.0.1",
    "--port=0",
    "--expose-app-in-browser",
    "--LabApp.news_url=None",
    "--LabApp.extension_manager=readonly",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
]


@pytest.fixture
def lab(browser, tmp_path):
    """A page that shows the given notebook, in a JupyterLab with no history."""
    home, work = tmp_path / "jupyter", tmp_path / "work"
    work.mkdir()
    (home / SETTINGS).mkdir(parents=True)
    notices = home / SETTINGS / "notification.jupyterlab-settings"
    notices.write_text(json.dumps({"fetchNews": "false"}))
    folders = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR"]
    token = secrets.token_hex()
    env = os.environ | dict.fromkeys([*folders, "IPYTHONDIR"], str(home))
    env |= {"JUPYTER_TOKEN": token, "PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-m", "jupyterlab", *OPTIONS]
    server = subprocess.Popen(command, cwd=work, env=env)
    context = browser.new_context(viewport={"width": 1280, "height": 900})
    context.set_default_timeout(120_000)

    def open_notebook(path):
        shutil.copy(path, work)
        deadline = time.monotonic() + 120
        # The server writes its page of links after its port, when it is ready.
        while not any(home.glob("jpserver-*-open.html")):
            assert server.poll() is None and time.monotonic() < deadline
            time.sleep(0.2)
        address = json.loads(next(home.glob("jpserver-*.json")).read_text())["url"]
        page = context.new_page()
        page.goto(f"{address}lab/tree/{path.name}?token={token}")
        page.locator("#jp-main-statusbar").get_by_text("| Idle").wait_for()
        return page

    yield open_notebook
    context.close()
    server.terminate()
    server.wait()


def command(page, name, **arguments):
    # Not awaited, since that could never time out. Callers wait for its effect.
    run = "call => { jupyterapp.commands.execute(...call); }"
    page.evaluate(run, [name, arguments])


def wait_until_run(page):
    run = f"{CODE_CELLS}.every(cell => cell.execution_count)"
    page.wait_for_function(run, polling=500)


@pytest.mark.parametrize("name", ["sample", "03-heteroscedasticity"])
def test_run_all_reveals_no_answer_and_each_exercise_has_a_cell_to_type_in(
    lab, sample_path, name
):
    path = sample_path if name == "sample" else ROOT / "chapters" / f"{name}.ipynb"
    pieces, page = expand(contents.read(path)), lab(path)
    command(page, "notebook:clear-all-cell-outputs")
    page.wait_for_function(f"{CODE_CELLS}.every(cell => !cell.execution_count)")
    command(page, "notebook:run-all-cells")
    wait_until_run(page)

    def cell(index):
        scroll = "i => jupyterapp.shell.currentWidget.content.scrollToItem(i)"
        page.evaluate(scroll, index)
        return page.locator(f".jp-Cell[data-windowed-list-index='{index}']")

    solutions = {piece.home: piece.exercise for piece in pieces if piece.in_solution}
    assert len(solutions) >= 6
    for index, exercise in solutions.items():
        folds = cell(index).locator(".jp-RenderedMarkdown")
        label = folds.get_by_text("Solution", exact=True)
        # JupyterLab lays a cell out only once it is on the screen.
        label.hover()
        assert folds.inner_text().split() == ["Hint", "Solution"]
        label.click()
        for piece in pieces:
            if piece.home == index and piece.is_code:
                assert piece.source.splitlines()[-1].strip() in folds.inner_text()
        for image in folds.locator("img").all():
            assert image.evaluate("image => image.decode().then(() => image.height)")

        empty = next(p for p in pieces if p.exercise == exercise and "answer" in p.tags)
        answer = cell(empty.home)
        if not empty.is_code:
            answer.get_by_text("Your answer.").last.dblclick()
        answer.locator(".cm-content").click()
        page.keyboard.type(" 42")
        assert "42" in answer.locator(".cm-content").inner_text()


def test_a_chapter_shows_a_picture_until_run_and_then_an_explorer(lab):
    path = ROOT / "chapters" / "07-leverage.ipynb"
    explorer, page = explorers.drag_leverage(), lab(path)
    errors = []
    page.on("pageerror", lambda error: errors.append(error))

    picture = page.get_by_alt_text(explorer.alt)
    picture.scroll_into_view_if_needed()
    assert picture.evaluate("image => image.decode().then(() => image.height)") > 200
    assert len(page.locator(".explorer").inner_text()) < 600, "a script shows as text"
    assert page.locator(".live").count() == 0

    command(page, "notebook:clear-all-cell-outputs")
    picture.wait_for(state="detached")
    command(page, "notebook:run-all-cells")
    wait_until_run(page)
    outputs = page.evaluate(f"{CODE_CELLS}.flatMap(cell => cell.outputs)")
    assert not [out for out in outputs if "ename" in out or out.get("name") == "stderr"]
    assert sum("image/png" in out.get("data", {}) for out in outputs) >= 5
    assert page.locator(".jp-MarkdownCell mjx-container").count() > 0
    assert "<!--" not in page.locator(".jp-Notebook").inner_text()
    assert not picture.is_visible()

    # Running the cell again must leave one explorer, and one that works.
    page.locator(".live .heading").click()
    page.locator(".live").evaluate("live => live.classList.add('old')")
    command(page, "notebook:run-cell")
    page.locator(".live:not(.old)").wait_for()
    page.locator(".handle").click()
    for key in ["ArrowRight", "ArrowDown", "ArrowDown"]:
        page.keyboard.press(key)
    x, y = explorer.sliders
    state = explorer.state(x.start + 1, y.start - 2)
    assert page.locator(".live dd").all_inner_texts() == list(state.texts.values())

    command(page, "apputils:change-theme", theme="JupyterLab Dark")
    page.locator(".live.dark").wait_for()
    assert errors == []


def test_a_quiz_keeps_the_keys_that_jupyterlab_would_take(lab):
    page = lab(ROOT / "chapters" / "practice.ipynb")
    command(page, "notebook:run-all-cells")
    page.get_by_role("button", name="A curve").press("Enter")
    page.keyboard.press("Shift+Tab")
    assert page.locator(".choices :focus").inner_text() == "Nothing wrong"
    page.get_by_role("button", name="Next case").press("Space")
    assert page.locator(".live .progress").inner_text() == "Case 2 of 60"
