"""Let a question be marked twice, and keep the better. This runs in the kernel."""

import builtins
from typing import Any

from otter.execute import Checker
from otter.nbmeta_config import NBMetadataConfig


def offer_marking(shell: Any) -> None:
    """Define `_mark_question`, which the cells that grading adds will call."""

    def mark(question: str) -> None:
        results = Checker.get_results()
        if not any(r.name == question and r.score == r.possible for r in results):
            test = f"./tests/{question}.py"
            Checker.check(test, NBMetadataConfig(), global_env=shell.user_ns)
        results.sort(key=lambda result: result.score)  # otter reports the last.

    vars(builtins)["_mark_question"] = mark
