"""Runs the check under each question. Keep this file beside your notebook."""

import sys
from pathlib import Path

import otter
from otter.test_files.abstract_test import TestCaseResult


def message_of(failure: TestCaseResult) -> str:
    """What a failed test says, without otter's heading and the test's own code."""
    error = str(failure.message).split("\n", 3)[-1]
    kind, _, message = error.partition(": ")
    if kind == "AssertionError":
        return message
    return f"The check could not use your answer. Python said: {error}"


class Grader:
    """otter's checks, with the message alone when one fails."""

    def __init__(self) -> None:
        self.tests = Path(__file__).with_name("tests")
        if not self.tests.is_dir():
            raise FileNotFoundError(
                "The folder called tests is missing. Unpack the homework's zip again."
            )
        self.notebook = otter.Notebook(tests_dir=str(self.tests))

    def check(self, question: str) -> None:
        """Say whether the answer to this question has a common mistake."""
        variables = vars(sys.modules["__main__"])
        results = self.notebook.check(question, variables).test_case_results
        for result in results:
            if not result.passed and not result.test_case.hidden:
                print(f"{question} is not right yet.", message_of(result))
                return
        print(f"{question} passed. This check found no mistake.")

    def check_all(self) -> None:
        """Run every question's check."""
        for test in sorted(self.tests.glob("*.py")):
            self.check(test.stem)
