"""The numbers and names that wording.html and advice.html put into sentences."""

import json
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from helpers._validation import column, varies
from helpers.diagnosis.correlated_errors import block_length, correlations
from helpers.diagnosis.evidence import Evidence
from helpers.diagnosis.heteroscedasticity import bands
from helpers.diagnosis.non_normal_errors import find_limit, looks_like_counts
from helpers.diagnosis.sample import MOST_GROUPS, Indices, Mask
from helpers.diagnosis.significance import ALPHA_TO_LOOK
from helpers.diagnosis.transformations import Pair, try_transformations
from helpers.diagnosis.trend import STRAIGHT, Trend, fit_trend
from helpers.plots import format_number
from helpers.regression import Fit, decimals, least_squares, summarise_by_range

MOST_ROWS_LISTED = 10


def amount(value: float, scale: float = 0) -> str:
    """The value to three digits of `scale`, or of its own size if none is given."""
    text = format_number(value, max(decimals(scale or value), 0))
    text = text.rstrip("0").rstrip(".") if "." in text else text
    return text.replace("−", "-")  # Python and every terminal can read this minus.


def slope_amount(fit: Fit, slope: float | None = None) -> str:
    """A slope, with the digits that the scatter about this fit makes meaningful."""
    slope = fit.slope if slope is None else slope
    scale = (fit.residuals.std() or fit.ys.std()) / fit.xs.std()
    return amount(slope, min(max(abs(slope), scale / 1000), 10 * scale))


def listed(items: Iterable[str]) -> str:
    """Such as 'a, b and c'."""
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last


def literal(value: Any) -> str:
    """A label or a cell, as Python reads it."""
    value = value.item() if isinstance(value, np.generic) else value
    is_text = isinstance(value, str)
    return json.dumps(value, ensure_ascii=False) if is_text else repr(value)


