"""Students' notebooks and downloads, for the edition in edition-6543ad4.tar.xz.

That is homework 1 with seed 2028, as commit 6543ad4 built it: its edition.json,
autograder.zip and student notebook unchanged, and its key without the outputs.
"""

import io
import subprocess
import sys
import zipfile

import nbformat

from tools.contents import ROOT

FIRST = "01-residual-plots"
LABEL = f"{FIRST}, seed 2028, data 35597cad"
RIGHT = {
    "q1": "b, a = np.polyfit(distance, minutes, 1)",
    "q2": "fitted = a + b * distance\nmisses = minutes - fitted",
    "q3": 'latest_order = deliveries.column("Order").item(np.argmax(misses))',
    "q5": "def simulate_minutes(x, height, rise, sd):\n"
    "    return height + rise * x + np.random.normal(0, sd, len(x))",
    "q7": "best_app = min(['App A', 'App B', 'App C'],\n"
    "    key=lambda app: np.std(minutes - deliveries.column(app)))",
}


def command(name, *arguments, **options):
    line = [sys.executable, "-m", f"tools.course.homework.{name}", *map(str, arguments)]
    return subprocess.run(line, cwd=ROOT, capture_output=True, text=True, **options)


def index_of(notebook, text):
    return next(i for i, cell in enumerate(notebook.cells) if text in cell.source)


def answer_index(notebook, question):
    if question in RIGHT:
        return index_of(notebook, f'grader.check("{question}")') - 1
    tags = [cell.metadata.get("tags", []) for cell in notebook.cells]
    return next(i for i, each in enumerate(tags) if f"answer-to-{question}" in each)


def work(edition, **answers):
    """The notebook with right code, apart from the answers given."""
    notebook = nbformat.read(edition / "student" / f"{FIRST}.ipynb", as_version=4)
    for question, text in (RIGHT | answers).items():
        notebook.cells[answer_index(notebook, question)].source = text
    return notebook


def as_bytes(content):
    return content if isinstance(content, bytes) else nbformat.writes(content).encode()


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", compression) as archive:
        for name, each in files.items():
            archive.writestr(name, as_bytes(each))
    return content.getvalue()


def hand_in(path, files):
    """A zip or a folder, as the path says, that holds the files."""
    if path.suffix == ".zip":
        path.write_bytes(zipped(files))
        return path
    for name, content in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(as_bytes(content))
    return path
