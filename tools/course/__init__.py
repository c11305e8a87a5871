"""Commands that an instructor runs."""
