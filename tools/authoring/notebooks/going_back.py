"""Do as a reader does after Run All: rerun earlier cells, and change the settings.

python -m tools.authoring.notebooks.going_back [NOTEBOOK ...]
"""

import ast
import json
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from nbformat import NotebookNode

from tools import contents
from tools.authoring.notebooks import names
from tools.authoring.notebooks.checks import complaints, same_figures
from tools.authoring.notebooks.pieces import Piece, expand, printed
from tools.authoring.notebooks.prose import NUMBER, as_number
from tools.authoring.notebooks.running import Script

WATCH = "import tools.authoring.notebooks.figure_probes as _figures; _figures.watch()"
# A figure that zooms in on purpose hides a share of its data that varies by chance.
LEEWAY = 0.05


@dataclass(frozen=True)
class Result:
    """A piece of code with fresh outputs, and the report on what it drew."""

    piece: Piece
    report: NotebookNode

    @property
    def texts(self) -> set[str]:
        return set(json.loads(printed(self.report))["texts"])

    @property
    def share_hidden(self) -> float:
        return json.loads(printed(self.report))["share_hidden"]


def _add_all(
    script: Script, pieces: list[Piece], changes: dict[int, str]
) -> list[Result]:
    """Add the code in order, with other sources for the cells at some indices."""
    results: list[Result] = []
    script.add(WATCH)
    for piece in script.following(pieces):
        if piece.is_code:
            script.add(f"_probes.keep_random_state({len(results)})")
            cell = script.add(changes.get(piece.home, piece.source))
            report = script.add("_figures.report()")
            results.append(Result(replace(piece, cell=cell), report))
    return results


def going_back_faults(notebook: NotebookNode) -> Iterator[str]:
    pieces, script = expand(notebook), Script()
    usual, reruns = _add_all(script, pieces, {}), []
    for index, result in reversed(list(enumerate(usual))):
        script.add(f"_probes.restore_random_state({index})")
        reruns.append((result.piece, script.add(result.piece.source)))
    script.run()
    yield from complaints([result.piece for result in usual])
    for first, again in reruns:
        if raised := list(complaints([replace(first, cell=again)])):
            yield f"{raised[0]}, when it is run again"
        elif printed(first.cell) != printed(again) or not same_figures(
            first.cell, again
        ):
            yield f"{first.place}: gives another output when it is run again"
    for changes in _tries(pieces):
        script = Script()
        changed = _add_all(script, pieces, changes)
        script.run()
        tried = "; ".join(changes.values())
        yield from (f"with {tried}: {f}" for f in _change_faults(usual, changed))


def _tries(pieces: list[Piece]) -> list[dict[int, str]]:
    """Every setting at its first other source, and then at its second."""
    tries: dict[int, dict[int, str]] = {}
    for piece in (piece for piece in pieces if "setting" in piece.tags):
        for turn, source in enumerate(piece.cell.metadata.get("try", [])):
            tries.setdefault(turn, {})[piece.home] = source
    return list(tries.values())


def _change_faults(usual: list[Result], changed: list[Result]) -> Iterator[str]:
    yield from complaints([result.piece for result in changed])
    # For each name, the old values of the settings from which it is computed.
    rests_on: dict[str, set[object]] = {}
    for before, after in zip(usual, changed, strict=True):
        tree, place = names.parse(after.piece.source), after.piece.place
        old = _constants(before.piece.source) - _constants(after.piece.source)
        old = old.union(*(rests_on.get(name, ()) for name in names.borrowed(tree)))
        rests_on |= {
            n: old for n, kind in names.bindings(tree).items() if kind == "value"
        }
        if after.share_hidden > (before.share_hidden and before.share_hidden + LEEWAY):
            yield f"{place}: limits or bins cut off data: compute them from the data"
        for text in sorted(before.texts & after.texts):
            if _shows(text, old):
                yield f"{place}: still shows {text!r}: build it from the setting's name"


def _constants(source: str) -> set[object]:
    nodes = ast.walk(names.parse(source))
    return {node.value for node in nodes if isinstance(node, ast.Constant)}


def _shows(text: str, values: set[object]) -> bool:
    for shown in re.findall(NUMBER, text):
        number = abs(as_number(shown))
        if number in values or (shown.endswith("%") and number / 100 in values):
            return True
    words = (re.escape(value) for value in values if value and isinstance(value, str))
    return any(re.search(rf"\b{word}\b", text) for word in words)


def main(paths: list[Path]) -> int:
    failed = False
    for path in paths:
        faults = list(going_back_faults(contents.read(path)))
        print(*faults, f"{len(faults)} faults in {path.name}", sep="\n", flush=True)
        failed = failed or bool(faults)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main([Path(name) for name in sys.argv[1:]] or contents.notebooks()))
