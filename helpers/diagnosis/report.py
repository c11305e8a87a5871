"""`diagnose`, and the report that it returns."""

from io import BytesIO
from os import PathLike
from typing import TYPE_CHECKING, BinaryIO

from helpers._validation import Seed, TableLike
from helpers.diagnosis.checks import Evidence, run_checks
from helpers.diagnosis.findings import describe_findings
from helpers.diagnosis.layout import Page, as_html, as_text
from helpers.diagnosis.overview import limits, opening, plots_in_words, residual_rows
from helpers.diagnosis.panel import draw_panel
from helpers.diagnosis.sample import take_sample

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PANEL = "Diagnostic plots, described in the report that follows"


class Report:
    """What `diagnose` found. Nothing is drawn or written until it is shown."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence

    @property
    def problems(self) -> list[str]:
        """The names of the problems found, in the order of the book's chapters."""
        return self._evidence.problems

    @property
    def flagged_rows(self) -> list[int]:
        """The outliers and influential rows, numbered as in the original table."""
        flagged = self._evidence.outliers | self._evidence.influential
        return self._evidence.sample.rows[flagged].tolist()

    def plot(self) -> None:
        """Draw the panel of plots alone. In a script, follow it with plt.show()."""
        draw_panel(self._evidence)

    def save_plots(self, file: str | PathLike[str] | BinaryIO) -> None:
        """Save the panel of plots, under a name such as "diagnosis.png"."""
        self._figure().savefig(file)

    def _figure(self) -> "Figure":
        """The panel, closed so that a notebook neither shows it again nor keeps it."""
        import matplotlib.pyplot as plt

        figure = draw_panel(self._evidence)
        plt.close(figure)
        return figure

    def _page(self) -> Page:
        evidence, findings = self._evidence, describe_findings(self._evidence)
        return Page(
            opening(evidence, len(findings)),
            findings,
            limits(evidence),
            plots_in_words(evidence),
            residual_rows(evidence),
        )

    def __repr__(self) -> str:
        return as_text(self._page())

    def _repr_html_(self) -> str:
        return as_html(self._page())

    def _ipython_display_(self) -> None:
        """In a notebook, show the panel and then the words."""
        from IPython.display import display

        picture = BytesIO()
        self._figure().savefig(picture, format="png")
        panel = {"image/png": picture.getvalue(), "text/plain": PANEL}
        display(panel, raw=True, metadata={"image/png": {"alt": PANEL}})
        display({"text/html": self._repr_html_(), "text/plain": repr(self)}, raw=True)


def diagnose(
    table: TableLike,
    x: str,
    y: str,
    *,
    cluster: str | None = None,
    order: str | None = None,
    rng: Seed = None,
) -> Report:
    """Check the regression of y on x for every trouble in the book.

    As the last line of a notebook cell, it shows a panel of plots and a report. In a
    terminal, print the report, and use its `.plot()` or `.save_plots("name.png")`.
    `.problems` lists any of "nonlinearity", "heteroscedasticity", "outlier",
    "influence" and "correlated errors", and `.flagged_rows` lists the stray rows.

    Correlated errors are looked for only if `cluster` names a column of groups, or
    `order` a column of times or dates. `rng` shuffles rows that tie in `order`; without
    it they are shuffled the same way every time. Rows with a blank cell are left out.
    It takes from 4 to 1,000,000 rows.

    >>> from helpers import load
    >>> diagnose(load("dugong"), "Age", "Length").problems
    ['nonlinearity']
    >>> diagnose(load("lake_huron"), "Year", "Level", order="Year").problems
    ['correlated errors']
    >>> diagnose(load("stars_cyg"), "Log Temperature", "Log Light").flagged_rows
    [10, 19, 29, 33]
    """
    return Report(run_checks(take_sample(table, x, y, cluster, order, rng)))
