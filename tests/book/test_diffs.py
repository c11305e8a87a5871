"""A change to a notebook gives a diff that a person can read."""

import json
from difflib import ndiff

from tools import contents
from tools.authoring.as_text import lines


def test_changed_prose_is_shown_and_a_changed_explorer_takes_one_line():
    notebook = json.loads(contents.chapters()[0].read_bytes())
    before = list(lines(notebook))
    outputs = [each for cell in notebook["cells"] for each in cell.get("outputs", [])]
    pages = [
        o["data"]["text/html"] for o in outputs if "text/html" in o.get("data", {})
    ]
    max(pages, key=lambda page: len("".join(page))).insert(0, "<!-- restyled -->")
    notebook["cells"][0]["source"].append("\nA new sentence.")
    after = list(lines(notebook))
    added = [line[2:] for line in ndiff(before, after) if line.startswith("+ ")]
    assert [line.split()[1] for line in added] == ["new", "[text/html"]
