"""Numbers and residual plots as text, the same on every computer."""

from helpers._validation import Column
from helpers.regression import summarise_by_range

RANGES = 5


def number(value: float, decimals: int = 2) -> str:
    """The value with a true minus sign, and never as -0.

    >>> number(-1.236), number(-1e-15)
    ('−1.24', '0.00')
    """
    # Rounding twice stops a last-digit difference between computers deciding a tie.
    return f"{round(float(value), 9):z,.{decimals}f}".replace("-", "−")


def percent(share: float) -> str:
    """A share of 0.25 as '25%'."""
    return number(100 * share, 0) + "%"


def table_frame(slot: str, rows: str, caption: str) -> str:
    """The table that `table_rows` fills."""
    headings = ["Range of x", "Rows", "Mean residual", "SD of residuals"]
    head = "".join(f'<th scope="col">{heading}' for heading in headings)
    return (
        f"<table><caption>{caption}</caption><thead><tr>{head}</thead>"
        f'<tbody data-slot="{slot}">{rows}</tbody></table>'
    )


def table_rows(xs: Column, misses: Column) -> str:
    """A residual plot as rows of HTML: mean and SD in each fifth of the data."""
    summary = summarise_by_range(xs, misses, RANGES)
    return "".join(
        f"<tr><th>{number(low, 1)} to {number(high, 1)}<td>{rows}"
        f"<td>{number(mean, 1)}<td>{number(sd, 1)}"
        for low, high, rows, mean, sd in zip(*summary.values(), strict=True)
    )
