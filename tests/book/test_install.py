"""The package works after a plain install, in whatever folder a reader starts."""

import subprocess
import sys
import venv
from zipfile import ZipFile

import pytest

from tools import contents
from tools.site.downloads import write_zip

pytestmark = pytest.mark.slow

USE = """
import sys, helpers
print("installed" if helpers.__file__.startswith(sys.prefix) else "source")
print(helpers.diagnose(helpers.load("dugong"), "Age", "Length").problems)
"""


def run(*command, cwd):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def test_wheel_made_from_the_zip_runs_a_chapter_and_diagnose_in_a_clean_place(tmp_path):
    write_zip(contents.ROOT, contents.notebooks(), "", tmp_path)
    with ZipFile(tmp_path / "reading-residuals.zip") as archive:
        archive.extractall(tmp_path / "my downloads")
    unzipped = tmp_path / "my downloads" / "reading-residuals"
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", ".", cwd=unzipped)
    [wheel] = unzipped.glob("*.whl")
    with ZipFile(wheel) as archive:
        shipped = set(archive.namelist())
    tracked = run("git", "ls-files", "helpers", "data", cwd=contents.ROOT).split()
    assert {name.replace("data/", "helpers/data/") for name in tracked} <= shipped

    venv.create(tmp_path / "clean", with_pip=True)
    scripts = tmp_path / "clean" / ("Scripts" if sys.platform == "win32" else "bin")
    run(scripts / "pip", "install", wheel, "nbclient", "ipykernel", cwd=tmp_path)
    # In the top folder of the zip or of a clone, the source hides the installed copy.
    places = {tmp_path: "installed", unzipped: "source", contents.ROOT: "source"}
    for folder, copy in places.items():
        printed = run(scripts / "python", "-c", USE, cwd=folder)
        assert printed.startswith(copy)
        assert "nonlinearity" in printed
    chapter = unzipped / "chapters" / "02-nonlinearity.ipynb"
    run(scripts / "jupyter-execute", chapter, cwd=tmp_path)
