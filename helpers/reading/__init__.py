"""The machinery behind read_table. You need not read it to follow the book."""

from helpers.reading.opening import read_table

__all__ = ["read_table"]
