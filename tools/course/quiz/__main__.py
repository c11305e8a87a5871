"""Write quizzes for Canvas and Moodle, and two papers with their keys."""

import argparse
from pathlib import Path

import numpy as np
from tqdm import tqdm

from assignments.quiz.bank import CHAPTERS
from tools import contents
from tools.course.quiz.items import items, quiz_title
from tools.course.quiz.moodle_xml import write_moodle
from tools.course.quiz.papers import write_key, write_paper
from tools.course.quiz.qti import write_qti
from tools.course.seeds import own_seed

BUILT = contents.ROOT / "_build" / "quiz"
ONLINE, PAPERS = "online", "AB"
# Too many seeds for a student who has the repository to try them all.
# Too many seeds for a student to try them all.
SEED_DIGITS = 12


def write_quizzes(chapters: list[int], seed: int, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    drawn = {
        chapter: {
            version: items(chapter, seed, version) for version in [ONLINE, *PAPERS]
        }
        for chapter in tqdm(chapters, "Drawing", unit="chapter", disable=None)
    }
    online = {chapter: versions[ONLINE] for chapter, versions in drawn.items()}
    write_moodle(online, folder / "moodle.xml")
    for chapter, asked in online.items():
        write_qti(chapter, asked, folder / f"canvas-chapter-{chapter:02}.zip")
    for paper in PAPERS:
        rng = np.random.default_rng([seed, ord(paper)])
        mixed = [
            versions[paper][i]
            for versions in drawn.values()
            for i in rng.permutation(len(versions[paper]))
        ]
        title = f"{quiz_title(chapters)}. Paper {paper}"
        write_paper(title, mixed, folder / f"paper-{paper}.pdf")
        write_key(title, mixed, folder / f"key-{paper}.pdf")


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m tools.course.quiz", description=__doc__
    )
    parser.add_argument(
        "chapters", nargs="*", type=int, help="default: all in the book"
    )
    parser.add_argument("--seed", type=int, help="default: a secret one, drawn once")
    parser.add_argument("--built", type=Path, default=BUILT, help="where to write")
    options = parser.parse_args(arguments)
    if unknown := sorted(set(options.chapters) - set(CHAPTERS)):
        parser.error(
            f"chapter {unknown[0]} has no questions. Choose from"
            f" {', '.join(map(str, CHAPTERS))}."
        )
    seed = options.seed
    if seed is None:
        seed = own_seed(options.built, SEED_DIGITS)
    if seed < 0:
        parser.error("a seed cannot be negative")
    in_book = {int(path.name.partition("-")[0]) for path in contents.chapters()}
    chapters = sorted(set(options.chapters) or in_book & set(CHAPTERS))
    name = "-".join(map(str, chapters)) if options.chapters else "all"
    folder = options.built / f"seed-{seed}" / f"chapters-{name}"
    write_quizzes(chapters, seed, folder)
    print(f"Wrote {folder}")
    print(f"Keep the seed {seed} secret: anyone who has it can make the keys.")
    if (options.built.parent / "assignments" / f"seed-{seed}").exists():
        print("Students can read this seed in their homework. Choose another one.")


if __name__ == "__main__":
    main()
