"""The questions that `make quiz` draws from. Never published with the book."""