class Findings:
    """Sizes are as the reader would measure them, with only stray rows left out."""

    def __init__(self, evidence: Evidence, table: Any, names: Mapping[str, Any]):
        self.evidence, self.sample, self.fit = evidence, evidence.sample, evidence.fit
        self.xs, self.ys = self.fit.xs, self.fit.ys
        labels = (self.sample.x, self.sample.y)
        self.name = next((k for k in names if names[k] is table and k[0] != "_"), "")
        self.is_table, self.index = hasattr(table, "with_columns"), None
        if isinstance(table, pd.DataFrame):
            self.index = table.index
        self.left_out = np.delete(np.arange(len(table[labels[0]])), self.sample.rows)
        # NumPy has no logarithm for objects, and small integers overflow when squared.
        self.casts = [column(table, each).dtype not in (float, int) for each in labels]
        self.advised: list[Pair] = []

    def without(self, rows: Mask) -> Mask:
        """The other rows, or all of them if the others could not give a line."""
        return ~rows | (rows.all() or not varies(self.xs[~rows]))

    def trend(self, rows: Mask, knots: int = STRAIGHT) -> Trend:
        """The fit without these rows. It bends if the checks found a curve."""
        knots = max(knots, self.evidence.trend.knots)
        return fit_trend(self.xs, self.ys, self.without(rows), knots)

    def sd(self, rows: Mask) -> float:
        return self.trend(rows).residuals[self.without(rows)].std()

    def numbers(self, rows: Indices) -> list[int]:
        return np.sort(rows)[:MOST_ROWS_LISTED].tolist()

    def rows(self, rows: Indices) -> str:
        """Such as 'rows 3 and 8', with any index labels. A long list is cut short."""
        items, index = [str(row) for row in self.numbers(rows)], self.index
        if index is not None and not index.equals(pd.RangeIndex(len(index))):
            items = [f"{row} (index {index[int(row)]})" for row in items]
        more = [f"{len(rows) - len(items):,} more"] * (len(rows) > len(items))
        return f"{'row' if len(rows) == 1 else 'rows'} {listed(items + more)}"

    def x_range(self, *values: float) -> str:
        """Such as '2.5 to 7', or '7' if the ends are the same."""
        sd = self.xs.std()
        texts = (amount(each, min(sd, abs(each) or sd)) for each in values)
        return " to ".join(dict.fromkeys(texts))

    def overview(self) -> dict[str, Any]:
        fit, xs, ys, sd = self.fit, self.xs, self.ys, self.fit.residuals.std()
        # Enough digits to give every fitted value to a hundredth of the residuals' SD.
        scale = sd or (fit.y_deviations.std() or abs(fit.y_mean)) / 1000
        slope, limit = amount(abs(fit.slope), scale / np.abs(xs).max()), find_limit(ys)
        intercept = amount(fit.line.intercept, scale)
        ranges = summarise_by_range(xs, fit.residuals, min(5, max(2, len(xs) // 5)))
        middle = round(np.sort(xs)[len(xs) // 2], max(decimals(xs.std()), 0))
        return {
            "sd": sd,
            "line": f"{intercept} {'-' if fit.slope < 0 else '+'} {slope}",
            "limit": None
            if limit is None
            else (np.sum(ys == limit), amount(limit, sd)),
            "counts": looks_like_counts(ys),
            "two_xs": len(np.unique(xs)) == 2,
            "middle_x": literal(np.clip(middle, xs.min(), xs.max())).removesuffix(".0"),
            "quartiles": np.quantile(fit.residuals, [0, 0.25, 0.75, 1]).tolist(),
            "ranges": list(zip(*ranges.values(), strict=True)),
        }

    def strays(self, rows: Mask, by_curve: bool) -> tuple[Fit | None, int, float]:
        """The line without these rows, the furthest of them, and its predicted y."""
        if (kept := self.without(rows)).all():
            return None, 0, 0
        rest = least_squares(self.xs[kept], self.ys[kept])
        fitted = self.trend(rows).fitted if by_curve else rest.line(self.xs)
        row = int(np.argmax(rows * np.abs(self.ys - fitted)))
        return rest, row, fitted[row]

    def curve(self) -> tuple[float, float, list[str]]:
        """Its gap from the line, the SD about it, and where the line is off."""
        curve = self.trend(self.evidence.flagged, 3)
        xs, gaps = self.xs[curve.used], (curve.fitted - self.fit.fitted)[curve.used]
        order, words = np.argsort(xs), {True: "too low at ", False: "too high at "}
        runs = np.split(order, np.flatnonzero(np.diff(gaps[order] > 0)) + 1)
        where = [words[gaps[i[0]] > 0] + self.x_range(*xs[i[[0, -1]]]) for i in runs]
        return np.sqrt(np.mean(gaps**2)), curve.residuals[curve.used].std(), where

    def thirds(self) -> list[tuple[float, str]]:
        """The SD and range of each third of the rows, narrowest first."""
        trend = self.trend(self.evidence.flagged)
        xs, residuals = self.xs[trend.used], trend.residuals[trend.used]
        ends = [(rows, xs[rows].min(), xs[rows].max()) for rows in bands(xs, 3)]
        return sorted((residuals[rows].std(), self.x_range(*x)) for rows, *x in ends)

    def groups(self, label: str) -> tuple[Fit, dict[Any, str]]:
        """The one line, and the slopes of the largest groups that have a name."""
        rest, slopes = self.sample.part(~self.evidence.flagged), {}
        names = rest.groups[label]
        for name in names.value_counts().nlargest(MOST_GROUPS).sort_index().index:
            xs, ys = rest.xs[names == name], rest.ys[names == name]
            is_plain = isinstance(name, str | int | float | np.number)
            if len(xs) > 2 and varies(xs) and is_plain and name not in ("", "nan"):
                slopes[name] = slope_amount(least_squares(xs, ys))
        return least_squares(rest.xs, rest.ys), slopes

    def correlation(self) -> tuple[bool, Any, float, int]:
        """Whether it is in clusters, what the check found, the line's, and a block."""
        allowed = self.evidence.correlations
        strong = allowed.below() or allowed.below(ALPHA_TO_LOOK)
        kind = allowed.index(strong[0]) if strong else 1
        if (alike := allowed[kind]) is None:
            return False, None, 0, 0
        plain = correlations(self.fit.residuals, self.sample)[kind] or alike
        length = block_length(alike.value, self.evidence.season, len(self.xs))
        return kind == 0, alike, plain.value, length

    def follows_x(self) -> list[bool]:
        """Whether the clusters, and the order, go with x and so could mimic a curve."""
        in_x = correlations(self.fit.x_deviations, self.sample)
        return [each is not None and each.value > 0.5 for each in in_x]

    @cached_property
    def trials(self) -> dict[Pair, Evidence]:
        return try_transformations(self.sample)

    def cure(self, problem: str) -> tuple[Pair | None, bool]:
        """The best transformation that removes the problem, and if it is a repeat."""
        known = {*self.evidence.problems, *self.evidence.worth_a_look}
        is_hint = problem in self.evidence.worth_a_look
        # Some transformation can hide any stray row or weak sign: offer only the best.
        most = 1 if is_hint or problem in ("outlier", "influence") else None
        for pair, after in list(self.trials.items())[:most]:
            fewer = len(after.problems) < len(self.evidence.problems)
            left = after.problems + after.worth_a_look * is_hint
            if problem not in left and (fewer or {*after.problems} <= known):
                self.advised.append(pair)
                return pair, self.advised.count(pair) > 1
        return None, False
