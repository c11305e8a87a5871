"""Print a notebook as plain text, for git to compare: see `make readable-diffs`."""

import hashlib
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any


def bundle_lines(bundle: dict[str, Any]) -> Iterator[str]:
    """Plain text in full, and one line for each figure or page of HTML."""
    for kind, content in bundle.items():
        text = "".join(content)
        if kind == "text/plain":
            yield from text.splitlines()
        else:
            yield f"[{kind} {hashlib.sha256(text.encode()).hexdigest()[:8]}]"


def lines(notebook: dict[str, Any]) -> Iterator[str]:
    for cell in notebook["cells"]:
        yield f"%% {cell['cell_type']} {json.dumps(cell['metadata'])}"
        yield from "".join(cell["source"]).splitlines()
        shown = [
            output.get("data", {"text/plain": output.get("text", "")})
            for output in cell.get("outputs", [])
        ]
        for bundle in [*shown, *cell.get("attachments", {}).values()]:
            yield from (f">> {line}" for line in bundle_lines(bundle))


if __name__ == "__main__":
    text = "\n".join(lines(json.loads(Path(sys.argv[1]).read_bytes())))
    sys.stdout.buffer.write(f"{text}\n".encode())
