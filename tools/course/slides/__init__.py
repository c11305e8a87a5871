"""A deck to lecture from, made from each chapter: `make slides`."""
