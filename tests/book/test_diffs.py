"""A change to a notebook gives a diff that a person can read."""

import json
from difflib import ndiff

from tools import contents
from tools.authoring.as_text import lines


def test_changed_prose_is_shown_and_a_changed_explorer_takes_one_line():
    stored = contents.chapters()[0].read_text(encoding="utf-8")
    edited = stored.replace("## Summary", "## In short").replace("<style>", "<style> ")
    before, after = (list(lines(json.loads(text))) for text in (stored, edited))
    added = [line[2:] for line in ndiff(before, after) if line.startswith("+ ")]
    assert [line.split()[1] for line in added] == ["[text/html", "In"]
