"""Each finding in a beginner's words: what was seen, where, its harm, and a fix."""

import numpy as np

from helpers._validation import Column, varies
from helpers.diagnosis.checks import Evidence
from helpers.diagnosis.dependence import Likeness, likenesses
from helpers.diagnosis.phrases import (
    Section,
    amount,
    listed,
    row_list,
    slope_of,
    x_amount,
    x_range,
    y_amount,
)
from helpers.diagnosis.sample import Mask, Sample
from helpers.diagnosis.spread import Band
from helpers.regression import least_squares

LEAD_INS = ["Seen", "Where", "Why it matters", "What to try", "Read"]
INVESTIGATE = (
    "Check against the original records. Correct or remove a value only if you know "
    "that it is an error; otherwise report the line both with and without it."
)


def describe_findings(evidence: Evidence) -> list[Section]:
    """One section for each problem. Stray rows come first: they may be errors."""
    sections = []
    if evidence.influential.any():
        sections.append(_influence(evidence))
    if (evidence.outliers & ~evidence.influential).any():
        sections.append(_outliers(evidence))
    if evidence.curved:
        sections.append(_curve(evidence))
    if evidence.spread.found:
        sections.append(_fan(evidence))
    in_clusters, in_order = evidence.alike
    if in_clusters and in_clusters.found:
        sections.append(_clusters(evidence, in_clusters))
    elif in_order and in_order.found:
        sections.append(_order(evidence, in_order))
    return sections


def effect_on_slope(evidence: Evidence, rows: Mask) -> str:
    """A sentence that gives the slope without these rows."""
    xs, ys = evidence.sample.xs[~rows], evidence.sample.ys[~rows]
    them = "it" if rows.sum() == 1 else "them"
    if not varies(xs):
        return f"Without {them}, every row has the same x and there is no slope at all."
    before, after = slope_of(evidence.fit), slope_of(least_squares(xs, ys))
    if before == after:
        return f"Without {them}, the slope is still {after}."
    return f"Without {them}, the slope goes from {before} to {after}."


def _section(heading: str, *texts: str) -> Section:
    return Section(heading, list(zip(LEAD_INS, texts, strict=True)))


def _stray_rows(sample: Sample, rows: Mask, curve: Column | None = None) -> str:
    """List the rows, and compare the furthest with the curve, or the others' line."""
    where = f"In {row_list(sample.rows[rows])}."
    if not varies(sample.xs[~rows]):
        return where
    source, expected = "smooth curve", curve
    if expected is None:
        source = "line through the other rows"
        expected = least_squares(sample.xs[~rows], sample.ys[~rows]).line(sample.xs)
    row = np.argmax((rows * np.abs(sample.ys - expected)).astype(np.float32))
    comparison = (
        f"{sample.x} is {x_amount(sample, sample.xs[row])} and {sample.y} is "
        f"{y_amount(sample, sample.ys[row])}. The {source} "
        f"predicts {y_amount(sample, expected[row])}."
    )
    if rows.sum() == 1:
        return f"In row {sample.rows[row]}, {comparison}"
    return f"{where} The furthest off is row {sample.rows[row]}, where {comparison}"


def _influence(evidence: Evidence) -> Section:
    sample, rows = evidence.sample, evidence.influential
    one, off = rows.sum() == 1, (evidence.outliers & rows).any()
    subject = "One row lies" if one else f"{rows.sum():,} rows lie"
    return _section(
        ("One row moves the line" if one else "A few rows move the line")
        + (" (outlier and influence)" if off else " (influence)"),
        f"{subject} far out in {sample.x}, and the line leans on "
        f"{'it' if one else 'them'}. {effect_on_slope(evidence, rows)}",
        _stray_rows(sample, rows),
        "A conclusion about the slope rests on very little of the data. Such rows can "
        "be errors, cases of a different kind, or a sign that the trend bends out "
        "there.",
        f"{INVESTIGATE} If {sample.x} has a long tail, try its logarithm.",
        "Chapters 6 and 7, on outliers and leverage."
        if off
        else "Chapter 7, on leverage.",
    )


def _outliers(evidence: Evidence) -> Section:
    sample, rows = evidence.sample, evidence.outliers & ~evidence.influential
    one = rows.sum() == 1
    subject = "One row misses" if one else f"{rows.sum():,} rows miss"
    trend, curve, with_rows = "line", None, evidence.fit.residuals
    without = with_rows
    if evidence.curved:
        # Beyond the rows that it was fitted to, the curve means little.
        misses, used = evidence.trend.misses, evidence.trend.used
        trend, curve = "curve", evidence.trend.heights
        with_rows, without = misses[used | rows], misses[used & ~rows]
    elif varies(sample.xs[~rows]):
        without = least_squares(sample.xs[~rows], sample.ys[~rows]).residuals
    return _section(
        f"{'A row' if one else 'Rows'} far from the rest (outlier)",
        f"{subject} the {trend} by more than chance would explain. The SD of the "
        f"residuals from the {trend} is {amount(with_rows.std())} with "
        f"{'it' if one else 'them'} and {amount(without.std())} without.",
        _stray_rows(sample, rows, curve),
        "Least squares gives a large miss a large say, so an outlier can widen every "
        f"interval and shift the line. {effect_on_slope(evidence, rows)}",
        f"{INVESTIGATE} If large misses are natural in these data, compare lad_line, "
        "which they affect less.",
        "Chapter 6, on outliers, and chapter 9, on least absolute deviations.",
    )


