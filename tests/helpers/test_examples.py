"""The examples that the reference shows keep to a first course's Python."""

import doctest

import pytest

import helpers
from tools.authoring.notebooks.course_python import beyond_the_course


@pytest.mark.parametrize("name", helpers.__all__)
def test_a_public_name_has_an_example_that_a_student_can_read(name):
    examples = doctest.DocTestParser().get_examples(getattr(helpers, name).__doc__)
    assert examples
    assert beyond_the_course("".join(each.source for each in examples)) == []
