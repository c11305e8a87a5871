"""Simulated plots, each measured to see that it plainly shows what is wanted."""

from functools import partial

import numpy as np
from numpy.random import Generator
from scipy import stats

from assignments.quiz.questions import Panel, require, until_clear
from helpers import Line, regression_line

POINTS = 90
LEVEL = Line(slope=0, intercept=0)
SEEN = {
    "healthy": "This is a level band of even thickness: a healthy plot.",
    "arch": "The centre of these residuals rises and then falls: a curve.",
    "U": "The centre of these residuals falls and then rises: a curve.",
    "opening": "The centre stays at 0, and the spread grows with x: a fan.",
    "closing": "The centre stays at 0, and the spread shrinks as x grows: a fan.",
    "outlier": "This is a level band, with one point far from the others: an outlier.",
}
CURVES, FANS = ["arch", "U"], ["opening", "closing"]


def columns(x: np.ndarray, y: np.ndarray) -> dict[str, np.ndarray]:
    return {"x": x, "y": y}


def line_of(x: np.ndarray, y: np.ndarray) -> Line:
    return regression_line(columns(x, y), "x", "y")


def residuals_of(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    return y - line_of(x, y)(x)


def scatter(x: np.ndarray, y: np.ndarray) -> Panel:
    """The points with their least squares line."""
    return Panel(x, y, line=line_of(x, y))


def residual_panel(x: np.ndarray, y: np.ndarray) -> Panel:
    return Panel(x, residuals_of(x, y), y_label="Residual", line=LEVEL)


def even_x(rng: Generator, n: int = POINTS, high: float = 10) -> np.ndarray:
    """In order, and with no gap or crowd that could pass for a pattern."""
    return (np.arange(n) + rng.random(n)) * high / n


def pattern(panel: Panel) -> str:
    """The one pattern that a residual plot plainly has, or "" if there is doubt."""
    z = panel.y / np.std(panel.y)
    left, middle, right = np.array_split(z, 3)
    bend = middle.mean() - (left.mean() + right.mean()) / 2
    widening = np.log(right.std() / left.std())
    second, largest = np.sort(abs(z))[-2:]
    # A fan must widen steadily, and not through a few large residuals.
    steady = abs(np.corrcoef(panel.x, z**2)[0, 1]) > 0.4 and largest < 1.25 * second
    straight, even = abs(bend) < 0.25, abs(widening) < 0.2
    plain = {
        "healthy": straight and even and largest < 2.6 and 0.8 < middle.std() < 1.2,
        "arch": bend > 1.2 and even,
        "U": bend < -1.2 and even,
        "opening": straight and widening > 1.1 and steady,
        "closing": straight and widening < -1.1 and steady,
        "outlier": straight and largest > 2.5 * second,
    }
    return next((name for name, holds in plain.items() if holds), "")


def _showing(wanted: str, rng: Generator) -> Panel:
    x, errors = even_x(rng), rng.normal(0, 1, POINTS)
    if wanted in CURVES:
        errors += (x - 5) ** 2 * (0.3 if wanted == "U" else -0.3)
    if wanted in FANS:
        errors *= 0.15 + 0.25 * (x if wanted == "opening" else 10 - x)
    if wanted == "outlier":
        errors[rng.integers(20, POINTS - 20)] = rng.choice([-8, 8])
    # One SD for all, so that the scale of an axis is no clue.
    panel = residual_panel(x, 2 * errors / np.std(errors))
    require(pattern(panel) == wanted)
    return panel


def showing(rng: Generator, *patterns: str) -> Panel:
    """A residual plot that has one of these patterns."""
    return until_clear(partial(_showing, str(rng.choice(patterns))), rng)


def described(rng: Generator, *patterns: str) -> tuple[Panel, str]:
    panel = showing(rng, *patterns)
    return panel, SEEN[pattern(panel)]


def with_points(
    rng: Generator, *points: tuple[float, float], n: int = 25
) -> tuple[Panel, list[int]]:
    """A cloud over x from 0 to 10, more points (x, error), and their rows."""
    x = np.append(even_x(rng, n), [x for x, _ in points])
    errors = np.append(rng.uniform(-1.5, 1.5, n), [error for _, error in points])
    y = 30 + rng.choice([-1, 1]) * rng.uniform(0.8, 1.2) * x + errors
    return scatter(x, y), list(range(n, len(x)))


def series(rng: Generator, memory: float) -> np.ndarray:
    """Residuals in time order, whose lag-1 correlation is close to `memory`."""

    def attempt(rng: Generator) -> np.ndarray:
        values = rng.normal(0, 1, POINTS)
        for i in range(1, POINTS):
            values[i] += memory * values[i - 1]
        values = residuals_of(np.arange(POINTS), values)
        require(abs(np.corrcoef(values[:-1], values[1:])[0, 1] - memory) < 0.07)
        return values / np.std(values)

    return until_clear(attempt, rng)


def _quartile_line(values: np.ndarray) -> Line:
    return line_of(stats.norm.ppf([0.25, 0.75]), np.percentile(values, [25, 75]))


def tails(panel: Panel) -> str:
    """The shape that a QQ plot plainly has, or "" if there is doubt."""
    gaps = panel.y - _quartile_line(panel.y)(panel.x)
    low, high, skew = gaps[:5].mean(), gaps[-5:].mean(), np.mean(panel.y**3)
    plain = {
        "normal": abs(gaps).max() < 0.35,
        "right": low > 0.7 and high > 0.7 and skew > 1.5,
        "left": low < -0.7 and high < -0.7 and skew < -1.5,
        "heavy": low < -1 and high > 1 and abs(skew) < 0.6,
    }
    return next((name for name, holds in plain.items() if holds), "")


def qq_panel(rng: Generator, wanted: str, n: int = 200) -> Panel:
    def attempt(rng: Generator) -> Panel:
        values = {
            "normal": rng.normal(0, 1, n),
            "right": rng.exponential(1, n),
            "left": -rng.exponential(1, n),
            "heavy": rng.standard_t(3, n),
        }[wanted]
        panel = Panel(
            stats.norm.ppf((np.arange(n) + 0.5) / n),
            np.sort(stats.zscore(values)),
            "Normal quantile",
            "Residual in SDs",
            _quartile_line(stats.zscore(values)),
        )
        require(tails(panel) == wanted)
        return panel

    return until_clear(attempt, rng)


def three_groups(rng: Generator, within: float, step_x: float, step_y: float) -> Panel:
    """Groups with one slope, each a step along and a step up from the last."""
    group = np.repeat([0, 1, 2], 25)
    offset = np.tile(even_x(rng, 25, 4), 3)
    y = 20 + step_y * group + within * offset + rng.normal(0, 0.5, len(group))
    return Panel(offset + step_x * group, y, groups=group)
