"""Quizzes for Canvas, Moodle and paper: `make quiz`."""
