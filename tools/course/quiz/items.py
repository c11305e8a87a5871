"""Questions made ready for any of the three formats."""

from dataclasses import dataclass

from more_itertools import consecutive_groups

from assignments.quiz import bank
from assignments.quiz.questions import Option, Question
from tools.course.quiz.plot_images import PlotImage, plot_image


@dataclass(frozen=True)
class Item:
    """`name` is the same in every version, and gives no hint of the answer."""

    name: str
    question: Question
    image: PlotImage | None


def items(chapter: int, seed: int, version: str) -> list[Item]:
    return [
        Item(
            f"Chapter {chapter}, question {number}",
            question,
            plot_image(question.panels) if question.panels else None,
        )
        for number, question in enumerate(bank.questions(chapter, seed, version), 1)
    ]


def feedback(option: Option) -> str:
    return f"{'Right' if option.right else 'Not right'}. {option.feedback}"


def quiz_title(chapters: list[int]) -> str:
    plural = "s" if len(chapters) > 1 else ""
    runs = [list(map(str, run)) for run in consecutive_groups(chapters)]
    spans = (f"{r[0]} to {r[-1]}" if len(r) > 2 else ", ".join(r) for r in runs)
    return f"Reading Residuals: chapter{plural} {', '.join(spans)}"
