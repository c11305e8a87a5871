"""Importing helpers leaves the reader's settings as they were."""

import subprocess
import sys


def run(script, folder):
    """Run the script in a new Python, since this one has imported everything."""
    command = [sys.executable, "-c", script]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def test_statistics_change_no_setting(tmp_path):
    script = """
import numpy as np

before = np.get_printoptions(), np.geterr()
import helpers
helpers.slope_interval({"x": [1, 2, 3, 4], "y": [1, 3, 2, 5]}, "x", "y")
print((np.get_printoptions(), np.geterr()) == before)
"""
    assert run(script, tmp_path) == ["True"]


def test_load_works_from_any_folder_and_leaves_the_backend_alone(tmp_path):
    script = """
import matplotlib
matplotlib.use("svg")
before = dict(matplotlib.rcParams)
import helpers
assert dict(matplotlib.rcParams) == before
print(helpers.load("dugong").num_rows, matplotlib.get_backend())
matplotlib.use("pdf")
print(matplotlib.get_backend())
"""
    assert run(script, tmp_path) == ["27", "svg", "pdf"]
