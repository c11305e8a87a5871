"""A small chapter that keeps every convention, for tests to plant faults in."""

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

ALT = "Points that rise from left to right, with the last one about the highest of all."
SET_UP = """import matplotlib.pyplot as plt
import numpy as np
from datascience import Table, make_array

%matplotlib inline
np.random.seed(3)"""
DRAW = """fig, ax = plt.subplots(figsize=(4, 2.5))
ax.plot(np.arange(size), heights, "o")
ax.set_title(f"A sample of {size}")
plt.show()"""
SOLVE = f"""Draw again.

```python
again = np.random.normal(0, 1, 5)
print("Mean:", round(np.mean(again), 2))
```

There are five<!-- =len(again) --> of them.

```python
plt.plot(np.sort(again), "o")
plt.show()
```

![{ALT}](attachment:again.png)"""
TABULATE = '```python\nTable().with_columns("Side", make_array(1, 2), "Area", make_array(1, 4))\n```'  # noqa: E501


def text(name, source, **metadata):
    return new_markdown_cell(source, id=name, metadata=metadata)


def code(name, source, **metadata):
    return new_code_cell(source, id=name, metadata=metadata)


def fold(label, body):
    return f"<details><summary>{label}</summary>\n\n{body}\n\n</details>"


def question(name):
    asked = "> **Check yourself.** Which way?\n>\n> - **A.** Up.\n> - **B.** Down."
    return text(name, f"{asked}\n\n{fold('Answer', '**A.** The points rise.')}")


def exercise(number, solution, *given, title="A task"):
    folds = f"{fold('Hint', 'Think of the lesson.')}\n\n{fold('Solution', solution)}"
    answer = (
        code(f"answer-{number}", "# Your answer", tags=["answer"])
        if "```" in solution
        else text(f"answer-{number}", "*Your answer.*", tags=["answer"])
    )
    asked = text(f"exercise-{number}", f"### {number}. {title}\n\nTry it.")
    return [asked, *given, answer, text(f"solution-{number}", folds)]


def write(path):
    """Write the chapter as an author would draft it, with no outputs."""
    alt = {"image": {"alt": ALT}}
    cells = [
        text("opening", "# 3. A sample\n\nIs it true?\n\n**Reading time:**"),
        code("set-up", SET_UP, tags=["hide-input"]),
        text("section", "## A rising line\n\nA **trend** is a steady change."),
        code("setting", "size = 17", tags=["setting"], **{"try": ["size = 40"]}),
        code("heights", "heights = np.arange(size) + np.random.normal(0, 1, size)"),
        code("prints", 'b = 1.2379\nprint("Slope:", round(b, 2))'),
        text("prose", "The slope is 1.24<!-- =b -->.<!-- claim: b > 1 -->"),
        code("draws", DRAW, tags=["hide-input"], mystnb=alt),
        text("caption", "*Figure: the points rise.*\n\n> **Key idea.** Look first."),
        question("question"),
        text("optional", "## Optional: Doubling\n\nTwice as much."),
        code("doubles", "doubled = 2 * heights"),
        question("optional-question"),
        text("summary", "## Summary\n\n- Lines rise."),
        text("terms", "## New terms\n\n- **Trend**: a steady change.\n\n## Exercises"),
        *exercise(1, SOLVE),
        *exercise(2, TABULATE, code("later", "round(np.random.normal(), 3)")),
        *exercise(3, "```python\nlen(doubled)\n```", title="More (optional)"),
        *(cell for number in [4, 5, 6] for cell in exercise(number, "It rises.")),
    ]
    nbformat.write(new_notebook(cells=cells), path)


def cell(notebook, name):
    return next(cell for cell in notebook.cells if cell.id == name)


def edit(notebook, name, old, new):
    assert old in cell(notebook, name).source
    cell(notebook, name).source = cell(notebook, name).source.replace(old, new)
