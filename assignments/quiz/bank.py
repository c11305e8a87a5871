"""Every chapter's questions, and how a seed draws them."""

from collections.abc import Callable
from inspect import isfunction

import numpy as np
from numpy.random import Generator

from assignments.quiz import (
    chapter_01,
    chapter_02,
    chapter_03,
    chapter_04,
    chapter_05,
    chapter_06,
    chapter_07,
    chapter_08,
    chapter_09,
    chapter_10,
    chapter_11,
    chapter_12,
    chapter_13,
)
from assignments.quiz.questions import Question, shuffled, until_clear

CHAPTERS = {
    1: chapter_01,
    2: chapter_02,
    3: chapter_03,
    4: chapter_04,
    5: chapter_05,
    6: chapter_06,
    7: chapter_07,
    8: chapter_08,
    9: chapter_09,
    10: chapter_10,
    11: chapter_11,
    12: chapter_12,
    13: chapter_13,
}


def makers(chapter: int) -> list[Callable[[Generator], Question]]:
    """Each public function in a chapter's file makes one question."""
    module = CHAPTERS[chapter]
    return [
        value
        for name, value in vars(module).items()
        if isfunction(value) and value.__module__ == module.__name__ and name[0] != "_"
    ]


def draw(make: Callable[[Generator], Question], seed: int, version: str) -> Question:
    """Each question has its own random numbers, so editing one changes no other."""
    name = f"{version} {make.__module__} {make.__name__}"
    rng = np.random.default_rng([seed, *name.encode()])
    return shuffled(until_clear(make, rng), rng)


def questions(chapter: int, seed: int, version: str) -> list[Question]:
    return [draw(make, seed, version) for make in makers(chapter)]
