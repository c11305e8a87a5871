"""Find the numbers and claims in a Markdown cell, and the code that backs them.

1.24<!-- =b -->          the expression b, rounded as shown, is 1.24
61%<!-- =share -->       the expression is a proportion, 0.61
0.5<!-- given -->        a setting or an outside fact, computed by no cell
<!-- claim: a > b -->    the expression is true, whatever the seed
"""

import re
from dataclasses import dataclass

WORDS = "none one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
NUMBER = r"(?:(?<!\w)[-−+])?\d+(?:,\d{3})*(?:\.\d+)?%?"
QUOTE = re.compile(
    rf"({NUMBER}|\b(?:{'|'.join(WORDS)}))<!-- =(.+?) -->", re.DOTALL | re.IGNORECASE
)
CLAIM = re.compile(r"<!-- claim: (.+?) -->", re.DOTALL)
# A comment after a displayed formula would leave its dollar signs showing.
GIVEN = re.compile(rf"(?:{NUMBER}|\$[^$]+\$)<!-- given -->")
COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
CODE_OR_ADDRESS = re.compile(r"```.*?```|`[^`]*`|\]\([^)]*\)", re.DOTALL)
# Nominal levels and their tails are conventions, not results.
CONVENTIONAL = re.compile(r"(?<![\d.])(?:(?:95|5|100)%|(?:2|97)\.5(?:%|th)|0\.05\b)")
LOOKS_COMPUTED = re.compile(r"\d*\.\d+%?|\d+%")


def as_number(shown: str) -> float:
    """A number as prose writes it. A percent sign is ignored."""
    if shown.lower() in WORDS:
        return float(WORDS.index(shown.lower()))
    return float(shown.replace("−", "-").replace(",", "").removesuffix("%"))


@dataclass(frozen=True)
class Tie:
    """An expression, and the number shown for it (None for a claim)."""

    expression: str
    shown: str | None = None

    def holds(self, value: float) -> bool:
        """Whether the expression's value is what the prose says."""
        if self.shown is None:
            return value == 1
        number = as_number(self.shown)
        decimals = len(self.shown.removesuffix("%").partition(".")[2])
        # A value that ends in exactly 5 may be rounded either way.
        return abs(self.as_shown(value) - number) <= 0.5000001 * 10**-decimals

    def as_shown(self, value: float) -> float:
        """The value on the scale that the prose uses."""
        return 100 * value if (self.shown or "").endswith("%") else value

    def written(self, value: float) -> str:
        """The value in the form of the number shown: its digits, commas and sign."""
        shown = self.shown or ""
        if shown.lower() in WORDS and round(value) in range(len(WORDS)):
            word = WORDS[round(value)]
            return word.capitalize() if shown[0].isupper() else word
        decimals = len(shown.removesuffix("%").partition(".")[2])
        sign, comma = "+" * shown.startswith("+"), "," * ("," in shown)
        text = f"{self.as_shown(value):{sign}z{comma}.{decimals}f}"
        return text.replace("-", "−") + "%" * shown.endswith("%")


def ties(markdown: str) -> list[Tie]:
    """Every quoted number and claim."""
    quotes = [Tie(code, shown) for shown, code in QUOTE.findall(markdown)]
    return quotes + [Tie(code) for code in CLAIM.findall(markdown)]


def loose_ends(markdown: str) -> list[str]:
    """Decimals and percentages tied to nothing, and comments that tie nothing."""
    for accounted_for in [QUOTE, CLAIM, CODE_OR_ADDRESS, GIVEN, CONVENTIONAL]:
        markdown = accounted_for.sub(" ", markdown)
    return COMMENT.findall(markdown) + LOOKS_COMPUTED.findall(COMMENT.sub("", markdown))
