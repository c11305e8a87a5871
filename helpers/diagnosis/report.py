"""`diagnose`, and the report that it returns."""

import re
import sys
import textwrap
from functools import cached_property
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import BinaryIO

import matplotlib.pyplot as plt
import numpy as np
from bs4 import BeautifulSoup, Tag
from jinja2 import Environment, FileSystemLoader

from helpers._validation import Seed, TableLike
from helpers.diagnosis.diagnostic_plots import draw_plots
from helpers.diagnosis.evidence import run_checks
from helpers.diagnosis.findings import Findings, amount, listed, literal, slope_amount
from helpers.diagnosis.sample import take_sample

WIDTH = 79
ALT_TEXT = "Diagnostic plots, described in the report that follows"
LOADER = FileSystemLoader(Path(__file__).parent)
TEMPLATES = Environment(loader=LOADER, autoescape=True, trim_blocks=True)
TEMPLATES.filters.update(
    amount=amount, slope=slope_amount, listed=listed, literal=literal
)
# Inline, since a notebook drops style sheets. The greys let the page's theme through.
STYLES = {
    ".diagnosis": "max-width:46em;line-height:1.45;overflow-wrap:anywhere;"
    "text-align:left;border:1px solid #8888;border-radius:4px;padding:0 0.7em 0.5em",
    ".finding": "border-left:4px solid #8888;padding-left:0.8em;margin:1em 0",
    ".hint": "border-left:4px dotted #8888;padding-left:0.8em;margin:1em 0",
    "h3, h4": "font-size:1.05em;font-weight:bold;color:inherit;margin:0.8em 0 0.3em",
    "p": "margin:0.4em 0",
    "pre": "padding:0.5em;background:#8882;color:inherit;"
    "white-space:pre-wrap;font-size:90%",
    "th, td": "padding:0.15em 0.4em;text-align:right",
    "td + td": "padding:0.15em 0.4em;text-align:right;overflow-wrap:normal",
}


class Report:
    """What `diagnose` found. Nothing is drawn or written until it is shown."""

    def __init__(self, findings: Findings) -> None:
        self._findings, self._evidence = findings, (evidence := findings.evidence)
        self.problems = list(evidence.problems)
        self.worth_a_look = list(evidence.worth_a_look)
        self.flagged_rows = sorted(evidence.sample.rows[evidence.flagged].tolist())
        self.complete_rows = np.sort(evidence.sample.rows).tolist()

    def plot(self) -> None:
        """Draw the plots alone. In a script, follow it with plt.show()."""
        draw_plots(self._evidence)

    def save_plots(self, file: str | PathLike[str] | BinaryIO) -> None:
        """Save the plots, under a name such as "diagnosis.png"."""
        figure = draw_plots(self._evidence)
        plt.close(figure)  # Or a notebook would show it again.
        figure.savefig(file, format="png" if isinstance(file, BytesIO) else None)

    @cached_property
    def _page(self) -> BeautifulSoup:
        names = vars(self._evidence.sample) | self._findings.overview()
        template = TEMPLATES.get_template("wording.html")
        html = template.render(names, e=self._evidence, f=self._findings)
        page = BeautifulSoup(html, "html.parser")
        for selector, style in STYLES.items():
            for tag in page.select(selector):
                tag["style"] = style
        return page

    def __repr__(self) -> str:
        parts = map(_as_text, self._page.select("h3, h4, summary, p, pre, table"))
        footer = 'For the plots themselves, use report.save_plots("diagnosis.png").'
        return re.sub(r"\n{3,}", "\n\n", "\n".join([*parts, footer])).strip()

    def _repr_html_(self) -> str:
        # A notebook reads $...$ and \(...\) as mathematics, unless a tag comes between.
        html = re.sub(r"[$\\]", r"<span>\g<0></span>", str(self._page))
        return re.sub(r"\n\s*\n", "\n", html).strip()

    def _ipython_display_(self) -> None:
        """In a notebook, show the plots and then the words."""
        from IPython.display import display  # Only a notebook has it or needs it.

        self.save_plots(picture := BytesIO())
        plots = {"image/png": picture.getvalue(), "text/plain": ALT_TEXT}
        display(plots, raw=True, metadata={"image/png": {"alt": ALT_TEXT}})
        display({"text/html": self._repr_html_(), "text/plain": repr(self)}, raw=True)


def _as_text(tag: Tag) -> str:
    """One part of the page, for a terminal."""
    if tag.name == "pre":
        return f"\n{tag.text}\n"
    if tag.name == "table":
        rows = [
            [cell.text for cell in row.select("th, td")] for row in tag.select("tr")
        ]
        widths = [2 + max(map(len, cells)) for cells in zip(*rows, strict=True)]
        return (
            "".join("\n" + "".join(map(str.rjust, row, widths)) for row in rows) + "\n"
        )
    words, indent = " ".join(tag.text.split()), "  " * (tag.name == "p")
    text = textwrap.fill(words, WIDTH, subsequent_indent=indent, break_on_hyphens=False)
    return text if indent else f"\n{text}\n{'-' * min(len(words), WIDTH)}"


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

    As the last line of a notebook cell, it shows plots and a report, with code to try.
    In a terminal, print the report, and use its `.plot()` or `.save_plots("name.png")`.

    `.problems` lists any of "nonlinearity", "heteroscedasticity", "outlier",
    "influence", "correlated errors", "non-normal errors" and "hidden groups".
    `.worth_a_look` lists those with weaker evidence. `.flagged_rows` lists the stray
    rows, and `.complete_rows` the rows that were used: any with a blank is left out.

    To look for correlated errors, give `cluster`, a column of groups, or `order`, a
    column of times or dates. Every column with a few names, or true and false, is
    checked for hidden groups. The same rows always get the same report. A curve and a
    fan are tested on a fixed sample of 20,000 rows at most, and `rng` picks another.

    >>> diagnose(load("dugong"), "Age", "Length").problems
    ['nonlinearity']
    >>> diagnose(load("lake_huron"), "Year", "Level", order="Year").problems
    ['correlated errors']
    >>> diagnose(load("stars_cyg"), "Log Temperature", "Log Light").flagged_rows
    [10, 19, 29, 33]
    """
    evidence = run_checks(take_sample(table, x, y, cluster, order, rng))
    # The suggested code calls the table by the name that the caller has for it.
    caller = sys._getframe(1)
    return Report(Findings(evidence, table, {**caller.f_globals, **caller.f_locals}))
