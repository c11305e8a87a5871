"""What a residual plot shows, measured, and the rule for calling it easy to see."""

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from helpers._validation import Column
from helpers.explorers.standard_plots import RANGES
from helpers.leverage import influence_measures
from helpers.regression import least_squares, summarise_by_range

HEALTHY, CURVE, FAN = "Nothing wrong", "A curve", "Uneven spread"
OUTLIER, INFLUENCE, RUNS = "An outlier", "An influential point", "Correlated errors"
SKEW, GROUPS = "Skewed errors", "Hidden groups"
# Each answer, and what a plot that has it looks like.
SIGNS = {
    HEALTHY: "A healthy plot is one level band, and no point is far from it.",
    CURVE: "A curve puts both ends on one side of 0, and the middle on the other.",
    FAN: "Uneven spread makes the band much wider at one end than at the other.",
    OUTLIER: "An outlier is one point far from the line that the others follow.",
    INFLUENCE: "An influential point is alone in x, and tilts the other residuals.",
    RUNS: "Correlated errors stay above 0 for several rows, and then below it.",
    SKEW: "Skewed errors crowd close to 0 on one side, and reach far on the other.",
    GROUPS: "Hidden groups show as two bands, with an empty strip between them.",
}


class Case:
    """A data set in order of x, with measures of what its residual plot shows."""

    def __init__(self, xs: Column, ys: Column) -> None:
        self.xs, self.ys = xs, ys
        self.residuals = residuals = least_squares(xs, ys).residuals
        ranges = summarise_by_range(xs, residuals, RANGES)
        self.means, self.sds = ranges["Mean Residual"], ranges["SD of Residuals"]
        self.crossings = np.count_nonzero(np.diff(residuals > 0))
        self.autocorrelation = np.corrcoef(residuals[:-1], residuals[1:])[0, 1]

    def empty_strip(self) -> tuple[float, NDArray[np.bool_]]:
        """The height of the tallest empty strip at any tilt, and the rows above it.

        It must have at least a third of the rows on each side.
        """
        tilted = self.residuals - np.outer(np.linspace(-4, 4, 33), self.xs)
        third = len(self.xs) // 3
        middle = np.sort(tilted)[:, third - 1 : 1 - third]
        gaps = np.diff(middle)
        tilt, place = np.unravel_index(gaps.argmax(), gaps.shape)
        return gaps.max(), tilted[tilt] > middle[tilt, place]

    def _explained(self, degree: int) -> float:
        """The share of the residuals' variance that a polynomial in x explains."""
        curve = np.polyval(np.polyfit(self.xs, self.residuals, degree), self.xs)
        return curve.var() / self.residuals.var()

    def fair_answers(self) -> list[str]:
        """Each trouble that is easy to see here, with no sign of a rival."""
        residuals, sd = self.residuals, self.residuals.std()
        influence = influence_measures(self.xs, self.ys)
        first, second, third = np.sort(abs(influence.studentized))[:-4:-1]
        cook, leverage = influence.cooks_distance.max(), influence.leverage.max()
        bend, swing = self._explained(2), np.ptp(self.means) / sd
        skew, strip = abs(stats.skew(residuals)), self.empty_strip()[0] / sd
        narrow, wide = sorted(self.sds[[0, -1]])
        even = self.sds.max() < 1.7 * self.sds.min()
        calm = bend < 0.05 and abs(self.autocorrelation) < 0.25 and swing < 0.9
        wanders = self._explained(3) < 0.1 and self.crossings >= 5
        if strip > 0.6:
            return [GROUPS] * bool(strip > 1 and calm and first < 2.6)
        rules = {
            HEALTHY: calm and even and first < 2.6 and cook < 0.25 and skew < 0.3,
            CURVE: bend > 0.5 and swing > 1.5 and first < 3 and cook < 0.5,
            FAN: calm and wide > 3.5 * narrow and first < 3.3 and skew < 0.4,
            OUTLIER: calm
            and first > 5
            and second < 2.2
            and cook < 0.5
            and leverage < 0.1,
            INFLUENCE: leverage > 0.5 and cook > 5 and first > 4 and second < 2.6,
            RUNS: wanders and self.autocorrelation > 0.8 and first < 3,
            SKEW: calm and even and skew > 1.2 and first < min(3.6, 1.25 * third),
        }
        return [trouble for trouble, holds in rules.items() if holds]

    def shows_only(self, troubles: list[str]) -> bool:
        """Whether each of these troubles is at least faint, and no other shows."""
        # A bend or a few far points would pass for runs, skew or uneven spread.
        rest = self.ys - np.polyval(np.polyfit(self.xs, self.ys, 2), self.xs)
        rest = np.delete(rest, abs(rest).argsort()[-3:])
        narrow, wide = sorted(third.std() for third in np.array_split(rest, 3)[::2])
        second, first = np.sort(abs(self.residuals))[-2:]
        # Each measure, the size below which it is absent, and above which it shows.
        measures = {
            CURVE: (self._explained(2), 0.04, 0.15),
            FAN: (wide / narrow, 1.3, 2),
            OUTLIER: (first / second, 1.2, 1.7),
            RUNS: (np.corrcoef(rest[:-1], rest[1:])[0, 1], 0.15, 0.5),
            SKEW: (abs(stats.skew(rest)), 0.25, 0.7),
        }
        return all(
            size > shows if trouble in troubles else size < absent
            for trouble, (size, absent, shows) in measures.items()
        )
