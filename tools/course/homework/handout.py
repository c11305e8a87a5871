"""Pack the zip that students get."""

import shutil
import tempfile
from pathlib import Path

from tools.course.homework.editions import handout_name

READ_ME = """\
Your work goes in {name}.ipynb.

On your own computer
  Unpack the whole zip. Open the notebook in Jupyter, and keep it in this folder.

On Binder or a JupyterHub
  1. Upload two files, side by side: the notebook and {assignment}.zip.
     The upload button is the arrow above the list of files.
  2. Open the notebook and run its first cell. It unpacks the zip for you.

On Colab
  1. Choose File > Upload notebook, and pick the notebook.
  2. Click the folder icon on the left, and upload {assignment}.zip.
  3. Run the notebook's first cell. It unpacks the zip for you.
  Colab forgets the zip when a session ends. Then do steps 2 and 3 again.
"""


def pack_handout(assignment: str, folder: Path) -> None:
    """Make student/ stand alone, and zip it inside a folder with a name of its own."""
    name, student = handout_name(assignment), folder / "student"
    (student / f"{assignment}.ipynb").rename(student / f"{name}.ipynb")
    # Colab has no helpers, and elsewhere they may be newer than the autograder's.
    shutil.copytree(folder / "autograder" / "helpers", student / "helpers")
    read_me = READ_ME.format(name=name, assignment=assignment)
    (student / "README.txt").write_text(read_me, encoding="utf-8")
    with tempfile.TemporaryDirectory() as temporary:
        shutil.copytree(student, Path(temporary, name))
        shutil.make_archive(str(folder / assignment), "zip", temporary, name)
