"""Run notebooks under other seeds, to see what owes its truth to luck: `make seeds`.

Fails if a claim does not survive, and prints the range of each simulated number.
"""

import re
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from copy import deepcopy
from pathlib import Path

from nbformat import NotebookNode

from tools import contents
from tools.authoring.notebooks.checks import complaints, describe
from tools.authoring.notebooks.running import Run, run_with_ties

SEED = re.compile(r"(\bseed[(=]|default_rng\(|\brng=)(\d+)")
SHIFTS = [1000, 2000, 3000, 4000, 5000]


def reseeded(notebook: NotebookNode, shift: int) -> NotebookNode:
    changed = deepcopy(notebook)
    for cell in changed.cells:
        cell.source = SEED.sub(lambda m: f"{m[1]}{int(m[2]) + shift}", cell.source)
    return changed


def failed_claims(run: Run) -> Iterator[str]:
    yield from complaints(run.pieces)
    yield from (describe(r) for r in run.readings if not (r.tie.shown or r.holds))


def ranges(runs: list[Run]) -> Iterator[str]:
    """For each quoted number that depends on the seed, how far it moves."""
    for readings in zip(*(run.readings for run in runs), strict=True):
        tie = readings[0].tie
        values = [tie.as_shown(r.value) for r in readings if isinstance(r.value, float)]
        if tie.shown and values and not all(r.holds for r in readings):
            spread = f"{min(values):.3g} to {max(values):.3g}"
            yield f"{readings[0].place}: {tie.shown} ({spread}): {tie.expression}"


def main(paths: list[Path]) -> int:
    failures, pool = 0, ProcessPoolExecutor()
    started = {
        path: pool.map(
            run_with_ties, [reseeded(contents.read(path), s) for s in SHIFTS]
        )
        for path in paths
    }
    for path, results in started.items():
        runs = list(results)
        failed = [f"FAILED {fault}" for run in runs for fault in failed_claims(run)]
        print(path.name, *ranges(runs), *failed, sep="\n  ", flush=True)
        failures += len(failed)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main([Path(name) for name in sys.argv[1:]] or contents.notebooks()))
