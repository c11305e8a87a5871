"""What a contributor runs: the notebooks' checks, the data and the measurements."""
