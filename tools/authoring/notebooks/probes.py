"""What the checks call inside a notebook's kernel, where this is `_probes`."""

# The notebooks use NumPy's global generator, as Table.sample does.
# ruff: noqa: NPY002

import ast
import pickle
from typing import Any

import numpy as np

_states: dict[object, Any] = {}


def keep_random_state(key: object) -> None:
    _states[key] = np.random.get_state()


def restore_random_state(key: object) -> None:
    np.random.set_state(_states[key])


def _evaluate(expression: str, names: dict[str, Any]) -> Any:
    """A tie may not draw, or it would quote a number that no cell shows."""
    keep_random_state("tie")
    try:
        value = eval(f"({expression})", names)
        if pickle.dumps(np.random.get_state()) != pickle.dumps(_states["tie"]):
            raise ValueError("it draws random numbers: name the result in a cell")
        return value
    finally:
        restore_random_state("tie")


def read(expression: str, names: dict[str, Any]) -> float:
    return float(_evaluate(expression, names))


def judge(claim: str, names: dict[str, Any]) -> float:
    """1 if the claim holds. If a comparison fails, its sides are printed first."""
    holds = bool(_evaluate(claim, names))
    tree = ast.parse(f"({claim})", mode="eval").body
    if not holds and isinstance(tree, ast.Compare):
        sides = map(ast.unparse, [tree.left, *tree.comparators])
        print("it compares", *(_evaluate(side, names) for side in sides), end="")
    return float(holds)
