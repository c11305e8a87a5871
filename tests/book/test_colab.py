"""A notebook on the colab branch runs alone, with no edits. Tried with local git."""

import shutil
import subprocess
import sys
import venv

import nbformat
import pytest

from tests.book.sample_chapter import cell, edit
from tools import contents
from tools.site.colab import for_colab, push

pytestmark = pytest.mark.xdist_group("sample")

URL = "https://github.com/owner/book"


def run(*command, cwd):
    return subprocess.check_output(command, cwd=cwd, text=True)


def test_copy_needs_no_neighbouring_file(notebook):
    edit(notebook, "prose", "The slope", "[Next](04-next.ipynb), [help](reference.md)")
    copy = for_colab(notebook, URL, "main")
    assert f"%pip install --quiet git+{URL}@main\n" in copy.cells[1].source
    assert cell(copy, "prose").source.startswith(
        "[Next](https://colab.research.google.com/github/owner/book/blob/colab/"
        "chapters/04-next.ipynb), help (on the book's website)"
    )
    assert "](data:image/png;base64,iVBOR" in cell(copy, "solution-1").source
    assert cell(copy, "draws").metadata.cellView == "form"
    nbformat.validate(copy)


def test_push_replaces_the_branch_and_leaves_the_checkout_alone(sample_path, tmp_path):
    origin, clone = tmp_path / "origin", tmp_path / "clone"
    run("git", "init", "--bare", origin, cwd=tmp_path)
    run("git", "clone", origin, clone, cwd=tmp_path)
    (clone / "chapters").mkdir()
    for name in ["03-old", "03-new"]:
        shutil.copy(sample_path, clone / "chapters" / f"{name}.ipynb")
        (clone / "_toc.yml").write_text(f"format: jb-book\nroot: chapters/{name}\n")
        run("git", "config", "user.name", "Test", cwd=clone)
        run("git", "config", "user.email", "test@example.org", cwd=clone)
        run("git", "add", "--all", cwd=clone)
        run("git", "commit", "-m", name, cwd=clone)
        push(clone, URL, "main")
    [file] = run("git", "ls-tree", "-r", "--name-only", "colab", cwd=origin).split()
    assert file == "chapters/03-new.ipynb"
    assert f"git+{URL}@main" in run("git", "show", f"colab:{file}", cwd=origin)
    assert run("git", "status", "--porcelain", cwd=clone) == ""


@pytest.mark.slow
def test_run_all_installs_helpers_once_from_a_repository(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    origin = tmp_path / "origin"
    run("git", "init", "--bare", origin, cwd=tmp_path)
    run("git", "fetch", "--update-shallow", contents.ROOT, "HEAD:main", cwd=origin)
    venv.create(tmp_path / "clean", with_pip=True)
    scripts = tmp_path / "clean" / ("Scripts" if sys.platform == "win32" else "bin")
    run(scripts / "pip", "install", "nbclient", "ipykernel", cwd=tmp_path)
    chapter = contents.read(contents.chapters()[0])
    nbformat.write(for_colab(chapter, origin.as_uri(), "main"), tmp_path / "one.ipynb")
    for installs in [True, False]:
        run(scripts / "jupyter-execute", "--inplace", "one.ipynb", cwd=tmp_path)
        assert bool(contents.read(tmp_path / "one.ipynb").cells[1].outputs) == installs
