"""The parts of the report around the findings: the line, the limits and the plots."""

import numpy as np

from helpers.diagnosis.checks import Evidence
from helpers.diagnosis.dependence import likenesses
from helpers.diagnosis.findings import effect_on_slope
from helpers.diagnosis.phrases import Section, amount, row_list, slope_of, x_range
from helpers.regression import summarise_by_range

FEW_ROWS = 30
# A step in y of this many SDs of the residuals.
COARSE = 1


def opening(evidence: Evidence, findings: int) -> Section:
    """The line, the rows that it rests on, and how much there is to look into."""
    sample, fit = evidence.sample, evidence.fit
    slope, sd = slope_of(fit), fit.residuals.std()
    intercept = amount(fit.line.intercept, sample.ys.std())
    sign = "-" if slope.startswith("-") else "+"
    texts = [
        f"The line through {len(sample.xs):,} rows is {sample.y} = {intercept} {sign} "
        f"{slope.lstrip('-')} * {sample.x}. The SD of its residuals is {amount(sd)}. "
        "Row numbers count from 0."
    ]
    if left_out := len(sample.left_out):
        texts.append(
            f"Left out: {left_out:,} incomplete {'row' if left_out == 1 else 'rows'} "
            f"({row_list(sample.left_out)}). Ask why those cells are blank: the rest "
            "may not be typical."
        )
    if findings:
        things = "is one thing" if findings == 1 else f"are {findings} things"
        texts.append(f"There {things} to look into.")
    else:
        texts.append(
            "No problem stood out. That does not prove the model true: it means that "
            "these checks found no clear fault large enough to matter."
        )
    return Section(
        f"Diagnosis of {sample.y} on {sample.x}", [("", text) for text in texts]
    )


def limits(evidence: Evidence) -> Section:
    """What was not checked, and what no check could show."""
    sample, n = evidence.sample, len(evidence.sample.xs)
    texts = []
    if np.ptp(evidence.fit.y_deviations) == 0:
        texts.append(f"{sample.y} never changes, so there are no residuals to check.")
    elif not evidence.fit.residuals.any():
        texts.append(
            "Every row lies exactly on the line, so there are no residuals to check. "
            "Was one column calculated from the other?"
        )
    elif n < FEW_ROWS:
        texts.append(f"With only {n} rows, any but a glaring problem can go unseen.")
    if len(np.unique(sample.xs)) == 2:
        texts.append(
            f"{sample.x} takes only two values, so a curve cannot show: the line joins "
            "two group means, and says nothing about values between them."
        )
    if len(np.unique(sample.ys)) == 2:
        texts.append(
            f"{sample.y} takes only two values, so its errors cannot be normal, and a "
            "prediction interval from a line will not suit it."
        )
    elif sample.step > COARSE * evidence.fit.residuals.std() > 0:
        texts.append(
            f"{sample.y} moves in steps of {amount(sample.step)}, which is coarse "
            "beside its scatter. That alone puts stripes in the residual plot and "
            "makes the spread uneven, so only a strong fan could be told from it."
        )
    for label, alike in zip(
        (sample.cluster, sample.order), evidence.alike, strict=True
    ):
        if label is not None and alike is None:
            texts.append(
                f"{label} could not be checked for correlated errors: too few rows "
                "belong together, or too little scatter is left about the trend."
            )
    if sample.clusters is None:
        texts.append(
            "If rows come in groups, such as families or repeat visits, their errors "
            "may be correlated. To check, add cluster='your column of groups'."
        )
    elif (count := sample.clusters.max() + 1) < FEW_ROWS and not evidence.alike.found:
        texts.append(
            f"With only {count} clusters, a likeness within them can go unseen. It is "
            f"safer to call slope_interval with cluster={sample.cluster!r} anyway."
        )
    if sample.order is None:
        texts.append(
            "If rows were collected over time, each error may echo the last. To check, "
            "add order='your column of times'."
        )
    elif n < FEW_ROWS and not evidence.alike.found:
        texts.append(
            "In so short a series even a strong drift often goes unseen, so the usual "
            "intervals may still be too narrow."
        )
    texts.append(
        "These plots cannot show whether the sample is fair, whether other columns "
        "matter, whether the line holds beyond the data, or whether "
        f"{sample.x} causes {sample.y}."
    )
    return Section("What this check cannot see", [("", text) for text in texts])


def plots_in_words(evidence: Evidence) -> Section:
    """What each plot shows, for a reader who cannot see it."""
    sample, misses = evidence.sample, evidence.fit.residuals
    sd = misses.std()
    low, lower, middle, upper, high = (
        amount(value, sd) for value in np.quantile(misses, [0, 0.25, 0.5, 0.75, 1])
    )
    paragraphs = [
        (
            "Histogram",
            f"The residuals run from {low} to {high}. The middle half lie between "
            f"{lower} and {upper}, and the median is {middle}.",
        )
    ]
    # Rounding, so that rows which tie are chosen alike on every computer.
    pulls = evidence.measures.cooks_distance.astype(np.float32)
    if pulls.any():
        row = pulls.argmax()
        text = f"Row {sample.rows[row]} moves the line most. "
        effect = effect_on_slope(evidence, np.arange(len(pulls)) == row)
        paragraphs.append(("Influence plot", text + effect))
    in_clusters, in_order = likenesses(misses, sample)
    for lead_in, alike, pair in [
        ("By cluster", in_clusters, "two residuals in a cluster"),
        ("In order", in_order, "each residual and the one before"),
    ]:
        if alike:
            text = f"The correlation between {pair} is {alike.correlation:z.2f}."
            paragraphs.append((lead_in, text))
    paragraphs.append(
        (
            "Residual plot",
            "In the table, means that rise and fall show a curve, and SDs that grow or "
            "shrink show a fan.",
        )
    )
    return Section("The plots in words", paragraphs)


def residual_rows(evidence: Evidence) -> list[list[str]]:
    """The residual plot as a table of text, headings first."""
    sample, misses = evidence.sample, evidence.fit.residuals
    summary = summarise_by_range(sample.xs, misses, min(5, max(2, len(misses) // 5)))
    sd = misses.std()
    return [[str(sample.x), "Rows", "Mean residual", "SD"]] + [
        [x_range(sample, low, high), f"{rows:,}", amount(mean, sd), amount(size, sd)]
        for low, high, rows, mean, size in zip(*summary.values(), strict=True)
    ]
