"""The machinery behind `diagnose`. A student does not need to read this folder.

Each problem has a file named after it, and evidence.py runs them in turn. The report's
words are in wording.html, its numbers in findings.py, and its code in advice.html.
"""

from helpers.diagnosis.report import diagnose

__all__ = ["diagnose"]
