"""Run the notebooks, and check that they have not drifted from their code."""
