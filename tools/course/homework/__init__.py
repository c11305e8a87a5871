"""Build the homework from assignments/, and grade it, with otter-grader."""
