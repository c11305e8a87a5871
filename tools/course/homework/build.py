"""Write the student notebooks, the keys and the autograders for one seed."""

import argparse
import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path

import nbformat

from tools.course.homework.assemble import assemble
from tools.course.homework.editions import (
    BUILT,
    Edition,
    HomeworkError,
    assignment_names,
    edition_folder,
    source_path,
)
from tools.course.homework.handout import pack_handout
from tools.course.homework.notebook_runs import (
    describe,
    errors_in,
    in_parallel,
    run_notebook,
)
from tools.course.homework.sandbox import Limits
from tools.course.seeds import own_seed


def prove_key(assignment: str, edition: Edition, folder: Path) -> None:
    """Insist that the autograder gives the key full marks, and store its outputs."""
    path = folder / "autograder" / f"{assignment}.ipynb"
    key = nbformat.read(path, as_version=4)
    # The key is the instructor's own code, so building needs no sandbox.
    limits = Limits(sandbox=False)
    outcome = run_notebook(key, folder / "autograder.zip", limits, quiet=False)
    if outcome.executed is None:
        raise HomeworkError(f"The key of {edition.label} did not run. {outcome.notes}")
    notes = outcome.notes + describe(errors_in(outcome.executed))
    if notes or outcome.scores != edition.code:
        raise HomeworkError(
            f"The key of {edition.label} scored {outcome.scores} out of "
            f"{edition.code}. {'. '.join(notes)}"
        )
    if not outcome.passed_every_check:
        raise HomeworkError(f"The key of {edition.label} fails an instant check.")
    executed = {cell.id: cell for cell in outcome.executed.cells}
    key.cells = [executed.get(cell.id, cell) for cell in key.cells]
    for cell in key.cells:
        if cell.source.startswith("grader.check"):  # Drop otter's debugging log.
            cell.outputs = [out for out in cell.outputs if out.get("name") != "stderr"]
    nbformat.write(key, path)


def build(assignment: str, seed: int, built: Path) -> str:
    """Build one edition, and say what was done. A failure changes nothing."""
    folder = edition_folder(built, assignment, seed)
    rebuilding = (folder / "edition.json").exists()
    with tempfile.TemporaryDirectory() as temporary:
        draft = Path(temporary, assignment)
        edition = assemble(assignment, seed, draft)
        if rebuilding and Edition.load(folder).label != edition.label:
            raise HomeworkError(
                f"{folder} holds a key for other data or other questions, which "
                "students may already have. It is unchanged, and still grades their "
                "work. Choose a new seed, or move that folder away."
            )
        prove_key(assignment, edition, draft)
        pack_handout(assignment, draft)
        if rebuilding:
            for made in ("student", "autograder"):
                shutil.rmtree(folder / made, ignore_errors=True)
        shutil.copytree(draft, folder, dirs_exist_ok=True)
    done = "Rebuilt, with the same data and questions," if rebuilding else "Built"
    return f"{done} {folder}"


def try_to_build(assignment: str, seed: int, built: Path) -> str | HomeworkError:
    """One assignment that is refused does not hold up the others."""
    try:
        return build(assignment, seed, built)
    except HomeworkError as error:
        return error


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assignments", nargs="*", help="which to build (default: all)")
    parser.add_argument("--seed", type=int, help="default: one drawn at random, once")
    parser.add_argument("--built", type=Path, default=BUILT, help="where to write")
    options = parser.parse_args(arguments)
    if options.seed is not None and options.seed < 0:
        parser.error("the seed must be a whole number, 0 or more")
    try:
        names = {source_path(name).stem for name in options.assignments}
    except HomeworkError as error:
        sys.exit(str(error))
    seed = own_seed(options.built) if options.seed is None else options.seed
    print(f"Your seed is {seed}. Write it down.")
    work = partial(try_to_build, seed=seed, built=options.built)
    results = list(in_parallel(work, sorted(names) or assignment_names(), "Building"))
    if done := [each for each in results if isinstance(each, str)]:
        print(*done, sep="\n")
        print("Hand out the zip named after the assignment. The rest holds answers.")
    if refused := [str(each) for each in results if isinstance(each, HomeworkError)]:
        sys.exit("\n".join(refused))


if __name__ == "__main__":
    main()
