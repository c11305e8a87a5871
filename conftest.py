"""Settings shared by the tests and by the examples in docstrings."""

from importlib import import_module

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
import pytest
from hypothesis import settings

import helpers
from helpers.datasets import table_class

matplotlib.use("agg")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def seed_what_is_given_no_rng():
    np.random.seed(0)  # noqa: NPY002


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


@pytest.fixture(autouse=True)
def set_up_examples_as_a_chapter_does(request, doctest_namespace):
    if isinstance(request.node, pytest.DoctestItem):
        doctest_namespace.update(vars(helpers), np=np, Table=table_class())
        doctest_namespace["make_array"] = import_module("datascience").make_array