def _curve(evidence: Evidence) -> Section:
    sample, curve = evidence.sample, evidence.trend
    xs, gaps = sample.xs[curve.used], (curve.heights - evidence.fit.fitted)[curve.used]
    order = np.argsort(xs)
    turns = np.flatnonzero(np.diff(gaps[order] > 0)) + 1
    stretches = [
        f"too {'low' if gaps[rows[0]] > 0 else 'high'} at "
        + x_range(sample, xs[rows[0]], xs[rows[-1]])
        for rows in np.split(order, turns)
    ]
    gap, sd = np.sqrt(np.mean(gaps**2)), curve.misses[curve.used].std()
    fix = "Take the logarithm of one column or both, or fit a curve, and check again."
    if drift := _drift_along_x(sample):
        fix = (
            f"First ask whether the subject gives a reason for a curve: {drift} can "
            "mimic one, above all in a small study. If that is the cause, the "
            "usual intervals are far too narrow (see chapter 8). Otherwise "
            + fix[0].lower()
            + fix[1:]
        )
    elif sample.order is None:
        fix += " If x is time, give it as order too, since drift can fake a curve."
    return _section(
        "The trend is curved (nonlinearity)",
        f"A smooth curve through the data is typically {amount(gap)} away from the "
        f"line, in the units of {sample.y}. For comparison, the rows scatter about "
        f"that curve with an SD of {amount(sd, max(sd, gap / 10))}.",
        f"Going along {sample.x}, the line is {listed(stretches)}.",
        "Predictions are off in the same direction throughout each of those ranges, "
        "and may be far worse beyond the data. No single slope describes the relation.",
        fix,
        "Chapter 2, on nonlinearity.",
    )


def _fan(evidence: Evidence) -> Section:
    sample, wide, narrow = evidence.sample, evidence.spread.wide, evidence.spread.narrow

    def place(band: Band) -> str:
        return f"where {sample.x} is {x_range(sample, band.low, band.high)}"

    return _section(
        "The spread is uneven (heteroscedasticity)",
        f"The rows scatter about the trend with an SD of about {amount(wide.size)} in "
        f"one part of the data and {amount(narrow.size)} in another, in the units of "
        f"{sample.y}.",
        f"Widest {place(wide)}, and narrowest {place(narrow)}.",
        "This does not bias the slope, but a single margin of error misleads: "
        "prediction intervals are too narrow where the spread is wide, and too wide "
        "where it is narrow.",
        f"If the spread grows with the level of {sample.y}, take its logarithm and "
        "check again. Or call regression_line with weights, or draw a band that "
        "follows the spread with quantile_line.",
        "Chapter 3, on heteroscedasticity.",
    )


def _clusters(evidence: Evidence, alike: Likeness) -> Section:
    sample = evidence.sample
    assert sample.clusters is not None
    plain = likenesses(evidence.fit.residuals, sample).in_clusters or alike
    return _section(
        "Rows in a cluster are alike (correlated errors)",
        f"Two residuals with the same {sample.cluster} have a correlation of "
        f"{plain.correlation:z.2f}. {_reading(evidence, plain, alike)}",
        f"Across the {sample.clusters.max() + 1:,} clusters of {sample.cluster}.",
        _false_confidence(sample, alike.inflation),
        f"Call slope_interval with cluster={sample.cluster!r}, so that it resamples "
        "whole clusters. Extra clusters will help more than extra rows in each.",
        "Chapter 8, on correlated errors.",
    )


def _order(evidence: Evidence, alike: Likeness) -> Section:
    sample = evidence.sample
    plain = likenesses(evidence.fit.residuals, sample).in_order or alike
    fix = "Sort the table by that column and give slope_interval a block_length, so "
    fix += "that it resamples runs of rows. On a short series even that falls short."
    if sample.cluster is not None:
        fix = f"Call slope_interval with cluster={sample.cluster!r}."
    positive = alike.correlation > 0
    return _section(
        f"Each row {'echoes' if positive else 'rebounds from'} the one before "
        "(correlated errors)",
        f"Each residual has a correlation of {plain.correlation:z.2f} with the one "
        f"before it. {_reading(evidence, plain, alike)}",
        f"Along the rows in order of {sample.order}"
        + ("." if sample.cluster is None else f", within each {sample.cluster}."),
        _false_confidence(sample, alike.inflation)
        if positive
        else "Intervals and p-values that assume independent rows can be too wide or "
        "too narrow.",
        fix,
        "Chapter 8, on correlated errors.",
    )


def _reading(evidence: Evidence, plain: Likeness, alike: Likeness) -> str:
    """What to make of the correlation of the line's residuals."""
    text = "Independent errors would give about 0."
    if abs(plain.correlation - alike.correlation) > 0.05:
        text += (
            " After allowing for any curve, uneven spread and stray rows, it is "
            f"{alike.correlation:.2f}."
        )
    drift = _drift_along_x(evidence.sample)
    if drift and alike.correlation > 0 and not evidence.curved:
        text += (
            f" A curved trend could leave the same pattern as {drift}, and the two "
            "can be impossible to tell apart. Either way, do not trust the usual "
            "intervals."
        )
    return text


def _drift_along_x(sample: Sample) -> str:
    """Name any correlated errors that move with x, and could pass for a curve."""
    in_clusters, in_order = likenesses(sample.xs - sample.xs.mean(), sample)
    if in_order and in_order.correlation > 0.5:
        return f"a slow drift over {sample.order}"
    if in_clusters and in_clusters.correlation > 0.5:
        return f"an error shared within each {sample.cluster}"
    return ""


def _false_confidence(sample: Sample, inflation: float) -> str:
    n = len(sample.xs)
    worth = max(float(f"{n / inflation:.2g}"), 1)
    return (
        f"The {n:,} rows may be worth as few as {worth:,.0f} independent ones. The "
        "slope is still right on average, but the usual intervals can be too narrow "
        "and p-values too small."
    )
