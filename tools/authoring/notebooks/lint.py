"""Run ruff on a notebook's cells together with the code in its solutions."""

import json
import subprocess
import sys
from collections.abc import Iterator

from nbformat import NotebookNode, writes
from nbformat.v4 import new_code_cell, new_notebook

from tools.authoring.notebooks.pieces import expand
from tools.authoring.notebooks.running import METADATA
from tools.contents import ROOT

# Named as if outside chapters/, where ruff overlooks unused imports.
OPTIONS = ["--exit-zero", "--output-format=json", "--stdin-filename=expanded.ipynb"]
FOR_HER_ANSWERS = ("`helpers.", "`datascience.")


def lint_faults(notebook: NotebookNode) -> Iterator[str]:
    code = [piece for piece in expand(notebook) if piece.is_code]
    cells = [new_code_cell(piece.source) for piece in code]
    report = subprocess.run(
        [sys.executable, "-m", "ruff", "check", *OPTIONS],
        input=writes(new_notebook(cells=cells, metadata=METADATA)),
        stdout=subprocess.PIPE,
        encoding="utf-8",
        cwd=ROOT,
        check=True,
    )
    for fault in json.loads(report.stdout):
        if fault["code"] == "F401" and fault["message"].startswith(FOR_HER_ANSWERS):
            continue
        place, line = code[fault["cell"] - 1].place, fault["location"]["row"]
        yield f"{place}: line {line}: ruff {fault['code']}: {fault['message']}"
