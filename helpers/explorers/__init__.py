"""Pictures that the reader can move. End a cell with one of these calls.

This folder is machinery: no chapter asks you to read it. Python computes every state
beforehand, and a small script shows the one that the reader asks for, with no kernel.

>>> fan()
<Explorer: Open the fan>
"""

from helpers.explorers.clustered_errors import clustering
from helpers.explorers.confounders import confounding, hidden_groups
from helpers.explorers.curve_and_fan import curvature, fan
from helpers.explorers.dragged_point import drag_lad, drag_leverage, drag_outlier
from helpers.explorers.interval_bands import two_bands
from helpers.explorers.quizzes import lineup_game, practice
from helpers.explorers.skewed_errors import skewness
from helpers.explorers.two_sds import correlation_facts

__all__ = [
    "clustering",
    "confounding",
    "correlation_facts",
    "curvature",
    "drag_lad",
    "drag_leverage",
    "drag_outlier",
    "fan",
    "hidden_groups",
    "lineup_game",
    "practice",
    "skewness",
    "two_bands",
]
