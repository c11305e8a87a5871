"""Write a PowerPoint deck for each chapter."""

import argparse
import sys
from pathlib import Path

from tools import contents
from tools.authoring.notebooks.checks import complaints
from tools.authoring.notebooks.pieces import expand
from tools.authoring.notebooks.running import execute
from tools.course.slides.deck import Overflow, write_deck
from tools.course.slides.storyboard import storyboard

BUILT = contents.ROOT / "_build" / "slides"
# The stored figures are too coarse for a projector.
SHARP = "--InlineBackend.figure_formats=retina"


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m tools.course.slides", description=__doc__
    )
    parser.add_argument(
        "notebooks", nargs="*", type=Path, help="default: every chapter"
    )
    chapters = parser.parse_args().notebooks or contents.chapters()
    if missing := [path for path in chapters if not path.is_file()]:
        parser.error(f"there is no notebook {missing[0]}")
    BUILT.mkdir(parents=True, exist_ok=True)
    for chapter in chapters:
        print(f"Making _build/slides/{chapter.stem}.pptx", flush=True)
        fresh = execute(contents.read(chapter), SHARP)
        if faults := list(complaints(expand(fresh))):
            sys.exit("\n".join(faults))
        try:
            write_deck(
                contents.title(fresh), storyboard(fresh), BUILT / f"{chapter.stem}.pptx"
            )
        except Overflow as error:
            sys.exit(f"{chapter}: {error} Split it in two.")


if __name__ == "__main__":
    main()
